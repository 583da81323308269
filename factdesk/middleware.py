from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from ontology.errors import NotAllowed, Refusal

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
Handler = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        add_never_cache_headers(response)
        failed = response.status_code >= 300 and request.method == "GET"
        if request.headers.get("HX-Request") and (failed or response.get("Location", "").startswith("/sign-in/")):
            # A request that meets a lapsed session or a discarded run must not swap that page in.
            return HttpResponse(headers={"HX-Refresh": "true"})
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that no form has taken up."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        forbidden = isinstance(exception, NotAllowed)
        context = {"title": "Not allowed" if forbidden else "That did not work", "message": str(exception)}
        return render(request, "refusal.html", context, status=403 if forbidden else 409)
