"""Published files give their published counts."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._checks.health import counts
from slotgauge._io.catalog.download import read_published
from slotgauge._io.catalog.listing import catalog
from support import called


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("corpora/atis-joined", {"train": 4978, "test": 893}),
        ("corpora/m2m-rebuilt", {"train": 8148, "dev": 2116, "test": 4800}),
        ("corpora/massive/en-US.jsonl", {"train": 11514, "dev": 2033, "test": 2974, "slots": 55}),
        ("corpora/wnut17", {"train": 3394, "dev": 1009, "test": 1287}),
        ("corpora/wikigold/wikigold.conll.txt", {"utterances": 1696, "groups": 145}),
        ("corpora/scierc", {"test": 551, "groups": 500}),
        ("corpora/uner-zh", {"test": 500, "groups": 168}),
        ("corpora/m2m/sim-M", {"groups": 768}),
        ("corpora/sec-filings", {"train": 1164, "test": 303, "groups": 8}),
        ("corpora/facebook-th", {"train": 2156, "dev": 1235, "test": 1692, "spans": 7356}),
        ("corpora/leyzer-pl", {"train": 6367, "dev": 385, "test": 991, "spans": 8961}),
        ("corpora/nlupp-hotels", {"utterances": 1009}),
        ("formats/rasa-project", {"utterances": 452, "spans": 14}),
        ("formats/brat", {"groups": 3, "spans": 42}),
        ("formats/mit-restaurant", {"train": 7660, "test": 1521}),
        ("formats/xsid/en.test.conll", {"utterances": 500}),
        ("formats/xsid/zh.test.conll", {"utterances": 500}),
        ("formats/line-aligned", {"utterances": 700, "intents": 7}),
        ("formats/slurp-devel.jsonl", {"utterances": 2033}),
        ("formats/massive-ja-JP.jsonl", {"utterances": 1000}),
        ("formats/rasa-nlu.yml", {"utterances": 578}),
        ("formats/token-lists/valid.json", {"utterances": 1927}),
        (
            "formats/doccano.jsonl",
            {"spans": 444, "span with a space at its edge": 98, "span that cuts a word": 6},
        ),
        ("formats/doccano-overlapping.jsonl", {"spans": 1, "span given twice, counted once": 1}),
        ("formats/label-studio.json", {"spans": 13}),
    ],
)
def test_counts(shared, path, expected):
    corpus = read_corpus(shared / path)
    found = counts(corpus.utterances) | Counter(utterance.split for utterance in corpus.utterances)
    found |= Counter(repair.kind for repair in corpus.repairs)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("name", "slot_words"), [("atis", 3663), ("snips", 3194), ("snips70", 3194)]
)
def test_the_catalog_reads_a_filled_cache(shared, name, slot_words):
    source = catalog()[name].source
    corpus = read_published(source, shared / "corpora")
    assert Counter(utterance.split for utterance in corpus.utterances) == source.utterances
    assert sum(tag != "O" for u in corpus.split("test") for tag in u.tags) == slot_words


def test_joined_tags_are_refused_at_their_line(shared):
    with pytest.raises(SlotgaugeError, match=r"conll:212: the word 'Gurez' has several tags"):
        read_corpus(shared / "formats/wnut17-joined-tags.conll")


def test_spacys_own_file_and_prodigys_hold_the_same(shared):
    [binary], [text] = (
        read_corpus(shared / f"formats/spacy-demo.{x}").utterances for x in ("spacy", "jsonl")
    )
    assert (binary, binary.text) == (text, text.text)
    assert binary.spans


def result_of(command):
    """Return a command's figures as the table writes them. A gate would only stop them."""
    try:
        found = json.loads(called(*command[: (*command, "--fail-on").index("--fail-on")], "--json"))
    except SlotgaugeError:
        return {"refused"}
    if command[0] == "check":
        options = {
            name[2:]: value for name, value in pairwise(command) if name in ("--columns", "--keys")
        }
        utterances = read_corpus(command[1], **options).utterances
        values = (" ".join(u.words[start:end]) for u in utterances for start, end, _ in u.spans)
        found["values"] = ",".join(values)
    return {
        f"{key}={round(n, 2):g}" if isinstance(n, float) else f"{key}={n}"
        for key, n in found.items()
    }


def test_the_table_of_faults(shared, monkeypatch):
    monkeypatch.chdir(shared / "faults")
    rows = [line.split("\t") for line in Path("expected.tsv").read_text().splitlines()[1:]]
    cases = [(command.split(), right) for command, right, _ in rows]
    assert len(cases) >= 100
    results = {" ".join(command): (result_of(command), right) for command, right in cases}
    assert not [
        command
        for command, (found, right) in results.items()
        if not any(found >= set(way.split()) for way in right.split(" or "))
    ]
