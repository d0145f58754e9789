"""CoNLL-U and CoNLL-U Plus. The tag has a column of its own, or is an item of MISC.

1   Mira   Mira   PROPN   _   _   0   root   _   SpaceAfter=No|name=B-PER
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from slotgauge._io.containers.delimited import Row, word_rows
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.malformed import PLACEHOLDERS
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag
from slotgauge._io.diagnostics import LabelField, keys_option
from slotgauge._io.fields.given_columns import given_columns
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.formats.columns.blocks import blocks_of
from slotgauge._io.formats.columns.layout import Layout
from slotgauge._io.formats.columns.lines import Line, lines_in
from slotgauge._io.formats.multiword import is_no_words_number, with_words_alone
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_HEADER = re.compile(r"^# *global\.columns *= *(.+)$", re.MULTILINE)


def recognises(source: Source) -> bool:
    if _HEADER.search(source.file.text[:10_000]):
        return True
    lines = (line for _, line in source.file.lines if line.strip() and not line.startswith("#"))
    rows = [line.rstrip("\t").split("\t") for line in islice(lines, 2000)]
    if not rows or not all(len(row) >= 10 and row[0][:1].isdecimal() for row in rows):
        return False
    # With a full column of tags, it is a plain file of columns.
    return not any(all(map(is_plainly_a_tag, column)) for column in zip(*rows, strict=False))


def read(source: Source) -> Iterator[AnnotatedWords]:
    header = _HEADER.search(source.file.text[:10_000])
    names = (header[1] if header else _COLUMNS).split()
    rows = word_rows(source.file, "\t")
    words = {
        row.line: _fields(source, names, row)
        for row in rows
        if (line := Line(row.cells)).is_content and not line.may_be_comment
    }
    if not words:
        return iter(())
    word, layers = _word_and_layers(source, names, words)
    source.describe(f"words from {word}, tags from {'+'.join(layers)}")
    # A word such as `#` must not be taken for a comment, so each row keeps its number in front.
    cells = {
        line: [
            fields.get("ID") or "1",
            fields.get(word, ""),
            *(_tag(fields, layer) for layer in layers),
        ]
        for line, fields in words.items()
    }
    columns = list(range(len(layers) + 2))
    layout = Layout(1, columns[2:], columns, len(columns), frozenset(c[2] for c in cells.values()))
    reduced = lines_in(Row(row.line, cells.get(row.line, row.cells)) for row in rows)
    tag_rows = []
    for block in blocks_of(source, reduced, layout):
        lines = [number for number in block.numbers if number in words]
        its_words, *its_layers = ([cells[line][column] for line in lines] for column in columns[1:])
        text = block.comments.get("text", "")
        row = TagRow(its_words, its_layers, lines or block.numbers, block.facts, text)
        tag_rows.append(with_words_alone(source, [words[n].get("ID", "") for n in lines], row))
    writes_outside = any(OUTSIDE in tags for row in tag_rows for tags in row.layers)
    return decode(source, [_with_gaps_filled(source, row, writes_outside) for row in tag_rows])


def _with_gaps_filled(source: Source, row: TagRow, writes_outside: bool) -> TagRow:
    """Some files tag only the words of spans. In the others, a sentence with no tag is not done."""
    if writes_outside and not source.options.is_prediction:
        untagged = [n for n, tags in enumerate(zip(*row.layers, strict=True)) if not any(tags)]
        if len(untagged) == len(row.words):
            return row
        for position in untagged:
            source.repair(row.lines[position], "word with no tag, read as O", row.words[position])
    return row._replace(layers=[[tag or OUTSIDE for tag in tags] for tags in row.layers])


def _fields(source: Source, names: Sequence[str], row: Row) -> dict[str, str]:
    """Return the cells by column, and the items of MISC by their names."""
    if is_no_words_number(row.cells[0]):
        row = row._replace(cells=row.cells + [""] * (len(names) - len(row.cells)))
    if len(row.cells) < len(names):
        problem = f"expected {len(names)} columns but found {len(row.cells)}. Part them with tabs."
        raise source.error(row.line, problem)
    further = [str(number + 1) for number in range(len(names), len(row.cells))]
    fields = dict(zip([*names, *further], row.cells, strict=True))
    items = (item.partition("=") for item in fields.pop("MISC", "").split("|"))
    return fields | {name if value else "MISC": value or name for name, _, value in items}


def _word_and_layers(
    source: Source, names: Sequence[str], words: dict[int, dict[str, str]]
) -> tuple[str, list[str]]:
    first_line = next(iter(words))
    if source.options.columns:
        columns = [*names, *(str(number + 1) for number in range(len(names), len(names) + 10))]
        word, numbers = given_columns(source, range(len(columns)))
        return columns[word], [columns[number] for number in numbers]
    filled, tagged = Counter[str](), Counter[str]()
    for fields in words.values():
        filled.update(name for name, cell in fields.items() if cell not in PLACEHOLDERS)
        tagged.update(name for name, cell in fields.items() if is_plainly_a_tag(cell))
    found = [
        name for name in tagged if 2 * tagged[name] > filled[name] and name not in ("FORM", "LEMMA")
    ]
    named = [name for name in found if source.options.is_prediction and names_a_prediction(name)]
    if not (filled.keys() >= {*source.key.split("+")} if source.key else found):
        problem = "no column of this CoNLL-U file, and no item of MISC, holds tags such as B-city"
        under = f" under {source.key!r}" if source.key else ""
        remedy = "If they are bare names, say where they are with --keys labels=NAME."
        raise source.error(first_line, f"{problem}{under}. {remedy}")
    if len(found) > 1 and not (source.key or source.options.is_prediction):
        problem = f"{' and '.join(found)} all hold tags. Name one"
        one, every = keys_option("labels", found[0]), keys_option("labels", *found)
        raise source.error(first_line, f"{problem}, as in {one}, or layers as in {every}.")
    layers = source.takes_labels_from(source.key or (named or found)[0], first_line).split("+")
    source.diagnostics.fields_unread += [
        LabelField(name, first_line, key=name) for name in found if name not in layers
    ]
    return "FORM", layers


def _tag(fields: dict[str, str], name: str) -> str:
    cell = fields.get(name, "")
    return "" if cell in PLACEHOLDERS else cell
