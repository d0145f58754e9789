"""Labels as a person reads and types them: `to [New York](city)`.

Brackets nest as spans do. A span that has a gap, or that crosses another, is written in pieces that
share a number: `[left](part#1) and right [lung](part#1)`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count, pairwise

from slotgauge._model.normal_form import composed
from slotgauge._model.spans import Extent, Span, in_order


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


def read_brackets(
    text: str, words: Sequence[str], slots: Collection[str] = ()
) -> tuple[Span, ...] | None:
    """Return the spans, or None unless the text is just these words with brackets added.

    A label that is one of `slots` is that slot, even if it ends as a piece's number does.
    """
    # A keyboard or a spreadsheet may compose accents in another way than the corpus does.
    own = {composed(slot): slot for slot in slots}
    brackets = _brackets_in(composed(text), list(map(composed, words)), own)
    return None if brackets is None else spans_of_brackets(brackets, own)


def spans_of_brackets(brackets: Sequence[Span], own: Mapping[str, str]) -> tuple[Span, ...]:
    """Join the pieces that share a number. `own` has each slot by its composed name."""
    pieces: dict[tuple[str, object], list[Extent]] = defaultdict(list)
    for start, end, label in brackets:
        numbered = None if label in own else re.fullmatch(r"(.+)(#[0-9]+)", label)
        pieces[(numbered[1], numbered[2]) if numbered else (label, (start, end))] += [(start, end)]
    return in_order(Span.of_pieces(its, own.get(slot, slot)) for (slot, _), its in pieces.items())


def _brackets_in(text: str, words: Sequence[str], slots: Collection[str]) -> list[Span] | None:
    """Return each pair of brackets with its label, an outer pair before those inside it."""
    # A slot's name may hold a parenthesis, so known names are tried before any other text.
    names = [rf"{re.escape(slot)}(?:#[0-9]+)?" for slot in sorted(slots, key=len, reverse=True)]
    closing = re.compile(rf" *\]\(({'|'.join([*names, '.+?'])})\)(?=\]\(| |\Z)")
    found, opened, rest = list[Span](), list[int](), text.strip()
    for position, word in enumerate(map(printable, words)):
        match = re.match(rf"((?:\[ *)*?){re.escape(word)}(?=\]\(| |\Z)", rest)
        if not match:
            return None
        opened += [position] * match[1].count("[")
        rest = rest[match.end() :]
        while opened and (match := closing.match(rest)):
            found.append(Span(opened.pop(), position + 1, match[1].strip()))
            rest = rest[match.end() :]
        rest = rest.lstrip(" ")
    return None if rest or opened else found[::-1]
