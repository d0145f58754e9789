"""Train one member on each task of a job, and store what it says of their test utterances."""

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
from slotgauge._members.pretrained.vectors import SentenceVectors, word_vectors
from slotgauge._members.protocol import Member, Refittable
from slotgauge._members.quick_import import import_without
from slotgauge._members.users_tagger import CheckedTagger
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import TaskUtterances, job_named, sentences_of
from slotgauge._results import stored_corpus
from slotgauge._workflow.stages import stored_outputs

# By a member's `env`: its library, and those that it would import for nothing if they are there.
_UNUSED_IMPORTS = {
    "neural": ("keras", ("scipy", "matplotlib", "sklearn", "pandas", "h5py", "torch", "jax")),
    "crf": ("sklearn_crfsuite", ("sklearn",)),
}
_UNUSED_BY_SCIKIT_LEARN = ("pandas", "rich")


def run(corpus: Path, job: str, vectors: list[Path], member: dict[str, Any], out: Path) -> None:
    """`member` has its `class`, `settings` and `seed`. A user's tagger also has a `folder`."""
    loaded = stored_corpus.load(corpus)
    tasks = {name: task.as_taggers_see_it(loaded) for name, task in job_named(loaded, job).items()}
    settings = member["settings"] | _pretrained(member, vectors, loaded) | {"seed": member["seed"]}
    with chdir(member.get("folder", ".")):  # a user's tagger may open files by relative paths
        parts = list(_outputs(partial(_built, member, settings), tasks))
    stored_outputs.save(SystemOutput.joined(parts), out)


def _outputs(
    new_member: Callable[[], Member], tasks: Mapping[str, TaskUtterances]
) -> Iterator[SystemOutput]:
    """Unless it is refittable, a member is built anew for each fold, to forget the last."""
    member = new_member()
    if len(tasks) > 1 and isinstance(member, Refittable):
        member.make_room_for([utterance for task in tasks.values() for utterance in task.train])
    for number, (name, (train, dev, test)) in enumerate(tasks.items()):
        if number and not isinstance(member, Refittable):
            member = new_member()
        fold = f" for {name}" if len(tasks) > 1 else ""
        logging.getLogger(__name__).info("training on %d utterances%s", len(train), fold)
        member.fit(train, dev)
        yield member.predict(test)


def _built(member: dict[str, Any], settings: dict[str, Any]) -> Member:
    if member.get("env") in _UNUSED_IMPORTS:
        import_without(*_UNUSED_IMPORTS[member["env"]])
    elif member.get("env"):
        import_without(member["class"].partition(":")[0], _UNUSED_BY_SCIKIT_LEARN)
    if "folder" not in member:
        return resolve_name(member["class"])(**settings)
    sys.path.insert(0, member["folder"])
    try:
        users_class = resolve_name(member["class"])
    except (ImportError, AttributeError) as error:
        raise SlotgaugeError(f"could not import {member['class']}: {error}.") from error
    return CheckedTagger(users_class(**settings))


def _pretrained(member: dict[str, Any], vectors: list[Path], corpus: Corpus) -> dict[str, Any]:
    if vectors and member.get("by_sentence"):
        return {"vectors": SentenceVectors(sentences_of(corpus), np.load(vectors[0], "r"))}
    if vectors:
        return {"vectors": word_vectors(corpus, vectors[0])}
    if "model" in member:
        from slotgauge._members.pretrained.hub import find  # other environments lack its library

        return {"checkpoint": find(member["model"]), "layers": member["layers"]}
    return {}
