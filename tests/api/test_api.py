import json

import pytest

import slotgauge
from slotgauge import SlotgaugeError, cluster, score
from support import DEMO, said

REFERENCE = [said("to [New York](city)"), said("[Oslo](city)")]


def test_the_public_names_exist():
    assert all(getattr(slotgauge, name).__name__ == name for name in slotgauge.__all__)


@pytest.mark.parametrize(
    "predicted",
    [
        [["O", "B-city", "I-city"], ["O"]],
        [["O", "B-city", "E-city"], ["O"]],
        [said("to [New York](city)"), said("Oslo")],
    ],
)
def test_scoring_and_clustering_in_memory(predicted):
    scores = score(REFERENCE, predicted)
    assert (scores.precision, scores.recall, scores.f1) == (100, 50, pytest.approx(200 / 3))
    words = cluster(REFERENCE, {"theirs": predicted, "right": REFERENCE})
    assert words["cluster"].tolist() == ["AC", "AC", "AC", "NC"]


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        ([["O"] * 3], "1 utterances, not 2"),
        ([["O"] * 2, ["O"] * 2], "utterance 1 has 2 tags for 3 words"),
        (["[]", "[]", "[]"], "3 answers for 2 utterances"),
        ([said("to Old York"), said("Rome")], "word 2 of utterance 1 is 'Old'"),
    ],
)
def test_predictions_that_do_not_line_up(predicted, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        score(REFERENCE, predicted)


def test_a_word_that_is_spelt_otherwise_is_a_repair():
    scores = score(REFERENCE, [said("to [Nwe York](city)"), said("Oslo")])
    assert (scores.correct, len(scores.repairs)) == (1, 1)


def test_an_empty_reference_has_no_score():
    with pytest.raises(SlotgaugeError, match="nothing to score"):
        score([], [])


def with_a_false_value(utterance):
    values = [(slot, " ".join(utterance.words[start:end])) for start, end, slot in utterance.spans]
    entities = [{"slot": slot, "value": value} for slot, value in [*values, ("mood", "gloomy")]]
    return json.dumps({"text": utterance.text, "entities": entities})


@pytest.mark.workflow
def test_an_audit_of_one_file_cross_validates(tmp_path):
    path = DEMO / "music.test.conll"
    utterances = slotgauge.read_corpus(path).utterances
    (talkative := tmp_path / "llm.jsonl").write_text("\n".join(map(with_a_false_value, utterances)))
    systems = {"=copy()": path, "llm": talkative}
    results = slotgauge.audit(
        path, out=tmp_path / "a b", models=["crf"], predictions=systems, folds=2, intents=False
    )
    spans = sum(len(utterance.spans) for utterance in utterances)
    llm = results.table("tagging").set_index("model").loc["llm"]
    assert (llm.precision, llm.recall) == pytest.approx(
        (100 * spans / (spans + len(utterances)), 100)
    )
    assert results.utterances().strays_llm.map(list).tolist() == [["mood"]] * len(utterances)
    words = results.words()
    expected = [word for u in slotgauge.read_corpus(path).utterances for word in u.words]
    assert words["word"].tolist() == expected
    assert words["tag_crf"].eq(words["reference"]).mean() > 0.9
    assert results.table("corpora")[["corpus", "cross_validated"]].to_numpy().tolist() == [
        ["music", True]
    ]
    assert results.table("tagging").set_index("model").f1["=copy()"] == 100
    assert "\t'=copy()\t" in (results.folder / "tables/tagging.tsv").read_text()
