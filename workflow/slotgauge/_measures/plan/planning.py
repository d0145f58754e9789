"""The steps that a corpus calls for, in order."""

from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.kinds import (
    conflicts,
    copies,
    few_examples,
    missed_spans,
    misspelt_slot,
    mixed_intent,
    shifted_phrase,
    twin_intents,
    unlabelled_stretch,
    unseen_label,
    warnings,
)
from slotgauge._measures.plan.step import Step

MOST_STEPS = 5
# An error counts towards the first kind that explains it, so the surest kinds come first.
_KINDS = (
    copies,
    misspelt_slot,
    unseen_label,
    unlabelled_stretch,
    conflicts,
    shifted_phrase,
    twin_intents,
    few_examples,
    missed_spans,
    mixed_intent,
    warnings,
)
KINDS_THAT_DOUBT_LABELS = frozenset(
    kind.KIND
    for kind in (
        misspelt_slot,
        unlabelled_stretch,
        conflicts,
        shifted_phrase,
        twin_intents,
        missed_spans,
    )
)


def every_step(case: Case) -> list[Step]:
    found = [step for kind in _KINDS for step in kind.steps(case)]
    return sorted(found, key=lambda step: -(step.points or 0))
