"""`check`, `agree`, `diff` and `split` on data in memory, against the same data in files."""

import json

import pandas as pd
import pytest

import slotgauge
from slotgauge import SlotgaugeError
from support import DEMO, said

CORPUS = slotgauge.Corpus(slotgauge.read_corpus(DEMO / "flights.test.conll").utterances[:60])
RECORDS = [
    {"tokens": list(u.words), "tags": list(u.tags), "intent": u.intent, "mine": number}
    for number, u in enumerate(CORPUS.utterances)
]
FORMS = {
    "corpus": CORPUS,
    "utterances": list(CORPUS.utterances),
    "records": RECORDS,
    "frame": pd.DataFrame(RECORDS),
    "by split": {"train": RECORDS[:40], "validation": pd.DataFrame(RECORDS[40:])},
}
TRAIN = [said("to [Oslo](city)"), said("leave on [Monday](day)")]


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_every_form_is_the_same_corpus(data):
    assert slotgauge.diff(CORPUS, data).unchanged == 60
    assert slotgauge.agree({"ann": CORPUS, "bo": data}).f1 == 100
    checked = slotgauge.check(data)
    assert checked.spans == sum(tag.startswith("B-") for row in RECORDS for tag in row["tags"])


def test_split_writes_nothing_unless_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert slotgauge.split(RECORDS, allow_patterns=True).test
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("form", ["corpus", "frame", "by split"])
def test_split_writes_what_it_returns(form, tmp_path):
    parts = slotgauge.split(FORMS[form], allow_patterns=True, out=tmp_path)
    assert parts.assignments["text"].tolist() == [u.text for u in CORPUS.utterances]
    assert parts.assignments["split"].value_counts().to_dict() == dict(parts.splits["utterances"])
    written = slotgauge.read_corpus(tmp_path)
    assert [written.split(s) for s in ("train", "dev", "test")] == [
        parts.train,
        parts.dev,
        parts.test,
    ]


def test_split_keeps_the_other_fields_of_records(tmp_path):
    parts = slotgauge.split(RECORDS, allow_patterns=True, out=tmp_path)
    rows = map(json.loads, (tmp_path / "test.jsonl").read_text().splitlines())
    assert list(rows) == [RECORDS[n] for n in parts.assignments.query("split == 'test'")["record"]]


@pytest.mark.parametrize("option", [{"test": 20}, {"dev": -0.1}, {"gap": 0}, {"seed": -1}])
def test_split_refuses_what_its_command_does(option):
    with pytest.raises(SlotgaugeError, match=f"{next(iter(option))} is .* Give"):
        slotgauge.split(CORPUS, **option)


@pytest.mark.parametrize("given", [(), (CORPUS,), (list(CORPUS.utterances),), ({"ann": CORPUS},)])
def test_one_annotator_is_refused(given):
    with pytest.raises(SlotgaugeError, match="at least two"):
        slotgauge.agree(*given)


def test_an_export_in_memory_has_several_annotators():
    export = pd.DataFrame(row | {"annotator": name} for name in ("ann", "bo") for row in RECORDS)
    assert slotgauge.agree(export).annotators == ["annotator ann", "annotator bo"]


def test_a_gate_on_data_in_memory():
    fair, leaking = [said("is [Lima](city) far")], [said("is [Lima](city) far"), TRAIN[1]]
    assert slotgauge.check(train=TRAIN, test=fair, fail_on="leaks").passed
    failed = slotgauge.check(train=TRAIN, test=leaking, fail_on=["leaks"])
    assert not failed.passed
    assert failed.findings[["kind", "file", "line"]].to_numpy().tolist() == [["leaks", "<test>", 2]]
    assert failed.leaked["other_line"].tolist() == [2]
    old = {"train": TRAIN, "test": leaking}
    assert slotgauge.check(old, fail_on="leaks", baseline=old).passed
    assert not slotgauge.check(old, fail_on="leaks", baseline=old | {"test": fair}).passed


def test_a_gate_sees_the_repairs_of_a_corpus_that_was_read_before(file):
    repaired = slotgauge.read_corpus(file("to O\nOslo I-city\n\nto O\nRome B-city\n", "a.conll"))
    assert repaired.repairs
    assert not slotgauge.check(repaired, fail_on="repairs").passed
    assert not slotgauge.check(train=TRAIN, test=repaired, fail_on="repairs").passed


@pytest.mark.parametrize("option", [{"baseline": "HEAD"}, {"hook": True}])
def test_git_has_no_version_of_data_in_memory(option):
    with pytest.raises(SlotgaugeError, match="in memory"):
        slotgauge.check(TRAIN, **option)


def test_files_in_another_encoding_are_read_first_to_go_beside_data_in_memory(file):
    path = file("to O\nKöln B-city\n".encode("cp1252"), "a.conll")
    with pytest.raises(SlotgaugeError, match="read_corpus first"):
        slotgauge.check(train=TRAIN, test=path, encoding="cp1252")
    test = slotgauge.read_corpus(path, encoding="cp1252")
    assert slotgauge.check(train=TRAIN, test=test).corpus.split("test")[0].words[1] == "Köln"
