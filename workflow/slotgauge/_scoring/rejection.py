"""How well a system rejects what is out of scope, as it answered and at other thresholds.

The reference is as `Scope.merged` gives it, and an output as `Scope.answers` does.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slotgauge._errors import SlotgaugeError
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.outputs import SystemOutput, Systems
from slotgauge._model.scope import Scope
from slotgauge._scoring.scores import ACCURACY, percent

Floats = NDArray[np.float64]

IN_SCOPE, RECALL, PRECISION = "in_scope_accuracy", "out_of_scope_recall", "out_of_scope_precision"
SHARES = (ACCURACY, IN_SCOPE, RECALL, PRECISION)
AUROC = "out_of_scope_auroc"
# Many classifiers are sure of nearly everything, so the last steps are smaller.
THRESHOLDS = (*(tenths / 10 for tenths in range(10)), 0.95, 0.99)


class Outcomes(NamedTuple):
    """Each array has a number from 0 to 1 for each utterance. All are 0 for an unlabelled one.

    `right` is for a right intent, and not for a right rejection. A missing confidence is NaN.
    """

    in_scope: Floats
    out_of_scope: Floats
    right: Floats
    rejected: Floats
    confidences: Floats

    @classmethod
    def of(cls, reference: Sequence[Utterance], output: SystemOutput, scope: Scope) -> Self:
        labels = np.array(intents_of(reference), dtype=object)
        said = np.array(output.intents, dtype=object)
        is_labelled, is_out = labels.astype(bool), labels == scope.label
        is_in = is_labelled & ~is_out
        stated = np.array(output.confidences or [None] * len(labels), dtype=float)
        return cls(
            in_scope=1.0 * is_in,
            out_of_scope=1.0 * is_out,
            right=1.0 * (is_in & (said == labels)),
            rejected=1.0 * (is_labelled & (said == scope.label)),
            confidences=np.where(is_labelled & said.astype(bool), stated, np.nan),
        )

    def shares(self) -> dict[str, tuple[Floats, Floats]]:
        """Return each figure as the utterances' counts of its part and of its whole."""
        caught = self.rejected * self.out_of_scope
        return {
            ACCURACY: (self.right + caught, self.in_scope + self.out_of_scope),
            IN_SCOPE: (self.right, self.in_scope),
            RECALL: (caught, self.out_of_scope),
            PRECISION: (caught, self.rejected),
        }

    def figures(self) -> dict[str, Any]:
        """A share of nothing is None."""
        return {
            name: percent(float(parts.sum()), float(wholes.sum())) if wholes.any() else None
            for name, (parts, wholes) in self.shares().items()
        } | {"rejected": self.rejections}

    @property
    def rejections(self) -> int:
        return round(self.rejected.sum())

    def rejecting(self, count: int) -> Self | None:
        """Reject the least confident answers, until so many are. Return None if too few have one.

        Answers that tie for the last place share it, so the order of the rows does not matter.
        """
        if (more := count - self.rejections) <= 0:
            return self
        left = np.where(self.rejected, np.nan, self.confidences)
        if np.count_nonzero(~np.isnan(left)) < more:
            return None
        last = np.sort(left)[more - 1]
        below, tied = left < last, left == last
        return self._with_rejected(below + tied * (more - below.sum()) / tied.sum())

    def below(self, threshold: float) -> Self:
        return self._with_rejected(1.0 * ((self.confidences < threshold) & (self.rejected == 0)))

    def placements(self) -> Floats | None:
        """For each utterance, the share of those on the other side that it is rightly ranked with.

        Their mean on either side is the AUROC. A rejection ranks under every confidence. A failed
        answer, or one with no confidence, is NaN.
        """
        rank = np.where(self.rejected, -1, self.confidences)
        inside, outside = (
            (side > 0) & ~np.isnan(rank) for side in (self.in_scope, self.out_of_scope)
        )
        if np.isnan(self.confidences).all() or not (inside.any() and outside.any()):
            return None
        found = np.full(len(rank), np.nan)
        found[inside] = _shares_under(rank[inside], rank[outside])
        found[outside] = 1 - _shares_under(rank[outside], rank[inside])
        return found

    @property
    def auroc(self) -> float | None:
        placements = self.placements()
        return None if placements is None else float(np.nanmean(placements[self.in_scope > 0]))

    def _with_rejected(self, more: Floats) -> Self:
        return self._replace(right=self.right * (1 - more), rejected=self.rejected + more)


def involves_rejection(
    reference: Sequence[Utterance], outputs: Iterable[SystemOutput], scope: Scope
) -> bool:
    """Whether any utterance is out of scope, or any answer says so."""
    sides = [intents_of(reference), *(output.intents or () for output in outputs)]
    return any(scope.label in intents for intents in sides)


def at_threshold(output: SystemOutput, threshold: float, scope: Scope) -> SystemOutput:
    """Put this threshold in the place of the system's own. An answer with no confidence stands."""
    if not (output.intents and output.confidences):
        return output
    before = output.before_fallback or output.intents
    intents = list(output.intents)
    for number, (first, confidence) in enumerate(zip(before, output.confidences, strict=True)):
        if first and confidence is not None:
            intents[number] = scope.label if confidence < threshold else first
    return output._replace(intents=intents, before_fallback=before)


def with_threshold(
    systems: Systems, threshold: float | None, scope: Scope
) -> tuple[Systems, list[str]]:
    """Return the systems at the user's threshold, and notes on those that it cannot move."""
    if threshold is None:
        return systems, []
    if isinstance(threshold, bool) or not 0 <= threshold <= 1:
        raise SlotgaugeError(f"--threshold is from 0 to 1, as in 0.5, and not {threshold}.")
    notes = [
        f"note: {name} gives no confidences, so the threshold leaves its answers as they are."
        for name, runs in systems.items()
        if any(run.intents and not run.confidences for run in runs)
    ]
    return {
        name: [at_threshold(run, threshold, scope) for run in runs]
        for name, runs in systems.items()
    }, notes


def rejection_figures(
    reference: Sequence[Utterance], output: SystemOutput, scope: Scope
) -> dict[str, Any]:
    outcomes = Outcomes.of(reference, output, scope)
    figures = {name: value for name, value in outcomes.figures().items() if name != ACCURACY}
    return figures | {
        AUROC: before_any_threshold(reference, output, scope).auroc,
        "out_of_scope_utterances": round(outcomes.out_of_scope.sum()),
    }


def threshold_curve(
    reference: Sequence[Utterance], output: SystemOutput, scope: Scope
) -> list[dict[str, Any]]:
    """Return a row for each of the usual thresholds, if the system gives confidences."""
    outcomes = before_any_threshold(reference, output, scope)
    thresholds = () if np.isnan(outcomes.confidences).all() else THRESHOLDS
    return [{"threshold": one, **outcomes.below(one).figures()} for one in thresholds]


def before_any_threshold(
    reference: Sequence[Utterance], output: SystemOutput, scope: Scope
) -> Outcomes:
    return Outcomes.of(reference, at_threshold(output, 0, scope), scope)


def _shares_under(values: Floats, others: Floats) -> Floats:
    """For each value, the share of the others that are lower. A tie counts half."""
    ordered = np.sort(others)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2 / len(others)
