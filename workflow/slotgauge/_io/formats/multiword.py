"""CoNLL-U's rows that are no words: a range such as `2-3`, and an empty node such as `2.1`.

2-3   del   ner=I-ORG
2     de    _
3     el    _
"""

import re
from collections.abc import Sequence

from slotgauge._io.decoding.malformed import PLACEHOLDERS
from slotgauge._io.decoding.marks import OUTSIDE_SPELLINGS, PREFIXED, SUFFIXED, mark_of
from slotgauge._io.decoding.schemes import TagRow
from slotgauge._io.source import Source

_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"(\d{1,9})\.\d+")
_NO_SLOT = PLACEHOLDERS | OUTSIDE_SPELLINGS
# The roles of the first and the last of several words that share one tag.
_ENDS = {"B": ("B", "I"), "E": ("I", "E"), "L": ("I", "L"), "S": ("B", "E"), "U": ("B", "L")}


def is_no_words_number(cell: str) -> bool:
    return bool(_RANGE.fullmatch(cell) or _EMPTY_NODE.fullmatch(cell))


def positions_of_words(numbers: Sequence[str]) -> list[int]:
    """`numbers` are an utterance's first cells. They count only if its words go 1, 2, 3."""
    if "".join(numbers).isdecimal():
        return list(range(len(numbers)))
    kept = [position for position, number in enumerate(numbers) if not is_no_words_number(number)]
    counts_up = [numbers[n] for n in kept] == [str(n + 1) for n in range(len(kept))]
    return kept if kept and counts_up else list(range(len(numbers)))


def with_words_alone(source: Source, numbers: Sequence[str], row: TagRow) -> TagRow:
    """A range's tag goes to its words, unless they have their own. It then cannot be corrected."""
    kept = positions_of_words(numbers)
    if len(kept) == len(numbers):
        return row
    own = [[tags[position] for position in kept] for tags in row.layers]
    layers = [list(tags) for tags in own]
    for position in sorted({*range(len(numbers))} - {*kept}):
        ends = _RANGE.fullmatch(numbers[position])
        words = slice(int(ends[1]) - 1, int(ends[2])) if ends else slice(0)
        for given, tags in zip(row.layers, layers, strict=True):
            tag, parts = given[position], tags[words]
            untagged = PLACEHOLDERS if tag in _NO_SLOT else _NO_SLOT
            if parts and untagged.issuperset(parts) and tag not in PLACEHOLDERS:
                tags[words] = _shared(tag, len(parts))
            elif tag not in _NO_SLOT and mark_of(tag).slot not in (mark_of(t).slot for t in parts):
                source.repair(row.lines[position], "tag on a row that is no word, left out", tag)
    return row._replace(
        words=[row.words[position] for position in kept],
        layers=layers,
        lines=[row.lines[0], *(row.lines[position] for position in kept[1:])],
        place=row.place if layers == own else None,
    )


def _shared(tag: str, words: int) -> list[str]:
    match = PREFIXED.fullmatch(tag) or SUFFIXED.fullmatch(tag)
    if words == 1 or not match or match["role"].upper() not in _ENDS:
        return [tag] * words
    first, last = _ENDS[match["role"].upper()]
    start, end = match.span("role")
    return [f"{tag[:start]}{role}{tag[end:]}" for role in first + "I" * (words - 2) + last]
