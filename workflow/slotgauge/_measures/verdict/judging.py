"""A corpus's whole verdict, and which of several corpora is the hardest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict import answers
from slotgauge._measures.verdict.cautions import Cautions, cautions
from slotgauge._measures.verdict.details import Details, details
from slotgauge._measures.verdict.figures import Task, tasks_in
from slotgauge._measures.verdict.next_steps import Costs, FirstStep, costs, first_step, times_larger
from slotgauge._measures.verdict.traffic import RealUse, real_use
from slotgauge._measures.verdict.unevenness import Unevenness, unevenness

# Other corpora's values, by committee and figure. `copied` needs no committee, and has "".
Atlas = Mapping[tuple[str, str], Sequence[float]]
Lacking = Literal["intents", "this committee", "values", "nested spans"]
Worth = Literal["all copies", "unseen", "too hard", "solved", "with care", "worth using"]

FEWEST_IN_THE_ATLAS = 10  # for a place among them to mean anything


class AtlasPlace(NamedTuple):
    """Of so many `corpora` in the atlas, so many have a `lower` figure on their whole test sets."""

    lower: int
    corpora: int


class Verdict(NamedTuple):
    """`tasks` are what is judged, spans before intents. `minor_tasks` have too few labels for that.

    The opening speaks of the `decisive` task. `places` are the first task's, by figure.
    """

    worth: Worth
    tasks: list[Task]
    minor_tasks: list[Task]
    decisive: Task
    systems: list[str]
    room: answers.Room
    separation: answers.Separation
    times_larger: float
    leakage: answers.Leakage
    trust: answers.Trust
    first_step: FirstStep
    costs: dict[str, Costs]
    cautions: Cautions
    unevenness: Unevenness
    details: Details
    places: dict[str, AtlasPlace]
    atlas_lacks: Lacking | None


class Hardest(NamedTuple):
    """Corpora that were judged alike: those with the highest `open`, then the rest in order."""

    corpora: list[str]
    hardest: list[str]
    rest: list[str]
    within_chance: list[str]


def judge(rows: Tables, atlas: Atlas) -> Verdict:
    """`rows` holds one corpus's rows of each table."""
    tasks, minor_tasks = tasks_in(rows)
    first, decisive = tasks[0], answers.with_most_room(tasks)
    its_cautions, uneven = cautions(tasks, minor_tasks, rows), unevenness(first, rows)
    lacking = _what_the_atlas_lacks(first, its_cautions)
    trust = answers.trust(tasks, rows, uneven.is_large)
    return Verdict(
        worth=_worth(tasks, answers.room(decisive), trust, real_use(rows)),
        tasks=tasks,
        minor_tasks=minor_tasks,
        decisive=decisive,
        systems=rows["tagging" if first.is_on_spans else "intents"]["model"].tolist(),
        room=answers.room(decisive),
        separation=answers.separation(tasks),
        times_larger=times_larger(tasks),
        leakage=answers.leakage(tasks, rows),
        trust=trust,
        first_step=first_step(tasks, trust, rows),
        costs=costs(rows),
        cautions=its_cautions,
        unevenness=uneven,
        details=details(rows, [*tasks, *minor_tasks]),
        places=dict(_places(first, atlas, not lacking, not its_cautions.is_cross_validated)),
        atlas_lacks=lacking,
    )


def _worth(
    tasks: Sequence[Task], room: answers.Room, trust: answers.Trust, use: RealUse | None
) -> Worth:
    match room:
        case "all copies" | "unseen":
            return room
        case "probably":
            return "too hard"
        case "little":
            return "solved"
    has_a_flaw = any(task.is_leaky or task.is_too_small or task.is_too_hard for task in tasks)
    has_a_concern = trust.grade == "flawed" or (use and use.is_a_concern)
    return "with care" if has_a_flaw or has_a_concern else "worth using"


def _places(
    task: Task, atlas: Atlas, has_like_scores: bool, has_splits: bool
) -> Iterator[tuple[str, AtlasPlace]]:
    """The atlas has whole test sets, so it is the whole test set that is placed in it."""
    whole, values = task.whole, {("", "copied"): task.copied.value} if has_splits else {}
    if has_like_scores:
        scores = {
            "open": whole.open.value,
            "margin": whole.margin,
            "disputed": whole.disputed.value,
        }
        values |= {(task.committee, figure): value for figure, value in scores.items()}
    for key, value in values.items():
        if len(others := atlas.get(key, ())) >= FEWEST_IN_THE_ATLAS and pd.notna(value):
            yield key[1], AtlasPlace(sum(other < round(value, 2) for other in others), len(others))


def _what_the_atlas_lacks(task: Task, its_cautions: Cautions) -> Lacking | None:
    """The atlas counts flat spans. Most members miss inner ones, which would skew a place."""
    if not task.is_on_spans:
        return "intents"
    if not task.committee:
        return "this committee"
    if its_cautions.scored_by:
        return "values"
    return "nested spans" if its_cautions.flat_view and its_cautions.flat_view.left_out else None


def hardest(verdicts: Mapping[str, Verdict]) -> list[Hardest]:
    """Corpora are compared only if their verdicts rest on the same systems and the same task."""
    alike: dict[object, list[str]] = {}
    for name, verdict in verdicts.items():
        task = verdict.tasks[0].measure, verdict.cautions.scored_by
        alike.setdefault((*task, *sorted(verdict.systems)), []).append(name)
    opens = {name: verdict.tasks[0].basis.open for name, verdict in verdicts.items()}
    orders = []
    for corpora in alike.values():
        ordered = sorted(corpora, key=lambda name: -opens[name].value)
        top = opens[ordered[0]]
        level = [name for name in ordered if opens[name].value == top.value]
        rest = ordered[len(level) :]
        orders.append(Hardest(corpora, level, rest, [n for n in rest if opens[n].high >= top.low]))
    return orders
