import os
import tempfile
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factdesk.settings")
_django = get_wsgi_application()
# A file of the largest size, and the form around it.
MOST_CHUNKED_BYTES = 101 * 1024 * 1024


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """Django takes a body of unstated length for an empty one, so a chunked upload is first received whole."""
    if "chunked" not in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        return _django(environ, start_response)
    with tempfile.SpooledTemporaryFile(1 << 20) as body:
        while chunk := environ["wsgi.input"].read(1 << 16):
            if body.tell() + body.write(chunk) > MOST_CHUNKED_BYTES:
                start_response("413 Content Too Large", [("Content-Type", "application/json")])
                return [b'{"detail": "The file is larger than 100 MB. Split it, and upload the parts."}']
        length = str(body.tell())
        body.seek(0)
        return _django(environ | {"wsgi.input": body, "CONTENT_LENGTH": length}, start_response)
