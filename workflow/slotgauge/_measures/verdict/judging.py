"""A corpus's whole verdict, and which of several corpora is the hardest."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict import answers
from slotgauge._measures.verdict.cautions import Cautions, cautions
from slotgauge._measures.verdict.details import Details, details
from slotgauge._measures.verdict.figures import Task, tasks_in
from slotgauge._measures.verdict.next_steps import Costs, FirstStep, costs, first_step, times_larger
from slotgauge._measures.verdict.public_corpora import Atlas, Standing, standing
from slotgauge._measures.verdict.traffic import RealUse, real_use
from slotgauge._measures.verdict.unevenness import Unevenness, unevenness

Worth = Literal["all copies", "unseen", "too hard", "solved", "with care", "worth using"]


class Verdict(NamedTuple):
    """`tasks` are what is judged, spans before intents. `minor_tasks` have too few labels for that.

    The opening speaks of the `decisive` task.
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
    standing: Standing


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
        standing=standing(tasks, rows, atlas, its_cautions),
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
