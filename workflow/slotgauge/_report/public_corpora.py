"""The verdict's words on the atlas, on published scores, and on which public corpus it is about."""

from collections.abc import Iterator

from slotgauge._measures.verdict.figures import Figures, Task
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._report.wording import MEASURES

_LACKING = {
    "values": "no {} by values",
    "this committee": "no {} by this committee",
    "corpora": "too few {} by this committee",
}
_SCORES = {"f1": "scores on spans", "accuracy": "scores on intents"}


def place(verdict: Verdict, task: Task, figure: str, comparative: str) -> list[str]:
    """The atlas has the other corpora's figures with their copies."""
    if not (found := verdict.standing.places.get((task.measure, figure))):
        return []
    lower, corpora = found
    compared = _printed(task.in_the_atlas).get(figure)
    is_another = task.leaves_out_many_copies and compared != _printed(task.basis).get(figure)
    start = f"With the copies it is {compared}, which" if is_another else "That"
    if not lower:
        return [f"{start} is as low as in any of {corpora} corpora in the atlas."]
    some = "any" if lower == corpora else lower
    return [f"{start} is {comparative} than in {some} of {corpora} corpora in the atlas."]


def _printed(figures: Figures) -> dict[str, str]:
    return {
        "open": f"{figures.open.value:.1f}%",
        "margin": f"{figures.margin:.1f}",
        "disputed": f"{figures.disputed.value:.1f}%",
    }


def published_score(verdict: Verdict, task: Task) -> Iterator[str]:
    if not (found := verdict.standing.published.get(task.measure)):
        return
    whole = task.whole
    yield (
        f"On the whole test set, the best published {MEASURES[task.measure]} in the catalog is "
        f"{found.score:.1f}, by {found.system}, against {whole.best.value:.1f} here."
    )
    if found.leads <= 0:
        return
    misses = f"That system misses about {found.misses:.0f}%"
    missed_here = f"the {whole.open.value:.0f}% that all miss here"
    if found.open_overstates_the_room:
        yield f"{misses}, so {missed_here} overstates the room that is left."
    else:
        yield f"{misses}, so {missed_here} does not overstate the room."


def sources(verdict: Verdict) -> Iterator[str]:
    for measure, found in verdict.standing.published.items():
        differs = (
            f" Unlike the audit's members, {found.system} {found.differs}." if found.differs else ""
        )
        yield f"The published {MEASURES[measure]} is from <{found.source}>.{differs}"


def on_the_atlas(verdict: Verdict) -> Iterator[str]:
    if name := verdict.standing.copy_of:
        yield (
            f"The corpus is the catalog's {name} or a version of it, so the comparisons leave that "
            "row of the atlas out."
        )
    lacks = verdict.standing.atlas_lacks
    if len(lacks) == len(verdict.tasks) and len({*lacks.values()}) == 1:
        missing = [_LACKING[lacks[verdict.tasks[0].measure]].format("scores")]
    else:
        missing = [_LACKING[why].format(_SCORES[measure]) for measure, why in lacks.items()]
    if missing:
        yield f"The atlas has {' and '.join(missing)} to compare these with."
