"""Write a corpus's own results, which need no other corpus: its words, tables and verdict."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any, TypedDict

import pandas as pd

from slotgauge._checks.kinds import kind_of
from slotgauge._files import file_sha256, read_json, write_json, write_text, written_atomically
from slotgauge._io.writing.records import word_records
from slotgauge._measures.corpus_tables import SeedResults, corpus_tables, grammar_tables
from slotgauge._measures.intent_tables import intent_clusters
from slotgauge._measures.learning_curve import learning_curve
from slotgauge._measures.words.hard_subset import hard_utterances
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.outputs import SystemOutput, Systems, voting_run, with_intents
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import audit_jobs, smaller_jobs, tasks_of, tested
from slotgauge._report.verdict import verdict_text
from slotgauge._results import layout, stored_corpus
from slotgauge._results.tables import CORPUS_TABLES, that_apply
from slotgauge._results.utterances import utterance_table
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.matcher import Matcher, Rules
from slotgauge._scoring.rejection import with_threshold
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._stats.units import Units, units_of
from slotgauge._workflow.stages.public_corpora import tied_to_public_corpora
from slotgauge._workflow.stages.scoring_rules import rules_in
from slotgauge._workflow.stages.stored_outputs import FilesByMember, load_by_member
from slotgauge._workflow.stages.stored_systems import load_systems

_COLUMNS_OF_NO_WORDS = ["utterance", "position", "word", "reference", "cluster", "unit"]

FilesByDivisor = dict[str, FilesByMember]  # the audit's own files are under 1


class Inputs(TypedDict):
    """The rule's inputs that are several files, under the names that the rule gives them."""

    committees: dict[str, str]  # by seed
    folds: tuple[str, list[str]]  # a pattern of paths, and each job's share of the folds
    choices: dict[str, str]  # of a pretrained model, by member
    intents: FilesByMember
    curves: dict[str, FilesByDivisor]  # by measure
    trials: dict[str, str]  # of the grammar, by variant
    traffic: dict[str, str]  # none without traffic. `rows` has those of its tables


def run(
    corpus: Path,
    answers: Path,
    plan: Path,
    inputs: Inputs,
    about: dict[str, Any],
    settings: dict[str, Any],
    verdict: Path,
    table_list: Path,
) -> None:
    """`about` has the catalog's `kind` of corpus."""
    loaded, outside, folder = stored_corpus.load(corpus), load_systems(answers), verdict.parent
    (folder / layout.MANIFEST).unlink(missing_ok=True)  # it describes the earlier tables
    [name], planned, test = settings["corpora"], read_json(plan), tested(loaded)
    loaded = replace(loaded, warnings=tuple(planned["warnings"]))
    units, rules = units_of(test, settings.get("unit")), rules_in(planned)
    seeds, classifiers = _seeds(test, units, inputs, rules), None
    if planned["audits_intents"]:
        members = load_by_member(inputs["intents"], loaded, audit_jobs(loaded))
        scope, systems = scope_of(loaded), {member: [output] for member, output in members.items()}
        at_threshold, _ = with_threshold(systems, planned["threshold"], scope)
        on_intents = with_intents({**at_threshold, **outside})
        classifiers = Comparison(test, on_intents, ACCURACY, units, scope=scope)
    words = seeds[0].words if seeds else pd.DataFrame(columns=_COLUMNS_OF_NO_WORDS)
    taggers: Systems = seeds[0].taggers.systems if seeds else {}
    hard = hard_utterances(words, list(taggers)).tolist() if seeds else []

    tables = dict.fromkeys(CORPUS_TABLES, pd.DataFrame())
    tables |= corpus_tables(loaded, seeds, classifiers, settings["corpora"][name])
    tables |= _side_tables(loaded, units, inputs)
    tables["corpora"] = tables["corpora"].assign(
        **{key: planned[key] for key in ("spans_left_out", "intents_left_out")},
        kind=about["kind"] or kind_of(loaded),
        hard=len(hard),
        outside_systems=", ".join(outside),
    )
    failed = {system: sum(voting_run(runs).failed or ()) for system, runs in outside.items()}
    if classifiers:
        tables["intents"]["failed"] = [failed.get(one, 0) for one in tables["intents"]["model"]]
    tables |= tied_to_public_corpora(tables, loaded, outside, settings)
    tables["indicators"] = tables["indicators"].assign(
        rank=1, tied_with="", preset=settings["preset"]
    )
    written = that_apply({one: tables[one] for one in CORPUS_TABLES})
    stored = _store({one: tables[one].assign(corpus=name) for one in written}, folder)
    write_text(verdict, verdict_text(stored))

    with written_atomically(folder / layout.WORDS) as scratch:
        words.to_parquet(scratch)
    utterances = utterance_table(loaded, taggers, classifiers.systems if classifiers else {})
    if classifiers:
        utterances["cluster"] = intent_clusters(classifiers)
    with written_atomically(folder / layout.UTTERANCES) as scratch:
        utterances.to_parquet(scratch)
    write_text(folder / layout.HARD, _json_lines(test, hard))
    write_json(table_list, {one: file_sha256(folder / CORPUS_TABLES[one].file) for one in written})


def _store(tables: dict[str, pd.DataFrame], folder: Path) -> dict[str, pd.DataFrame]:
    """Write these tables and remove the others. Return all, as a reader of the folder gets them."""
    stored = {}
    for name, table in CORPUS_TABLES.items():
        if name in tables:
            table.write(tables[name], folder)
            stored[name] = table.read(folder)
        else:
            (folder / table.file).unlink(missing_ok=True)
            stored[name] = table.empty()
    return stored


def _seeds(
    test: Sequence[Utterance], units: Units, inputs: Inputs, rules: Rules
) -> list[SeedResults]:
    """The clusters are predicted in folds of words for every seed, and of units for the first."""
    (pattern, shares), seeds = inputs["folds"], list[SeedResults]()

    def predicted(seed: str, by: str) -> "pd.Series[str]":
        parts = [read_json(Path(pattern.format(seed=seed, share=one)))[by] for one in shares]
        return pd.concat(pd.Series(one["clusters"], one["rows"]) for one in parts if one["rows"])

    for seed, folder in inputs["committees"].items():
        words = pd.read_parquet(Path(folder, layout.WORDS))
        words["unit"] = units.numbers[words["utterance"].to_numpy()]
        words["predicted_cluster"] = predicted(seed, "word")
        if not seeds:
            words["predicted_cluster_grouped"] = predicted(seed, "unit")
        systems = load_systems(Path(folder))
        taggers = Comparison(test, systems, F1, units, Matcher(test, systems, rules))
        seeds.append(SeedResults(words, taggers))
    return seeds


def _side_tables(corpus: Corpus, units: Units, inputs: Inputs) -> dict[str, pd.DataFrame]:
    """Return the tables that other rules have done the work for."""
    trials = {variant: read_json(Path(path))["rows"] for variant, path in inputs["trials"].items()}
    choices = [read_json(Path(path)) | {"member": m} for m, path in inputs["choices"].items()]
    tables = grammar_tables(trials) | {"pretrained": pd.DataFrame(choices)}
    if inputs["traffic"]:
        by_table = read_json(Path(inputs["traffic"]["rows"]))
        tables |= {name: pd.DataFrame(rows) for name, rows in by_table.items()}
    if inputs["curves"]:
        tables["learning_curve"] = _learning_curves(corpus, units, inputs["curves"])
    return tables


def _learning_curves(
    corpus: Corpus, units: Units, by_measure: dict[str, FilesByDivisor]
) -> pd.DataFrame:
    """Intents are scored in scope, before rejection."""
    scope, parts = scope_of(corpus), []
    test = [replace(u, intent=None) if scope.is_out(u.intent) else u for u in tested(corpus)]
    for measure, files in by_measure.items():
        outputs: dict[str, dict[int, SystemOutput]] = defaultdict(dict)
        for divisor, its_files in files.items():
            jobs = audit_jobs(corpus) if divisor == "1" else smaller_jobs(corpus, int(divisor))
            size = round(mean(len(task.train) for task in tasks_of(jobs)))
            for member, output in load_by_member(its_files, corpus, jobs).items():
                intents = output.before_fallback or output.intents
                outputs[member][size] = SystemOutput(output.spans, intents)
        parts.append(learning_curve(test, outputs, measure, units))
    return pd.concat(parts)


def _json_lines(utterances: Sequence[Utterance], numbers: Sequence[int]) -> str:
    records = word_records([replace(utterance, split=None) for utterance in utterances])
    lines = (json.dumps({"utterance": n} | records[n], ensure_ascii=False) for n in numbers)
    return "".join(f"{line}\n" for line in lines)
