"""Systems' runs on disk, as a folder with a file for each run."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from slotgauge._files import read_json, write_json
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Probabilities, SystemOutput, Systems, voting_run
from slotgauge._model.spans import OUTSIDE
from slotgauge._workflow.stages.stored_outputs import load, save

_INDEX = "systems.json"


def save_systems(systems: Systems, folder: Path) -> None:
    """Files are numbered, since a system's name may be any text."""
    files: dict[str, list[str]] = {}
    for number, (system, runs) in enumerate(systems.items()):
        files[system] = [f"{number}-{run}.npz" for run in range(len(runs))]
        for run, file in zip(runs, files[system], strict=True):
            save(run, folder / file)
    write_json(folder / _INDEX, files)


def load_systems(folder: Path) -> dict[str, list[SystemOutput]]:
    files = read_json(folder / _INDEX)
    return {system: [load(folder / file) for file in its] for system, its in files.items()}


def as_one(test: Sequence[Utterance], runs: Sequence[SystemOutput]) -> SystemOutput:
    """Return the run that votes, with the mean of all the runs' tag probabilities."""
    tables = [run.tag_probabilities or Probabilities.certain(run.tags(test)) for run in runs]
    labels, table = Probabilities.joined([*tables, Probabilities([OUTSIDE], np.zeros((0, 1)))])
    mean = table.reshape(len(runs), -1, len(labels)).mean(axis=0, dtype=np.float32)
    return voting_run(runs)._replace(tag_probabilities=Probabilities(labels, mean))
