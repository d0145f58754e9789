"""The shortcut for plain files gives what the readers give, or leaves the files to them."""

import random
from itertools import pairwise
from pathlib import Path

import pytest

from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._io.outputs.plain_columns import plain_differences
from slotgauge._io.reading import read
from slotgauge._model.spans import Span, tags_of
from slotgauge._scoring.differences import differences
from slotgauge._scoring.span_errors import SpanErrors

WORDS = ["to", "Oslo", "#", "#tag", '"', ",", "O", "I", "B-x", "1", "é", "word", "tag", "=", "a:b"]
ODD_LINES = [
    *("-DOCSTART- O", "-X- O", "", " ", "# intent = x", "a I-x", "a S-x", "a B-O", "a b O"),
    *("a", "a\u00a0b O", "a B-new", "a o", "word tag", '"a,b" O'),
]


def random_lines(rng, sentences):
    lines = []
    for words in sentences:
        edges = sorted(rng.choices(range(len(words) + 1), k=4))
        pairs = pairwise(edges)
        spans = [
            Span(a, b, rng.choice(["x", "y.z"])) for a, b in pairs if a < b and rng.random() < 0.7
        ]
        lines += [*map("{} {}".format, words, tags_of(spans, len(words))), ""]
    return lines


@pytest.mark.parametrize("delimiter", [" ", "\t"])
def test_random_files(file, delimiter):
    rng, taken = random.Random(delimiter), 0
    for _ in range(400):
        sentences = [rng.choices(WORDS, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 5))]
        sides = [random_lines(rng, sentences) for _ in range(2)]
        place, odd = rng.randrange(len(sides[0])), rng.choice(ODD_LINES)
        for lines in rng.sample(sides, rng.randint(0, 2)):
            lines.insert(place, odd)
        texts = [rng.choice(["\n", "\r\n"]).join(lines).replace(" ", delimiter) for lines in sides]
        reference, predicted = file(texts[0], "a"), file(texts[1], "b")
        if quick := plain_differences(reference, predicted, "utf-8"):
            taken += 1
            corpus = read(reference)
            placed = read_prediction(predicted, corpus, ReadOptions())
            read_fully = differences(placed.reference, placed.answers)
            assert SpanErrors(quick).as_json() == SpanErrors(read_fully).as_json()
            assert not [*corpus.repairs, *placed.repairs]
    assert 100 < taken < 300


def test_the_current_folder_is_left_to_the_readers(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert plain_differences(Path(), file("to O\nOslo B-city\n"), "utf-8") is None
