"""A word a line, and a blank line between utterances.

# intent = flight
to      O
Boston  B-city
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from slotgauge._io.containers.cells import DELIMITERS, Cells
from slotgauge._io.decoding.places import Spot, Spots
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag, looks_like_tag
from slotgauge._io.fields.label_columns import note_columns
from slotgauge._io.fields.label_fields import LabelField, names_a_prediction
from slotgauge._io.fields.label_keys import is_a_string_of_tags
from slotgauge._io.formats.columns.blocks import Block, blocks_of
from slotgauge._io.formats.columns.layout import Layout, find_layout
from slotgauge._io.formats.columns.lines import Line, Lines, lines_of
from slotgauge._io.formats.seq import intents_in
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

# Real corpora have one-word utterances, but never this many and nothing else.
_MOST_LONE_WORDS = 20
_PROBABILITY = re.compile(r"[/:][01]\.\d+$")


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[Utterance]:
    source.delimiter = delimiter_of(source)
    file = _without_probabilities(lines_of(source, source.delimiter).rewritten(_whole_tag))
    if not any(line.is_content for line in file.lines):
        return iter(())
    layout = find_layout(source, file)
    source.describe(f"words from column {layout.word + 1}, tags from column {layout.tag + 1}")
    blocks = blocks_of(source, file, layout)
    labels = source.beside(source.path.with_name(f"{source.path.name}.intent"))
    intents = intents_in(labels, len(blocks), source.path.name)
    regular = {line: cells for line in set(file.lines) if (cells := layout.cells(line))}
    pairs = {line: (cells[layout.word], cells[layout.tag]) for line, cells in regular.items()}
    tag_rows = [
        _tag_row(source, block, intent, layout, pairs)
        for block, intent in zip(blocks, intents, strict=True)
    ]
    _refuse_double_spacing(source, tag_rows)
    if blocks and (source.is_prediction or len(layout.used) > 2):
        _note_fields(source, blocks, layout, regular)
    return decode(source, tag_rows)


def _whole_tag(cells: Cells) -> Cells:
    """Label Studio writes `word -X- _ tag`, even if the slot's name has a space in it."""
    if len(cells) > 4 and cells[1:3] == ["-X-", "_"] and cells[3][:2] in ("B-", "I-"):
        has_one_tag = not any(map(is_plainly_a_tag, cells[4:]))
        return [*cells[:3], " ".join(cells[3:])] if has_one_tag else cells
    return cells


def delimiter_of(source: Source) -> str:
    content = (line.strip() for _, line in source.lines if line.strip(DELIMITERS + " "))
    lines = list(islice((line for line in content if not line.startswith("# ")), 1000))
    for delimiter in "\t ,;|":
        cut = [line.split(delimiter) for line in lines if delimiter in line]
        if delimiter == " ":  # `New York,B-city` and `to, O` have spaces too
            cut = [cells for cells in cut if not re.search(r"\w[,;|]", " ".join(cells[:-1])[-2:])]
        if 2 * len(cut) >= len(lines):
            return delimiter
    return "\t" if any("\t" in line for line in lines) else " "


def _without_probabilities(file: Lines) -> Lines:
    """CRF++ and CRFsuite write each tag's probability after it, as in `B-city/0.98`."""
    words = (line for line in file.lines if line.is_content and not line.may_be_comment)
    if not all(_PROBABILITY.search(line.filled[-1]) for line in words):
        return file
    return file.rewritten(lambda cells: cells[:1] + [_PROBABILITY.sub("", c) for c in cells[1:]])


def _tag_row(
    source: Source,
    block: Block,
    intent: Spot | None,
    layout: Layout,
    pairs: Mapping[Line, tuple[str, str]],
) -> TagRow:
    """`pairs` has the word and the tag of each line that has the usual columns."""
    found = [
        pairs.get(line) or _irregular_pair(source, line, number, layout)
        for line, number in zip(*block.rows, strict=True)
    ]
    words, tags = zip(*found, strict=True)
    facts = block.facts._replace(intent=intent.cells[0]) if intent else block.facts
    spots = None if source.places is None else partial(_spots, source, block, intent, layout)
    return TagRow(words, tags, block.rows.numbers, facts, block.comments.get("text", ""), spots)


def _spots(source: Source, block: Block, intent: Spot | None, layout: Layout) -> Spots:
    """A column may repeat the intent on every row."""
    tags, intents = [], [intent] if intent else []
    for row, number in zip(*block.rows, strict=True):
        cells = layout.cells(row)
        if cells is None:
            tags.append(
                Spot(source, number, row.filled[:1] if layout.tag < layout.word else row.filled)
            )
            continue
        tags.append(Spot(source, number, cells[: layout.tag + 1]))
        others = [index for index in layout.used if index not in (layout.word, layout.tag)]
        intents += [
            Spot(source, number, cells[: i + 1]) for i in others if cells[i] == block.facts.intent
        ]
    if block.intent_line and block.facts.intent:
        before = ["intent"] if block.has_intent_in_a_comment else []
        intents.append(Spot(source, block.intent_line, [*before, block.facts.intent]))
    return Spots(tags, intents)


def _irregular_pair(source: Source, row: Line, number: int, layout: Layout) -> tuple[str, str]:
    cells = list(row.filled)
    if len(cells) == 1 and cells[0] in layout.tags and source.lines.text_of(number)[:1].isspace():
        return "", cells[0]  # the word is white space
    if len(layout.used) == 2 and len(cells) > 2:
        tag = cells.pop(0 if layout.tag < layout.word else -1)
        if looks_like_tag(tag) and not layout.tags & set(cells):
            source.repair(number, "word with a space in it", " ".join(cells))
            return " ".join(cells), tag
    raise source.error(
        number,
        f"expected {len(layout.used)} columns but found {len(row.filled)}: "
        f"{' '.join(row.filled)!r:.60}. Give each word its tag; remove the line if it is a title.",
    )


def _refuse_double_spacing(source: Source, rows: Sequence[TagRow]) -> None:
    if not all(len(row.words) == 1 for row in rows):
        return
    prefixes = {row.tags[0][:2] for row in rows}
    if len(rows) > _MOST_LONE_WORDS or prefixes >= {"B-", "I-"}:
        raise source.error(
            rows[0].lines[0] + 1,
            "a blank line follows every word, so each would be an utterance. "
            "Keep blank lines only between utterances.",
        )


def _note_fields(
    source: Source, blocks: Sequence[Block], layout: Layout, regular: Mapping[Line, Cells]
) -> None:
    names = [str(column + 1) for column in range(layout.width)]
    cells = [list(filter(None, map(regular.get, block.rows.lines))) for block in blocks]
    note_columns(source, blocks[0].rows.numbers[0], names, cells, layout.word, layout.tag)
    in_comments: dict[str, LabelField] = {}
    for block in blocks:
        for key, value in block.comments.items():
            has_an_item_a_word = len(value.split()) == len(block.rows.lines) > 1
            holds_tags = has_an_item_a_word and key != "text" and is_a_string_of_tags(value)
            if holds_tags or names_a_prediction(key):
                in_comments.setdefault(key, LabelField(f"# {key}", block.rows.numbers[0]))
    source.fields_unread += in_comments.values()
