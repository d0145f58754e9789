"""What kinds of error a system's spans have. Flat spans are paired as nervaluate does it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import OUTSIDE, Span, inner_spans
from slotgauge._scoring.scores import Scores, percent
from slotgauge._scoring.values import spans_by_slot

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
        return "wrong_slot" if _have_same_words(self.reference, self.predicted) else "wrong_both"


class SpanErrors:
    """A stray has no place among the words, so it is always spurious."""

    def __init__(self, reference: Sequence[Utterance], output: SystemOutput) -> None:
        self._reference = reference
        # By the number of each utterance that has an error:
        self._unfound: dict[int, list[Span]] = {}
        self._false: dict[int, list[Span]] = {}
        pairs = zip(reference, output.spans or [()] * len(reference), strict=True)
        for number, (utterance, found) in enumerate(pairs):
            if utterance.spans != found:
                shared = set(utterance.spans).intersection(found)
                self._unfound[number] = [span for span in utterance.spans if span not in shared]
                self._false[number] = [span for span in found if span not in shared]
        self._strays = Counter(slot for strays in output.strays or () for slot in strays)
        labelled = spans_by_slot(reference)
        correct = labelled - Counter(s.slot for spans in self._unfound.values() for s in spans)
        false = Counter(span.slot for spans in self._false.values() for span in spans)
        predicted = correct + false + self._strays
        self.by_slot = {
            slot: Scores(correct[slot], predicted[slot], labelled[slot])
            for slot in sorted(predicted | labelled)
        }
        self.overall = Scores(correct.total(), predicted.total(), labelled.total())

    @property
    def macro_f1(self) -> float:
        """The mean over the slots that either side has."""
        return sum(scores.f1 for scores in self.by_slot.values()) / max(len(self.by_slot), 1)

    def counts(self) -> dict[str, int]:
        kinds = Counter[str]()
        for (_, _, kind), spans in self._errors.items():
            kinds[kind] += spans
        return {kind: kinds[kind] for kind in KINDS}

    def matching(self) -> dict[str, dict[str, float]]:
        """Score the four ways of matching of SemEval 2013, task 9.1."""
        correct, kinds = self.overall.correct, self.counts()
        same_words = correct + kinds["wrong_slot"]
        overlapping = kinds["wrong_boundary"] + kinds["wrong_both"]
        by_own_slot = self._paired(prefers_own_slot=True)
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
        correct = {(slot, slot, "correct"): one.correct for slot, one in self.by_slot.items()}
        cells = Counter(correct) + self._errors
        return [
            {"slot": slot, "predicted": predicted, "kind": kind, "spans": spans}
            for (slot, predicted, kind), spans in sorted(cells.items(), key=lambda c: (-c[1], c[0]))
        ]

    def recall_by_familiarity(self, unseen: Sequence[set[Span]]) -> dict[str, float | None]:
        """`unseen` has the spans of each utterance whose value training lacks."""
        seen = [set(u.spans) - its for u, its in zip(self._reference, unseen, strict=True)]
        return self._recall_on("seen", seen) | self._recall_on("unseen", unseen)

    def inner_recall(self) -> dict[str, float | None]:
        inner = [inner_spans(u.spans) if len(u.spans) > 1 else () for u in self._reference]
        return self._recall_on("inner", inner)

    def at_stake(self) -> dict[str, float]:
        """Return, for each slot, the F1 that would be gained by mending its errors alone.

        An error belongs to the reference's slot, and a spurious span to the slot that it was given.
        """
        found, added = Counter[str](), Counter[str]()
        for (right, said, _), spans in self._errors.items():
            slot = said if right == OUTSIDE else right
            found[slot] += spans * (right != OUTSIDE)
            added[slot] += spans * ((right != OUTSIDE) - (said != OUTSIDE))
        return {
            slot: (self.overall + Scores(found[slot], added[slot], 0)).f1 - self.overall.f1
            for slot in self.by_slot
        }

    def listed(self) -> Iterator[tuple[int, _Error]]:
        """Yield each error but the strays, after the number of its utterance."""
        for number, unfound in self._unfound.items():
            yield from ((number, error) for error in _paired(unfound, self._false[number], False))

    @cached_property
    def _errors(self) -> Counter[tuple[str, str, str]]:
        """Count errors by the reference's slot, the system's slot and their kind."""
        paired = self._paired(prefers_own_slot=False)
        errors = Counter((_slot(e.reference), _slot(e.predicted), e.kind) for e in paired)
        errors.update({(OUTSIDE, slot, "spurious"): n for slot, n in self._strays.items()})
        return errors

    def _paired(self, prefers_own_slot: bool) -> Iterator[_Error]:
        for number, unfound in self._unfound.items():
            yield from _paired(unfound, self._false[number], prefers_own_slot)

    def _recall_on(self, name: str, chosen: Sequence[Collection[Span]]) -> dict[str, float | None]:
        spans = sum(map(len, chosen))
        missed = sum(s in chosen[n] for n, unfound in self._unfound.items() for s in unfound)
        recall = percent(spans - missed, spans) if spans else None
        return {f"{name}_spans": spans, f"{name}_recall": recall}


def _paired(unfound: list[Span], false: list[Span], prefers_own_slot: bool) -> Iterator[_Error]:
    """Each false span in turn takes the first span that it overlaps, and that is still free.

    Where that span overlaps other free ones, the nearest of them is taken. With `prefers_own_slot`,
    it takes the nearest of its own slot if there is one.
    """
    free = list(unfound)
    if len(false) > 1 and not prefers_own_slot:
        # A span that is wrong only in its slot must not lose its partner to one around it.
        false = sorted(false, key=lambda span: not any(_have_same_words(span, s) for s in unfound))
    for span in false:
        near = [other for other in free if _overlap(span, other)]
        if len(near) > 1:
            own = [other for other in near if prefers_own_slot and other.slot == span.slot]
            near = own or [o for o in near if _overlap(o, near[0]) or _have_same_words(o, span)]
            near.sort(key=lambda other: len(set(span.positions) ^ set(other.positions)))
        if near:
            free.remove(near[0])
        yield _Error(near[0] if near else None, span)
    yield from (_Error(span, None) for span in free)


def _overlap(one: Span, other: Span) -> bool:
    if one.start >= other.end or other.start >= one.end:
        return False
    return not (one.gaps or other.gaps) or not set(one.positions).isdisjoint(other.positions)


def _have_same_words(one: Span, other: Span) -> bool:
    return one[:2] == other[:2] and one.gaps == other.gaps


def _slot(span: Span | None) -> str:
    return span.slot if span else OUTSIDE
