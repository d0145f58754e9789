"""What the page refuses beforehand, so that `apply` never has to."""

from functools import partial

import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._cli.review_page import _require_to_edit
from slotgauge._review.page.changes import Changes
from slotgauge._review.page.editing_rules import editing_rules
from slotgauge._review.page.trial import Trial
from slotgauge._review.questions import Question, Target
from slotgauge._review.review import Review

COLUMNS = "to\tO\nNew\tO\nYork\tB-city\n"


def correction(review, *spans):
    blank = review.blank(Question(Target(0, 2, 3), ""))
    return blank | {"id": "1", "choice": "correct", "spans": spans, "intent": None}


@pytest.mark.parametrize(
    ("name", "text", "reading", "layers"),
    [
        ("a.conll", COLUMNS, {}, 1),
        ("a.conll", "to\tO\tO\nOslo\tB-city\tO\n", {"columns": "1,2+3"}, 2),
        ("a.yml", "nlu:\n- intent: go\n  examples: |\n    - to [Oslo](city)\n", {}, 1),
        ("a.jsonl", '{"text": "to Oslo", "label": [[3, 7, "city"]]}', {}, None),
    ],
)
def test_spans_nest_as_deep_as_the_files_allow(file, name, text, reading, layers):
    assert editing_rules(read_corpus(file(text, name), **reading), reading)["layers"] == layers


def test_joined_intents_are_offered_whole_and_in_parts(file):
    rules = editing_rules(read_corpus(file("text,intent\na b,fare+time\nc,go\n", "a.csv")), {})
    assert (rules["intents"], rules["joint"]) == (["fare", "fare+time", "go", "time"], "+")


def test_a_correction_that_its_record_cannot_hold_is_refused_at_once(file):
    review = Review.of_files({"path": str(file(COLUMNS, "a.conll"))})
    Trial(review).require_writable([correction(review, [1, 3, "city"])])
    with pytest.raises(SlotgaugeError, match=r"Not saved.*a\.conll:1.*need 2 layers"):
        Trial(review).require_writable([correction(review, [1, 3, "city"], [2, 3, "city"])])


@pytest.mark.parametrize("is_allowed", [False, True])
def test_a_file_elsewhere_is_edited_only_with_permission(file, monkeypatch, is_allowed):
    corpus, audit = file(COLUMNS, "theirs/a.conll"), file("", "mine/audit/manifest.json").parent
    monkeypatch.chdir(audit.parent)
    review = Review.of_files({"path": str(corpus)})
    review.add([correction(review, [1, 3, "city"])])
    changes = Changes(review, partial(_require_to_edit, audit, [str(corpus.parent)] * is_allowed))
    shown = changes.show()
    assert "+New\tB-city\n" in shown["diff"]
    if is_allowed:
        changes.apply(shown["plan"])
    else:
        assert f"--allow {corpus.parent}" in shown["obstacle"]
        with pytest.raises(SlotgaugeError, match="outside the current folder"):
            changes.apply(shown["plan"])
    assert (corpus.read_text() != COLUMNS) == is_allowed
