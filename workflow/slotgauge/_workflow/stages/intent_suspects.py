"""Rank the intents of a corpus that are probably wrong."""

from collections.abc import Sequence
from pathlib import Path

from slotgauge._files import written_atomically
from slotgauge._model.outputs import Probabilities, SystemOutput, with_intents
from slotgauge._results import stored_corpus
from slotgauge._suspects.intents.ranking import find_intent_suspects
from slotgauge._workflow.stages.held_out import audited_part, training_parts
from slotgauge._workflow.stages.stored_outputs import FilesByMember
from slotgauge._workflow.stages.stored_systems import load_systems


def run(
    corpus: Path, answers: Path, tested: FilesByMember, training: FilesByMember, out: Path
) -> None:
    loaded = stored_corpus.load(corpus)
    systems = list(map(_shares_of_runs, with_intents(load_systems(answers)).values()))
    parts = [audited_part(loaded, tested, systems), *training_parts(loaded, training)]
    with written_atomically(out) as scratch:
        find_intent_suspects(loaded, parts).to_parquet(scratch)


def _shares_of_runs(runs: Sequence[SystemOutput]) -> SystemOutput:
    """An intent's probability is the share of the runs that give it. A run may give none."""
    labels, table = Probabilities.certain([one or "" for run in runs for one in run.intents or ()])
    named = [column for column, label in enumerate(labels) if label]
    shares = table.reshape(len(runs), -1, len(labels)).mean(axis=0)[:, named]
    return SystemOutput(intent_probabilities=Probabilities(list(filter(None, labels)), shares))
