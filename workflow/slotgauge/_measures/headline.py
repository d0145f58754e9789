"""The figures that the verdict leads with. A weak member makes none of them worse."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from slotgauge._measures.words.clusters import spans_in, tags_by
from slotgauge._stats.resampling import Share, effective_units, estimate, share_interval
from slotgauge._stats.units import Numbers, sum_by_unit, units_by_utterance

Labels = Sequence[set[Hashable]]  # each utterance's spans, or its intent
Row = dict[str, Any]


def of_spans(words: pd.DataFrame, tagging: pd.DataFrame) -> Row:
    """The committee is the systems that `tagging` has a row for."""

    def spans(tags: "pd.Series[str]") -> Labels:
        return [set(its_spans) for its_spans in spans_in(words, tags)]

    found = {system: spans(tags_by(words, system)) for system in tagging["model"]}
    return _figures(spans(words["reference"]), found, tagging, "f1", units_by_utterance(words))


def of_intents(
    reference: Sequence[str | None],
    votes: Mapping[str, Sequence[str | None]],
    accuracies: pd.DataFrame,
    units: Numbers,
) -> Row:
    def where_known(intents: Sequence[str | None]) -> Labels:
        pairs = zip(intents, reference, strict=True)
        return [{intent} if intent and given else set() for intent, given in pairs]

    found = {system: where_known(intents) for system, intents in votes.items()}
    return _figures(where_known(reference), found, accuracies, "accuracy", units)


def with_interval(name: str, parts: ArrayLike, wholes: ArrayLike, units: Numbers) -> Row:
    """`parts` and `wholes` are counts by utterance. A share of nothing is left empty."""
    columns = (name, f"{name}_low", f"{name}_high")
    if not np.any(wholes):
        return dict.fromkeys(columns, np.nan)
    share = estimate(Share(*(sum_by_unit(np.array(one, int), units) for one in (parts, wholes))))
    return dict(zip(columns, (share.value, *share_interval(share)), strict=True))


def _figures(
    reference: Labels,
    found: Mapping[str, Labels],
    scores: pd.DataFrame,
    measure: str,
    units: Numbers,
) -> Row:
    best, *others = scores.sort_values(measure, ascending=False, kind="stable").to_dict("records")
    sizes = list(map(len, reference))
    missed_by_all = [
        len(labels.difference(*answers))
        for labels, *answers in zip(reference, *found.values(), strict=True)
    ]
    runner_up = found[others[0]["model"]] if others else [set()] * len(reference)
    agreed = [one & other for one, other in zip(found[best["model"]], runner_up, strict=True)]
    disputed = [len(both - labels) for both, labels in zip(agreed, reference, strict=True)]
    agreements = list(map(len, agreed))
    return {
        **{"measure": measure, "labels": sum(sizes), "model": best["model"]},
        **{f"best{end}": best[measure + end] for end in ("", "_low", "_high")},
        **{"margin": best["margin"], "agreed": sum(agreements), "units": len(set(units))},
        "effective_units": effective_units(sum_by_unit(np.array(sizes), units)),
        **with_interval("open", missed_by_all, sizes, units),
        **with_interval("disputed", disputed, agreements, units),
    }
