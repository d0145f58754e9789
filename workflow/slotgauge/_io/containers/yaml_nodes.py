"""YAML as nodes, which unlike loaded values know their lines and leave `yes` and `007` as text."""

import re

import yaml

from slotgauge._io.containers.file import File
from slotgauge._io.limits import MAX_ALIAS_CHARACTERS, MAX_NESTING, MAX_PIECES

_PASTED = {
    r"^```": "Remove the lines of ``` around it.",
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^[ -]*(?:\w+:)?\xa0": "Replace its no-break spaces with plain ones.",
}


def compose(file: File) -> yaml.Node | None:
    try:
        require_within_limits(file, file.text)
        return yaml.compose(file.text, yaml.CSafeLoader)
    except (yaml.YAMLError, UnicodeError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = mark.line if mark else file.data.count(b"\n", 0, getattr(error, "position", 0))
        problem = (
            f"this is not valid YAML ({cause or 'a control character'}). {_remedy(file, line)}"
        )
        raise file.error(line + 1, problem) from error


def _remedy(file: File, line: int) -> str:
    """Name what pasting may have left on the line or the one above. `line` counts from 0."""
    near = "\n".join(file.text.split("\n")[max(line - 1, 0) : line + 1])
    remedies = (remedy for mark, remedy in _PASTED.items() if re.search(mark, near, re.MULTILINE))
    return next(remedies, "Mend it.")


def require_within_limits(file: File, content: str | bytes) -> None:
    """Measure the YAML without building it, since aliases can make a short file endless."""
    size, repeated = 0, 0  # in characters, counting one more for each node
    anchored_sizes: dict[str, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    for count, event in enumerate(yaml.parse(content, yaml.CSafeLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_before = open_collections.pop()
            anchored_sizes[anchor or ""] = size - size_before
        elif isinstance(event, yaml.ScalarEvent):
            anchored_sizes[event.anchor or ""] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.AliasEvent):
            if any(event.anchor == anchor for anchor, _ in open_collections):
                raise file.error(line_of(event), "this alias is inside itself. Write it out.")
            size += anchored_sizes.get(str(event.anchor), 0)
            repeated += anchored_sizes.get(str(event.anchor), 0)
        if len(open_collections) > MAX_NESTING:
            raise file.error(line_of(event), f"nesting is over the limit of {MAX_NESTING} levels.")
        if repeated > MAX_ALIAS_CHARACTERS:
            problem = f"aliases repeat more than the limit of {MAX_ALIAS_CHARACTERS:,} characters."
            raise file.error(line_of(event), f"{problem} Remove some.")
        file.require_at_most(MAX_PIECES, count, "YAML nodes")


def line_of(node: yaml.Node | yaml.Event | None) -> int:
    return node.start_mark.line + 1 if node and node.start_mark else 1


def fields_of(file: File, node: yaml.Node | None) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise file.error(line_of(node), "expected `key: value` here. Check the indentation.")
    fields = {}
    for key, value in node.value:
        if text_of(file, key) in fields:
            raise file.error(line_of(key), f"the key {key.value!r} is given twice. Keep one.")
        fields[key.value] = value
    return fields


def text_of(file: File, node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise file.error(line_of(node), "expected text here. Check the indentation.")
    return str(node.value)
