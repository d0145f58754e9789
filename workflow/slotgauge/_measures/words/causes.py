"""Why words are not solved, and what would help."""

from collections.abc import Mapping

import pandas as pd

from slotgauge._measures.words.clusters import CLUSTERS, in_slot, slots_of

FEW_EXAMPLES = 10


def traits_of(words: pd.DataFrame) -> dict[str, "pd.Series[str]"]:
    """Return the factors that may make a word hard, besides its slot and its intent."""
    answer = {True: "yes", False: "no"}
    return {
        "unseen_word": words["unseen_word"].map(answer),
        "unseen_value": words["unseen_value"].map(answer),
        "ambiguous_in_training": words["train_slots"].gt(1).map(answer),
        "span_length": words["span_length"].clip(upper=4).astype(str).replace("4", "4+"),
        "in_training": words["in_training"].map(answer),
    }


def breakdown(words: pd.DataFrame) -> pd.DataFrame:
    """Give the clusters' shares of the slot words that have each value of each factor."""
    words = words[in_slot(words)]
    factors = {"slot": slots_of(words), "intent": words["intent"], **traits_of(words)}
    parts = []
    for factor, values in factors.items():
        is_in = pd.DataFrame({name.lower(): words["cluster"] == name for name in CLUSTERS})
        groups = is_in.groupby(values.rename("value"))
        part = (100 * groups.mean()).assign(factor=factor, words=groups.size())
        parts.append(part.reset_index()[["factor", "value", "words", *is_in.columns]])
    return pd.concat(parts)


def remedies(words: pd.DataFrame, remedy_by_slot: Mapping[str, str]) -> pd.DataFrame:
    """Sort the words that no system gets right. A word's remedy is the plan's for its slot."""
    errors = words[words["cluster"].isin(["AE", "NE"])]
    is_predictable = errors["cluster"].eq(errors["predicted_cluster"]).rename("predictable")
    remedy = slots_of(errors).map(lambda slot: remedy_by_slot.get(slot, "")).rename("remedy")
    groups = slots_of(errors).groupby([errors["cluster"], is_predictable, remedy])
    table = pd.DataFrame({"words": groups.size(), "slot": groups.agg(lambda s: s.mode().iloc[0])})
    return table.reset_index().sort_values("words", ascending=False, kind="stable")
