"""spaCy's `.spacy` files, each a DocBin: msgpack, compressed with zlib.

spaCy itself is too large to require. A token is a row of numbers, in which a string is its hash.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from slotgauge._io.decoding.entries import AnnotatedText, Facts
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

_ORTH, _ENT_IOB, _ENT_TYPE = 65, 77, 78
_UNSET, _INSIDE, _BEGIN = 0, 1, 3
# A token takes a hundred bytes or so, far more than its text.
_MOST_UNPACKED_BYTES = 8 * MAX_FILE_BYTES


def recognises(source: Source) -> bool:
    return source.path.suffix == ".spacy" and source.path.is_file()


def read(source: Source) -> Iterator[AnnotatedText]:
    """In a repair or an error, a document counts as a line."""
    import msgpack

    try:
        unpacker = zlib.decompressobj()
        packed = unpacker.decompress(source.data, _MOST_UNPACKED_BYTES)
        if unpacker.unconsumed_tail:
            raise source.error(None, f"unpacked, it is over 8 times the limit of {FILE_LIMIT}.")
        return iter(list(_documents(source, msgpack.unpackb(packed, strict_map_key=False))))
    except (zlib.error, ValueError, KeyError, IndexError, TypeError, AttributeError) as error:
        raise source.error(None, "this is not a whole spaCy DocBin. Save it again.") from error


def _documents(source: Source, docbin: dict[str, Any]) -> Iterator[AnnotatedText]:
    attributes, numbers = docbin["attrs"], memoryview(docbin["tokens"]).cast("Q")
    source.require_at_most(MAX_PIECES, len(docbin["spaces"]), "words")
    if _ENT_IOB not in attributes or _ENT_TYPE not in attributes:
        raise source.error(None, "it was saved without ENT_IOB and ENT_TYPE. Save it with them.")
    orths, roles, types = (
        numbers[attributes.index(wanted) :: len(attributes)]
        for wanted in (_ORTH, _ENT_IOB, _ENT_TYPE)
    )
    strings = _symbols() | {_hash(string): string for string in docbin["strings"]}
    ends = accumulate(memoryview(docbin["lengths"]).cast("i"), initial=0)
    for number, (first, last) in enumerate(pairwise(ends)):
        line, tokens = number + 1, range(first, last)
        cats = (docbin.get("cats") or [{}] * line)[number]
        intent = "#".join(sorted(name for name, score in cats.items() if score >= 0.5))
        if len((docbin.get("span_groups") or [b""] * line)[number]) > 1:
            source.repair(line, "span group, left out", "only doc.ents is read")
        words = [strings[orths[token]] for token in tokens]
        if not intent and all(roles[token] == _UNSET for token in tokens):
            source.repair(line, "task with no annotation, left out", " ".join(words))
            continue
        spaced = [
            word + " " * docbin["spaces"][token] for word, token in zip(words, tokens, strict=True)
        ]
        slots = [strings[types[token]] if types[token] else "" for token in tokens]
        spans = _spans(words, spaced, roles[first:last], slots)
        yield AnnotatedText(line, "".join(spaced), spans, Facts(intent or None))


def _spans(
    words: list[str], spaced: list[str], roles: Sequence[int], slots: list[str]
) -> list[Span]:
    spans: list[Span] = []
    starts = accumulate(map(len, spaced), initial=0)
    for start, word, role, slot in zip(starts, words, roles, slots, strict=False):
        if role == _INSIDE and spans:
            spans[-1] = spans[-1]._replace(end=start + len(word))
        elif role == _BEGIN and slot:
            spans.append(Span(start, start + len(word), slot))
    return spans


def _symbols() -> dict[int, str]:
    listed = Path(__file__).with_name("spacy_symbols.txt").read_text(encoding="utf-8")
    items = (item.partition("=") for item in listed.partition("\n")[2].split())
    return {int(number): name for number, _, name in items}


def _hash(string: str) -> int:
    """Austin Appleby's MurmurHash64A with seed 1, which no light library offers."""
    data, multiplier, mask = string.encode(), 0xC6A4A7935BD1E995, 2**64 - 1
    state = 1 ^ (len(data) * multiplier & mask)
    whole_blocks = len(data) // 8 * 8
    for (block,) in struct.iter_unpack("<Q", data[:whole_blocks]):
        mixed = block * multiplier & mask
        mixed = (mixed ^ mixed >> 47) * multiplier & mask
        state = (state ^ mixed) * multiplier & mask
    if tail := data[whole_blocks:]:
        state = (state ^ int.from_bytes(tail, "little")) * multiplier & mask
    state = (state ^ state >> 47) * multiplier & mask
    return state ^ state >> 47
