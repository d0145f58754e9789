"""The verdict's words on traffic. None of them quotes a message, so they may be published."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from slotgauge._measures.phrases import counted, joined
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.traffic import RealUse, real_use
from slotgauge._report.wording import percentage
from slotgauge._results import layout
from slotgauge._stats.resampling import Interval

QUESTION = "Does the test set resemble real use?"
_SHORT = {"alike": "Yes, they are alike", "partly": "Only in part", "different": "No"}
_LEFT_OUT = {
    "other_turns": "other turn",
    "empty": "empty message",
    "payloads": "button payload",
    "too_long": "very long message",
}
_LABELS_NAMED = 3


def answer(use: RealUse) -> tuple[str, str]:
    """Return the answer in a few words, and its reason."""
    row = use.figures
    traffic = (
        f"the traffic's {counted(row['messages'], 'message')} ({row['different']:,} different)"
    )
    if use.grade == "too few":
        reason = (
            f"One side has too few different messages: the test set has {row['test_different']:,}, "
            f"and the traffic {row['different']:,}."
        )
    else:
        value, low, high = Interval.of(row, "resemblance")
        reason = (
            f"Its resemblance to {traffic} is {value:.0f} (95% interval {low:.0f} to {high:.0f}), "
            "where 100 means that a classifier cannot tell the two apart, and 0 that it always can."
            + " That interval is too wide to go by."
            * (use.grade == "too wide")
        )
    reason += (
        f" Of the traffic, {_share(row, 'unfamiliar')} is unlike anything in training; of the "
        f"test set, {row['test_unfamiliar']:.1f}%."
    )
    for amount, labels in (("little", use.under_represented), ("much", use.over_represented)):
        if len(labels):
            reason += f" The test set has too {amount} of {_labels(labels)}."
    if row["topics"]:
        reason += f" {layout.PAGE} shows {counted(row['topics'], 'topic')} far from training."
    return _SHORT.get(use.grade, "Cannot say"), reason


def details(rows: Tables) -> Iterator[str]:
    if not (use := real_use(rows)):
        return
    row = use.figures
    read_as = "as a message a line" if row["read_as"] == "lines" else f"by {row['read_as']}"
    left_out = [counted(row[reason], thing) for reason, thing in _LEFT_OUT.items() if row[reason]]
    yield (
        f"The traffic was read {read_as}{', leaving out ' * bool(left_out)}{joined(left_out)}. "
        f"The corpus already has {row['in_corpus']:.1f}% of its messages. Similarity was measured "
        f"with {row['compared_by']}."
    )
    if row["live_answers"]:
        yield " ".join(_live_model(row, rows["traffic_live"]))


def where_messages_are(corpus: str, rows: Tables) -> str:
    if rows["traffic"].empty:
        return ""
    own = layout.corpus_folder(corpus)
    return (
        f"This folder now holds your users' messages, in {layout.PAGE}, {own}/{layout.TRAFFIC}, "
        f"{own}/{layout.TRAFFIC_TOPICS} and {layout.TRAFFIC_WORK}/, and in {layout.INPUTS}/ if "
        "they were given from Python. Mind whom you give it to. An audit into it without "
        "`--traffic` removes them, but for those that you label in a review."
    )


def _live_model(row: Any, pairs: pd.DataFrame) -> Iterator[str]:
    yield f"The live model rejects {_share(row, 'live_rejects')} of the messages that it answered."
    if pd.notna(row["live_rejects_unfamiliar"]):
        yield f"Of the unfamiliar ones it rejects {row['live_rejects_unfamiliar']:.1f}%."
    if row["live_unknown"] > 0:
        yield (
            f"To {row['live_unknown']:.1f}% of the familiar ones that it accepts, it gives an "
            "intent that training lacks; if that means out of scope, name it with `--out-of-scope`."
        )
    if pd.notna(row["live_differs"]):
        yield (
            "Where it gives a familiar message one of the corpus's intents, the audit's classifier "
            f"gives another to {_share(row, 'live_differs')}."
        )
    if len(pairs):
        first = pairs.iloc[0]
        yield f"Most often it says {first['live_intent']} for {first['intent']}."
    if pd.notna(row["confidence_if_same"]) and pd.notna(row["confidence_if_not"]):
        yield (
            f"Its mean confidence is {row['confidence_if_not']:.2f} where they differ, and "
            f"{row['confidence_if_same']:.2f} where they agree."
        )


def _share(row: Any, name: str) -> str:
    return percentage(Interval.of(row, name))


def _labels(labels: pd.DataFrame) -> str:
    named = [
        f"{row['label']} ({row['test_share']:.1f}% against {row['traffic_share']:.1f}%)"
        for row in labels.head(_LABELS_NAMED).to_dict("records")
    ]
    more = len(labels) - len(named)
    return ", ".join(named) + f" and {more} more" * bool(more)
