"""Phrases that several parts of the report share."""

from typing import Any, NamedTuple

from slotgauge._checks.kinds import NER
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.answers import WithoutCopies
from slotgauge._measures.verdict.figures import Task
from slotgauge._stats.resampling import Interval

MEASURES = {"f1": "F1", "accuracy": "intent accuracy"}


class Nouns(NamedTuple):
    utterance: str = "utterance"
    slot: str = "slot"  # as in "slot words"
    slot_name: str = "slot"  # a label such as `city`
    values: str = "slot values"

    def counted_by(self, task: Task) -> str:
        return self.values if task.is_on_spans else "intents"


def nouns_for(rows: Tables) -> Nouns:
    """`rows` may hold several corpora. They are spoken of as NER only if all are."""
    if rows["corpora"]["kind"].eq(NER).all():
        return Nouns("sentence", "entity", "entity type", "entities")
    return Nouns()


def interval(figure: Interval) -> str:
    return f"{figure.low:.1f} to {figure.high:.1f}"


def percentage(figure: Interval) -> str:
    return f"{figure.value:.1f}% (95% interval {interval(figure)})"


def within(row: Any, name: str) -> str:
    return f"{row[name]:.1f}, 95% interval {interval(Interval.of(row, name))}"


def score_change(change: WithoutCopies) -> str:
    score = f"the {MEASURES[change.measure]} of {change.model}"
    leader = ", and {} leads with {:.1f}".format(*change.new_leader) if change.new_leader else ""
    return f"{score} goes from {change.before:.1f} to {change.after:.1f}{leader}"
