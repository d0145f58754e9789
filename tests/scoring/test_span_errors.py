"""Kinds of span error, against nervaluate and seqeval."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nervaluate import Evaluator
from seqeval.metrics import f1_score

from slotgauge import Utterance
from slotgauge._io.writing.checked import write
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import spans_of, tags_of
from slotgauge._scoring.span_errors import SpanErrors
from support import called, said

TAGS = st.sampled_from(["O", "O", "B-a", "I-a", "I-a", "B-b", "I-b", "I-c"])
SENTENCES = st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=12), min_size=1)


def sides(sentences):
    return [
        [tags_of(spans_of([pair[side] for pair in pairs]), len(pairs)) for pairs in sentences]
        for side in (0, 1)
    ]


def errors_of(reference, predicted):
    utterances = [Utterance(("w",) * len(tags), spans_of(tags)) for tags in reference]
    return SpanErrors(utterances, SystemOutput(list(map(spans_of, predicted))))


@settings(max_examples=300)
@given(SENTENCES)
@example([[("B-a", "B-b"), ("B-b", "I-b"), ("I-b", "B-a")]])  # the schemes pair these differently
def test_counts_and_partial_scores_are_nervaluates(sentences):
    reference, predicted = sides(sentences)
    theirs = Evaluator(reference, predicted, ["a", "b", "c"], "list").evaluate()["overall"]
    ours = errors_of(reference, predicted)
    counts, strict, exact = ours.counts(), theirs["strict"], theirs["exact"]
    assert (counts["missed"], counts["spurious"]) == (strict.missed, strict.spurious)
    assert counts["wrong_slot"] == exact.correct - strict.correct
    assert counts["wrong_boundary"] + counts["wrong_both"] == exact.incorrect
    for scheme, scores in ours.matching().items():
        peer = theirs["ent_type" if scheme == "type" else scheme]
        assert scores == pytest.approx({name: 100 * getattr(peer, name) for name in scores})
    assert sum(cell["spans"] for cell in ours.confusion() if cell["slot"] != "O") == strict.possible
    if ours.by_slot:
        macro = f1_score(reference, predicted, average="macro", zero_division=0)
        assert ours.macro_f1 == pytest.approx(100 * macro)


def test_what_is_at_stake_is_the_gain_from_mending_one_slot():
    reference = [["B-a", "O", "B-b"], ["B-a", "I-a", "O"], ["B-b", "O", "O"]]
    predicted = [["B-b", "O", "B-b"], ["B-a", "O", "B-a"], ["O", "O", "O"]]
    with_a_mended = [reference[0], reference[1], predicted[2]]
    gain = 100 * (f1_score(reference, with_a_mended) - f1_score(reference, predicted))
    assert errors_of(reference, predicted).at_stake()["a"] == pytest.approx(gain)


def test_score_gives_recall_on_seen_and_unseen_values(tmp_path):
    files = {
        "train": ["to [Oslo](city)", "on [Monday](day)"],
        "test": ["from [oslo](city) to [Lima](city)", "[Rome](city) on [Oslo](day)"],
        "out": ["from [oslo](city) to [Lima](city)", "Rome on [Oslo](city)"],
    }
    for name, texts in files.items():
        write(list(map(said, texts)), tmp_path / f"{name}.conll")
    train, *pair = (tmp_path / f"{name}.conll" for name in files)
    card = json.loads(called("score", *pair, "--train", train, "--json"))
    assert (card["seen_spans"], card["seen_recall"], card["unseen_spans"]) == (1, 100, 3)
    assert card["unseen_recall"] == pytest.approx(100 / 3)
    assert card["by_slot"]["city"]["train_spans"] == 1
    text = called("score", *pair)
    assert "1 missed, 0 spurious, 1 wrong slot" in text
    assert "day for city (1)" in text


def test_an_audits_tables_agree_with_its_words(audited):
    scores, slots = audited.table("tagging").set_index("model"), audited.table("slots")
    assert set(slots.model) == set(audited.table("errors").model) == {"boost", "crf"}
    for model, rows in slots.groupby("model"):
        f1 = 200 * rows.correct.sum() / (rows.predicted.sum() + rows.test_spans.sum())
        assert f1 == pytest.approx(scores.f1[model], abs=1e-3)
    for row in audited.table("errors").itertuples():
        found = row.seen_spans * row.seen_recall + row.unseen_spans * row.unseen_recall
        assert found / 100 == pytest.approx(row.correct, abs=1e-2)
        assert row.seen_recall > 90 > 50 > row.unseen_recall
