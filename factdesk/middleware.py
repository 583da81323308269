from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from requests import RequestException

from extraction.models import Run, Upload
from factdesk.installation.liveness import PARTS, silent
from ontology.access.web import by_htmx
from ontology.errors import NotAllowed, NotFound, Refusal
from ontology.models import Source

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
Handler = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _policy(request))
        add_never_cache_headers(response)
        failed = response.status_code >= 300 and request.method == "GET"
        if by_htmx(request) and (failed or response.get("Location", "").startswith("/sign-in/")):
            # A request that meets a lapsed session or a discarded run must not swap that page in.
            return HttpResponse(headers={"HX-Refresh": "true"})
        return response

    return middleware


def _policy(request: HttpRequest) -> str:
    if not request.path.startswith(("/account/", "/sign-in/", "/join/")):
        return POLICY
    # A browser holds a form to the policy through its redirects, and a provider may send it on to others.
    # The second factor's QR code is a picture in the page.
    return (POLICY.replace("form-action 'self'; ", "") if settings.OIDC_URL else POLICY) + "; img-src 'self' data:"


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that no form has taken up."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        # A page reads a source in several queries, and a discard may come between them.
        if isinstance(exception, Source.DoesNotExist | Upload.DoesNotExist | Run.DoesNotExist):
            exception = NotFound("The source has just been discarded or erased.")
        if isinstance(exception, RequestException) and request.path.startswith("/account/oidc/"):
            exception = Refusal("Your company's sign-in did not answer. Try again later, or tell a site admin.")
        if not isinstance(exception, Refusal):
            return None
        forbidden = isinstance(exception, NotAllowed)
        context = {"title": "Not allowed" if forbidden else "That did not work", "message": str(exception)}
        return render(request, "refusal.html", context, status=403 if forbidden else 409)


def probes(get_response: Handler) -> Handler:
    """First in line, since a probe comes over plain HTTP and by any host name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/health/live":
            return JsonResponse({"web": True})
        if request.path != "/health/ready":
            return get_response(request)
        try:
            missing = silent()
        except Error:
            return JsonResponse({"database": False}, status=503)
        # Without a worker, pages still work and uploads wait.
        return JsonResponse({"database": True, **{part: part not in missing for part in PARTS}})

    return middleware
