"""What the training data holds about each test word."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, slot_of

_COLUMNS = [
    "intent",
    "in_training",
    "unseen_word",
    "train_slots",
    "span_length",
    "unseen_value",
    "slot_examples",
]


def describe(train: Sequence[Utterance], test: Sequence[Utterance]) -> pd.DataFrame:
    """Return a row for each test word; docs/results.md explains the columns."""
    uses = {pair for u in train for pair in zip(u.words, map(slot_of, u.tags), strict=True)}
    slots_taken = Counter(word for word, _ in uses)
    values = {value_of(utterance, span) for utterance in train for span in utterance.spans}
    examples = Counter(span.slot for utterance in train for span in utterance.spans)
    texts = set(map(copy_key, train))
    rows = []
    for utterance in test:
        of_utterance = (utterance.intent, copy_key(utterance) in texts)
        of_span = [(0, False, 0)] * len(utterance.words)
        for span in utterance.spans:
            length = span.end - span.start
            facts = (length, value_of(utterance, span) not in values, examples[span.slot])
            of_span[span.start : span.end] = [facts] * length
        rows += [
            (*of_utterance, word not in slots_taken, slots_taken[word], *facts)
            for word, facts in zip(utterance.words, of_span, strict=True)
        ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"intent": "str"})


def value_of(utterance: Utterance, span: Span) -> tuple[str, str]:
    return span.slot, " ".join(utterance.words[span.start : span.end]).casefold()
