"""What `score` finds of one output, in the shape of its JSON. docs/scoring.md explains the keys."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import Scope
from slotgauge._scoring.intent_scores import confusions, has_right_frame, macro_f1, scores_by_intent
from slotgauge._scoring.matcher import Matched, Matcher
from slotgauge._scoring.naming import slots_of_reference
from slotgauge._scoring.rejection import involves_rejection, rejection_figures, threshold_curve
from slotgauge._scoring.scores import Scores, figures_of, percent
from slotgauge._scoring.span_errors import SpanErrors
from slotgauge._scoring.values import spans_by_slot, unseen_spans

UtterancesBySplit = Mapping[str, Sequence[Utterance]]  # `train` and `dev`, if they are known


def scorecard(
    matcher: Matcher, matched: Matched, earlier: UtterancesBySplit, scope: Scope
) -> dict[str, Any]:
    reference, output = matcher.reference, matched.output
    has_spans = is_scored_on_spans(reference, output)
    card = _on_spans(reference, matched, earlier) if has_spans else _without_spans()
    card |= matcher.way() | {"failed": sum(output.failed or ()), "intent_accuracy": None}
    if output.intents:
        card |= _on_intents(matcher.given, output)
        right = sum(has_right_frame(reference, output, output.has_spans_of(reference), scope))
        is_known = has_spans or not any(utterance.spans for utterance in reference)
        card["frame_accuracy"] = percent(right, card["intent_utterances"]) if is_known else None
        if involves_rejection(reference, [output], scope):
            card |= {"out_of_scope": list(scope.labels)}
            card |= rejection_figures(reference, output, scope)
            card |= {"thresholds": threshold_curve(reference, output, scope)}
    return card


def is_scored_on_spans(reference: Sequence[Utterance], output: SystemOutput) -> bool:
    """A file of intents with no place for spans did not try, and so has no score of 0."""
    if not output.has_intents_alone:
        return True
    return output.spans is not None and any(utterance.spans for utterance in reference)


def invented_types(errors: SpanErrors, known: Collection[str]) -> dict[str, int]:
    """Count the false spans of each slot that the corpus lacks."""
    return {slot: one.predicted for slot, one in errors.by_slot.items() if slot not in known}


def known_slots(reference: Sequence[Utterance], earlier: UtterancesBySplit) -> set[str]:
    return slots_of_reference(reference).union(*map(slots_of_reference, earlier.values()))


def _without_spans() -> dict[str, Any]:
    figures = dict.fromkeys([*figures_of(Scores(0, 0, 0)), "macro_f1", "not_in_text"])
    tables: dict[str, Any] = {"by_slot": {}, "errors": {}, "matching": {}, "confusion": []}
    return figures | tables | {"invented_types": {}}


def _on_spans(
    reference: Sequence[Utterance], matched: Matched, earlier: UtterancesBySplit
) -> dict[str, Any]:
    errors = SpanErrors(reference, matched.output)
    card: dict[str, Any] = {
        **figures_of(errors.overall),
        "by_slot": {slot: figures_of(scores) for slot, scores in errors.by_slot.items()},
        "macro_f1": errors.macro_f1,
        "errors": errors.counts(),
        "matching": errors.matching(),
        "confusion": errors.confusion(),
        "invented_types": invented_types(errors, known_slots(reference, earlier)),
        "not_in_text": matched.not_in_text,
    }
    for split, utterances in earlier.items():
        counts = spans_by_slot(utterances)
        for slot, figures in card["by_slot"].items():
            figures[f"{split}_spans"] = counts[slot]
    if "train" in earlier:
        card |= errors.recall_by_familiarity(unseen_spans(earlier["train"], reference))
    if (inner := errors.inner_recall())["inner_spans"]:
        card |= inner
    return card


def _on_intents(reference: Sequence[Utterance], output: SystemOutput) -> dict[str, Any]:
    by_intent = scores_by_intent(reference, output)
    overall = sum(by_intent.values(), Scores(0, 0, 0))
    return {
        "intent_accuracy": overall.recall,
        "intent_macro_f1": macro_f1(reference, output),
        "intent_utterances": overall.reference,
        "by_intent": {intent: figures_of(scores) for intent, scores in by_intent.items()},
        "intent_confusion": confusions(reference, output),
    }
