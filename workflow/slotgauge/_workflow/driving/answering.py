"""Writing a finished audit's questions for a judge, and taking the answers into its results."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import (
    RESULTS_FOLDER,
    HeldSignals,
    file_sha256,
    read_json,
    write_json,
    written_atomically,
)
from slotgauge._io.writing.in_place import save_text
from slotgauge._judge import files, stored
from slotgauge._judge.guidelines import read_guidelines
from slotgauge._judge.questions import JudgesQuestion, questions_for
from slotgauge._judge.subjects import Subjects
from slotgauge._results import layout
from slotgauge._results.folder import Results
from slotgauge._suspects.judged import answers_in, places_in, with_answers
from slotgauge._workflow.lifecycle.lock import lock
from slotgauge._workflow.lifecycle.ownership import claim_to_rewrite


class Taken(NamedTuple):
    new: int
    known: int  # the same answer was there before
    corrections: int
    unsuspected: int  # kept, but about an utterance that neither table lists
    unanswered: int
    problems: list[str]


def ask(
    results: Results, name: str, out: Path, most: int, guidelines: Path | None, batch: str | None
) -> list[JudgesQuestion]:
    """Write the questions, as requests for the model `batch` if one is named."""
    own, subjects = _own_folder(results, name), Subjects(results.corpus(name))
    tables = results.suspects(name), results.intent_suspects(name)
    text = read_guidelines(guidelines) if guidelines else _audits_guidelines(results, name)
    questions = questions_for(subjects, tables, most, text)
    lines = [
        files.batch_line(one, subjects, batch) if batch else files.question_line(one, subjects)
        for one in questions
    ]
    ids = {files.place_name(subjects, one.subject): subjects.ids[one.subject] for one in questions}
    stored.save(own / layout.ASKED, ids=stored.load(own / layout.ASKED, "ids") | ids)
    save_text(out, "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))
    return questions


def take_answers(folder: Path, name: str, path: Path, encoding: str = "utf-8") -> Taken:
    """Store a file's sound answers, and write the suspects and the pages again."""
    with lock(folder):
        results = Results(folder)
        own, subjects = _own_folder(results, name), Subjects(results.corpus(name))
        given, tables = own / layout.GIVEN_ANSWERS, [results.suspects(name)]
        tables.append(results.intent_suspects(name))
        stored.standing(given, subjects)  # it refuses a damaged file
        earlier, asked = stored.load(given, "answers"), stored.load(own / layout.ASKED, "ids")
        file = files.AnswerFile(path, encoding, subjects, asked, earlier)
        if file.answers:
            claim_to_rewrite(folder, results.manifest["files"])
            with _as_a_job_of(folder):
                stored.save(given, answers=earlier | file.answers)
                answers = answers_in(tables) | stored.standing(given, subjects)
                _rewrite(results, name, with_answers(tables, answers))
    listed = {subjects.ids[subjects.index_at[place]] for t in tables for place in places_in(t)}
    known = sum(earlier.get(id_) == answer for id_, answer in file.answers.items())
    return Taken(
        new=len(file.answers) - known,
        known=known,
        corrections=sum("corrected" in a or "corrected_intent" in a for a in file.answers.values()),
        unsuspected=len(file.answers.keys() - listed),
        unanswered=file.unanswered,
        problems=file.problems,
    )


def _own_folder(results: Results, name: str) -> Path:
    if results.manifest.get("is_corpus_folder"):
        raise SlotgaugeError(f"{results.folder} is one corpus's folder. Name the audit's own.")
    own = results.folder / layout.corpus_folder(name)
    if not own.resolve().is_relative_to(results.folder.resolve()):
        raise SlotgaugeError(f"{own} is a link out of the audit. Put a copy in its place.")
    return own


def _audits_guidelines(results: Results, name: str) -> str:
    """The audit's copy is read, and not the path that it names: that could be any file here."""
    if not results.manifest["settings"]["corpora"][name].get("guidelines"):
        return ""
    copy = results.folder / "work" / layout.folder_name(name) / layout.JUDGED
    if not copy.exists():
        raise SlotgaugeError("The audit's copy of its guidelines is gone. Give --guidelines FILE.")
    return str(stored.load(copy, "asked_with").get("guidelines", ""))


@contextmanager
def _as_a_job_of(folder: Path) -> Iterator[None]:
    """What a job writes leaves a receipt, by which the next run knows it for slotgauge's own."""
    os.environ[RESULTS_FOLDER] = str(folder)
    try:
        yield
    finally:
        del os.environ[RESULTS_FOLDER]


def _rewrite(results: Results, name: str, tables: list[pd.DataFrame]) -> None:
    from slotgauge._workflow.stages import report  # slow to import

    own, checksums = _own_folder(results, name), {}
    with HeldSignals():  # the manifests must agree with the tables
        for file, table in zip((layout.SUSPECTS, layout.INTENT_SUSPECTS), tables, strict=True):
            if file in results.manifest["files"][name]:
                with written_atomically(own / file) as scratch:
                    table.to_parquet(scratch)
                checksums[file] = file_sha256(own / file)
        for path in filter(Path.exists, (own / layout.MANIFEST, results.folder / layout.MANIFEST)):
            manifest = read_json(path)
            manifest["files"][name] |= checksums
            write_json(path, manifest)
    report.run(results.folder / layout.MANIFEST, results.folder / layout.PAGE)
