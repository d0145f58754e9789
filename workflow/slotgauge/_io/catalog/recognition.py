"""Telling which corpus of the catalog a user's is, whatever its name and format.

The package has none of the corpora's text. It has a sketch of each: the lowest few hashes of a set,
from which the share that two sets have in common can be estimated (Broder 1997).
"""

import heapq
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from slotgauge._files import read_json, value_sha256
from slotgauge._model.copies import folded
from slotgauge._model.corpus import Corpus, Utterance, unspaced, unspaced_spans
from slotgauge._model.intents import normal_intent
from slotgauge._model.tasks import has_own_splits, tested

FILE = Path(__file__).with_name("sketches.json")
_HASHES, _BYTES_OF_A_HASH = 64, 4
_LEAST_IN_COMMON = 0.5


class Sketch(NamedTuple):
    """The first three outlive small corrections. The checksums do not, and need a test split."""

    texts: list[int]
    test_texts: list[int]
    mentions: list[int]  # they tell apart two annotations of one text
    training_checksums: list[str]  # of its texts, without and with dev's
    test_checksums: dict[str, str]  # of its texts and labels, by the measure that scores those


class Recognised(NamedTuple):
    """By the `same_benchmark` measures, scores on the two corpora can be set side by side."""

    name: str
    same_benchmark: list[str]


@cache
def sketches() -> dict[str, Sketch]:
    """benchmarks/atlas.py writes them."""
    return {name: Sketch(**fields) for name, fields in read_json(FILE)["corpora"].items()}


def recognised(corpus: Corpus) -> Recognised | None:
    """Return the likest of the corpora that share half of its texts, or of its test set's."""
    own, likeness = sketch_of(corpus), {}
    for name, known in sketches().items():
        texts, test_texts = (
            in_common(own.texts, known.texts),
            in_common(own.test_texts, known.test_texts),
        )
        if max(texts, test_texts) >= _LEAST_IN_COMMON:
            likeness[name] = texts + test_texts + in_common(own.mentions, known.mentions)
    if not likeness:
        return None
    known = sketches()[name := max(likeness, key=likeness.__getitem__)]
    if set(own.training_checksums).isdisjoint(known.training_checksums):
        return Recognised(name, [])
    return Recognised(name, sorted(dict(own.test_checksums.items() & known.test_checksums.items())))


def sketch_of(corpus: Corpus) -> Sketch:
    utterances, test = corpus.utterances, tested(corpus)
    mentions = (
        f"{_letters(u.words[span.start : span.end])} {span.slot}"
        for u in utterances
        for span in u.spans
    )
    sketch = Sketch(
        _lowest_hashes(_letters(u.words) for u in utterances),
        _lowest_hashes(_letters(u.words) for u in test),
        _lowest_hashes(mentions),
        [],
        {},
    )
    if not has_own_splits(corpus):
        return sketch
    train, dev = ({*map(_text, corpus.split(split))} for split in ("train", "dev"))
    spans = ((_text(u), sorted((*s, s.gaps) for s in unspaced_spans([u]))) for u in test)
    intents = ((_text(u), normal_intent(u.intent) or "") for u in test)
    return sketch._replace(
        training_checksums=[_checksum(train), _checksum(train | dev)],
        test_checksums={"f1": _checksum(spans), "accuracy": _checksum(intents)},
    )


def in_common(one: Sequence[int], other: Sequence[int]) -> float:
    """Estimate the share of two sets' union that is in both, from their lowest hashes."""
    sample = heapq.nsmallest(_HASHES, {*one, *other})
    return len({*one} & {*other} & {*sample}) / max(len(sample), 1)


def _letters(words: Iterable[str]) -> str:
    """Copies of a corpus differ in their case, spaces, punctuation and numbers."""
    return "".join(filter(str.isalpha, folded("".join(words))))


def _text(utterance: Utterance) -> str:
    return unspaced("".join(utterance.words))


def _lowest_hashes(texts: Iterable[str]) -> list[int]:
    digests = (blake2b(text.encode(), digest_size=_BYTES_OF_A_HASH).digest() for text in {*texts})
    return heapq.nsmallest(_HASHES, set(map(int.from_bytes, digests)))


def _checksum(items: Iterable[object]) -> str:
    return value_sha256(sorted(map(repr, items)))[:12]
