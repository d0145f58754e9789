"""Part of a text file in which each utterance has lines of its own."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from slotgauge._io.containers.delimited import header_in
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

BLOCK_FORMATS, ROW_FORMATS = ("columns", "conllu"), ("table", "rows", "bos-eos", "tagged-lines")
_NAMES_THE_COLUMNS = re.compile(r"^# *(?:global\.)?columns *=")
_DOCUMENT_MARK = re.compile(r"-DOCSTART-|# ?newdoc")


def part_of_blocks(
    source: Source, utterances: Sequence[Utterance], numbers: Sequence[int], split: str
) -> bytes:
    """An utterance takes along the comments above it, and the mark that opens its document."""
    lines, kept = _lines(source), set(numbers)
    starts = [0]
    for above, below in pairwise(utterance.line - 1 for utterance in utterances):
        starts.append(next((n + 1 for n in range(above, below) if not lines[n].strip()), below))
    head = [line for line in lines[:1] if _NAMES_THE_COLUMNS.search(line) and 0 not in kept]
    opening, group = list[str](), None
    for number, (start, end) in enumerate(pairwise([*starts, len(lines)])):
        if utterances[number].group != group:
            opening, group = [], utterances[number].group
        if number in kept:
            head += opening + lines[start:end]
            opening = []
        else:
            opening += _marks_in(lines[start : utterances[number].line - 1])
    return joined(source, [line for line in head if not re.match(r"# ?split ?[=:] ", line)])


def part_of_rows(
    source: Source, utterances: Sequence[Utterance], numbers: Sequence[int], split: str
) -> bytes:
    lines, starts = _lines(source), sorted({utterance.line - 1 for utterance in utterances})
    ends = dict(pairwise([*starts, len(lines)]))
    kept = sorted({utterances[number].line - 1 for number in numbers})
    head, body = lines[: starts[0]], [row for start in kept for row in lines[start : ends[start]]]
    return joined(source, head + _naming_the_split(source, head, body, split))


def _naming_the_split(source: Source, head: list[str], body: list[str], split: str) -> list[str]:
    """A column that names each row's split must name its new one."""
    header = header_in(len(head), next((line for line in reversed(head) if line.strip()), ""))
    if not (naming := {*keys_for(source, "split", header.names)} & {*header.names}):
        return body
    text = io.StringIO()
    for cells in csv.reader((f"{line}\n" for line in body), delimiter=header.delimiter):
        pairs = zip_longest(cells, header.names[: len(cells)])
        named = [split if cell and name in naming else cell for cell, name in pairs]
        csv.writer(text, delimiter=header.delimiter, lineterminator="\n").writerow(named)
    return text.getvalue().removesuffix("\n").split("\n")


def _marks_in(lines: Sequence[str]) -> list[str]:
    marks = [line for line in lines if _DOCUMENT_MARK.match(line)]
    return marks + [line for line in lines if not line.strip()][:1] if marks else []


def _lines(source: Source) -> list[str]:
    return list(source.file.lines.texts)


def joined(source: Source, lines: Sequence[str]) -> bytes:
    """The file keeps its line ends, and any byte-order mark."""
    end = "\r\n" if "\r\n" in source.file.as_written else "\n"
    mark = "\ufeff" if source.file.as_written.startswith("\ufeff") else ""
    return (mark + "".join(line + end for line in lines)).encode(
        source.file.encoding, "surrogatepass"
    )
