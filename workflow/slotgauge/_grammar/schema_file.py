"""The schema's XML, which docs/grammar.md describes."""

from pathlib import Path
from xml.etree import ElementTree

from slotgauge._errors import suggest
from slotgauge._grammar.library import LIBRARY
from slotgauge._grammar.model import LONGEST, Frame, Grammar, Placeholder, ValueType, tokens_of
from slotgauge._grammar.xml_elements import Element, read_elements
from slotgauge._io.containers.file import File

VERSION = "1"


def read_schema(path: Path, encoding: str = "utf-8") -> Grammar:
    source = File(path, encoding)
    roots = read_elements(source)
    if [root.tag for root in roots] != ["schema"]:
        raise source.error(roots[-1].line if roots else 1, "put everything inside one <schema>.")
    [root] = roots
    root.allow(["version"], ["command", "entity", "type"])
    if root.attributes.get("version", VERSION) != VERSION:
        raise root.error(f"this slotgauge reads schemas of version {VERSION}. Upgrade it.")
    grammar = Grammar({}, {})
    frames = [element for element in root.children if element.tag != "type"]
    for element in frames:
        _add_frame(grammar, element)
    for element in root.children:
        if element.tag == "type":
            _add_type(grammar, element)
    for slot in (slot for element in frames for slot in element.children):
        _require_type(grammar, slot)
    if not grammar.commands:
        raise root.error("the schema has no <command>. Add one.")
    return grammar


def schema_xml(grammar: Grammar) -> str:
    root = ElementTree.Element("schema", version=VERSION)
    for frame in grammar.frames.values():
        tag, more = ("entity", {"type": frame.type}) if frame.type else ("command", {})
        element = ElementTree.SubElement(root, tag, {"name": frame.name, **more})
        for slot, type in frame.slots.items():
            ElementTree.SubElement(element, "slot", type=type, name=slot)
    for name, kind in grammar.types.items():
        more = {"library": kind.library} if kind.library else {}
        ElementTree.SubElement(root, "type", {"name": name, **more})
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _add_frame(grammar: Grammar, element: Element) -> None:
    element.allow(["name", "type"], ["slot"])
    name = element.need("name")
    if name in grammar.frames:
        raise element.error(f"{name!r} is defined twice. Rename one.")
    type = element.attributes.get("type") or name
    frame = grammar.frames[name] = Frame(name, {}, type if element.tag == "entity" else None)
    for slot in element.children:
        slot.allow(["name", "type"], [])
        slot_name = slot.attributes.get("name") or slot.need("type")
        if slot_name in frame.slots:
            raise slot.error(
                f'{name} has two slots {slot_name!r}. Tell them apart with name="...".'
            )
        frame.slots[slot_name] = slot.need("type")


def _add_type(grammar: Grammar, element: Element) -> None:
    element.allow(["name", "library", "values", "open"], [])
    name, library = element.need("name"), element.attributes.get("library")
    if name in grammar.types or grammar.entities(name):
        raise element.error(f"the type {name!r} is defined twice. Rename one.")
    if library not in (None, *LIBRARY):
        raise element.error(f"the library has no {library!r}. {suggest(str(library), LIBRARY)}")
    if (is_open := element.attributes.get("open", "true")) not in ("true", "false"):
        raise element.error(f"open should be true or false, not {is_open!r}.")
    grammar.types[name] = ValueType(library, is_open == "true")
    if "values" in element.attributes:
        grammar.phrases[Placeholder("values", name)].update(_values(element))


def _values(element: Element) -> list[str]:
    file = element.source.beside(element.source.path.parent / element.need("values"))
    if not file.path.is_file():
        raise element.error(
            f"the list {file.path} does not exist. Paths start at the schema's folder."
        )
    values = []
    for number, line in file.lines:
        if len(tokens := tokens_of(line)) > LONGEST:
            raise file.error(
                number, f"a value is over the limit of {LONGEST} words. Give one a line."
            )
        values.append(" ".join(tokens))
    return list(dict.fromkeys(filter(None, values)))


def _require_type(grammar: Grammar, slot: Element) -> None:
    type = slot.need("type")
    if type in grammar.types or grammar.entities(type):
        return
    if type.lower() not in LIBRARY:
        known = [*grammar.types, *(f.type for f in grammar.frames.values() if f.type), *LIBRARY]
        hint = f'{suggest(type, known)} Or add <type name="{type}"/>.'
        raise slot.error(f"the type {type!r} is not defined. {hint}")
    grammar.types[type] = ValueType(type.lower())
