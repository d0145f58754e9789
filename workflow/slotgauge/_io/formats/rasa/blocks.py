"""What Rasa's YAML and Markdown are made of: blocks of examples, each under a name."""

from typing import NamedTuple

import yaml

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InExample
from slotgauge._io.formats.rasa.markup import annotated_text
from slotgauge._io.source import Source

KINDS = ("intent", "synonym", "regex", "lookup")
NO_DASH = "line with no dash, left out as Rasa does"


class Example(NamedTuple):
    line: int
    last_line: int
    written: str
    metadata: yaml.Node | None = None


class Block(NamedTuple):
    """`is_a_list` if each example is a YAML item with a `text`, and not a line of one string."""

    kind: str
    name: str
    line: int
    last_line: int
    examples: list[Example]
    is_a_list: bool = False
    metadata: yaml.Node | None = None


def entries_of(source: Source, block: Block) -> list[AnnotatedText]:
    """Only an intent's examples are utterances."""
    if block.kind != "intent":
        return []
    if block.name.count("/") > 1:
        raise source.error(block.line, "Rasa refuses an intent with more than one /. Rename it.")
    return [
        annotated_text(
            source,
            line,
            block.name,
            InExample(written, last_line, block.line, block.examples[-1][1], block.is_a_list),
        )
        for line, last_line, written, _ in block.examples
    ]
