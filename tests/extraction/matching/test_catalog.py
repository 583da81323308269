import pytest

from extraction.matching.similarity import similarity
from tests.desk import Desk
from tests.loopback import finding

CARDS = [
    {"id": "r-cs", "type": "role", "title": "Customer success management", "aliases": ["the hug squad"]},
    {"id": "a-ql", "type": "artifact", "title": "Qualified lead"},
    {"id": "p-rev", "type": "process", "title": "Contract review"},
]


def refs(desk, line):
    desk.accept_cards(CARDS)
    candidate = desk.say(line).candidates.get()
    return candidate, [ref.id if not ref.new else f"new {ref.title}" for ref in candidate.claims.get().claim.refs]


@pytest.mark.parametrize("name", ["Customer Success Management", "The hug squad", "CSM"])
def test_a_name_links_by_title_alias_or_acronym(desk, name):
    assert refs(desk, f"{name} owns contract reviews.")[1] == ["p-rev", "r-cs"]


def test_a_strong_unique_match_is_preselected_and_says_so(desk):
    candidate, linked = refs(desk, "CSM owns review of contracts.")
    assert (linked[0], candidate.notes) == ("p-rev", ["“Review of contracts” is taken to mean “Contract review”."])


def test_a_name_that_is_taken_for_a_longer_one_says_so(desk):
    candidate, linked = refs(desk, "Success management owns contract reviews.")
    assert linked == ["p-rev", "r-cs"]
    assert candidate.notes == ["“Success management” is taken to mean “Customer success management”."]


def test_a_part_of_a_hyphenated_name_is_another_thing(desk):
    desk.accept_cards([{"id": "t-tap", "type": "tool", "title": "tap-slack"}])
    assert desk.statements(desk.say("Finance uses Slack.")) == ["Finance uses Slack."]


def test_a_weaker_match_is_only_offered(desk):
    candidate, linked = refs(desk, "CSM owns supplier contract review.")
    assert linked[0] == "new Supplier contract review"
    assert [[each["id"] for each in offered] for offered in candidate.suggestions.values()] == [["p-rev"]]
    assert "did they mean" in desk.client(desk.reviewer).get(candidate.run.get_absolute_url()).text


def test_an_opposite_is_never_preselected(desk):
    assert refs(desk, "CSM produces unqualified leads.")[1] == ["r-cs", "new Unqualified leads"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tier 1 support desk", "tier 2 support desk"),
        ("accounts payable", "accounts receivable"),
        ("non-billable hours", "billable hours"),
    ],
)
def test_opposites_score_low(one, other):
    assert similarity(one, other) <= 0.3


def test_a_handoff_finds_the_interface_card_that_stands_whatever_its_title(desk):
    participants = {"supplier": ["r-m"], "customer": ["r-s"], "subject": ["a-ql"]}
    teams = [
        {"id": "r-m", "type": "role", "title": "Marketing", "links": {"supplies-to": ["r-s"]}},
        {"id": "r-s", "type": "role", "title": "Sales"},
    ]
    desk.accept_cards(
        [
            *CARDS,
            *teams,
            {
                "id": "if-1",
                "type": "interface",
                "title": "The bridge",
                "attrs": {"participants": participants, "cadence": "daily"},
            },
        ]
    )
    assert desk.say("Marketing hands qualified leads to Sales.").candidates.get().diff == "confirms"
    assert desk.say("Marketing hands qualified leads to Sales every week.").candidates.get().conflicts_with == ["if-1"]


def test_a_limit_confirms_its_bare_amount_but_not_the_opposite_limit(desk):
    desk.decide(desk.say("The target for wait time is under four hours."))
    assert [
        desk.say(f"The target for wait time is {each}.").candidates.get().diff
        for each in ("240 minutes", "over 4 hours")
    ] == ["confirms", "conflicts"]


def test_the_module_shows_how_much_of_an_extractors_work_was_accepted(desk):
    run = desk.say("Legal owns contract review.", "Finance produces the cash report.", "Sales uses Looker.")
    desk.decide(run, 1)
    desk.decide(run, 2, "reject")
    assert "accepted 50% of the local extractor" in desk.client(desk.contributor).get(desk.url("sources/")).text


def test_implied_claims_aliases_and_exact_code_come_through_from_a_model(db, claude):
    desk = Desk(vocabulary="open")
    desk.configure(extractor="claude")
    listed, bug = (
        "Every managed queue, from Rabbit to Kafka, retains messages for 7 days.",
        "The check used `>` where it needs `>=`.",
    )
    value = {"object_type": "value", "subject_type": "entity"}
    claude.answers(
        *(finding(name, "has:retention", "7 days", listed, **value) for name in ("Kafka", "managed queue")),
        finding("RabbitMQ", "has:retention", "7 days", listed, subject_alias="Rabbit", **value),
        finding("Kafka", "has:managed", "true", listed, basis="strong", **value),
        finding("check", "NEEDS", ">=", bug, 1, code=True, **value),
        finding("check", "USES", "=>", bug, 1, code=True, **value),
    )
    run = desk.say(listed, bug)
    desk.decide(run)
    assert desk.facts() == [
        "The retention of Kafka is 7 days.",
        "The retention of managed queue is 7 days.",
        "The retention of RabbitMQ is 7 days.",
        "RabbitMQ is also called Rabbit.",
        "The managed of Kafka is true.",
        "check needs >=.",
    ]
    assert [each.confidence for each in run.candidates.all()] == [0.95, 0.85, 0.95]
    assert "plainly implies" in claude.requests[0]["system"][0]["text"]
