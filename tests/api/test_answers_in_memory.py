"""A model's answers, as a notebook holds them."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from pydantic import BaseModel

from slotgauge import SlotgaugeError, audit, score

TEXTS = ["take the U-Bahn to Köln", "hello there", "is Oslo far", "is Oslo far"]
TRIPLES = [[(9, 15, "vehicle"), (19, 23, "city")], [], [(3, 7, "city")], [(3, 7, "city")]]
REFERENCE = [
    {"id": number, "text": text, "entities": spans}
    for number, (text, spans) in enumerate(zip(TEXTS, TRIPLES, strict=True), start=11)
]
# The model misses Köln, so it has 3 of the 4 spans.
PAIRS = [[("vehicle", "U-Bahn")], [], [("city", "Oslo")], [("city", "Oslo")]]
MAPS = list(map(dict, PAIRS))
STRINGS = list(map(json.dumps, MAPS))


class Entity(BaseModel):
    type: str
    text: str


class Answer(BaseModel):
    entities: list[Entity]


@dataclass
class Mention:
    label: str
    text: str


PARSED = [Answer(entities=[Entity(type=s, text=v) for s, v in own]) for own in PAIRS]
FORMS = {
    "strings": STRINGS,
    "maps": MAPS,
    "both": [*STRINGS[:2], *MAPS[2:]],
    "an array": np.array(STRINGS),
    "pairs": PAIRS,
    "sets of pairs": list(map(set, PAIRS)),
    "triples": [TRIPLES[0][:1], *TRIPLES[1:]],
    "pydantic": PARSED,
    "pydantic in records": [{"text": t, "answer": a} for t, a in zip(TEXTS, PARSED, strict=True)],
    "dataclasses": [[Mention(*pair) for pair in own] for own in PAIRS],
    "by text": dict(zip(TEXTS[::-1], STRINGS[::-1], strict=True)),
    "by id": dict(zip(range(14, 10, -1), MAPS[::-1], strict=True)),
}


@pytest.mark.parametrize("answers", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_counts(answers):
    scores = score(REFERENCE, answers)
    assert (scores.correct, scores.predicted, scores.reference, scores.failed) == (3, 3, 4, 0)


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_a_gap_in_a_column_is_a_failed_answer(dtype):
    scores = score(REFERENCE, pd.Series([None, *STRINGS[1:]], dtype=dtype))
    assert (scores.correct, scores.predicted, scores.failed) == (2, 2, 1)


@pytest.mark.parametrize("empty", [[], {}, "{}"])
def test_a_model_may_find_nothing_at_all(empty):
    scores = score(REFERENCE, [empty] * 4)
    assert (scores.recall, scores.predicted, scores.failed) == (0, 0, 0)


def test_words_with_their_tags_are_not_taken_for_values():
    tagged = [[(word, "B-city" if word == "Oslo" else "O") for word in t.split()] for t in TEXTS]
    scores = score(REFERENCE, tagged)
    assert (scores.matched_by, scores.correct, scores.predicted) == ("spans", 2, 2)


def test_a_list_that_lacks_an_answer_is_refused():
    with pytest.raises(SlotgaugeError, match="3 answers for 4 utterances"):
        score(REFERENCE, PAIRS[1:])


def test_an_audit_saves_answers_with_their_texts(tmp_path):
    """The unknown member stops the audit before Snakemake starts."""
    splits = {"train": REFERENCE[:1], "test": REFERENCE}
    with pytest.raises(SlotgaugeError, match="nobody"):
        audit(splits, out=tmp_path, models=["nobody"], predictions={"model": pd.Series(STRINGS)})
    [saved] = tmp_path.glob("inputs/prediction-*")
    assert score(REFERENCE, saved).correct == 3
