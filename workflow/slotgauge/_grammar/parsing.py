"""From a text to its `Parse`, which is public."""

from itertools import accumulate
from typing import Any, NamedTuple
from xml.sax.saxutils import quoteattr

from slotgauge._errors import SlotgaugeError
from slotgauge._grammar.confidence import Confidence
from slotgauge._grammar.model import Grammar
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import Node, Tree
from slotgauge._io.decoding.text import tokenise_keeping_spaces
from slotgauge._io.limits import MAX_UTTERANCE_WORDS

LEAST_CONFIDENCE = 0.2


class ParsedSlot(NamedTuple):
    """`value` is the text from character `start` up to `end`. An `entity` has slots of its own."""

    name: str
    value: str
    start: int
    end: int
    entity: str | None = None
    slots: tuple["ParsedSlot", ...] = ()


class Parse(NamedTuple):
    """`command` is None if the text is blank, or too little like any that the grammar knows."""

    text: str
    command: str | None
    confidence: float
    slots: tuple[ParsedSlot, ...] = ()


class ParseWithTree(NamedTuple):
    """A parse, with the tree of words from which it was made if it has a command."""

    parse: Parse
    tree: Tree | None = None

    def as_json(self) -> dict[str, Any]:
        """The command has the same fields as a slot, and covers all the text."""
        text, command, confidence, slots = self.parse
        start, value = len(text) - len(text.lstrip()), text.strip()
        whole = ParsedSlot("", value, start, start + len(value), slots=slots)
        return _as_json(whole) | {"name": command, "confidence": round(confidence, 3)}

    def as_xml(self) -> str:
        if self.tree:
            return self.tree.as_xml()
        text = self.parse.text.strip()
        return f"<no-command text={quoteattr(text)}/>" if text else ""


class TextParser:
    def __init__(self, grammar: Grammar, form: str | None = None) -> None:
        self._parser, self._confidence = Parser(grammar, form), Confidence(grammar)

    def parse(self, text: str, min_confidence: float = LEAST_CONFIDENCE) -> ParseWithTree:
        if not (words := tokenise_keeping_spaces(text)):
            return ParseWithTree(Parse(text, None, 0.0))
        if len(words) > MAX_UTTERANCE_WORDS:
            raise SlotgaugeError(f"A sentence is over the limit of {MAX_UTTERANCE_WORDS} words.")
        tree = self._parser.parse(tuple(words))._replace(between_words="")
        if (confidence := self._confidence.of(tree)) < min_confidence:
            return ParseWithTree(Parse(text, None, confidence))
        starts = list(accumulate(map(len, words), initial=len(text) - sum(map(len, words))))

        def slot(node: Node) -> ParsedSlot:
            start, value, inner = starts[node.start], tree.text(node), map(slot, node.children)
            return ParsedSlot(
                node.name, value, start, start + len(value), node.entity, tuple(inner)
            )

        return ParseWithTree(Parse(text, tree.root.name, confidence, slot(tree.root).slots), tree)


def _as_json(slot: ParsedSlot) -> dict[str, Any]:
    return {
        "name": slot.name,
        "entity": slot.entity,
        "text": slot.value,
        "start_char": slot.start,
        "end_char": slot.end,
        "children": list(map(_as_json, slot.slots)),
    }
