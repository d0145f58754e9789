"""The ways in which tools count a text, and so what a span's offsets mean."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol, Self

import regex

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._model.spans import Extent, Span

# Each unit as `--keys offsets=` names it, and as messages do.
UNITS = {
    "characters": "characters",
    "utf-16": "UTF-16 units",
    "crlf": "characters with CRLF as one",
    "utf-16-crlf": "UTF-16 units with CRLF as one",
    "composed": "characters with a letter and its accents as one",
    "bytes": "UTF-8 bytes",
    "graphemes": "graphemes",
    "old-graphemes": "graphemes with each consonant of a conjunct as one",
    "words": "words",
    "tokens": "words and punctuation marks",
}
BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_END_INCLUDED = "+end"
_MOST_ACCENTS = 3
_GRAPHEME = regex.compile(r"\X")
_WORD_IN_UNIT = {"words": regex.compile(r"\S+"), "tokens": regex.compile(r"\w+|\S")}
# Before Unicode 15.1, a grapheme ended at an Indic virama.
_VIRAMA_IN_A_CONJUNCT = regex.compile(r"\p{ccc=Virama}\u200d?(?=\p{L})")


class Convention(NamedTuple):
    """What a file's offsets count, and whether a span's end is its last unit or the one after."""

    unit: str = "characters"
    includes_end: bool = False

    @classmethod
    def named(cls, name: str) -> Self:
        unit = name.removesuffix(_END_INCLUDED)
        if unit not in UNITS:
            raise SlotgaugeError(f"The offsets {name!r} are unknown. {suggest(unit, UNITS)}")
        return cls(unit, unit != name)

    @property
    def name(self) -> str:
        return self.unit + _END_INCLUDED * self.includes_end

    @property
    def counts_words(self) -> bool:
        return self.unit in _WORD_IN_UNIT

    def __str__(self) -> str:
        return UNITS[self.unit] + ", with the end included" * self.includes_end


class _Written(Protocol):
    @property
    def span(self) -> Span: ...


class Counting(NamedTuple):
    """One way to count one text. `units_before` has the count at each character, and at the end.

    A record that gives words is counted in the same way, with each word for a character. A text
    whose offsets count its words has their `extents` instead.
    """

    units_before: Sequence[int]
    includes_end: bool = False
    extents: Sequence[Extent] | None = None

    def read(self, written: Span) -> Span:
        """Offsets outside the text stay so, to be refused later."""
        span = written._replace(end=written.end + 1) if self.includes_end else written
        if self.extents is not None:
            return span.mapped(self._characters_of_words)
        if isinstance(self.units_before, range) or span.start < 0:
            return span
        units = self.units_before
        return span.mapped(lambda start, end: (bisect_left(units, start), bisect_left(units, end)))

    def spans(self, quoted: Iterable[_Written]) -> list[Span]:
        if isinstance(self.units_before, range) and self.extents is None and not self.includes_end:
            return [one.span for one in quoted]
        return [self.read(one.span) for one in quoted]

    def write(self, span: Span) -> Span:
        if self.extents is not None:
            starts = [start for start, _ in self.extents]
            span = span.mapped(lambda s, e: (bisect_left(starts, s), bisect_left(starts, e)))
        else:
            span = span.mapped(lambda s, e: (self.units_before[s], self.units_before[e]))
        return span._replace(end=span.end - self.includes_end)

    def _characters_of_words(self, start: int, end: int) -> Extent:
        extents, beyond = self.extents or (), len(self.units_before)
        if not (0 <= start < len(extents) and start <= end <= len(extents)):
            return beyond, beyond
        return extents[start][0], extents[end - 1][1] if start < end else extents[start][0]


def in_characters(text: Sequence[str]) -> Counting:
    return Counting(range(len(text) + 1))


def counting_of(text: str, convention: Convention) -> Counting:
    unit, includes_end = convention
    plain = range(len(text) + 1)
    if convention.counts_words:
        return Counting(plain, includes_end, [w.span() for w in _WORD_IN_UNIT[unit].finditer(text)])
    if unit == "characters" or (text.isascii() and "\r" not in text):
        return Counting(plain, includes_end)
    widths = _WIDTHS[unit](text)
    return Counting(plain if widths is None else [0, *accumulate(widths)], includes_end)


# Each of these gives the units that each character adds, or None if each adds one.
def _in_utf16(text: str) -> Iterable[int] | None:
    """JavaScript, Java and C# count an emoji as two."""
    return (1 + (ord(one) > 0xFFFF) for one in text) if BEYOND_16_BITS.search(text) else None


def _with_crlf_as_one(text: str) -> Iterable[int] | None:
    """A browser's text box counts so."""
    return (not text.startswith("\r\n", n) for n in range(len(text))) if "\r\n" in text else None


def _in_utf16_with_crlf_as_one(text: str) -> Iterable[int] | None:
    units, kept = _in_utf16(text), _with_crlf_as_one(text)
    return map(int.__mul__, units, kept) if units and kept else units or kept


def _composed(text: str) -> Iterable[int] | None:
    """A text's accents may have been decomposed after its offsets were counted."""

    def ends_a_letter(position: int) -> int:
        letter = text[max(position - _MOST_ACCENTS, 0) : position + 1]
        following = text[position + 1 : position + 2]
        alone, joined = (unicodedata.normalize("NFC", s) for s in (letter, letter + following))
        return not following or len(joined) > len(alone)

    return None if unicodedata.is_normalized("NFC", text) else map(ends_a_letter, range(len(text)))


def _in_bytes(text: str) -> Iterable[int]:
    return (len(character.encode(errors="surrogatepass")) for character in text)


def _in_pieces(*patterns: regex.Pattern[str]) -> Callable[[str], Iterable[int] | None]:
    """A unit ends wherever a match of one of the patterns does."""

    def widths(text: str) -> Iterable[int] | None:
        if len(_GRAPHEME.findall(text)) == len(text):
            return None
        ends = {match.end() for pattern in patterns for match in pattern.finditer(text)}
        return (position + 1 in ends for position in range(len(text)))

    return widths


_WIDTHS: dict[str, Callable[[str], Iterable[int] | None]] = {
    "utf-16": _in_utf16,
    "crlf": _with_crlf_as_one,
    "utf-16-crlf": _in_utf16_with_crlf_as_one,
    "composed": _composed,
    "bytes": _in_bytes,
    "graphemes": _in_pieces(_GRAPHEME),
    "old-graphemes": _in_pieces(_GRAPHEME, _VIRAMA_IN_A_CONJUNCT),
}
