"""Learning a grammar from what a user gives: XML annotations, or a corpus with intents."""

from collections.abc import Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._grammar.annotations import checked_trees, read_annotations
from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.model import Grammar
from slotgauge._grammar.trees import Tree, tree_of
from slotgauge._io.containers.file import File
from slotgauge._model.corpus import Corpus


def are_annotations(paths: Sequence[Path]) -> bool:
    return bool(paths) and all(path.suffix.lower() == ".xml" for path in paths)


def from_annotations(
    paths: Sequence[Path], schema: Grammar | None, encoding: str
) -> tuple[Grammar, list[Tree]]:
    if not schema:
        raise SlotgaugeError(f"{paths[0]}: XML annotations need their schema. Give --schema.")
    trees = [tree for path in paths for tree in read_annotations(File(path, encoding), schema)]
    if not trees:
        raise SlotgaugeError(f"{paths[0]} has no annotated sentence. Add some.")
    return schema, trees


def from_corpus(corpus: Corpus, schema: Grammar | None, name: Path) -> tuple[Grammar, list[Tree]]:
    """Return the schema, which is derived if none is given, and the training split's trees."""
    utterances = corpus.split("train") or list(corpus.utterances)
    if not any(utterance.intent for utterance in utterances):
        raise SlotgaugeError(f"{name} has no intents, which a grammar takes as its commands.")
    schema = schema or derive_schema(list(map(tree_of, utterances)))
    return schema, checked_trees(utterances, schema, name)
