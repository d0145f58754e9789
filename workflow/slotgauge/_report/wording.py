"""Phrases that several parts of the report share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from slotgauge._checks.kinds import NER
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.answers import WithoutCopies
from slotgauge._measures.verdict.figures import Headline
from slotgauge._measures.verdict.next_steps import CostlyLabel
from slotgauge._measures.words.advice import TELL_APART
from slotgauge._stats.resampling import Interval

MEASURES = {"f1": "F1", "accuracy": "intent accuracy"}
_NAMES_SHOWN = 5


class Nouns(NamedTuple):
    utterance: str = "utterance"
    slot: str = "slot"  # as in "slot words"
    slot_name: str = "slot"  # a label such as `city`
    values: str = "slot values"

    def counted_by(self, headline: Headline) -> str:
        return self.values if headline.is_on_spans else "intents"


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


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def remedy_for(label: CostlyLabel) -> str:
    if label.remedy == TELL_APART and label.confused_with:
        return f"examples that tell it from {label.confused_with}"
    return str(label.remedy)


def score_change(change: WithoutCopies) -> str:
    score = f"the {MEASURES[change.measure]} of {change.model}"
    leader = ", and {} leads with {:.1f}".format(*change.new_leader) if change.new_leader else ""
    return f"{score} goes from {change.before:.1f} to {change.after:.1f}{leader}"
