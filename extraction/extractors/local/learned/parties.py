"""Turns a span into the card that it names, and says who "we" are."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from extraction.extractors.interface import WE, Job
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.learned.spans import Pair, Span
from extraction.extractors.local.learned.windows import title_of
from extraction.extractors.local.learned.wording import bare_name
from extraction.extractors.local.words import is_vague, without_padding, without_team
from extraction.privacy import dictionary, screen
from ontology.claims import KnownCard, Ref
from ontology.values.names import name_key

UNITS = ("role", "business", "production-system")
_OWN_TEAM = re.compile(r"(?:the |our |this |my )?(?:team|group|department)", re.IGNORECASE)
_PRONOUN = re.compile(r"it|its|this|that|these|those|they|them|their|he|she|him|her|you|your|yours|here|there")
_THIS_PAGE = re.compile(
    r"this (?:page|document|policy|procedure|process|standard|charter|agreement|program(?:me)?)", re.IGNORECASE
)
_FIELD = re.compile(r"(?:team|department|group|owner):\s*[\"']?([^\"'\[\]]{2,60})[\"']?", re.IGNORECASE)
_A_TEAM = re.compile(r"((?:[\w&]+ ){1,4}?)(?:team|department)\b", re.IGNORECASE)


class Parties:
    def __init__(self, job: Job, pairs: Sequence[Pair]) -> None:
        self.job, self.gazetteer = job, Gazetteer(job.cards)
        index, start = title_of(job.segments) or (-1, 0)
        self._title = job.segments[index].text[start:].strip("\"' ") if index >= 0 else ""
        stated = job.speaks_for or self._stated_team()
        self.page_team = stated or self._pointed_team(pairs) or self._team_in_path()
        self.is_team_guessed = not stated

    def is_we(self, span: Span) -> bool:
        return span.is_we or (bool(_OWN_TEAM.fullmatch(span.text)) and not self.job.segments[span.segment].speaker)

    def known(self, span: Span | None, allowed: Sequence[str]) -> KnownCard | None:
        name = bare_name(span.text) if span else ""
        for spelling in (name, " ".join(without_padding(name.split()))) if name else ():
            if card := next((each for each in self.gazetteer.meant_by(spelling) if each.type in allowed), None):
                return card
        return None

    def ref(self, span: Span, allowed: Sequence[str]) -> Ref | None:
        """None where the words would not do for a card's title. A person is named by their token."""
        may_be_a_team, segment = allowed[0] in UNITS, self.job.segments[span.segment]
        if self.is_we(span):
            who = segment.speaker or self.page_team or WE
            return Ref(who, "role") if may_be_a_team or (allowed[0] != "term" and "role" in allowed) else None
        if card := self.known(span, allowed):
            return Ref(card.title, card.type)
        name = bare_name(self._title if self._title and self._is_this_page(span) else span.text)
        if screen.TOKEN.search(name):
            # Redaction also takes some products for people, so a token counts only where a team is expected.
            is_person = screen.PERSON.fullmatch(re.sub(r"['’]s (?:team|lot|group|people)$", "", name))
            return Ref(is_person[0], "role") if is_person and may_be_a_team else None
        card_type, said = span.likeliest(allowed), name.split()
        if (
            not said
            or _PRONOUN.fullmatch(name)
            or (len(said) == 1 and is_vague(said) and (name.islower() or card_type not in ("tool", *UNITS)))
        ):
            return None
        short = without_team(said) if card_type in UNITS else said
        title = " ".join(said if is_vague(short, is_team=True) else short)
        # A name such as dbt or sig-release keeps its small letters, where a page's author chose them.
        is_as_written = not segment.speaker and (
            f"`{span.text}`" in segment.text
            or (card_type == "tool" and len(said) == 1 and not dictionary.is_word(title))
        )
        return Ref(title[0].upper() + title[1:] if said[0].islower() and not is_as_written else title, card_type)

    def _is_this_page(self, span: Span) -> bool:
        before = self.job.segments[span.segment].text[max(0, span.start - 5) : span.start]
        return bool(_THIS_PAGE.fullmatch(span.text) or _THIS_PAGE.fullmatch(before + span.text))

    def _stated_team(self) -> str:
        """In the front matter, or else in the title."""
        for segment in self.job.segments:
            if segment.kind != "code":
                break
            if (match := _FIELD.fullmatch(segment.text)) and (team := self._team(match[1])):
                return team
        if card := next((each for each in self.gazetteer.exactly(self._title) if each.type in UNITS), None):
            return card.title
        return self._team(match[1]) if (match := _A_TEAM.match(self._title)) else ""

    def _pointed_team(self, pairs: Sequence[Pair]) -> str:
        """The name that the model takes most of the page's "we" to mean."""
        votes, spellings = Counter[str](), dict[str, str]()
        for pair in pairs:
            if any(end and end.is_we for end in (pair.subject, pair.object)):
                team = self._team(pair.team.text) if pair.team and not pair.team.is_we else ""
                votes[name_key(team)] += pair.chance  # type: ignore[assignment]
                spellings.setdefault(name_key(team), team)
        for key, share in votes.most_common(2):
            if key and share >= votes.total() / 3:
                return spellings[key]
        return ""

    def _team_in_path(self) -> str:
        """An accepted team that a folder or the file is named after."""
        for part in reversed(PurePosixPath(self.job.name).with_suffix("").parts if self.job.name.strip("./") else ()):
            said = re.sub(r"[-_]", " ", part)
            if card := next((each for each in self.gazetteer.exactly(said) if each.type in UNITS), None):
                return card.title
            if match := _A_TEAM.match(said):
                return self._team(match[1])
        return ""

    def _team(self, text: str) -> str:
        said = without_team(bare_name(re.sub(r"(?i)^(?:at|in|for|within|welcome to|about) ", "", text)).split())
        if not said or screen.TOKEN.search(text) or is_vague(said, is_team=True) or _OWN_TEAM.fullmatch(text.strip()):
            return ""
        title = " ".join(said)
        # A page about a tool does not speak for it.
        if (cards := self.gazetteer.exactly(title)) and not any(card.type in UNITS for card in cards):
            return ""
        return title[0].upper() + title[1:]
