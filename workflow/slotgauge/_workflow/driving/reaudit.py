"""Writing the corrected corpus, and auditing it again with the taggers already trained."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import write_text, written_atomically
from slotgauge._io.fields.span_shapes import GAPS_KEY
from slotgauge._io.writing.checked import write
from slotgauge._io.writing.records import character_spans
from slotgauge._model.corpus import SPLITS, Corpus, Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import has_own_splits, tested
from slotgauge._results import upgrade
from slotgauge._results.folder import Results, rows_of
from slotgauge._results.layout import folder_name
from slotgauge._results.tsv import read_tsv, write_tsv
from slotgauge._results.utterances import runs_of
from slotgauge._workflow.driving.audit import run_audit
from slotgauge._workflow.driving.following import Watcher

_CHANGED_TEXT = ["before", "after", "old_intent", "new_intent"]
_FORMATS_COPIED_AS_COLUMNS = ("columns", "table", "bos-eos", "seq", "conllu")


def write_copy(corpus: Corpus, changes: pd.DataFrame, out: Path) -> dict[str, Any]:
    """Write the corrected corpus and its changes, and return its files by split."""
    if out.exists() and any(out.iterdir()) and not _was_cut_short(out, changes):
        raise SlotgaugeError(f"{out} is already there. Name another folder, or remove it first.")
    write_tsv(changes, out / "changes.tsv", _CHANGED_TEXT)
    return _write_corpus(corpus, out)


def apply(
    results: Results,
    name: str,
    corpus: Corpus,
    changes: pd.DataFrame,
    out: Path,
    cores: int | None,
    watcher: Watcher,
) -> pd.DataFrame:
    """Audit the corrected corpus, and return the figures before and after."""
    audited, files = results.corpus(name), write_copy(corpus, changes, out)
    predictions = _write_outputs(results, name, tested(audited), out)
    given = (
        _same_committee(results, name)
        | files
        | {"predictions": predictions, "suspects": "test", "learning_curve": None}
    )
    with run_audit(out / "audit", name, given, cores, watcher, earlier_results=results.folder):
        before, after = _figures(results, name), _figures(Results(out / "audit"), name)
    table = pd.DataFrame({"old": before, "new": after, "change": after - before}, before.index)
    table = table.rename_axis("measure").reset_index()
    write_tsv(table, out / "before_after.tsv", ["measure"])
    return table


def _same_committee(results: Results, name: str) -> dict[str, Any]:
    """Return the audit's settings, with the very pretrained models that it had, and no others."""
    given = {k: v for k, v in upgrade.settings(results.manifest).items() if k != "corpora"}
    for row in rows_of(results, "pretrained", name).fillna("").itertuples():
        if row.why_left_out:
            given["models"].remove(row.member)
            if "intent_models" in given:
                given["intent_models"] = [m for m in given["intent_models"] if m != row.member]
        else:
            model = f"{row.model!s}@{row.revision!s}" if row.revision else row.model
            pinned = {"model": model, "layers": row.layers, "optional": False}
            given["settings"][row.member] |= pinned
    return given


def _was_cut_short(out: Path, changes: pd.DataFrame) -> bool:
    """Whether the folder is from an earlier try at these same changes, which may be resumed."""
    if (out / "before_after.tsv").exists() or not (out / "changes.tsv").exists():
        return False
    earlier = read_tsv(out / "changes.tsv", _CHANGED_TEXT)
    return all(
        column in earlier and list(earlier[column].fillna("")) == list(changes[column].fillna(""))
        for column in ("after", "new_intent")
    )


@contextmanager
def _new_or_the_same(path: Path) -> Iterator[Path]:
    """Yield a draft of a file. One that an earlier try left may have been edited since."""
    with written_atomically(path) as draft:
        yield draft
        if path.exists() and path.read_bytes() != draft.read_bytes():
            raise SlotgaugeError(f"{path} has changed since it was written. Name another folder.")


def _write_corpus(corpus: Corpus, out: Path) -> dict[str, Any]:
    suffix = "conll" if corpus.format in _FORMATS_COPIED_AS_COLUMNS else "jsonl"
    parts = {split: corpus.split(split) for split in SPLITS if corpus.split(split)}
    files = {}
    for key, part in (parts if has_own_splits(corpus) else {"path": corpus.utterances}).items():
        files[key] = out / f"{key if key in SPLITS else 'corpus'}.{suffix}"
        unmarked = [replace(utterance, split=None) for utterance in part]
        try:
            with tempfile.TemporaryDirectory() as folder:
                write(unmarked, Path(folder, files[key].name))
        except SlotgaugeError:  # columns cannot hold every corpus
            files[key] = files[key].with_suffix(".jsonl")
        with _new_or_the_same(files[key]) as draft:
            write(unmarked, draft)
    return files


def _write_outputs(
    results: Results, name: str, test: Sequence[Utterance], out: Path
) -> dict[str, list[Path]]:
    """Write each run of each outside system, and return their files."""
    utterances, files = results.utterances(name), {}
    for system in results.manifest["settings"]["corpora"][name].get("predictions", ()):
        runs, stem = runs_of(utterances, system), folder_name(system)
        names = [f"runs/{stem}/{n}" for n in range(1, len(runs) + 1)] if len(runs) != 1 else [stem]
        files[system] = [out / f"audit/{name}.jsonl" for name in names]
        for path, run in zip(files[system], runs, strict=True):
            with _new_or_the_same(path) as draft:
                _write_output(test, run, draft)
    return {system: paths for system, paths in files.items() if paths}


def _write_output(test: Sequence[Utterance], output: SystemOutput, path: Path) -> None:
    """A stray is written as a value that the text lacks, which is read back as a stray."""
    lines, nothing, intents = [], [()] * len(test), output.intents
    rows = zip(test, output.spans or nothing, output.strays or nothing, strict=True)
    for number, (utterance, spans, its_strays) in enumerate(rows):
        labels = [
            {"start": span.start, "end": span.end, "label": span.slot, GAPS_KEY: span.gaps}
            for span in character_spans(replace(utterance, spans=spans))
        ]
        labels += [{"label": slot, "value": utterance.text + "?"} for slot in its_strays]
        intent = {"predicted_intent": intents[number]} if intents else {}
        lines.append(json.dumps({"text": utterance.text, "label": labels, **intent}) + "\n")
    write_text(path, "".join(lines))


def _figures(results: Results, name: str) -> "pd.Series[float]":
    def rows(table: str) -> list[dict[Any, Any]]:
        return rows_of(results, table, name).to_dict("records")

    figures = {f"F1 of {row['model']}": row["f1"] for row in rows("tagging")}
    figures |= {key.upper(): row[key] for row in rows("indicators") for key in ("i1", "i2")}
    figures |= {f"intent accuracy of {row['model']}": row["accuracy"] for row in rows("intents")}
    return pd.Series(figures)
