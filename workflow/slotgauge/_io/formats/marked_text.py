"""Records or rows whose spans are marked in their text. `decoding/markup.py` has the notations.

{"text": "to [Boston](city)", "intent": "flight"}
{"text": "to Boston", "annotated": "to <city>Boston</city>"}
"""

import re
from collections.abc import Iterator, Sequence

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.markup import (
    ELEMENT,
    ELEMENT_LIKE_HTML,
    NOTATIONS,
    Notation,
    may_have_markup,
    unmarked,
)
from slotgauge._io.diagnostics import keys_option
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.statuses import annotated
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced

# In fewer of the texts than this, what looks like markup is taken for part of the text.
_LEAST_SHARE, _LEAST_SHARE_IF_COMMON_IN_PROSE = 0.01, 0.2
_RECORDS_SAMPLED = 2000
_LEFT_OPEN = re.compile(r"\][({][\w\"][^\s)]*(?:\s|$)|\[\w+ : |<START:|<END>")


def recognises(source: Source) -> bool:
    return bool(marked_keys(source))


def read(source: Source) -> Iterator[AnnotatedText]:
    keys = marked_keys(source) or [source.key or _text_key(source) or "text"]
    if len(keys) > 1:
        problem = f"{' and '.join(keys)} all hold markup. Name one"
        raise source.first_record.error(f"{problem}, as in {keys_option('labels', keys[0])}.")
    key = source.takes_labels_from(keys[0])
    notations = _notations(source, key, source.records) or NOTATIONS
    examples = dict.fromkeys(notation.example for notation in notations)
    source.describe(f"spans marked in {key!r} as {' and '.join(examples)}")
    entries = [
        e for record in annotated(source, [key]) if (e := _entry(source, record, key, notations))
    ]
    source.refuse_each(_broken_markup(entries))
    _refuse_slot_first(source, entries, notations)
    return iter(entries)


def marked_keys(source: Source) -> list[str]:
    """Return the keys that hold the text with markup."""
    sample = source.records[:: len(source.records) // _RECORDS_SAMPLED + 1]
    if source.key:
        return [source.key] if _notations(source, source.key, sample) else []
    if source.options.is_prediction and any("pred" in key.lower() for key in source.first_record):
        return []  # beside a prediction, the marked text is the reference's
    text_key = _text_key(source)
    keys = [key for key in source.first_record if not names_a_prediction(key)]
    keys = [
        key
        for key in keys
        if (notations := _notations(source, key, sample))
        and (text_key in (None, key) or _repeats_the_text(sample, key, str(text_key), notations))
    ]
    return [] if keys and _has_other_labels(source, sample) else keys


def _text_key(source: Source) -> str | None:
    first = source.first_record
    return next(iter(first.keys_with(keys_for(source, "text", first), str)), None)


def _notations(source: Source, key: str, records: Sequence[Record]) -> list[Notation]:
    texts = [text for r in records if isinstance(text := r.get(key), str) and may_have_markup(text)]
    found = []
    for notation in NOTATIONS if texts else ():
        share = _LEAST_SHARE_IF_COMMON_IN_PROSE if notation.is_common_in_prose else _LEAST_SHARE
        least = 0 if source.key == key else share * len(records)
        if sum(map(notation.is_shown_by, texts)) > least:
            found.append(notation)
    return [*found, ELEMENT_LIKE_HTML] if ELEMENT in found else found


def _repeats_the_text(
    records: Sequence[Record], key: str, text_key: str, notations: Sequence[Notation]
) -> bool:
    pairs = [(r[key], r.get(text_key)) for r in records if r.keys_with([key], str) and r[key]]
    same = sum(_is_same(unmarked(marked, notations)[0], str(text)) for marked, text in pairs)
    return 2 * same > len(pairs)


def _has_other_labels(source: Source, records: Sequence[Record]) -> bool:
    keys = [key for role in ("spans", "tags") for key in keys_for(source, role, records[0])]
    return any(record[key] for record in records for key in record.keys_with(keys, (list, dict)))


def _entry(
    source: Source, record: Record, key: str, notations: Sequence[Notation]
) -> AnnotatedText | None:
    plain = record.name(text_key) if (text_key := _text_key(source)) not in (None, key) else None
    if plain and not record.get(key):
        source.repair(record.line, "text that nobody annotated, left out", plain)
        record.pass_over(*record)
        return None
    text, spans = unmarked(record.one(key, str), notations)
    if plain and not _is_same(text, plain):
        source.repair(record.line, "marked text differs from the plain text", text)
    return AnnotatedText(record.line, text, spans, facts_of(source, record))


def _is_same(one: str, other: str) -> bool:
    return unspaced(one).casefold() == unspaced(other).casefold()


def _broken_markup(entries: Sequence[AnnotatedText]) -> Iterator[tuple[int, str]]:
    slots = {span.slot for entry in entries for span in entry.spans}
    for entry in entries:
        names = re.findall(r"</?([\w.-]+)>|\] ?\( ?([\w.-]+)", entry.text)
        is_left = not slots.isdisjoint(one or other for one, other in names)
        if is_left or _LEFT_OPEN.search(entry.text) or not all(s.slot for s in entry.spans):
            problem = f"the markup of a span is broken in {entry.text!r:.80}."
            yield entry.line, f"{problem} Write it as the others are, with nothing left open."


def _refuse_slot_first(
    source: Source, entries: Sequence[AnnotatedText], notations: Sequence[Notation]
) -> None:
    """Snips writes `[slot](words)`. A corpus has fewer slots than values, which shows that."""
    marked = [(e, span) for e in entries for span in e.spans] if NOTATIONS[0] in notations else []
    values = {entry.text[span.start : span.end] for entry, span in marked}
    are_names = all(re.fullmatch(r"[a-z][\w.-]*", value) for value in values)
    if are_names and len(values) < len({span.slot for _, span in marked}):
        problem = "the brackets seem to hold the slots, and the parentheses the words."
        raise source.error(marked[0][0].line, f"{problem} Swap them: [Oslo](city).")
