"""brat's standoff: a text in a .txt file, and its spans in an .ann file of the same name.

T1<tab>city 3 9<tab>Boston
T2<tab>part 10 14;25 29<tab>left lung
"""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedText, Facts
from slotgauge._io.decoding.offsets import conventions_of
from slotgauge._io.decoding.places import InStandoff
from slotgauge._io.decoding.quotes import MarkedText, Quoted, counting_that_fits
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

_SPAN_LINE = re.compile(
    r"T\S+\t(?P<slot>\S+) (?P<offsets>\d+ \d+(?:;\d+ \d+)*)(?:\t(?P<quote>.*))?"
)
_OTHER_LINES = {
    "R": "relation",
    "E": "event",
    "A": "attribute",
    "M": "attribute",
    "N": "normalisation",
    "*": "relation",
}


def recognises(source: Source) -> bool:
    return source.path.suffix in (".ann", ".txt") and source.path.with_suffix(".ann").is_file()


def opened(source: Source) -> Source:
    return source.beside(source.path.with_suffix(".ann"))


def read(source: Source) -> Iterator[AnnotatedText]:
    text = source.file.beside(source.path.with_suffix(".txt")).as_written
    quoted, lines, faulty = [], [], []
    for number, line in source.file.lines:
        if match := _SPAN_LINE.fullmatch(line):
            quoted.append(_quoted(match))
            lines.append(number)
        elif line[:1] in _OTHER_LINES and "\t" in line:
            source.repair(number, f"{_OTHER_LINES[line[0]]}, left out", line)
        elif line.strip() and not line.startswith("#"):
            problem = f"{line!r:.60} is no annotation."
            faulty.append(
                (number, f"{problem} Write a span as T1, a tab, city 3 9, a tab, Boston.")
            )
    source.refuse_each(faulty)
    # brat does not count a byte-order mark, though some scripts do.
    if text.startswith("\ufeff") and counting_that_fits(text[1:], quoted):
        text = text[1:]
    marked = MarkedText(1, text, quoted, lines=lines)
    [convention] = conventions_of(source, [marked])
    counting = marked.counting(convention)
    facts, place = Facts(group=f"{UNNAMED_GROUP}file"), InStandoff(lines, counting)
    yield AnnotatedText(1, re.sub("^\ufeff", " ", text), counting.spans(quoted), facts, place)


def _quoted(match: re.Match[str]) -> Quoted:
    """The pieces of a span with gaps may be listed, and quoted, in any order."""
    pairs = (pair.split() for pair in match["offsets"].split(";"))
    pieces = [(int(start[:12]), int(end[:12])) for start, end in pairs]
    quote = match["quote"] if pieces == sorted(pieces) else None
    return Quoted(Span.of_pieces(pieces, match["slot"]), quote or None)
