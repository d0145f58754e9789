"""spaCy's `.spacy` files, each a DocBin: msgpack, compressed with zlib.

spaCy itself is too large to require. A token is a row of numbers, in which a string is its hash.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from slotgauge._io.decoding.entries import AnnotatedText, Facts
from slotgauge._io.decoding.schemes import UNNAMED_SLOT
from slotgauge._io.fields.statuses import NOT_ANNOTATED, PARTLY_ANNOTATED
from slotgauge._io.formats.spacy.groups import ENTS, is_annotated, names_to_read
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

_DAMAGE = (zlib.error, struct.error, ValueError, LookupError, TypeError, AttributeError)
_ORTH, _ENT_IOB, _ENT_TYPE = 65, 77, 78
_UNSET, _INSIDE, _BEGIN = 0, 1, 3
# A token takes a hundred bytes or so, far more than its text.
_MOST_UNPACKED_BYTES = 8 * MAX_FILE_BYTES


class _Document(NamedTuple):
    text: str
    intent: str
    groups: dict[str, list[Span]]  # `doc.ents` if they are set, and each of `doc.spans`
    is_partial: bool  # nobody has said of some word whether it is in `doc.ents`


def recognises(source: Source) -> bool:
    return source.path.suffix == ".spacy" and source.path.is_file()


def read(source: Source) -> Iterator[AnnotatedText]:
    """In a repair or an error, a document counts as a line."""
    try:
        unpacker = zlib.decompressobj()
        packed = unpacker.decompress(source.file.data, _MOST_UNPACKED_BYTES)
        if unpacker.unconsumed_tail:
            raise source.error(None, f"unpacked, it is over 8 times the limit of {FILE_LIMIT}.")
        documents = list(_documents(source, msgpack.unpackb(packed, strict_map_key=False)))
    except _DAMAGE as error:
        raise source.error(None, "this is not a whole spaCy DocBin. Save it again.") from error
    names = names_to_read(source, [document.groups for document in documents])
    has_spans = any(document.groups.get(name) for document in documents for name in names)
    for line, (text, intent, groups, is_partial) in enumerate(documents, start=1):
        if not is_annotated(source, groups, names, bool(intent) and not has_spans):
            source.repair(line, NOT_ANNOTATED, text)
        elif is_partial and ENTS in names and not source.options.is_prediction:
            source.repair(line, PARTLY_ANNOTATED, text)
        else:
            spans = [span for name in names for span in groups.get(name, ())]
            yield AnnotatedText(line, text, spans, Facts(intent or None))


def _documents(source: Source, docbin: dict[str, Any]) -> Iterator[_Document]:
    attributes, numbers = docbin["attrs"], memoryview(docbin["tokens"]).cast("Q")
    source.file.require_at_most(MAX_PIECES, len(docbin["spaces"]), "words")
    if _ENT_IOB not in attributes or _ENT_TYPE not in attributes:
        raise source.error(None, "it was saved without ENT_IOB and ENT_TYPE. Save it with them.")
    orths, roles, types = (
        numbers[attributes.index(wanted) :: len(attributes)]
        for wanted in (_ORTH, _ENT_IOB, _ENT_TYPE)
    )
    strings = {0: ""} | _symbols() | {_hash(string): string for string in docbin["strings"]}
    ends = accumulate(memoryview(docbin["lengths"]).cast("i"), initial=0)
    for number, (first, last) in enumerate(pairwise(ends)):
        cats = docbin["cats"][number] if docbin.get("cats") else {}
        intent = "#".join(sorted(name for name, score in cats.items() if score >= 0.5))
        words = [strings[orth] for orth in orths[first:last]]
        spaces = docbin["spaces"][first:last]
        spaced = [word + " " * space for word, space in zip(words, spaces, strict=True)]
        groups = {}
        if any(role != _UNSET for role in roles[first:last]):
            slots = [strings[slot] for slot in types[first:last]]
            groups[ENTS] = _entities(words, spaced, roles[first:last], slots)
        if docbin.get("span_groups"):
            groups |= _span_groups(docbin["span_groups"][number], strings)
        yield _Document("".join(spaced), intent, groups, _UNSET in roles[first:last])


def _entities(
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


def _span_groups(packed: bytes, strings: dict[int, str]) -> Iterator[tuple[str, list[Span]]]:
    """spaCy maps each packed group to its keys in `doc.spans`. Early versions list the groups."""
    groups = msgpack.unpackb(packed, strict_map_key=False) if packed else []
    for packed_group in groups:
        group = msgpack.unpackb(packed_group, strict_map_key=False)
        # A span ends with its label, its first and last token, and its first and last character.
        fields = (struct.unpack(">Qllll", span[-24:]) for span in group["spans"])
        spans = [
            Span(start, end, strings[slot] or UNNAMED_SLOT) for slot, _, _, start, end in fields
        ]
        for name in groups[packed_group] if isinstance(groups, dict) else [group["name"]]:
            yield name, spans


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
