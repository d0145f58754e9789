"""YAML as nodes, which unlike loaded values know their lines and leave `yes` and `007` as text."""

import yaml

from slotgauge._corpus.limits import MAX_NESTING
from slotgauge._corpus.source import Source


def compose(source: Source) -> yaml.Node | None:
    try:
        depth = 0
        for event in yaml.parse(source.text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                problem = f"nesting is over the limit of {MAX_NESTING} levels."
                raise source.error(line_of(event), problem)
        return yaml.compose(source.text, yaml.CSafeLoader)
    except (yaml.YAMLError, UnicodeError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = mark.line if mark else source.data.count(b"\n", 0, getattr(error, "position", 0))
        problem = f"this is not valid YAML ({cause or 'a control character'}). Mend it."
        raise source.error(line + 1, problem) from error


def line_of(node: yaml.Node | yaml.Event | None) -> int:
    return node.start_mark.line + 1 if node and node.start_mark else 1


def fields_of(source: Source, node: yaml.Node | None) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise source.error(line_of(node), "expected `key: value` here. Check the indentation.")
    fields = {}
    for key, value in node.value:
        if text_of(source, key) in fields:
            raise source.error(line_of(key), f"the key {key.value!r} is given twice. Keep one.")
        fields[key.value] = value
    return fields


def text_of(source: Source, node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise source.error(line_of(node), "expected text here. Check the indentation.")
    return str(node.value)
