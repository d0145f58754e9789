"""A learned grammar as YAML that a person can edit. docs/grammar.md describes it."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from slotgauge._errors import suggest
from slotgauge._grammar.library import LIBRARY
from slotgauge._grammar.model import (
    END,
    FORMS,
    KINDS,
    START,
    Frame,
    Grammar,
    Placeholder,
    ValueType,
    tokens_of,
)
from slotgauge._grammar.skeleton import placeholders_of
from slotgauge._io.containers.file import File
from slotgauge._io.containers.yaml_nodes import compose, fields_of, line_of, text_of
from slotgauge._io.writing.in_place import save_text

VERSION = 1
_HEADER = "# A slotgauge grammar. A number counts a phrase's examples.\n"
_NO_PHRASE = "(none)"
_SECTIONS = ("version", "form", "commands", "entities", "types", *KINDS, "order", "cues")


def save(grammar: Grammar, path: Path) -> None:
    entities = [frame for frame in grammar.frames.values() if frame.type]
    sections: dict[str, Any] = {
        "version": VERSION,
        "form": grammar.form,
        "commands": {f.name: {"slots": dict(f.slots)} for f in grammar.commands},
        "entities": {f.name: {"type": f.type, "slots": dict(f.slots)} for f in entities},
        "types": {
            name: {"open": type.open} | ({"library": type.library} if type.library else {})
            for name, type in grammar.types.items()
        },
        **{kind: {} for kind in KINDS},
        "order": {name: _nested(steps) for name, steps in grammar.order.items()},
        "cues": {"commands": grammar.command_cues, "slots": grammar.slot_cues},
    }
    for (kind, owner), phrases in sorted(grammar.phrases.items()):
        sections[kind][owner] = {
            p.replace(" ' ", "'") or _NO_PHRASE: n for p, n in phrases.most_common()
        }
    save_text(path, _HEADER + yaml.safe_dump(sections, sort_keys=False, allow_unicode=True))


def load(path: Path) -> Grammar:
    reader = _CheckedYaml(File(path))
    root = compose(reader.source)
    version = reader.entries(root).get("version")
    if version is None or text_of(reader.source, version) != str(VERSION):
        problem = (
            f"expected a grammar of `version: {VERSION}`. A later one needs a later slotgauge."
        )
        raise reader.source.error(line_of(version), problem)
    sections = reader.entries(root, _SECTIONS)
    grammar = reader.skeleton(sections)
    grammar.form = reader.choice(sections.get("form"), FORMS) or FORMS[0]
    placeholders = [*placeholders_of(grammar), *(Placeholder("values", t) for t in grammar.types)]
    for kind in KINDS:
        owners = [owner for its_kind, owner in placeholders if its_kind == kind]
        for owner, node in reader.entries(sections.get(kind), owners).items():
            for phrase, count in reader.counts(node):
                tokens = [] if phrase == _NO_PHRASE else tokens_of(phrase)
                grammar.phrases[Placeholder(kind, owner)][" ".join(tokens)] += count
    for name, steps in reader.entries(sections.get("order"), grammar.frames).items():
        slots = grammar.frames[name].slots
        for first, node in reader.entries(steps, [START, *slots]).items():
            grammar.order[name].update(
                {(first, s): n for s, n in reader.counts(node, [END, *slots])}
            )
    cues = reader.entries(sections.get("cues"), ("commands", "slots"))
    grammar.command_cues = reader.cues(cues.get("commands"), grammar.frames)
    grammar.slot_cues = reader.cues(cues.get("slots"), [key for key, _ in grammar.slots])
    return grammar


def _nested(steps: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for (first, second), count in steps.most_common():
        nested.setdefault(first, {})[second] = count
    return nested


class _CheckedYaml:
    """Checks each part as it reads it. A part that is left out is empty."""

    def __init__(self, source: File) -> None:
        self.source = source

    def skeleton(self, sections: Mapping[str, yaml.Node]) -> Grammar:
        grammar = Grammar({}, {})
        for name, node in self.entries(sections.get("types")).items():
            fields = self.entries(node, ("library", "open"))
            is_open = self.choice(fields.get("open"), ("true", "false")) != "false"
            grammar.types[name] = ValueType(self.choice(fields.get("library"), LIBRARY), is_open)
        slots = {}
        for section, keys in (("commands", ["slots"]), ("entities", ["type", "slots"])):
            for name, node in self.entries(sections.get(section)).items():
                if name in grammar.frames:
                    raise self.source.error(line_of(node), f"{name!r} is defined twice.")
                fields = self.entries(node, keys)
                type = text_of(self.source, fields["type"]) if "type" in fields else name
                grammar.frames[name] = Frame(name, {}, type if section == "entities" else None)
                slots[name] = self.entries(fields.get("slots"))
        types = [*grammar.types, *(frame.type for frame in grammar.frames.values() if frame.type)]
        for name, frame in grammar.frames.items():
            frame.slots = {
                slot: str(self.choice(node, types)) for slot, node in slots[name].items()
            }
        if not grammar.commands:
            raise self.source.error(1, "the grammar has no `commands`. Add one.")
        return grammar

    def entries(
        self, node: yaml.Node | None, known: Collection[str] | None = None
    ) -> dict[str, yaml.Node]:
        if node is None or node.value == "":
            return {}
        fields = fields_of(self.source, node)
        for key, _ in node.value if known is not None else ():
            self.choice(key, known or ())
        return fields

    def choice(self, node: yaml.Node | None, known: Collection[str]) -> str | None:
        if node is None:
            return None
        if (text := text_of(self.source, node)) not in known:
            raise self.source.error(
                line_of(node), f"{text!r} is unknown here. {suggest(text, known)}"
            )
        return text

    def counts(
        self, node: yaml.Node, known: Collection[str] | None = None
    ) -> Iterator[tuple[str, int]]:
        for key, value in self.entries(node, known).items():
            text = text_of(self.source, value) or "1"
            if not (text.isdecimal() and len(text) < 16):
                raise self.source.error(line_of(value), f"expected a whole number, not {text!r}.")
            if int(text):
                yield key, int(text)

    def cues(self, node: yaml.Node | None, known: Collection[str]) -> dict[str, dict[str, float]]:
        return {
            owner: {cue: self._weight(value) for cue, value in self.entries(weights).items()}
            for owner, weights in self.entries(node, known).items()
        }

    def _weight(self, node: yaml.Node) -> float:
        try:
            if math.isfinite(weight := float(text_of(self.source, node))):
                return weight
        except ValueError:
            pass
        raise self.source.error(line_of(node), f"expected a number, not {node.value!r}.")
