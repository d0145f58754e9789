"""A schema from a corpus: intents are commands, and the slot `role.type` has the type `type`."""

from collections import defaultdict
from collections.abc import Sequence

from slotgauge._grammar.library import LIBRARY, matches
from slotgauge._grammar.model import Frame, Grammar, ValueType, tokens_of
from slotgauge._grammar.trees import Tree

# A command takes all the slots of a larger one that has this share of its own.
_SHARED_SLOTS = 0.7
# A type takes the library rule that matches this share of its different values.
_MATCHED_VALUES = 0.6


def derive_schema(trees: Sequence[Tree]) -> Grammar:
    slots: dict[str, set[str]] = {tree.root.name: set() for tree in trees}
    values = defaultdict(set)
    for tree in trees:
        for node in tree.root.children:
            slots[tree.root.name].add(node.name)
            values[type_of(node.name)].add(" ".join(tokens_of(tree.text(node))))
    frames = {
        topic: Frame(topic, {slot: type_of(slot) for slot in sorted(shared)})
        for topic, shared in sorted(_families(slots).items())
    }
    return Grammar(frames, {name: ValueType(_library(values[name])) for name in sorted(values)})


def type_of(slot: str) -> str:
    return slot.rpartition(".")[2] or slot


def _families(slots: dict[str, set[str]]) -> dict[str, set[str]]:
    """Let like commands share slots, since the few examples of a rare one show only some."""
    families: dict[str, set[str]] = {}
    for topic, own in sorted(slots.items(), key=lambda item: (-len(item[1]), item[0])):
        alike = (f for f in families.values() if own and len(own & f) >= _SHARED_SLOTS * len(own))
        families[topic] = next(alike, set())
        families[topic] |= own
    return families


def _library(values: set[str]) -> str | None:
    matched = {rule: sum(matches(rule, value) for value in values) for rule in LIBRARY}
    best = max(matched, key=matched.__getitem__)
    return best if matched[best] >= _MATCHED_VALUES * len(values) else None
