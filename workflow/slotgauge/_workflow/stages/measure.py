"""Write a corpus's own results, which need no other corpus: its words, tables and verdict."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._checks.kinds import kind_of
from slotgauge._files import read_json, write_text, written_atomically
from slotgauge._measures.corpus_tables import corpus_tables, grammar_tables
from slotgauge._measures.intent_tables import IntentAudit
from slotgauge._measures.words.clusters import members_of
from slotgauge._measures.words.hard_subset import hard_utterances
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.runs import Run, with_intents, with_spans
from slotgauge._model.tasks import audit_jobs, tested
from slotgauge._report.verdict import verdict_text
from slotgauge._results import layout, stored_corpus
from slotgauge._results.manifest import write_corpus_manifest
from slotgauge._results.tables import CORPUS_TABLES
from slotgauge._results.utterances import utterance_table
from slotgauge._workflow.stages.answers import load_systems
from slotgauge._workflow.stages.curves import learning_curves
from slotgauge._workflow.stages.predictions import FilesByMember, load_classifiers

_COLUMNS_OF_NO_WORDS = ["utterance", "position", "word", "reference", "cluster", "unit"]


def run(
    corpus: Path,
    answers: Path,
    plan: Path,
    committees: dict[str, str],
    fold_pattern: str,
    fold_shares: list[str],
    choices: dict[str, str],
    intents: FilesByMember,
    curves: dict[str, Any],
    trials: dict[str, str],
    about: dict[str, Any],
    settings: dict[str, Any],
    manifest: Path,
) -> None:
    """`committees` are by seed, `choices` of model by member, and `trials` by variant.

    `about` has the catalog's `kind` of corpus, if any, and the members of each preset whose
    settings this run left as they are.
    """
    loaded, systems, folder = stored_corpus.load(corpus), load_systems(answers), manifest.parent
    [name], planned = settings["corpora"], read_json(plan)

    def predicted(seed: int, by: str) -> "pd.Series[str]":
        files = (fold_pattern.format(seed=seed, by=by, share=share) for share in fold_shares)
        parts = [read_json(Path(file)) for file in files]
        return pd.concat(
            pd.Series(part["clusters"], part["rows"]) for part in parts if part["rows"]
        )

    by_seed = [
        pd.read_parquet(path).assign(predicted_cluster=predicted(int(seed), "word"))
        for seed, path in committees.items()
    ]
    words = by_seed[0] if by_seed else pd.DataFrame(columns=_COLUMNS_OF_NO_WORDS)
    if by_seed:
        words["predicted_cluster_grouped"] = predicted(settings["seeds"][0], "unit")
    intent_audit = _intent_audit(loaded, intents, systems) if planned["audits_intents"] else None

    tables = dict.fromkeys(CORPUS_TABLES, pd.DataFrame())
    tables |= corpus_tables(loaded, by_seed, systems, intent_audit)
    reasons = {key: planned[key] for key in ("spans_left_out", "intents_left_out")}
    tables["corpora"] = tables["corpora"].assign(**reasons, kind=about["kind"] or kind_of(loaded))
    taggers = None if with_spans(systems) else sorted(members_of(words))
    committee = next((preset for preset, its in about["presets"].items() if its == taggers), "")
    is_on_spans = tables["headline"]["measure"] == "f1"
    tables["headline"]["committee"] = np.where(is_on_spans, committee, "")
    if curves:
        tables["learning_curve"] = learning_curves(loaded, **curves)
    tables["pretrained"] = pd.DataFrame(
        [read_json(Path(path)) | {"member": member} for member, path in choices.items()]
    )
    tables |= grammar_tables({v: read_json(Path(path))["rows"] for v, path in trials.items()})
    tables["indicators"] = tables["indicators"].assign(
        rank=1, tied_with="", preset=settings["preset"]
    )
    for table in CORPUS_TABLES.values():
        table.write(tables[table.name].assign(corpus=name), folder)
    stored = {table.name: table.read(folder) for table in CORPUS_TABLES.values()}
    write_text(folder / layout.VERDICT, verdict_text(stored))

    with written_atomically(folder / layout.WORDS) as scratch:
        # The first release's columns keep their positions.
        words[[*words.columns.drop("unit"), "unit"]].to_parquet(scratch)
    with written_atomically(folder / layout.UTTERANCES) as scratch:
        utterance_table(loaded, systems, intent_audit).to_parquet(scratch)
    hard = hard_utterances(words, members_of(words)).tolist() if by_seed else []
    write_text(folder / layout.HARD, _json_lines(tested(loaded), hard))
    write_corpus_manifest(folder, settings, planned["sha256"])


def _intent_audit(
    corpus: Corpus, files: FilesByMember, systems: Mapping[str, Sequence[Run]]
) -> IntentAudit:
    members = load_classifiers(files, corpus, audit_jobs(corpus))
    return IntentAudit(
        corpus, {name: [m.tags] for name, m in members.items()} | with_intents(systems)
    )


def _json_lines(utterances: Sequence[Utterance], numbers: Sequence[int]) -> str:
    lines = []
    for number in numbers:
        u = utterances[number]
        row = {"utterance": number, "tokens": u.words, "tags": u.tags, "intent": u.intent}
        lines.append(json.dumps(row | ({"group": u.group} if u.group else {}), ensure_ascii=False))
    return "".join(f"{line}\n" for line in lines)
