"""Matching by values: a slot and its text are right wherever the reference has them in the pool.

The outcome is written as spans, so that one set of counts serves both ways of matching. A right
value becomes the span that it matched. A false one is put where it tells most about the error.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Value
from slotgauge._model.spans import Span, in_order
from slotgauge._scoring.pools import Pool, PoolText, Values, folded

Synonyms = Sequence[Sequence[str]]  # pairs of a text and its canonical value
Placed = tuple[int, Span]  # after the number of its utterance

_AS_JSON_WRITES_IT = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?")
_IN_DIGITS = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:,\d{3})+)?(?:\.\d+)?(?<=\d)")


class FalseValue(NamedTuple):
    """`span` is None for a stray. `is_absent` says that the text lacks the value."""

    number: int
    value: Value
    span: Span | None
    is_absent: bool


class _Label(NamedTuple):
    """A span of the reference, and each folded text or number that is right for it."""

    number: int
    span: Span
    accepts: set[str | Decimal]


class ValueMatcher:
    """`reference` has only the spans that count. With `is_distinct`, each value counts once."""

    def __init__(
        self,
        given: Sequence[Utterance],
        pools: Sequence[Pool],
        is_distinct: bool,
        synonyms: Synonyms,
    ) -> None:
        self._given, self._pools, self._is_distinct = given, pools, is_distinct
        self._canonical = defaultdict[str, set[str]](set)
        for text, value in synonyms:
            self._canonical[folded(text)].add(folded(value))
        self.reference = list(given)
        for pool in pools:
            if any(given[number].values is not None for number in pool):
                self._take_listed_values(pool)
        self._labels = [self._labels_of(pool) for pool in pools]
        if is_distinct:
            kept = _by_utterance(len(given), (one[:2] for its in self._labels for one in its))
            self.reference = [
                replace(u, spans=its) for u, its in zip(self.reference, kept, strict=True)
            ]

    def matched(self, values: Values) -> tuple[list[tuple[Span, ...]], list[FalseValue]]:
        """Return each utterance's spans, right and false, and the false values."""
        spans: list[Placed] = []
        false: list[FalseValue] = []
        for pool, labels in zip(self._pools, self._labels, strict=True):
            said = [(number, value) for number in pool for value in values[number]]
            if self._is_distinct:
                said = list({(v.slot, folded(v.text)): (n, v) for n, v in reversed(said)}.values())
            # Their order says nothing.
            said.sort(key=lambda one: (one[1].slot, folded(one[1].text)))
            right_for = _labels_for([value for _, value in said], labels)
            partners = _maximum_matching(right_for, labels)
            spans += [labels[partner][:2] for partner in partners if partner >= 0]
            # Another spelling of a value that counts once is a repeat, and no error.
            wrong = [
                one
                for one, partner, its in zip(said, partners, right_for, strict=True)
                if partner < 0 and not (self._is_distinct and its)
            ]
            if wrong:
                false += self._placed(pool, wrong, labels, set(partners))
        spans += [(one.number, one.span) for one in false if one.span]
        return _by_utterance(len(values), spans), false

    def _take_listed_values(self, pool: Pool) -> None:
        """Give each value that the reference lists a span, on added words if it has no place."""
        free = defaultdict[tuple[str, str], list[Placed]](list)
        for number in reversed(pool):
            for span in reversed(self._given[number].spans):
                free[span.slot, _folded_words(self._given[number], span)].append((number, span))
        words = {number: list(self._given[number].words) for number in pool}
        spans: dict[int, list[Span]] = {number: [] for number in pool}
        for listed_in in pool:
            u = self._given[listed_in]
            for slot, text in values_of(u, u.spans) if u.values is None else u.values:
                if places := free[slot, folded(text)]:
                    number, span = places.pop()
                else:
                    number, end = listed_in, len(words[listed_in])
                    span = Span(end, end + 1, slot)
                    words[number].append(text)
                spans[number].append(span)
        for n in pool:
            self.reference[n] = replace(self._given[n], words=(*words[n],), spans=(*spans[n],))

    def _labels_of(self, pool: Pool) -> list[_Label]:
        labels: dict[object, _Label] = {}
        for number in pool:
            for span in self.reference[number].spans:
                text = _folded_words(self.reference[number], span)
                canonical = {folded(span.value)} if span.value else self._canonical.get(text, set())
                key = (span.slot, min(canonical or {text})) if self._is_distinct else len(labels)
                texts = {text, *canonical}
                numbers = (
                    Decimal(one.replace(",", "")) for one in texts if _IN_DIGITS.fullmatch(one)
                )
                labels.setdefault(key, _Label(number, span, set())).accepts.update(texts, numbers)
        return list(labels.values())

    def _placed(
        self, pool: Pool, wrong: Sequence[tuple[int, Value]], labels: list[_Label], found: set[int]
    ) -> Iterator[FalseValue]:
        """A false value goes on a missed span that has its text, or else across one, if it can."""
        text = PoolText(self._given, pool)
        missed = {n: label for n, label in enumerate(labels) if n not in found}
        taken = {(label.number, label.span) for label in labels}
        with_text = _labels_for([value for _, value in wrong], labels, in_any_slot=True)
        for (number, value), its in zip(wrong, with_text, strict=True):
            on_labels = [
                (missed[n].number, missed[n].span._replace(slot=value.slot, value=None))
                for n in its
                if n in missed
            ]
            in_text = [
                (n, Span(*words, value.slot)) for n, words in text.places(folded(value.text))
            ]
            place = next((one for one in on_labels if one not in taken), None) or max(
                (one for one in in_text if one not in taken),
                key=lambda one: any(_overlap(one, label) for label in missed.values()),
                default=None,
            )
            if place:
                taken.add(place)
                missed.pop(
                    next((n for n, label in missed.items() if _overlap(place, label)), -1), None
                )
                yield FalseValue(place[0], value, place[1], False)
            else:
                yield FalseValue(number, value, None, not its and folded(value.text) not in text)


def values_of(utterance: Utterance, spans: Iterable[Span]) -> list[Value]:
    return [Value(span.slot, words_of(utterance, span)) for span in spans]


def words_of(utterance: Utterance, span: Span) -> str:
    """Return a span's words as the text spaces them."""
    if span.end - span.start == 1:
        return utterance.words[span.start]
    offsets = utterance.offsets
    return " ".join(utterance.text[offsets[a][0] : offsets[b - 1][1]] for a, b in span.pieces)


def _folded_words(utterance: Utterance, span: Span) -> str:
    return folded("".join(utterance.words[position] for position in span.positions))


def _labels_for(
    values: Sequence[Value], labels: Sequence[_Label], in_any_slot: bool = False
) -> list[list[int]]:
    """Return, for each value, the numbers of the labels that it is right for."""
    accepting = defaultdict[str | Decimal, list[int]](list)
    for number, label in enumerate(labels):
        for form in label.accepts:
            accepting[form].append(number)
    found = []
    for slot, text in values:
        numbers = set(accepting.get(form := folded(text), ()))
        if _AS_JSON_WRITES_IT.fullmatch(form):
            numbers.update(accepting.get(Decimal(form), ()))
        found.append([n for n in sorted(numbers) if in_any_slot or labels[n].span.slot == slot])
    return found


def _maximum_matching(right_for: Sequence[Sequence[int]], labels: Sequence[_Label]) -> list[int]:
    """Return each value's label, or -1, so that as many as possible have one of their own."""
    free, partners = set(range(len(labels))), []
    for its in right_for:
        partners.append(next((label for label in its if label in free), -1))
        free.discard(partners[-1])
    is_blocked = any(its and partner < 0 for its, partner in zip(right_for, partners, strict=True))
    if not is_blocked or all(free.isdisjoint(its) for its in right_for):
        return partners
    from scipy.sparse import csr_array  # slow to import, and seldom needed
    from scipy.sparse.csgraph import maximum_bipartite_matching

    edges = [(value, label) for value, its in enumerate(right_for) for label in its]
    graph = csr_array(
        ([1] * len(edges), tuple(zip(*edges, strict=True))), (len(right_for), len(labels))
    )
    return list(maximum_bipartite_matching(graph, perm_type="column").tolist())


def _overlap(place: Placed, label: _Label) -> bool:
    number, span = place
    return number == label.number and span.start < label.span.end and label.span.start < span.end


def _by_utterance(size: int, placed: Iterable[Placed]) -> list[tuple[Span, ...]]:
    spans: list[list[Span]] = [[] for _ in range(size)]
    for number, span in placed:
        spans[number].append(span)
    return list(map(in_order, spans))
