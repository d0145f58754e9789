"""What `score` finds of one output, in the shape of its JSON. docs/scoring.md explains the keys."""

from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.intent_scores import confusions, has_right_frame, macro_f1, scores_by_intent
from slotgauge._scoring.scores import Scores, figures_of, percent
from slotgauge._scoring.span_errors import SpanErrors
from slotgauge._scoring.values import spans_by_slot, unseen_spans

UtterancesBySplit = Mapping[str, Sequence[Utterance]]  # `train` and `dev`, if they are known


def scorecard(
    reference: Sequence[Utterance], output: SystemOutput, earlier: UtterancesBySplit
) -> dict[str, Any]:
    errors = SpanErrors(reference, output)
    card: dict[str, Any] = {
        **figures_of(errors.overall),
        "by_slot": {slot: figures_of(scores) for slot, scores in errors.by_slot.items()},
        "macro_f1": errors.macro_f1,
        "errors": errors.counts(),
        "matching": errors.matching(),
        "confusion": errors.confusion(),
        "intent_accuracy": None,
    }
    for split, utterances in earlier.items():
        counts = spans_by_slot(utterances)
        for slot, figures in card["by_slot"].items():
            figures[f"{split}_spans"] = counts[slot]
    if "train" in earlier:
        card |= errors.recall_by_familiarity(unseen_spans(earlier["train"], reference))
    if (inner := errors.inner_recall())["inner_spans"]:
        card |= inner
    return card | (_on_intents(reference, output) if output.intents else {})


def _on_intents(reference: Sequence[Utterance], output: SystemOutput) -> dict[str, Any]:
    by_intent = scores_by_intent(reference, output)
    overall = sum(by_intent.values(), Scores(0, 0, 0))
    whole_frames = sum(has_right_frame(reference, output, output))
    return {
        "intent_accuracy": overall.recall,
        "intent_macro_f1": macro_f1(reference, output),
        "frame_accuracy": percent(whole_frames, overall.reference),
        "intent_utterances": overall.reference,
        "by_intent": {intent: figures_of(scores) for intent, scores in by_intent.items()},
        "intent_confusion": confusions(reference, output),
    }
