"""What to do first, and which slots and intents to work on."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.figures import WIDE_MARGIN, Headline
from slotgauge._measures.words.advice import ABSENT
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._stats.resampling import times_as_many

_COSTLIEST_NAMED = 3


class CostlyLabel(NamedTuple):
    """A slot or an intent, with the points that its errors cost the best system."""

    name: str
    at_stake: float
    train_examples: int = 0
    remedy: str | None = None
    confused_with: str | None = None


class Advice(NamedTuple):
    """Training has no example of the `absent` test labels, and few of the `scarce` ones."""

    model: str
    absent: list[str]
    scarce: list[str]
    costliest: list[CostlyLabel]


class Step(NamedTuple):
    action: Literal[
        "split again",
        "vary the examples",
        "add a system",
        "review",
        "enlarge the test",
        "harden the test",
        "add examples",
        "drop a label",
        "mend an error",
    ]
    times: float = 1  # how many times larger the test set should be
    absent: Sequence[str] = ()
    label: CostlyLabel | None = None


def advice(rows: Tables) -> dict[str, Advice]:
    """The keys are `slot` and `intent`."""
    return {
        str(kind): Advice(
            model=table["model"].iloc[0],
            absent=[*table.loc[table["remedy"].eq(ABSENT) & table["test_examples"].gt(0), "name"]],
            scarce=[*table.loc[table["train_examples"].between(1, FEW_EXAMPLES - 1), "name"]],
            costliest=_labels(table[table["at_stake"] > 0].head(_COSTLIEST_NAMED)),
        )
        for kind, table in rows["advice"].groupby("kind", sort=False)
    }


def first_step(headline: Headline, rows: Tables, advice_by_kind: Mapping[str, Advice]) -> Step:
    if headline.is_leaky:  # folds share copies only if little else is left to learn from
        is_cross_validated = rows["corpora"].iloc[0]["cross_validated"]
        return Step("vary the examples" if is_cross_validated else "split again")
    if headline.is_too_hard:
        return Step("add a system")
    if headline.is_disputed:
        return Step("review")
    if headline.is_too_small:
        times = times_as_many(headline.effective_units, headline.margin / WIDE_MARGIN)
        return Step("enlarge the test", times=times)
    if headline.is_solved:
        return Step("harden the test")
    its_advice = advice_by_kind.get("slot" if headline.is_on_spans else "intent")
    if its_advice and its_advice.absent:
        return Step("add examples", absent=its_advice.absent)
    if headline.is_on_spans:
        worst = best_of(rows["slots"][rows["slots"]["model"] == headline.model], "at_stake")
        if not worst["train_spans"] + worst["test_spans"]:
            return Step("drop a label", label=CostlyLabel(worst["slot"], worst["at_stake"]))
    if its_advice and its_advice.costliest:
        return Step("mend an error", label=its_advice.costliest[0])
    return Step("harden the test")  # the best system's most typical run makes no error


def _labels(table: pd.DataFrame) -> list[CostlyLabel]:
    cells = table[list(CostlyLabel._fields)].astype(object)
    return [CostlyLabel(*row) for row in cells.where(cells.notna(), None).itertuples(index=False)]
