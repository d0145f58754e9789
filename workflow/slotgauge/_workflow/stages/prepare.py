"""Read a corpus into the normal form, refuse it if it cannot be audited, and plan its jobs."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import findings
from slotgauge._checks.fitness import require_sound
from slotgauge._checks.splitting.folds import with_folds
from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, write_json
from slotgauge._io.catalog.published import Published, cache_folder
from slotgauge._io.configured import options_of, read_configured
from slotgauge._io.options import as_list
from slotgauge._io.outputs.choosing import PredictionFile, read_prediction
from slotgauge._io.outputs.probabilities import Chances, read_chances, with_probabilities
from slotgauge._io.reading import repair_notes
from slotgauge._model.corpus import Corpus, Repair, slots_in
from slotgauge._model.outputs import SystemOutput, Systems
from slotgauge._model.tasks import has_groups, has_own_splits, tested
from slotgauge._results import stored_corpus, stored_folds
from slotgauge._results.layout import INTENT_SUSPECTS, PARSES
from slotgauge._scoring.naming import Naming
from slotgauge._scoring.rejection import with_threshold
from slotgauge._scoring.unknown_labels import possibly_out_of_scope, sentences_on
from slotgauge._workflow.stages.planning import plan_for
from slotgauge._workflow.stages.scoring_rules import in_the_corpus_names, planned_rules
from slotgauge._workflow.stages.stored_systems import save_systems

_MOST_WARNINGS = 10
_MANY_WITHHELD = 0.1  # of the utterances
_TOLD_AT_ONCE = {
    "leaks": "leaks between splits",
    "conflicts": "labellings that conflict with another of the same text",
    "shift": "labels that shift between splits",
    "unlabelled": "long stretches with no label",
}


def run(name: str, request: dict[str, Any], corpus: Path, answers: Path, plan: Path) -> None:
    entry = request["entry"]
    try:
        loaded, sha256 = _load(entry, request["source"])
        loaded = replace(loaded, out_of_scope=tuple(entry.get("out_of_scope", ())))
        require_sound(loaded)
        loaded = _with_any_folds(loaded, request)
        if entry["grammar"] and not any(utterance.intent for utterance in loaded.utterances):
            raise SlotgaugeError("it has no intents, which the grammar experiment needs.")
        systems, naming = _systems(loaded, entry)
        systems, unmoved = with_threshold(systems, entry.get("threshold"), naming.scope)
        rules, notes = planned_rules(loaded, systems, entry, naming)
        planned = plan_for(loaded, systems, request) | {"rules": rules}
        planned["threshold"] = entry.get("threshold")
    except SlotgaugeError as error:
        raise SlotgaugeError(f"corpus {unquote(name)}: {error}") from error
    test, train = map(loaded.split, ("test", "train"))
    doubts = sentences_on(possibly_out_of_scope(test, train, {}, naming.scope))
    for note in (*(f"note: {doubt}" for doubt in doubts), *unmoved, *notes):
        logging.getLogger(__name__).info("%s", note)
    _tell_of(loaded.repairs)
    _tell_of_uneven_folds(loaded)
    _tell_of_warnings(loaded.warnings)
    _tell_of_findings(loaded)
    stored_corpus.save(loaded, corpus)
    save_systems(systems, answers)
    write_json(plan, planned | {"sha256": sha256 | request["sha256"], "warnings": loaded.warnings})
    if not entry["grammar"]:
        corpus.with_name(PARSES).unlink(missing_ok=True)  # it would be left from an earlier run
    if not planned["audits_intents"]:
        corpus.with_name(INTENT_SUSPECTS).unlink(missing_ok=True)


def _load(entry: dict[str, Any], source: dict[str, Any] | None) -> tuple[Corpus, dict[str, str]]:
    """Return the corpus, and the checksums of any files that came from the cache."""
    if source is None:
        return read_configured(entry), {}
    from slotgauge._io.catalog.download import read_published  # its libraries are slow to import

    published = Published(**source)
    corpus = read_published(published, cache_folder())
    files = (f"{published.folder}/{name}" for name in published.checksums)
    return corpus, {file: file_sha256(cache_folder() / file) for file in files}


def _with_any_folds(corpus: Corpus, request: dict[str, Any]) -> Corpus:
    if path := request["entry"].get("fold_file"):
        return stored_folds.with_folds_in(Path(path), corpus)
    needs_folds = request["suspects"] == "all" or not has_own_splits(corpus)
    return with_folds(corpus) if needs_folds else corpus


def _systems(corpus: Corpus, entry: dict[str, Any]) -> tuple[Systems, Naming]:
    as_read, repairs_by_file = {}, list[list[Repair]]()
    for system, paths in entry.get("predictions", {}).items():
        read = [_run(corpus, Path(path), entry) for path in as_list(paths)]
        runs, chances, repairs = zip(*read, strict=True)
        as_read[system] = with_probabilities(tested(corpus), runs, chances)
        repairs_by_file += repairs
    systems, naming = in_the_corpus_names(corpus, as_read, entry)
    for its in repairs_by_file:
        _tell_of(naming.unsettled(its))
    return systems, naming


def _run(
    corpus: Corpus, path: Path, entry: dict[str, Any]
) -> tuple[SystemOutput, Chances | None, list[Repair]]:
    fields = (entry.get(f"prediction_{name}") for name in ("columns", "key", "intent"))
    options = options_of(entry).for_predictions(*fields)
    found = read_prediction(path, corpus, options, test_split_only=True)
    chances, notes = read_chances(found)
    if chances:
        logging.getLogger(__name__).info("note: the probabilities in %s are used.", path)
    return _without_copied_intents(found, path), chances, found.repairs + notes


def _without_copied_intents(found: PredictionFile, path: Path) -> SystemOutput:
    """Copied intents would make a perfect member, and so empty two of the four clusters."""
    is_an_oracle = bool(slots_in(found.reference)) and found.repeats_reference
    if found.intents_may_be_copied and not is_an_oracle:
        logging.getLogger(__name__).info(
            "note: every intent in %s is the reference's, so they are taken as copied. If they "
            "are predictions, name their key or column with --prediction-intent.",
            path,
        )
        return found.output._replace(intents=None)
    return found.output


def _tell_of(repairs: Sequence[Repair]) -> None:
    for note in repair_notes(repairs):
        logging.getLogger(__name__).info("%s", note)


def _tell_of_warnings(warnings: Sequence[str]) -> None:
    for warning in warnings[:_MOST_WARNINGS]:
        logging.getLogger(__name__).info("warning: %s", warning)
    if more := len(warnings[_MOST_WARNINGS:]):
        logging.getLogger(__name__).info("warning: `slotgauge check` lists %d more.", more)


def _tell_of_findings(corpus: Corpus) -> None:
    """Its owner may rather mend these than wait for the training."""
    checked = CheckedCorpus(corpus)
    for kind, name in _TOLD_AT_ONCE.items():
        if found := findings(checked, [kind]):
            logging.getLogger(__name__).info(
                "note: %s (%d), first at %s:%d: %s",
                *(name, len(found), found[0].file, found[0].line, found[0].message),
            )


def _tell_of_uneven_folds(corpus: Corpus) -> None:
    if has_own_splits(corpus):
        return
    largest, size = max(len(fold.test) for fold in corpus.folds), len(corpus.utterances)
    if 2 * largest > size and has_groups(corpus.utterances):
        logging.getLogger(__name__).info(
            "note: groups stay whole, so one fold holds %d of the %d utterances and its taggers "
            "have little to learn from. If these are no documents, `convert --drop-groups` first.",
            *(largest, size),
        )
    if (withheld := max(len(fold.withheld) for fold in corpus.folds)) > _MANY_WITHHELD * size:
        logging.getLogger(__name__).info(
            "note: a fold's taggers do not learn from up to %d of the %d utterances, which are "
            "copies or near copies of those that it tests.",
            *(withheld, size),
        )
