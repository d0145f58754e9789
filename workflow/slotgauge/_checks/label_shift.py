"""Labels whose use differs between two splits by more than chance, and by enough to matter.

Mentions cluster in documents, so chance is that of dealing out whole documents at random.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from slotgauge._checks.phrases import labelled_phrases, unlabelled_mentions
from slotgauge._model.corpus import SPLITS, Corpus, Utterance, Words
from slotgauge._model.intents import normal_intent
from slotgauge._model.scope import scope_of
from slotgauge._model.spans import OUTSIDE

FALSE_ALARMS = 0.05  # the most chance of any finding in a corpus whose splits are alike
LEAST_ODDS_RATIO, LEAST_GAP = 2, 0.01
LEAST_GAP_OF_A_PHRASE = 0.4
FEWEST_MENTIONS = 5
_KINDS = 3
_LONGEST_PASSAGE, _FEWEST_PASSAGES = 20, 100
_TILTS = np.geomspace(1e-4, 30, 60)

Kind = Literal["slot", "intent", "phrase"]


class Shift(NamedTuple):
    """In `split`, `label` has `uses` of the `total` spans, intents or mentions of `phrase`.

    A phrase that is in no span has the label O. `p_value` allows for the number of tests, and the
    place is that of the label's first use in `split`, or else in the other.
    """

    kind: Kind
    label: str
    phrase: str | None
    split: str
    uses: int
    total: int
    other_split: str
    other_uses: int
    other_total: int
    p_value: float
    file: str
    line: int

    def __str__(self) -> str:
        things = {"slot": "spans", "intent": "utterances", "phrase": "mentions"}[self.kind]
        shares = (
            f"{100 * self.uses / self.total:.1f}% of {self.split}'s {things} ({self.uses:,} of "
            f"{self.total:,}), but {100 * self.other_uses / self.other_total:.1f}% of "
            f"{self.other_split}'s ({self.other_uses:,} of {self.other_total:,})"
        )
        if self.kind == "phrase":
            label = "unlabelled" if self.label == OUTSIDE else self.label
            return f'"{self.phrase}" is {label} in {shares}'
        return f"{self.label} has {shares}"


class _Uses:
    """The label of each of a split's spans, intents or mentions, and its utterance's number."""

    def __init__(self) -> None:
        self.labels: list[str] = []
        self.numbers: list[int] = []

    def add(self, label: str, number: int) -> None:
        self.labels.append(label)
        self.numbers.append(number)


_Subject = tuple[Kind, Words]  # the words are a phrase's


def label_shifts(corpus: Corpus) -> list[Shift]:
    """Compare the first split, which is training, with each other. The surest come first."""
    parts = {name: part for name in SPLITS if (part := corpus.split(name))}
    if len(parts) < 2:
        return []
    first, *others = parts
    counts = labelled_phrases(corpus.utterances)
    phrases = {phrase for phrase, count in counts.items() if count >= FEWEST_MENTIONS}
    out_of_scope = scope_of(corpus).labels
    uses = {name: _uses_in(part, phrases, out_of_scope) for name, part in parts.items()}
    shifts: list[Shift] = []
    for name in others:
        pair = {name: parts[name], first: parts[first]}
        shifts += _shifts(pair, uses[name], uses[first], _KINDS * len(others))
    return sorted(shifts, key=lambda shift: (shift.kind == "phrase", shift.p_value))


def _uses_in(
    utterances: Sequence[Utterance], phrases: set[Words], out_of_scope: Sequence[str]
) -> dict[_Subject, _Uses]:
    """A test set of real traffic has more out of scope than training, and should."""
    uses = defaultdict[_Subject, _Uses](_Uses)
    slots, intents = uses["slot", ()], uses["intent", ()]
    for number, utterance in enumerate(utterances):
        if (intent := normal_intent(utterance.intent)) and intent not in out_of_scope:
            intents.add(intent, number)
        for span in utterance.spans:
            slots.add(span.slot, number)
            if (phrase := utterance.words[span.start : span.end]) in phrases:
                uses["phrase", phrase].add(span.slot, number)
    for number, phrase in unlabelled_mentions(utterances, phrases):
        uses["phrase", phrase].add(OUTSIDE, number)
    return uses


def _shifts(
    pair: Mapping[str, Sequence[Utterance]],
    here: Mapping[_Subject, _Uses],
    there: Mapping[_Subject, _Uses],
    families: int,
) -> Iterator[Shift]:
    """Each kind and each pair of splits is a family of tests, with an equal part of the alarms."""
    (split, utterances), (other_split, others) = pair.items()
    documents = [_documents(part, len(utterances) + len(others)) for part in pair.values()]
    tests, large = Counter[Kind](), []
    for subject in filter(there.__contains__, here):
        both = here[subject], there[subject]
        if min(len(uses.labels) for uses in both) >= FEWEST_MENTIONS:
            counts, other_counts = (Counter(uses.labels) for uses in both)
            tests[subject[0]] += len(counts | other_counts) - (subject[0] == "phrase")
            large += [(subject, label) for label in _far_apart(subject[0], counts, other_counts)]
    for (kind, phrase), label in large:
        own, other = here[kind, phrase], there[kind, phrase]
        p_value = _chance(label, (own, other), documents) * tests[kind] * families
        if p_value <= FALSE_ALARMS:
            uses, part = (own, utterances) if label in own.labels else (other, others)
            example = part[uses.numbers[uses.labels.index(label)]]
            yield Shift(
                *(kind, label, " ".join(phrase) or None),
                *(split, own.labels.count(label), len(own.labels)),
                *(other_split, other.labels.count(label), len(other.labels)),
                *(p_value, example.origin.file if example.origin else "", example.line),
            )


def _far_apart(kind: Kind, counts: Counter[str], others: Counter[str]) -> Iterator[str]:
    """A phrase counts only if its commonest label is another in each split."""
    total, other_total = counts.total(), others.total()
    if kind == "phrase":
        [(label, count)] = counts.most_common(1)
        gap = count / total - others[label] / other_total
        if gap >= LEAST_GAP_OF_A_PHRASE and others[label] < max(others.values()):
            yield label
        return
    for label in counts | others:
        low, high = sorted([counts[label] / total, others[label] / other_total])
        if high - low >= LEAST_GAP and high * (1 - low) >= LEAST_ODDS_RATIO * low * (1 - high):
            yield label


def _documents(utterances: Sequence[Utterance], size_of_both: int) -> np.ndarray:
    """Number each utterance's document.

    Running text often has documents that its file does not mark, so short passages stand in for
    them. An utterance with an intent and no group stands alone.
    """
    has_groups = len({utterance.group for utterance in utterances} - {None}) > 1
    length = max(1, min(_LONGEST_PASSAGE, size_of_both // _FEWEST_PASSAGES))
    numbers: dict[Hashable, int] = {}
    keys = (
        u.group if has_groups and u.group else -1 - row if u.intent else row // length
        for row, u in enumerate(utterances)
    )
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _chance(label: str, both: Sequence[_Uses], documents: Sequence[np.ndarray]) -> float:
    """Bound the chance of so large a gap, either way, if documents fell into splits at random.

    This is Chernoff's bound. Unlike a normal curve, it holds for rare labels and uneven documents.
    """
    share = sum(uses.labels.count(label) for uses in both) / sum(len(u.labels) for u in both)
    excesses = []  # of each document's uses of the label, over its share
    for uses, numbers in zip(both, documents, strict=True):
        _, own = np.unique(numbers[uses.numbers], return_inverse=True)
        excesses.append(np.bincount(own, [(one == label) - share for one in uses.labels]))
    observed, part = excesses[0].sum(), len(excesses[0]) / sum(map(len, excesses))
    values, times = np.unique(np.concatenate(excesses) * np.sign(observed), return_counts=True)
    terms = np.logaddexp(np.log(1 - part), np.log(part) + np.outer(_TILTS, values))
    return 2 * float(np.exp(np.min(terms @ times - _TILTS * abs(observed))))
