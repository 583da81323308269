"""Rule 9: two reviewers work through the real pages in any order, and the pages are the only oracle."""

import os
import re
from collections import Counter, deque
from contextlib import contextmanager
from functools import wraps
from urllib.parse import urlencode

import lxml.html
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from extraction import pipeline
from extraction.candidates.statements import in_full
from ontology.errors import Refusal
from ontology.ledger.verification import verify
from ontology.models import Module, Role, Verdict
from ontology.values.names import name_key
from ontology.vocabulary import IDENTITY
from review import queue
from review.decisions import rulings
from review.decisions.marks import Mark
from tests.desk import Desk, call, text_of

TEAMS, THINGS = ["Finance", "Accounting", "Sales"], ["Budget", "Stock list", "Stock lists"]
TEAM, THING, VALUE = st.sampled_from(TEAMS), st.sampled_from(THINGS), st.sampled_from(["90%", "95%", "99%"])
GUESS = st.sampled_from(["", " (artifact)", " (process)"])
SENTENCE = st.builds(
    "{}{}.".format,
    st.sampled_from(["", "", "", "Maybe "]),
    st.one_of(
        st.builds("{}{} is owned by {}".format, THING, GUESS, TEAM),
        st.builds("The target for {} is {}".format, THING, VALUE),
        st.builds("{} uses Ledgerly (tool)".format, TEAM),
        st.builds("{} supplies Legal with Invoices".format, TEAM),
        st.builds("We own {}".format, THING),
    ),
)
ANY, WHO = st.integers(0, 99), st.integers(0, 1)
MARKS = st.lists(st.tuples(ANY, st.sampled_from(["accept"] * 4 + ["reject"])), min_size=2, max_size=4)
NAME, MOSTLY = st.sampled_from(["Treasury", *TEAMS]), st.sampled_from([True, True, False])
# FACTDESK_TEST_EXAMPLES asks for a longer search.
EXAMPLES = int(os.environ.get("FACTDESK_TEST_EXAMPLES", "4"))
# How often each form was sent and not refused.
DONE = Counter()


def texts(page, path):
    return [" ".join(node.text_content().split()) for node in page.xpath(path)]


def in_turn(action):
    """Left alone, Hypothesis repeats a few rules for a whole example. So none comes again until others have."""

    @wraps(action)
    def noted(self, *given, **drawn):
        self.recent.append(action.__name__)
        action(self, *given, **drawn)

    return precondition(lambda self: action.__name__ not in self.recent)(noted)


class Item:
    """What an item's pane says will happen."""

    def __init__(self, page):
        (pane,) = page.find_class("item")
        self.comes, self.goes = set(texts(pane, ".//ins")), set(texts(pane, ".//del"))
        self.cards = set(texts(pane, ".//p[@class='cards']/span"))
        self.buttons = set(pane.xpath(".//button[@name='kind']/@value"))
        self.is_accepted = bool(pane.find_class("mark-accept"))
        self.seen = (pane.xpath(".//input[@name='seen']/@value") or [0])[0]


class Reviewing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk = Desk(f"m{Module.objects.count()}")
        self.users = [self.desk.steward, self.desk.member(Role.STEWARD, name=f"{self.desk.module.slug}-second")]
        self.clients = [self.desk.client(user) for user in self.users]
        # For each reviewer, what each item last showed them while it was marked as accepted.
        self.shown = [{}, {}]
        self.recent = deque(maxlen=4)
        self.before, self.checked = {0: self.model()}, None

    def get(self, who, path):
        reply = self.clients[who].get(self.desk.url(path), follow=True)
        assert reply.status_code == 200, path
        return reply

    def post(self, who, path, **data):
        reply = self.clients[who].post(self.desk.url(path), data, follow=True)
        assert reply.status_code == 200, path
        self.before[self.revision] = self.model()
        alerts = texts(lxml.html.fromstring(reply.content), "//*[@role='alert'] | //*[@class='errorlist']")
        note(f"{path} {alerts}")
        DONE[re.sub(r"\d+/|\?id=[^&]*|&fact=\d+", "", path)] += not alerts
        return reply

    def item(self, who, candidate):
        return Item(lxml.html.fromstring(self.get(who, f"queue/?at={candidate.pk}").content))

    def look_again(self, who):
        """After an edit, which says that it holds for other marks too."""
        for candidate in self.pending().filter(drafts__user=self.users[who], drafts__kind="accept"):
            self.shown[who][candidate.pk] = self.item(who, candidate)

    @property
    def revision(self):
        return self.desk.access().module.revision

    def pending(self):
        return queue.pending(self.desk.access()).order_by("pk")

    def one_of(self, found, at):
        found = list(found)
        return found[at % len(found)] if found else None

    def model(self, desk=None):
        """The facts as pages word them, and the cards."""
        snapshot = (desk or self.desk).access().snapshot()
        claims = [fact.claim for fact in snapshot.accepted(snapshot.facts())]
        facts = Counter(
            in_full(claim, snapshot.module.vocabulary) for claim in claims if claim.predicate not in IDENTITY
        )
        return facts, {card.id: f"New {card.type} {card.title}" for card in snapshot.cards()}

    @contextmanager
    def on_trial(self):
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        cache.clear()

    @initialize(lines=st.lists(SENTENCE, min_size=2, max_size=3))
    def begin(self, lines):
        """With two teams to merge, a conflict that is pending twice, and a new card whose type two runs guess apart."""
        self.upload(
            0, ["Payroll is owned by Finance.", "Audit is owned by Accounting.", "The target for Audit is 95%."]
        )
        self.pick_all(0, 0)
        self.upload(1, ["Stock list (artifact) is owned by Sales.", "The target for Audit is 99%."])
        self.upload(0, ["The target for Stock lists (process) is 90%.", "The target for Audit is 99%.", *lines])

    @rule(who=WHO, lines=st.lists(SENTENCE, min_size=1, max_size=3))
    @in_turn
    def upload(self, who, lines):
        text = call(f"Meeting {self.desk.module.runs.count()}.", *lines)
        self.post(
            who, "sources/", files=SimpleUploadedFile("call.vtt", text.encode()), date="2026-01-05", sensitivity=1
        )
        pipeline.process(self.desk.module.runs.latest("pk").pk)

    @rule(who=WHO, choices=MARKS, at_once=MOSTLY)
    def mark(self, who, choices, at_once):
        for at, kind in choices:
            candidate = self.one_of(self.pending(), at)
            if candidate and kind in (item := self.item(who, candidate)).buttons:
                kind = "instead" if kind == "accept" and "instead" in item.buttons else kind
                self.post(who, f"queue/{candidate.pk}/mark/", kind=kind, seen=item.seen)
                if kind != "reject":
                    self.shown[who][candidate.pk] = item
        if at_once:
            self.promote(who)

    @precondition(lambda self: self.pending().filter(drafts__kind="accept").exists())
    @rule(who=WHO)
    @in_turn
    def undo(self, who):
        self.post(who, "queue/undo/")

    @rule(
        who=WHO,
        at=ANY,
        name=st.sampled_from(["", "", "Finance", "Treasury", "Budget"]),
        meaning=st.sampled_from(["same", "other"]),
        card_type=st.sampled_from(["", "artifact", "metric", "business"]),
        value=VALUE,
        choices=MARKS,
        at_once=MOSTLY,
    )
    @in_turn
    def edit(self, who, at, name, meaning, card_type, value, choices, at_once):
        if not (candidate := self.one_of(self.pending().filter(is_batch=False, headline=""), at)):
            return
        path = f"queue/{candidate.pk}/edit/"
        given = {field.name: field.value() or "" for field in self.get(who, path).context["form"]}
        end = int("name1" in given and name != "Budget")
        given |= {f"name{end}": name or given[f"name{end}"] or "Stores", f"meaning{end}": meaning, "value0": value}
        given |= {f"type{int(card_type == 'business')}": card_type} if card_type else {}
        reply = self.post(who, path, seen=self.revision, **given)
        if "It is marked as accepted" in text_of(reply):
            item = self.item(who, candidate)
            # Accepting it again must keep the edit.
            self.post(who, f"queue/{candidate.pk}/mark/", kind="accept", seen=item.seen)
            assert self.item(who, candidate).comes == item.comes
            form = self.get(who, path).context["form"]
            assert "value0" not in form.fields or form["value0"].value() == value
        self.look_again(who)
        self.mark(who, choices, at_once)

    @precondition(lambda self: self.pending().filter(drafts__is_edited=True).exists())
    @rule(who=WHO, at=ANY)
    def drop_an_edit(self, who, at):
        if candidate := self.one_of(self.pending().filter(drafts__user=self.users[who], drafts__is_edited=True), at):
            self.post(who, f"queue/{candidate.pk}/edit/drop/")
            self.look_again(who)

    @precondition(lambda self: self.pending().filter(drafts__kind="accept").exists())
    @rule(who=WHO)
    def promote(self, who):
        who = who if self.pending().filter(drafts__user=self.users[who]).exists() else 1 - who
        page = lxml.html.fromstring(self.get(who, "queue/promote/").content)
        accepted = [
            int(link.rpartition("=")[2]) for link in page.xpath("//li[.//*[contains(@class, 'mark-accept')]]/a/@href")
        ]
        whole = self.pending().filter(pk__in=accepted).exclude(headline="").exists()
        fields = {
            "shown": page.xpath("//input[@name='shown']/@value"),
            "stale": page.xpath("//input[@name='stale']/@value"),
        }
        (facts, cards), revision = self.model(), self.revision
        self.post(who, "queue/promote/", **fields)
        if self.revision == revision:
            assert self.model() == (facts, cards)
            return
        items, (now, cards_now) = [self.shown[who][pk] for pk in accepted], self.model()
        new_cards = {cards_now[key] for key in cards_now.keys() - cards.keys()}
        # A card that another entry brought meanwhile is no longer new.
        assert new_cards == {card for item in items for card in item.cards} - set(cards.values())
        if not whole:
            comes, goes = (set().union(*(getattr(item, name) for item in items)) for name in ("comes", "goes"))
            assert set(now - facts) <= comes
            assert set(facts - now) <= goes
            # Where a guess and a plain statement are promoted together, the guess only adds its quote.
            # Of two aliases that differ only in number, one lands.
            landed = set(map(name_key, now))
            assert all({name_key(said), name_key(said.replace(" (tentative)", ""))} & landed for said in comes)

    @rule(who=WHO, at=ANY)
    @in_turn
    def pick_all(self, who, at):
        if not (candidate := self.one_of(self.pending(), at)):
            return
        path = f"runs/{candidate.run_id}/"
        page = lxml.html.fromstring(self.get(who, path).content)
        offered = set(texts(page, "//li[.//input[@data-routine]]//p[@class='cards']/span"))
        cards, revision = self.model()[1], self.revision
        self.post(who, path, pick="all", verdict="accept", seen=page.xpath("//input[@name='seen']/@value"))
        if self.revision > revision:
            assert {card for key, card in self.model()[1].items() if key not in cards} == offered

    @precondition(lambda self: self.pending().filter(status="conflict").exists())
    @rule(
        who=WHO,
        at=ANY,
        verdict=st.sampled_from(["keep", "replace", "both", "neither"]),
        scope=st.sampled_from(["APAC", "US, 2026"]),
    )
    @in_turn
    def settle(self, who, at, verdict, scope):
        candidate = self.one_of(self.pending().filter(status="conflict"), at)
        path = f"runs/{candidate.run_id}/conflicts/{candidate.number}/"
        context = self.get(who, path).context
        claim, facts, revision = context["item"].claims[0], self.model()[0], self.revision
        given = {"ours": "EMEA", "theirs": scope, "value": "80%" if claim.predicate == "target" else "Legal"}
        given |= {field.name: "LATAM" for _, field, _ in context["rivals"][:1]}
        given = {name: text for name, text in given.items() if verdict == ("neither" if name == "value" else "both")}
        self.post(who, path, verdict=verdict, reason="Asked.", seen=context["revision"], **given)
        if self.revision > revision and not candidate.headline and not claim.is_retraction:
            said = in_full(claim, self.desk.module.vocabulary)
            assert {"keep": self.model()[0] == facts, "replace": said in self.model()[0]}.get(
                verdict, said not in self.model()[0]
            )
            repeats = self.pending().filter(
                key=candidate.key, tentative__gte=candidate.tentative, basis=candidate.basis
            )
            assert not repeats.exclude(drafts__user=self.users[who]).exists()

    @rule(who=WHO, at=ANY, name=NAME, at_once=MOSTLY)
    @in_turn
    def correct(self, who, at, name, at_once):
        self.change(who, at, 0, "correct", name, at_once)

    @rule(who=WHO, at=ANY, name=NAME, at_once=MOSTLY)
    @in_turn
    def rename(self, who, at, name, at_once):
        self.change(who, at, 0, "rename", name, at_once)

    @rule(who=WHO, at=ANY, other=ANY, at_once=MOSTLY)
    @in_turn
    def merge(self, who, at, other, at_once):
        self.change(who, at, other, "merge", "", at_once)

    def change(self, who, at, other, kind, name, at_once):
        snapshot = self.desk.access().snapshot()
        if not (
            fact := self.one_of(
                snapshot.accepted(snapshot.facts().filter(predicate__in=("owner", "target")).order_by("pk")), at
            )
        ):
            return
        card = fact.claim.subject if kind == "correct" else fact.claim.refs[-1]
        into = self.one_of(
            (known.id for known in snapshot.cards() if known.type == card.type and known.id != card.id), other
        )
        path = f"card/change/?{urlencode({'id': card.id, 'change': kind, 'fact': fact.fact.pk})}"
        given = {field.name: field.value() or "" for field in self.get(who, path).context["form"]}
        given |= {
            "reason": "Checked.",
            "title": name,
            "into": into or "",
            "object": name if fact.claim.predicate == "owner" else "70%",
        }
        if "waits in the queue" in text_of(self.post(who, path, **given)) and at_once:
            self.mark(who, [(self.pending().count() - 1, "accept")], at_once)

    @rule(who=WHO, at=ANY)
    @in_turn
    def revert(self, who, at):
        revision = self.revision - at % min(3, self.revision)
        is_offered = "Revert…" in text_of(self.get(who, f"audit/{revision}/"))
        page = lxml.html.fromstring(self.get(who, f"audit/{revision}/revert/").content)
        going, coming = (
            set(texts(page, f"//section[h2[starts-with(., 'Facts that {verb}')]]//li")) for verb in ("go", "come")
        )
        (facts, cards), latest = self.model(), self.revision
        self.post(who, f"audit/{revision}/revert/", reason="Undone.", shown=page.xpath("//input[@name='shown']/@value"))
        assert (self.revision > latest) == is_offered
        now, cards_now = self.model()
        if all(cards_now.get(key, title) == title for key, title in cards.items()):
            assert (set(facts - now) <= going, set(now - facts) <= coming) == (True, True)

    @rule(who=WHO, name=st.sampled_from(["cards", "cave"]))
    @in_turn
    def export_and_import(self, who, name):
        data = b"".join(self.clients[who].post(self.desk.url("exchange/"), {"format": name, "ceiling": 1}))
        if not self.model()[1]:
            return
        with self.on_trial():
            self.post(who, "exchange/import/", files=SimpleUploadedFile("model", data), sensitivity=1)
            assert not self.desk.module.runs.filter(kind="import").get().candidates.exists()
            other = Desk("elsewhere")
            other.post("exchange/import/", files=SimpleUploadedFile("model", data), sensitivity=1)
            other.post(f"runs/{other.module.runs.get().pk}/", pick="all", verdict="accept", seen=0)
            assert self.model(other) == self.model()

    @invariant()
    def everything_holds(self):
        state = self.revision, self.pending().count()
        if state == self.checked:
            return
        is_new_revision, self.checked = not self.checked or self.checked[0] != self.revision, state
        self.every_pending_candidate_can_be_decided()
        if is_new_revision and self.revision:
            self.no_two_cards_of_one_type_share_a_name()
            self.reverting_the_last_entry_restores_the_model_before_it()
            assert verify(self.desk.access().module) is None

    def no_two_cards_of_one_type_share_a_name(self):
        cards = self.desk.access().snapshot().cards()
        names = Counter((card.type, name_key(name)) for card in cards for name in card.names)
        assert [name for name, count in names.items() if count > 1] == []

    def every_pending_candidate_can_be_decided(self):
        access = self.desk.access(self.desk.steward)

        def is_refused(candidate, verdict):
            try:
                rulings.of(access, {candidate: Mark(candidate.pk, verdict, "Checked.", access.module.revision)})
            except Refusal as refusal:
                note(f"{candidate.statement} {refusal}")
                return True
            return False

        for candidate in self.pending():
            assert not is_refused(candidate, Verdict.KEEP if candidate.is_conflict else Verdict.REJECT)
            # Only what a person proposed about cards that have changed since can no longer be accepted.
            if candidate.run.kind != "manual" and not candidate.missing:
                assert not is_refused(candidate, Verdict.REPLACE if candidate.is_conflict else Verdict.ACCEPT)

    def reverting_the_last_entry_restores_the_model_before_it(self):
        revision = self.revision
        with self.on_trial():
            reply = self.clients[0].post(self.desk.url(f"audit/{revision}/revert/"), {"reason": "A trial."})
            assert self.model() == self.before[revision - 1], text_of(reply)
            assert verify(self.desk.access().module) is None


def test_what_a_page_showed_is_what_lands_whatever_two_reviewers_do(db, dictated):
    # Shrinking a failure would take many minutes.
    limits = {"max_examples": EXAMPLES, "stateful_step_count": 15, "deadline": None, "phases": [Phase.generate]}
    seeded = settings(derandomize=True, database=None, suppress_health_check=list(HealthCheck), **limits)
    run_state_machine_as_test(Reviewing, settings=seeded)
    # Refusals are allowed, so make sure that it was not all refusals.
    assert len(+DONE) >= 8, DONE
