"""Label shift is found where it is planted, and seldom where the splits are alike."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from slotgauge import SlotgaugeError, check
from slotgauge._checks.label_shift import _chance, _Uses, label_shifts
from slotgauge._model.corpus import Corpus
from support import called, said


def corpus_of(**splits):
    """Each split gives how many utterances have each text."""
    return Corpus(
        tuple(
            said(f"{text} {number}", split=split)
            for split, texts in splits.items()
            for text, count in texts.items()
            for number in range(count)
        )
    )


def test_a_slot_that_takes_anothers_share_is_found_with_its_counts():
    corpus = corpus_of(
        train={"to [the port](FAC)": 68, "to [Oslo](LOC)": 211},
        test={"to [the port](FAC)": 125, "to [Oslo](LOC)": 49},
    )
    found = {shift.label: shift for shift in label_shifts(corpus)}
    assert found.keys() == {"FAC", "LOC"}
    assert str(found["FAC"]) == (
        "FAC has 71.8% of test's spans (125 of 174), but 24.4% of train's (68 of 279)"
    )


@pytest.mark.parametrize(("later", "label"), [("in [Jordan](PER)", "PER"), ("in Jordan", "O")])
def test_a_phrase_that_changes_or_loses_its_label_is_found(later, label):
    rest = {"[Ann](PER) saw [Oslo](LOC)": 100}
    corpus = corpus_of(train=rest | {"in [Jordan](LOC)": 30}, dev=rest | {later: 25})
    [shift] = [shift for shift in label_shifts(corpus) if shift.kind == "phrase"]
    assert shift[:9] == ("phrase", label, "Jordan", "dev", 25, 25, "train", 0, 30)


def test_intents_shift_too_though_a_file_is_sorted_by_them():
    sizes = {("train", "a"): 200, ("train", "b"): 20, ("test", "a"): 30, ("test", "b"): 30}
    utterances = [
        said(f"text {number}", intent=intent, split=split)
        for (split, intent), count in sizes.items()
        for number in range(count)
    ]
    assert {shift[:2] for shift in label_shifts(Corpus(tuple(utterances)))} == {
        ("intent", "a"),
        ("intent", "b"),
    }


def test_a_sure_but_small_gap_is_no_shift():
    corpus = corpus_of(
        train={"[a](A)": 3000, "[b](B)": 3000}, test={"[a](A)": 3600, "[b](B)": 2400}
    )
    assert label_shifts(corpus) == []


def test_documents_about_one_thing_each_raise_few_alarms():
    rng, alarms = random.Random(0), 0
    for _ in range(40):
        utterances = []
        for document in range(30):
            text, split = f"[Jordan]({rng.choice('AAB')})", "test" if document < 6 else "train"
            utterances += [replace(said(text, split=split), group=str(document))] * rng.randint(
                5, 60
            )
        alarms += bool(label_shifts(Corpus(tuple(utterances))))
    assert alarms <= 2


def test_the_bound_is_above_the_exact_chance_of_every_split():
    rng = random.Random(1)
    documents = [rng.choices("AB", [rng.random(), 0.3], k=rng.randint(1, 9)) for _ in range(12)]
    share = sum(one.count("A") for one in documents) / sum(map(len, documents))
    splits = list(combinations(range(12), 4))
    gaps = np.array(
        [
            abs(sum(documents[n].count("A") - share * len(documents[n]) for n in test))
            for test in splits
        ]
    )
    for test, gap in zip(splits, gaps, strict=True):
        both = _Uses(), _Uses()
        for number, labels in enumerate(documents):
            for label in labels:
                both[number not in test].add(label, number)
        assert _chance("A", both, [np.arange(12)] * 2) >= np.mean(gaps >= gap - 1e-9)


def test_check_shows_both_but_fails_on_them_only_if_they_are_named(file, tmp_path):
    def sentences(slots, split):
        return "".join(f"{split}{n} O\n{split}-{n} {slot}\n\n" for n, slot in enumerate(slots))

    file(sentences(["B-FAC"] * 68 + ["O"] * 40 + ["B-LOC"] * 211, "a"), "c/train.conll")
    file(sentences(["B-FAC"] * 125 + ["B-LOC"] * 49, "b"), "c/test.conll")
    shown = " ".join(called("check", tmp_path / "c").split())
    assert "Spans by slot train test all LOC 211 49 260 FAC 68 125 193" in shown
    assert "Labels that shift between splits: 2" in shown
    assert "train.conll:205: 40 utterances in a row, up to line 322, have no span" in shown
    assert check(tmp_path / "c", fail_on="all").passed
    failing = check(tmp_path / "c", fail_on="shift,unlabelled").findings
    assert sorted(failing["kind"]) == ["shift", "shift", "unlabelled"]
    with pytest.raises(SlotgaugeError, match="so does label shift"):
        check(tmp_path / "c/train.conll", fail_on="shift")
