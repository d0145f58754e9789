"""A list of words, and spans that count them.

{"tokens": ["to", "Boston"], "entity_mentions": [{"start": 1, "end": 2, "entity_type": "city"}]}
{"tokenized_text": ["to", "Boston"], "ner": [[1, 1, "city"]]}
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Counting, Quoted, is_quoted
from slotgauge._io.fields.names import names_a_prediction, usual_roles
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.span_shapes import labels_in
from slotgauge._io.source import Source

# Beside a text, spans count its characters, unless their key is one of these.
_KEYS_THAT_COUNT_WORDS = ("word_spans", "entity_mentions")
_GLINER_WORDS = "tokenized_text"  # GLiNER's spans include their last word
# Most corpora have many spans of one word, and hardly any of none.
_LEAST_SHARE_OF_ONE_WORD = 0.1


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
    first, key = source.first_record, _span_key(source)
    has_text = first.keys_with(keys_for(source, "text", first), str)
    has_tags = not source.key and any(
        isinstance(tags, list) and tags and isinstance(tags[0], str | int)
        for tags in map(first.get, usual_roles(first)["tags"])
    )
    is_of_words = key in _KEYS_THAT_COUNT_WORDS or not has_text
    return bool(_word_key(source) and key) and is_of_words and not has_tags


def read(source: Source) -> Iterator[AnnotatedWords]:
    word_key = _word_key(source) or "tokens"
    key = source.takes_labels_from(_span_key(source) or source.key or "spans")
    found = [_found(source, record, word_key, key) for record in source.records]
    includes_end = word_key == _GLINER_WORDS or _ends_are_included(found)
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
        yield AnnotatedWords(record.line, one.words, spans, facts_of(source, record), text, place)


def _found(source: Source, record: Record, word_key: str, key: str) -> _Found:
    spans = []
    for label in labels_in(source, record, key) if key in record or names_a_prediction(key) else ():
        if not isinstance(label, Quoted):
            problem = f"the value {label.text!r:.60} has no offsets."
            raise record.error(f"{problem} Give each span its start and end, or give a `text`.")
        spans.append(label)
    return _Found(record, record.many(word_key, str), spans)


def _ends_are_included(found: Sequence[_Found]) -> bool:
    """Quotes decide. Without them, a span that ends where it starts can only include its end."""
    spans = [quoted for one in found for quoted in one.spans]
    if any(quoted.quote is not None for quoted in spans):
        misquotes = [sum(1 for one in found for _ in one.misquoted(way)) for way in (False, True)]
        return misquotes[1] < misquotes[0]
    of_one_word = sum(span.start == span.end for span, _ in spans)
    return of_one_word > _LEAST_SHARE_OF_ONE_WORD * len(spans)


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
