"""Correcting Rasa's examples, in YAML or Markdown. A new intent moves an example to that intent."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InExample, Place
from slotgauge._io.editing.changes import Change, Edit, paired, trimmed
from slotgauge._io.editing.lines import insertion_after, line_starts, lines_of, removal
from slotgauge._io.editing.span_items import rasa_fields
from slotgauge._io.formats.rasa.markup import ANNOTATION, ESCAPE, decodes_escapes, unescaped
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

_CHARACTER = re.compile(rf"{ESCAPE.pattern}|.", re.DOTALL)


class _Block(NamedTuple):
    """The examples of one intent, and the line after which another would go."""

    file: Source
    first_example: int
    last_line: int


def edits(
    changes: Sequence[Change], places_by_split: dict[str | None, list[Place]]
) -> Iterator[Edit]:
    new_blocks: dict[tuple[Source, int], dict[str, list[str]]] = defaultdict(dict)
    for change in changes:
        file, where, first = change.place.file, _where(change.place), change.before[0].line
        written = lines_of(file, first, where.last_line)
        corrected = _with_new_markup(change, written) if change.changes_spans else written
        if change.new_intent is None:
            start = line_starts(file)[first]
            yield Edit(file, start, start + len(written), corrected)
            continue
        yield removal(file, first, where.last_line)
        lines = re.split(r"\r*\n|\r", corrected.rstrip("\r\n"))
        if block := _block_of(change, places_by_split[change.before[0].split]):
            margin = _margin(lines_of(block.file, block.first_example, block.first_example))
            moved = [margin + line.removeprefix(_margin(lines[0])) for line in lines]
            yield insertion_after(block.file, block.last_line, moved)
        else:
            blocks = new_blocks[file, where.block_end]
            blocks.setdefault(change.new_intent, _heading(change)).extend(lines)
    # These come last, so that they follow any example that is added at the same place.
    for (file, last_line), blocks in new_blocks.items():
        yield insertion_after(
            file, last_line, [line for lines in blocks.values() for line in lines]
        )


def _where(place: Place) -> InExample:
    assert isinstance(place.where, InExample)
    return place.where


def _block_of(change: Change, places: Sequence[Place]) -> _Block | None:
    """Find the new intent's examples, written in the same way and best in the same file."""
    own = change.place
    for place in sorted(places, key=lambda place: place.file is not own.file):
        if isinstance(place.where, InExample) and isinstance(place.read, AnnotatedText):
            is_alike = place.where.is_a_list_item == _where(own).is_a_list_item
            is_alike &= _is_markdown(place) == _is_markdown(own)
            if is_alike and place.read.facts.intent == change.new_intent:
                return _Block(place.file, place.read.line, place.where.block_end)
    return None


def _heading(change: Change) -> list[str]:
    """Return the lines that open a new intent, laid out like the example's old one."""
    where, intent = _where(change.place), str(change.new_intent)
    if _is_markdown(change.place):
        return ["", f"## intent:{intent}"]
    dash = re.match(r" *- +", lines_of(change.place.file, where.intent_line, where.intent_line))
    if dash is None:
        raise change.refusal("a new intent cannot be added to a list that is written in this way.")
    name = (
        intent if re.fullmatch(r"\w[\w/.+-]*", intent) else json.dumps(intent, ensure_ascii=False)
    )
    examples = "examples:" if where.is_a_list_item else "examples: |"
    return [f"{dash[0]}intent: {name}", " " * len(dash[0]) + examples]


def _is_markdown(place: Place) -> bool:
    line = _where(place).intent_line
    return lines_of(place.file, line, line).lstrip().startswith("##")


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _with_new_markup(change: Change, lines: str) -> str:
    where = _where(change.place)
    new = _marked_up(change)
    item = re.match(
        r"\s*[-*+] *(?:text *: *(?:\|.*\s*)?)?" if where.is_a_list_item else r"\s*[-*+] *", lines
    )
    quoted_forms = [
        json.dumps(where.written, ensure_ascii=False),
        "'" + where.written.replace("'", "''") + "'",
    ]
    for form in [*(quoted_forms if where.is_a_list_item else []), where.written]:
        start = lines.find(form, item.end() if item and form in lines[item.end() :] else 0)
        if start < 0:
            continue
        is_literal = not where.is_a_list_item or "|" in lines[:start]
        is_safe_in_yaml = form == where.written and not re.search(r"^\[|: | #", new)
        new_form = new if is_literal or is_safe_in_yaml else json.dumps(new, ensure_ascii=False)
        return lines[:start] + new_form + lines[start + len(form) :]
    raise change.refusal("this example is written in a way that cannot be edited.")


def _marked_up(change: Change) -> str:
    """Annotations that stay are kept as they were written, and escapes stay escapes."""
    characters, old_labels = _characters_and_labels(change)
    becomes, added = paired(change.in_characters(change.before), change.in_characters(change.after))
    roles = frozenset(re.findall(r'"role" *: *"([^"]+)"', change.place.file.text))
    labels = [(span, _label(None, span.slot, roles)) for span in added]
    read = change.place.read
    assert isinstance(read, AnnotatedText)
    for extent, match in old_labels.items():
        here = [trimmed(change.text, span) for span in read.spans if span[:2] == extent]
        old = next((span for span in here if span in becomes), None)
        if old is None:
            labels.append((Span(*extent, ""), match[0][len(match["text"]) + 2 :]))
        elif new := becomes[old]:
            labels.append((new, _label(match, new.slot, roles, keeps_synonym=new[:2] == old[:2])))
    for span, label in labels:
        characters[span.start] = "[" + characters[span.start]
        characters[span.end - 1] += "]" + label
    return "".join(characters)


def _characters_and_labels(
    change: Change,
) -> tuple[list[str], dict[tuple[int, int], re.Match[str]]]:
    """Return how each character of the text is written, and each annotation by its extent."""
    example, position = _where(change.place).written, 0
    characters: list[str] = []
    labels = {}

    def add(text: str) -> None:
        for piece in _CHARACTER.findall(text) if decodes_escapes(change.place.file) else text:
            characters.extend([piece, *[""] * (len(unescaped(piece)) - 1 if len(piece) > 1 else 0)])

    for match in ANNOTATION.finditer(example):
        add(example[position : match.start()])
        start, position = len(characters), match.end()
        add(match["text"])
        labels[start, len(characters)] = match
    add(example[position:])
    return characters, labels


def _label(
    old: re.Match[str] | None, slot: str, roles: frozenset[str], keeps_synonym: bool = False
) -> str:
    """Return what follows the brackets. A synonym goes if the span's words change."""
    has_json = old is not None and (old["json"] or "").startswith("{")
    entity = json.loads(old["json"]) if old and has_json else {}
    entity |= rasa_fields(entity, slot, roles)
    entity = {
        key: value
        for key, value in entity.items()
        if value is not None and (key != "value" or keeps_synonym)
    }
    synonym = (old["synonym"] or "") if old and keeps_synonym else ""
    if not has_json and len(entity) == 1 and not re.search(r"[:()]", slot):
        return f"({slot}{synonym})"
    return json.dumps(entity | ({"value": synonym[1:]} if synonym else {}), ensure_ascii=False)
