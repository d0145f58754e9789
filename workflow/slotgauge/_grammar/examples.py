"""What a user gives a grammar to learn from: XML annotations, or a corpus with intents."""

from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._grammar.annotations import read_annotations
from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.model import Grammar
from slotgauge._grammar.trees import Tree, tree_of
from slotgauge._io.containers.file import File
from slotgauge._io.in_memory import paths_in, read_given
from slotgauge._io.options import ReadOptions
from slotgauge._model.corpus import Repair


class Examples(NamedTuple):
    schema: Grammar
    trees: list[Tree]
    repairs: list[Repair]


def read_examples(given: Any, schema: Grammar | None, options: ReadOptions) -> Examples:
    """A corpus needs no schema to be given."""
    paths = paths_in(given)
    if paths and all(path.suffix.lower() == ".xml" for path in paths):
        if not schema:
            raise SlotgaugeError(f"{paths[0]}: XML annotations need their schema. Give --schema.")
        sources = (File(path, options.encoding) for path in paths)
        trees = [tree for source in sources for tree in read_annotations(source, schema)]
        if not trees:
            raise SlotgaugeError(f"{paths[0]} has no annotated sentence. Add some.")
        return Examples(schema, trees, [])
    corpus, name = read_given(given, "examples", options), paths[0] if paths else "<examples>"
    training = corpus.split("train") or corpus.utterances
    utterances = [utterance for utterance in training if utterance.intent]
    if not utterances:
        raise SlotgaugeError(f"{name} has no intents, which a grammar takes as its commands.")
    trees = list(map(tree_of, utterances))
    repairs = [*corpus.repairs] + [
        Repair(
            "utterance with no intent, left out",
            u.origin.file if u.origin else str(name),
            u.line,
            u.text,
        )
        for u in training
        if not u.intent
    ]
    if not schema:
        return Examples(derive_schema(trees), trees, repairs)
    for utterance, tree in zip(utterances, trees, strict=True):
        _require_in_schema(tree, schema, f"{name}:{utterance.line}")
    return Examples(schema, trees, repairs)


def _require_in_schema(tree: Tree, schema: Grammar, place: str) -> None:
    commands, name = {command.name: command for command in schema.commands}, tree.root.name
    lacks = f"{place}: the schema has no"
    if name not in commands:
        raise SlotgaugeError(f"{lacks} command {name!r}. {suggest(name, commands)}")
    for slot in tree.root.children:
        if commands[name].slots.get(slot.name) not in schema.types:
            raise SlotgaugeError(f"{lacks} plain slot {slot.name!r} in {name}. Add it.")
