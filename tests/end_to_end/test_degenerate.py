"""A tiny or degenerate corpus is refused in plain words, or else audited to the end."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import sparse

from slotgauge import SlotgaugeError, Utterance
from slotgauge._members.boosting.trees import boost
from slotgauge._model.spans import spans_of
from stages import audit
from support import said


@st.composite
def corpora(draw):
    """Few words and tags. A word's tag is random, or fixed so that the classes are separable."""
    tags = draw(st.sampled_from([["B-x"], ["O", "B-x"], ["O", "O", "B-x", "I-x", "B-y"]]))
    is_separable, has_splits = draw(st.booleans()), draw(st.booleans())
    groups = draw(st.sampled_from([[None], ["g"], ["g", "h"], [None, "g", "h", "i"]]))
    sentences = st.lists(st.integers(0, 7), min_size=1, max_size=draw(st.integers(1, 3)))
    utterances = []
    for number, words in enumerate(draw(st.lists(sentences, min_size=6, max_size=14))):
        its_tags = [
            tags[w % len(tags)] if is_separable else draw(st.sampled_from(tags)) for w in words
        ]
        split = ("train", "test")[number % 2] if has_splits else None
        utterance = Utterance(tuple(f"w{w}" for w in words), spans_of(its_tags), None, split)
        utterances.append(replace(utterance, group=draw(st.sampled_from(groups))))
    return utterances


def split(train, test):
    return [said(t, split="train") for t in train] + [said(t, split="test") for t in test]


def require_sound_figures(results):
    [row], scores = results.table("indicators").itertuples(), results.table("tagging")
    assert 0 <= row.i1_low <= row.i1 <= row.i1_high <= 100
    assert 0 <= row.i2_low <= row.i2 <= row.i2_high <= 100
    assert len(scores) > 0
    assert scores.f1.between(scores.f1_low, scores.f1_high).all()
    assert not re.search(r"\b(nan|inf|None)\b", (results.folder / "verdict.txt").read_text())


@pytest.mark.parametrize(
    ("utterances", "models"),
    [
        (split(["[a](x)"], ["[a](x)", "[b](x)"]), ["boost", "crf"]),
        (split(["[a](x)"], ["[b](y)", "c"]), ["boost", "crf"]),
        (split(["a [b](x)"] * 2, ["a [b](x)", "a [b](x) a"]), ["mlp"]),
    ],
)
def test_the_smallest_corpora_are_audited(tmp_path, utterances, models):
    require_sound_figures(audit(utterances, models, tmp_path))


def test_an_audit_ends_with_sound_figures_or_a_refusal():
    audited, refusals = [], []

    @settings(max_examples=10)
    @given(corpora(), st.sampled_from([["boost"], ["crf"], ["boost", "crf", "grammar"]]))
    @example(split(["[a](x)"], ["[a](x)"]), ["crf"])
    def try_to_audit(utterances, models):
        with tempfile.TemporaryDirectory() as folder:
            try:
                results = audit(utterances, models, Path(folder))
            except SlotgaugeError as error:
                refusals.append(str(error))
            else:
                require_sound_figures(results)
                audited.append(utterances)

    try_to_audit()
    assert len(audited) >= 5, refusals
    assert refusals
    for refusal in refusals:
        assert re.match(r"corpus c: its? .*(too (small|few)|no slots)", refusal)


@pytest.mark.parametrize("classes", [1, 2, 4])
@pytest.mark.parametrize("examples", [4, 300, 20_000])
def test_the_booster_on_separable_classes(classes, examples):
    labels = np.arange(examples) % classes
    features = sparse.csr_array(np.eye(classes)[labels])
    booster = boost(features, labels, rounds=400)
    assert np.isfinite(booster.votes).all()
    assert np.exp(booster.log_scores(features))[np.arange(examples), labels].min() > 0.99
