"""Case, `--map` and `--ignore`, against seqeval on tags that were edited plainly."""

import json
import random

import numpy as np
import pytest
from seqeval.metrics import f1_score

from slotgauge import SlotgaugeError, compare, score
from slotgauge._config.configuration import CorpusConfig
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._scoring.naming import Naming
from support import called, said

REFERENCE = [said("[Ann](PER) in [Oslo](LOC)", "Travel"), said("[Dutch](MISC) food", "Eat")]


def tags_for(rng, slots):
    return [
        [rng.choice(["O", *(f"B-{slot}" for slot in slots)]) for _ in range(6)] for _ in range(40)
    ]


def edited(rows, new):
    return [[new.get(tag, tag) for tag in row] for row in rows]


def test_the_scores_are_seqevals_on_edited_tags():
    rng = random.Random(0)
    right, found = (
        tags_for(rng, ["PER", "LOC", "MISC"]),
        tags_for(rng, ["per", "GPE", "Misc", "DATE"]),
    )
    scores = score(right, found, map={"GPE": "loc"}, ignore=["misc"])
    new = {"B-per": "B-PER", "B-GPE": "B-LOC", "B-MISC": "O", "B-Misc": "O"}
    plain = edited(right, new), edited(found, new)
    assert scores.f1 == pytest.approx(100 * f1_score(*plain))
    assert scores.macro_f1 == pytest.approx(
        100 * f1_score(*plain, average="macro", zero_division=0)
    )
    assert scores.invented_types == {"DATE": sum(row.count("B-DATE") for row in found)}


def test_case_tells_slots_apart_if_the_reference_has_both():
    reference = [said("[a](Loc) [b](LOC) [c](LOC)")]
    scores = score(reference, [said("[a](LOC) [b](LOC) [c](loc)")])
    assert (scores.correct, scores.invented_types) == (1, {"loc": 1})
    assert score(reference, reference, ignore="Loc").reference == 2


def test_intents_are_renamed_too_and_no_note_says_that_they_are_unknown(file):
    rows = [
        {"text": "Ann in Oslo", "pred_intent": "TRAVEL", "slots": {"per": "Ann", "place": "Oslo"}},
        {"text": "Dutch food", "pred_intent": "dine", "slots": {"misc": "Dutch", "dish": "food"}},
    ]
    scores = score(REFERENCE, rows, map={"dine": "Eat", "place": "LOC"}, ignore="dish")
    assert (scores.f1, scores.intent_accuracy, scores.frame_accuracy) == (100, 100, 100)
    assert not [note for note in scores.notes if "lacks" in note]
    assert len([note for note in score(REFERENCE, rows).notes if "lacks" in note]) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--map", "plase=LOC"], "no system gives 'plase'.*Did you mean 'place'"),
        (["--map", "place=LOK"], "the reference has no 'LOK'. Did you mean 'LOC'"),
        (["--map", "LOC=place"], "no system gives 'LOC'. Write the system's name, then"),
        (["--map", "place"], "write OLD=NEW"),
        (["--map", "place=LOC", "--map", "place=PER"], "already becomes LOC"),
        (["--ignore", "LOCC"], "neither side has this slot. Did you mean 'LOC'"),
        (["--map", "place=LOC", "--ignore", "place"], "--map renames it"),
    ],
)
def test_a_misspelt_name_is_an_error(file, options, message):
    right, found = file("Ann B-PER\nOslo B-LOC\n"), file("Ann O\nOslo B-place\n", "out.txt")
    with pytest.raises(SlotgaugeError, match=message):
        called("score", right, found, *options)


def test_invented_types_are_apart_in_the_text(file):
    right, found = file("Ann B-PER\nOslo B-LOC\n"), file("Ann O\nOslo B-place\n", "out.txt")
    table, _, rest = called("score", right, found).partition("\n\n")
    assert "place" not in table
    assert "Invented types, counted as false: place (1)" in rest
    assert json.loads(called("score", right, found, "--map", "place=LOC", "--json"))["correct"] == 1


def test_a_name_need_be_in_one_system_only():
    other = [said("Ann in [Oslo](place)"), said("Dutch food")]
    found = compare(REFERENCE, {"same": REFERENCE, "other": other}, map={"place": "LOC"})
    assert found.systems["f1"].tolist() == [100, 50]


def test_probabilities_follow_their_labels():
    table = Probabilities(["B-GPE", "B-loc", "O"], np.array([[0.5, 0.25, 0.25]], np.float16))
    output = SystemOutput([said("[a](GPE) [b](loc)").spans], tag_probabilities=table)
    renamed = Naming(REFERENCE, [output], {"GPE": "LOC"}).applied(output).tag_probabilities
    assert (renamed.labels, renamed.table.tolist()) == (["B-LOC", "O"], [[0.75, 0.25]])


def test_the_configuration_takes_yamls_no_and_one_name():
    keys = CorpusConfig.model_validate({"distinct": False, "ignore": "MISC"})
    assert (keys.distinct, keys.ignore) == ("no", ["MISC"])
