"""The REST API. A token names its module, so the addresses do not."""

import datetime
from collections.abc import Callable
from typing import Any, BinaryIO, Literal, cast

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import File, Form, NinjaAPI, Query, Status, Swagger, UploadedFile
from ninja.errors import AuthenticationError, ValidationError
from ninja.security import HttpBearer

from extraction.sources.uploads import Details
from factdesk.api import operations, shapes
from factdesk.api.shapes import Level, Text
from factdesk.middleware import POLICY
from ontology.access import Access, tokens
from ontology.claims import Json
from ontology.errors import NotAllowed, NotFound, Refusal
from ontology.formats.claims_json import SourceClass as ClassName
from ontology.models import SourceClass
from review import exports
from review.views.downloads import download

Paging = Query[shapes.Paging]
ABOUT = """Read a module, add sources to it and propose claims. Nothing here decides: a person does, in the browser.

Make a token on the module's Exchange page, and send it as `Authorization: Bearer TOKEN`."""


class Request(HttpRequest):
    auth: Access


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Access | None:
        return tokens.access_by(token)


class _Page(Swagger):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **arguments: Any) -> HttpResponse:
        page = super().render_page(request, api, **arguments)
        # Swagger's own styles are inline, and its icons are data. Scripts stay as strict as elsewhere.
        page["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
        return page


api = NinjaAPI(
    title="Factdesk",
    version="1",
    description=ABOUT,
    auth=Token(),
    docs=_Page({"validatorUrl": None}),
    urls_namespace="api",
)


def _route(method: str, path: str, tag: str, reply: Any, status: int = 200) -> Callable[[Callable[..., Any]], Any]:
    replies = {status: reply, frozenset({400, 401, 403, 404, 422}): shapes.Problem}
    return lambda view: getattr(api, method)(path, tags=[tag], response=replies, operation_id=view.__name__)(view)


@_route("get", "/kinds", "Model", shapes.Kinds)
def list_kinds(request: Request) -> Json:
    """The module's card types and predicates."""
    return operations.kinds(request.auth)


@_route("get", "/cards", "Model", shapes.Cards)
def search_cards(request: Request, page: Paging, q: Text = "", type: Text = "") -> Json:
    """Cards by title. `q` is part of a title or an alias, or a whole id."""
    return operations.cards(request.auth, q, type, page.limit, page.offset)


@_route("get", "/cards/similar", "Model", shapes.Cards)
def find_similar_cards(request: Request, name: Text, type: Text = "") -> Json:
    """The cards that a name may mean, each with a `similarity` from 0.3 to 1."""
    return operations.similar_cards(request.auth, name, type)


@_route("get", "/card", "Model", shapes.CardWithFacts)
def get_card(request: Request, id: Text, page: Paging, as_of: Text = "") -> Json:
    """A card, and the facts that name it."""
    return operations.card(request.auth, id, as_of, page.limit, page.offset)


@_route("get", "/facts", "Model", shapes.Facts)
def list_facts(request: Request, page: Paging, as_of: Text = "") -> Json:
    """The accepted facts. For steady pages, pass the first page's `revision` as `as_of`."""
    return operations.facts(request.auth, as_of, page.limit, page.offset)


@_route("get", "/facts/{int:fact}", "Model", shapes.Trace)
def get_evidence(request: Request, fact: int) -> Json:
    """A fact, who accepted it, and the words that it rests on."""
    return operations.evidence(request.auth, fact)


@_route("get", "/ask", "Model", shapes.Answer)
def ask(request: Request, q: Text) -> Json:
    """Answers a plain question. `facts` is the answer. `passages` are unreviewed, and need a token that proposes."""
    return operations.ask(request.auth, q)


@_route("get", "/query", "Model", shapes.Matches)
def query(request: Request, q: Text, page: Paging, aliases: bool = False, as_of: Text = "") -> Json:
    """Answers a question in CAVE-Q, such as `?metric SOURCE-OF-TRUTH ?tool`."""
    return operations.query(request.auth, q, aliases, as_of, page.limit, page.offset)


@_route("get", "/export", "Model", bytes)
def export_module(
    request: Request,
    format: Literal["cards", "vault", "cave", "claims", "turtle", "jsonld", "csv"],
    max_sensitivity: Level | None = None,
    as_of: Text = "",
) -> HttpResponse:
    """The module as a file. A folder comes as a zip."""
    access = request.auth
    ceiling, revision = operations.level_named(access, max_sensitivity), access.as_of(as_of).revision
    return download(exports.of_module(access, format, ceiling, revision))


@_route("get", "/audit", "Audit trail", shapes.Entries)
def list_entries(request: Request, page: Paging) -> Json:
    """The ledger's entries, the latest first."""
    return operations.audit(request.auth, page.limit, page.offset)


@_route("get", "/audit/{int:revision}", "Audit trail", shapes.EntryWithDecisions)
def get_entry(request: Request, revision: int, page: Paging) -> Json:
    """An entry's decisions, each with the first few facts that it added and retired."""
    return operations.entry(request.auth, revision, page.limit, page.offset)


@_route("post", "/sources", "Proposing", shapes.Added, 202)
def add_source(
    request: Request,
    file: File[UploadedFile],
    date: Form[datetime.date | None] = None,
    source_class: Form[ClassName | None] = None,
    sensitivity: Form[Level | None] = None,
    extract: Form[bool] = True,
    version_of: Form[int | None] = None,
) -> Any:
    """Queues a run. Without `extract`, the source is only read and redacted. Known bytes give their earlier run.

    A zip of pages gives a source for each. The answer is then the first page's run, and `runs` lists them all.
    `version_of` is the number of a run, of whose source the file is a later version.
    """
    access = request.auth
    details = Details(
        date, SourceClass[source_class.upper()] if source_class else None, operations.level_named(access, sensitivity)
    )
    name, stream = file.name or "", cast(BinaryIO, file.file)
    earlier = operations.run_numbered(access, version_of).source if version_of else None
    if not earlier and (pages := operations.add_pages(access, name, stream, details, extract=extract)):
        return Status(202, pages)
    made = operations.add_source(access, name, stream, details, extract=extract, queue=True, version_of=earlier)
    return Status(202, operations.added(access, made))


@_route("get", "/sources/{int:source}/segments", "Proposing", shapes.Segments)
def read_segments(request: Request, source: int, page: Paging) -> Json:
    """The source's redacted text, once its run has read it."""
    return operations.segments(request.auth, source, page.limit, page.offset)


@_route("post", "/sources/{int:source}/claims", "Proposing", shapes.AgentRun, 201)
def propose_claims(request: Request, source: int, proposed: shapes.Proposed) -> Any:
    """Makes a run of pending candidates. A claim that its quote does not bear out is dropped, with the reason."""
    return Status(201, operations.propose(request.auth, source, proposed.claims))


@_route("get", "/runs/{int:run}", "Proposing", shapes.Run)
def get_run(request: Request, run: int, page: Paging) -> Json:
    """A run's state and its candidates. Ask again until it is neither queued nor running."""
    return operations.run(request.auth, run, page.limit, page.offset)


@_route("get", "/runs/{int:run}/export", "Proposing", bytes)
def export_run(
    request: Request,
    run: int,
    format: Literal["package", "yaml", "cave", "claims"],
    max_sensitivity: Level | None = None,
) -> HttpResponse:
    """The run's candidates as a file. A package comes as a zip."""
    access = request.auth
    ceiling = operations.level_named(access, max_sensitivity)
    return download(exports.of_run(access, operations.run_numbered(access, run), format, ceiling))


@_route("get", "/candidates", "Proposing", shapes.Candidates)
def list_candidates(request: Request, page: Paging) -> Json:
    """The pending candidates of all runs, the oldest first."""
    return operations.pending(request.auth, page.limit, page.offset)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return JsonResponse({"detail": str(refusal)}, status={NotAllowed: 403, NotFound: 404}.get(type(refusal), 400))


@api.exception_handler(AuthenticationError)
def _unknown_token(request: HttpRequest, error: Any) -> HttpResponse:
    detail = "The token is missing, revoked or out of date. Send it as: Authorization: Bearer TOKEN"
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    problems = (f"{'.'.join(map(str, each['loc'][1:]))}: {each['msg']}." for each in error.errors[:10])
    return JsonResponse({"detail": " ".join(problems)}, status=422)


@csrf_exempt
def _nowhere(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"detail": "There is no such route. They are listed at /api/v1/docs"}, status=404)


def urls() -> tuple[list[Any], str, str]:
    """A token takes the place of signing in, and a session gives no access here."""
    patterns, application, namespace = api.urls
    patterns = [*(each for each in patterns if each.name != "api-root"), re_path("", _nowhere, name="api-root")]  # type: ignore[union-attr]
    for each in patterns:
        login_not_required(each.callback)  # type: ignore[type-var]
    return patterns, application, namespace
