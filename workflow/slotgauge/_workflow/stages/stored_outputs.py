"""A system's output on disk, as an .npz file that needs no pickle. Only stages read it."""

import json
from pathlib import Path

import numpy as np

from slotgauge._files import written_atomically
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import Probabilities, SystemOutput, Value
from slotgauge._model.spans import Span
from slotgauge._model.tasks import Jobs, tasks_of, word_order

FilesByMember = dict[str, dict[str, str]]  # and then by job


def save(output: SystemOutput, path: Path) -> None:
    probabilities = {"tags": output.tag_probabilities, "intents": output.intent_probabilities}
    given = {name: one for name, one in probabilities.items() if one}
    rows = [[span.as_row() for span in spans] for spans in output.spans or ()]
    header = {
        "spans": rows or None,
        "intents": output.intents,
        "strays": output.strays,
        "values": output.values,
        "rows": output.rows,
        "lists_once": output.lists_once,
        "failed": output.failed,
        "confidences": output.confidences,
        "before_fallback": output.before_fallback,
        "labels": {name: one.labels for name, one in given.items()},
    }
    arrays = {name: one.table.astype(np.float16) for name, one in given.items()}
    arrays["said"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with written_atomically(path) as scratch:
        np.savez(scratch, allow_pickle=False, **arrays)


def load(path: Path) -> SystemOutput:
    with np.load(path) as stored:
        header = json.loads(stored["said"].tobytes())
        given = {name: Probabilities(its, stored[name]) for name, its in header["labels"].items()}
    return SystemOutput(
        spans=header["spans"] and [tuple(Span(*row) for row in rows) for rows in header["spans"]],
        intents=header["intents"],
        strays=header["strays"] and list(map(tuple, header["strays"])),
        tag_probabilities=given.get("tags"),
        intent_probabilities=given.get("intents"),
        values=[tuple(Value(*pair) for pair in pairs) for pairs in header.get("values") or ()]
        or None,
        rows=header.get("rows"),
        lists_once=header.get("lists_once", False),
        failed=header.get("failed"),
        confidences=header.get("confidences"),
        before_fallback=header.get("before_fallback"),
    )


def load_by_member(files: FilesByMember, corpus: Corpus, jobs: Jobs) -> dict[str, SystemOutput]:
    """Join each member's outputs from these jobs, with the utterances in the corpus's order."""
    tasks = tasks_of(jobs)
    utterances = np.argsort([index for task in tasks for index in task.test]).tolist()
    words = word_order(corpus, tasks)

    def reordered(output: SystemOutput) -> SystemOutput:
        return output.part(utterances)._replace(
            tag_probabilities=_rows(output.tag_probabilities, words),
            intent_probabilities=_rows(output.intent_probabilities, utterances),
        )

    return {
        member: reordered(SystemOutput.joined([load(Path(by_job[job])) for job in jobs]))
        for member, by_job in files.items()
    }


def _rows(probabilities: Probabilities | None, rows: list[int]) -> Probabilities | None:
    return probabilities and probabilities._replace(table=probabilities.table[rows])
