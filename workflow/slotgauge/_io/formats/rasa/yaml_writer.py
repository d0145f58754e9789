"""Writing Rasa's YAML, so that Rasa reads back what it is given."""

import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

import yaml

from slotgauge._io.formats.rasa.markup import Entity, label_for
from slotgauge._io.formats.rasa.training_data import LabelledExample, TrainingData, WordList
from slotgauge._model.spans import flat_view, in_order

# YAML holds these only between double quotes.
_NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_KEEPS_BACKSLASHES = "# Keep this “quote”: in a file that is all ASCII, Rasa decodes backslash-u."


def document(data: TrainingData) -> str:
    by_intent: dict[tuple[str, str], list[LabelledExample]] = defaultdict(list)
    for example in data.examples:
        if example.intent is None:
            raise ValueError(f"Rasa needs an intent for {example.text!r:.60}")
        by_intent[example.intent, _field("metadata", example.intent_metadata, 2)].append(example)
    lines = ['version: "3.1"', "", "nlu:"]
    for (intent, metadata), examples in by_intent.items():
        lines += [f"- intent: {scalar(intent)}", *filter(None, [metadata]), *_examples(examples)]
    for word_list in data.word_lists:
        lines += _word_list(word_list)
    for key, node in _merged(data.sections).items():
        lines += ["", _field(key, node, 0)]
    text = "".join(f"{line}\n" for line in lines)
    return f"{_KEEPS_BACKSLASHES}\n{text}" if text.isascii() and "\\u" in text.lower() else text


def scalar(text: str) -> str:
    """Return it bare only if every version of YAML takes it for text."""
    is_a_name = re.fullmatch(r"[^\W\d_][\w/.+-]*", text)
    return text if is_a_name and isinstance(yaml.safe_load(text), str) else quoted(text)


def quoted(text: str) -> str:
    in_json = json.dumps(text, ensure_ascii=False)
    return _NEEDS_ESCAPING.sub(lambda character: f"\\u{ord(character[0]):04x}", in_json)


def _examples(examples: Sequence[LabelledExample]) -> Iterator[str]:
    written = [_marked_up(example) for example in examples]
    if not any(map(_NEEDS_ESCAPING.search, written)) and not any(e.metadata for e in examples):
        yield "  examples: |"
        yield from (f"    - {text}" for text in written)
        return
    yield "  examples:"
    for example, text in zip(examples, written, strict=True):
        needs_quotes = _NEEDS_ESCAPING.search(text)
        yield f"  - text: {quoted(text)}" if needs_quotes else f"  - text: |\n      {text}"
        if example.metadata:
            yield _field("metadata", example.metadata, 4)


def _marked_up(example: LabelledExample) -> str:
    text, pieces, position = example.text, [], 0
    for start, end, _ in flat_view(in_order(s for s, _ in example.entities if s.start < s.end)):
        words = text[start:end]
        here = [
            _fields(entity, words) for span, entity in example.entities if span[:2] == (start, end)
        ]
        pieces += [text[position:start], f"[{words}]{label_for(here)}"]
        position = end
    return ("".join(pieces) + text[position:]).strip()


def _fields(entity: Entity, words: str) -> Entity:
    """In markup, a value is text or a number, and any other field is text."""
    fields = {"entity": entity["entity"]}
    for key, value in entity.items():
        if key in ("start", "end") or value in (None, "") or (key, value) == ("value", words):
            continue
        is_allowed = type(value) in ((str,) if key in ("role", "group") else (str, int, float))
        fields[key] = value if is_allowed else json.dumps(value, ensure_ascii=False)
    return fields


def _word_list(word_list: WordList) -> Iterator[str]:
    kind, name, examples = word_list
    if any(map(_NEEDS_ESCAPING.search, examples)):
        raise ValueError(f"the {kind} {name!r:.60} holds a line break or a control character")
    if examples:
        yield from (f"- {kind}: {scalar(name)}", "  examples: |")
        yield from (f"    - {example}" for example in examples)


def _merged(sections: Sequence[tuple[str, yaml.Node]]) -> dict[str, yaml.Node]:
    """Several files may each have `responses`, or `stories`."""
    merged: dict[str, yaml.Node] = {}
    different = {_field(key, node, 0): (key, node) for key, node in sections if node.value}
    for key, node in different.values():
        earlier = merged.setdefault(key, node)
        if earlier is node:
            continue
        if not isinstance(node, yaml.CollectionNode) or type(node) is not type(earlier):
            raise ValueError(f"the files disagree on `{key}`")
        if isinstance(node, yaml.MappingNode):
            names = [{name.value for name, _ in one.value} for one in (earlier, node)]
            if both := names[0] & names[1]:
                raise ValueError(f"two files have {min(both)!r:.60} under `{key}`")
        merged[key] = type(node)(node.tag, [*earlier.value, *node.value])
    return merged


def _field(key: str, node: yaml.Node | None, margin: int) -> str:
    if node is None:
        return ""
    name = yaml.ScalarNode("tag:yaml.org,2002:str", key)
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", [(name, node)])
    written = yaml.serialize(mapping, Dumper=yaml.SafeDumper, allow_unicode=True, width=1_000_000)
    return textwrap.indent(written.removesuffix("...\n").removesuffix("\n"), " " * margin)
