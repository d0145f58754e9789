"""The answers to a verdict's first four questions. The first rule that fits gives the grade."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._checks.leaks import GROUP
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.figures import Headline

MUCH_OPEN = 15
NARROW_MARGIN = 1.0
SOME_COPIED = 1
FAR_TOO_DISPUTED = 10  # an interval that reaches this is no ground for trust
LEAST_AGREED = 0.6  # of the test set's labels; a weak second system agrees only on the easy ones


class AtlasPlace(NamedTuple):
    """Of so many `corpora` in the atlas, so many have a `lower` figure."""

    lower: int
    corpora: int


Placer = Callable[[str, float], AtlasPlace | None]  # it takes a figure's name and value


class Room(NamedTuple):
    grade: Literal["little", "probably", "much", "some"]
    place: AtlasPlace | None


class Separation(NamedTuple):
    """`grade` says how close two systems may be, and still be told apart."""

    grade: Literal["far apart", "not close", "close"]
    place: AtlasPlace | None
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
    place: AtlasPlace | None
    without_copies: WithoutCopies | None
    repeats: float
    in_shared_groups: float


class Trust(NamedTuple):
    grade: Literal[
        "uneven", "too weak", "no agreement", "disputed", "few agreed", "too wide", "probably"
    ]
    place: AtlasPlace | None = None


def room(headline: Headline, place: Placer) -> Room:
    where = place("open", headline.open.value)
    if headline.is_solved:
        return Room("little", where)
    if headline.is_too_hard:
        return Room("probably", where)
    return Room("much" if headline.open.value >= MUCH_OPEN else "some", where)


def separation(
    headline: Headline, systems: pd.DataFrame, rows: Tables, place: Placer
) -> Separation:
    significant = rows["comparisons" if headline.is_on_spans else "intent_comparisons"][
        "significant"
    ]
    is_narrow = headline.margin <= NARROW_MARGIN
    return Separation(
        grade="far apart" if headline.is_too_small else "close" if is_narrow else "not close",
        place=place("margin", headline.margin),
        runs=best_of(systems, headline.measure)["runs"],
        pairs=len(significant),
        pairs_told_apart=significant.astype(bool).sum(),
    )


def leakage(headline: Headline, rows: Tables, place: Placer) -> Leakage:
    """Folds keep exact copies together. So under cross-validation, repeats count as leaks."""
    size, leaks, copied = rows["corpora"].iloc[0], rows["leaks"], headline.copied.value
    repeats = 100 * size["test_repeats"] / size["test"] if size["cross_validated"] else 0
    shared = leaks.loc[leaks["split"].eq("test") & leaks["kind"].eq(GROUP), "utterance"]
    in_shared_groups = 100 * shared.nunique() / size["test"]
    has_some = max(copied, repeats, in_shared_groups) >= SOME_COPIED
    return Leakage(
        grade="yes" if headline.is_leaky else "a little" if has_some else "no",
        place=None if size["cross_validated"] else place("copied", copied),
        without_copies=without_copies(rows, headline.measure) if copied >= SOME_COPIED else None,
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


def trust(headline: Headline, is_uneven: bool, place: Placer) -> Trust:
    if is_uneven:
        return Trust("uneven")
    if headline.is_too_hard:
        return Trust("too weak")
    if pd.isna(headline.disputed.value):
        return Trust("no agreement")
    where = place("disputed", headline.disputed.value)
    if headline.is_disputed:
        return Trust("disputed", where)
    if headline.agreed < LEAST_AGREED * headline.labels:
        return Trust("few agreed", where)
    return Trust("too wide" if headline.disputed.high >= FAR_TOO_DISPUTED else "probably", where)
