"""What the model in service answered, beside what the audit's classifier says."""

import numpy as np
import pandas as pd

from slotgauge._model.intents import normal_intent
from slotgauge._model.scope import Scope
from slotgauge._traffic.shares import share_of

_MOST_PAIRS = 100


def compare_live_model(
    lines: pd.DataFrame, messages: pd.DataFrame, intents: list[str], scope: Scope
) -> tuple[dict[str, float], pd.DataFrame]:
    """Return the figures, and the pairs of intents on which the two differ, commonest first.

    Each of `lines` has the row of its `message`, and any `live_intent` and `live_confidence`.
    """
    answers = (
        lines.groupby(["message", "live_intent"], as_index=False)
        .agg(count=("line", "size"), line=("line", "min"), confidence=("live_confidence", "mean"))
        .join(messages[["unit", "is_unfamiliar", "nearest_intent"]], on="message")
    )
    is_rejected = answers["live_intent"].map(scope.is_out).astype(bool)
    unfamiliar = answers[answers["is_unfamiliar"]]
    # The classifier's answer on an unfamiliar message is a guess, so no comparison rests on it.
    accepted = answers[~is_rejected & ~answers["is_unfamiliar"]]
    is_known = _compared(accepted["live_intent"]).isin(_compared(pd.Series(intents)))
    known = accepted[is_known]
    differs = _compared(known["live_intent"]) != _compared(known["nearest_intent"])
    figures = {
        "live_answers": answers["count"].sum(),
        **share_of(answers, is_rejected).interval.columns("live_rejects"),
        "live_rejects_unfamiliar": share_of(unfamiliar, is_rejected[unfamiliar.index]).value,
        "live_unknown": share_of(accepted, ~is_known).value,
        **share_of(known, differs).interval.columns("live_differs"),
        "confidence_if_same": _confidence(known[~differs]),
        "confidence_if_not": _confidence(known[differs]),
    }
    pairs = known[differs].groupby(["live_intent", "nearest_intent"], as_index=False)
    table = pairs.agg(messages=("count", "sum"), different=("count", "size"), line=("line", "min"))
    return figures, table.nlargest(_MOST_PAIRS, "messages").rename(
        columns={"nearest_intent": "intent"}
    )


def _compared(intents: "pd.Series[str]") -> "pd.Series[str]":
    return intents.map(lambda name: normal_intent(name.casefold()), na_action="ignore")


def _confidence(answers: pd.DataFrame) -> float:
    given = answers.dropna(subset="confidence")
    return float(np.average(given["confidence"], weights=given["count"])) if len(given) else np.nan
