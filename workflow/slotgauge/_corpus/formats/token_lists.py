"""Hugging Face token lists, in JSON Lines or Parquet. Tags are names or numbers.

{"tokens": ["to", "Boston"], "ner_tags": [0, 1]}
"""

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from slotgauge._corpus.formats import lists_names
from slotgauge._corpus.model import Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.schemes import Tagged, decode
from slotgauge._corpus.source import Source, names_a_prediction

_WORD_KEYS = ("tokens", "words")
_TAG_KEYS = ("ner_tags", "slot_tags", "slot_labels", "tags", "labels", "slots", "ner", "label")


def recognises(source: Source) -> bool:
    return all(_key(first_record(source), keys) for keys in (_WORD_KEYS, _tag_keys(source)))


def read(source: Source) -> Iterator[Utterance]:
    first = first_record(source)
    word_key, tag_key = (_key(first, keys) or keys[0] for keys in (_WORD_KEYS, _tag_keys(source)))
    names = cache(partial(_label_names, source))
    rows = []
    for record in records(source):
        words, tags = record.many(word_key, str), record.one(tag_key, list)
        if not all(isinstance(tag, str) and not tag.isdecimal() for tag in tags):
            tags = [_name(record, tag, names()) for tag in tags]
        intent, split = record.name("intent"), record.name("split", "partition")
        rows.append(Tagged(words, tags, [record.line] * max(len(words), 1), intent, split))
    return decode(source, rows)


def _tag_keys(source: Source) -> tuple[str, ...]:
    """A system's output may carry the reference too, which must not be taken for its answer."""
    first = first_record(source)
    if not source.is_prediction:
        return _TAG_KEYS
    if named := tuple(filter(names_a_prediction, first)):
        return (*named, *_TAG_KEYS)
    lists = [
        key for key, value in first.items() if isinstance(value, list) and key not in _WORD_KEYS
    ]
    lists = [key for key in lists if not key.startswith(("pos", "chunk", "lemma"))]
    if len(lists) > 1 and _key(first, _WORD_KEYS) and _key(first, _TAG_KEYS):
        problem = f"which of {', '.join(lists)} is the prediction? Name it `predictions`."
        raise source.error(records(source)[0].line, problem)
    return _TAG_KEYS


def _key(record: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    """Return the first key that holds a flat list: other formats keep spans under these names."""
    lists = (key for key in keys if isinstance(record.get(key), list))
    return next((k for k in lists if not any(isinstance(v, list | dict) for v in record[k])), None)


def _name(record: Record, tag: object, names: dict[str, str]) -> str:
    if not names:
        raise record.source.error(
            record.line,
            f"the tag {tag!r} is a number, and nothing names it. Put a label.json beside the "
            "file, or give --labels with a file or the names in order (O,B-city,I-city).",
        )
    if str(tag) not in names and tag not in names.values():
        problem = f"the tag {tag!r} is not among the {len(names)} labels. Check the labels."
        raise record.source.error(record.line, problem)
    return names.get(str(tag), str(tag))


def _label_names(source: Source) -> dict[str, str]:
    """Return each tag's name by its number, written as text."""
    beside = source.path.with_name("label.json")
    if source.labels and lists_names(source.labels):
        return _numbered(source.labels.split(","))
    if not source.labels and not beside.is_file():
        return {}
    file = source.beside(Path(source.labels or beside))
    if not file.text.lstrip().startswith(("{", "[")):
        return _numbered([line for _, line in file.lines if line.strip()])
    try:
        given = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise file.error(getattr(error, "lineno", 1), "this is not valid JSON. Mend it.") from error
    if isinstance(given, list):
        return _numbered(given)
    given = given.get("id2label") or given.get("label2id") or given
    by_name = all(isinstance(value, int) for value in given.values())
    names = {str(v) if by_name else k: k if by_name else str(v) for k, v in given.items()}
    if len(names) < len(given) or not all(map(str.isdecimal, names)):
        raise file.error(1, 'expected a different number for each label, as in {"O": 0, "B-x": 1}.')
    return names


def _numbered(names: list[Any]) -> dict[str, str]:
    return {str(number): str(name).strip() for number, name in enumerate(names)}
