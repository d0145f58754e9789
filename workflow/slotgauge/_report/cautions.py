"""What weakens a verdict, and so is never folded away."""

from collections.abc import Iterator

import pandas as pd

from slotgauge._report.wording import Tables, counted, headlines, labels_in, nouns_for

_FEW_UNITS = 20
_FEW_VALUES = 50


def members_left_out(rows: Tables) -> Iterator[str]:
    for row in rows["pretrained"].dropna(subset="why_left_out").itertuples():
        yield (
            f"The pretrained member {row.member} was left out: {row.why_left_out}. The others "
            "are much weaker on a small corpus, so this verdict may blame the corpus for their "
            "errors. Run the same command with a network, or give a model's folder with --encoder."
        )


def cautions(rows: Tables) -> Iterator[str]:
    size, (leading, *others) = rows["corpora"].iloc[0], headlines(rows)
    if pd.notna(reason := size["spans_left_out"]):
        yield f"Only its intents were audited, because {reason}"
    elif leading["measure"] == "accuracy":
        spans = counted(others[0]["labels"], "labelled span")
        yield f"The test set has only {spans}, so these answers are about its intents."
    else:
        yield from _repeated_values(rows)
    if leading["effective_units"] < _FEW_UNITS:
        is_grouped = leading["unit"] == "group"
        units = "groups" if is_grouped else f"different {nouns_for(rows).utterance}s"
        yield (
            f"The test set has too few {units} to trust the intervals. By their {labels_in(rows)}, "
            f"its {leading['units']:,} are worth {leading['effective_units']:.0f} of equal size, "
            f"and {_FEW_UNITS} are needed."
        )
    if pd.notna(reason := size["intents_left_out"]):
        yield f"Its intents were not audited: {reason}"
    if size["cross_validated"]:
        sentence = "The corpus has no test split, so cross-validation stands in for one."
        if pd.notna(given := size["outside_systems"]) and given:
            sentence += f" That does not cover {given}: a system trained on this file is flattered."
        yield sentence


def _repeated_values(rows: Tables) -> Iterator[str]:
    row, nouns = rows["indicators"].iloc[0], nouns_for(rows)
    if 0 < row["repeated_values"] <= _FEW_VALUES:
        yield (
            f"{row['repeated_share']:.0f}% of the unsolved {nouns.slot} words belong to just "
            f"{counted(row['repeated_values'], 'repeated value')}, such as "
            f'"{row["worst_value"]}". The intervals count each repeat as new evidence, so with '
            "other values the figures could move further than they say."
        )
