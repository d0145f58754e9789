"""Writing the corrected corpus, and auditing it again with the taggers already trained."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._config.configuration import Config
from slotgauge._errors import SlotgaugeError
from slotgauge._files import write_text
from slotgauge._io.decoding.offsets import OFFSETS_KEY
from slotgauge._io.fields.span_shapes import GAPS_KEY
from slotgauge._io.outputs.stretches import runs_of_equals
from slotgauge._io.writing.checked import write
from slotgauge._io.writing.records import character_spans
from slotgauge._members.registry import SENTENCE_MEMBER, entries
from slotgauge._model.corpus import SPLITS, Corpus, Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import OUT_OF_SCOPE
from slotgauge._model.tasks import has_own_splits, tested
from slotgauge._results import stored_folds, upgrade
from slotgauge._results.folder import Results, rows_of
from slotgauge._results.layout import folder_name
from slotgauge._results.tsv import write_tsv
from slotgauge._results.utterances import runs_of
from slotgauge._workflow.driving.audit import run_audit
from slotgauge._workflow.driving.copy_folder import AUDIT, CHANGES, COMPARISON, copy_folder
from slotgauge._workflow.driving.following import Watcher
from slotgauge._workflow.stages.scoring_rules import keys_for_a_copy

NO_AUDIT = "To write the corrected copy alone, add --no-audit."
_FOLDS = f"{AUDIT}/folds.json"
_CHANGED_TEXT = ["before", "after", "old_intent", "new_intent"]
_FORMATS_COPIED_AS_COLUMNS = ("columns", "table", "bos-eos", "seq", "conllu")


def write_copy(corpus: Corpus, changes: pd.DataFrame, out: Path) -> None:
    """Write the corrected corpus and its changes."""
    with copy_folder(out, lambda folder: _write_corpus(corpus, changes, folder)):
        pass


def apply(
    results: Results,
    name: str,
    settings: Mapping[str, Any],
    corpus: Corpus,
    changes: pd.DataFrame,
    out: Path,
    cores: int | None,
    watcher: Watcher,
) -> pd.DataFrame:
    """Audit the corrected corpus, and return the figures before and after.

    `settings` are those of `same_committee`, once the user has allowed what they ask for.
    """

    def fill(folder: Path) -> dict[str, Any]:
        """Return the files as a configuration names them, once the folder has become `out`."""
        audited, splits = results.corpus(name), _write_corpus(corpus, changes, folder)
        files: dict[str, Any] = {key: out / path.name for key, path in splits.items()}
        files["predictions"] = {
            system: [out / path.relative_to(folder) for path in paths]
            for system, paths in _write_outputs(results, name, tested(audited), folder).items()
        }
        if not has_own_splits(audited) and len(audited.utterances) == len(corpus.utterances):
            stored_folds.save(audited, folder / _FOLDS)
            files["fold_file"] = (out / _FOLDS).absolute()
        return files

    with copy_folder(out, fill) as files:
        given = {**settings, **files, "suspects": "test", "learning_curve": None}
        given |= _keys_of_scoring(results, name)
        try:
            with run_audit(out / AUDIT, name, given, cores, watcher, results.folder):
                before, after = _figures(results, name), _figures(Results(out / AUDIT), name)
        except SlotgaugeError as error:
            raise SlotgaugeError(f"{error}\nThe copy could not be audited. {NO_AUDIT}") from error
        table = pd.DataFrame({"old": before, "new": after, "change": after - before}, before.index)
        table = table.rename_axis("measure").reset_index()
        write_tsv(table, out / COMPARISON, ["measure"])
    return table


def same_committee(results: Results, name: str) -> dict[str, Any]:
    """Return the audit's settings, with the very pretrained models that it had, and no others."""
    stored = upgrade.settings(results.manifest)
    given = {key: stored[key] for key in Config.model_fields if key in stored and key != "corpora"}
    # The figures need no judge, and nothing is sent to an address that only the audit names.
    given = {key: value for key, value in given.items() if not key.startswith("judge")}
    for row in rows_of(results, "pretrained", name).fillna("").itertuples():
        is_tagger = row.member != SENTENCE_MEMBER
        if not row.why_left_out:
            model = f"{row.model!s}@{row.revision!s}" if row.revision else row.model
            pinned = {"model": model, "optional": False}
            given["settings"][row.member] |= pinned | ({"layers": row.layers} if is_tagger else {})
        elif is_tagger:
            given["models"].remove(row.member)
        else:
            classifiers = given.get("intent_models", entries("classifiers"))
            given["intent_models"] = [one for one in classifiers if one != row.member]
    return given


def _keys_of_scoring(results: Results, name: str) -> dict[str, Any]:
    entry, utterances = results.manifest["settings"]["corpora"][name], results.utterances(name)
    systems = {system: runs_of(utterances, system) for system in entry.get("predictions", ())}
    return keys_for_a_copy(results.corpus(name), systems, entry)


def _write_corpus(corpus: Corpus, changes: pd.DataFrame, folder: Path) -> dict[str, Path]:
    write_tsv(changes, folder / CHANGES, _CHANGED_TEXT)
    suffix = "conll" if corpus.format in _FORMATS_COPIED_AS_COLUMNS else "jsonl"
    parts = {split: corpus.split(split) for split in SPLITS if corpus.split(split)}
    files = {}
    for key, part in (parts if has_own_splits(corpus) else {"path": corpus.utterances}).items():
        files[key] = folder / f"{key if key in SPLITS else 'corpus'}.{suffix}"
        unmarked = [replace(utterance, split=None) for utterance in part]
        try:
            write(unmarked, files[key])
        except SlotgaugeError:  # columns cannot hold every corpus
            files[key] = files[key].with_suffix(".jsonl")
            write(unmarked, files[key])
    return files


def _write_outputs(
    results: Results, name: str, test: Sequence[Utterance], out: Path
) -> dict[str, list[Path]]:
    """Write each run of each outside system, and return their files."""
    utterances, files = results.utterances(name), {}
    for system in results.manifest["settings"]["corpora"][name].get("predictions", ()):
        runs, stem = runs_of(utterances, system), folder_name(system)
        names = [f"runs/{stem}/{n}" for n in range(1, len(runs) + 1)] if len(runs) != 1 else [stem]
        files[system] = [out / AUDIT / f"{name}.jsonl" for name in names]
        for path, run in zip(files[system], runs, strict=True):
            _write_output(test, run, path)
    return {system: paths for system, paths in files.items() if paths}


def _write_output(test: Sequence[Utterance], output: SystemOutput, path: Path) -> None:
    """Utterances that one answer covered stay one row, and a failure is written as null."""
    lines = []
    for row in runs_of_equals(output.rows or range(len(test))):
        labels = [label for number in row for label in _labels(test[number], output, number)]
        answer = {one["text"]: one["label"] for one in labels} if output.lists_once else labels
        record = {
            "text": " ".join(test[number].text for number in row),
            "label": None if output.failed and output.failed[row.start] else answer,
            OFFSETS_KEY: "characters",
        }
        lines.append(json.dumps(record | _intent(output, row.start)) + "\n")
    write_text(path, "".join(lines))


def _intent(output: SystemOutput, number: int) -> dict[str, Any]:
    """A ranking tells the reader which intent a rejection overruled."""
    if not output.intents:
        return {}
    said, confidence = output.intents[number], output.confidences and output.confidences[number]
    if confidence is None:
        return {"predicted_intent": said}
    first = (output.before_fallback and output.before_fallback[number]) or said
    return {
        "predicted_intent": said if said == first else OUT_OF_SCOPE,
        "intent_ranking": [{"name": first, "confidence": confidence}],
    }


def _labels(utterance: Utterance, output: SystemOutput, number: int) -> list[dict[str, Any]]:
    """A stray is written as a value that the text lacks, which is read back as a stray."""
    if output.values:
        return [{"label": slot, "text": text} for slot, text in output.values[number]]
    spans = character_spans(replace(utterance, spans=output.spans[number] if output.spans else ()))
    strays = output.strays[number] if output.strays else ()
    return [
        *({"start": s.start, "end": s.end, "label": s.slot, GAPS_KEY: s.gaps} for s in spans),
        *({"label": slot, "value": utterance.text + "?"} for slot in strays),
    ]


def _figures(results: Results, name: str) -> "pd.Series[float]":
    """Leave out what rests on a member that cannot be trained again as it was."""
    replaced = upgrade.replaced_members(results.manifest)

    def rows(table: str) -> list[dict[Any, Any]]:
        found = rows_of(results, table, name).to_dict("records")
        if table == "indicators":
            return [] if replaced else found
        return [row for row in found if row["model"] not in replaced]

    figures = {f"F1 of {row['model']}": row["f1"] for row in rows("tagging")}
    figures |= {key.upper(): row[key] for row in rows("indicators") for key in ("i1", "i2")}
    figures |= {f"intent accuracy of {row['model']}": row["accuracy"] for row in rows("intents")}
    return pd.Series(figures)
