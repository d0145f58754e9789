"""Commands on real nested corpora, against sets of spans that a few plain lines read."""

import json
import random

import pytest

from slotgauge._model.spans import spans_of
from support import called

# The file, its columns of words and of tags, and the option that names them.
CORPORA = {
    "litbank": ("litbank/tsv", slice(0, None), ("--columns", "1,2+")),
    "danplus": ("danplus/da_news_test.tsv", slice(0, 3), ("--columns", "1,2+3")),
    "germeval": ("germeval2014/NER-de-test.tsv", slice(1, 4), ("--columns", "2,3+4")),
    "genia": ("genia/test.jsonlines", None, ()),
}


def sentences_of(path, columns):
    """Return the words and the set of spans of each sentence."""
    if columns is None:
        records = map(json.loads, path.read_text().splitlines())
        return [
            (r["tokens"], {(m["start"], m["end"], m["entity_type"]) for m in r["entity_mentions"]})
            for r in records
        ]
    sentences = []
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        for block in file.read_text().strip().split("\n\n"):
            rows = [line.rstrip("\t").split("\t") for line in block.strip("\n").split("\n")]
            rows = [row[columns] for row in rows if not (columns.start and row[0] == "#")]
            words, *layers = zip(*rows, strict=True)
            sentences.append((words, {tuple(span) for tags in layers for span in spans_of(tags)}))
    return sentences


def as_json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("name", CORPORA)
def test_score_and_agree_equal_a_comparison_of_sets(shared, file, name):
    path, columns, options = CORPORA[name]
    sentences, rng = sentences_of(path := shared / "nested" / path, columns), random.Random(1)

    def spoiled(start, end, slot):
        return rng.choice([(start, end, slot)] * 4 + [(start, end, "PER"), (end - 1, end, slot)])

    def written(spans_by_sentence, name):
        records = (
            {
                "tokens": words,
                "entity_mentions": [
                    {"start": a, "end": b, "entity_type": slot} for a, b, slot in sorted(spans)
                ],
            }
            for (words, _), spans in zip(sentences, spans_by_sentence, strict=True)
        )
        return file(as_json_lines(records), name)

    right = [spans for _, spans in sentences]
    found = [{spoiled(*span) for span in sorted(spans) if rng.random() < 0.9} for spans in right]
    correct = sum(len(one & other) for one, other in zip(right, found, strict=True))
    expected = [correct, sum(map(len, found)), sum(map(len, right))]
    card = json.loads(
        called("score", path, output := written(found, "b.jsonl"), *options, "--json")
    )
    assert [card["correct"], card["predicted"], card["reference"]] == expected
    assert card["inner_spans"] > 20
    agreed = json.loads(called("agree", written(right, "a.jsonl"), output, "--json"))
    assert agreed["f1"] == pytest.approx(200 * correct / sum(expected[1:]))


def test_on_litbank_only_a_list_of_every_value_is_perfect(shared, file):
    sentences = sentences_of(path := shared / "nested/litbank/tsv", slice(0, None))

    def f1(keeps_inner):
        records = (
            {
                "text": " ".join(words),
                "entities": [
                    {"label": slot, "value": " ".join(words[start:end])}
                    for start, end, slot in sorted(spans)
                    if keeps_inner
                    or not any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
                ],
            }
            for words, spans in sentences
        )
        return json.loads(
            called("score", path, file(as_json_lines(records)), "--columns", "1,2+", "--json")
        )["f1"]

    assert f1(keeps_inner=True) == 100
    assert f1(keeps_inner=False) == pytest.approx(200 * (13912 - 2143) / (2 * 13912 - 2143))
