"""Correcting Rasa's examples. In YAML or Markdown, a new intent moves an example there."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.decoding.places import InExample, InRecord
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.lines import insertion_after, line_starts, removal, text_of_lines
from slotgauge._io.formats.rasa import json_editor
from slotgauge._io.formats.rasa.escapes import ESCAPE, decoded, decodes_escapes, encoded, unescaped
from slotgauge._io.formats.rasa.markup import (
    ANNOTATION,
    Entity,
    entities_of,
    is_short,
    label_for,
    spans_of_annotation,
)
from slotgauge._io.formats.rasa.roles import Roles
from slotgauge._io.formats.rasa.yaml_writer import quoted, scalar
from slotgauge._model.spans import Extent, Span, in_order

_CHARACTER = re.compile(rf"{ESCAPE.pattern}|.", re.DOTALL)
# With no quotes, one word may be a number or a truth value, and these marks mean something.
_STAYS_TEXT = r"(?!.*(?:: | #))\w.* .*[^:]"


class _Block(NamedTuple):
    """The examples of one intent, and the line after which another would go."""

    file: File
    first_example: int
    last_line: int


def edits(
    changes: Sequence[Change], reads_by_split: Mapping[str | None, Sequence[FileRead]]
) -> Iterator[Edit]:
    new_blocks: dict[tuple[File, int], dict[str, list[str]]] = defaultdict(dict)
    roles = Roles(read for reads in reads_by_split.values() for read in reads)
    for change in changes:
        if isinstance(change.entry.place, InRecord):
            yield json_editor.edit(change, roles)
            continue
        file, place, first = change.file, _place_of(change), change.before[0].line
        if not _has_its_own_lines(file, first, place):
            raise change.refusal("only an example with lines of its own can be edited.")
        written = text_of_lines(file, first, place.last_line)
        corrected = _with_new_markup(change, written, roles) if change.changes_spans else written
        if change.new_intent is None:
            start = line_starts(file)[first]
            yield Edit(file, start, start + len(written), corrected)
            continue
        yield removal(file, first, place.last_line)
        lines = re.split(r"\r*\n|\r", corrected.rstrip("\r\n"))
        if block := _block_of(change, reads_by_split[change.before[0].split]):
            margin = _margin(text_of_lines(block.file, block.first_example, block.first_example))
            moved = [margin + line.removeprefix(_margin(lines[0])) for line in lines]
            if block.file is not file:
                moved = [encoded(block.file, decoded(file, line)) for line in moved]
            yield insertion_after(block.file, block.last_line, moved)
        else:
            blocks = new_blocks[file, place.block_end]
            blocks.setdefault(change.new_intent, _heading(change)).extend(lines)
    # These come last, so that they follow any example that is added at the same place.
    for (file, last_line), blocks in new_blocks.items():
        yield insertion_after(
            file, last_line, [line for lines in blocks.values() for line in lines]
        )


def _place_of(change: Change) -> InExample:
    assert isinstance(change.entry.place, InExample)
    return change.entry.place


def _has_its_own_lines(file: File, line: int, place: InExample) -> bool:
    """It has none if its intent's examples are one quoted string, or a list in brackets."""
    has_a_dash = text_of_lines(file, line, line).lstrip().startswith(("-", "*", "+"))
    return has_a_dash and line > place.intent_line


def _block_of(change: Change, reads: Sequence[FileRead]) -> _Block | None:
    """Find the new intent's examples, written in the same way and best in the same file."""
    alike = (read for read in reads if read.format == change.read.format)
    for read in sorted(alike, key=lambda read: read is not change.read):
        for entry in (entry for entry in read.entries if entry.facts.intent == change.new_intent):
            assert isinstance(entry.place, InExample)
            is_alike = entry.place.is_a_list_item == _place_of(change).is_a_list_item
            if is_alike and _has_its_own_lines(read.source.file, entry.line, entry.place):
                return _Block(read.source.file, entry.line, entry.place.block_end)
    return None


def _heading(change: Change) -> list[str]:
    """Return the lines that open a new intent, laid out like the example's old one."""
    place, intent = _place_of(change), str(change.new_intent)
    if change.read.format == "rasa-markdown":
        return ["", f"## intent:{intent}"]
    dash = re.match(r" *- +", text_of_lines(change.file, place.intent_line, place.intent_line))
    if dash is None:
        raise change.refusal("a new intent cannot be added to a list that is written in this way.")
    name = encoded(change.file, scalar(intent))
    examples = "examples:" if place.is_a_list_item else "examples: |"
    return [f"{dash[0]}intent: {name}", " " * len(dash[0]) + examples]


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _with_new_markup(change: Change, lines: str, roles: Roles) -> str:
    place = _place_of(change)
    new = _marked_up(change, roles)
    item = re.match(
        r"\s*[-*+] *(?:text *: *(?:\|.*\s*)?)?" if place.is_a_list_item else r"\s*[-*+] *", lines
    )
    quoted_forms = [
        json.dumps(place.written, ensure_ascii=False),
        "'" + place.written.replace("'", "''") + "'",
    ]
    for form in [*(quoted_forms if place.is_a_list_item else []), place.written]:
        start = lines.find(form, item.end() if item and form in lines[item.end() :] else 0)
        if start < 0:
            continue
        is_literal = not place.is_a_list_item or "|" in lines[:start]
        is_safe_in_yaml = form == place.written and re.fullmatch(_STAYS_TEXT, new)
        new_form = new if is_literal or is_safe_in_yaml else quoted(decoded(change.file, new))
        new_form = encoded(change.file, new_form)
        return lines[:start] + new_form + lines[start + len(form) :]
    raise change.refusal("this example is written in a way that cannot be edited.")


def _marked_up(change: Change, roles: Roles) -> str:
    """Annotations that stay are kept as they were written, and escapes stay escapes."""
    characters, annotations = _characters_and_annotations(change)
    becomes, added = change.span_changes()
    unchanged: dict[Extent, str] = {}
    entities: dict[Extent, list[Entity]] = defaultdict(list)
    for extent, as_written in annotations.items():
        annotation = ANNOTATION.fullmatch(decoded(change.file, as_written[0])) or as_written
        written = spans_of_annotation(change.file, change.entry.line, annotation, extent[0])
        old = [change.as_read(span) for span in written]
        gains_a_span = _extents(old) & _extents([*added, *becomes.values()])
        if becomes.keys().isdisjoint(old) and not gains_a_span:
            unchanged[extent] = as_written[0][len(as_written["text"]) + 2 :]
            continue
        for span, entity in zip(old, entities_of(annotation), strict=True):
            if new := becomes.get(span, span):
                entities[new[:2]].append(_entity(entity, new.slot, roles, new[:2] == span[:2]))
    for span in added:
        entities[span[:2]].append(_entity({}, span.slot, roles, keeps_value=False))
    labels = unchanged | {e: _label(its, annotations.get(e)) for e, its in entities.items()}
    change.require_flat(
        in_order(span._replace(slot="") for span in change.spans_in_entry(change.after))
    )
    for (start, end), label in labels.items():
        characters[start] = "[" + characters[start]
        characters[end - 1] += "]" + label
    return "".join(characters)


def _extents(spans: Sequence[Span | None]) -> set[Extent]:
    return {span[:2] for span in spans if span}


def _characters_and_annotations(
    change: Change,
) -> tuple[list[str], dict[Extent, re.Match[str]]]:
    """Return how each character of the text is written, and each annotation by its extent."""
    example, position = _place_of(change).written, 0
    characters: list[str] = []
    annotations = {}

    def add(text: str) -> None:
        for piece in _CHARACTER.findall(text) if decodes_escapes(change.file) else text:
            characters.extend([piece, *[""] * (len(unescaped(piece)) - 1 if len(piece) > 1 else 0)])

    for match in ANNOTATION.finditer(example):
        add(example[position : match.start()])
        start, position = len(characters), match.end()
        add(match["text"])
        annotations[start, len(characters)] = match
    add(example[position:])
    return characters, annotations


def _entity(old: Entity, slot: str, roles: Roles, keeps_value: bool) -> Entity:
    """A canonical value goes if the span's words change."""
    entity = old | roles.fields_for(slot) | ({} if keeps_value else {"value": None})
    return {key: value for key, value in entity.items() if value is not None}


def _label(entities: Sequence[Entity], old: re.Match[str] | None) -> str:
    """Keep the manner of the annotation that stood on these words."""
    match entities:
        case [{"entity": slot, "value": str(value), **rest}] if old and old["synonym"]:
            if not rest and is_short(slot, value):
                return f"({slot}:{value})"
    return label_for(entities, may_be_short=not (old and old["json"]))
