"""Planting in a corpus each cause that the plan can name.

A planter returns None if the corpus has no label that is common enough to plant the cause in.
"""

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from slotgauge import Utterance

COMMON = 0.05  # of the tested utterances, which have a label that a cause is planted in
SHARE_MISSED, SHARE_WIPED, SHARE_COPIED = 0.35, 0.25, 0.4
SHARE_IN_CONFLICT, SHARE_MISSPELT = 0.05, 0.15
EXAMPLES_LEFT, FEWEST_MENTIONS = 4, 8


class Planted(NamedTuple):
    """A step names the cause if it has the right kind and one of these `labels`, if any."""

    utterances: list[Utterance]
    labels: frozenset[str] = frozenset()


def slots_of(utterance):
    return {span.slot for span in utterance.spans}


def intents_of(utterance):
    return {utterance.intent} - {None}


def labels_of(utterance):
    return slots_of(utterance) | intents_of(utterance)


def common(utterances, labels, rng, at_most=1.0):
    """Return the common labels in a random order."""
    test = [u for u in utterances if u.split != "train"]
    counts = Counter(label for u in test for label in labels(u))
    known = {label for u in utterances if u.split != "test" for label in labels(u)}
    found = sorted(one for one in known if COMMON <= counts[one] / len(test) <= at_most)
    return rng.sample(found, len(found))


def missed_spans(utterances, rng):
    for slot in common(utterances, slots_of, rng):
        kept = [
            tuple(s for s in u.spans if s.slot != slot or rng.random() > SHARE_MISSED)
            for u in utterances
        ]
        changed = [replace(u, spans=spans) for u, spans in zip(utterances, kept, strict=True)]
        return Planted(changed, frozenset({slot}))
    return None


def unlabelled_stretch(utterances, rng):
    train = sum(u.split != "test" for u in utterances)
    length = round(SHARE_WIPED * train)
    start = rng.randrange(train - length)
    wiped = [replace(u, spans=()) for u in utterances[start : start + length]]
    return Planted([*utterances[:start], *wiped, *utterances[start + length :]])


def misspelt_slot(utterances, rng):
    for slot in common(utterances, slots_of, rng):

        def slip(span, slot=slot):
            slips = span.slot == slot and rng.random() < SHARE_MISSPELT
            return span._replace(slot=slot.swapcase()) if slips else span

        changed = [replace(u, spans=tuple(map(slip, u.spans))) for u in utterances]
        return Planted(changed, frozenset({slot.swapcase()}))
    return None


def twin_intents(utterances, rng):
    """Some of an intent's utterances get a second name."""
    for intent in common(utterances, intents_of, rng):
        share, twin = rng.uniform(0.3, 0.5), f"{intent}_2"
        changed = [
            replace(u, intent=twin) if u.intent == intent and rng.random() < share else u
            for u in utterances
        ]
        return Planted(changed, frozenset({twin}))
    return None


def mixed_intent(utterances, rng):
    """Two intents get one name."""
    if len(intents := common(utterances, intents_of, rng)) < 2:
        return None
    changed = [replace(u, intent=intents[0]) if u.intent == intents[1] else u for u in utterances]
    return Planted(changed, frozenset(intents[:1]))


def starved(utterances, rng, left):
    """Other labels may lose most of their examples with the chosen one. Each of them counts."""
    if all(u.split is None for u in utterances):
        return None
    for labels in rng.sample([slots_of, intents_of], 2):
        for label in common(utterances, labels, rng, at_most=0.3):
            rows = [
                n for n, u in enumerate(utterances) if u.split == "train" and label in labels(u)
            ]
            gone = set(rng.sample(rows, max(len(rows) - left, 0)))
            kept = [u for row, u in enumerate(utterances) if row not in gone]
            before, after = (
                Counter(one for u in part if u.split == "train" for one in labels_of(u))
                for part in (utterances, kept)
            )
            lost = {one for one in before if after[one] <= (before[one] / 4 if left else 0)}
            return Planted(kept, frozenset(lost | {label}))
    return None


def few_examples(utterances, rng):
    return starved(utterances, rng, EXAMPLES_LEFT)


def unseen_label(utterances, rng):
    return starved(utterances, rng, 0)


def shifted_phrase(utterances, rng):
    """The test set gives a phrase another slot, or none."""

    def mentions(split):
        part = (u for u in utterances if u.split == split)
        return Counter((u.words[s.start : s.end], s.slot) for u in part for s in u.spans)

    both = mentions("train") & mentions("test")
    if not (frequent := sorted(one for one in both if both[one] >= FEWEST_MENTIONS)):
        return None
    phrase, slot = rng.choice(frequent)
    others = sorted({slot for _, slot in both} - {slot})
    other = rng.choice(others) if others and rng.random() < 0.5 else None

    def relabelled(u):
        own = [span for span in u.spans if u.words[span.start : span.end] == phrase]
        new = [span._replace(slot=other) for span in own if other]
        return replace(u, spans=(*(span for span in u.spans if span not in own), *new))

    changed = [relabelled(u) if u.split == "test" else u for u in utterances]
    return Planted(changed, frozenset({" ".join(phrase)}))


def copies(utterances, rng):
    if not (train := [u for u in utterances if u.split == "train"]):
        return None
    copied = rng.sample(train, round(SHARE_COPIED * (len(utterances) - len(train))))
    return Planted([*utterances, *(replace(u, split="test") for u in copied)])


def conflicts(utterances, rng):
    """Some utterances stand again in their split, with another intent or without a span."""
    intents = sorted({u.intent for u in utterances} - {None})

    def otherwise(u):
        if u.intent and len(intents) > 1:
            return replace(u, intent=rng.choice([one for one in intents if one != u.intent]))
        return replace(u, spans=tuple(rng.sample(u.spans, len(u.spans) - 1)))

    labelled = [u for u in utterances if u.spans or (u.intent and len(intents) > 1)]
    again = rng.sample(labelled, round(SHARE_IN_CONFLICT * len(labelled)))
    return Planted([*utterances, *map(otherwise, again)])


# By the kind of step that should name each.
CAUSES = {
    "missed spans": missed_spans,
    "twin intents": twin_intents,
    "mixed intent": mixed_intent,
    "few examples": few_examples,
    "unseen label": unseen_label,
    "shifted phrase": shifted_phrase,
    "copies": copies,
    "conflicts": conflicts,
    "unlabelled stretch": unlabelled_stretch,
    "misspelt slot": misspelt_slot,
}


def plant(cause, utterances, seed):
    return CAUSES[cause](utterances, random.Random(f"{cause} {seed}"))
