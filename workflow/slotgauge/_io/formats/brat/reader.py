"""brat's standoff: a text in a .txt file, and its spans in an .ann file of the same name.

T1<tab>city 3 9<tab>Boston
"""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedText, Facts
from slotgauge._io.decoding.places import InStandoff
from slotgauge._io.decoding.quotes import Quoted, counting_for, counting_that_fits
from slotgauge._io.source import Source

SPAN_LINE = re.compile(
    r"(?P<id>T\S+)\t(?P<slot>\S+) (?P<offsets>\d+ \d+(?:;\d+ \d+)*)(?:\t(?P<quote>.*))?"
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


def read(source: Source) -> Iterator[AnnotatedText]:
    standoff = source.beside(source.path.with_suffix(".ann"))
    source.path = standoff.path  # the lines of spans and repairs are this file's
    text = source.beside(source.path.with_suffix(".txt")).as_written
    quoted, lines = [], []
    for number, line in standoff.lines:
        if match := SPAN_LINE.fullmatch(line):
            fragments = list(_fragments(standoff, number, match))
            quoted += fragments
            lines += [number] * len(fragments)
        elif line[:1] in _OTHER_LINES and "\t" in line:
            standoff.repair(number, f"{_OTHER_LINES[line[0]]}, left out", line)
        elif line.strip() and not line.startswith("#"):
            raise standoff.error(
                number, "expected a span such as T1, a tab, city 3 9, a tab, Boston."
            )
    # brat does not count a byte-order mark, though some scripts do.
    if text.startswith("\ufeff") and counting_that_fits(text[1:], quoted):
        text = text[1:]
    if counting_that_fits(text, quoted) is None:
        for number, span in zip(lines, quoted, strict=True):
            counting_for(standoff, number, text, [span])  # it refuses the span at its own line
    counting = counting_for(standoff, 1, text, quoted)
    facts = Facts(group=f"{UNNAMED_GROUP}file")
    entry = AnnotatedText(1, re.sub("^\ufeff", " ", text), counting.spans(quoted), facts)
    standoff.keep(entry, InStandoff(lines, counting))
    yield entry


def _fragments(source: Source, line: int, match: re.Match[str]) -> Iterator[Quoted]:
    """A span with gaps quotes its fragments with a space between them."""
    pairs = [[int(offset[:12]) for offset in pair.split()] for pair in match["offsets"].split(";")]
    if len(pairs) > 1:
        source.repair(line, "span with a gap", match["slot"])
    position = 0
    for start, end in pairs:
        quote = match["quote"]
        if quote and len(pairs) > 1:
            quote = quote[position : position + end - start]
        position += end - start + 1
        yield Quoted(start, end, match["slot"], quote or None)
