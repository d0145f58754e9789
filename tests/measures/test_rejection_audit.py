"""Audits of corpora in which some utterances are out of scope."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from slotgauge import read_corpus
from slotgauge._workflow.driving import reaudit
from stages import audit
from support import DEMO

TRAIN, TEST, MUSIC = (
    [replace(u, spans=()) for u in read_corpus(DEMO / f"{name}.conll").utterances[:size]]
    for name, size in (("flights.train", 150), ("flights.test", 60), ("music.test", 40))
)


def in_split(split, utterances, intent=None):
    return [replace(u, split=split, intent=intent or u.intent) for u in utterances]


def test_a_label_that_only_the_test_has_is_rejected(tmp_path, file):
    test = in_split("test", TEST) + in_split("test", MUSIC, "junk")
    # It is surer of everything in scope, but its own threshold is so low that it rejects nothing.
    answers = [f"{u.text}\t{u.intent}\t0.9\n" for u in TEST]
    answers += [f"{u.text}\t{TEST[0].intent}\t0.4\n" for u in MUSIC]
    mine = str(file("text\tintent\tconfidence\n" + "".join(answers), "mine.tsv"))
    keys = {"out_of_scope": ["junk"], "predictions": {"mine": mine}}
    results = audit(in_split("train", TRAIN) + test, [], tmp_path, ["linear"], **keys)

    rows, said = results.table("rejection").set_index("model"), results.utterances()
    is_out, is_rejected = said.intent == "junk", said.intent_linear == "junk"
    expected = {
        "accuracy_before_rejection": (said.before_rejection_linear == said.intent)[~is_out].mean(),
        "in_scope_accuracy": (said.intent_linear == said.intent)[~is_out].mean(),
        "out_of_scope_recall": is_rejected[is_out].mean(),
        "out_of_scope_precision": is_out[is_rejected].mean(),
        "always_reject": 0.4,
    }
    linear = rows.loc["linear"]
    assert dict(linear[list(expected)] / 100) == pytest.approx(expected, abs=1e-4)
    auroc = roc_auc_score(~is_out, said.confidence_linear)
    assert linear.out_of_scope_auroc == pytest.approx(auroc, abs=1e-3)
    assert linear.accuracy > linear.never_reject + 20

    assert rows.loc["mine", ["accuracy", "never_reject", "out_of_scope_auroc"]].tolist() == [
        60,
        60,
        1,
    ]
    curve = results.table("rejection_curve").query("model == 'mine'").set_index("threshold")
    assert curve.accuracy[[0.4, 0.5, 0.95]].tolist() == [60, 100, 40]
    assert results.table("equal_rejection").rejected.tolist() == [is_rejected.sum()] * 2
    assert results.table("intent_comparisons").significant.all()
    assert not results.table("rejection_comparisons").significant.any()
    assert "What rejecting more would cost" in (tmp_path / "report.html").read_text()


def test_a_threshold_moves_the_members_and_shared_doubt_blames_no_label(tmp_path):
    corpus = in_split("train", TRAIN) + in_split("test", TEST) + in_split("test", MUSIC, "oos")
    results = audit(corpus, [], tmp_path, ["linear"], with_page=False, threshold=1)
    [row] = results.table("rejection").itertuples()
    assert (row.rejected, row.in_scope_accuracy, row.accuracy) == (100, 0, 40)
    assert row.accuracy_before_rejection > 90
    assert results.utterances().cluster.value_counts().to_dict() == {"NE": 60, "AC": 40}


def test_under_cross_validation_examples_of_out_of_scope_are_learnt(tmp_path):
    names = np.resize(["out_of_scope", "nlu_fallback"], len(MUSIC))
    music = [replace(u, intent=str(name)) for u, name in zip(MUSIC, names, strict=True)]
    results = audit(TRAIN + music, [], tmp_path, ["linear"], with_page=False)
    [row] = results.table("rejection").itertuples()
    assert min(row.out_of_scope_recall, row.in_scope_accuracy) >= 90
    assert len({"out_of_scope", "nlu_fallback"} & {*results.table("intent_scores").intent}) == 1


@pytest.mark.parametrize("runs", [1, 2])
def test_a_second_audit_gets_a_systems_confidences_and_what_it_rejected(tmp_path, file, runs):
    test = in_split("test", TEST) + in_split("test", MUSIC, "junk")
    corpus, files = in_split("train", TRAIN) + test, []
    for run in range(runs):
        pairs = zip(test, np.random.default_rng(run).random(100), strict=True)
        rows = "".join(f"{u.text}\t{TEST[0].intent}\t{sure:.3f}\n" for u, sure in pairs)
        files.append(str(file(f"text\tintent\tconfidence\n{rows}", f"{run}.tsv")))
    keys = {"out_of_scope": ["junk"], "with_page": False}
    first = audit(corpus, [], tmp_path / "1", predictions={"mine": files}, threshold=0.3, **keys)
    copies = list(map(str, reaudit._write_outputs(first, "c", test, tmp_path)["mine"]))
    second = audit(corpus, [], tmp_path / "2", predictions={"mine": copies}, **keys)
    assert first.table("rejection").rejected[0] > 10
    assert first.table("rejection").equals(second.table("rejection"))
