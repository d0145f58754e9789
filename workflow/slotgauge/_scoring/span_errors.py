"""What kinds of error a system's spans have. Spans are paired as nervaluate pairs them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._scoring.differences import Differences
from slotgauge._scoring.scores import Scores, percent

KINDS = ("missed", "spurious", "wrong_slot", "wrong_boundary", "wrong_both")


class _Error(NamedTuple):
    """A span of the reference and the false span that overlaps it. One of them may be absent."""

    reference: Span | None
    predicted: Span | None

    @property
    def kind(self) -> str:
        if not (self.reference and self.predicted):
            return "missed" if self.reference else "spurious"
        if self.reference.slot == self.predicted.slot:
            return "wrong_boundary"
        return "wrong_slot" if _distance(self.reference, self.predicted) == 0 else "wrong_both"


class SpanErrors:
    """A stray has no place among the words, so it is always spurious."""

    def __init__(self, differences: Differences) -> None:
        self._differences = differences
        self._errors = list(_paired(differences, prefers_own_slot=False))
        self.overall, self.by_slot = differences.overall(), differences.by_slot()

    @property
    def macro_f1(self) -> float:
        """The mean over the slots that either side has."""
        return sum(scores.f1 for scores in self.by_slot.values()) / max(len(self.by_slot), 1)

    def as_json(self) -> dict[str, Any]:
        return figures_of(self.overall) | {
            "by_slot": {slot: figures_of(scores) for slot, scores in self.by_slot.items()},
            "macro_f1": self.macro_f1,
            "errors": self.counts(),
            "matching": self.matching(),
            "confusion": self.confusion(),
            "intent_accuracy": None,
        }

    def counts(self) -> dict[str, int]:
        kinds = Counter(error.kind for error in self._errors)
        kinds["spurious"] += self._differences.strays.total()
        return {kind: kinds[kind] for kind in KINDS}

    def matching(self) -> dict[str, dict[str, float]]:
        """Score the four ways of matching of SemEval 2013, task 9.1."""
        correct, kinds = self.overall.correct, self.counts()
        same_words = correct + kinds["wrong_slot"]
        overlapping = kinds["wrong_boundary"] + kinds["wrong_both"]
        by_own_slot = _paired(self._differences, prefers_own_slot=True)
        credits = {
            "strict": correct,
            "exact": same_words,
            "partial": same_words + overlapping / 2,
            "type": correct + sum(error.kind == "wrong_boundary" for error in by_own_slot),
        }
        predicted, reference = self.overall.predicted, self.overall.reference
        return {
            scheme: {
                "precision": percent(credit, predicted),
                "recall": percent(credit, reference),
                "f1": percent(2 * credit, predicted + reference),
            }
            for scheme, credit in credits.items()
        }

    def confusion(self) -> list[dict[str, Any]]:
        """Return the cells of the confusion matrix that are not 0. `O` stands for no span."""
        cells = Counter(
            {(slot, slot, "correct"): n for slot, n in self._differences.correct.items()}
        )
        cells.update({(OUTSIDE, s, "spurious"): n for s, n in self._differences.strays.items()})
        cells.update((_slot(e.reference), _slot(e.predicted), e.kind) for e in self._errors)
        return [
            {"slot": slot, "predicted": predicted, "kind": kind, "spans": spans}
            for (slot, predicted, kind), spans in sorted(cells.items(), key=lambda c: (-c[1], c[0]))
        ]

    def recall_by_familiarity(self, is_unseen: Mapping[int, bool]) -> dict[str, float | None]:
        """`is_unseen` says, by the first word of each reference span, if training lacks it."""
        labelled = Counter(is_unseen.values())
        unfound = Counter(is_unseen[span.start] for span in self._differences.unfound)
        row: dict[str, float | None] = {}
        for name, unseen in (("seen", False), ("unseen", True)):
            spans = labelled[unseen]
            row[f"{name}_spans"] = spans
            row[f"{name}_recall"] = percent(spans - unfound[unseen], spans) if spans else None
        return row

    def at_stake(self) -> dict[str, float]:
        """Return, for each slot, the F1 that would be gained by mending its errors alone.

        An error belongs to the reference's slot, and a spurious span to the slot that it was given.
        """
        found, added = Counter[str](), Counter[str]()
        added.subtract(self._differences.strays)
        for reference, predicted in self._errors:
            slot = _slot(reference or predicted)
            found[slot] += reference is not None
            added[slot] += (reference is not None) - (predicted is not None)
        return {
            slot: (self.overall + Scores(found[slot], added[slot], 0)).f1 - self.overall.f1
            for slot in self.by_slot
        }


def figures_of(scores: Scores) -> dict[str, Any]:
    return {"precision": scores.precision, "recall": scores.recall, "f1": scores.f1} | asdict(
        scores
    )


def _paired(differences: Differences, prefers_own_slot: bool) -> Iterator[_Error]:
    """Each false span in turn takes the first span that it overlaps, and that is still free.

    With `prefers_own_slot`, it takes the nearest of its own slot if there is one.
    """
    unfound = differences.unfound
    starts, ends = [span.start for span in unfound], [span.end for span in unfound]
    taken = set()
    for false in differences.false:
        overlapping = unfound[bisect_right(ends, false.start) : bisect_left(starts, false.end)]
        free = [span for span in overlapping if span not in taken]
        own = [span for span in free if span.slot == false.slot] if prefers_own_slot else []
        partner = min(own, key=lambda span: _distance(span, false), default=next(iter(free), None))
        taken.add(partner)
        yield _Error(partner, false)
    yield from (_Error(span, None) for span in unfound if span not in taken)


def _distance(one: Span, other: Span) -> int:
    return abs(one.start - other.start) + abs(one.end - other.end)


def _slot(span: Span | None) -> str:
    return span.slot if span else OUTSIDE
