"""Scores of rejection, against HINT3's published figures, scikit-learn and enumeration."""

import csv
import json
from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import slotgauge
from slotgauge import SlotgaugeError
from support import called

PLATFORMS = ("bert", "dialogflow", "haptik", "luis", "rasa")
PUBLISHED = {
    "accuracy": "Accuracy",
    "in_scope_accuracy": "Inscope Accuracy",
    "out_of_scope_recall": "OOS Recall",
}


@pytest.fixture
def hint3(shared):
    folder = shared / "outputs" / "hint3-sofmattress"
    return lambda platform, part="preds": folder / part / f"{platform}_sofmattress.csv"


def rows(intents, confidences=None, **more):
    columns = {"intent": intents, **({"confidence": confidences} if confidences else {}), **more}
    cells = enumerate(zip(*columns.values(), strict=True))
    return [{"text": f"message {n}", **dict(zip(columns, its, strict=True))} for n, its in cells]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_hint3s_published_figures_at_every_threshold(hint3, platform):
    arguments = "score", hint3(platform), "--out-of-scope", "NO_NODES_DETECTED", "--json"
    curve = {row["threshold"]: row for row in json.loads(called(*arguments))["thresholds"]}
    with hint3(platform, "results").open() as file:
        published = list(csv.DictReader(file))
    assert len(published) == 9
    for row in published:
        for ours, theirs in PUBLISHED.items():
            assert curve[float(row["Threshold"])][ours] == pytest.approx(100 * float(row[theirs]))
    at_one = json.loads(called(*arguments, "--threshold", "0.6"))
    assert at_one["intent_accuracy"] == pytest.approx(100 * float(published[5]["Accuracy"]))
    assert at_one["thresholds"] == list(curve.values())


@pytest.mark.parametrize("option", [[], ["--out-of-scope", "NO_NODES_DETECTED"]])
def test_dialogflows_fallback_does_not_pass_for_a_lead_over_bert(hint3, option):
    text = called("score", *map(hint3, PLATFORMS), *option)
    [lead] = [line for line in text.splitlines() if "bert" in line and "dialogflow" in line]
    assert "could be chance" in lead
    assert ("give --out-of-scope NO_NODES_DETECTED" in text.splitlines()[0]) == (not option)


def test_figures_errors_and_frames_of_a_small_case():
    reference = rows(["a", "a", "b", "oos", "out_of_scope", "oos", None])
    output = rows(["a", "a", "a", "None", "b", "b", "None"], [0.9, 0.2, 0.8, 0.9, 0.1, 0.5, 0.1])
    found = slotgauge.score(reference, output, threshold=0.5, unit="utterance")
    assert (found.out_of_scope_utterances, found.rejected) == (3, 3)
    shares = found.in_scope_accuracy, found.out_of_scope_recall, found.out_of_scope_precision
    assert shares == pytest.approx((100 / 3, 200 / 3, 200 / 3))
    assert found.out_of_scope_recall_low < 200 / 3 < found.out_of_scope_recall_high
    assert list(found.by_intent.index) == ["a", "b", "oos"]
    errors = found.error_list.fillna("")[["cause", "confidence"]].to_numpy().tolist()
    assert errors == [["rejected", 0.2], ["", 0.8], ["not rejected", 0.5]]


def test_a_right_rejection_is_a_right_frame_whatever_its_spans():
    reference = rows(["a", "oos"], entities=[[[0, 7, "what"]], []])
    output = rows(["a", "a"], [0.9, 0.1], entities=[[[0, 7, "what"]]] * 2)
    found = slotgauge.score(reference, output, threshold=0.5)
    assert (found.frame_accuracy, found.precision) == (100, 50)


def test_the_auroc_is_scikit_learns():
    random = np.random.default_rng(0)
    is_in = random.random(80) < 0.6
    confidences = ((random.random(80) + 0.4 * is_in) / 1.4).round(1)
    reference = rows(np.where(is_in, "a", "oos").tolist())
    found = slotgauge.score(reference, rows(["a"] * 80, confidences.tolist()), unit="utterance")
    assert found.out_of_scope_auroc == pytest.approx(roc_auc_score(is_in, confidences))
    assert found.out_of_scope_auroc_low < found.out_of_scope_auroc < found.out_of_scope_auroc_high


def test_tied_confidences_give_the_mean_over_every_way_to_break_the_tie():
    labels, confidences = ["a", "oos", "a", "oos", "a"], [0.5, 0.5, 0.5, 0.1, 0.9]
    systems = {
        "applied": rows(["oos", "oos", "a", "a", "a"]),
        "raw": rows(["a"] * 5, confidences),
    }
    accuracies = []
    for order in permutations(range(5)):
        rejected = sorted(order, key=confidences.__getitem__)[:2]
        accuracies += [100 * ((n in rejected) == (labels[n] == "oos")) for n in range(5)]
    found = slotgauge.compare(rows(labels), systems).equal_rejection.set_index("model")
    assert found["accuracy"].to_dict() == pytest.approx({"raw": np.mean(accuracies), "applied": 60})
    assert list(found["rejected"]) == [2, 2]


def test_a_system_with_no_confidences_is_not_made_to_reject(file):
    def saved(name, *columns):
        return f"{name}={file(json.dumps(rows(*columns)), name)}"

    reference = file(json.dumps(rows(["a", "b", "oos", "oos"])), "reference.json")
    systems = [
        saved("applied", ["a", "a", "oos", "oos"]),
        saved("raw", ["a", "b", "a", "a"], [0.9, 0.8, 0.2, 0.1]),
        saved("bare", ["a", "b", "a", "b"]),
    ]
    equal, rest = called("score", reference, *systems).split("For lack of confidences")
    assert "raw leads applied by 25.00" in equal
    assert "leads bare" not in equal
    as_answered, in_scope = rest.split("In scope alone")
    assert "applied leads bare by 25.00" in as_answered
    assert "bare leads applied by 50.00" in in_scope


def test_each_run_rejects_as_many_and_a_failure_is_not_among_them(file):
    reference = rows(["a", "a", "oos", "oos"])
    sure = file(json.dumps(rows(["a"] * 4, [0.9, 0.8, 0.2, 0.1])), "sure.json")
    cut_short = file(json.dumps(rows(["a"] * 3, [0.1, 0.8, 0.9])), "short.json")
    systems = {"runs": [sure, cut_short], "applied": rows(["a", "oos", "a", "a"])}
    [row] = slotgauge.compare(reference, systems).equal_rejection.query("model == 'runs'").iloc
    assert (row["accuracy"], row["out_of_scope_recall"]) == pytest.approx((50, 25))


def test_a_renamed_fallback_and_a_named_one_are_rejections():
    reference, output = rows(["a", "oos"]), rows(["a", "dunno"], [0.9, 0.9])
    for options in ({"map": {"dunno": "oos"}}, {"out_of_scope": "Dunno"}):
        found = slotgauge.score(reference, output, **options)
        assert (found.out_of_scope_recall, found.notes) == (100, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out_of_scope": "junc"}, "Did you mean 'junk'"),
        ({"threshold": 50}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
    ],
)
def test_options_that_would_do_nothing_are_refused(options, message):
    with pytest.raises(SlotgaugeError, match=message):
        slotgauge.score(rows(["a", "junk"]), rows(["a", "a"], [0.9, 0.1]), **options)


def test_unlabelled_utterances_are_not_out_of_scope_and_a_note_says_so():
    found = slotgauge.score(rows(["a", "b", None]), rows(["a", "a", "None"]))
    assert (found.intent_accuracy, found.intent_utterances, found.rejected) == (50, 2, 0)
    assert "keep_default_na" in found.notes[-1]


def test_a_weak_baseline_is_not_taken_to_lack_a_fallback():
    found = slotgauge.score(rows(["a", "b", "c"] * 9), rows(["a"] * 27, [0.5] * 27))
    assert "possibly_out_of_scope" not in found
