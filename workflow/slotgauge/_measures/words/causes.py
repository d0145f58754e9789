"""Why words are not solved, and what would help."""

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import CLUSTERS, in_slot, members_of, slots_of

VALUE_LIST, EXAMPLES, LABELS = "a value list", "more examples", "a look at the labels"
FEW_EXAMPLES = 10


def breakdown(words: pd.DataFrame) -> pd.DataFrame:
    """Give the clusters' shares of the slot words that have each value of each factor."""
    words, answer = words[in_slot(words)], {True: "yes", False: "no"}
    factors = {
        "slot": slots_of(words),
        "intent": words["intent"],
        "unseen_word": words["unseen_word"].map(answer),
        "unseen_value": words["unseen_value"].map(answer),
        "ambiguous_in_training": words["train_slots"].gt(1).map(answer),
        "span_length": words["span_length"].clip(upper=4).astype(str).replace("4", "4+"),
        "in_training": words["in_training"].map(answer),
    }
    parts = []
    for factor, values in factors.items():
        is_in = pd.DataFrame({name.lower(): words["cluster"] == name for name in CLUSTERS})
        groups = is_in.groupby(values.rename("value"))
        part = (100 * groups.mean()).assign(factor=factor, words=groups.size())
        parts.append(part.reset_index()[["factor", "value", "words", *is_in.columns]])
    return pd.concat(parts)


def remedy_of_each(errors: pd.DataFrame) -> "pd.Series[str]":
    """Sort words that no member gets right, by the rules that docs/method.md gives."""
    is_rare_slot = in_slot(errors) & errors["slot_examples"].lt(FEW_EXAMPLES)
    is_new_name = errors["unseen_value"] & (errors["unseen_word"] | errors["span_length"].gt(1))
    # One system always agrees with itself, which says nothing against the label.
    has_several_members = len(members_of(errors)) > 1
    is_familiar = errors["cluster"].eq("AE") & ~errors["unseen_word"] & has_several_members
    conditions = np.array([is_rare_slot, is_new_name, is_familiar], bool)
    chosen = np.select(conditions, [EXAMPLES, VALUE_LIST, LABELS], EXAMPLES)
    return pd.Series(chosen, index=errors.index, name="remedy")


def remedies(words: pd.DataFrame) -> pd.DataFrame:
    errors = words[words["cluster"].isin(["AE", "NE"])]
    is_predictable = errors["cluster"].eq(errors["predicted_cluster"]).rename("predictable")
    keys = [errors["cluster"], is_predictable, remedy_of_each(errors)]
    groups = slots_of(errors).groupby(keys)
    table = pd.DataFrame({"words": groups.size(), "slot": groups.agg(lambda s: s.mode().iloc[0])})
    return table.reset_index().sort_values("words", ascending=False, kind="stable")
