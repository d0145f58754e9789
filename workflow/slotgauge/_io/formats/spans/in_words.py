"""A list of words, and spans that count them.

{"tokens": ["to", "Boston"], "entity_mentions": [{"start": 1, "end": 2, "entity_type": "city"}]}
{"tokenized_text": ["to", "Boston"], "ner": [[1, 1, "city"]]}
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Counting, Quoted, is_quoted
from slotgauge._io.fields.names import names_a_prediction, usual_roles
from slotgauge._io.fields.roles import VALUES_KEY, facts_of, keys_for, with_values
from slotgauge._io.fields.span_shapes import labels_in
from slotgauge._io.source import Source
from slotgauge._model.corpus import offsets_in, unspaced

_KEYS_THAT_COUNT_WORDS = ("word_spans", "entity_mentions")
_GLINER_WORDS = "tokenized_text"  # GLiNER's spans include their last word
_MOST_SHARE_EMPTY = 0.1
_RECORDS_SAMPLED = 200


class _Found(NamedTuple):
    record: Record
    words: list[str]
    spans: list[Quoted]

    def counting(self, includes_end: bool) -> Counting:
        return Counting("words", range(len(self.words) + 1), includes_end)

    def misquoted(self, includes_end: bool) -> Iterator[Quoted]:
        for quoted in self.spans:
            pieces = self.counting(includes_end).read(quoted.span).pieces
            covered = " ".join(word for start, end in pieces for word in self.words[start:end])
            if quoted.quote is not None and not is_quoted(covered, quoted.quote):
                yield quoted


def recognises(source: Source) -> bool:
    first, word_key, key = source.first_record, _word_key(source), _span_key(source)
    if not (word_key and key) or (not source.key and _has_tags(source)):
        return False
    text_keys = first.keys_with(keys_for(source, "text", first), str)
    if not text_keys or first.keys() & _KEYS_THAT_COUNT_WORDS:
        return True
    with suppress(SlotgaugeError):  # the reader of spans in a text says what is wrong
        return _fit_only_as_words(source, word_key, key, text_keys[0])
    return False


def _has_tags(source: Source) -> bool:
    filled = map(source.first_filled, usual_roles(source.first_record)["tags"])
    return any(isinstance(tags, str | list) and isinstance(tags[0], str | int) for tags in filled)


def _fit_only_as_words(source: Source, word_key: str, key: str, text_key: str) -> bool:
    """Beside a text, spans count its characters, unless half would then cut its words."""
    spans = on_words = 0
    for record in (one for one in source.records[:_RECORDS_SAMPLED] if one.get(key)):
        found, text = _found(source, record, word_key, key), record.one(text_key, str)
        if unspaced("".join(found.words)) != unspaced(text):
            return False
        starts, ends = zip(*offsets_in(text, found.words), (-1, -1), strict=True)
        for span, _ in found.spans:
            if span.end > len(found.words):
                return False
            spans, on_words = spans + 1, on_words + (span.start in starts and span.end in ends)
    return spans > 0 and 2 * on_words <= spans


def read(source: Source) -> Iterator[AnnotatedWords]:
    word_key = _word_key(source) or "tokens"
    key = source.takes_labels_from(_span_key(source) or source.key or "spans")
    found = [_found(source, record, word_key, key) for record in source.records]
    includes_end = word_key == _GLINER_WORDS or _ends_are_included(found, word_key)
    ends = "with" if includes_end else "without"
    source.describe(
        f"words from {word_key!r}, spans of them from {key!r}, {ends} the word at the end"
    )
    for one in found:
        record, counting = one.record, one.counting(includes_end)
        for (start, end, _), quote in one.misquoted(includes_end):
            problem = f"words {start} to {end} are not {quote!r:.60}. Correct the offsets"
            raise record.error(f"{problem}: they count words from 0, and the end is not included.")
        text = record.name(*keys_for(source, "text", record)) or ""
        spans = [
            span._replace(value=None)
            if span.value == " ".join(one.words[slice(*span[:2])])
            else span
            for span in counting.spans(one.spans)
        ]
        place = InRecord(record, key, "spans", counting)
        entry = AnnotatedWords(record.line, one.words, spans, facts_of(source, record), text, place)
        record.pass_over(VALUES_KEY)
        yield with_values(source, entry, record.get(VALUES_KEY))


def _found(source: Source, record: Record, word_key: str, key: str) -> _Found:
    spans = []
    for label in labels_in(source, record, key) if key in record or names_a_prediction(key) else ():
        if not isinstance(label, Quoted):
            problem = f"the value {label.text!r:.60} has no offsets."
            raise record.error(f"{problem} Give each span its start and end, or give a `text`.")
        spans.append(label)
    return _Found(record, record.many(word_key, str), spans)


def _ends_are_included(found: Sequence[_Found], word_key: str) -> bool:
    """Only quotes can show it. A guess for each file could read two files in opposite ways."""
    spans = [(one.record, quoted) for one in found for quoted in one.spans]
    if any(quoted.quote is not None for _, quoted in spans):
        misquotes = [sum(1 for one in found for _ in one.misquoted(way)) for way in (False, True)]
        return misquotes[1] < misquotes[0]
    empty = [record for record, (span, _) in spans if span.start == span.end]
    if len(empty) > _MOST_SHARE_EMPTY * len(spans):
        raise empty[0].error(
            f"{len(empty)} of {len(spans)} spans end where they start. If a span's end is its last "
            f"word, rename {word_key!r} to {_GLINER_WORDS!r} in every file. If not, remove them."
        )
    return False


def _word_key(source: Source) -> str | None:
    first = source.first_record
    lists = first.keys_with([*keys_for(source, "words", first), source.keys.get("text", "")], list)
    return next((key for key in lists if all(isinstance(word, str) for word in first[key])), None)


def _span_key(source: Source) -> str | None:
    """Return the first key that lists spans. A file with none may still have a key for them."""
    keys = [source.key] if source.key else usual_roles(source.first_record)["spans of words"]
    for key in keys:
        match source.first_filled(key):
            case [[int(), int(), str() | int()] | Record(), *_] | Record():
                return key
            case None if key in _KEYS_THAT_COUNT_WORDS or key in ("entities", "spans", "ner"):
                return key
    return None
