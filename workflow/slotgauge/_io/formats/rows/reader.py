"""CSV or TSV with an utterance a row. Its labels may be tags, lists, a parse, or just an intent.

    utterance,slot_labels,intent
    to Boston,O B-city,flight

Each row becomes a record, which the reader for that shape of record then reads.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from slotgauge._io.containers.cell_values import is_a_parse, parsed_cell
from slotgauge._io.containers.delimited import Header, Row, lines_above
from slotgauge._io.containers.records import Record, TableRecord, as_records
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.diagnostics import keys_option
from slotgauge._io.fields.given_columns import given_columns
from slotgauge._io.fields.names import names_a_prediction, names_a_reference, names_something_else
from slotgauge._io.fields.several_intents import names_an_intent
from slotgauge._io.fields.unread_span_fields import fields_of_spans
from slotgauge._io.formats import argilla, marked_text, span_records
from slotgauge._io.formats.answered import values
from slotgauge._io.formats.label_studio import reader as label_studio
from slotgauge._io.formats.rows import top
from slotgauge._io.formats.rows.header import find_table, holds_tags, rows_under
from slotgauge._io.formats.spans import in_text, in_words
from slotgauge._io.formats.token_lists import reader as token_lists
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source

# Published corpora have a few rows whose tags do not line up. More than this is a misreading.
_MOST_SHARE_MISALIGNED = 0.01
_STARTS_AS_TAGS = re.compile(r"[Oo](?:\s|$)|\d+(?: \d+)+$")


def recognises(source: Source) -> bool:
    return find_table(source) is not None


def opened(source: Source) -> Source:
    """Turn the rows into records, and settle which column has the labels."""
    if not (table := find_table(source)):
        problem = "expected a header with columns such as `text` and `intent`."
        raise source.error(1, f"{problem} Add one, or give --keys text=NAME,intent=NAME.")
    header, roles = table
    for number, line in lines_above(source.file, header):
        source.repair(number, "line above the header, left out", line[:60])
    rows = rows_under(source, header)
    source.file.require_at_most(MAX_UTTERANCES, len(rows), "utterances")
    source = source.naming(**roles)
    if source.options.columns:
        text, layers = given_columns(source, range(len(header.names)))
        labels = "+".join(header.names[layer] for layer in layers)
        source = source.naming(text=header.names[text], words=header.names[text], labels=labels)
    source = replace(source, rows=[_record(source, header, row) for row in rows])
    if not rows or label_studio.recognises(source) or argilla.recognises(source):
        return source
    found = [] if source.key else _columns_of_labels(source, header, roles)
    if not found and marked_text.recognises(source):
        return source
    if not any(_has_tags(source, name) for name in found):
        if span_records.recognises(source):
            return span_records.opened(source)
        if values.recognises(source):
            return source
    source = source.naming(labels=source.key or _chosen(source, header, found))
    if not source.key and not source.options.is_prediction:
        source.diagnostics.fields_unread += fields_of_spans(source, source.keys.get("text", ""))
    sample = source.first_filled(source.key or "") if source.key else None
    is_tags = isinstance(sample, str) and not is_a_parse(sample)
    return replace(source, rows=list(_lined_up(source, source.records))) if is_tags else source


def read(source: Source) -> Iterable[Entry]:
    if not source.records:
        return []
    if span_records.are_merged(source):
        return span_records.read(source)
    sample = source.first_filled(source.key) if source.key else None
    if isinstance(sample, str) and is_a_parse(sample):
        return top.read(source)
    shapes = (label_studio, argilla, values, marked_text, in_words, token_lists)
    readers = (reader for reader in shapes if reader.recognises(source))
    return next(readers, in_text).read(source)


def _record(source: Source, header: Header, row: Row) -> Record:
    width = len(header.names)
    if any(row.cells[width:]):
        problem = f"{len(row.cells)} cells, but the header has {width}."
        raise source.error(row.line, f"{problem} Quote a cell that has a separator in it.")
    if len(row.cells) == 1 < width:
        source.repair(row.line, "row of one cell, its other cells read as empty", row.cells[0])
    cells = row.cells + [""] * (width - len(row.cells))
    text_column = (
        source.keys.get("text") if source.keys.get("words") != source.keys.get("text") else None
    )
    fields = {
        name: cell if name == text_column and not _is_a_list_of_words(cell) else parsed_cell(cell)
        for name, cell in zip(header.names, cells, strict=False)
    }
    words = fields.get(source.keys.get("words", ""))
    if isinstance(words, str) and re.match(r"""\[['"]""", words):
        raise source.error(row.line, f"{words!r:.60} is not a whole list of words. Correct it.")
    if len(fields) < width - header.names.count(""):
        raise source.error(header.line, "two columns have one name. Rename one.")
    record = TableRecord.at(source.file, row.line, as_records(source.file, row.line, fields))
    record.header, record.cells = header.names, cells
    return record


def _is_a_list_of_words(cell: str) -> bool:
    return cell.startswith(("['", '["')) and isinstance(parsed_cell(cell), list)


def _columns_of_labels(source: Source, header: Header, roles: dict[str, str]) -> list[str]:
    names = [name for name in header.names if name not in roles.values()]
    return [name for name in names if _holds_labels(name, [row[name] for row in source.records])]


def _has_tags(source: Source, name: str) -> bool:
    """A column of single slots may also have an O, for a text with no span."""
    texts = [record[name] for record in source.records if isinstance(record[name], str)]
    return any(map(is_a_parse, texts)) or holds_tags(texts)


def _chosen(source: Source, header: Header, found: Sequence[str]) -> str | None:
    named = [name for name in found if source.options.is_prediction and names_a_prediction(name)]
    named = named or [name for name in found if names_a_reference(name)]
    if len(found) == 1 or len(named) == 1 or (found and source.options.is_prediction):
        return (named or found)[0]
    if found:
        remedy = f"Name one, as in {keys_option('labels', found[0])}."
        raise source.error(header.line or 1, f"{' and '.join(found)} all hold labels. {remedy}")
    if not names_an_intent(source, header.names):
        names = [name for name in header.names if name and name not in source.keys.values()]
        raise source.error(
            header.line or 1,
            f"no column holds tags, and none is named intent. If one of {', '.join(names)} holds "
            "the intent, name it with --keys intent=NAME. If each row holds one span, give "
            "--keys start=NAME,end=NAME,slot=NAME.",
        )
    return None


def _holds_labels(name: str, cells: Sequence[object]) -> bool:
    texts = [cell for cell in cells if isinstance(cell, str) and cell]
    if any(isinstance(cell, list | dict) and cell for cell in cells):
        return not names_something_else(name)
    is_named_so = names_a_reference(name) and any(map(_STARTS_AS_TAGS.match, texts))
    return bool(texts) and (all(map(is_a_parse, texts)) or holds_tags(texts) or is_named_so)


def _lined_up(source: Source, records: Sequence[Record]) -> Iterator[Record]:
    words, tags = source.keys.get("words") or source.keys.get("text", ""), str(source.key)

    def has_other_count(record: Record) -> bool:
        count, text = len(str(record[tags]).split()), record.get(words)
        return isinstance(text, str) and count not in (0, len(token_lists.words_for(text, count)))

    is_misaligned = list(map(has_other_count, records))
    may_leave_out = sum(is_misaligned) <= _MOST_SHARE_MISALIGNED * len(records)
    for record, misaligned in zip(records, is_misaligned, strict=True):
        if misaligned and may_leave_out and not source.options.is_prediction:
            kind = "row whose words and tags differ in number, left out"
            source.repair(record.line, kind, record[words])
        else:
            yield record
