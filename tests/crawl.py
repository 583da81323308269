"""Reads all that one member can get out of a module: every page, export, API route and MCP tool."""

import asyncio
import io
import zipfile
from urllib.parse import urlencode

from django.test import Client
from django.urls import get_resolver, reverse
from mcp.server.mcpserver.exceptions import ToolError

from extraction.models import Candidate
from factdesk.api import rest, tools
from ontology.access import tokens
from ontology.models import Card, Fact
from review import exports
from review.models import ReviewJob

# What each route is asked about. A new route fails the crawl until it is here.
PAGES = {
    "module": "home module settings sources people queue promote map health audit compare checkpoint verify exchange"
    " remove-person tokens members users language-models new-module password sign-in new-cards vocabulary open-items"
    " feeds outlets inbox due profile",
    "ceiling": "report",
    "search": "cards",
    "question": "ask",
    "source": "source versions sending meeting speakers propose columns mapping",
    "collection": "collection",
    "run": "run batch conflict",
    "candidate": "edit queue",
    "card": "card change map",
    "fact": "dispute",
    "entry": "entry revert",
    "mapping": "mapping-file",
    "job": "job promotion",
}
FILES = {"exchange", "export-run"}
# The original file is not redacted. Only a steward with its clearance gets it, which test_routes.py holds.
ORIGINALS = {"download"}
# These change something, or take a secret link, and then lead to one of the pages.
ACTIONS = """sign-out demo discard run-again read-again correct erase speaks-for dismiss-lead bring-back-leads raise
cancel retry strike mark dismiss-news undo reason drop-edit answer import forget-mapping to-open-module join reset
setup duplicates holders vanished assign team-steward"""
WRITING_TOOLS = {"add_source", "propose_claims"}


def known_routes():
    return {name for names in PAGES.values() for name in names.split()} | FILES | ORIGINALS | set(ACTIONS.split())


def parameters():
    """Of Factdesk's own routes. Those of django-allauth know no module, and test_sign_in.py tries them."""
    routes, borrowed = get_resolver().reverse_dict, get_resolver("allauth.urls").reverse_dict
    return {name: entry[0][0][1] for name, entry in routes.items() if isinstance(name, str) and name not in borrowed}


class Crawl:
    def __init__(self, desk, user, search):
        self.desk, self.user, self.search = desk, user, search
        module = desk.access().module
        self.sources = list(module.sources.values_list("pk", flat=True))
        self.runs = list(module.runs.values_list("pk", flat=True))
        self.cards = list(Card.objects.filter(module=module).values_list("key", flat=True))
        self.facts = list(Fact.objects.filter(module=module).values_list("pk", flat=True))
        self.revisions = range(1, module.revision + 1)
        self.access = desk.access(user)
        self.questions = ["who owns what", "which teams use which tools", "what was decided", "list all tools", search]

    def everything(self):
        """Each answer, by where it came from."""
        return {**dict(self._pages()), **dict(self._files()), **dict(self._api()), **dict(self._tools())}

    def _pages(self):
        client, module = self.desk.client(self.user), self.desk.module
        about = {
            "module": [({}, {})],
            "search": [({}, {}), ({}, {"q": self.search})],
            "question": [
                ({}, {"q": question}) for question in ("?a ?b ?c", "?a OWNER ?b", "?a IS ?b", *self.questions)
            ],
            "ceiling": [({}, {"ceiling": int(self.access.clearance)})],
            "source": [({"pk": pk}, {}) for pk in self.sources],
            "collection": [({"pk": pk}, {}) for pk in module.collections.values_list("pk", flat=True)],
            "run": [({"pk": pk}, {}) for pk in self.runs],
            "candidate": [({"pk": pk}, {"at": pk}) for pk in Candidate.objects.values_list("pk", flat=True)],
            "card": [({}, {"id": key, "change": "add"}) for key in self.cards],
            "fact": [({"pk": pk}, {}) for pk in self.facts],
            "entry": [({"revision": revision}, {}) for revision in self.revisions],
            "mapping": [({"pk": pk}, {}) for pk in module.mappings.values_list("pk", flat=True)],
            "job": [({"pk": pk}, {}) for pk in ReviewJob.objects.values_list("pk", flat=True)],
        }
        wanted = parameters()
        for kind, names in PAGES.items():
            for name in names.split():
                for keys, query in about[kind]:
                    given = {"slug": module.slug, "number": 1, "place": 0, **keys}
                    url = f"{reverse(name, kwargs={key: given[key] for key in wanted[name]})}?{urlencode(query)}"
                    yield url, _text(client.get(url))

    def _files(self):
        client, ceiling = self.desk.client(self.user), int(self.access.clearance)
        for name in exports.OF_A_MODULE:
            yield f"export {name}", _text(client.post(self.desk.url("exchange/"), {"format": name, "ceiling": ceiling}))
        yield "report", _text(client.post(self.desk.url("report/"), {"ceiling": ceiling}))
        for run in self.runs:
            for name in exports.OF_A_RUN:
                reply = client.post(self.desk.url(f"runs/{run}/export/"), {"format": name, "ceiling": ceiling})
                yield f"export {name} of run {run}", _text(reply)

    def _api(self):
        access = self.access
        secret = tokens.create(access, name="crawl", proposes=access.contributes, clearance=access.clearance)
        client, level = Client(headers={"Authorization": f"Bearer {secret}"}), access.clearance.word
        about = {
            "/kinds": [{}],
            "/cards": [{}, {"q": self.search}],
            "/cards/similar": [{"name": self.search}],
            "/card": [{"id": key} for key in self.cards],
            "/facts": [{"as_of": revision} for revision in self.revisions],
            "/facts/{fact}": [{"fact": fact} for fact in self.facts],
            "/query": [{"q": "?a OWNER ?b"}, {"q": "?a IS ?b"}],
            "/ask": [{"q": question} for question in self.questions],
            "/export": [{"format": "cave", "max_sensitivity": level}],
            "/audit": [{}],
            "/audit/{revision}": [{"revision": revision} for revision in self.revisions],
            "/sources/{source}/segments": [{"source": pk} for pk in self.sources],
            "/runs/{run}": [{"run": pk} for pk in self.runs],
            "/runs/{run}/export": [{"run": pk, "format": "cave", "max_sensitivity": level} for pk in self.runs],
            "/candidates": [{}],
        }
        for path, methods in rest.api.get_openapi_schema()["paths"].items():
            for given in about[path.removeprefix("/api/v1")] if "get" in methods else ():
                url = f"{path.format(**given)}?{urlencode(given)}"
                yield url, _text(client.get(url))

    def _tools(self):
        about = {
            "list_kinds": [{}],
            "search_cards": [{}, {"text": self.search}],
            "find_similar_cards": [{"name": self.search}],
            "get_card": [{"id": key} for key in self.cards],
            "get_evidence": [{"fact": fact} for fact in self.facts],
            "query": [{"pattern": "?a OWNER ?b"}],
            "ask": [{"question": question} for question in self.questions],
            "read_segments": [{"source": pk} for pk in self.sources],
            "get_run": [{"run": pk} for pk in self.runs],
        }
        server = tools.server(lambda: self.access)

        async def ask():
            answers = []
            for tool in await server.list_tools():
                for arguments in about[tool.name] if tool.name not in WRITING_TOOLS else ():
                    try:
                        answer = await server.call_tool(tool.name, arguments)
                    except ToolError as refusal:
                        answer = refusal
                    answers.append((f"{tool.name} {arguments}", str(answer)))
            return answers

        return asyncio.run(ask())


def _text(reply):
    assert reply.status_code < 500
    content = reply.getvalue()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{reply.headers} {content.decode()}"
