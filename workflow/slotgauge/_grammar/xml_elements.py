"""XML as elements that know their line. A DOCTYPE, and so any entity definition, is refused."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from xml.parsers import expat

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.file import File
from slotgauge._io.limits import MAX_NESTING


@dataclass
class Element:
    source: File
    line: int
    tag: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)

    def error(self, problem: str) -> SlotgaugeError:
        return self.source.error(self.line, problem)

    def need(self, attribute: str) -> str:
        if not (value := self.attributes.get(attribute, "").strip()):
            raise self.error(f'<{self.tag}> needs {attribute}="...". Add it.')
        return value

    def allow(self, attributes: Collection[str], children: Collection[str] | None = None) -> None:
        for name in self.attributes:
            if name not in attributes:
                raise self.error(
                    f"<{self.tag}> has no attribute {name!r}. {suggest(name, attributes)}"
                )
        for child in self.children:
            if children is not None and child.tag not in children:
                hint = suggest(child.tag, children) if children else "Remove it."
                raise child.error(f"<{child.tag}> cannot be inside <{self.tag}>. {hint}")


def read_elements(source: File) -> list[Element]:
    """Return the outermost elements, of which there may be several."""
    if found := re.search(r"<!DOCTYPE|<!ENTITY", source.text):
        line = source.text.count("\n", 0, found.start()) + 1
        raise source.error(line, "a DOCTYPE or an entity definition is not allowed. Remove it.")
    parser, opened = expat.ParserCreate(), [Element(source, 1, "", {})]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(source, parser.CurrentLineNumber, tag, attributes)
        if len(opened) > MAX_NESTING:
            raise element.error(f"nesting is over the limit of {MAX_NESTING} levels.")
        opened[-1].children.append(element)
        opened.append(element)

    def text(characters: str) -> None:
        if characters.strip():
            problem = f"the text {characters.strip()!r:.40} is outside any attribute. Remove it."
            raise source.error(parser.CurrentLineNumber, problem)

    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda tag: opened.pop()
    body = re.sub(r"<\?xml\s[^>\n]*\?>", "", source.text, count=1)
    try:
        parser.Parse(f"<file>{body}</file>".encode(errors="replace"), True)
    except expat.ExpatError as error:
        problem = f"this is not valid XML ({expat.ErrorString(error.code)}). Check its tags, "
        raise source.error(
            error.lineno, f"{problem}that quotes are straight, and & is &amp;."
        ) from error
    return opened[0].children[0].children
