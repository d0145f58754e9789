"""Labels as a person reads and types them: `to [New York](city)`.

Brackets nest as spans do. A span that has a gap, or that crosses another, is written in pieces that
share a number: `[left](part#1) and right [lung](part#1)`.
"""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from slotgauge._model.spans import Extent, Span, spans_of, tags_of


def printable(text: str) -> str:
    """A spreadsheet cannot hold control characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text)


def bracketed(words: Sequence[str], spans: Sequence[Span]) -> str:
    labelled: list[tuple[Extent, str]] = []
    numbers = count(1)
    for span in spans:
        pieces = [part for piece in span.pieces for part in _uncrossed(piece, labelled)]
        label = span.slot if len(pieces) == 1 else f"{span.slot}#{next(numbers)}"
        labelled += [(piece, label) for piece in pieces]
    written = list(words)
    labelled.reverse()  # of two on the same words, the first is written outside
    for (start, end), label in sorted(labelled, key=lambda one: one[0][1] - one[0][0]):
        written[start] = f"[{written[start]}"
        written[end - 1] += f"]({label})"
    return " ".join(written)


def _uncrossed(piece: Extent, labelled: Sequence[tuple[Extent, str]]) -> list[Extent]:
    """Cut a piece wherever an earlier bracket ends, or starts, without its other half."""
    start, end = piece
    cuts = {last for (first, last), _ in labelled if first < start < last < end}
    cuts |= {first for (first, last), _ in labelled if start < first < end < last}
    return list(pairwise([start, *sorted(cuts), end]))


def write_brackets(words: Sequence[str], tags: Sequence[str]) -> str:
    return printable(bracketed(words, spans_of(tags)))


def read_brackets(text: str, words: Sequence[str]) -> list[str] | None:
    """Return the tags, or None unless the text is just these words with brackets added."""
    spans, opened, rest = [], None, text.strip()
    for position, word in enumerate(map(printable, words)):
        match = re.match(rf"(\[ *)??{re.escape(word)}(?: *\]\((.+?)\))?(?: +|\Z)", rest)
        if not match or (match[1] and opened is not None):
            return None
        opened, rest = position if match[1] else opened, rest[match.end() :]
        if match[2]:
            if opened is None:
                return None
            spans.append(Span(opened, position + 1, match[2].strip()))
            opened = None
    return None if rest or opened is not None else tags_of(spans, len(words))
