"""From the spans that a file's records list to entries, whichever format found the records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Pair, Record
from slotgauge._io.decoding.countings import UNITS, Convention
from slotgauge._io.decoding.entries import (
    AnnotatedText,
    AnnotatedWords,
    Entry,
    Facts,
    UnplacedValue,
)
from slotgauge._io.decoding.offsets import CHARACTERS, OFFSETS_KEY, conventions_of
from slotgauge._io.decoding.pieces import tokeniser_of
from slotgauge._io.decoding.places import InRecord, SpanKeys
from slotgauge._io.decoding.quotes import MarkedText, Quoted, is_quoted
from slotgauge._io.decoding.spans_of_pieces import in_whole_words
from slotgauge._io.fields.roles import VALUES_KEY, with_values
from slotgauge._io.fields.span_keys import span_keys
from slotgauge._io.fields.span_shapes import CANONICAL_KEY, LUIS_END_KEYS, Item, Reshaped, labels_of
from slotgauge._io.fields.statuses import is_rejected
from slotgauge._io.formats.spans.tuples import as_objects, fields_of_tuples
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced
from slotgauge._model.spans import Span

_NO_SLOT = "label_-1"  # as a slot that is numbered -1 is read
_RECORDS_SAMPLED = 2000
_MOST_SHARE_OF_ODD_QUOTES = 0.25


class Listing(NamedTuple):
    """A record's text, its words, or both, and its spans as they stand under `key`.

    `steps` lead from the key's value to the spans, if they lie deeper.
    """

    record: Record
    key: str
    text: str
    items: Sequence[Item]
    facts: Facts
    words: Sequence[str] = ()
    steps: Sequence[str | int] = ()


def entries(
    source: Source,
    listings: Sequence[Listing],
    usual: Convention = CHARACTERS,
    is_stated: bool = False,
) -> Iterator[Entry]:
    """`usual` is how the format counts, and `is_stated` if the file itself says so."""
    if fields := fields_of_tuples(
        [(one.text or " ".join(one.words), one.items) for one in listings]
    ):
        listings = [
            one._replace(items=as_objects(one.record, one.items, fields)) for one in listings
        ]
    is_editable = not any(isinstance(i.given, Reshaped) for one in listings for i in one.items)
    keys = span_keys(source, ((one.text or " ".join(one.words), one.items) for one in listings))
    labels = [_labels(source, one, keys) for one in listings]
    if _are_luis_spans(listings):
        usual = usual._replace(includes_end=True)
    texts = [text for text, _ in labels]
    conventions = conventions_of(source, texts, usual, is_stated)
    _note_odd_quotes(source, texts, conventions, keys)
    tokeniser = tokeniser_of(
        [one.words for one in listings[:: len(listings) // _RECORDS_SAMPLED + 1]]
    )
    for one, (marked, values), convention in zip(listings, labels, conventions, strict=True):
        record, counting = one.record, marked.counting(convention)
        spans = counting.spans(marked.spans)
        in_record = InRecord(record, one.key, "spans", counting, steps=one.steps, span_keys=keys)
        place = in_record if is_editable and not isinstance(record, Pair) else None
        record.pass_over(VALUES_KEY)
        if marked.counts_listed_words(convention):
            _require_offsets(record, values)
            spans = [_without_own_words(span, one.words) for span in spans]
            in_words = AnnotatedWords(record.line, one.words, spans, one.facts, one.text, place)
            in_words = with_values(source, in_words, record.get(VALUES_KEY))
            yield in_whole_words(source, in_words, tokeniser) if tokeniser else in_words
        else:
            words = _words_to_cut_into(one)
            in_text = AnnotatedText(record.line, one.text, spans, one.facts, place, values, words)
            yield with_values(source, in_text, record.get(VALUES_KEY))


def _labels(source: Source, one: Listing, keys: SpanKeys) -> tuple[MarkedText, list[UnplacedValue]]:
    line, spans, values = one.record.line, list[Quoted](), list[UnplacedValue]()
    for item, under in one.items:
        labels = list(labels_of(source, line, item, under, keys))
        if not labels and is_rejected(item):
            source.repair(item.line, "rejected span, left out", f"{item!r:.60}")
        for label in labels:
            if isinstance(label, Quoted) and label.span.slot == _NO_SLOT:
                raise one.record.error(
                    "a span has the label -1, which is none. Give it one, or remove it."
                )
            if isinstance(label, Quoted):
                spans.append(label)
            else:
                values.append(label)
    offsets = one.record.get(OFFSETS_KEY)
    named = offsets if isinstance(offsets, str) and offsets.partition("+")[0] in UNITS else None
    return MarkedText(line, one.text, spans, one.words, named), values


def _note_odd_quotes(
    source: Source, texts: Sequence[MarkedText], conventions: Sequence[Convention], keys: SpanKeys
) -> None:
    """A key such as `entity_value` may be a canonical form, so a difference is only counted."""
    for key in () if source.options.is_prediction else sorted({*keys.may_differ} - {CANONICAL_KEY}):
        quotes = [
            (marked.line, quoted.quote, words)
            for marked, convention in zip(texts, conventions, strict=True)
            for quoted, words in zip(marked.spans, marked.covered(convention), strict=True)
            if quoted.key == key and quoted.quote
        ]
        odd = [(line, quote, words) for line, quote, words in quotes if not is_quoted(words, quote)]
        for line, quote, words in (
            odd if len(odd) <= _MOST_SHARE_OF_ODD_QUOTES * len(quotes) else ()
        ):
            detail = f"{key} is {quote!r:.60}, at {words!r:.60}"
            source.repair(line, "quote that differs from its span, not used", detail)


def _are_luis_spans(listings: Sequence[Listing]) -> bool:
    first = next((one.items[0].given for one in listings if one.items), None)
    return isinstance(first, Record) and not first.keys().isdisjoint(LUIS_END_KEYS)


def _require_offsets(record: Record, values: Sequence[UnplacedValue]) -> None:
    if values:
        problem = f"the value {values[0].text!r:.60} has no offsets."
        raise record.error(f"{problem} Give each span its start and end, or give a `text`.")


def _without_own_words(span: Span, words: Sequence[str]) -> Span:
    repeats_them = span.value is not None and span.value == " ".join(words[span.start : span.end])
    return span._replace(value=None) if repeats_them else span


def _words_to_cut_into(one: Listing) -> Sequence[str]:
    """Return the record's `words`, if they spell its text."""
    if not (one.words and one.words == one.record.get("words") and all(map(str.strip, one.words))):
        return []
    return (
        one.record.one("words", list) if unspaced("".join(one.words)) == unspaced(one.text) else []
    )
