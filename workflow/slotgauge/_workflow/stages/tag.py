"""Train one tagger on each task of a job, and tag those tasks' test utterances."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from slotgauge._errors import SlotgaugeError
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.quick_import import import_keras
from slotgauge._members.taggers.checking import checked
from slotgauge._members.taggers.protocol import Refittable, Tagger
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.tasks import TaskUtterances, job_named, sentences_of
from slotgauge._results import stored_corpus
from slotgauge._workflow.stages import stored_outputs


def run(
    corpus: Path, job: str, vectors: list[Path], tagger: dict[str, Any], seed: int, out: Path
) -> None:
    loaded = stored_corpus.load(corpus)
    tasks = {name: task.as_taggers_see_it(loaded) for name, task in job_named(loaded, job).items()}
    given = _pretrained(tagger, vectors, loaded) | {"seed": seed}
    with chdir(tagger.get("folder", ".")):  # a user's tagger may open files by relative paths
        parts = list(_predictions(partial(_class_of(tagger), **tagger["settings"], **given), tasks))
    stored_outputs.save(SystemOutput.joined(parts), out)


def _predictions(
    new_model: Callable[[], Tagger], tasks: Mapping[str, TaskUtterances]
) -> Iterator[SystemOutput]:
    """Unless it is refittable, a model is built anew for each fold, to forget the last."""
    model = new_model()
    if len(tasks) > 1 and isinstance(model, Refittable):
        model.make_room_for([utterance for task in tasks.values() for utterance in task.train])
    for number, (name, (train, dev, test)) in enumerate(tasks.items()):
        if number and not isinstance(model, Refittable):
            model = new_model()
        fold = f" for {name}" if len(tasks) > 1 else ""
        logging.getLogger(__name__).info("training on %d utterances%s", len(train), fold)
        model.fit(train, dev)
        tags, labels, probabilities = checked(model.predict(test), test)
        yield SystemOutput.of_tags(test, tags, Probabilities(labels, probabilities))


def _class_of(tagger: dict[str, Any]) -> Any:
    if tagger.get("env") == "neural":
        import_keras()
    if "folder" not in tagger:
        return resolve_name(tagger["class"])
    sys.path.insert(0, tagger["folder"])
    try:
        return resolve_name(tagger["class"])
    except (ImportError, AttributeError) as error:
        raise SlotgaugeError(f"could not import {tagger['class']}: {error}.") from error


def _pretrained(tagger: dict[str, Any], vectors: list[Path], corpus: Corpus) -> dict[str, Any]:
    if vectors:
        return {"vectors": Vectors(sentences_of(corpus), np.load(vectors[0], mmap_mode="r"))}
    if "model" in tagger:
        from slotgauge._members.pretrained.hub import find  # other environments lack its library

        return {"checkpoint": find(tagger["model"]).checkpoint, "layers": tagger["layers"]}
    return {}
