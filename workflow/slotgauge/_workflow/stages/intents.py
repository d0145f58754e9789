"""Train one intent classifier on each task of a job, and classify those tasks' test utterances."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.taggers.protocol import Prediction, certain, joined
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.tasks import job_named, sentences_of
from slotgauge._results import stored_corpus
from slotgauge._workflow.stages import stored_outputs


def run(corpus: Path, job: str, vectors: list[Path], classifier: dict[str, Any], out: Path) -> None:
    loaded, settings, parts = stored_corpus.load(corpus), classifier["settings"], []
    for path in vectors:
        settings = settings | {"vectors": Vectors(sentences_of(loaded), np.load(path, "r"))}
    for task in job_named(loaded, job).values():
        train, _, test = task.as_taggers_see_it(loaded)
        model = resolve_name(classifier["class"])(**settings)
        parts.append(_classified(model, [u for u in train if u.intent], test))
    intents, labels, table = joined(parts)
    stored_outputs.save(
        SystemOutput(intents=intents, intent_probabilities=Probabilities(labels, table)), out
    )


def _classified(model: Any, train: Sequence[Utterance], test: Sequence[Utterance]) -> Prediction:
    if len(intents := list(intent_counts(train))) == 1:  # a fold may have nothing to tell apart
        return certain(intents * len(test))
    model.fit(train)
    return model.predict(test)
