"""Spans that quote their text, and the ways in which tools count characters."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced
from slotgauge._model.spans import Span

_MOST_ACCENTS = 3
_WITHIN_A_WORD = re.compile(r"[\w\u0300-\u036f]{2}")  # \w lacks the combining accents


class Quoted(NamedTuple):
    """A span as its file counts it, with its text if the file gives that."""

    span: Span
    quote: str | None = None


class Counting(NamedTuple):
    """One way to count a text. `units_before` has the count at each character, and at the end.

    A record that gives words is counted in the same way, with each word for a character.
    """

    name: str
    units_before: Sequence[int]
    includes_end: bool = False

    def read(self, written: Span) -> Span:
        """Offsets past the end stay so, to be refused later."""
        if isinstance(self.units_before, range):
            return written._replace(end=written.end + 1) if self.includes_end else written
        units = self.units_before
        return written.mapped(lambda s, e: (bisect_left(units, s), bisect_left(units, e)))

    def write(self, span: Span) -> Span:
        written = span.mapped(lambda start, end: (self.units_before[start], self.units_before[end]))
        return written._replace(end=written.end - self.includes_end)

    def spans(self, quoted: Iterable[Quoted]) -> list[Span]:
        return [self.read(one.span) for one in quoted]


def in_characters(text: str) -> Counting:
    return Counting("characters", range(len(text) + 1))


def countings(text: str) -> Iterator[Counting]:
    """JavaScript counts an emoji as two, and a browser's text box counts CRLF as one.

    A text's accents may also have been decomposed after its offsets were counted.
    """
    yield in_characters(text)
    if text.isascii() and "\r" not in text:
        return
    has_emoji, has_crlf = bool(re.search("[\U00010000-\U0010ffff]", text)), "\r\n" in text

    def counted(name: str, units: Callable[[int], int]) -> Counting:
        return Counting(name, list(accumulate(map(units, range(len(text))), initial=0)))

    def utf16(position: int) -> int:
        return 1 + (ord(text[position]) > 0xFFFF)

    def is_kept(position: int) -> int:
        return not text.startswith("\r\n", position)

    def ends_a_letter(position: int) -> int:
        letter = text[max(position - _MOST_ACCENTS, 0) : position + 1]
        following = text[position + 1 : position + 2]
        return not following or len(_composed(letter + following)) > len(_composed(letter))

    if has_emoji:
        yield counted("UTF-16 units", utf16)
    if has_crlf:
        yield counted("characters with CRLF as one", is_kept)
    if has_emoji and has_crlf:
        yield counted("UTF-16 units with CRLF as one", lambda n: utf16(n) * is_kept(n))
    if not unicodedata.is_normalized("NFC", text):
        yield counted("characters with a letter and its accents as one", ends_a_letter)


def counting_that_fits(text: str, spans: Sequence[Quoted]) -> Counting | None:
    """Return the first way of counting under which every span has the text that it quotes."""
    return next((way for way in countings(text) if all(fits(text, way, s) for s in spans)), None)


def fits(text: str, counting: Counting, quoted: Quoted) -> bool:
    if quoted.quote is None:
        return True
    covered = "".join(text[start:end] for start, end in counting.read(quoted.span).pieces)
    return quoted.span.start >= 0 and is_quoted(covered, quoted.quote)


def is_quoted(text: str, quote: str) -> bool:
    return text == quote or _bare(text) == _bare(quote)


def likeliest_counting(texts: Iterable[tuple[str, Sequence[Quoted]]]) -> frozenset[str]:
    """With no quotes to go by, find the ways of counting that put more spans on whole words."""
    gains = Counter[str]()
    for text, spans in texts:
        plain, *others = countings(text)
        for way in others:
            gains[way.name] += _on_whole_words(text, way, spans) - _on_whole_words(
                text, plain, spans
            )
    return frozenset(name for name, gain in gains.items() if gain > 0)


def counting_for(
    source: Source,
    line: int,
    text: str,
    spans: Sequence[Quoted],
    likely: frozenset[str] = frozenset(),
) -> Counting:
    """Return how a record counts its text, or refuse a span that is not where its quote is."""
    ways = sorted(countings(text), key=lambda way: way.name not in likely)
    counting = next((way for way in ways if all(fits(text, way, span) for span in spans)), None)
    if counting is None:
        wrong = next(span for span in spans if not fits(text, in_characters(text), span))
        raise source.error(
            line,
            f"characters {wrong.span.start} to {wrong.span.end} of the text are not "
            f"{wrong.quote!r:.60}. Correct the offsets: they count characters from 0, and the end "
            "is not included.",
        )
    has_moved = counting.spans(spans) != [one.span for one in spans]
    if has_moved and any(span.quote is None for span in spans):
        source.repair(line, f"offsets read as {counting.name}", text[:60])
    return counting


def _on_whole_words(text: str, counting: Counting, spans: Sequence[Quoted]) -> int:
    def is_whole(start: int, end: int) -> bool:
        value = text[start:end]
        cuts_a_word = any(
            at > 0 and _WITHIN_A_WORD.fullmatch(text[at - 1 : at + 1]) for at in (start, end)
        )
        return 0 <= start < end <= len(text) and value == value.strip() and not cuts_a_word

    return sum(is_whole(span.start, span.end) for span in counting.spans(spans))


def _bare(text: str) -> str:
    """Label Studio writes a line break in a quote as a backslash and an n."""
    return _composed(unspaced(text.replace("\\n", ""))).casefold()


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
