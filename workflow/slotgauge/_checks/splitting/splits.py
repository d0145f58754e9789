"""Drawing the splits, and leaving out the utterances that would still leak."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from slotgauge._checks.leaks import PAIRS, PATTERN, find_leaks
from slotgauge._checks.splitting.balancing import balanced, unlike
from slotgauge._checks.splitting.bundles import Bundles, bundles_of, links_of, values_in
from slotgauge._model.corpus import Utterance, slots_in
from slotgauge._model.intents import normal_intent
from slotgauge._model.tasks import has_groups

Splits = list[str | None]  # for each utterance; None leaves it out

_BUNDLES_IN_A_SPLIT = 20  # at least, unless groups are larger than that allows
_FEWEST_IN_A_BUNDLE = 10
_ATTEMPTS = 3
_DRAWS, _MANY_LEFT_OUT = 5, 0.05
_MOST_LABELS_BALANCED = 400
# What the size of a test set assumes. These are a rule of thumb, and were not measured.
_SHARE_DISPUTED, _LIKENESS_IN_A_GROUP = 0.1, 0.1
_STANDARD_ERRORS = 2.8  # found four times in five, at the 5% level


class SplitRules(NamedTuple):
    shares: Mapping[str, float]  # by split, with train first
    seed: int
    with_patterns: bool = True
    held_out_slots: Collection[str] = ()  # their values in dev and test are not in training


def splits_for(utterances: Sequence[Utterance], rules: SplitRules) -> Splits:
    """An utterance of dev or test that would still leak is left out."""
    links = list(links_of(utterances, rules.with_patterns, rules.held_out_slots))
    most, rng = _largest_bundle(utterances, links, rules), np.random.default_rng(rules.seed)
    first = _drawn(utterances, links, most, rules, rng)
    if first.count(None) <= _MANY_LEFT_OUT * len(utterances):
        return first
    # The search can only guess which utterances will be left out, so it is judged afterwards.
    others = [_drawn(utterances, links, most, rules, rng) for _ in range(_DRAWS - 1)]
    return min([first, *others], key=lambda splits: _imbalance(utterances, splits, rules))


def _imbalance(utterances: Sequence[Utterance], splits: Splits, rules: SplitRules) -> float:
    if not set(splits).issuperset(rules.shares):
        return math.inf
    spans = Counter(
        (split, span.slot) for u, split in zip(utterances, splits, strict=True) for span in u.spans
    )
    slots = slots_in(utterances)
    return unlike(np.array([[[spans[name, slot] for slot in slots] for name in rules.shares]]))[0]


def _drawn(
    utterances: Sequence[Utterance],
    links: list[list[int]],
    most: int,
    rules: SplitRules,
    rng: np.random.Generator,
) -> Splits:
    for _ in range(_ATTEMPTS):
        bundles = bundles_of(utterances, links, most)
        splits = _assigned(utterances, bundles, rules, rng)
        leaks = _leaks(utterances, splits, rules)
        # In a corpus of templates, some long near copies are found only now.
        if not (unforeseen := [list(pair) for pair in leaks if not bundles.is_exposed[pair[0]]]):
            break
        links += unforeseen
    while leaks:
        for number, _ in leaks:
            splits[number] = None
        leaks = _leaks(utterances, splits, rules)
    return splits


def spans_to_detect(gap: float, utterances: Sequence[Utterance]) -> int:
    """Return how many spans a test set needs. Without spans, count utterances for an accuracy."""
    sizes = Counter[object]()
    has_spans, by_group = any(u.spans for u in utterances), has_groups(utterances)
    for number, u in enumerate(utterances):
        sizes[u.group if by_group and u.group else number] += len(u.spans) if has_spans else 1
    usual_size = sum(size**2 for size in sizes.values()) / sizes.total()
    inflation = 1 + (usual_size - 1) * _LIKENESS_IN_A_GROUP
    return math.ceil(_SHARE_DISPUTED * inflation * (100 * _STANDARD_ERRORS / gap) ** 2)


def _largest_bundle(
    utterances: Sequence[Utterance], links: Sequence[list[int]], rules: SplitRules
) -> int:
    """Small bundles balance best, but a corpus made from a few templates needs larger ones."""
    smallest = min(rules.shares.values()) * len(utterances)
    most = max(round(smallest / _BUNDLES_IN_A_SPLIT), min(_FEWEST_IN_A_BUNDLE, round(smallest)))
    if has_groups(utterances):
        return most
    share_exposed = bundles_of(utterances, links, most).is_exposed.mean()
    return most if share_exposed <= rules.shares["train"] else round(2 * smallest)


def _assigned(
    utterances: Sequence[Utterance], bundles: Bundles, rules: SplitRules, rng: np.random.Generator
) -> Splits:
    labels = [
        ["", *(f"slot {span.slot}" for span in u.spans), f"intent {normal_intent(u.intent)}"]
        for u in utterances
    ]
    commonest = Counter(label for own in labels for label in own).most_common(_MOST_LABELS_BALANCED)
    column_of = {label: n for n, label in enumerate(dict.fromkeys(["", *dict(commonest)]))}
    in_training, held_out = np.zeros((2, bundles.numbers.max() + 1, len(column_of)))
    for own, bundle, is_exposed in zip(labels, bundles.numbers, bundles.is_exposed, strict=True):
        for column in (column_of[label] for label in own if label in column_of):
            in_training[bundle, column] += 1
            held_out[bundle, column] += not is_exposed
    names, shares = list(rules.shares), np.array(list(rules.shares.values()))
    is_slot = np.array([label.startswith("slot ") for label in column_of]) & has_groups(utterances)
    chosen = balanced(in_training, held_out, is_slot, shares, rng)
    return [names[split] for split in chosen[bundles.numbers]]


def _leaks(
    utterances: Sequence[Utterance], splits: Splits, rules: SplitRules
) -> list[tuple[int, int]]:
    """Return each utterance that leaks, with one that gives it away."""
    numbers = {
        name: [n for n, split in enumerate(splits) if split == name] for name in rules.shares
    }
    number_of, leaks = {id(utterance): n for n, utterance in enumerate(utterances)}, []
    for later, earlier in (pair for pair in PAIRS if set(pair) <= numbers.keys()):
        sides = ([utterances[n] for n in numbers[name]] for name in (later, earlier))
        leaks += [
            (numbers[later][leak.number], number_of[id(leak.source)])
            for leak in find_leaks(*sides)
            if rules.with_patterns or leak.kind != PATTERN
        ]
    seen = {v: n for n in numbers["train"] for v in values_in(utterances[n], rules.held_out_slots)}
    for number in (n for name in numbers if name != "train" for n in numbers[name]):
        values = values_in(utterances[number], rules.held_out_slots)
        leaks += [(number, seen[value]) for value in values if value in seen]
    return leaks
