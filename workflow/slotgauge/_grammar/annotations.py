"""Annotated sentences, in the paper's nested XML.

<AddAttendee text="invite Ed to the meeting with Alex">
  <People text="Ed"/>
  <ApptByAttributes text="the meeting with Alex"><People text="Alex"/></ApptByAttributes>
</AddAttendee>
"""

from slotgauge._errors import suggest
from slotgauge._grammar.model import Frame, Grammar, tokens_of
from slotgauge._grammar.trees import Node, Tree
from slotgauge._grammar.xml_elements import Element, read_elements
from slotgauge._io.containers.file import File
from slotgauge._io.limits import MAX_UTTERANCE_WORDS
from slotgauge._model.corpus import Words


def read_annotations(source: File, schema: Grammar) -> list[Tree]:
    elements = read_elements(source)
    commands = {command.name: command for command in schema.commands}
    if len(elements) == 1 and _is_a_wrapper(elements[0], commands):
        elements = elements[0].children
    trees = []
    for element in elements:
        element.allow(["text", "name"])
        if (name := _name(element)) not in commands:
            raise element.error(f"the schema has no command {name!r}. {suggest(name, commands)}")
        words = tuple(tokens_of(element.need("text")))
        if len(words) > MAX_UTTERANCE_WORDS:
            raise element.error(f"the text is over the limit of {MAX_UTTERANCE_WORDS} words.")
        slots = _slots(schema, commands[name], element, words, range(len(words)))
        trees.append(Tree(words, Node(name, 0, len(words), slots)))
    return trees


def _is_a_wrapper(element: Element, commands: dict[str, Frame]) -> bool:
    return "text" not in element.attributes and element.tag not in commands


def _name(element: Element) -> str:
    return element.attributes.get("name") or element.tag


def _slots(
    schema: Grammar, frame: Frame, parent: Element, words: Words, within: range
) -> tuple[Node, ...]:
    """Find each child's text in its parent's. Longer texts go first, as they may hold others."""
    free, nodes = set(within), []
    wanted = [(child, tuple(tokens_of(child.need("text")))) for child in parent.children]
    wanted.sort(key=lambda pair: -len(pair[1]))
    for index, (child, value) in enumerate(wanted):
        child.allow(["text", "name", "slot", "occurrence"])
        runs = (range(start, start + len(value)) for start in within)
        found = [s for s in runs if words[s.start : s.stop] == value and s[-1] in within]
        if occurrence := child.attributes.get("occurrence"):
            found = [s for number, s in enumerate(found, start=1) if str(number) == occurrence]
        places, text = [s for s in found if free.issuperset(s)], child.need("text")
        if not places:
            raise child.error(f"{text!r} is not in its parent's text, or another slot has it.")
        if len(places) > sum(other == value for _, other in wanted[index:]):
            raise child.error(f'{text!r} occurs more than once. Say which, as in occurrence="2".')
        free -= set(places[0])
        slot, entity = _slot_and_entity(schema, frame, child)
        if child.children and not entity:
            raise child.error(f"the slot {slot} is not an entity, so it cannot hold others.")
        inner = _slots(schema, entity, child, words, places[0]) if entity else ()
        nodes.append(
            Node(slot, places[0].start, places[0].stop, inner, entity.name if entity else None)
        )
    return tuple(sorted(nodes, key=lambda node: node.start))


def _slot_and_entity(schema: Grammar, frame: Frame, element: Element) -> tuple[str, Frame | None]:
    """An element is named after its slot, or else after the slot's type or the entity in it."""
    name, chosen = _name(element), element.attributes.get("slot")
    options = [
        (slot, entity)
        for slot, type in frame.slots.items()
        for entity in schema.entities(type) or (None,)
        if chosen in (None, slot)
    ]
    found = [option for option in options if option[0] == name] or [
        (slot, entity)
        for slot, entity in options
        if name == frame.slots[slot] or (entity and name == entity.name)
    ]
    if not found:
        hint = suggest(chosen or name, frame.slots) if frame.slots else "It has none."
        raise element.error(f"{frame.name} has no slot for <{name}>. {hint}")
    if len(found) > 1:
        ways = " or ".join(f'<{e.name} slot="{s}">' if e else f"<{s}>" for s, e in found)
        raise element.error(f"<{name}> could mean several things in {frame.name}. Write {ways}.")
    return found[0]
