"""A label that was left off many of the places where it belongs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scipy.special import betaincinv

from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.expected_spans import Expected, with_them_marked
from slotgauge._measures.plan.kinds.shifted_phrase import shifts_into_test
from slotgauge._measures.plan.kinds.unlabelled_stretch import in_stretches
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.step import LEAST_POINTS, Step

KIND = "missed spans"
FEWEST_MISSED = 8
# Systems and precedents mislead too, so even a sound label seems to lack up to this share.
SHARE_OF_A_SOUND_LABEL = 0.22
_DOUBT = 0.05


def steps(case: Case) -> Iterator[Step]:
    """A bare stretch and a shifted phrase have steps of their own, and do not count here."""
    if not (task := case.on_spans):
        return
    bare, shifted = set(map(id, in_stretches(case, "span"))), shifts_into_test(case)
    by_slot = defaultdict(list)
    for one in case.expected_spans:
        phrase = " ".join(one.utterance.words[one.span.start : one.span.end])
        if id(one.utterance) not in bare and phrase not in shifted:
            by_slot[one.span.slot].append(one)
    for slot, expected in by_slot.items():
        missed = [one for one in expected if not one.is_marked]
        if len(missed) < FEWEST_MISSED or not task.tested[slot]:
            continue
        least_share = betaincinv(len(missed), len(expected) - len(missed) + 1, _DOUBT)
        if least_share > SHARE_OF_A_SOUND_LABEL:
            step = _step(task, slot, missed, len(expected))
            if (step.points or 0) >= LEAST_POINTS:
                yield step


def _step(task: Mistakes, slot: str, missed: Sequence[Expected], expected: int) -> Step:
    """Such a label teaches a system to skip it, and marks the system wrong where it does not."""
    return Step(
        KIND,
        f"Mark the missed spans of {slot}",
        f"In {expected:,} places, most systems give {slot} or the same words mostly have it "
        f"elsewhere. {len(missed):,} of those have no label.",
        "Read each proposal, and mark those that are right.",
        with_them_marked(missed),
        [slot],
        task.measure,
        task.explain(lambda mistake: {mistake.right, mistake.said} == {slot, None}),
    )
