"""What each of a file's tags means: its slot, and its role in a span."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from slotgauge._io.decoding.malformed import JOINED, respelled
from slotgauge._io.decoding.pieces import IGNORED_TAGS
from slotgauge._model.normal_form import normal_label, without_strays
from slotgauge._model.spans import OUTSIDE

UNNAMED_SLOT = "span"

OUTSIDE_SPELLINGS = frozenset({OUTSIDE, "o", "null", "NoLabel"})
# In a file that has B- tags and no O, such a name stands for O.
_OUTSIDE_BY_NAME = re.compile(
    r"no[ _-]?(?:label|entity|slot|tag)|none|null|nil|other|out(?:side)?|[0_*-]|", re.IGNORECASE
)
PREFIXED = re.compile(r"(?P<role>[BIESLUM])(?:[-_](?P<slot>.+))?", re.IGNORECASE)
SUFFIXED = re.compile(r"(?P<slot>.+)[-_](?P<role>[BIESLUM])")
_HAS_A_ROLE = re.compile(r"^[BI]-|-[BI]$")
_SAME_ROLE = {"L": "E", "U": "S", "M": "I"}


class Mark(NamedTuple):
    role: str  # one of B, I, E, S and O
    slot: str


@lru_cache(maxsize=4096)
def mark_of(tag: str) -> Mark:
    """Read one tag without knowing the scheme of its file."""
    if tag in OUTSIDE_SPELLINGS or tag in IGNORED_TAGS:
        return Mark(OUTSIDE, "")
    return mark_with_a_role(tag) or Mark("I", tag)


def mark_with_a_role(tag: str) -> Mark | None:
    return _match(PREFIXED, tag) or _match(SUFFIXED, tag)


def marks_of(counts: Counter[str]) -> tuple[dict[str, Mark], dict[str, str]]:
    """Return the meaning of each tag that has one, and the spelling of those that are mistyped."""
    outside = _outside_tags(counts)
    slot_tags = Counter({tag: count for tag, count in counts.items() if tag not in outside})
    read = _spelling(slot_tags, has_outside_tag=bool(outside))
    right = {tag: respelled(tag) for tag in outside} | _right_spellings(slot_tags, read)
    marks = dict.fromkeys(outside, Mark(OUTSIDE, ""))
    found = {tag: mark for tag in slot_tags if (mark := read(right[tag]))}
    named = sum(slot_tags[tag] for tag in found if len(right[tag]) > 1)
    spellings: dict[str, str] = {}
    for tag, mark in found.items():
        lacks_its_slot = len(right[tag]) == 1 and mark.slot != tag and 2 * named > slot_tags.total()
        has_two_roles = mark.slot[:2] in ("B-", "I-") and mark.slot in slot_tags
        if not (lacks_its_slot or has_two_roles or mark.slot == OUTSIDE or JOINED.search(tag)):
            # A span goes on through another spelling of its slot.
            slot = spellings.setdefault(normal_label(mark.slot), mark.slot)
            marks[tag] = mark._replace(slot=slot)
    return marks, {tag: spelling for tag, spelling in right.items() if spelling != tag}


def _outside_tags(counts: Counter[str]) -> set[str]:
    if usual := {tag for tag in counts if respelled(tag) in OUTSIDE_SPELLINGS}:
        return usual
    has_roles = any(map(_HAS_A_ROLE.search, counts))
    others = [tag for tag, _ in counts.most_common() if _OUTSIDE_BY_NAME.fullmatch(tag)]
    return set(others[:1] if has_roles else ())


def _spelling(counts: Counter[str], has_outside_tag: bool) -> Callable[[str], Mark | None]:
    """Choose how to read the tags. One clear `B-` or `I-` rules out bare names."""
    prefixed = sum(count for tag, count in counts.items() if PREFIXED.fullmatch(respelled(tag)))
    suffixed = sum(count for tag, count in counts.items() if SUFFIXED.fullmatch(respelled(tag)))
    has_roles = any(_HAS_A_ROLE.search(without_strays(tag)) for tag in counts)
    if has_outside_tag and not has_roles and 2 * max(prefixed, suffixed) <= counts.total():
        return _bare_name
    return partial(_match, PREFIXED if prefixed >= suffixed else SUFFIXED)


def _right_spellings(tags: Iterable[str], read: Callable[[str], Mark | None]) -> dict[str, str]:
    """`B.city` is surely `B-city` if other tags have that slot, or if all are written so."""
    clean = {tag: without_strays(tag) for tag in tags}
    if read is _bare_name:
        return clean
    slots = {mark.slot for tag in clean.values() if (mark := read(tag))}
    guesses = {tag: read(respelled(tag)) for tag in clean}
    return clean | {
        tag: respelled(tag)
        for tag, mark in guesses.items()
        if mark and (mark.slot in slots or not slots or read(clean[tag]))
    }


def _bare_name(tag: str) -> Mark | None:
    return Mark("I", tag) if any(map(str.isalpha, tag)) else None


def _match(pattern: re.Pattern[str], tag: str) -> Mark | None:
    if not (match := pattern.fullmatch(tag)):
        return None
    role = match["role"].upper()
    return Mark(_SAME_ROLE.get(role, role), (match["slot"] or UNNAMED_SLOT).strip())
