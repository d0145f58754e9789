"""Several systems on one reference, by the F1 of their spans or the accuracy of their intents."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._model.outputs import SystemOutput, Systems, voting_run, with_intents
from slotgauge._model.scope import NO_SCOPE, Scope
from slotgauge._scoring.equal_rejection import (
    at_equal_rejection,
    auroc_with_interval,
    in_scope_tests,
    shares_with_intervals,
)
from slotgauge._scoring.intent_scores import macro_f1
from slotgauge._scoring.matcher import SPANS, Matched, Matcher, Rules
from slotgauge._scoring.rejection import Outcomes, before_any_threshold, involves_rejection
from slotgauge._scoring.scorecard import UtterancesBySplit, is_scored_on_spans, scorecard
from slotgauge._scoring.scores import ACCURACY, F1, counts_by_utterance
from slotgauge._scoring.systems import ScoresRow, compare_systems, system_scores
from slotgauge._stats.resampling import Counts, f1_share, share_columns
from slotgauge._stats.units import Units, units_of

_ON_SPANS = ("precision", "recall", "f1", "f1_low", "f1_high", "f1_sd", "margin")


class Comparison:
    """`systems` are as they were read. All else is as the matcher scores it.

    `typical` and `votes` have each system's most typical run, and `counts` all its runs' by
    utterance. With a `scope`, all that is out of scope has one label, on both sides.
    """

    def __init__(
        self,
        reference: Sequence[Utterance],
        systems: Systems,
        measure: str,
        units: Units,
        matcher: Matcher | None = None,
        scope: Scope = NO_SCOPE,
    ) -> None:
        if scope != NO_SCOPE:
            reference = scope.merged(reference)
            systems = {name: list(map(scope.answers, runs)) for name, runs in systems.items()}
        self.scope = scope
        self.systems, self.measure, self.units = systems, measure, units
        self.matcher = matcher or Matcher(
            reference, systems, Rules(None if measure == F1 else SPANS)
        )
        self.reference = self.matcher.reference if measure == F1 else reference
        self.typical: dict[str, Matched] = {}
        self.counts: dict[str, list[Counts]] = {}
        for name, runs in systems.items():
            matched, voting = list(map(self.matcher.matched, runs)), voting_run(runs)
            self.typical[name] = matched[[run is voting for run in runs].index(True)]
            self.counts[name] = [
                counts_by_utterance(self.reference, run.output, measure) for run in matched
            ]
        self.votes = {name: run.output for name, run in self.typical.items()}

    def scores(self) -> list[ScoresRow]:
        """Return each system's mean scores over its runs."""
        rows = system_scores(self.counts, self.units)
        for row in rows:
            row["failed"] = sum(self.votes[row["model"]].failed or ())
        if self.measure == F1:
            return [row | self.matcher.way() for row in rows]
        return list(map(self._as_accuracy, rows))

    def tests(self) -> list[ScoresRow]:
        return compare_systems(self.counts, self.units)

    @cached_property
    def involves_rejection(self) -> bool:
        runs = [run for its in self.systems.values() for run in its]
        return bool(runs) and involves_rejection(self.reference, runs, self.scope)

    def in_scope_tests(self) -> list[ScoresRow]:
        return in_scope_tests(self._outcomes, self.units)

    def at_equal_rejection(self) -> tuple[list[ScoresRow], list[ScoresRow]]:
        """Return scores and tests, once all systems reject as many as the one that rejects most."""
        return at_equal_rejection(self._outcomes, self.units)

    @cached_property
    def _outcomes(self) -> dict[str, list[Outcomes]]:
        return {
            name: [Outcomes.of(self.reference, run, self.scope) for run in runs]
            for name, runs in self.systems.items()
        }

    def _on_rejection(self, name: str) -> ScoresRow:
        outcomes = self._outcomes[name]
        ranked = [before_any_threshold(self.reference, r, self.scope) for r in self.systems[name]]
        return (
            shares_with_intervals(outcomes, self.units)
            | auroc_with_interval(ranked, self.units)
            | {"out_of_scope_utterances": round(outcomes[0].out_of_scope.sum())}
        )

    def _as_accuracy(self, row: ScoresRow) -> ScoresRow:
        runs = self.systems[row["model"]]
        kept = {key: value for key, value in row.items() if key not in ("precision", "recall")}
        renamed = {key.replace(F1, ACCURACY): value for key, value in kept.items()}
        renamed["macro_f1"] = float(np.mean([macro_f1(self.reference, run) for run in runs]))
        return renamed | (self._on_rejection(row["model"]) if self.involves_rejection else {})


def compare(
    matcher: Matcher, systems: Systems, earlier: UtterancesBySplit, scope: Scope, unit: str | None
) -> dict[str, Any]:
    """Return what `score` finds of several outputs. `details` are of a system's typical run."""
    reference, units = matcher.given, units_of(matcher.given, unit)
    taggers = {
        name: runs
        for name, runs in systems.items()
        if any(is_scored_on_spans(reference, run) for run in runs)
    }
    on_spans = Comparison(reference, taggers, F1, units, matcher)
    on_intents = Comparison(reference, with_intents(systems), ACCURACY, units, matcher, scope)
    rows, intent_rows = sorted(on_spans.scores(), key=lambda row: -row[F1]), on_intents.scores()
    rows += [
        {"model": name, **dict.fromkeys(_ON_SPANS), "runs": len(runs), **matcher.way()}
        for name, runs in systems.items()
        if name not in taggers
    ]
    accuracies = {row["model"]: row[ACCURACY] for row in intent_rows}
    for row in rows:
        name = row["model"]
        typical = on_spans.typical.get(name) or Matched(voting_run(systems[name]))
        details = scorecard(matcher, typical, earlier, scope)
        row |= {"failed": details["failed"], "intent_accuracy": accuracies.get(name)}
        row["details"] = details
    failures = [run.failed for runs in systems.values() for run in runs if run.failed]
    return {
        "systems": rows,
        "comparisons": on_spans.tests(),
        "intents": sorted(intent_rows, key=lambda row: -row[ACCURACY]),
        "intent_comparisons": on_intents.tests(),
        **(_on_rejection(on_intents) if on_intents.involves_rejection else {}),
        "unit": units.kind,
        "units": units.size,
        **matcher.way(),
        "failed": sum(map(any, zip(*failures, strict=True))),
    }


def _on_rejection(on_intents: Comparison) -> dict[str, Any]:
    scores, tests = on_intents.at_equal_rejection()
    return {
        "out_of_scope": list(on_intents.scope.labels),
        "in_scope_comparisons": on_intents.in_scope_tests(),
        "equal_rejection": scores,
        "equal_rejection_comparisons": tests,
    }


def without_intents(
    matcher: Matcher, systems: Systems, left_out: Collection[str], unit: str | None
) -> dict[str, Any]:
    """Return the accuracies and the tests on the utterances that have other intents."""
    rest = [
        replace(u, intent=None) if normal_intent(u.intent) in left_out else u for u in matcher.given
    ]
    if not any(utterance.intent for utterance in rest):
        return {}
    on_rest = Comparison(rest, with_intents(systems), ACCURACY, units_of(rest, unit), matcher)
    return {
        "other_intents": sorted(on_rest.scores(), key=lambda row: -row[ACCURACY]),
        "other_intent_comparisons": on_rest.tests(),
    }


def intervals(matcher: Matcher, output: SystemOutput, scope: Scope, unit: str) -> dict[str, Any]:
    """Return what a unit adds to the scorecard of one matched output."""
    reference, units = matcher.reference, units_of(matcher.given, unit)
    found: dict[str, Any] = {"unit": units.kind, "units": units.size}
    measures = {F1: F1} if is_scored_on_spans(reference, output) else {}
    measures |= {"intent_accuracy": ACCURACY} if output.intents else {}
    for name, measure in measures.items():
        found |= share_columns(
            name, f1_share(counts_by_utterance(reference, output, measure)), units
        )
    if output.intents and involves_rejection(reference, [output], scope):
        shares = shares_with_intervals([Outcomes.of(reference, output, scope)], units)
        found |= {name: value for name, value in shares.items() if not name.startswith(ACCURACY)}
        found |= auroc_with_interval([before_any_threshold(reference, output, scope)], units)
    return found
