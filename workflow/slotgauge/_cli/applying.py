"""`review apply`: a sheet's corrections, taken to the user's files or to a copy."""

import os
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from slotgauge._cli import options, permission
from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals, written_as_new
from slotgauge._io.configured import read_configured
from slotgauge._io.options import AS_RECOGNISED, READING_KEYS, ReadOptions
from slotgauge._io.writing.rewriting import Rewrite, rewrites
from slotgauge._model.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd

    from slotgauge._results.folder import Results
    from slotgauge._review.history import History


@options.reads_a_corpus
def apply(
    results: Annotated[
        Path, Argument(help="The folder of an audit or, for a sheet of `agree`, the corpus.")
    ],
    sheet: Annotated[Path, Argument(help="The filled sheet, or the page's download.")],
    out: Annotated[
        Path | None, Option(help="A new folder, for a corrected copy and its audit.")
    ] = None,
    patch: Annotated[
        Path | None, Option(help="A new file, for a diff of your own files that git can apply.")
    ] = None,
    in_place: Annotated[bool, Option("--in-place", help="Edit your own files.")] = False,
    audits_the_copy: Annotated[
        bool, Option("--audit/--no-audit", help="With --out: whether to audit the copy.")
    ] = True,
    allow: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Run this module:Class, download this model, or edit files in this folder, "
            "if the audit asks to.",
        ),
    ] = None,
    allow_new_labels: options.AllowNewLabels = False,
    corpus: options.CorpusName = None,
    cores: options.Cores = None,
    sheet_encoding: options.SheetEncoding = "utf-8",
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Take a sheet's corrections back to your files, or to a copy that is audited again."""
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._review.corrections import corrected
    from slotgauge._review.history import History
    from slotgauge._review.sheet import decisions_in
    from slotgauge._review.writing_back import audited_files, corpus_to_correct

    if (out is not None) + (patch is not None) + in_place != 1:
        raise SlotgaugeError("Give one of --patch FILE, --in-place and --out FOLDER.")
    if patch:
        options.refuse_existing(patch)
    entry = {"path": str(results), **{key: getattr(reading, key) for key in READING_KEYS}}
    audit = Results(results) if options.is_an_audit(results) or not results.exists() else None
    name = chosen_corpus(audit, corpus) if audit else ""
    reviewed = audit.corpus(name) if audit else read_configured(entry)
    if not (decisions := list(decisions_in(reviewed, sheet, sheet_encoding))):
        raise SlotgaugeError(f"{sheet}: no row accepts or corrects anything. Fill in `decision`.")
    whole = corpus_to_correct(audit, name, reviewed) if audit else reviewed
    fixed, changes = corrected(whole, decisions, allow_new_labels)
    if left := [one.row for one in decisions if one.lacks_a_correction]:
        problem = "called wrong with no correction, left as it is"
        print(f"note: {problem} ({len(left)}), first at {sheet}, row {left[0]}", file=sys.stderr)

    write: Callable[[], None]
    if changes.empty:
        unchanged = (
            f"None of the {len(decisions)} decisions changes a label, so nothing was written."
        )
        write = partial(print, unchanged)
    elif out and audit and audits_the_copy:
        settings = _allowed_settings(audit, name, allow or [])
        write = partial(_copy_and_audit, audit, name, settings, fixed, changes, out, cores)
    elif out:
        write = partial(_copy, fixed, changes, out)
    else:
        files = rewrites(audited_files(audit, name) if audit else entry, whole, fixed)
        if audit and in_place:
            permission.require_to_edit(results, [one.file.path for one in files], allow or [])
        write = partial(_write_back, files, len(changes), patch)
    history = History(audit.folder, name) if audit else None
    with HeldSignals():  # corrections that have been made are also reported and remembered
        write()
        if history:
            history.note_decisions(reviewed, decisions)
            save(history)
            if out and audits_the_copy and not changes.empty:
                (of_the_copy := History(out / "audit", name)).take_over(history)
                save(of_the_copy)


def save(history: "History") -> None:
    try:
        history.save()
    except (OSError, SlotgaugeError) as error:  # an audit's folder may be read-only
        print(f"note: this review will not be remembered: {error}", file=sys.stderr)


def _utterances(number: int) -> str:
    from slotgauge._report.wording import counted

    return counted(number, "utterance")


def _allowed_settings(audit: "Results", name: str, allowed: list[str]) -> dict[str, Any]:
    from slotgauge._workflow.driving.reaudit import NO_AUDIT, same_committee
    from slotgauge._workflow.driving.stored_settings import requests_of, with_classes_given

    settings = with_classes_given(same_committee(audit, name), allowed)
    permission.require(audit.folder, requests_of(settings), allowed, NO_AUDIT)
    return settings


def _copy(fixed: Corpus, changes: "pd.DataFrame", out: Path) -> None:
    from slotgauge._workflow.driving.reaudit import write_copy

    write_copy(fixed, changes, out)
    print(f"Corrected {_utterances(len(changes))}. The corpus and changes.tsv are in {out}")


def _copy_and_audit(
    audit: "Results",
    name: str,
    settings: dict[str, Any],
    fixed: Corpus,
    changes: "pd.DataFrame",
    out: Path,
    cores: int | None,
) -> None:
    from slotgauge._cli.display import progress
    from slotgauge._results import upgrade
    from slotgauge._workflow.driving import reaudit

    with progress() as watcher:
        table = reaudit.apply(audit, name, settings, fixed, changes, out, cores, watcher)
    print(table.to_string(index=False, float_format="{:.2f}".format))
    print(f"\nCorrected {_utterances(len(changes))}. The corpus and changes.tsv are in {out}")
    print("The proposals came from these systems, so their gains overstate what others would gain.")
    for caution in upgrade.notes_on_comparing(audit.manifest):
        print(f"note: {caution}", file=sys.stderr)


def _write_back(rewrites: list[Rewrite], changed: int, patch: Path | None) -> None:
    from slotgauge._review.patch import unified_diff
    from slotgauge._review.writing_back import replace_all

    files = ", ".join(os.path.relpath(rewrite.file.path) for rewrite in rewrites)
    if patch:
        diff = unified_diff(rewrites)
        with written_as_new(patch) as scratch:
            scratch.write_bytes(diff)
        print(f"Wrote a patch for {_utterances(changed)} of {files}.")
        print(f"To apply it: git apply {shlex.quote(str(patch))}")
    else:
        replace_all(rewrites)
        print(f"Corrected {_utterances(changed)} in {files}. Audit again for new figures.")
