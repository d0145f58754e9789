"""The judgements in a verdict's details. Figures that need none are quoted from the tables."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._checks.leaks import EXACT
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.answers import WithoutCopies, without_copies
from slotgauge._measures.verdict.figures import Task
from slotgauge._stats.resampling import Interval

BEATS_RANDOM = 95  # the percentage of random subsets that the hard subset should beat
_LITTLE_TO_SEPARATE = 5  # a percentage of the slot words
_MUCH_LEAKED, _MUCH_COPIED = 0.01, 0.05  # shares of the test utterances


class Lead(NamedTuple):
    """The other systems, by how the best one compares with them."""

    tied: list[str]
    within_chance: list[str]
    beaten: list[str]


class MoreData(NamedTuple):
    """What the second half of the training data gained. It is None if there is too little."""

    measure: str
    model: str
    gain: Interval | None
    would_help: bool


class Leaks(NamedTuple):
    """How many test utterances each kind of leak from another split gives away."""

    split: str
    counts: dict[str, int]
    flatters_systems: bool


class Details(NamedTuple):
    separating_words: Literal["labelled", "unlabelled", "few"]
    lead_on_spans: Lead
    lead_on_intents: Lead
    pairs_better_separated: int  # by the hard subset than by random subsets
    more_data: list[MoreData]
    leaks: list[Leaks]
    without_copies: list[WithoutCopies]


def details(rows: Tables, tasks: Sequence[Task]) -> Details:
    leaks = _leaks(rows)
    curves = rows["learning_curve"].groupby("measure", sort=False)
    return Details(
        separating_words=_separating_words(rows["clusters"]),
        lead_on_spans=_lead(rows["tagging"], "f1", rows["comparisons"]),
        lead_on_intents=_lead(rows["intents"], "accuracy", rows["intent_comparisons"]),
        pairs_better_separated=rows["hard_subset"]["beats_random"].ge(BEATS_RANDOM).sum(),
        more_data=[_more_data(curve) for _, curve in curves],
        leaks=leaks,
        without_copies=without_copies(rows, tasks) if leaks else [],
    )


def _separating_words(clusters: pd.DataFrame) -> Literal["labelled", "unlabelled", "few"]:
    """Systems differ on the words of the cluster NC, which include unlabelled ones."""
    differing = clusters[clusters["cluster"] == "NC"]
    if differing["share"].sum() >= _LITTLE_TO_SEPARATE:
        return "labelled"
    is_enough = 100 * differing["all_words"] >= _LITTLE_TO_SEPARATE * clusters["words"].sum()
    return "unlabelled" if is_enough.any() else "few"


def _lead(scores: pd.DataFrame, measure: str, comparisons: pd.DataFrame) -> Lead:
    if comparisons.empty:
        return Lead([], [], [])
    rivals = comparisons[comparisons["model"] == best_of(scores, measure)["model"]]
    names, is_tied, is_beaten = rivals["other"], rivals["gap"] == 0, rivals["significant"].eq(True)
    return Lead([*names[is_tied]], [*names[~is_tied & ~is_beaten]], [*names[is_beaten]])


def _more_data(curve: pd.DataFrame) -> MoreData:
    last = best_of(curve[curve["train_size"] == curve["train_size"].max()], "score")
    gain = Interval.of(last, "gain") if pd.notna(last["gain"]) else None
    return MoreData(last["measure"], last["model"], gain, would_help=last["gain_low"] > 0)


def _leaks(rows: Tables) -> list[Leaks]:
    """A handful of leaks is not worth a mention."""
    tested, leaks = rows["corpora"].iloc[0]["test"], rows["leaks"].query("split == 'test'")
    if leaks["utterance"].nunique() < _MUCH_LEAKED * tested:
        return []
    found = []
    for split, its_leaks in leaks.groupby("other_split", sort=False):
        counts = {str(kind): count for kind, count in its_leaks["kind"].value_counts().items()}
        flatters_systems = split == "train" and counts.get(EXACT, 0) / tested >= _MUCH_COPIED
        found.append(Leaks(str(split), counts, flatters_systems))
    return found
