"""Scores of a system's intents. An utterance whose reference has no intent is not counted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import NO_SCOPE, Scope
from slotgauge._scoring.scores import NO_INTENT, Scores


def scores_by_intent(reference: Sequence[Utterance], output: SystemOutput) -> dict[str, Scores]:
    rows = zip(intents_of(reference), output.intents or (), strict=True)
    pairs = [(right, said) for right, said in rows if right]
    correct = Counter(right for right, said in pairs if right == said)
    answered = Counter(said for _, said in pairs if said)
    labelled = Counter(right for right, _ in pairs)
    return {i: Scores(correct[i], answered[i], labelled[i]) for i in sorted({*answered, *labelled})}


def macro_f1(reference: Sequence[Utterance], output: SystemOutput) -> float:
    """The mean over the intents that either side has."""
    return float(np.mean([one.f1 for one in scores_by_intent(reference, output).values()]))


def has_right_frame(
    reference: Sequence[Utterance],
    classified: SystemOutput,
    has_spans: Sequence[bool],
    scope: Scope = NO_SCOPE,
) -> list[bool]:
    """Say of each utterance whether its intent and all its spans are right.

    Nothing acts on the spans of a rejected utterance, so a right rejection is enough.
    """
    intents = intents_of(reference), classified.intents or ()
    rows = zip(*intents, has_spans, strict=True)
    return [
        bool(right) and said == right and (whole or right == scope.label)
        for right, said, whole in rows
    ]


def confusions(reference: Sequence[Utterance], output: SystemOutput) -> list[dict[str, Any]]:
    """Return each intent and what it was taken for, commonest first, with the first example."""
    examples = defaultdict(list)
    rows = zip(reference, intents_of(reference), output.intents or (), strict=True)
    for utterance, right, said in rows:
        if right and said != right:
            examples[right, said or NO_INTENT].append(utterance)
    return [
        {"intent": right, "predicted": said, "utterances": len(found), "example": found[0].text}
        | {"file": found[0].origin and found[0].origin.file, "line": found[0].line}
        for (right, said), found in sorted(examples.items(), key=lambda e: (-len(e[1]), e[0]))
    ]
