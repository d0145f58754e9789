"""One object with a list for each split, as CLINC150 is shared.

{"train": [["to Boston", "book"]], "oos_test": [["who won", "oos"]]}
{"train": [{"text": "to Boston", "intent": "book"}], "test": [...]}
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from slotgauge._io.containers.json_records import lines_of_lists
from slotgauge._io.containers.records import Pair, Record
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.formats.answered import values
from slotgauge._io.formats.spans import in_text, in_words
from slotgauge._io.formats.token_lists import reader as token_lists
from slotgauge._io.source import Source
from slotgauge._io.split_names import SPLIT_OF

_DEPTH_OF_A_PAIR = 3  # it lies in a split's list, in the file's object


def recognises(source: Source) -> bool:
    lists = {key: value for key, value in source.first_record.items() if isinstance(value, list)}
    named = [value for key, value in lists.items() if _split_named_by(key)]
    return len(source.records) == 1 and any(isinstance(v[0], list | Record) for v in named if v)


def opened(source: Source) -> Source:
    return replace(source, rows=list(_records(source)))


def read(source: Source) -> Iterable[Entry]:
    shapes = (values, in_words, token_lists, in_text)
    readers = (reader for reader in shapes if reader.recognises(source))
    if (reader := next(readers, None)) is None:
        problem = f"the records under each split have the keys {', '.join(source.first_record)}."
        advice = "Say which is which with --keys: text=NAME, and labels=NAME or intent=NAME."
        raise source.first_record.error(f"{problem} {advice}")
    # A pair is no object of the file, so no correction can be written into it.
    has_pairs = any(isinstance(record, Pair) for record in source.records)
    return (entry._replace(place=None) if has_pairs else entry for entry in reader.read(source))


def _records(source: Source) -> Iterator[Record]:
    whole, lines = source.first_record, iter(lines_of_lists(source.file, _DEPTH_OF_A_PAIR))
    fields = ("intent", "text") if _has_intents_first(whole) else ("text", "intent")
    for key, items in whole.items():
        split = _split_named_by(key)
        if not isinstance(items, list) or not any(isinstance(i, list | Record) for i in items):
            continue
        if split is None:
            raise whole.error(f"which split is {key!r}? Put train, dev or test in its name.")
        for item in items:
            line = next(lines, whole.line) if isinstance(item, list) else whole.line
            match item:
                case Record():
                    record = item
                case [str(), str() | int()]:
                    record = Pair.at(source.file, line, zip(fields, item, strict=True))
                case [str(text), Record() as record]:  # spaCy's pairs
                    record.setdefault("text", text)
                case _:
                    problem = (
                        f'expected a text and its intent, as in ["hi", "greet"], under {key!r}'
                    )
                    raise source.error(line, f"{problem}, not {item!r:.40}. Correct it.")
            record.setdefault("split", split)
            yield record


def _has_intents_first(whole: Record) -> bool:
    """Whether every pair starts with a name, and most go on with a sentence."""
    items = (item for items in whole.values() if isinstance(items, list) for item in items)
    pairs = [item for item in items if isinstance(item, list) and len(item) == 2]
    sentences = sum(isinstance(second, str) and second.count(" ") > 1 for _, second in pairs)
    names = (re.fullmatch(r"[\w./-]+", str(first), re.ASCII) for first, _ in pairs)
    return 2 * sentences > len(pairs) and all(names)


def _split_named_by(key: str) -> str | None:
    named = {SPLIT_OF.get(part) for part in re.split(r"[^a-z]+", key.lower())} - {None}
    return named.pop() if len(named) == 1 else None
