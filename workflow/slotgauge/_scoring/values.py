"""A span's value is its slot with its words, whatever their case."""

from collections import Counter
from collections.abc import Iterable, Sequence

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span


def value_of(utterance: Utterance, span: Span) -> tuple[str, str]:
    return span.slot, " ".join(utterance.words[n] for n in span.positions).casefold()


def unseen_spans(train: Sequence[Utterance], test: Sequence[Utterance]) -> list[set[Span]]:
    """Return the spans of each test utterance whose value training lacks."""
    seen = {value_of(utterance, span) for utterance in train for span in utterance.spans}
    return [{span for span in u.spans if value_of(u, span) not in seen} for u in test]


def spans_by_slot(utterances: Iterable[Utterance]) -> Counter[str]:
    return Counter(span.slot for utterance in utterances for span in utterance.spans)
