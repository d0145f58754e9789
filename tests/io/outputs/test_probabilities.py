"""An outside system's probabilities, in each shape that is read."""

import json

import numpy as np
import pandas as pd
import pytest

from slotgauge import Corpus
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._io.outputs.probabilities import read_chances, with_probabilities
from slotgauge._workflow.stages import prepare, suspects
from slotgauge._workflow.stages.stored_systems import as_one
from support import DEMO, said

REFERENCE = [said("to [New York](city)")]
TAGGED = {"tokens": ["to", "New", "York"], "tags": ["O", "B-city", "I-city"]}
ORDER = ["O", "B-city", "I-city"]
TABLE = [[0.9, 0.1, 0.0], [0.4, 0.6, 0.0], [0.0, 0.2, 0.8]]
BY_TAG = [{tag: p for tag, p in zip(ORDER, row, strict=True) if p} for row in TABLE]
CONFIDENCES = [0.9, 0.6, 0.8]
SPAN = {"entity": "city", "start": 3, "end": 11}


def read(file, content, labels=None):
    path = file(content if isinstance(content, str) else json.dumps(content))
    options = ReadOptions(labels=labels)
    found = read_prediction(path, Corpus(tuple(REFERENCE)), options)
    assert REFERENCE[0].spans[0] in found.output.spans[0]
    return found.output, *read_chances(found)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (TAGGED, None),
        (TAGGED | {"intent_confidence": 0.5}, None),
        (TAGGED | {"confidence": CONFIDENCES}, CONFIDENCES),
        (TAGGED | {"probabilities": BY_TAG}, BY_TAG),
        (TAGGED | {"probs": TABLE, "label_names": ORDER, "scores": CONFIDENCES}, BY_TAG),
        (
            TAGGED | {"probs": [{"O": 1}, {"B-city": 0.5, "S-city": 0.25}, {"E-city": 0.5}]},
            [{"O": 1}, {"B-city": 0.75}, {"I-city": 0.5}],
        ),
        (
            {"tokens": ["to", "New York"], "tags": ORDER[:2], "probs": [{"O": 1}, {"B-city": 0.7}]},
            [{"O": 1}, {"B-city": 0.7}, {"I-city": 0.7}],
        ),
        ({"text": "to New York", "entities": [SPAN | {"score": 0.7}]}, [None, 0.7, 0.7]),
        (
            {
                "text": "to New York",
                "entities": [SPAN | {"confidence_entity": 0.7, "confidence_role": 1}],
            },
            [None, 0.7, 0.7],
        ),
        (TAGGED | {"asr_confidence": CONFIDENCES}, None),
        (
            TAGGED
            | {"tags": ["O", "I-city", "I-city"], "probs": [{"O": 1}, *[{"I-city": 0.9}] * 2]},
            [{"O": 1}, {"B-city": 0.9}, {"I-city": 0.9}],
        ),
        (
            {
                "text": "to New York",
                "entities": [
                    SPAN | {"score": 0.6},
                    SPAN | {"entity": "day", "end": 6, "score": 0.1},
                ],
            },
            [None, 0.6, 0.6],
        ),
        (
            "word,pred_a,conf_a,pred_b\nto,O,0.9,O\nNew,B-city,0.6,B-city\nYork,I-city,0.8,I-city\n",
            CONFIDENCES,
        ),
        (
            "word,pred_a,pred_b,conf_b\nto,O,O,0.9\nNew,B-city,B-city,0.6\nYork,I-city,I-city,0.8\n",
            None,
        ),
        ("to O\nNew B-city\nYork I-city\n", None),
        ("to O/0.9\nNew B-city/0.6\nYork I-city/0.8\n", CONFIDENCES),
        ("to\tO\t0.9\nNew\tB-city\t0.6\nYork\tI-city\t0.8\n", CONFIDENCES),
        ("word,confidence,pred\nto,0.9,O\nNew,0.6,B-city\nYork,0.8,I-city\n", CONFIDENCES),
        (
            "word,pred,p_O,p_B_city\nto,O,0.9,0.1\nNew,B-city,0.3,0.6\nYork,I-city,0,0.2\n",
            [BY_TAG[0], {"O": 0.3, "B-city": 0.6}, {"B-city": 0.2}],
        ),
    ],
)
def test_a_shape(file, content, expected):
    assert read(file, content)[1:] == (expected, [])


def test_the_names_of_a_models_labels_are_no_rival_prediction(file):
    record = TAGGED | {"tags": ["O", "O", "O"], "label_names": ORDER, "probs": TABLE}
    found = read_prediction(file(json.dumps(record)), Corpus(tuple(REFERENCE)), ReadOptions())
    assert found.output.spans == [()]


def test_the_columns_of_a_table_may_be_named_by_labels(file):
    assert read(file, TAGGED | {"probs": TABLE}, labels=",".join(ORDER))[1] == BY_TAG


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TAGGED | {"probs": TABLE}, "name their 3 columns with --labels"),
        (TAGGED | {"logits": [[-3.5, 1.5, 2.5]] * 3, "classes": ORDER}, "-3.5 is not from 0 to 1"),
        (TAGGED | {"probs": [[0.9] * 3] * 3, "classes": ORDER}, "sum to 2.70"),
        (TAGGED | {"scores": [0.5]}, "1 items for 3 words"),
        (TAGGED | {"scores": CONFIDENCES, "probs": CONFIDENCES}, "keep one of"),
        (
            {
                "text": "to New York",
                "entities": [{"entity": "city", "value": "New York", "score": 0.5}],
            },
            "no offsets",
        ),
    ],
)
def test_probabilities_that_cannot_be_used_get_a_note(file, content, cause):
    _, chances, [note] = read(file, content)
    assert chances is None
    assert (note.line, note.kind) == (1, "probabilities that were not used")
    assert cause in note.detail


def test_runs_are_averaged_and_what_is_unsaid_is_spread(file):
    output, _, _ = read(file, TAGGED)
    runs = with_probabilities(REFERENCE, [output] * 2, [[0.8, {"O": 0.5}, None], None])
    labels, mean = as_one(REFERENCE, runs).tag_probabilities
    table = pd.DataFrame(mean, columns=labels)[ORDER]
    np.testing.assert_allclose(
        table, [[0.9, 0.05, 0.05], [0.25, 0.625, 0.125], [0, 0, 1]], atol=1e-3
    )


def test_of_two_like_disagreements_the_surer_is_the_likelier_label_error(tmp_path, file):
    test = file("".join(f"to O\n{name} O\n\non O\nMonday B-day\n\n" for name in ("Aa", "Bb")))
    tops = []
    for confidences in ({"Aa": 0.99, "Bb": 0.51}, {"Aa": 0.51, "Bb": 0.99}):
        blocks = (
            f"to O 1.0\n{n} B-day {p}\n\non O 1.0\nMonday B-day 1.0\n\n"
            for n, p in confidences.items()
        )
        entry = {"train": str(DEMO / "flights.train.conll"), "test": str(test), "grammar": False}
        entry["predictions"] = {"mine": str(file("".join(blocks), "mine.txt"))}
        corpus, answers, plan, out = (tmp_path / name for name in "abcd")
        request = {"entry": entry, "sha256": {}, "folds": 2, "suspects": "test"}
        request |= {"has_taggers": False, "has_classifiers": False, "intents": None, "source": None}
        prepare.run("c", request | {"learning_curve": False}, corpus, answers, plan)
        suspects.run(corpus, answers, plan, [], {}, {}, out)
        tops.append(pd.read_parquet(out).query("split == 'test'").text.iloc[0])
    assert "Aa" in tops[0]
    assert "Bb" in tops[1]
