"""What `score` finds, in the shape of its JSON. docs/scoring.md explains the keys."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.runs import Run, voting_run, with_intents
from slotgauge._scoring.differences import differences
from slotgauge._scoring.familiarity import value_of
from slotgauge._scoring.intent_scores import (
    accuracy_counts,
    accuracy_rows,
    confusions,
    macro_f1,
    scores_by_intent,
    voting_intents,
)
from slotgauge._scoring.scores import Scores, answer_counts, percent
from slotgauge._scoring.span_errors import SpanErrors, figures_of
from slotgauge._scoring.systems import compare_systems, system_scores
from slotgauge._stats.units import sum_by_unit, units_of

Splits = Mapping[str, Sequence[Utterance]]  # `train` and `dev`, if they are known


def scorecard(reference: Sequence[Utterance], run: Run, earlier: Splits) -> dict[str, Any]:
    errors = SpanErrors(differences(reference, run.answers))
    card = errors.as_json()
    for split, utterances in earlier.items():
        counts = Counter(span.slot for utterance in utterances for span in utterance.spans)
        for slot, figures in card["by_slot"].items():
            figures[f"{split}_spans"] = counts[slot]
    if "train" in earlier:
        card |= errors.recall_by_familiarity(_is_unseen(reference, earlier["train"]))
    return card | (_on_intents(reference, run.answers, run.intents) if run.intents else {})


def comparison(
    reference: Sequence[Utterance], systems: Mapping[str, Sequence[Run]], earlier: Splits
) -> dict[str, Any]:
    """A system's scores are means over its runs. Its `details` are of its most typical run."""
    units, rng, right = units_of(reference), np.random.default_rng(0), intents_of(reference)
    counts = {
        system: [sum_by_unit(answer_counts(reference, run.answers), units.numbers) for run in runs]
        for system, runs in systems.items()
    }
    intents = with_intents(systems)
    intent_counts = {
        system: [sum_by_unit(accuracy_counts(right, run), units.numbers) for run in runs]
        for system, runs in intents.items()
    }
    intent_rows = accuracy_rows(right, intents, units.numbers)
    accuracies = {row["model"]: row["accuracy"] for row in intent_rows}
    rows = system_scores(counts)
    for row in rows:
        typical = voting_run(systems[row["model"]])
        if row["model"] in intents and typical.has_intents_alone:
            typical = typical._replace(intents=list(voting_intents(intents[row["model"]])))
        row["intent_accuracy"] = accuracies.get(row["model"])
        row["details"] = scorecard(reference, typical, earlier)
    return {
        "systems": sorted(rows, key=lambda row: -row["f1"]),
        "comparisons": compare_systems(counts, rng),
        "intents": sorted(intent_rows, key=lambda row: -row["accuracy"]),
        "intent_comparisons": compare_systems(intent_counts, rng),
        "unit": units.kind,
        "units": int(units.numbers.max()) + 1,
    }


def _is_unseen(reference: Sequence[Utterance], train: Sequence[Utterance]) -> dict[int, bool]:
    values = {value_of(utterance, span) for utterance in train for span in utterance.spans}
    shifts = accumulate((len(utterance.words) for utterance in reference), initial=0)
    return {
        shift + span.start: value_of(utterance, span) not in values
        for utterance, shift in zip(reference, shifts, strict=False)
        for span in utterance.spans
    }


def _on_intents(
    reference: Sequence[Utterance], answers: Sequence[Answer], intents: Sequence[str | None]
) -> dict[str, Any]:
    right = intents_of(reference)
    by_intent = scores_by_intent(right, intents)
    overall = sum(by_intent.values(), Scores(0, 0, 0))
    whole_frames = sum(
        bool(intent) and said == intent and answer == Answer(utterance.spans)
        for utterance, intent, answer, said in zip(reference, right, answers, intents, strict=True)
    )
    return {
        "intent_accuracy": overall.recall,
        "intent_macro_f1": macro_f1(right, intents),
        "frame_accuracy": percent(whole_frames, overall.reference),
        "intent_utterances": overall.reference,
        "by_intent": {intent: figures_of(scores) for intent, scores in by_intent.items()},
        "intent_confusion": confusions(reference, intents),
    }
