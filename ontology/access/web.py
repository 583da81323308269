"""Look-ups that authorize as they fetch: 404 for an outsider, and 403 for a member without the right."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django_htmx.middleware import HtmxDetails

from ontology.access import Access, access_of
from ontology.models import Module, Role, User

View = Callable[..., HttpResponseBase]


def signed_in(request: HttpRequest) -> User:
    """The middleware has turned everyone else away."""
    return cast(User, request.user)


def by_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def text_in(query: QueryDict, name: str) -> str:
    return query.get(name, "").replace("\0", "").strip()


def number_in(query: QueryDict, name: str) -> int | None:
    text = text_in(query, name)
    return int(text) if text.isdecimal() and len(text) < 10 else None


def saved_as(name: str) -> dict[str, str]:
    """The headers of a download."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def page_of(rows: QuerySet[Any], size: int, request: HttpRequest, count: int) -> "Page[Any]":
    """For rows that have already been counted."""
    pages = Paginator(rows, size)
    vars(pages)["count"] = count
    return pages.get_page(request.GET.get("page"))


def for_members(role: Role, to: str = "see this page") -> Callable[[View], View]:
    """Gives the view the member's `Access` in place of the module's slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            access = access_of(signed_in(request), get_object_or_404(Module, slug=slug))
            if access is None:
                raise Http404
            request.access = access  # type: ignore[attr-defined]
            access.require(role, to)
            return view(request, access, **arguments)

        return guarded

    return decorate


def context(request: HttpRequest) -> dict[str, Access | Module | None]:
    access: Access | None = getattr(request, "access", None)
    return {"access": access, "module": access and access.module}
