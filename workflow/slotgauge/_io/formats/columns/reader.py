"""A word a line, and a blank line between utterances.

# intent = flight
to      O
Boston  B-city
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from sys import intern

from slotgauge._io.containers.delimited import Cells, filled_lines
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag
from slotgauge._io.fields.roles import VALUES_KEY, with_values
from slotgauge._io.formats.columns.blocks import Block, blocks_of
from slotgauge._io.formats.columns.layout import Layout, find_layout
from slotgauge._io.formats.columns.lines import Line, Lines, lines_of
from slotgauge._io.formats.columns.unread import note_fields
from slotgauge._io.formats.multiword import is_no_words_number, positions_of_words, with_words_alone
from slotgauge._io.formats.seq import intents_in
from slotgauge._io.source import Source

# Real corpora have one-word utterances, but never this many and nothing else.
_MOST_LONE_WORDS = 20
_PROBABILITY = re.compile(r"[/:][01]\.\d+$")


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[AnnotatedWords]:
    delimiter = _delimiter_of(source.file)
    lines = lines_of(source.file, delimiter)
    if not any(line.is_content for line in lines.different):
        return
    lines = _without_probabilities(
        lines.rewritten(_whole_tag) if "-X-" in source.file.text else lines
    )
    layout = find_layout(source, lines)
    tag_columns = "+".join(str(layer + 1) for layer in layout.layers)
    source.describe(f"words from column {layout.word + 1}, tags from column {tag_columns}")
    blocks = blocks_of(source, lines, layout)
    file_of_intents = source.file.beside(source.path.with_name(f"{source.path.name}.intent"))
    intents = intents_in(file_of_intents, len(blocks), source.path.name)
    regular = {line: cells for line in lines.different if (cells := layout.cells(line))}
    # Equal words and tags then share one string, which makes comparing them quick.
    take_word, *take_tags = (
        {line: intern(cells[column]) for line, cells in regular.items()}.__getitem__
        for column in (layout.word, *layout.layers)
    )
    has_ranges = layout.word > 0 and any(
        is_no_words_number(line.cells[0]) for line in lines.different if line.is_content
    )
    rows, faulty = [], list[tuple[int, str]]()
    for block, intent in zip(blocks, intents, strict=True):
        try:
            words = tuple(map(take_word, block.lines))
            layers = [tuple(map(take, block.lines)) for take in take_tags]
        except KeyError:  # a line lacks the usual columns
            words, *layers = zip(*_with_irregular_lines(source, block, layout, faulty), strict=True)
        facts = block.facts._replace(intent=intent.cells[0]) if intent else block.facts
        place = InCells(partial(_label_cells, source.file, block, intent, layout), delimiter)
        text = block.comments.get("text", "")
        row = TagRow(words, layers, block.numbers, facts, text, place)
        rows.append(with_words_alone(source, _first_cells(block), row) if has_ranges else row)
    source.refuse_each(faulty)
    _refuse_double_spacing(source, rows)
    if blocks and (source.options.is_prediction or len(layout.used) > 2):
        note_fields(source, lines, blocks, layout)
    for block, entry in zip(blocks, decode(source, rows), strict=True):
        yield with_values(source, entry, block.comments.get(VALUES_KEY))


def _whole_tag(cells: Cells) -> Cells:
    """Label Studio writes `word -X- _ tag`, even if the slot's name has a space in it."""
    if len(cells) > 4 and cells[1:3] == ["-X-", "_"] and cells[3][:2] in ("B-", "I-"):
        has_one_tag = not any(map(is_plainly_a_tag, cells[4:]))
        return [*cells[:3], " ".join(cells[3:])] if has_one_tag else cells
    return cells


def _delimiter_of(file: File) -> str:
    """With no header to go by, take the first delimiter that cuts most of the lines."""
    content = (line.strip() for _, line in filled_lines(file))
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
    words = (line for line in file.different if line.is_content and not line.may_be_comment)
    if not all(_PROBABILITY.search(line.filled[-1]) for line in words):
        return file
    return file.rewritten(lambda cells: cells[:1] + [_PROBABILITY.sub("", c) for c in cells[1:]])


def _first_cells(block: Block) -> list[str]:
    return [line.cells[0] for line in block.lines]


def _with_irregular_lines(
    source: Source, block: Block, layout: Layout, faulty: list[tuple[int, str]]
) -> Iterator[Sequence[str]]:
    """Yield each line's word and tags. Add the lines that cannot be read to `faulty`."""
    is_unannotated = all(map(layout.cells_with_no_tag, block.lines))
    words = positions_of_words(_first_cells(block))
    for position, (line, number) in enumerate(zip(block.lines, block.numbers, strict=True)):
        cells = layout.cells_with_no_tag(line) if is_unannotated else layout.cells(line)
        if not cells and len(words) < len(block.lines):  # a range's words may have no tags
            cells = layout.cells_with_no_tag(line)
        if not cells and (cells := layout.cells_with_a_spaced_word(line)):
            source.repair(number, "word with a space in it", cells[layout.word])
        if cells:
            yield [cells[column] for column in (layout.word, *layout.layers)]
        elif _lacks_its_word(source, line, number, layout):
            yield "", line.filled[0]
        else:
            yield [""] * (1 + len(layout.layers))
            if position in words:
                faulty.append((number, _why_irregular(line, layout)))


def _label_cells(file: File, block: Block, intent: Cell | None, layout: Layout) -> LabelCells:
    """A column may repeat the intent on every row."""
    layers, intents = [list[Cell]() for _ in layout.layers], [intent] if intent else []
    others = [index for index in layout.used if index not in (layout.word, *layout.layers)]
    words = positions_of_words(_first_cells(block)) if layout.word else range(len(block.lines))
    for row, number in ((block.lines[n], block.numbers[n]) for n in words):
        if (cells := layout.cells(row) or layout.cells_with_a_spaced_word(row)) is None:
            layers[0].append(Cell(file, number, row.filled))
            continue
        for layer, column in zip(layers, layout.layers, strict=True):
            layer.append(Cell(file, number, cells[: column + 1]))
        with_intent = [index for index in others if cells[index] == block.facts.intent]
        intents += [Cell(file, number, cells[: index + 1]) for index in with_intent]
    if block.intent_line and block.facts.intent:
        before = [block.intent_key] if block.intent_key else []
        intents.append(Cell(file, block.intent_line, [*before, block.facts.intent]))
    return LabelCells(layers, intents)


def _lacks_its_word(source: Source, row: Line, number: int, layout: Layout) -> bool:
    is_a_tag_alone = len(row.filled) == len(layout.layers) == 1 and row.filled[0] in layout.tags
    return is_a_tag_alone and source.file.lines.text_of(number)[:1].isspace()


def _why_irregular(row: Line, layout: Layout) -> str:
    is_short = len(row.filled) < len(layout.used)
    remedy = "Give each word its tag" if is_short else "Part the cells of every line with tabs"
    return (
        f"expected {len(layout.used)} columns but found {len(row.filled)}: "
        f"{' '.join(row.filled)!r:.60}. {remedy}; remove the line if it is a title."
    )


def _refuse_double_spacing(source: Source, rows: Sequence[TagRow]) -> None:
    if not all(len(row.words) == 1 for row in rows):
        return
    prefixes = {row.layers[0][0][:2] for row in rows}
    if len(rows) > _MOST_LONE_WORDS or prefixes >= {"B-", "I-"}:
        raise source.error(
            rows[0].lines[0] + 1,
            "a blank line follows every word, so each would be an utterance. "
            "Keep blank lines only between utterances.",
        )
