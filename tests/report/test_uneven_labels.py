"""Label shift, bare stretches, scoring by values and failed answers all reach the verdict."""

import pytest

from slotgauge._report.verdict import verdict_text
from slotgauge._results.tables import TABLES
from slotgauge._workflow.stages import report
from stages import audit
from support import said

pytestmark = pytest.mark.slow


def said_of(results, **changes):
    tables = {name: results.table(name).assign(**changes.get(name, {})) for name in TABLES}
    return " ".join(verdict_text(tables).split())


def test_shift_and_stretches_put_the_labels_in_doubt(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "run", lambda *_: None)
    texts = {
        "train": ["[Ann](PER) saw [NA](LOC)"] * 100 + ["nothing at all"] * 40,
        "test": ["[Ann](PER) left [NA](FAC)"] * 60,
    }
    utterances = [
        said(f"{text} {split}{number}", split=split)
        for split in texts
        for number, text in enumerate(texts[split])
    ]
    text = said_of(results := audit(utterances, ["crf"], tmp_path))
    assert "FAC has 50.0% of test's spans (60 of 120), but 0.0% of train's (0 of 200)" in text
    assert text.count('"NA" is FAC in 100.0% of test\'s mentions (60 of 60)') == 1
    assert text.count("in a row") == 1
    without_those_steps = said_of(results, plan={"kind": "another"})
    assert "The splits label a phrase in different ways" in without_those_steps
    assert "40 utterances in a row" in without_those_steps
    assert "Can the labels be trusted? Not all of them. Much of the corpus" in text


def test_values_and_failures_are_told_only_where_they_apply(flights):
    assert "by values" not in said_of(flights)
    assert "can be read" not in said_of(flights)
    text = said_of(flights, tagging={"matched_by": "values", "failed": [0, 7]})
    assert "All systems were scored by values" in text
    assert "counts once" not in text
    assert text.count("has no answer that can be read for 7 of the 200 test") == 1
    once = {"matched_by": "values", "distinct": "document"}
    assert "counts once" in said_of(flights, tagging=once)
