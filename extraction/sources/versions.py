"""The versions of one page: each is a source of its own, so that old evidence still opens where it was said."""

import itertools
import re
import uuid
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from django.db.models import Exists, OuterRef, QuerySet

from extraction import runs, search
from extraction.extractors.interface import WE, Job
from extraction.models import Run, Speaker, StoredSegment, Upload
from extraction.privacy import remasking
from extraction.segments import Segment
from extraction.sources import alignment
from ontology import jobs
from ontology.claims import Pointer
from ontology.errors import Refusal
from ontology.models import Event, Source
from ontology.sensitivity import Sensitivity

SAMPLED, MOST_NAMES_COMPARED = 8, 5000
HIDDEN_AGAIN = (
    "Words were hidden by hand in an earlier version. They are hidden here too, if a passage with them is the same. "
    "Check the changed ones."
)
_COPY = re.compile(r"\(\d+\)|\b(?:v|version |rev )\d+(?:\.\d+)*\b|\b(?:copy(?: of)?|final|new|updated|draft)\b")
_TOKEN = re.compile(r"\[(PERSON_\d+|[A-Za-z]+)\]")
# A source, and where in it.
Place = tuple[int, Pointer]


def every(source: Source) -> QuerySet[Source]:
    """Itself too, the earliest first."""
    series = Upload.objects.filter(source=source).values_list("series", flat=True).first()
    found = Source.objects.filter(upload__series=series) if series else Source.objects.filter(pk=source.pk)
    return found.select_related("upload").order_by("pk")


def earlier(source: Source) -> QuerySet[Source]:
    return every(source).filter(pk__lt=source.pk)


def base(source: Source) -> Source | None:
    """The latest earlier version that was extracted, against which this one's changes are found."""
    done = Run.objects.filter(source=OuterRef("pk"), kind=Run.Kind.EXTRACT, state=Run.State.DONE)
    return earlier(source).filter(Exists(done.exclude(extractor__in=(runs.READ_ONLY, "table")))).last()


def is_replaced(clearance: int, way: str = "") -> Exists:
    """Whether there is a later version within a clearance: of a source, or of the one that a row leads to."""
    later = Upload.objects.filter(series=OuterRef(f"{way}upload__series"), source__gt=OuterRef(f"{way}pk"))
    return Exists(later.filter(source__sensitivity__lte=clearance, source__erased=None))


def echo_key(place: Place) -> str:
    """How `Upload.echoes` names a place."""
    return f"{place[0]}:{place[1].first}:{place[1].start}"


def left_behind(cited: Collection[tuple[Source, Pointer]], clearance: int) -> set[Place]:
    """The places in earlier versions that the latest one within a clearance is not known to repeat."""
    versioned = [(source, pointer) for source, pointer in cited if not source.erased and source.upload.series]
    within = Upload.objects.filter(
        series__in={source.upload.series for source, _ in versioned}, source__sensitivity__lte=clearance
    )
    latest = {row.series: row for row in within.filter(~is_replaced(clearance, "source__"))}
    places = set()
    for source, pointer in versioned:
        now, place = latest.get(source.upload.series), (source.pk, pointer)
        if now and now.pk > source.pk and echo_key(place) not in now.echoes:
            places.add(place)
    return places


def join(source: Source, previous: Source) -> None:
    """In a transaction that holds the module's lock."""
    if (
        previous.module_id != source.module_id
        or previous.pk >= source.pk
        or not previous.runs.filter(kind=Run.Kind.EXTRACT)
    ):
        raise Refusal("A version follows an earlier upload of the same module.")
    row = Upload.objects.get(source=previous)
    if not row.series:
        row.series = uuid.uuid4()
        row.save(update_fields=["series"])
    Upload.objects.filter(source=source).update(series=row.series, resembles=None)
    source.upload.refresh_from_db()
    # Its text would be out of date before it was sent.
    jobs.cancel(Run.objects.filter(source__in=earlier(source), state=Run.State.HELD))


def segments_of(source: Source) -> tuple[Segment, ...]:
    return tuple(row.segment for row in source.segments.all())


def carry_the_team(source: Source) -> None:
    """Whom the page speaks for was said once, for all its versions."""
    said = Speaker.objects.filter(upload__source__in=earlier(source), token=WE).order_by("upload").last()
    if said and not Speaker.objects.filter(upload=source.pk, token=WE).exists():
        Speaker.objects.create(
            upload_id=source.pk, token=WE, role=said.role, given_in_id=said.given_in_id or said.upload_id
        )


def hidden_before(source: Source, segments: Sequence[Segment]) -> list[remasking.Name] | None:
    """A hidden name is stored nowhere, so it is known only by standing where the earlier version has a token.

    None if nothing was hidden by hand.
    """
    before = earlier(source)
    if not Event.objects.filter(source__in=before, kind__in=(Event.Kind.HIDE, Event.Kind.REMOVE)).exists():
        return None
    texts, tokens = {segment.text for segment in segments}, dict[str, str]()
    for old in StoredSegment.objects.filter(source=before.exclude(upload__format="").last()).exclude(masks=[]):
        tokens.update(_in_the_place_of_tokens(old.text, texts))
    written = " ".join(texts | {segment.speaker for segment in segments})
    numbers = itertools.count(1 + max(map(int, re.findall(r"\[PERSON_(\d+)\]", written)), default=0))
    return [
        remasking.Name(f"PERSON_{next(numbers)}" if token.startswith("PERSON") else token, words)
        for words, token in tokens.items()
    ]


def _in_the_place_of_tokens(old: str, texts: set[str]) -> Iterator[tuple[str, str]]:
    """The words, with their token, by which one of the texts differs from an earlier passage."""
    parts = _TOKEN.split(old)
    shown, tokens = parts[::2], parts[1::2]
    # So little text would fit any passage, and so many gaps would take long to match.
    if len("".join(shown)) < 12 or len(tokens) > 6:
        return
    pattern = re.compile("(.{1,80}?)".join(map(re.escape, shown)), re.DOTALL)
    for text in texts:
        if text.startswith(shown[0]) and (match := pattern.fullmatch(text)):
            yield from (pair for pair in zip(match.groups(), tokens, strict=True) if not _TOKEN.search(pair[0]))


def resembled(source: Source, name: str, kind: str, segments: Sequence[Segment]) -> int | None:
    """The earlier source that has most of its longest passages, or else a page of the same name.

    Failing one at its own level, it may be a higher one, which only those cleared for that are told of.
    """
    for level in range(source.sensitivity, Sensitivity.RESTRICTED + 1):
        is_worth_a_look = level == source.sensitivity or source.module.sources.filter(sensitivity=level).exists()
        if is_worth_a_look and (found := _resembled_within(level, source, name, kind, segments)):
            return found
    return None


def _resembled_within(level: int, source: Source, name: str, kind: str, segments: Sequence[Segment]) -> int | None:
    others = Source.objects.filter(module=source.module_id, pk__lt=source.pk, sensitivity__lte=level, upload__kind=kind)
    others = others.filter(~is_replaced(level))
    longest = sorted({segment.text for segment in segments if len(segment.text) > 25}, key=len)[-SAMPLED:]
    sharing = Counter[int]()
    for text in longest if kind != "table" else ():
        phrase = " ".join(max(_TOKEN.split(text)[::2], key=len).split()[:12])
        rows = StoredSegment.objects.filter(pk__in=search.segments(source.module_id, level, [[phrase]], 20))
        sharing.update({row.source_id for row in rows if alignment.plain(row.text) == alignment.plain(text)})
    alike = others.filter(pk__in=[pk for pk, count in sharing.items() if count >= max(2, len(longest) / 2)])
    if found := max(alike.values_list("pk", flat=True), key=lambda pk: (sharing[pk], pk), default=None):
        return found
    # Each week's meeting has the same name, and is no version of the last.
    if kind != "document" or "." not in name:
        return None
    named = others.order_by("-pk").values_list("pk", "upload__name")[:MOST_NAMES_COMPARED]
    return next((pk for pk, other in named if _stem(other) == _stem(name)), None)


def _stem(name: str) -> str:
    path = PurePosixPath(name.casefold())
    return f"{path.parent}/{re.sub(r'[_ .-]+', '', _COPY.sub('', path.stem.replace('_', ' ')))}"


def excerpt_of(source: Source, job: Job) -> alignment.Excerpt | None:
    """None where all of it is to be extracted."""
    if job.kind == "table" or not (previous := base(source)):
        return None
    return alignment.Excerpt(job, alignment.of(segments_of(previous), job.segments).changed)
