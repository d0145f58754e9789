"""Matching the utterances of two versions of a corpus, whatever their order and tokenisation."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from slotgauge._io.decoding.identity import has_made_id
from slotgauge._model.corpus import Utterance, unspaced, unspaced_spans
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Span


class DiffEntry(NamedTuple):
    """One utterance, or the sentences of a long text that the other version has whole.

    `number` is the first one's place in its corpus, and `spans` count `characters`.
    """

    number: int
    utterances: Sequence[Utterance]
    characters: str
    spans: frozenset[Span]
    intent: str | None
    split: str | None
    id: str | None  # if the file gave one

    def text_of(self, span: Span) -> str:
        return "".join(self.characters[start:end] for start, end in span.pieces)

    @property
    def valued(self) -> frozenset[tuple[Span, str]]:
        """The spans whose canonical value is not just their words, each with that value."""
        return frozenset(
            (span, span.value)
            for span in self.spans
            if span.value is not None and unspaced(span.value) != self.text_of(span)
        )

    def __str__(self) -> str:
        return " ".join(map(str, self.utterances))


class Pairing(NamedTuple):
    pairs: list[tuple[DiffEntry, DiffEntry]]
    removed: list[DiffEntry]
    added: list[DiffEntry]


# An id alone comes last, since many files just number their rows.
_KEYS: tuple[Callable[[DiffEntry], Hashable], ...] = (
    lambda e: e.id and (e.id, e.characters, e.split),
    lambda e: (e.characters, e.spans, e.valued, e.intent, e.split),
    lambda e: e.id and (e.id, e.characters),
    lambda e: (e.characters, e.split),
    lambda e: (e.characters, e.spans, e.valued, e.intent),
    lambda e: e.characters,
    lambda e: e.id and (e.id, e.split),
    lambda e: e.id,
)


def matched(old: Sequence[Utterance], new: Sequence[Utterance]) -> Pairing:
    """Copies of a text are paired so that as little as possible has changed."""
    old_texts, new_texts = ({unspaced(u.text) for u in side} for side in (old, new))
    removed, added, pairs = list(_entries(old, new_texts)), list(_entries(new, old_texts)), []
    for key_of in _KEYS:
        waiting: dict[Hashable, deque[DiffEntry]] = defaultdict(deque)
        for entry in removed:
            waiting[key_of(entry)].append(entry)
        unpaired = []
        for entry in added:
            if (key := key_of(entry)) and waiting.get(key):
                pairs.append((waiting[key].popleft(), entry))
            else:
                unpaired.append(entry)
        removed, added = [entry for left in waiting.values() for entry in left], unpaired
        removed.sort(key=lambda entry: entry.number)
    return Pairing(sorted(pairs, key=lambda pair: pair[1].number), removed, added)


def _entries(utterances: Sequence[Utterance], other_texts: Collection[str]) -> Iterator[DiffEntry]:
    def record_of(number: int) -> object:
        origin = utterances[number].origin
        return (origin.file, origin.record, utterances[number].split) if origin else number

    for _, run in groupby(range(len(utterances)), record_of):
        numbers = list(run)
        sentences = utterances[numbers[0] : numbers[-1] + 1]
        if len(numbers) == 1 or "".join(unspaced(u.text) for u in sentences) in other_texts:
            yield _entry(numbers[0], sentences)
        else:
            yield from (_entry(number, [utterances[number]]) for number in numbers)


def _entry(number: int, utterances: Sequence[Utterance]) -> DiffEntry:
    first, characters = utterances[0], "".join(unspaced(u.text) for u in utterances)
    spans, own_id = frozenset(unspaced_spans(utterances)), None if has_made_id(first) else first.id
    return DiffEntry(
        number, utterances, characters, spans, normal_intent(first.intent), first.split, own_id
    )
