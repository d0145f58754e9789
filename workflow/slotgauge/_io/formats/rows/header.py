"""Finding the header of a table whose rows are utterances, and not words."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.cell_values import is_a_parse, parsed_cell
from slotgauge._io.containers.delimited import Header, Row, csv_rows, possible_headers
from slotgauge._io.decoding.markup import NOTATIONS, markup_in
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.several_intents import names_an_intent
from slotgauge._io.fields.span_columns import names_offsets
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source

_ROLES = ("words", "text", "intent", "id", "group", "split")
_ROWS_SAMPLED = 200
_XML_LINE = re.compile(r"\s*<[^<>]+>\s*|<[?!].*")  # its elements are no spans


def find_table(source: Source) -> tuple[Header, dict[str, str]] | None:
    """Return the header, and the name of the column that has each role."""
    for header in possible_headers(source.file):
        is_of_texts = len(header.names) == 1 and _are_marked(_first_lines(source))
        header = header._replace(delimiter="\t") if is_of_texts else header
        is_a_header = header.delimiter != " " and all(
            len(name) < 40 and not is_plainly_a_tag(name) for name in header.names
        )
        roles = {
            role: name
            for role in {*_ROLES, *source.keys}
            for name in keys_for(source, role, header.names)[:1]
            if name in header.names
        }
        if is_a_header and _has_an_utterance_a_row(source, header, roles):
            return header, roles
    return _headerless(source)


def rows_under(source: Source, header: Header, most: int = MAX_UTTERANCES + 1) -> list[Row]:
    """A quoted cell may hold line breaks. In TSV, a quotation mark may also be a mere word."""

    def rows(quoting: int) -> Iterator[Row]:
        found = csv_rows(source.file, header.delimiter, header.line + 1, quoting)
        # Files that were joined end to end repeat the header.
        return islice((row for row in found if any(row.cells) and row.cells != header.names), most)

    if header.delimiter != "\t":
        return list(rows(csv.QUOTE_MINIMAL))
    with suppress(SlotgaugeError):
        quoted = list(rows(csv.QUOTE_MINIMAL))
        if all(len(row.cells) == len(header.names) for row in quoted):
            return quoted
    return list(rows(csv.QUOTE_NONE))


def holds_tags(cells: Sequence[str]) -> bool:
    tags = [tag for cell in cells for tag in cell.split()]
    is_a_tag = [tag == "o" or is_plainly_a_tag(tag[0].upper() + tag[1:]) for tag in tags]
    return 3 * sum(is_a_tag) > len(tags) > len(cells)


def _has_an_utterance_a_row(source: Source, header: Header, roles: dict[str, str]) -> bool:
    try:
        rows = rows_under(source, header, _ROWS_SAMPLED)
    except SlotgaugeError:
        return "text" in roles and "intent" in roles
    columns = {
        name: [row.cells[index] for row in rows if index < len(row.cells)]
        for index, name in enumerate(header.names)
    }
    if any(cells and all(map(is_a_parse, cells)) for cells in columns.values()):
        return not any(map(is_a_parse, header.names))
    text = roles.get("words") or roles.get("text")
    if text is None or not rows:
        return text is not None and names_an_intent(source, header.names)
    others = [cells for name, cells in columns.items() if name != text]
    has_lists = any(isinstance(parsed_cell(cell), list) for cells in others for cell in cells[:20])
    has_a_tag_a_row = any(
        2 * sum(map(is_plainly_a_tag, cells)) > len(cells) and not holds_tags(cells)
        for cells in others
    )
    if "text" in roles and _has_a_span_a_row(columns, roles["text"]):
        return True
    is_text = 2 * sum(map(_is_more_than_a_word, columns[text])) >= len(rows)
    names_words = bool({"word", "token", "form"} & {name.lower() for name in header.names})
    is_labelled = names_an_intent(source, header.names) or names_offsets(header.names)
    has_text_alone = (is_labelled or is_text) and not (has_a_tag_a_row or names_words)
    return has_lists or any(map(holds_tags, others)) or has_text_alone


def _has_a_span_a_row(columns: dict[str, list[str]], text: str) -> bool:
    """Beside a text and offsets, a column named `word` quotes a span, unless it has tags."""
    cells = (cell for name, cells in columns.items() if name != text for cell in cells)
    has_texts = any(map(_is_more_than_a_word, columns[text]))
    return names_offsets([*columns]) and has_texts and not any(map(is_plainly_a_tag, cells))


def _is_more_than_a_word(cell: str) -> bool:
    return " " in cell or len(cell) > 20 or len(tokenise(cell)) > 3


def _first_lines(source: Source) -> list[str]:
    return list(islice((line for _, line in source.file.lines.filled()), _ROWS_SAMPLED))


def _are_marked(lines: Sequence[str]) -> bool:
    if any(map(_XML_LINE.fullmatch, lines)):
        return False
    unquoted = (line.replace('""', '"') for line in lines)
    return 5 * sum(any(markup_in(line, NOTATIONS)) for line in unquoted) > len(lines)


def _headerless(source: Source) -> tuple[Header, dict[str, str]] | None:
    """With no header, a row must hold a parse, a text and as many tags, or a text with markup."""
    lines = _first_lines(source)
    rows = [line.split("\t") for line in lines]
    if not rows or len({len(row) for row in rows}) > 1 or len(rows[0]) > 6:
        return None
    columns = list(zip(*rows, strict=True))
    names = [str(number + 1) for number in range(len(columns))]
    if any(all(map(is_a_parse, cells)) for cells in columns):
        return Header(0, "\t", names), {}
    if len(columns) == 1 and _are_marked(lines):
        return Header(0, "\t", names), {"text": names[0]}
    for tags in filter(holds_tags, columns):
        for name, texts in zip(names, columns, strict=True):
            if all(map(_lines_up, texts, tags)) and not holds_tags(texts):
                return Header(0, "\t", names), {"text": name} | dict(source.keys)
    return None


def _lines_up(text: str, tags: str) -> bool:
    return len(text.split()) == len(tags.split()) and text != tags
