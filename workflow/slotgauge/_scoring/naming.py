"""A system's names for slots and intents, turned into the reference's."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._model.corpus import Repair, Utterance
from slotgauge._model.intents import intents_of, normal_intent, parts_of
from slotgauge._model.normal_form import normal_label
from slotgauge._model.outputs import Probabilities, SystemOutput, Value
from slotgauge._model.scope import Scope
from slotgauge._model.spans import OUTSIDE, in_order, slot_of

_UNKNOWN_SLOT, _UNKNOWN_INTENT = "slot that the reference lacks", "intent that the reference lacks"


class Naming:
    """Names that differ only in case are the same, unless the reference has both.

    So are all names for out of scope. `scope` has those of the corpus.
    """

    def __init__(
        self,
        corpus: Sequence[Utterance],
        outputs: Collection[SystemOutput],
        renames: Mapping[str, str] = {},
        ignore: Iterable[str] = (),
        out_of_scope: Collection[str] = (),
    ) -> None:
        self._slots = _Names(slots_of_reference(corpus))
        self._intents = _Names(_parts(intents_of(corpus)))
        self._given_slots = _Names(slot for output in outputs for slot in _slots_of(output))
        said = (its or () for one in outputs for its in (one.intents, one.before_fallback))
        self._given_intents = _Names(_parts(chain.from_iterable(said)))
        self.scope = Scope.of(corpus, out_of_scope)
        self._new_slots: dict[str, str] = {}
        self._new_intents: dict[str, str] = {}
        # A name that is spelled as a system spells it overrules one that differs in case.
        for old, new in renames.items():
            self._add_rename(old, new, renames.keys() - {old})
        self.ignored = frozenset(slot for name in ignore for slot in self._to_ignore(name))

    @property
    def intents_found(self) -> frozenset[str]:
        """Those of the corpus and of the systems, before any is renamed."""
        return self._intents.all | self._given_intents.all

    def slot(self, name: str) -> str:
        return self._new_slots.get(name) or self._slots.find(name) or name

    def intent(self, name: str) -> str:
        new = (self._new_intents.get(p) or self._intents.find(p) or p for p in parts_of(name))
        return str(normal_intent("#".join(new)))

    def applied(self, output: SystemOutput) -> SystemOutput:
        if any(self.slot(name) != name for name in self._given_slots.all):
            output = _with_slots(output, self.slot)
        if output.intents and any(self.intent(name) != name for name in self._given_intents.all):
            output = output._replace(
                intents=[intent and self.intent(intent) for intent in output.intents],
                before_fallback=output.before_fallback
                and [intent and self.intent(intent) for intent in output.before_fallback],
                intent_probabilities=_merged(output.intent_probabilities, self.intent),
            )
        return self.scope.answers(output)

    def unsettled(self, repairs: Iterable[Repair]) -> list[Repair]:
        """Leave out reading's notes on unknown names that have been renamed or ignored."""

        def is_settled(kind: str, name: str) -> bool:
            if kind == _UNKNOWN_INTENT:
                new = self.intent(name)
                return self._intents.all.issuperset(parts_of(new)) or self.scope.is_out(new)
            return kind == _UNKNOWN_SLOT and self.slot(name) in self._slots.all | self.ignored

        return [repair for repair in repairs if not is_settled(repair.kind, repair.detail)]

    def _add_rename(self, old: str, new: str, others: set[str]) -> None:
        slots = _meant_by(old, self._given_slots, self._slots) - others
        intents = _meant_by(old, self._given_intents, self._intents) - others
        if not (slots or intents):
            given = sorted(self._given_slots.all | self._given_intents.all)
            problem = f"no system gives {old!r}. Write the system's name, then the reference's."
            raise SlotgaugeError(f"--map {old}={new}: {problem} {_hint(old, given)}".strip())
        new_slot = self._slots.find(new) if slots else None
        new_intent = self._intents.find(new) if intents else None
        if not (new_slot or new_intent):
            known = sorted(self._slots.all if slots else self._intents.all)
            problem = f"the reference has no {new!r}. {_hint(new, known)}"
            raise SlotgaugeError(f"--map {old}={new}: {problem}".strip())
        self._new_slots |= dict.fromkeys(slots, new_slot) if new_slot else {}
        self._new_intents |= dict.fromkeys(intents, new_intent) if new_intent else {}

    def _to_ignore(self, name: str) -> set[str]:
        either = _Names(self._slots.all | set(map(self.slot, self._given_slots.all)))
        if found := _meant_by(name, either, self._slots):
            return found
        if renamed := self._given_slots.alike(name):
            problem = f"--map renames it. Ignore {self.slot(min(renamed))!r}, or do not rename it."
        else:
            problem = f"neither side has this slot. {_hint(name, sorted(either.all))}"
        raise SlotgaugeError(f"--ignore {name}: {problem}".strip())


class _Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.all = frozenset(names)
        self._by_folded: dict[str, set[str]] = {}
        for name in self.all:
            self._by_folded.setdefault(name.casefold(), set()).add(name)

    def alike(self, name: str) -> set[str]:
        return self._by_folded.get(normal_label(name).casefold(), set())

    def find(self, name: str) -> str | None:
        """Return the name itself, or else the only one that differs from it in case."""
        found = {name} if name in self.all else self.alike(name)
        return min(found) if len(found) == 1 else None


def _meant_by(name: str, among: _Names, reference: _Names) -> set[str]:
    """A name that the user gives stands for each of its cases, unless the reference has several."""
    return {name} & among.all if len(reference.alike(name)) > 1 else among.alike(name)


def slots_of_reference(utterances: Iterable[Utterance]) -> set[str]:
    slots = set[str]()
    for utterance in utterances:
        slots.update(span.slot for span in utterance.spans)
        slots.update(slot for slot, _ in utterance.values or ())
    return slots


def without_slots(output: SystemOutput, slots: Collection[str]) -> SystemOutput:
    if not slots:
        return output

    def new_tag(tag: str) -> str:
        return OUTSIDE if slot_of(tag) in slots else tag

    return output._replace(
        spans=output.spans
        and [tuple(s for s in its if s.slot not in slots) for its in output.spans],
        strays=output.strays and [tuple(s for s in its if s not in slots) for its in output.strays],
        values=output.values
        and [tuple(value for value in its if value.slot not in slots) for its in output.values],
        tag_probabilities=_merged(output.tag_probabilities, new_tag),
    )


def _slots_of(output: SystemOutput) -> set[str]:
    slots = {span.slot for spans in output.spans or () for span in spans}
    slots.update(value.slot for values in output.values or () for value in values)
    return slots.union(*output.strays or ())


def _parts(intents: Iterable[str | None]) -> set[str]:
    return {part for intent in set(intents) if intent for part in parts_of(intent)}


def _hint(name: str, known: Sequence[str]) -> str:
    return suggest(name, known) if known else ""


def _with_slots(output: SystemOutput, new: Callable[[str], str]) -> SystemOutput:
    def new_tag(tag: str) -> str:
        return tag if tag == OUTSIDE else tag[:2] + new(tag[2:])

    return output._replace(
        spans=output.spans
        and [in_order(span._replace(slot=new(span.slot)) for span in its) for its in output.spans],
        strays=output.strays and [tuple(map(new, its)) for its in output.strays],
        values=output.values
        and [tuple(Value(new(slot), text) for slot, text in its) for its in output.values],
        tag_probabilities=_merged(output.tag_probabilities, new_tag),
    )


def _merged(given: Probabilities | None, new: Callable[[str], str]) -> Probabilities | None:
    """Labels that get one name share their probability."""
    if given is None:
        return None
    labels, columns = np.unique(list(map(new, given.labels)), return_inverse=True)
    sums = given.table @ np.eye(len(labels), dtype=np.float32)[columns]
    return Probabilities(labels.tolist(), sums.astype(given.table.dtype))
