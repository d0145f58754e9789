"""Rasa's YAML. Synonyms, regexes and lookup tables hold no utterances, and are passed over.

nlu:
- intent: book
  examples: |
    - from [Boston](city) to [LA]{"entity": "city", "role": "to"}
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from slotgauge._io.containers.yaml_nodes import compose, fields_of, line_of, text_of
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InExample
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.formats.rasa.markup import annotated_text
from slotgauge._io.source import Source

_KEY = re.compile(r"""(?:^ *(?:- )?|[#{,] *)["']?([\w-]+)["']?:(?: |$)""")


class _Example(NamedTuple):
    line: int
    last_line: int
    written: str


def recognises(source: Source) -> bool:
    return bool(re.search(r"nlu[\"']? *:", source.file.text)) and bool(
        re.search(r"^[\"']?nlu[\"']? *:\s*(?:\[\] *)?(?:#.*)?$", source.file.text, re.MULTILINE)
    )


def read(source: Source) -> Iterator[AnnotatedText]:
    if source.options.is_prediction:
        _note_fields(source)
    blocks = fields_of(source.file, compose(source.file)).get("nlu")
    if isinstance(blocks, yaml.ScalarNode) and not blocks.value:
        return
    if not isinstance(blocks, yaml.SequenceNode):
        raise source.error(1, "expected a list of intents under `nlu:`. Give Rasa's NLU file.")
    seen = set()
    for block in blocks.value:
        fields = fields_of(source.file, block)
        if not fields.keys() & {"intent", "synonym", "regex", "lookup"}:
            raise source.error(line_of(block), "expected an intent, synonym, regex or lookup here.")
        if "intent" not in fields:
            continue
        if unknown := fields.keys() - {"intent", "examples", "metadata"}:
            source.repair(line_of(block), "labels that were not used", f"the key {min(unknown)!r}")
        intent, node = text_of(source.file, fields["intent"]), fields.get("examples")
        if node is not None and id(node) in seen:
            raise source.error(
                line_of(block), "this intent has no `examples` of its own. Add some."
            )
        seen.add(id(node))
        examples = list(_examples(source, node)) if node else []
        if not examples:
            source.warn(line_of(block), f"the intent {intent!r} has no examples.")
        is_a_list = isinstance(node, yaml.SequenceNode)
        for line, last_line, written in examples:
            place = InExample(written, last_line, line_of(block), examples[-1].last_line, is_a_list)
            yield annotated_text(source, line, intent, place)


def _note_fields(source: Source) -> None:
    """The format has no place for a prediction, but a key or a comment may be named like one."""
    source.diagnostics.field_read = LabelField("examples", 1)
    for number, line in source.file.lines:
        if named := [key for key in _KEY.findall(line) if names_a_prediction(key)]:
            source.diagnostics.fields_unread.append(LabelField(named[0], number))
            return


def _examples(source: Source, node: yaml.Node) -> Iterator[_Example]:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            fields = fields_of(source.file, item) if isinstance(item, yaml.MappingNode) else {}
            written = text_of(source.file, fields.get("text", item)).strip()
            yield _Example(line_of(item), _last_line(item), written)
        return
    lines = text_of(source.file, node).split("\n")
    if getattr(node, "style", None) == ">":
        raise source.error(line_of(node), "`>` runs the examples together. Write `examples: |`.")
    for line, example in enumerate(map(str.strip, lines), start=line_of(node) + 1):
        if example.startswith("-"):
            yield _Example(line, line, example[1:].strip())
        elif example and not example.startswith("#"):
            source.repair(line, "line with no dash, left out as Rasa does", example)


def _last_line(node: yaml.Node) -> int:
    """A block ends where the next thing starts, so its last scalar is asked."""
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False) or not node.value:
        if getattr(node, "style", None) == "|":
            return line_of(node) + len(node.value.rstrip("\n").split("\n"))
        return int(node.end_mark.line) + (node.end_mark.column > 0)
    return _last_line(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
