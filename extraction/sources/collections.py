"""A zip or a folder of pages: each page becomes a source, and all are followed in one place."""

import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from django.db.models import Count, Max, Q, QuerySet

from extraction import runs
from extraction.models import Candidate, Collection, Run
from extraction.readers import Options, collection, limits
from extraction.sources import uploads, versions
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Source

SEEN_BEFORE, EMPTY, REFUSED = "as added before", "as empty", "as too large or unreadable"
# A path is cut from the front, since its end says most.
LONGEST_PATH = 200


@dataclass
class Delivery:
    # None if no page was new.
    collection: Collection | None
    # Each page's path as it came, which may be personal and so is only for its uploader.
    receipts: list[tuple[str, uploads.Receipt]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def warnings(self) -> list[str]:
        about_levels = (f"{path}: {receipt.warning}" for path, receipt in self.receipts if receipt.warning)
        return [*collection.notes(self.left_out), *self.refusals, *about_levels]


@dataclass(frozen=True)
class Progress:
    collection: Collection
    name: str
    # Its pages, those whose last run is `active`, `held`, `failed` or `cancelled`, and their `pending` candidates.
    count: Counter[str]

    @property
    def ended(self) -> int:
        return self.count["pages"] - self.count["active"]


def pages_in(name: str, file: BinaryIO, options: Options) -> collection.Pages | None:
    """None for a file that is one source."""
    limits.check_size(file.seek(0, 2))
    file.seek(0)
    if file.read(2) != b"PK":
        return None
    file.seek(0)
    return collection.in_zip(name, file.read(), options)


def receive(access: Access, pages: collection.Pages, details: uploads.Details, **how: Any) -> Delivery:
    """`how` is as for `uploads.receive`. One bad page does not hold back the rest."""
    uploads.require_leave_to_add(access, details)
    runs.require_turned_on(access.module, how.get("extractor", ""))
    made = Collection.objects.create(module=access.module, left_out=pages.left_out)
    delivery = Delivery(made, left_out=Counter(pages.left_out))
    for page in pages.found:
        try:
            if not (data := page.read()).strip():
                delivery.left_out[EMPTY] += 1
                continue
            receipt = uploads.receive(access, shortened(page.path), io.BytesIO(data), details, collection=made, **how)
        except Refusal as refusal:
            delivery.refusals.append(f"{page.path}: {refusal}")
            delivery.left_out[REFUSED] += 1
        else:
            delivery.receipts.append((page.path, receipt))
            delivery.left_out += Counter({SEEN_BEFORE: receipt.seen_before})
    if made.uploads.exists():
        Collection.objects.filter(pk=made.pk).update(left_out=delivery.left_out)
    else:
        made.delete()
        delivery.collection = None
    return delivery


def visible(access: Access) -> QuerySet[Collection]:
    """Those with a page that the member may see, the latest first."""
    holding = runs.visible(access).values("source__upload__collection")
    return Collection.objects.filter(module=access.module, pk__in=holding).select_related("module").order_by("-pk")


def runs_of(access: Access, found: Collection) -> QuerySet[Run]:
    """Of each page's latest version, the last extraction."""
    own = runs.visible(access).filter(source__upload__collection=found, kind=Run.Kind.EXTRACT)
    own = own.filter(~versions.is_replaced(access.clearance, "source__"))
    return own.filter(pk__in=own.order_by().values("source").annotate(last=Max("pk")).values("last"))


def progress(access: Access, found: Collection, candidates: QuerySet[Candidate]) -> Progress:
    last = runs_of(access, found)
    count = last.aggregate(
        pages=Count("pk"),
        active=Count("pk", filter=Q(state__in=Run.ACTIVE)),
        held=Count("pk", filter=Q(state=Run.State.HELD)),
        failed=Count("pk", filter=Q(state=Run.State.FAILED)),
        cancelled=Count("pk", filter=Q(state=Run.State.CANCELLED)),
    )
    pending = candidates.filter(run__source__upload__collection=found, state=Candidate.State.PENDING).count()
    path = last.filter(source__upload__name__contains="/").values_list("source__upload__name", flat=True).first()
    return Progress(found, (path or "Files added together").partition("/")[0], Counter(count | {"pending": pending}))


def cancel(access: Access, found: Collection) -> int:
    return sum(runs.cancel(access, run) for run in _to_change(access, runs_of(access, found), Run.ACTIVE))


def retry(access: Access, found: Collection) -> int:
    stopped = _to_change(access, runs_of(access, found), (Run.State.FAILED, Run.State.CANCELLED))
    for run in stopped:
        runs.retry(access, run)
    return len(stopped)


def discard(access: Access, found: Collection) -> tuple[int, int]:
    """How many pages went, and how many stay because decisions rest on them."""
    sources: list[Source] = [run.source for run in _to_change(access, runs_of(access, found), Run.State)]
    kept = 0
    for source in sources:
        try:
            uploads.discard(access, source)
        except Refusal:
            kept += 1
    return len(sources) - kept, kept


def _to_change(access: Access, among: QuerySet[Run], states: Iterable[str]) -> list[Run]:
    chosen = list(among.filter(state__in=list(states)))
    for run in chosen:
        runs.require_change(access, run.source)
    return chosen


def shortened(path: str) -> str:
    top, _, rest = path.partition("/")
    return path if len(path) <= LONGEST_PATH else f"{top[:60]}/…{rest[60 - LONGEST_PATH :]}"
