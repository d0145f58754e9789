"""All of one corpus's tables, from its words under each seed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._measures import headline, paper_tables
from slotgauge._measures.intent_tables import IntentAudit
from slotgauge._measures.leak_tables import LeakAudit
from slotgauge._measures.span_tables import span_tables, voted_answers
from slotgauge._measures.words import causes, hard_subset, uncertainty
from slotgauge._measures.words.advice import intent_advice, slot_advice
from slotgauge._measures.words.clusters import members_of
from slotgauge._measures.words.repeated_values import repeated_values
from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Corpus
from slotgauge._model.runs import Run, with_spans
from slotgauge._model.tasks import tested
from slotgauge._scoring.scores import answer_counts
from slotgauge._scoring.systems import Runs, compare_systems, system_scores
from slotgauge._stats.units import sum_by_unit, units_by_utterance, units_of


def corpus_tables(
    corpus: Corpus,
    by_seed: Sequence[pd.DataFrame],
    outside: Mapping[str, Sequence[Run]],
    intents: IntentAudit | None,
) -> dict[str, pd.DataFrame]:
    """`by_seed` is empty if spans are not audited. A table with no rows may be left out."""
    leaks, tables, has_right_spans = LeakAudit(corpus), dict[str, pd.DataFrame](), {}
    advice, leak_scores, headlines, hard = [], [], [], 0
    if by_seed:
        words, taggers = by_seed[0], with_spans(outside)
        tables, counts = _on_spans(corpus, by_seed, taggers)
        headlines.append(headline.of_spans(words, tables["tagging"]))
        opened = {column: headlines[0][column] for column in ("open", "open_low", "open_high")}
        tables["indicators"] = tables["indicators"].assign(**opened)
        answers = voted_answers(words, taggers)
        tables |= span_tables(corpus, words, answers)
        advice.append(slot_advice(tables, words))
        leak_scores.append(leaks.scores("f1", counts))
        hard = len(hard_subset.hard_utterances(words, members_of(words)))
        for tagger in tables["tagging"].sort_values("f1", ascending=False, kind="stable")["model"]:
            pairs = zip(tested(corpus), answers[tagger], strict=True)
            has_right_spans[tagger] = np.array([Answer(u.spans) == said for u, said in pairs])
    if intents:
        tables |= intents.tables(has_right_spans)
        headlines.append(intents.headline(tables["intents"]))
        advice.append(intent_advice(tables, intents.unanimous_errors()))
        leak_scores.append(leaks.scores("accuracy", intents.counts))
    sizes = paper_tables.characteristics(corpus)
    is_copied, units = leaks.is_copied(), units_of(tested(corpus))
    copied = headline.with_interval("copied", is_copied, np.ones(len(is_copied)), units.numbers)
    return tables | {
        "headline": pd.DataFrame(headlines).assign(**copied, unit=units.kind),
        "corpora": sizes.assign(hard=hard, outside_systems=", ".join(outside)),
        "advice": pd.concat(advice),
        "leaks": leaks.listed(),
        "leak_scores": pd.concat(leak_scores),
    }


def _on_spans(
    corpus: Corpus, by_seed: Sequence[pd.DataFrame], outside: Mapping[str, Sequence[Run]]
) -> tuple[dict[str, pd.DataFrame], Mapping[str, Runs]]:
    """Return tables, and each system's counts by utterance.

    The tables describe the first seed's words, and the others give the spread.

    An outside system is scored from its runs, since words show neither its strays nor every run.
    """
    test, words = tested(corpus), by_seed[0]
    of_outside = {
        system: [answer_counts(test, run.answers) for run in runs]
        for system, runs in outside.items()
    }
    counts_by_seed = [
        {member: [rows] for member, rows in paper_tables.member_counts(one).items()} | of_outside
        for one in by_seed
    ]
    indicators_by_seed = list(map(paper_tables.indicators, by_seed, counts_by_seed))
    counts, units, rng = counts_by_seed[0], units_by_utterance(words), np.random.default_rng(0)
    by_unit = {member: [sum_by_unit(run, units) for run in runs] for member, runs in counts.items()}
    comparisons = pd.DataFrame(compare_systems(by_unit, rng))
    gaps = pd.Series(comparisons.get("detectable_gap"), dtype=float).dropna()
    mean_counts = {member: np.mean(runs, axis=0) for member, runs in counts.items()}
    indicators = {
        **indicators_by_seed[0],
        **uncertainty.indicator_intervals(words),
        **repeated_values(words),
        "detectable_gap": gaps.median(),
        "members": ", ".join(sorted(counts)),
        "unit": units_of(test).kind,
    }
    tables = {
        "indicators": pd.DataFrame([indicators]),
        "tagging": pd.DataFrame(system_scores(by_unit)),
        "clusters": paper_tables.cluster_sizes(words),
        "cluster_slots": paper_tables.cluster_slots(words),
        "predictability": paper_tables.predictability(words),
        "comparisons": comparisons,
        "committee": uncertainty.without_each_member(words),
        "spread": uncertainty.spread(by_seed, indicators_by_seed),
        "breakdown": causes.breakdown(words),
        "remedies": causes.remedies(words),
        "hard_subset": hard_subset.check_on_members_left_out(words, mean_counts, rng),
    }
    return tables, counts


def grammar_tables(rows_by_variant: Mapping[str, list[dict[str, Any]]]) -> dict[str, pd.DataFrame]:
    others = [
        {"variant": variant, **row}
        for variant, rows in rows_by_variant.items()
        if variant != "standard"
        for row in rows
    ]
    standard = rows_by_variant.get("standard", [])
    return {"grammar": pd.DataFrame(standard), "grammar_coverage": pd.DataFrame(others)}
