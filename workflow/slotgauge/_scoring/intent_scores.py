"""Scores of a system's intents. An utterance whose reference has no intent is not counted."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.runs import most_typical
from slotgauge._scoring.scores import Scores
from slotgauge._scoring.systems import system_scores
from slotgauge._stats.resampling import Counts
from slotgauge._stats.units import Numbers, sum_by_unit

Intents = Sequence[str | None]

NO_INTENT = "(none)"


def accuracy_counts(reference: Intents, predicted: Intents) -> Counts:
    """Count each utterance as one span on each side. The F1 of such counts is the accuracy."""
    rows = [
        (right == said, 1, 1) if right else (0, 0, 0)
        for right, said in zip(reference, predicted, strict=True)
    ]
    return np.array(rows, dtype=np.int64)


def scores_by_intent(reference: Intents, predicted: Intents) -> dict[str, Scores]:
    pairs = [(right, said) for right, said in zip(reference, predicted, strict=True) if right]
    correct = Counter(right for right, said in pairs if right == said)
    answered = Counter(said for _, said in pairs if said)
    labelled = Counter(right for right, _ in pairs)
    return {i: Scores(correct[i], answered[i], labelled[i]) for i in sorted({*answered, *labelled})}


def macro_f1(reference: Intents, predicted: Intents) -> float:
    """The mean over the intents that either side has."""
    return float(np.mean([one.f1 for one in scores_by_intent(reference, predicted).values()]))


def accuracy_rows(
    reference: Intents, systems: Mapping[str, Sequence[Intents]], units: Numbers
) -> list[dict[str, Any]]:
    """Return each system's mean scores over its runs."""
    counts = {
        system: [sum_by_unit(accuracy_counts(reference, run), units) for run in runs]
        for system, runs in systems.items()
    }
    return [
        {
            "model": row["model"],
            "accuracy": row["f1"],
            "macro_f1": float(np.mean([macro_f1(reference, run) for run in systems[row["model"]]])),
            "accuracy_low": row["f1_low"],
            "accuracy_high": row["f1_high"],
            "runs": row["runs"],
            "accuracy_sd": row["f1_sd"],
            "margin": row["margin"],
        }
        for row in system_scores(counts)
    ]


def voting_intents(runs: Sequence[Intents]) -> Intents:
    return runs[most_typical([set(enumerate(run)) for run in runs])]


def confusions(reference: Sequence[Utterance], predicted: Intents) -> list[dict[str, Any]]:
    """Return each intent and what it was taken for, commonest first, with the first example."""
    examples = defaultdict(list)
    for utterance, right, said in zip(reference, intents_of(reference), predicted, strict=True):
        if right and said != right:
            examples[right, said or NO_INTENT].append(utterance)
    return [
        {"intent": right, "predicted": said, "utterances": len(found), "example": found[0].text}
        | {"file": found[0].origin and found[0].origin.file, "line": found[0].line}
        for (right, said), found in sorted(examples.items(), key=lambda e: (-len(e[1]), e[0]))
    ]
