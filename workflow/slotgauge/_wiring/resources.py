"""What jobs ask of a cluster. docs/performance.md has the measurements behind these numbers."""

from typing import NamedTuple


class Needs(NamedTuple):
    """A base, and what each million words of the corpus adds to it."""

    base_mb: int
    mb_per_million: int
    minutes_per_million: int


NEEDS = {
    "prepare": Needs(500, 1500, 5),
    "embed": Needs(2000, 4000, 120),
    "boost": Needs(600, 4000, 30),
    "crf": Needs(400, 2000, 180),
    "neural": Needs(1200, 1500, 120),
    "grammar": Needs(1000, 1500, 120),
    "analysis": Needs(600, 1500, 15),
}
_BASE_MINUTES = 15
# The needs above are for this many different tags; much of the memory goes on a number for each.
_USUAL_TAGS = 80


def memory_mb(kind: str, words: int, tags: int, attempt: int) -> int:
    growth = NEEDS[kind].mb_per_million * words / 1e6 * max(tags / _USUAL_TAGS, 1)
    return round(NEEDS[kind].base_mb + growth) * 2 ** (attempt - 1)


def minutes(kind: str, words: int, tags: int, attempt: int) -> int:
    growth = NEEDS[kind].minutes_per_million * words / 1e6 * max(tags / _USUAL_TAGS, 1)
    return round(_BASE_MINUTES + growth) * 2 ** (attempt - 1)
