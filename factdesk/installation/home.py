"""The folder that holds an installation's files."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from ontology.errors import Refusal


def folder() -> Path:
    path = Path(os.environ.get("FACTDESK_HOME") or user_data_path("factdesk")).expanduser().absolute()
    try:
        # It holds uploads as they came, so other users of the machine are kept out.
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {path} cannot be made ({error.strerror}). Check FACTDESK_HOME.") from error
    return path


def secret_key(home: Path) -> str:
    if key := os.environ.get("FACTDESK_SECRET_KEY"):
        return key
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
