"""In an audit's tables, a system is neither flattered nor punished for giving no offsets."""

import json
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, Span, compare
from slotgauge._config.configuration import CorpusConfig, plain
from slotgauge._io.writing.checked import write
from slotgauge._model.outputs import SystemOutput, Value
from slotgauge._workflow.stages.scoring_rules import keys_for_a_copy
from stages import audit
from support import said

pytestmark = pytest.mark.slow

TRAIN = [said(f"go to [c{n}](city) on [d{n}](day)", split="train") for n in range(10)]
TEST = [said(f"not c{n} but [c{n}](city) on [d{n}](day)", split="test") for n in range(5, 13)]
TEST += [said(f"[c{n}](city) yes [c{n}](city) please", split="test") for n in range(4)]
TEST.append(replace(said("to NYC", split="test"), spans=(Span(1, 2, "city", value="New York"),)))


def first_place(utterance):
    """It takes the first mention for each city, and never gives a day."""
    words = utterance.words
    places = {words.index(words[span.start]) for span in utterance.spans if span.slot == "city"}
    return replace(utterance, spans=tuple(Span(at, at + 1, "Town") for at in places))


@pytest.fixture
def files(tmp_path):
    found = list(map(first_place, TEST))
    write(found, tmp_path / "offsets.jsonl")
    rows = (
        {"text": u.text, "slots": {"Town": u.words[u.spans[0].start].replace("NYC", "New York")}}
        for u in found
    )
    (tmp_path / "values.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return {name: str(tmp_path / f"{name}.jsonl") for name in ("offsets", "values")}


def test_the_tables_are_those_of_compare(files, tmp_path):
    keys = {"map": {"town": "city"}, "ignore": ["day"]}
    results = audit(TRAIN + TEST, ["crf"], tmp_path, with_page=False, predictions=files, **keys)
    tagging = results.table("tagging").set_index("model")
    assert tagging.loc[list(files), "f1"].tolist() == [100, 100]
    assert (set(tagging["matched_by"]), set(tagging["distinct"])) == ({"values"}, {"utterance"})
    alone = compare(TEST, files, **keys).systems.set_index("model")
    assert tagging.loc["values", "f1_low"] == pytest.approx(alone.loc["values", "f1_low"], 1e-5)
    gaps = results.table("comparisons").set_index(["model", "other"])["gap"]
    assert gaps["offsets", "values"] == 0
    slots = results.table("slots").query("model == 'values'")
    assert slots[["slot", "correct", "test_spans"]].to_numpy().tolist() == [["city", 13, 13]]
    errors = results.table("errors").set_index("model").loc["values"]
    assert (errors.seen_spans + errors.unseen_spans, errors.not_in_text) == (13, 0)
    assert results.table("headline")[["labels", "open"]].to_numpy().tolist() == [[13, 0]]
    assert "B-city" in set(results.words()["tag_values"])


def test_a_misspelt_name_is_refused_before_any_training(files, tmp_path):
    with pytest.raises(SlotgaugeError, match="Did you mean 'day'"):
        audit(TRAIN + TEST, ["crf"], tmp_path, predictions=files, ignore=["days"])


def test_a_corrected_copy_is_scored_by_the_same_rules():
    corpus = Corpus(tuple(TRAIN + TEST))
    listed = [(Value("city", u.words[u.spans[0].start]),) for u in TEST]
    systems = {"llm": [SystemOutput([()] * len(TEST), values=listed)]}
    entry = {"map": {"Town": "city"}, "ignore": ["DAY", "mood"], "synonyms": {"one": ["c1"]}}
    keys = {"by": "values", "distinct": "utterance", "ignore": ["day"], "synonyms": {"one": ["c1"]}}
    unset = {"out_of_scope": None, "threshold": None}
    assert keys_for_a_copy(corpus, systems, entry) == keys | unset
    assert plain(CorpusConfig(**keys)) == keys
