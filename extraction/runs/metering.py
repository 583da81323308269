"""Keeps a model's replies, so that nothing is paid for twice, and counts the tokens against the module's cap."""

import datetime
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from extraction.extractors.interface import Account
from extraction.models import ModelReply, Run, TokenUse
from ontology.errors import Refusal
from ontology.jobs.leases import Lease
from ontology.models import Module, Source


def used_this_month(module: Module) -> int:
    row = TokenUse.objects.filter(module=module, month=_month()).first()
    return row.tokens if row else 0


def replies_for(source: Source) -> QuerySet[ModelReply]:
    """A reply to a higher source may name cards that this one must not see."""
    return ModelReply.objects.filter(source__module=source.module_id, source__sensitivity__lte=source.sensitivity)


@dataclass
class RunAccount(Account):
    run: Run
    lease: Lease

    def recall(self, key: str) -> str | None:
        reply = replies_for(self.run.source).filter(key=key).first()
        if reply and reply.source_id != self.run.source_id:
            self.remember(key, reply.text)
        return reply.text if reply else None

    def remember(self, key: str, text: str, segments: range | None = None) -> None:
        span = {"first": segments[0], "last": segments[-1]} if segments else {}
        with transaction.atomic():
            self.lease.update()
            ModelReply.objects.get_or_create(source=self.run.source, key=key, defaults={"text": text, **span})

    def allow(self, tokens: int) -> None:
        cap = Module.objects.values_list("monthly_token_cap", flat=True).get(pk=self.run.module_id)
        if cap is not None and (used := used_this_month(self.run.module)) + tokens > cap:
            raise Refusal(
                f"This source would pass the module's cap of {cap:,} tokens a month, of which {used:,} are used. "
                "A steward can raise the cap, and a retry pays only for what is missing."
            )

    def spend(self, input_tokens: int, output_tokens: int) -> None:
        row, _ = TokenUse.objects.get_or_create(module=self.run.module, month=_month())
        TokenUse.objects.filter(pk=row.pk).update(tokens=F("tokens") + input_tokens + output_tokens)
        spent = {"input_tokens": F("input_tokens") + input_tokens, "output_tokens": F("output_tokens") + output_tokens}
        Run.objects.filter(pk=self.run.pk).update(**spent)


def _month() -> datetime.date:
    return timezone.localdate().replace(day=1)
