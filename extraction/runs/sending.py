"""Whether a source's text may leave this server, and when it first waits for a person to look at it."""

from django.db import transaction
from django.db.models import QuerySet

from extraction import extractors, runs
from extraction.models import Run
from extraction.runs import servers
from extraction.runs.servers import SetUp
from ontology import jobs
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Event, Module, Source
from ontology.sensitivity import Sensitivity


def require_leave(run: Run) -> None:
    """For any extractor that sends text."""
    receiver = extractors.named(run.extractor).sends_to
    if run.module.extractor != run.extractor and not run.is_chosen:
        raise Refusal(f"This module no longer uses {receiver}. Nothing was sent. Retry to use its extractor of today.")
    if refusal := above_the_ceiling(run.source, run.module, receiver):
        raise Refusal(f"{refusal} Nothing was sent. A steward can raise that limit, or you can run it again locally.")


def above_the_ceiling(source: Source, module: Module, receiver: str) -> str:
    level, ceiling = Sensitivity(source.sensitivity), Sensitivity(module.claude_ceiling)
    said = f"The source is {level.word}, and this module sends {receiver} nothing above {ceiling.word}."
    return said if level > ceiling else ""


def must_wait(run: Run, set_up: SetUp) -> bool:
    if run.holds is not None:
        return run.holds
    return run.module.holds_each_source or run.module.seen_receiver != _receiver(set_up)


def obstacle(access: Access, source: Source, set_up: SetUp) -> str:
    """Why this member cannot send the source now, if they cannot."""
    receiver, module = extractors.named(set_up.extractor).sends_to, access.module
    if source.upload.kind == "table":
        return "A table is never sent to a language model."
    if not runs.may_change(access, source):
        return "Only its uploader or a reviewer can send this source."
    if module.extractor != set_up.extractor and not access.stewards:
        return f"This module does not use {receiver}, so only a steward can send a source there."
    return above_the_ceiling(source, module, receiver) or set_up.lack


def receivers(access: Access) -> list[SetUp]:
    """The language models that this member can run a source with."""
    names = [name for name in extractors.services() if access.stewards or name == access.module.extractor]
    return [set_up for name in names if not (set_up := servers.set_up(name, access.module)).lack]


def held(access: Access, extractor: str) -> QuerySet[Run]:
    """Those that this member may let go."""
    waiting = runs.visible(access).filter(state=Run.State.HELD, extractor=extractor)
    waiting = waiting if access.stewards else waiting.filter(is_chosen=False)
    return waiting if access.reviews else waiting.filter(source__uploader=access.user)


def send(access: Access, source: Source, extractor: str, *, with_the_rest: bool = False) -> Run:
    """For a person who has seen what leaves. It lets the run go that waits for that, or starts one."""
    set_up = servers.set_up(extractor, access.module)
    with transaction.atomic():
        runs.lock(source)
        source.refresh_from_db()
        if refusal := obstacle(access, source, set_up):
            raise Refusal(refusal)
        unfinished = source.runs.filter(extractor=extractor, state__in=(*Run.ACTIVE, Run.State.HELD))
        run = unfinished.last() or runs.again(access, source, extractor, holds=False)
        for waiting in {run, *(held(access, extractor) if with_the_rest else ())}:
            Run.objects.filter(pk=waiting.pk).update(holds=False)
            let_go_if_sent(waiting)
            detail = f"{set_up.model} at {set_up.host}"
            Event.objects.create(
                module=access.module, kind=Event.Kind.SEND, user=access.user, source=waiting.source, detail=detail
            )
        if extractor == access.module.extractor:
            Module.objects.filter(pk=access.module.pk).update(seen_receiver=_receiver(set_up))
    return run


def let_go_if_sent(run: Run) -> None:
    if Run.objects.filter(pk=run.pk, state=Run.State.HELD, holds=False).exists():
        jobs.retry(run)


def _receiver(set_up: SetUp) -> str:
    return f"{set_up.extractor} {set_up.host}"[:300]
