"""JSON, or Python's spelling of it, within the other things that a model writes."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.logs import CUT_OFF
from slotgauge._io.containers.cell_values import as_items, parsed_cell, python_value

_THOUGHT = r"think|thinking|reasoning|scratchpad|analysis"
_END_OF_THOUGHT = re.compile(rf"</(?:{_THOUGHT})>|<\|channel\|>final<\|message\|>", re.IGNORECASE)
_START_OF_THOUGHT = re.compile(rf"\s*<(?:{_THOUGHT})>", re.IGNORECASE)
_END_OF_TURN = re.compile(r"(?:<\|\w+\|>|</s>|<eos>|<end_of_turn>)\s*$")
_ENCLOSED = re.compile(
    r"^<(answer|output|result|response|json)>(?P<inner>(?:(?!<\1>).)*)</\1>\s*\Z", re.M | re.S
)
_FENCED = re.compile(r"```(?:[\w+-]*[ \t]*\r?\n|json|python)?(?P<inner>.*?)(?:```|\Z)", re.DOTALL)
_STRING = r""""(?:[^"\\]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'"""
_BRACKET = re.compile(rf"""{_STRING}|//[^\n]*|(?P<bracket>[\[\]{{}}])""", re.DOTALL)
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*", re.DOTALL)
_OPENING = re.compile(r"""\{\s*["'}]|\[\s*(?:["'{\]]|[\[(]\s*["'\d\[(])|[\[{]\s*\Z""")
# A star would be an alias of YAML, by which a short text can stand for a huge value.
_UNQUOTED = re.compile(r"(?:\[\s*[({\[]|\{)\s*[^\W\d][^*]*[\]}]")
_PARAMETER = re.compile(r"<parameter=([^<>]+)>([^<]*)</parameter>")
_BETWEEN_PARTS = re.compile(r"(?:[\s,]|</?\w+>|^\s*(?:[-*]|\d+\.))*", re.MULTILINE)


def without_wrapping(answer: str) -> str:
    """Leave out a model's reasoning, and the prose around its last code fence."""
    answer = _END_OF_THOUGHT.split(answer)[-1]
    if _START_OF_THOUGHT.match(answer):
        raise Unreadable(CUT_OFF)
    answer = _END_OF_TURN.sub("", answer).strip()
    if enclosed := _ENCLOSED.search(answer):
        answer = enclosed["inner"].strip()
    fenced = [inner.strip() for inner in _FENCED.findall(answer) if inner.strip()]
    fenced = [inner for inner in fenced if inner.startswith(("[", "{"))] or fenced
    return fenced[-1] if fenced else answer.strip("`")


def whole_value(answer: str) -> Any:
    """Return the value that is all of this text, or raise ValueError."""
    try:
        return json.loads(answer, object_pairs_hook=_with_repeats, strict=False)
    except ValueError:
        if not answer.endswith(("]", "}", ")", "'")):
            raise
    return python_value(_COMMENT.sub(lambda found: found[1] or "", answer), _with_repeats, _call)


def values_among_prose(answer: str) -> list[Any]:
    """Return the last values that stand together. A draft or an example may come before them."""
    groups: list[list[Any]] = []
    last_end = 0
    for start, end in _bracketed(answer):
        if not groups or not _BETWEEN_PARTS.fullmatch(answer[last_end:start]):
            groups.append([])
        try:
            groups[-1].append(whole_value(answer[start:end]))
        except ValueError:
            groups[-1].append(Unreadable("it is not valid JSON"))
        last_end = end
    values: list[Any] = max(reversed(groups), key=_promise, default=[])
    for error in (value for value in values if isinstance(value, Unreadable)):
        raise error
    return values


def calls_in_tags(answer: str) -> list[dict[str, Any]]:
    """Read `<function=fly>`, which holds JSON (Llama) or a `<parameter=city>` for each (Qwen)."""
    calls = []
    for part in answer.split("<function=")[1:]:
        tool, _, rest = part.partition(">")
        inner, closed, _ = rest.partition("</function>")
        parameters = [(name, value.strip()) for name, value in _PARAMETER.findall(inner)]
        if not closed and not inner.rstrip().endswith("}"):
            raise Unreadable(CUT_OFF)
        arguments: Any = _with_repeats([(name, parsed_cell(value)) for name, value in parameters])
        if not arguments and inner.strip():
            arguments = next(iter(values_among_prose(inner)), None)
        if not isinstance(arguments, dict):
            raise Unreadable("the arguments of its call are not JSON")
        calls.append({"name": tool.strip("\"' "), "arguments": arguments})
    return calls


def unquoted_value(answer: str) -> Any:
    """Return a value that lacks its quotation marks, such as `{city: [Oslo]}`, or else None."""
    if not _UNQUOTED.fullmatch(answer):
        return None
    if answer.startswith("[("):
        answer = answer.replace("(", "[").replace(")", "]")
    try:
        return _value_of(yaml.compose(answer, yaml.BaseLoader))
    except yaml.YAMLError:
        return None


def _value_of(node: Any) -> Any:
    if isinstance(node, yaml.MappingNode):
        return _with_repeats([(str(_value_of(key)), _value_of(its)) for key, its in node.value])
    return list(map(_value_of, node.value)) if isinstance(node, yaml.SequenceNode) else node.value


def _promise(values: list[Any]) -> tuple[bool, bool]:
    """Prose may also have an empty list, or one of words alone."""
    items = [item for value in values for item in as_items(value)]
    return any(item and not isinstance(item, str) for item in items), any(values)


def _bracketed(answer: str) -> Iterator[tuple[int, int]]:
    position = 0
    while opening := _OPENING.search(answer, position):
        depth = 0
        for token in _BRACKET.finditer(answer, opening.start()):
            if token["bracket"]:
                depth += 1 if token["bracket"] in "[{" else -1
            if not depth:
                position = token.end()
                break
        else:
            raise Unreadable("its JSON is cut off")
        yield opening.start(), position


def _with_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A model repeats a key to give one slot several values."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if key in merged:
            both = (merged[key], value)
            value = [item for one in both for item in as_items(one)]
        merged[key] = value
    return merged


def _call(tool: str, arguments: Any) -> dict[str, Any]:
    """`Person(span="Ann")` makes an entity, and is no call of a tool."""
    if tool[0].isupper() and list(arguments) in (["span"], ["mention"]):
        return {**arguments, "type": tool}
    return {"name": tool, "arguments": arguments}
