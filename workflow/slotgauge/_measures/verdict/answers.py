"""The answers to a verdict's first four questions. The first rule that fits gives the grade."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._checks.leaks import GROUP
from slotgauge._measures.verdict.figures import Headline, Tables, best_of

MUCH_OPEN = 15
NARROW_MARGIN = 1.0
SOME_COPIED = 1
FAR_TOO_DISPUTED = 10  # an interval that reaches this is no ground for trust
LEAST_AGREED = 0.6  # of the test set's labels; a weak second system agrees only on the easy ones


class Place(NamedTuple):
    """Of so many `corpora` in the atlas, so many have a `lower` figure."""

    lower: int
    corpora: int


Placer = Callable[[str, float], Place | None]  # it takes a figure's name and value


class Room(NamedTuple):
    grade: Literal["little", "probably", "much", "some"]
    place: Place | None


class Separation(NamedTuple):
    """`grade` says how close two systems may be, and still be told apart."""

    grade: Literal["far apart", "not close", "close"]
    place: Place | None
    runs: int  # of the best system
    pairs: int
    pairs_told_apart: int


class WithoutCopies(NamedTuple):
    """The best system's score on the whole test set and on the rest, and who then overtakes it."""

    measure: str
    model: str
    before: float
    after: float
    new_leader: tuple[str, float] | None


class Leakage(NamedTuple):
    """`repeats` and `in_shared_groups` are percentages of the test utterances."""

    grade: Literal["yes", "a little", "no"]
    place: Place | None
    without_copies: WithoutCopies | None
    repeats: float
    in_shared_groups: float


class Trust(NamedTuple):
    grade: Literal["too weak", "no agreement", "disputed", "few agreed", "too wide", "probably"]
    place: Place | None = None


def room(lead: Headline, place: Placer) -> Room:
    where = place("open", lead.open.value)
    if lead.is_solved:
        return Room("little", where)
    if lead.is_too_hard:
        return Room("probably", where)
    return Room("much" if lead.open.value >= MUCH_OPEN else "some", where)


def separation(lead: Headline, systems: pd.DataFrame, rows: Tables, place: Placer) -> Separation:
    significant = rows["comparisons" if lead.is_on_spans else "intent_comparisons"]["significant"]
    is_narrow = lead.margin <= NARROW_MARGIN
    return Separation(
        grade="far apart" if lead.is_too_small else "close" if is_narrow else "not close",
        place=place("margin", lead.margin),
        runs=best_of(systems, lead.measure)["runs"],
        pairs=len(significant),
        pairs_told_apart=significant.astype(bool).sum(),
    )


def leakage(lead: Headline, rows: Tables, place: Placer) -> Leakage:
    """Folds keep exact copies together. So under cross-validation, repeats count as leaks."""
    size, leaks, copied = rows["corpora"].iloc[0], rows["leaks"], lead.copied.value
    repeats = 100 * size["test_repeats"] / size["test"] if size["cross_validated"] else 0
    shared = leaks.loc[leaks["split"].eq("test") & leaks["kind"].eq(GROUP), "utterance"]
    in_shared_groups = 100 * shared.nunique() / size["test"]
    has_some = max(copied, repeats, in_shared_groups) >= SOME_COPIED
    return Leakage(
        grade="yes" if lead.is_leaky else "a little" if has_some else "no",
        place=None if size["cross_validated"] else place("copied", copied),
        without_copies=without_copies(rows, lead.measure) if copied >= SOME_COPIED else None,
        repeats=repeats,
        in_shared_groups=in_shared_groups,
    )


def without_copies(rows: Tables, measure: str) -> WithoutCopies | None:
    """There is nothing to compare if no label, or every one, is in a copy."""
    scores = rows["leak_scores"][rows["leak_scores"]["measure"] == measure]
    best, then = best_of(scores, "whole_test"), best_of(scores, "without_copies")
    after = best["without_copies"]
    if pd.isna(after) or pd.isna(best["on_copies"]):
        return None
    leader = (then["model"], then["without_copies"]) if then["without_copies"] > after else None
    return WithoutCopies(measure, best["model"], best["whole_test"], after, leader)


def trust(lead: Headline, place: Placer) -> Trust:
    if lead.is_too_hard:
        return Trust("too weak")
    if pd.isna(lead.disputed.value):
        return Trust("no agreement")
    where = place("disputed", lead.disputed.value)
    if lead.is_disputed:
        return Trust("disputed", where)
    if lead.agreed < LEAST_AGREED * lead.labels:
        return Trust("few agreed", where)
    return Trust("too wide" if lead.disputed.high >= FAR_TOO_DISPUTED else "probably", where)
