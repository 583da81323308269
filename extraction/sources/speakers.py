"""The roles that stand in for people. A module remembers a person by a keyed hash of their name, never by the name."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from extraction import runs
from extraction.extractors.interface import WE, StandIn
from extraction.models import KnownPerson, Run, Speaker
from extraction.privacy import dictionary, screen
from extraction.privacy.detectors.roster import parts_of
from extraction.segments import Document
from extraction.sources import originals
from ontology.access import Access
from ontology.errors import NotAllowed, Refusal
from ontology.models import Module, Role, Source
from ontology.values.names import tidy

LONGEST_ROLE = 80


def key_of(module: Module, name: str) -> str:
    """Empty for a label such as "Speaker 1", which is someone else in the next call."""
    parts = sorted(part for part in parts_of(name) if len(part) > 1)
    return salted_hmac(f"factdesk.person.{module.pk}", " ".join(parts), algorithm="sha256").hexdigest() if parts else ""


def keys_of(module: Module, names: Iterable[str]) -> set[str]:
    return {key_of(module, name) for name in names} - {""}


def record(source: Source, document: Document, people: Mapping[str, str]) -> None:
    """Notes who speaks, and gives the people whom the module remembers their roles, whether they speak or not."""
    first_words: dict[str, int] = {}
    for index, segment in enumerate(document.segments):
        first_words.setdefault(segment.speaker, index)
    known = {person.key: person for person in source.module.people.filter(sensitivity__lte=source.sensitivity)}
    rows = []
    for token, name in people.items() if document.kind != "table" else ():
        key = key_of(source.module, name)
        if (person := known.get(key)) or token in first_words:
            said = (
                {field: getattr(person, field) for field in ("role", "organisation", "given_in_id")} if person else {}
            )
            initials = " ".join(f"{part[0].upper()}." for part in parts_of(name)[:3])
            rows.append(
                Speaker(
                    upload_id=source.pk, token=token, key=key, initials=initials, first=first_words.get(token), **said
                )
            )
    Speaker.objects.filter(upload_id=source.pk).exclude(token=WE).delete()
    Speaker.objects.bulk_create(rows)


def stand_ins(source: Source) -> dict[str, StandIn]:
    rows = Speaker.objects.filter(upload_id=source.pk).exclude(role="", organisation="")
    return {row.token: StandIn(row.role, row.organisation) for row in rows}


def may_name(access: Access, source: Source) -> bool:
    """The step shows real names, so it is for the uploader, who has the file, and for stewards, who may download it."""
    return access.stewards or (access.contributes and access.user is not None and source.uploader_id == access.user.pk)


def require_naming(access: Access, source: Source) -> None:
    if not may_name(access, source):
        raise NotAllowed("Only its uploader or a steward can see a source's speakers.")


def to_name(access: Access, source: Source) -> QuerySet[Speaker]:
    rows = Speaker.objects.filter(upload_id=source.pk).exclude(first=None).order_by("first")
    return rows if may_name(access, source) else rows.none()


def remembered(source: Source) -> dict[str, StandIn]:
    """By key. A role that was given in a more sensitive source is not told to this one."""
    people = source.module.people.filter(sensitivity__lte=source.sensitivity)
    return {person.key: StandIn(person.role, person.organisation) for person in people}


def assign(access: Access, source: Source, given: Mapping[str, StandIn]) -> Run | None:
    """Returns the new run, if anything changed."""
    require_naming(access, source)
    texts = [text for each in given.values() for text in (each.role, each.organisation)]
    if found := screen.unfit_for_a_card(texts):
        raise Refusal(f"A role or organisation holds {found}. It may become a card's title, so take that out.")
    names = [set(parts_of(name)) for name in originals.speakers(source).values()]
    for text in texts:
        words = set(parts_of(text))
        if words and any(words <= name for name in names) and not all(map(dictionary.is_ordinary, words)):
            raise Refusal(f"“{text}” is a speaker's name. Give their team or role, since it may become a card's title.")
    with transaction.atomic():
        runs.lock(source)
        rows = Speaker.objects.filter(upload_id=source.pk, token__in=given)
        changed = [row for row in rows if StandIn(row.role, row.organisation) != given[row.token]]
        for row in changed:
            row.role, row.organisation, row.given_in = given[row.token].role, given[row.token].organisation, None
            row.save(update_fields=["role", "organisation", "given_in"])
            KnownPerson.objects.filter(module=access.module, key=row.key).delete()
            if row.key and (row.role or row.organisation):
                kept = {name: getattr(row, name) for name in ("key", "initials", "role", "organisation")}
                KnownPerson.objects.create(
                    module=access.module, sensitivity=source.sensitivity, given_in=source, **kept
                )
        return runs.start_afresh(access, source, keep_marked=True) if changed else None


def team_of(source: Source) -> str:
    return stand_ins(source).get(WE, StandIn()).role


def name_the_team(access: Access, source: Source, team: str) -> Run | None:
    """Says who a page's "we" are. Returns the new run, if that changed."""
    runs.require_change(access, source)
    team = tidy(team)
    if source.upload.kind != "document" or not source.runs.filter(kind=Run.Kind.EXTRACT).exists():
        raise Refusal("Only an uploaded page speaks for a team. For a meeting, say who is speaking.")
    if found := screen.unfit_for_a_card([team]) or screen.unstorable([team]):
        raise Refusal(f"“We” cannot be {found}. Give a team, a role or the company.")
    if len(team) > LONGEST_ROLE:
        raise Refusal(f"A team's name has at most {LONGEST_ROLE} characters.")
    with transaction.atomic():
        runs.lock(source)
        if team == team_of(source):
            return None
        Speaker.objects.update_or_create(upload_id=source.pk, token=WE, defaults={"role": team})
        return runs.start_afresh(access, source, keep_marked=True)


def forget(access: Access, key: str) -> bool:
    """Also takes their role off the sources that they are in. False if the module did not know them."""
    access.require(Role.STEWARD, "make a module forget a person")
    with transaction.atomic():
        there = Speaker.objects.filter(upload__source__module=access.module, key=key).exclude(key="")
        there.update(key="", initials="", role="", organisation="")
        return bool(KnownPerson.objects.filter(module=access.module, key=key).delete()[0])


def forget_what_it_told(source: Source) -> None:
    """The roles that were given in it, wherever they are used, and the people who are in no other source."""
    in_module = Speaker.objects.filter(upload__source__module=source.module_id)
    in_module.filter(given_in=source).update(role="", organisation="", given_in=None)
    source.module.people.filter(given_in=source).delete()
    here, elsewhere = in_module.filter(upload_id=source.pk), in_module.exclude(upload_id=source.pk)
    source.module.people.filter(key__in=here.values("key")).exclude(key__in=elsewhere.values("key")).delete()


def raise_what_it_told(source: Source, level: int) -> None:
    source.module.people.filter(given_in=source, sensitivity__lt=level).update(sensitivity=level)
    lower = Speaker.objects.filter(given_in=source, upload__source__sensitivity__lt=level)
    lower.update(role="", organisation="", given_in=None)


def name_warning(given: Iterable[StandIn]) -> str:
    suspect = next((stand_in.role for stand_in in given if screen.suspects_a_name(stand_in.role)), "")
    return suspect and f"“{suspect}” may be a person's name. A role becomes a card, and what is accepted is permanent."
