"""The plan's steps, as the verdict shows them."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from slotgauge._measures.table_rows import Tables
from slotgauge._report.wording import MEASURES

_EXAMPLES_SHOWN = 4


class WordedExample(NamedTuple):
    place: str
    text: str


class WordedStep(NamedTuple):
    """`stakes` are its points, and `more` says where the other examples are. Each may be empty."""

    title: str
    stakes: str
    evidence: str
    action: str
    command: str
    examples: list[WordedExample]
    more: str


def worded_plan(rows: Tables) -> Iterator[WordedStep]:
    examples = rows["plan_examples"].fillna({"file": "", "intent": "", "proposed_intent": ""})
    for step in rows["plan"].fillna({"command": "", "points": 0}).to_dict("records"):
        shown = examples[examples["step"] == step["step"]].head(_EXAMPLES_SHOWN)
        points = f"{step['points']:.1f} points of {MEASURES.get(step['measure'])}"
        yield WordedStep(
            title=step["title"],
            stakes=points if round(step["points"], 1) else "",
            evidence=step["evidence"],
            action=step["action"],
            command=step["command"],
            examples=[_example(one, step) for one in shown.to_dict("records")],
            more=f"tables/plan_examples.tsv has all {step['examples']:,} examples."
            * (step["examples"] > len(shown)),
        )


def _example(row: Any, step: Any) -> WordedExample:
    text = row["excerpt"]
    if isinstance(row["proposed"], str):
        text = f"proposed: {text}"
    elif row["intent"] and step["measure"] == "accuracy":
        text += f" ({row['intent']})"
    return WordedExample(f"{PurePath(row['file']).name}:{row['line']}", text)
