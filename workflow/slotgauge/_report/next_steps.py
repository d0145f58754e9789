"""What the verdict advises: the slots and intents to work on, more data, and leaks."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from slotgauge._checks.leaks import EXACT, GROUP, NEAR, PATTERN
from slotgauge._measures.words.advice import ABSENT, TELL_APART
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._report.wording import MEASURES, Tables, best_of, counted, listed, nouns_for

_ADVISED = 3
_MUCH_LEAKED, _MUCH_COPIED = 0.01, 0.05  # shares of the test utterances
_LEAKS = {
    EXACT: "an exact copy",
    NEAR: "a near copy",
    PATTERN: "the same words around other values",
    GROUP: "a group of the same name",
}


def advice(rows: Tables) -> Iterator[str]:
    for kind, table in rows["advice"].groupby("kind", sort=False):
        thing = nouns_for(rows).slot_name if kind == "slot" else "intent"
        absent, few = (
            table["remedy"] == ABSENT,
            table["train_examples"].between(1, FEW_EXAMPLES - 1),
        )
        if len(names := table.loc[absent & table["test_examples"].gt(0), "name"].tolist()):
            yield (
                f"Training has no example of {counted(len(names), f'test {thing}')}, which no "
                f"trained system can get right: {listed(names)}."
            )
        if len(worst := table[table["at_stake"] > 0].head(_ADVISED)):
            measure = "F1" if kind == "slot" else "accuracy"
            each = "; ".join(map(_one_piece_of_advice, worst.to_dict("records")))
            yield f"The {thing}s that cost {worst['model'].iloc[0]} most {measure}: {each}."
        if len(names := table.loc[few, "name"].tolist()):
            yield (
                f"Training has under {FEW_EXAMPLES} examples of {counted(len(names), thing)}: "
                f"{listed(names)}."
            )


def remedy_for(row: dict[Any, Any]) -> str:
    if row["remedy"] == TELL_APART and isinstance(row["confused_with"], str):
        return f"examples that tell it from {row['confused_with']}"
    return str(row["remedy"])


def _one_piece_of_advice(row: dict[Any, Any]) -> str:
    return (
        f"{row['name']} ({row['at_stake']:.1f} points, {row['train_examples']:,} in training) "
        f"needs {remedy_for(row)}"
    )


def more_data(rows: Tables) -> Iterator[str]:
    for measure, curve in rows["learning_curve"].groupby("measure", sort=False):
        last = best_of(curve[curve["train_size"] == curve["train_size"].max()], "score")
        if pd.isna(last["gain"]):
            yield "The training split is too small for a learning curve."
            return
        outlook = "so more data would probably" if last["gain_low"] > 0 else "so more data may not"
        yield (
            f"The second half of the training data changed the {MEASURES[str(measure)]} of "
            f"{last['model']} by {last['gain']:+.1f} (95% interval {last['gain_low']:+.1f} to "
            f"{last['gain_high']:+.1f}), {outlook} help."
        )


def leaks(rows: Tables) -> Iterator[str]:
    size, found = rows["corpora"].iloc[0], rows["leaks"]
    of_test = found[found["split"] == "test"]
    if of_test["utterance"].nunique() < _MUCH_LEAKED * size["test"]:
        return
    for other, its_leaks in of_test.groupby("other_split", sort=False):
        counts = its_leaks["kind"].value_counts()
        where = "the other folds" if size["cross_validated"] else f"the {other} split"
        kinds = [f"{name} for {counts[kind]:,}" for kind, name in _LEAKS.items() if kind in counts]
        tested = counted(size["test"], f"test {nouns_for(rows).utterance}")
        sentence = f"Of {tested}, there is in {where} {', '.join(kinds)}."
        if other == "train" and (share := counts.get(EXACT, 0) / size["test"]) >= _MUCH_COPIED:
            sentence += f" So {share:.0%} are also in training, which flatters systems."
        yield sentence
    changes = [without_copies(rows, measure) for measure in rows["headline"]["measure"]]
    if said := "; ".join(filter(None, changes)):
        yield f"Without the copies, {said}. leaks.tsv lists them."


def without_copies(rows: Tables, measure: str) -> str:
    """Say how the best system fares. It is empty if no label, or every one, is in a copy."""
    scores = rows["leak_scores"][rows["leak_scores"]["measure"] == measure]
    best, best_without = best_of(scores, "whole_test"), best_of(scores, "without_copies")
    if pd.isna(best["without_copies"]) or pd.isna(best["on_copies"]):
        return ""
    change = (
        f"the {MEASURES[measure]} of {best['model']} goes from {best['whole_test']:.1f} to "
        f"{best['without_copies']:.1f}"
    )
    if best_without["without_copies"] > best["without_copies"]:
        change += f", and {best_without['model']} leads with {best_without['without_copies']:.1f}"
    return change
