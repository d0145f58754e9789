"""What the training data holds about each test word."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import outermost, slot_of
from slotgauge._scoring.values import spans_by_slot, unseen_spans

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
    examples, texts, rows = spans_by_slot(train), set(map(copy_key, train)), []
    for utterance, unseen in zip(test, unseen_spans(train, test), strict=True):
        of_utterance = (utterance.intent, copy_key(utterance) in texts)
        of_span = [(0, False, 0)] * len(utterance.words)
        for span in outermost(utterance.spans):
            for position in span.positions:
                of_span[position] = (len(span.positions), span in unseen, examples[span.slot])
        rows += [
            (*of_utterance, word not in slots_taken, slots_taken[word], *facts)
            for word, facts in zip(utterance.words, of_span, strict=True)
        ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"intent": "str"})
