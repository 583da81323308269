import json

from tests.desk import LEAD_QUALITY, call


def test_eval_scores_labelled_cases_and_leaves_the_installation_alone(installation, tmp_path):
    case = tmp_path / "cases" / "one"
    case.mkdir(parents=True)
    (case / "input.vtt").write_text(call("Lead quality is tracked in the CRM.", "Legal owns contract review."))
    facts = [
        {
            "predicate": "source-of-truth",
            "subject": ["lead quality"],
            "object": ["CRM"],
            "lines": [4, 4],
            "diff": "conflicts",
        },
        {"predicate": "owner", "subject": ["contract review"], "object": ["Procurement"], "lines": [7, 7]},
        {"predicate": "cadence", "subject": ["audit"], "object": ["weekly"], "lines": [7, 7]},
    ]
    (case / "gold.json").write_text(json.dumps({"accepted": LEAD_QUALITY, "facts": facts}))
    result = installation.json("eval", tmp_path / "cases")
    assert (result["precision"], round(result["recall"], 2), result["counts"]["conflicts found"]) == (0.5, 0.33, 1)
    assert installation.json("verify")["modules"] == []
