"""The blocks of Rasa's YAML. A file is refused where Rasa would refuse it, or lose examples."""

import re
from collections.abc import Iterator

import yaml

from slotgauge._io.containers.yaml_nodes import compose, fields_of, line_of, text_of
from slotgauge._io.formats.rasa.blocks import KINDS, NO_DASH, Block, Example
from slotgauge._io.formats.rasa.escapes import decoded, require_whole_escapes
from slotgauge._io.source import Source

# Rasa reads YAML 1.2, in which `yes` is text and `1e3` is a number. PyYAML has it the other way.
_NOT_TEXT = re.compile(
    r"true|True|TRUE|false|False|FALSE|=|<<|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
    r"|[-+]?(?:0b[01_]+|0o[0-7_]+|0x[0-9a-fA-F_]+|\.[0-9_]+(?:[eE][-+][0-9]+)?"
    r"|[0-9][0-9_]*(?:\.[0-9_]*)?(?:[eE][-+]?[0-9]+)?)"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[Tt ][0-9]{1,2}:[0-9]{2}:[0-9]{2}.*)?"
)
_NULL = "tag:yaml.org,2002:null"


def sections_in(source: Source) -> dict[str, yaml.Node]:
    """Return what is under each outermost key, such as `nlu` and `responses`."""
    require_whole_escapes(source.file)
    return fields_of(source.file, compose(source.file))


def blocks_in(source: Source) -> list[Block]:
    sections = sections_in(source)
    _text(source, sections.get("version"))
    nlu = sections.get("nlu")
    if nlu is not None and nlu.tag == _NULL:
        return []
    if not isinstance(nlu, yaml.SequenceNode):
        problem = "expected a list of intents under `nlu:`. Give Rasa's NLU file."
        raise source.error(line_of(nlu), problem)
    return [_block(source, node) for node in nlu.value]


def _block(source: Source, node: yaml.Node) -> Block:
    fields = fields_of(source.file, node)
    if (merged := fields.pop("<<", None)) is not None:
        fields = fields_of(source.file, merged) | fields
    kind = next((kind for kind in KINDS if kind in fields), None)
    if kind is None:
        raise source.error(line_of(node), "expected an intent, synonym, regex or lookup here.")
    _require_keys(source, fields, kind, "examples", *["metadata"] * (kind == "intent"))
    if not (name := decoded(source.file, _text(source, fields[kind])).strip()):
        problem = f"this {kind} has no name, so Rasa leaves it out. Write one, in quotes."
        raise source.error(line_of(node), problem)
    listed = fields.get("examples")
    is_a_list = isinstance(listed, yaml.SequenceNode)
    if isinstance(listed, yaml.SequenceNode):
        examples = [_item(source, kind, item) for item in listed.value]
    else:
        examples = [] if listed is None else list(_lines(source, listed))
    metadata = fields.get("metadata")
    return Block(kind, name, line_of(node), _last_line(node), examples, is_a_list, metadata)


def _item(source: Source, kind: str, item: yaml.Node) -> Example:
    if kind != "intent" or not isinstance(item, yaml.MappingNode):
        problem = "Rasa refuses examples with no `|` before them. Write `examples: |`."
        raise source.error(line_of(item), problem)
    fields = fields_of(source.file, item)
    if "text" not in fields or fields["text"].tag == _NULL:
        problem = "this example has no `text`. Add it, or write `examples: |` above plain ones."
        raise source.error(line_of(item), problem)
    _require_keys(source, fields, "text", "metadata")
    written = _text(source, fields["text"]).strip()
    return Example(line_of(item), _last_line(item), written, fields.get("metadata"))


def _lines(source: Source, node: yaml.Node) -> Iterator[Example]:
    """Only after `|` does each example have a line of the file to itself."""
    style, line = getattr(node, "style", None), line_of(node)
    if style == ">":
        raise source.error(line, "`>` runs the examples together. Write `examples: |`.")
    for written in _text(source, node).splitlines():
        line += style == "|"
        example = written.strip()
        if written.startswith("-"):
            yield Example(line, line, example[1:].strip())
        elif example.startswith("-"):
            problem = "this example is indented further than the others, so Rasa leaves it out."
            raise source.error(line, f"{problem} Line it up with them.")
        elif example and not example.startswith("#"):
            source.repair(line, NO_DASH, example)


def _require_keys(source: Source, fields: dict[str, yaml.Node], *allowed: str) -> None:
    for key in (key for key in fields if key not in allowed):
        problem = f"Rasa refuses the key {key!r:.40} here. It takes only {', '.join(allowed)}."
        raise source.error(line_of(fields[key]), problem)


def _text(source: Source, node: yaml.Node | None) -> str:
    if node is None or node.tag == _NULL:
        return ""
    text = text_of(source.file, node)
    if not getattr(node, "style", None) and _NOT_TEXT.fullmatch(text):
        problem = f'Rasa refuses {text:.40} here, since it is not text. Write "{text:.40}".'
        raise source.error(line_of(node), problem)
    return text


def _last_line(node: yaml.Node) -> int:
    """A block ends where the next thing starts, so its last scalar is asked."""
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False) or not node.value:
        if getattr(node, "style", None) == "|":
            return line_of(node) + len(node.value.rstrip("\n").splitlines())
        return int(node.end_mark.line) + (node.end_mark.column > 0)
    return _last_line(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
