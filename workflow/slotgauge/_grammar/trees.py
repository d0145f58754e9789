"""Semantic trees: what annotations give and what the parser returns."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from slotgauge._grammar.model import tokens_of
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Span, flat_view

# The one command of a corpus that has no intents.
ANY_TOPIC = "utterance"

_cached_tokens_of = lru_cache(maxsize=100_000)(tokens_of)


class Node(NamedTuple):
    """A command or a slot over words `start` to `end`. A slot may be filled by an `entity`."""

    name: str
    start: int
    end: int
    children: tuple["Node", ...] = ()
    entity: str | None = None

    @property
    def unlabelled(self) -> list[slice]:
        """The runs of words before, between and after its children. A run may be empty."""
        edges = [self.start, *(edge for c in self.children for edge in (c.start, c.end)), self.end]
        return list(map(slice, edges[::2], edges[1::2]))


class Tree(NamedTuple):
    words: Words
    root: Node
    between_words: str = " "

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(Span(slot.start, slot.end, slot.name) for slot in self.root.children)

    def text(self, node: Node) -> str:
        return self.between_words.join(self.words[node.start : node.end]).strip()

    def paths(self) -> list[tuple[str, ...]]:
        """Return the names from the root to each leaf slot, and then its value."""
        return [(self.root.name, *path) for path in self._paths_below(self.root)]

    def _paths_below(self, node: Node) -> Iterator[tuple[str, ...]]:
        for child in node.children:
            below = list(self._paths_below(child)) or [(self.text(child).lower(),)]
            yield from ((child.name, *path) for path in below)

    def as_xml(self, node: Node | None = None, indent: str = "") -> str:
        """Return the notation of the annotations, so that a corrected parse can be one."""
        node = node or self.root
        name = node.entity or node.name
        tag = name if _is_xml_name(name) else "node"
        fields = {"name": tag != name and name, "slot": node.entity and node.name}
        attributes = "".join(f" {key}={quoteattr(text)}" for key, text in fields.items() if text)
        opening = f"{indent}<{tag}{attributes} text={quoteattr(self.text(node))}"
        if not node.children:
            return f"{opening}/>"
        inner = (self.as_xml(child, indent + "  ") for child in node.children)
        return "\n".join([f"{opening}>", *inner, f"{indent}</{tag}>"])


def _is_xml_name(name: str) -> bool:
    return name[0] not in ".-" and name.replace(".", "_").replace("-", "_").isidentifier()


def split_words(words: Words) -> tuple[Words, list[int]]:
    """Return the words' tokens, and the token at which each word starts or the last one ends."""
    tokens = list(map(_cached_tokens_of, words))
    return tuple(p for part in tokens for p in part), [0, *accumulate(map(len, tokens))]


def tree_of(utterance: Utterance) -> Tree:
    """A corpus has no entities, so the tree's slots are the spans of the flat view."""
    slots = tuple(Node(slot, start, end) for start, end, slot in flat_view(utterance.spans))
    topic = normal_intent(utterance.intent) or ANY_TOPIC
    return Tree(utterance.words, Node(topic, 0, len(utterance.words), slots))
