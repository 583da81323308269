"""Random proposals, decisions, reverts and erasures, against a dictionary."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from extraction.candidates import rediffing
from ontology.models import Module
from review.audit.verification import verify_all
from review.jobs import dispatch
from tests.desk import Desk

ANY = st.integers(0, 99)


class Reviewing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk = Desk(f"m{Module.objects.count()}", "open")
        # For each revision: every card's colour, and the revision that gave it.
        self.history = [{}]
        self.pending, self.sources = [], []

    @property
    def colours(self):
        return self.history[-1]

    @rule(card=st.sampled_from("ab"), colour=st.sampled_from(["red", "green", "blue"]))
    def propose(self, card, colour):
        run = self.desk.bring(f"{card} HAS colour: {colour}")
        assert run.candidates.exists() == (self.colours.get(card, [None])[0] != colour)
        self.pending += [(run, card, colour)] * run.candidates.exists()
        self.sources.append(run.source)

    @precondition(lambda self: self.pending)
    @rule(at=ANY, agree=st.booleans())
    def decide(self, at, agree):
        run, card, colour = self.pending.pop(at % len(self.pending))
        seen, standing = rediffing.refresh(run), self.colours.get(card, [None])[0]
        candidate, contradicts = run.candidates.get(state="pending"), standing not in (None, colour)
        assert candidate.is_conflict or not contradicts
        verdict = [["reject", "accept"], ["keep", "replace"]][contradicts][agree]
        for expected in (len(self.history), None):
            entry = self.desk.decide(run, candidate.number, verdict, reason="Checked.", seen=seen)
            assert (entry and entry.revision) == expected
        self.history.append(
            self.colours | ({card: (colour, len(self.history))} if agree and standing != colour else {})
        )

    @precondition(lambda self: len(self.history) > 1 and self.history[-1] != self.history[-2])
    @rule()
    def revert(self):
        desk = self.desk
        dispatch.revert(desk.access(desk.steward), desk.module.entries.latest("revision"), "Undone.")
        self.history.append(self.history[-2])

    @precondition(lambda self: self.sources)
    @rule(at=ANY)
    def erase(self, at):
        source = self.sources.pop(at % len(self.sources))
        # The ledger records a change to a source that it cites.
        self.history += [self.colours] * source.decisions.exists()
        self.desk.erase(source)
        self.pending = [each for each in self.pending if each[0].source != source]

    @invariant()
    def the_facts_are_the_dictionarys(self):
        assert self.desk.access().module.revision == len(self.history) - 1
        self.compare(len(self.history) - 1)

    def teardown(self):
        for revision in range(len(self.history)):
            self.compare(revision)
        assert verify_all(only=self.desk.access().module)[1] == []

    def compare(self, revision):
        expected = sorted(f"{card} {colour}" for card, (colour, _) in self.history[revision].items())
        assert self.desk.ask("?card HAS colour: ?colour", revision=revision) == expected


def test_the_model_follows_any_sequence_of_actions(db):
    limits = {
        "max_examples": 4,
        "stateful_step_count": 30,
        "deadline": None,
        # Shrinking a failure would take many minutes.
        "phases": [Phase.generate],
        "suppress_health_check": list(HealthCheck),
    }
    run_state_machine_as_test(Reviewing, settings=settings(derandomize=True, database=None, **limits))
