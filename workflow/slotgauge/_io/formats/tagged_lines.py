"""An utterance a line, with each word joined to its tag. An intent may follow `<=>`.

to:O Boston:B-city <=> flight
to|O Boston|NNP|B-city
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from slotgauge._io.containers.delimited import split_at_spaces
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.decoding.malformed import PLACEHOLDERS
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag
from slotgauge._io.source import Source

_JOINERS = ":|/"
_BEFORE_INTENT, _NO_INTENT = "<=>", "<NULL>"


def recognises(source: Source) -> bool:
    return _joiner(source) is not None


def read(source: Source) -> Iterator[AnnotatedWords]:
    joiner = _joiner(source) or max(_JOINERS, key=source.file.text.count)
    source.describe(f"each word and its tag, joined by {joiner!r}")
    lines = [(number, line) for number, line in source.file.lines if line.strip(" \t")]
    # spaCy's .iob files have a part of speech between the word and the tag.
    is_triple = joiner == "|" and all(
        item.count("|") >= 2 for _, line in lines for item in _items(line)
    )
    remedy = f"Write it as word{joiner}O; remove the line if it is a title."
    source.refuse_each(
        (number, f"{item!r:.60} has no tag. {remedy}")
        for number, line in lines
        for item in _items(line)
        if joiner not in item
    )
    return decode(source, [_tag_row(source, *line, joiner, is_triple) for line in lines])


def _joiner(source: Source) -> str | None:
    lines = list(islice((_items(line) for _, line in source.file.lines.filled()), 100))
    items = [item for line in lines for item in line]
    has_intents = _BEFORE_INTENT in source.file.text[:10_000]
    if not items or (2 * sum(len(line) > 1 for line in lines) < len(lines) and not has_intents):
        return None
    for joiner in _JOINERS:
        tags = [_split(item, joiner)[1] for item in items if joiner in item]
        unannotated = sum(tag in PLACEHOLDERS for tag in tags)
        if sum(map(is_plainly_a_tag, tags)) > 0.75 * (len(items) - unannotated):
            return joiner
    return None


def _items(line: str) -> list[str]:
    return split_at_spaces(line.partition(_BEFORE_INTENT)[0])


def _split(item: str, joiner: str) -> tuple[str, str]:
    """A word or a slot's name may hold the joiner too, so a tag starts at the last B- or I-."""
    word, _, tag = item.rpartition(joiner)
    start = max(item.rfind(f"{joiner}B-"), item.rfind(f"{joiner}I-"))
    return (word, tag) if is_plainly_a_tag(tag) or start < 0 else (item[:start], item[start + 1 :])


def _tag_row(source: Source, number: int, line: str, joiner: str, is_triple: bool) -> TagRow:
    pairs = [_split(item, joiner) for item in _items(line)]
    words = [word.rpartition(joiner)[0] if is_triple else word for word, _ in pairs]
    intent = line.partition(_BEFORE_INTENT)[2].strip()
    facts = Facts(intent if intent not in ("", _NO_INTENT) else None)
    place = InCells(partial(_label_cells, source.file, number, pairs, intent))
    lines = [number] * max(len(pairs), 1)
    return TagRow(words, [[tag for _, tag in pairs]], lines, facts, place=place)


def _label_cells(file: File, line: int, pairs: list[tuple[str, str]], intent: str) -> LabelCells:
    cells = [cell for pair in pairs for cell in pair]
    tags = [Cell(file, line, cells[:end]) for end in range(2, len(cells) + 1, 2)]
    intents = [Cell(file, line, [*cells, _BEFORE_INTENT, intent])] if intent else []
    return LabelCells([tags], intents)
