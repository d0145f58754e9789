"""What jobs ask of a cluster. benchmarks/scale.py measures what they use."""

from slotgauge._members.registry import Needs

# Priorities. Training waits for the first jobs. Those that only the suspects need come last.
FIRST, FOR_THE_VERDICT = 10**9, 10**8

# Each member declares its own.
STAGE_NEEDS = {
    "prepare": Needs(500, 1500, 5),
    "embed": Needs(2000, 4000, 120),
    "experiment": Needs(1000, 1500, 120),
    "analysis": Needs(600, 1800, 15),
}
# Needs are given for this many different tags; much of the memory goes on a number for each.
_USUAL_TAGS = 80


def memory_mb(needs: Needs, words: int, tags: int, attempt: int) -> int:
    return round(needs.base_mb + needs.mb_per_million * _millions(words, tags)) * 2 ** (attempt - 1)


def minutes(needs: Needs, words: int, tags: int, attempt: int) -> int:
    growth = needs.minutes_per_million * _millions(words, tags)
    return round(needs.base_minutes + growth) * 2 ** (attempt - 1)


def _millions(words: int, tags: int) -> float:
    return words / 1e6 * max(tags / _USUAL_TAGS, 1)
