from ontology.claims import Ref
from review.cards import diagrams


def test_an_arrow_that_skips_a_column_passes_beside_its_cards():
    a, b, c = map(Ref, "ABC")
    diagram = diagrams.flow([(a, b, ""), (b, c, ""), (a, c, "Long"), (c, a, "Back")])
    assert sorted(box.card.title for box in diagram.boxes) == ["A", "B", "C"]
    for arrow in diagram.arrows:
        for box in diagram.boxes:
            assert not (0 < arrow.x - box.x < diagrams.WIDTH and 0 < arrow.y - box.y < diagrams.HEIGHT), arrow
