"""Slots whose names look like slips of the keyboard."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from slotgauge._model.corpus import Origin, Utterance
from slotgauge._scoring.values import spans_by_slot

_QUOTES = "\"'`“”‘’ "
_RARE, _TIMES_COMMONER, _SHORTEST = 3, 5, 3


def doubtful_slots(utterances: Sequence[Utterance]) -> Iterator[str]:
    def first_use(slot: str) -> Origin | None:
        return next(u.origin for u in utterances for span in u.spans if span.slot == slot)

    counts = spans_by_slot(utterances)
    for slots in _spellings(counts):
        names = ", ".join(f"{slot!r} ({counts[slot]})" for slot in slots)
        yield f"{first_use(slots[-1])}: the slots {names} differ only in case or quotes."
    for rare, common in _slips(counts):
        yield (
            f"{first_use(rare)}: the rare slot {rare!r} ({counts[rare]}) is one letter "
            f"from {common!r} ({counts[common]})."
        )


def intended_names(utterances: Sequence[Utterance]) -> dict[str, str]:
    """Return the commoner name that each doubtful slot probably stands for."""
    counts = spans_by_slot(utterances)
    respelt = {other: commonest for commonest, *others in _spellings(counts) for other in others}
    return dict(_slips(counts)) | respelt


def _spellings(counts: Counter[str]) -> list[list[str]]:
    spellings = defaultdict(list)
    for slot, _ in counts.most_common():
        spellings[_plain(slot)].append(slot)
    return [slots for slots in spellings.values() if len(slots) > 1]


def _slips(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    for rare in (
        slot for slot, count in counts.items() if count <= _RARE and len(slot) >= _SHORTEST
    ):
        for common, count in counts.most_common():
            if count >= _TIMES_COMMONER * counts[rare] and _one_letter_apart(
                _plain(rare), _plain(common)
            ):
                yield rare, common
                break


def _plain(slot: str) -> str:
    return slot.strip(_QUOTES).casefold()


def _one_letter_apart(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two swapped. `day1` and `day2` are meant to differ."""
    same = next(
        (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]),
        min(len(one), len(other)),
    )
    one, other = one[same:], other[same:]
    if one == other or one[:1].isdigit() or other[:1].isdigit():
        return False
    are_swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return one[1:] in (other, other[1:]) or one == other[1:] or are_swapped
