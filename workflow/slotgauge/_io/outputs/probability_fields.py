"""Where a system's file has its probabilities, in each shape that tools give them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Any, NamedTuple

from slotgauge._io.containers.delimited import Row, word_rows
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, AnnotatedWords, Entry
from slotgauge._io.decoding.label_names import NUMBERED_TAG, LabelNames
from slotgauge._io.decoding.places import Cell, InCells, InRecord
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.decoding.schemes import in_iob2, is_plainly_a_tag
from slotgauge._io.fields.names import LABEL_ORDER_KEYS, names_a_prediction
from slotgauge._io.fields.span_shapes import labels_of
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced
from slotgauge._model.normal_form import composed, normal_label
from slotgauge._model.spans import OUTSIDE

_NAME = re.compile(r"prob(?!lem)|conf(?:idence|s|\b|_)|score|softmax|logit", re.IGNORECASE)
_NAME_OF_ANOTHER = re.compile(
    r"intent|role|group|sentence|asr|speech|lang|(?<![a-z])[ux]?pos(?![a-z])", re.IGNORECASE
)
_COLUMN_PREFIX = re.compile(r"^(?:p|prob|probability|score)[_:]", re.IGNORECASE)
_TAG_AS_A_NAME = re.compile(r"[BIESLUM][-_](?!(?i:score|prob|conf)).+")
_FRACTION = re.compile(r"[01](?:\.\d+)?|\d?\.\d+(?:e-\d+)?|\de-\d+", re.IGNORECASE)
_MOST_TOTAL = 1.02
_LEAST_KEPT = 1e-4


class StatedChance(NamedTuple):
    """What a system said of some of a passage's characters."""

    start: int
    end: int
    chance: dict[str, float] | float
    slot: str | None = None  # of the span that has this score


class Unusable(Exception):
    """Its text says why."""


def summed(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = {}
    for tag, probability in pairs:
        sums[tag] = sums.get(tag, 0) + probability
    return sums


class ProbabilityFields:
    def __init__(self, source: Source) -> None:
        self._source, self._names = source, LabelNames(source)
        self._rows: dict[int, Row] = {}
        self._header: list[str] = []

    def chances_in(self, entry: Entry) -> Iterator[StatedChance]:
        """Tags in several layers have no one probability for each word."""
        match entry:
            case AnnotatedText(place=InRecord() as place):
                yield from self._of_spans(entry, place)
            case AnnotatedWords(layers=[_], place=InRecord(record=record)):
                yield from _by_word(entry.words, self._of_record(record, len(entry.words)))
            case AnnotatedWords(layers=[_], place=InCells() as place):
                [cells] = place.find().layers
                if len(cells) == len(entry.words):
                    yield from _by_word(entry.words, [self._of_line(one, place) for one in cells])

    def _of_spans(self, entry: AnnotatedText, place: InRecord) -> Iterator[StatedChance]:
        items = place.record.get(place.key)
        for item in items if isinstance(items, list) and place.counting else ():
            keys = _keys_of_probabilities(item) if isinstance(item, Record) else []
            if not keys:
                continue
            for label in labels_of(self._source, entry.line, item, keys=place.span_keys):
                if not isinstance(label, Quoted) or not place.counting:
                    raise Unusable("a value has a score but no offsets")
                [span] = place.counting.spans([label])
                start, end = (len(unspaced(composed(entry.text[:edge]))) for edge in span[:2])
                yield StatedChance(
                    start, end, _probability(item[_only(keys)]), normal_label(span.slot)
                )

    def _of_record(self, record: Record, words: int) -> list[Any]:
        keys = [key for key in _keys_of_probabilities(record) if isinstance(record[key], list)]
        by_tag = [key for key in keys if any(isinstance(item, list | dict) for item in record[key])]
        if not keys:
            return []
        key = _only(by_tag or keys)
        if len(record[key]) != words:
            raise Unusable(f"{key!r} has {len(record[key])} items for {words} words")
        return [self._of_item(item, record) for item in record[key]]

    def _of_item(self, item: Any, record: Record) -> dict[str, float] | float:
        if isinstance(item, dict):
            # Parquet gives each word every key that any word has.
            return self._by_tag([pair for pair in item.items() if pair[1] is not None])
        if not isinstance(item, list):
            return _probability(item)
        order = next((record[key] for key in LABEL_ORDER_KEYS if key in record), None)
        if isinstance(order, dict):
            order = [order.get(str(number)) for number in range(len(order))]
        order = order or self._names.in_order()
        if not isinstance(order, list) or len(order) != len(item):
            raise Unusable(f"name their {len(item)} columns with --labels")
        return self._by_tag(list(zip(map(str, order), item, strict=True)))

    def _of_line(self, tag_cell: Cell, place: InCells) -> dict[str, float] | float | None:
        """It stands after the tag, or in columns that the header names."""
        cells, column = self._cells(tag_cell, place), len(tag_cell.cells) - 1
        if joined := re.search(r"[/:]([01]\.\d+)$", cells[column] if column < len(cells) else ""):
            return _probability(joined[1])
        named = dict(zip(self._header, cells, strict=False))
        unprefixed = ((_COLUMN_PREFIX.sub("", name), cell) for name, cell in named.items())
        if pairs := [(tag, cell) for tag, cell in unprefixed if _names_a_tag(tag)]:
            return self._by_tag(pairs)
        if named:
            keys = self._of_this_system(_keys_of_probabilities(named), column)
            return _probability(named[_only(keys)]) if keys else None
        after = list(filter(_FRACTION.fullmatch, takewhile(_is_no_tag, cells[column + 1 :])))
        if len(after) > 1:
            raise Unusable("name their columns in a header")
        return _probability(after[0]) if after else None

    def _of_this_system(self, names: list[str], tag_column: int) -> list[str]:
        """Where several systems have columns, each one's confidence follows its tags."""
        systems = [n for n, name in enumerate(self._header) if names_a_prediction(name)]
        if not set(systems) - {tag_column}:
            return names
        end = min((column for column in systems if column > tag_column), default=None)
        return [name for name in names if name in self._header[tag_column:end]]

    def _cells(self, tag_cell: Cell, place: InCells) -> list[str]:
        if not place.delimiter:
            return []
        if not self._rows:
            self._header = list(place.header)
            self._rows = {row.line: row for row in word_rows(tag_cell.file, place.delimiter)}
        return self._rows[tag_cell.line].cells

    def _by_tag(self, pairs: Sequence[tuple[str, Any]]) -> dict[str, float]:
        names, values = self._names.in_order(), [_probability(value) for _, value in pairs]
        if sum(values) > _MOST_TOTAL:
            raise Unusable(f"a word's probabilities sum to {sum(values):.2f}")
        tags = []
        for tag, _ in pairs:
            if number := NUMBERED_TAG.fullmatch(tag):
                if not 0 <= int(number["number"]) < len(names):
                    raise Unusable(f"name the tag {tag} with --labels")
                tag = names[int(number["number"])]
            tags.append(in_iob2(tag))
        if None in tags:
            raise Unusable(f"their tags are not such as {OUTSIDE} and B-city")
        kept = zip(map(str, tags), values, strict=True)
        return summed((tag, value) for tag, value in kept if value >= _LEAST_KEPT)


def _by_word(
    words: Sequence[str], chances: Sequence[dict[str, float] | float | None]
) -> Iterator[StatedChance]:
    edges = pairwise(accumulate((len(unspaced(composed(word))) for word in words), initial=0))
    for (start, end), chance in zip(edges, chances, strict=False):
        if chance is not None:
            yield StatedChance(start, end, chance)


def _keys_of_probabilities(fields: dict[str, Any]) -> list[str]:
    named = (key for key in fields if _NAME.search(key) and not _NAME_OF_ANOTHER.search(key))
    return [key for key in named if fields[key] is not None]


def _names_a_tag(name: str) -> bool:
    return name == OUTSIDE or bool(_TAG_AS_A_NAME.fullmatch(name))


def _is_no_tag(cell: str) -> bool:
    return not is_plainly_a_tag(cell)


def _only(keys: Sequence[str]) -> str:
    if len(keys) > 1:
        raise Unusable(f"keep one of {' and '.join(map(repr, keys))}")
    return keys[0]


def _probability(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = -1
    if not 0 <= number <= _MOST_TOTAL:
        raise Unusable(f"{value!r:.20} is not from 0 to 1")
    return min(number, 1)
