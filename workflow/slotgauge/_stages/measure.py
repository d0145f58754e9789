"""Write a corpus's table of words, its hard subset, and its rows of every table."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from slotgauge._analysis import causes, hard_subset, measures, uncertainty
from slotgauge._analysis.clusters import members_of
from slotgauge._corpus import store
from slotgauge._corpus.model import Utterance
from slotgauge._corpus.tasks import tested
from slotgauge._files import read_json, whole, write_json, write_text


def run(
    corpus: Path,
    committees: list[Path],
    folds: list[Path],
    grouped: list[Path],
    words: Path,
    hard: Path,
    out: Path,
) -> None:
    """There is a committee for each seed, and `folds` holds the files of each in turn."""
    runs = [
        pd.read_parquet(path).assign(
            predicted_cluster=_predicted(folds[start : start + len(grouped)])
        )
        for path, start in zip(committees, range(0, len(folds), len(grouped)), strict=True)
    ]
    first, loaded = (
        runs[0].assign(predicted_cluster_grouped=_predicted(grouped)),
        store.load(corpus),
    )
    chosen = hard_subset.hard_utterances(first, members_of(first)).tolist()
    tables = _tables(first) | {
        "corpora": measures.characteristics(loaded).assign(hard=len(chosen)),
        "spread": uncertainty.spread(runs),
    }
    with whole(words) as scratch:
        first.to_parquet(scratch)
    write_text(hard, _json_lines(tested(loaded), chosen))
    as_text = {name: table.to_json(orient="split", index=False) for name, table in tables.items()}
    write_json(out, {name: json.loads(text) for name, text in as_text.items()}, indent=None)


def _tables(words: pd.DataFrame) -> dict[str, pd.DataFrame]:
    counts, rng = measures.member_counts(words), np.random.default_rng(0)
    indicators = measures.indicators(words, counts) | uncertainty.indicator_intervals(words, rng)
    intervals, comparisons = uncertainty.compare_systems(counts, rng)
    indicators["detectable_gap"] = comparisons["detectable_gap"].astype(float).median()
    members = ", ".join(sorted(counts))
    return {
        "tagging": measures.tagging(counts).join(intervals),
        "clusters": measures.cluster_sizes(words),
        "cluster_slots": measures.cluster_slots(words),
        "predictability": measures.predictability(words),
        "indicators": pd.DataFrame([indicators]).assign(members=members),
        "comparisons": comparisons,
        "committee": uncertainty.without_each_member(words),
        "breakdown": causes.breakdown(words),
        "remedies": causes.remedies(words),
        "hard_subset": hard_subset.check_on_members_left_out(words, counts, rng),
    }


def _predicted(folds: Sequence[Path]) -> "pd.Series[str]":
    return pd.concat(pd.Series(part["clusters"], part["rows"]) for part in map(read_json, folds))


def _json_lines(utterances: Sequence[Utterance], numbers: Sequence[int]) -> str:
    pairs = ((number, utterances[number]) for number in numbers)
    rows = (
        {"utterance": n, "tokens": u.words, "tags": u.tags, "intent": u.intent} for n, u in pairs
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
