"""Where each language model answers: what a site admin has entered, unless the environment says otherwise."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.db import transaction

from extraction import extractors
from extraction.extractors import Service
from extraction.extractors.interface import Job, Server
from extraction.models import ModelServer
from ontology import vocabulary
from ontology.access import secrets
from ontology.errors import NotAllowed, Refusal
from ontology.models import Event, Module, User


@dataclass(frozen=True)
class SetUp:
    extractor: str
    service: Service
    server: Server
    model: str
    # For each of `key`, `address` and `context_tokens` that the environment sets, the variable that does.
    fixed: dict[str, str]

    @property
    def host(self) -> str:
        return urlsplit(self.server.address).netloc.rpartition("@")[2]

    @property
    def lack(self) -> str:
        """What keeps it from being used, if anything does."""
        how = "A site admin can enter it under Language models"
        if not self.server.address:
            return f"The model server has no address. {how}, or set {self.service.variables}_BASE_URL."
        if self.service.needs_a_key and not self.server.key:
            return f"There is no API key for {self.service.title}. {how}, or set {self.service.variables}_API_KEY."
        return "" if self.model else f"No model is named. {how}, or a steward in the module's settings."


def set_up(extractor: str, module: Module | None = None) -> SetUp:
    service = extractors.services()[extractor]
    row = ModelServer.objects.filter(extractor=extractor).first() or ModelServer()
    variables = {"key": f"{service.variables}_API_KEY", "address": f"{service.variables}_BASE_URL"}
    if service.default.context_tokens:
        variables["context_tokens"] = "FACTDESK_CONTEXT_TOKENS"
    given = {name: value for name, variable in variables.items() if (value := os.environ.get(variable, "").strip())}
    if not given.get("context_tokens", "0").isdecimal():
        raise Refusal("FACTDESK_CONTEXT_TOKENS must be a whole number.")
    server = Server(
        given.get("address") or row.address or service.default.address,
        given.get("key") or secrets.recall(_key_name(extractor)),
        int(given.get("context_tokens", 0)) or row.context_tokens or service.default.context_tokens,
    )
    own = module.claude_model if module and module.extractor == extractor else ""
    return SetUp(
        extractor, service, server, own or row.model or service.model, {name: variables[name] for name in given}
    )


def save(admin: User, extractor: str, *, key: str, address: str, model: str, context_tokens: int | None) -> None:
    """An empty key leaves the stored one, unless the address changes: whoever has the new one could read it."""
    require_admin(admin)
    with transaction.atomic():
        before = set_up(extractor)
        entered = {"address": address, "model": model, "context_tokens": context_tokens}
        ModelServer.objects.update_or_create(extractor=extractor, defaults=entered)
        after = set_up(extractor)
        if key:
            secrets.keep(_key_name(extractor), key)
        elif after.host != before.host:
            secrets.forget(_key_name(extractor))
        if after.host != before.host:
            detail = f"{after.service.title} is now at {after.host or 'no address'}"
            for module in Module.objects.filter(extractor=extractor):
                Event.objects.create(module=module, kind=Event.Kind.SETTINGS, user=admin, detail=detail)


def forget_key(admin: User, extractor: str) -> None:
    require_admin(admin)
    secrets.forget(_key_name(extractor))


def test(admin: User, extractor: str) -> str:
    """It sends an invented sentence, and no source's text."""
    require_admin(admin)
    found = set_up(extractor)
    if found.lack:
        raise Refusal(found.lack.partition(" A site admin")[0])
    job = Job((), "document", vocabulary.built_in("business"), model=found.model, server=found.server)
    return extractors.named(extractor).test(job)


def require_admin(user: User) -> None:
    if not user.is_superuser:
        raise NotAllowed("It takes a site admin to set up language models.")


def _key_name(extractor: str) -> str:
    return f"api-key:{extractor}"
