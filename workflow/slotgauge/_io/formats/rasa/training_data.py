"""All that a Rasa file holds, in whichever of the three formats, for writing it again."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import yaml

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, FileRead
from slotgauge._io.decoding.places import InExample, InRecord
from slotgauge._io.formats.rasa import markdown_reader, yaml_blocks
from slotgauge._io.formats.rasa.blocks import Block
from slotgauge._io.formats.rasa.escapes import decoded
from slotgauge._io.formats.rasa.markup import Entity, entities_of, without_markup
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

FORMATS = ("rasa", "rasa-json", "rasa-markdown")
# Each of JSON's lists, with the keys of an item's name and of its examples.
_LISTS_IN_JSON = {
    "synonym": ("entity_synonyms", "value", "synonyms"),
    "regex": ("regex_features", "name", "pattern"),
    "lookup": ("lookup_tables", "name", "elements"),
}


class LabelledExample(NamedTuple):
    """`entities` has each span, in characters, with all that Rasa says of it."""

    intent: str | None
    text: str
    entities: Sequence[tuple[Span, Entity]]
    metadata: yaml.Node | None = None
    intent_metadata: yaml.Node | None = None


class WordList(NamedTuple):
    """A synonym, a regex or a lookup table. One that is kept in another file has no examples."""

    kind: str
    name: str
    examples: tuple[str, ...]


@dataclass
class TrainingData:
    """`sections` has YAML's other outermost keys, such as `responses`."""

    examples: list[LabelledExample] = field(default_factory=list)
    word_lists: list[WordList] = field(default_factory=list)
    sections: list[tuple[str, yaml.Node]] = field(default_factory=list)


def training_data(read: FileRead) -> TrainingData:
    """There is an example for each of the file's entries, in their order."""
    if read.format == "rasa-json":
        examples = [_from_json(read, entry) for entry in texts_in(read)]
        return TrainingData(examples, list(_lists_in_json(read.source)))
    source, sections = _decoded(read.source), []
    if read.format == "rasa":
        outermost = yaml_blocks.sections_in(source).items()
        sections = [(key, node) for key, node in outermost if key not in ("nlu", "version")]
    blocks = blocks_in(source, read.format)
    intents = (block for block in blocks if block.kind == "intent")
    written = ((example, block) for block in intents for example in block.examples)
    examples = [
        LabelledExample(
            block.name, entry.text, entities_in(read, entry), example.metadata, block.metadata
        )
        for entry, (example, block) in zip(texts_in(read), written, strict=True)
    ]
    word_lists = [
        WordList(block.kind, block.name, tuple(example.written for example in block.examples))
        for block in blocks
        if block.kind != "intent"
    ]
    return TrainingData(examples, word_lists, sections)


def blocks_in(source: Source, format: str) -> list[Block]:
    return (yaml_blocks if format == "rasa" else markdown_reader).blocks_in(source)


def texts_in(read: FileRead) -> list[AnnotatedText]:
    return [entry for entry in read.entries if isinstance(entry, AnnotatedText)]


def entities_in(read: FileRead, entry: AnnotatedText) -> list[tuple[Span, Entity]]:
    """Return each span of one of the file's entries, with its fields as they are written."""
    if isinstance(entry.place, InRecord):
        given = entry.place.record.get(entry.place.key) or []
        if len(given) != len(entry.spans):  # one was rejected, or has others inside it
            given = [{"entity": span.slot, "value": span.value} for span in entry.spans]
        return list(zip(entry.spans, given, strict=True))
    assert isinstance(entry.place, InExample)
    _, annotations = without_markup(decoded(read.source.file, entry.place.written))
    entities = [entity for _, annotation in annotations for entity in entities_of(annotation)]
    return list(zip(entry.spans, entities, strict=True))


def has_comments(read: FileRead) -> bool:
    mark = {"rasa": r"(?m)^ *#", "rasa-markdown": "<!--"}.get(read.format)
    return bool(mark and re.search(mark, read.source.file.text))


def _decoded(source: Source) -> Source:
    """Return the file as Rasa parses it. What is found in it was reported at the first reading."""
    contents = {source.path: decoded(source.file, source.file.text).encode(errors="surrogatepass")}
    return Source.at(source.path, replace(source.options, encoding="utf-8", contents=contents))


def _from_json(read: FileRead, entry: AnnotatedText) -> LabelledExample:
    """YAML has room for an example's further keys only under `metadata`."""
    assert isinstance(entry.place, InRecord)
    record, key = entry.place.record, entry.place.key
    own: Any = {k: v for k, v in record.items() if k not in ("text", "intent", key, "split")}
    of_intent = None
    match own:
        case {"metadata": dict(both), **rest} if not rest and both.keys() <= {"intent", "example"}:
            own, of_intent = both.get("example"), both.get("intent")
        case {"metadata": metadata, **rest} if not rest:
            own = metadata
    entities = entities_in(read, entry)
    return LabelledExample(entry.facts.intent, entry.text, entities, _node(own), _node(of_intent))


def _node(value: object) -> yaml.Node | None:
    """JSON is also YAML, and its quotes keep text such as `1e3` from becoming a number."""
    if value in (None, {}):
        return None
    return yaml.compose(json.dumps(value, ensure_ascii=False), yaml.CSafeLoader)


def _lists_in_json(source: Source) -> Iterator[WordList]:
    for record in source.records:
        for kind, (key, name, examples) in _LISTS_IN_JSON.items():
            for item in record["rasa_nlu_data"].optional(key, Record):
                given = item.get(examples)
                if kind == "regex" and isinstance(given, str):
                    given = [given]
                listed = tuple(map(str, given)) if isinstance(given, list) else ()
                yield WordList(kind, str(item.get(name) or kind), listed)
