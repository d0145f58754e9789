"""Where a value with no offsets stands in its text. Only the text and the system's habits count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

from slotgauge._io.decoding.entries import UnplacedValue
from slotgauge._model.corpus import unspaced
from slotgauge._model.normal_form import with_straight_quotes
from slotgauge._model.spans import Extent

# Fewer values than this that recur in their texts show no habit.
_FEWEST_THAT_SHOW_A_HABIT = 3
_MOST_SHARE_REPEATED = 0.1


class Listed:
    """The values that a system lists for one text, and the runs of its words that spell each."""

    def __init__(self, values: Sequence[UnplacedValue], words: Sequence[str]) -> None:
        self.values, self._words = values, words
        folded = [with_straight_quotes(word).casefold() for word in words]
        self._text = "".join(folded)
        self._word_at = {at: n for n, at in enumerate(accumulate(map(len, folded), initial=0))}
        self._found = {text: self._occurrences(text) for text in {value.text for value in values}}

    def recurring(self) -> list[int]:
        """Return how often it lists each value that the text has more than once."""
        listed = Counter(self.values)
        slots = Counter(value.text for value in listed)
        return [
            times
            for value, times in listed.items()
            if len(self._on_its_own(value.text)) > slots[value.text]
        ]

    def places(self, fits: Callable[[Extent], bool], everywhere: bool) -> list[list[Extent]]:
        """Give each value, in the order listed, the next free occurrence after the one before.

        If none is free it lies inside or across another value. With `everywhere`, a value also
        takes its other occurrences that are left free.
        """
        places: list[list[Extent]] = []
        taken: set[int] = set()
        used = defaultdict[str, set[Extent]](set)
        cursor = 0
        for slot, text in self.values:
            own = set(self._on_its_own(text))
            ranked = [
                (
                    not taken.isdisjoint(range(*extent)),
                    extent not in own,
                    extent[0] < cursor,
                    extent,
                )
                for extent in self._found[text]
                if extent not in used[slot] and fits(extent)
            ]
            places.append([min(ranked)[-1]] if ranked else [])
            for start, cursor in places[-1]:
                taken.update(range(start, cursor))
                used[slot].add((start, cursor))
        for value, its in zip(self.values, places, strict=True):
            for extent in self._on_its_own(value.text) if everywhere and its else ():
                if taken.isdisjoint(range(*extent)) and fits(extent):
                    taken.update(range(*extent))
                    its.append(extent)
        return places

    def _occurrences(self, text: str) -> list[Extent]:
        wanted, found, at = with_straight_quotes(unspaced(text)).casefold(), [], -1
        while wanted and (at := self._text.find(wanted, at + 1)) >= 0:
            if at in self._word_at and at + len(wanted) in self._word_at:
                found.append((self._word_at[at], self._word_at[at + len(wanted)]))
        return found

    def _on_its_own(self, text: str) -> list[Extent]:
        """Return the occurrences that lie in no longer value. Those of the same case win."""
        found = self._found[text]
        if len(found) < 2:
            return found
        others = [extent for extents in self._found.values() for extent in extents]
        alone = [
            (start, end)
            for start, end in found
            if not any(a <= start and end <= b and b - a > end - start for a, b in others)
        ]
        return [(a, b) for a, b in alone if "".join(self._words[a:b]) == unspaced(text)] or alone


def lists_each_once(rows: Sequence[Listed]) -> bool:
    """Whether a system lists a value once however often the text has it, and so means them all."""
    times = [count for row in rows for count in row.recurring()]
    repeated = sum(count > 1 for count in times)
    return len(times) >= _FEWEST_THAT_SHOW_A_HABIT and repeated <= _MOST_SHARE_REPEATED * len(times)
