"""Rasa's older Markdown. Synonyms, regexes and lookup tables are passed over.

## intent:book
- to [Boston](city)
"""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.formats.rasa.blocks import KINDS, NO_DASH, Block, Example, entries_of
from slotgauge._io.source import Source

_SECTION = re.compile(r"\s*##+\s*(?P<kind>\w+)\s*:\s*(?P<name>.*?)\s*")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def recognises(source: Source) -> bool:
    return "##" in source.file.text and bool(
        re.search(
            r"^[ \t]*##+[ \t]*(?:intent|synonym|regex|lookup) *:.+\n\s*(?:[-*+] |<!--|##|\S+\.txt)",
            source.file.text,
            re.MULTILINE,
        )
    )


def read(source: Source) -> Iterator[AnnotatedText]:
    for block in blocks_in(source):
        yield from entries_of(source, block)


def blocks_in(source: Source) -> list[Block]:
    """A lookup may name a file in place of its examples, and so has none."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.file.text)
    blocks: list[Block] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if heading := _SECTION.fullmatch(line):
            if heading["kind"] not in KINDS or not heading["name"]:
                problem = "expected an intent, synonym, regex or lookup here, with its name."
                raise source.error(number, problem)
            blocks.append(Block(heading["kind"], heading["name"], number, number, []))
        elif blocks and line.startswith(("-", "*", "+")):
            blocks[-1].examples.append(Example(number, number, line[1:].strip()))
        elif line and (not blocks or blocks[-1].kind != "lookup" or line.startswith("#")):
            source.repair(number, NO_DASH, line)
    return [
        block._replace(last_line=block.examples[-1].line) if block.examples else block
        for block in blocks
    ]
