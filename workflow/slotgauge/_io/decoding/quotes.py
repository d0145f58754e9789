"""Spans as a file writes them, and how well each fits its text and its quote once it is counted."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from slotgauge._io.decoding.countings import UNITS, Convention, Counting, counting_of
from slotgauge._io.decoding.text import is_inside_a_word, is_inside_unspaced_text
from slotgauge._model.corpus import offsets_in, unspaced
from slotgauge._model.spans import Span


class Quoted(NamedTuple):
    """A span as its file counts it, with its words if the file gives them.

    A quote that `may_differ`, such as a canonical value, is often the span's words but need not be.
    """

    span: Span
    quote: str | None = None
    may_differ: bool = False
    key: str | None = None  # of the quote, if it was found by what it holds


class Fit(IntEnum):
    """How a span lies on its text, from best to worst."""

    CONFIRMED = 0  # it has the words that it quotes
    WHOLE = 1
    SPACED = 2  # it has white space at an edge
    CUT = 3
    EMPTY = 4
    MISQUOTED = 5
    OUTSIDE = 6


class MarkedText(NamedTuple):
    """A record's text, its spans as they are written, and its words if it lists them.

    `offsets` is the name of its convention, if it gives one.
    """

    line: int
    text: str
    spans: Sequence[Quoted]
    words: Sequence[str] = ()
    offsets: str | None = None
    lines: Sequence[int] = ()  # of each span, if they have their own

    def counts_listed_words(self, convention: Convention) -> bool:
        return convention.counts_words and bool(self.words or not self.text)

    def counting(self, convention: Convention) -> Counting:
        if self.counts_listed_words(convention):
            return Counting(range(len(self.words) + 1), convention.includes_end)
        return counting_of(self.text, convention)

    def fits(self, convention: Convention) -> list[Fit]:
        counting = self.counting(convention)
        if self.counts_listed_words(convention):
            return [_fit_by_quote(self.words, counting.read(q.span), q) for q in self.spans]
        edges = self._edges_of_words() if self.words else None
        return [_fit_in_text(self.text, edges, counting, quoted) for quoted in self.spans]

    def covered(self, convention: Convention) -> list[str]:
        """Return each span's words."""
        pieces = self.words if self.counts_listed_words(convention) else self.text
        return [_words_of(pieces, span) for span in self.counting(convention).spans(self.spans)]

    def reads_alike(self, one: Convention, other: Convention) -> bool:
        return self._places(one) == self._places(other)

    def cutting(self, convention: Convention) -> list[Quoted]:
        """Return the spans that cut a word, whatever they quote."""
        if convention.counts_words:
            return []
        unquoted = self._replace(spans=[Quoted(quoted.span) for quoted in self.spans])
        fits = zip(self.spans, unquoted.fits(convention), strict=True)
        return [quoted for quoted, fit in fits if fit is Fit.CUT]

    def _places(self, convention: Convention) -> list[tuple[int, str]]:
        """Return each span's start and words without white space, to compare conventions by."""
        pieces = self.words if self.counts_listed_words(convention) else self.text
        before = [0, *accumulate(map(len, map(unspaced, pieces)))]
        return [
            (before[min(max(span.start, 0), len(pieces))], unspaced(_words_of(pieces, span)))
            for span in self.counting(convention).spans(self.spans)
        ]

    def _edges_of_words(self) -> set[int] | None:
        if unspaced("".join(self.words)) != unspaced(self.text):
            return None
        return {edge for extent in offsets_in(self.text, self.words) for edge in extent}


def counting_that_fits(text: str, spans: Sequence[Quoted]) -> Counting | None:
    """Return the first way of counting under which every span has the text that it quotes."""
    marked = MarkedText(0, text, spans)
    for convention in (Convention(unit, ends) for ends in (False, True) for unit in UNITS):
        if all(fit < Fit.MISQUOTED for fit in marked.fits(convention)):
            return marked.counting(convention)
    return None


def misquotation(quoted: Quoted, convention: Convention) -> str:
    unit, end = UNITS[convention.unit], "included" if convention.includes_end else "not included"
    return (
        f"{unit} {quoted.span.start} to {quoted.span.end} are not {quoted.quote!r:.60}. Correct "
        f"the offsets: they count {unit} from 0, and the end is {end}."
    )


def is_quoted(text: str, quote: str) -> bool:
    return text == quote or bare(text) == bare(quote)


def bare(text: str) -> str:
    """Label Studio writes a line break in a quote as a backslash and an n."""
    return unicodedata.normalize("NFC", unspaced(text.replace("\\n", ""))).casefold()


def _fit_by_quote(pieces: Sequence[str], span: Span, quoted: Quoted) -> Fit:
    """The pieces are the characters of a text, or its words."""
    if not 0 <= span.start <= span.end <= len(pieces):
        return Fit.OUTSIDE
    covered = _words_of(pieces, span)
    if quote := quoted.quote:
        if is_quoted(covered, quote):
            return Fit.CONFIRMED
        if not quoted.may_differ or (quote not in covered and quote in _joined(pieces)):
            return Fit.MISQUOTED
    return Fit.WHOLE if covered.strip() else Fit.EMPTY


def _fit_in_text(text: str, edges: set[int] | None, counting: Counting, quoted: Quoted) -> Fit:
    """`edges` are those of the words that the record lists."""
    span = counting.read(quoted.span)
    fit = _fit_by_quote(text, span, quoted)
    is_counted = fit <= Fit.WHOLE and isinstance(counting.units_before, list)
    if is_counted and counting.write(span)[:2] != quoted.span[:2]:
        return Fit.CUT  # an offset falls inside a character
    if fit is not Fit.WHOLE:
        return fit
    for edge in span[:2]:
        if edges is None:
            if is_inside_a_word(text, edge):
                return Fit.CUT
        elif edge not in edges and (
            is_inside_a_word(text, edge) or is_inside_unspaced_text(text, edge)
        ):
            return Fit.CUT
    return Fit.SPACED if text[span.start].isspace() or text[span.end - 1].isspace() else Fit.WHOLE


def _words_of(pieces: Sequence[str], span: Span) -> str:
    if not span.gaps:
        return _joined(pieces[span.start : span.end])
    return " ".join(_joined(pieces[start:end]) for start, end in span.pieces)


def _joined(pieces: Sequence[str]) -> str:
    return pieces if isinstance(pieces, str) else " ".join(pieces)
