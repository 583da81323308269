import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if getattr(error, "errno", None) == errno.ENOSPC or isinstance(error, OperationalError | InterfaceError):
        message = "Factdesk cannot reach its database, or its disk is full. Nothing was half done. Try again shortly."
        return HttpResponse(
            render_to_string("refusal.html", {"title": "Not available", "message": message}), status=503
        )
    return HttpResponse(render_to_string("500.html"), status=500)
