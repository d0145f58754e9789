"""Labelling that is not the same throughout a corpus: shifts between splits, and bare stretches."""

from typing import NamedTuple

from slotgauge._checks.label_shift import Shift
from slotgauge._checks.stretches import Stretch
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import MUCH_DISPUTED, Task
from slotgauge._scoring.scores import ACCURACY, F1


class Unevenness(NamedTuple):
    """`shares` are shifts of a slot's or an intent's share, which need not be errors.

    `phrases` and `stretches` leave out what a step of the plan is about. It `is_large` if shifted
    phrases alone, in the plan or not, put the labels in doubt.
    """

    shares: list[Shift]
    phrases: list[Shift]
    stretches: list[Stretch]
    is_large: bool


def unevenness(task: Task, rows: Tables) -> Unevenness:
    """Shifts into the test set come first, since its scores are the ones that they move."""
    shifts = list(map(Shift._make, rows["label_shift"][list(Shift._fields)].to_numpy()))
    shifts.sort(key=lambda shift: shift.split != "test")
    stretches = list(map(Stretch._make, rows["unlabelled"][list(Stretch._fields)].to_numpy()))
    phrases = [shift for shift in shifts if shift.kind == "phrase"]
    mentions = sum(one.uses for one in phrases if one.split == "test" and task.is_on_spans)
    planned = set(zip(rows["plan"]["kind"], rows["plan"]["measure"], strict=True))
    if ("shifted phrase", F1) in planned:
        phrases = [shift for shift in phrases if shift.split != "test"]
    stretches = [
        one
        for one in stretches
        if ("unlabelled stretch", F1 if one.lacks == "span" else ACCURACY) not in planned
    ]
    return Unevenness(
        shares=[shift for shift in shifts if shift.kind != "phrase"],
        phrases=phrases,
        stretches=stretches,
        is_large=100 * mentions / task.whole.labels >= MUCH_DISPUTED,
    )
