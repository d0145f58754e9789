"""New utterances in a text file whose labels stand in cells, and in Rasa's YAML or Markdown."""

import csv
import re
from collections.abc import Iterator, Sequence

from slotgauge._io.adding.pattern import Pattern, unused_names
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.places import Cell, InCells, InExample
from slotgauge._io.editing.changes import Edit
from slotgauge._io.editing.lines import insertion_after
from slotgauge._io.formats import seq
from slotgauge._io.formats.rasa.escapes import encoded
from slotgauge._io.formats.rasa.yaml_writer import quoted
from slotgauge._model.corpus import Utterance

_SPLIT_COMMENT = re.compile(r"# ?(?:split|partition)\b")


def as_examples(pattern: Pattern, place: InExample, added: Sequence[Utterance]) -> Edit:
    """A list's item may span lines, or be an object with `text`."""
    first_line = pattern.file.lines.text_of(pattern.entry.line)
    opening = re.match(r"\s*[-*+] *(?:text *: *)?" if place.is_a_list_item else r"\W*", first_line)
    margin = first_line[: len(first_line) - len(first_line.lstrip())]
    dash = opening[0] if opening and place.is_a_list_item else f"{margin}{first_line.strip()[0]} "
    texts = (quoted(one.text) if place.is_a_list_item else one.text for one in added)
    lines = [dash + encoded(pattern.file, text) for text in texts]
    return insertion_after(pattern.file, place.block_end, lines)


def in_cells(pattern: Pattern, place: InCells, added: Sequence[Utterance]) -> Iterator[Edit]:
    layers, intents = place.find()
    tags = [layer[pattern.plain_word] for layer in layers]
    outside, intent = tags[0].cells[-1], pattern.entry.facts.intent
    for cell in intents:
        if cell.file.path != pattern.file.path:
            yield at_the_end(cell.file, [cell.file.lines.text_of(cell.line)] * len(added))

    lines: list[str] = []
    match pattern.read.format:
        case "seq":
            words = pattern.file.beside(pattern.file.path.with_name(seq.WORDS))
            yield at_the_end(words, [" ".join(one.words) for one in added])
            lines = [" ".join([outside] * len(one.words)) for one in added]
        case "bos-eos":
            for one in added:
                its_tags = " ".join([outside] * (len(one.words) + 1))
                lines.append(f"BOS {' '.join(one.words)} EOS\t{its_tags} {intents[0].cells[-1]}")
        case "tagged-lines":
            ending = re.search(r"\s<=>\s.*|$", pattern.file.lines.text_of(pattern.entry.line))
            assert ending
            lines = [" ".join(f"{w}:{outside}" for w in one.words) + ending[0] for one in added]
        case _:
            above, below = _lines_around(pattern, layers[0], intents)
            for one, name in zip(added, unused_names(pattern), strict=False):
                lines += [*above, *_word_lines(pattern, place, tags, intent, one, name), *below]
    yield at_the_end(pattern.file, lines)


def at_the_end(file: File, lines: list[str]) -> Edit:
    last_filled = max(number for number, _ in file.lines.filled())
    return insertion_after(file, last_filled, lines)


def row_of(cells: Sequence[str], delimiter: str) -> str:
    """A file with tabs is often read with no regard to quotes, so they are used only if needed."""

    def written(cell: str) -> str:
        needs_quotes = delimiter in cell or '"' in (cell[:1] if delimiter == "\t" else cell)
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

    return delimiter.join(map(written, cells))


def _lines_around(
    pattern: Pattern, tags: Sequence[Cell], intents: Sequence[Cell]
) -> tuple[list[str], list[str]]:
    """Return the blank line and the lines for the intent and the split, above and below words."""
    text_of, first, last = pattern.file.lines.text_of, tags[0].line, tags[-1].line
    own = {cell.line for cell in intents if cell.file.path == pattern.file.path}
    start = first
    while start > 1 and (start - 1 in own or text_of(start - 1).startswith("#")):
        start -= 1
    above = [n for n in range(start, first) if n in own or _SPLIT_COMMENT.match(text_of(n))]
    is_apart = pattern.read.format != "table" or not text_of(start - 1).strip(",;|\t ")
    below = [text_of(number) for number in sorted(own) if number > last]
    return [""] * is_apart + list(map(text_of, above)), below


def _word_lines(
    pattern: Pattern,
    place: InCells,
    tags: Sequence[Cell],
    intent: str | None,
    utterance: Utterance,
    name: int,
) -> Iterator[str]:
    """A cell that belongs to the pattern's word alone, such as its part of speech, is left open."""
    assert isinstance(pattern.entry, AnnotatedWords)
    facts, delimiter = pattern.entry.facts, place.delimiter or "\t"
    line = pattern.file.lines.text_of(tags[0].line)
    cells = line.split() if delimiter == " " else next(csv.reader([line], delimiter=delimiter))
    kept = {*(tag.cells[-1] for tag in tags), intent, facts.split, "", "-X-"}
    for position, word in enumerate(utterance.words):
        new = {str(pattern.plain_word + n): str(position + n) for n in (0, 1)}
        new |= {old: str(name) for old in (facts.id, facts.group) if old}
        new |= {pattern.entry.words[pattern.plain_word]: word}
        row = [new.get(cell.strip(), cell if cell.strip() in kept else "_") for cell in cells]
        is_a_table = bool(place.header) or delimiter not in " \t"
        yield row_of(row, delimiter) if is_a_table else delimiter.join(row)
