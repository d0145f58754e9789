"""Rank the labels of a corpus that are probably wrong."""

from pathlib import Path

from slotgauge._files import read_json, written_atomically
from slotgauge._members.pretrained.vectors import word_vectors
from slotgauge._model import tasks
from slotgauge._model.outputs import with_spans
from slotgauge._results import stored_corpus
from slotgauge._suspects.spans.ranking import find_suspects
from slotgauge._workflow.stages.held_out import audited_part, training_parts
from slotgauge._workflow.stages.stored_outputs import FilesByMember
from slotgauge._workflow.stages.stored_systems import as_one, load_systems


def run(
    corpus: Path,
    answers: Path,
    plan: Path,
    vectors: list[Path],
    tested: FilesByMember,
    training: FilesByMember,
    out: Path,
) -> None:
    loaded, parts = stored_corpus.load(corpus), []
    planned = read_json(plan)
    if planned["audits_spans"]:
        test = tasks.tested(loaded)
        systems = [as_one(test, runs) for runs in with_spans(load_systems(answers)).values()]
        parts.append(audited_part(loaded, tested, systems))
    parts += training_parts(loaded, training)
    table = word_vectors(loaded, vectors[0]) if vectors else None
    with written_atomically(out) as scratch:
        find_suspects(loaded, parts, table, planned["rules"]["ignore"]).to_parquet(scratch)
