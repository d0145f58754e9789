"""What ties an audit to the public corpora: which of them it is, and which committee judged it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from slotgauge._io.catalog.best_results import best_results
from slotgauge._io.catalog.recognition import recognised
from slotgauge._measures.table_rows import Tables
from slotgauge._members.committees import KINDS, is_committee_of, version_of
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import Systems, with_intents, with_spans
from slotgauge._results.atlas import PRESETS
from slotgauge._scoring.scores import ACCURACY, F1


def tied_to_public_corpora(
    tables: Tables, corpus: Corpus, outside: Systems, settings: Mapping[str, Any]
) -> dict[str, pd.DataFrame]:
    """Return the tables that this adds to. `settings` lists this corpus alone."""
    [entry] = settings["corpora"].values()
    by_values = (
        "matched_by" in tables["tagging"] and tables["tagging"]["matched_by"].eq("values").any()
    )
    is_scored_as_usual = {
        F1: not entry.get("ignore") and not by_values,
        ACCURACY: "threshold" not in entry,
    }
    measures = [measure for measure in tables["headline"]["measure"] if is_scored_as_usual[measure]]
    has_outside = {F1: bool(with_spans(outside)), ACCURACY: bool(with_intents(outside))}
    presets = {
        measure: preset
        for measure in measures
        for preset in PRESETS
        if not has_outside[measure]
        and is_committee_of(preset, KINDS[measure], _systems(tables, measure), settings)
    }
    versions = {measure: version_of(preset, KINDS[measure]) for measure, preset in presets.items()}
    name, same_benchmark = recognised(corpus) or ("", [])
    published = [
        {"measure": measure, **result._asdict()}
        for measure, result in best_results().get(name, {}).items()
        if measure in measures and measure in same_benchmark
    ]
    return {
        "headline": tables["headline"].assign(
            committee=[presets.get(one, "") for one in tables["headline"]["measure"]],
            committee_version=[versions.get(one, "") for one in tables["headline"]["measure"]],
        ),
        "corpora": tables["corpora"].assign(copy_of=name),
        "published": pd.DataFrame(published),
    }


def _systems(tables: Tables, measure: str) -> list[str]:
    return list(tables["tagging" if measure == F1 else "intents"]["model"])
