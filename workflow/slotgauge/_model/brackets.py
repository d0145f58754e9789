"""Labels as a person reads them: `to [New York](city)`.

Brackets nest as spans do. A span that has a gap, or that crosses another, is written in pieces that
share a number: `[left](part#1) and right [lung](part#1)`.
"""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from slotgauge._model.spans import Extent, Span


def printable(text: str) -> str:
    """A spreadsheet cannot hold control characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text)


def bracketed(words: Sequence[str], spans: Sequence[Span]) -> str:
    return " ".join(bracketed_words(words, spans))


def bracketed_words(words: Sequence[str], spans: Sequence[Span]) -> list[str]:
    labelled: list[tuple[Extent, str]] = []
    numbers, slots = count(1), {span.slot for span in spans}
    for span in spans:
        pieces = [part for piece in span.pieces for part in _uncrossed(piece, labelled)]
        numbered = (f"{span.slot}#{number}" for number in numbers)
        label = span.slot if len(pieces) == 1 else next(n for n in numbered if n not in slots)
        labelled += [(piece, label) for piece in pieces]
    written = list(words)
    labelled.reverse()  # of two on the same words, the first is written outside
    for (start, end), label in sorted(labelled, key=lambda one: one[0][1] - one[0][0]):
        written[start] = f"[{written[start]}"
        written[end - 1] += f"]({label})"
    return written


def _uncrossed(piece: Extent, labelled: Sequence[tuple[Extent, str]]) -> list[Extent]:
    """Cut a piece wherever an earlier bracket ends, or starts, without its other half."""
    start, end = piece
    cuts = {last for (first, last), _ in labelled if first < start < last < end}
    cuts |= {first for (first, last), _ in labelled if start < first < end < last}
    return list(pairwise([start, *sorted(cuts), end]))
