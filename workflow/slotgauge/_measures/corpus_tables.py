"""All of one corpus's tables, from what its systems say under each seed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from slotgauge._measures import paper_tables
from slotgauge._measures.headline import headline, with_interval
from slotgauge._measures.intent_tables import intent_tables
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.plan_tables import plan_tables, remedies_by_measure
from slotgauge._measures.plan.planning import every_step
from slotgauge._measures.span_tables import span_tables
from slotgauge._measures.words import causes, hard_subset, uncertainty
from slotgauge._measures.words.advice import intent_advice, slot_advice
from slotgauge._model.corpus import Corpus
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import ACCURACY, F1


class SeedResults(NamedTuple):
    """The committee under one seed: its table of words, and its spans."""

    words: pd.DataFrame
    taggers: Comparison


def corpus_tables(
    corpus: Corpus,
    seeds: Sequence[SeedResults],
    classifiers: Comparison | None,
    entry: Mapping[str, Any],
) -> dict[str, pd.DataFrame]:
    """`seeds` is empty if spans are not audited. A table with no rows may be left out.

    The plan's commands name the files of the configuration's `entry`.
    """
    compared = [seed.taggers for seed in seeds[:1]] + ([classifiers] if classifiers else [])
    case, units = Case(corpus, compared, entry), compared[0].units
    steps, headlines = every_step(case), list(map(headline, compared))
    tables, remedies, advice = plan_tables(case, steps), remedies_by_measure(steps), []
    best_first = dict[str, Sequence[bool]]()
    if seeds:
        words, taggers = seeds[0]
        tables |= _on_words(seeds) | span_tables(corpus, taggers)
        opened = {column: headlines[0][column] for column in ("open", "open_low", "open_high")}
        tables["indicators"] = tables["indicators"].assign(**opened, unit=units.kind)
        tables["remedies"] = causes.remedies(words, remedies[F1])
        advice.append(slot_advice(tables, taggers, remedies[F1]))
        ranked = tables["tagging"].sort_values("f1", ascending=False, kind="stable")["model"]
        best_first = {name: taggers.votes[name].has_spans_of(taggers.reference) for name in ranked}
    if classifiers:
        tables |= intent_tables(corpus, classifiers, best_first)
        advice.append(intent_advice(tables, remedies[ACCURACY]))
    is_copied = case.leaks.is_copied()
    copied = with_interval("copied", is_copied, np.ones(len(is_copied)), units)
    return tables | {
        "headline": pd.DataFrame(headlines).assign(**copied, unit=units.kind),
        "corpora": paper_tables.characteristics(corpus),
        "advice": pd.concat(advice),
        "leaks": case.leaks.listed(),
        "leak_scores": pd.concat(map(case.leaks.scores, compared)),
        "label_shift": pd.DataFrame(case.checked.shifts),
        "unlabelled": pd.DataFrame(case.checked.stretches),
    }


def _on_words(seeds: Sequence[SeedResults]) -> dict[str, pd.DataFrame]:
    """The tables describe the first seed, and the others give the spread."""
    (words, taggers), rng = seeds[0], np.random.default_rng(0)
    by_seed = [paper_tables.indicators(seed.words, seed.taggers.counts) for seed in seeds]
    comparisons = pd.DataFrame(taggers.tests())
    gaps = pd.Series(comparisons.get("detectable_gap"), dtype=float).dropna()
    mean_counts = {member: np.mean(runs, axis=0) for member, runs in taggers.counts.items()}
    indicators = {
        **by_seed[0],
        **uncertainty.indicator_intervals(words, taggers.units),
        **uncertainty.repeated_values(words),
        "detectable_gap": gaps.median(),
        "members": ", ".join(sorted(taggers.systems)),
    }
    return {
        "indicators": pd.DataFrame([indicators]),
        "tagging": pd.DataFrame(taggers.scores()),
        "clusters": paper_tables.cluster_sizes(words),
        "cluster_slots": paper_tables.cluster_slots(words),
        "predictability": paper_tables.predictability(words),
        "comparisons": comparisons,
        "committee": uncertainty.without_each_member(words),
        "spread": uncertainty.spread([seed.words for seed in seeds], by_seed),
        "breakdown": causes.breakdown(words),
        "hard_subset": hard_subset.check_on_members_left_out(words, mean_counts, rng),
    }


def grammar_tables(rows_by_variant: Mapping[str, list[dict[str, Any]]]) -> dict[str, pd.DataFrame]:
    others = [
        {"variant": variant, **row}
        for variant, rows in rows_by_variant.items()
        if variant != "standard"
        for row in rows
    ]
    standard = rows_by_variant.get("standard", [])
    return {"grammar": pd.DataFrame(standard), "grammar_coverage": pd.DataFrame(others)}
