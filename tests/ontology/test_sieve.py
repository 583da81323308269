from extraction.models import Run
from ontology.storage.sieve import may_hold


def test_it_lets_through_every_spelling_and_rules_out_plain_text_without_the_word(open_desk):
    said = {"error": ["Ask MULLER.", "Ask Müller.", "Ask nobody."], "warnings": [["muller"], ["Müller"], ["100%_"]]}
    for name, values in said.items():
        runs = [open_desk.bring(f"a USES b{name}{at}").pk for at in range(3)]
        for run, value in zip(runs, values, strict=True):
            Run.objects.filter(pk=run).update(**{name: value})
        found = Run.objects.filter(pk__in=runs).order_by("pk").values_list("pk", flat=True)
        assert list(found.filter(may_hold(said, ["muller"]))) == runs[:2]
        assert list(found.filter(may_hold(said, []))) == runs
