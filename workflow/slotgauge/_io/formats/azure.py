"""Azure's conversational language understanding (CLU) and LUIS: a project, or its utterances.

{"assets": {"utterances": [{"text": "to Boston", "intent": "book", "dataset": "Train",
                            "entities": [{"category": "city", "offset": 3, "length": 6}]}]}}
{"luis_schema_version": "7.0.0", "utterances": [{"text": "to Boston", "intent": "book",
                            "entities": [{"entity": "city", "startPos": 3, "endPos": 8}]}]}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.countings import Convention
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.fields.span_shapes import Item
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source

_UNIT_OF_INDEX_TYPE = {
    "Utf16CodeUnit": "utf-16",
    "UnicodeCodePoint": "characters",
    "TextElements_v8": "old-graphemes",
}
# What a project says of its intents and entities, beside the utterances.
_DEFINITIONS = (
    *("intents", "entities", "hierarchicals", "composites", "closedLists", "prebuiltEntities"),
    *("bing_entities", "patternAnyEntities", "regex_entities", "phraselists", "model_features"),
    *("regex_features", "settings", "metadata", "actions"),
)


def recognises(source: Source) -> bool:
    match source.first_record:
        case {"assets": {"utterances": list()} | {"projectKind": str()}}:
            return True
        case {"utterances": list(), "luis_schema_version": _}:
            return True
        case {"text": str(), "intent": str(), "language": str()} if not source.key:
            return any(record.get("dataset") in ("Train", "Test") for record in source.records)
    return False


def read(source: Source) -> Iterator[Entry]:
    key, listings = source.takes_labels_from(source.key or "entities"), []
    for record in source.records:
        for utterance in _utterances(source, record):
            facts = facts_of(source, utterance)
            facts = facts._replace(split=facts.split or utterance.name("dataset"))
            items = list(map(Item, utterance.optional(key, Record)))
            listings.append(Listing(utterance, key, utterance.one("text", str), items, facts))
    unit = _UNIT_OF_INDEX_TYPE.get(source.first_record.name("stringIndexType") or "")
    return entries(source, listings, Convention(unit or "characters"), is_stated=bool(unit))


def _utterances(source: Source, record: Record) -> list[Record]:
    if "text" in record:
        return [record]
    project = record.one("assets", Record) if "assets" in record else record
    if "documents" in project:
        problem = (
            "this Azure project keeps its texts in other files, which slotgauge does not read."
        )
        raise project.error(
            f"{problem} Give a record for each, with its `text` and its `entities`."
        )
    record.pass_over(*_DEFINITIONS)
    project.pass_over(*_DEFINITIONS, "patterns")
    for pattern in project.get("patterns") or ():
        source.repair(
            getattr(pattern, "line", project.line), "LUIS pattern, left out", f"{pattern}"
        )
    return project.optional("utterances", Record)
