"""The kinds of finding that a gate fails on, and their counts."""

from collections import Counter
from collections.abc import Sequence

from slotgauge._checks.findings import KINDS, Finding
from slotgauge._errors import SlotgaugeError, suggest

# These are often meant: commands share patterns, a test set may be from another domain, and
# examples with no label may be kept together.
_ONLY_IF_NAMED = ("patterns", "shift", "unlabelled")
USUAL_KINDS = tuple(kind for kind in KINDS if kind not in _ONLY_IF_NAMED)
HOOK_KINDS = ("leaks", "conflicts", "repairs", "unknown-labels")
_SHORT_NAMES = {"unknown": "unknown-labels", "rare": "rare-labels"}


def kinds_named(options: Sequence[str]) -> list[str]:
    """`all` stays as it is, since it asks only for the kinds that a corpus can have."""
    names = [name.strip() for option in options for name in option.split(",")]
    kinds = [_SHORT_NAMES.get(name, name) for name in names]
    for name in kinds:
        if name not in (*KINDS, "all"):
            raise SlotgaugeError(
                f"--fail-on: {name!r} is unknown. {suggest(name, [*KINDS, 'all'])}"
            )
    return kinds


def spelt_out(named: Sequence[str]) -> list[str]:
    return [kind for name in named for kind in (USUAL_KINDS if name == "all" else [name])]


def summary_of(found: Sequence[Finding], excused: int | None) -> str:
    """`excused` counts the findings that the baseline also has, if there is one."""
    counts = ", ".join(f"{kind} {n:,}" for kind, n in Counter(one.kind for one in found).items())
    name = "finding" if excused is None else "new finding"
    sentence = (
        f"{len(found):,} {name}{'s' * (len(found) > 1)}: {counts}." if found else f"No {name}s."
    )
    others = f" The baseline also has {excused:,} other{'s' * (excused > 1)}." if excused else ""
    return sentence + others
