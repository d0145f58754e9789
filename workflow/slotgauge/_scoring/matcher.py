"""How the systems of one comparison meet the reference: all by spans, or all by values.

A value with no offsets cannot be in the wrong place, so it is right more easily than a span is.
And a system that lists a value once cannot find each mention of it. So the least that any system
gives is all that is asked of the others.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput, Systems, Value
from slotgauge._scoring.by_values import FalseValue, Synonyms, ValueMatcher, values_of
from slotgauge._scoring.naming import without_slots
from slotgauge._scoring.pools import (
    PoolText,
    Values,
    by_document,
    folded,
    lists_once_for_a_document,
    lists_once_for_a_pool,
    pools_of,
)

SPANS, VALUES = "spans", "values"
UTTERANCE, DOCUMENT, NO = "utterance", "document", "no"
_THE_REFERENCE = "the reference"


class Rules(NamedTuple):
    """What the user chose. `by` and `distinct` are recognised if they are None."""

    by: str | None = None
    distinct: str | None = None
    ignore: Collection[str] = ()
    synonyms: Callable[[], Synonyms] = tuple  # they are read only if values are matched

    def require_sound(self) -> None:
        if self.by not in (None, SPANS, VALUES):
            raise SlotgaugeError(f"--by is {SPANS} or {VALUES}, not {self.by!r}.")
        if self.distinct not in (None, UTTERANCE, DOCUMENT, NO):
            choices = f"{UTTERANCE}, {DOCUMENT} or {NO}"
            raise SlotgaugeError(f"--distinct is {choices}, not {self.distinct!r}.")
        if self.by == SPANS and self.distinct in (UTTERANCE, DOCUMENT):
            raise SlotgaugeError("--distinct counts values, so leave out --by spans.")


AS_RECOGNISED = Rules()


class Matched(NamedTuple):
    """An output whose spans are right exactly where the matcher's `reference` has them too.

    `false_values` has the text of its errors, where the system gave or is scored by values.
    """

    output: SystemOutput
    false_values: Sequence[FalseValue] = ()

    @property
    def not_in_text(self) -> int:
        return sum(one.is_absent for one in self.false_values)


class Matcher:
    """`given` is the reference as it was read, and `reference` has just the spans that count.

    `by` and `distinct` say how it matches, and `notes` say why, where the user did not choose.
    """

    def __init__(
        self, given: Sequence[Utterance], systems: Systems, rules: Rules = AS_RECOGNISED
    ) -> None:
        rules.require_sound()
        self.given, self.ignored = given, rules.ignore
        self.reference = [self._without_ignored(u) for u in given] if rules.ignore else given
        self.notes: list[str] = []
        self.distinct: str | None = None
        self.asked_distinct = NO  # the value of `--distinct` that asks for the same
        self._by_values: ValueMatcher | None = None
        listers = _listers(given, systems)
        asks_for_distinct = rules.distinct in (UTTERANCE, DOCUMENT)
        self.by = rules.by or (VALUES if listers or asks_for_distinct else SPANS)
        runs = [run for its in listers.values() for run in its]
        self._pools = pools_of(given, runs) if listers or self.by == VALUES else []
        if self.by == SPANS:
            return
        if listers and not rules.by:
            self.notes.append(
                f"note: {next(iter(listers))} gives values with no offsets, so scoring is by "
                "values. `--by spans` places them by the text instead."
            )
        self.asked_distinct = rules.distinct or self._recognised(listers)
        if self.asked_distinct == DOCUMENT:
            self._pools = by_document(given, self._pools)
        if self.asked_distinct != NO:
            self.distinct = DOCUMENT if len(self._pools) < len(given) else UTTERANCE
        self._by_values = ValueMatcher(
            self.reference, self._pools, bool(self.distinct), rules.synonyms()
        )
        self.reference = self._by_values.reference

    def matched(self, output: SystemOutput) -> Matched:
        output = without_slots(output, self.ignored)
        if output.spans is None:
            return Matched(output)
        if self._by_values is None:
            return Matched(output, list(self._unplaced(output)))
        values: Values = output.values or list(map(values_of, self.given, output.spans))
        spans, false = self._by_values.matched(values)
        own_strays = output.strays if output.strays and not output.values else [()] * len(spans)
        strays = list(map(list, own_strays))
        for one in false:
            strays[one.number] += [] if one.span else [one.value.slot]
        return Matched(output._replace(spans=spans, strays=list(map(tuple, strays))), false)

    def way(self) -> dict[str, str | None]:
        """Return the keys with which JSON and tables say how they were matched."""
        return {"matched_by": self.by, "distinct": self.distinct}

    def _recognised(self, listers: Mapping[str, Sequence[SystemOutput]]) -> str:
        for scope, lists_once in (
            (DOCUMENT, lists_once_for_a_document),
            (UTTERANCE, lists_once_for_a_pool),
        ):
            for name, runs in listers.items():
                if any(
                    (scope == UTTERANCE and run.lists_once)
                    or lists_once(self.given, self._pools, run.values or ())
                    for run in runs
                ):
                    self.notes.append(
                        f"note: {name} lists a value once, however often the text has it, so each "
                        "distinct value counts once. `--distinct no` counts every mention."
                    )
                    return scope
        return NO

    def _unplaced(self, output: SystemOutput) -> Iterator[FalseValue]:
        """Yield the values that reading found no place for."""
        if not (output.values and output.strays and output.spans):
            return
        for pool in (its for its in self._pools if any(output.strays[n] for n in its)):
            text = PoolText(self.given, pool)
            on_words = (v for n in pool for v in values_of(self.given[n], output.spans[n]))
            placed = Counter((value.slot, folded(value.text)) for value in on_words)
            for number in pool:
                for value in output.values[number]:
                    placed[key := (value.slot, folded(value.text))] -= 1
                    if placed[key] < 0:
                        yield FalseValue(number, value, None, key[1] not in text)

    def _without_ignored(self, u: Utterance) -> Utterance:
        values = u.values and tuple(value for value in u.values if value[0] not in self.ignored)
        spans = tuple(span for span in u.spans if span.slot not in self.ignored)
        return replace(u, spans=spans, values=values)


def _listers(reference: Sequence[Utterance], systems: Systems) -> dict[str, list[SystemOutput]]:
    """Return the runs that give values and no offsets. The reference may be one of them."""
    listers = {name: [r for r in runs if any(r.values or ())] for name, runs in systems.items()}
    if any(utterance.values for utterance in reference):
        listed = [tuple(Value(*pair) for pair in u.values or ()) for u in reference]
        listers[_THE_REFERENCE] = [SystemOutput(values=listed)]
    return {name: runs for name, runs in listers.items() if runs}
