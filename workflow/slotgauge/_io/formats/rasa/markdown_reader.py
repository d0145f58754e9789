"""Rasa's older Markdown. Synonyms, regexes and lookup tables are passed over.

## intent:book
- to [Boston](city)
"""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InExample
from slotgauge._io.formats.rasa.markup import annotated_text
from slotgauge._io.source import Source

_SECTION = re.compile(r"\s*## *(?P<kind>\w+) *: *(?P<name>.+?)\s*")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def recognises(source: Source) -> bool:
    return "##" in source.file.text and bool(
        re.search(r"^## *intent *:.+\n\s*(?:[-*+] |<!--|##)", source.file.text, re.MULTILINE)
    )


def read(source: Source) -> Iterator[AnnotatedText]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.file.text)
    sections: list[tuple[int, re.Match[str], list[tuple[int, str]]]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if heading := _SECTION.fullmatch(line):
            if heading["kind"] not in ("intent", "synonym", "regex", "lookup"):
                raise source.error(number, "expected an intent, synonym, regex or lookup here.")
            sections.append((number, heading, []))
        elif sections and line.strip().startswith(("-", "*", "+")):
            sections[-1][2].append((number, line.strip()[1:].strip()))
        elif line.strip() and (not sections or sections[-1][1]["kind"] == "intent"):
            source.repair(number, "line with no dash, left out as Rasa does", line)
    for heading_line, heading, examples in sections:
        if heading["kind"] != "intent":
            continue
        for number, example in examples:
            place = InExample(example, number, heading_line, examples[-1][0], is_a_list_item=False)
            yield annotated_text(source, number, heading["name"], place)
