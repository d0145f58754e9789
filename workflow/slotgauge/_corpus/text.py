"""From raw text with character spans to utterances."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.source import Source
from slotgauge._corpus.spans import check_bounds, without_overlap

Extent = tuple[int, int]

# A text of more words than this is a document, and is split into sentences no longer than this.
LONG_TEXT = 150

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰﾞﾟ"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"{_LETTER}(?:{_LETTER}|[\p{{M}}\u00ad\u200c\u200d])*|(?!\s)\X", regex.V1)
# A blank line, or a stop that is followed by a capital and does not end an initial or a title.
_SENTENCE_END = regex.compile(
    r"""\n\s*\n | [。！？][」』）]* |
    (?: [!?।؟] | (?<!\b\p{L}|\b\p{Lu}\p{Ll}{1,2})\. ) [\p{Pf}\p{Pe}"']* (?=\s+[^\s\p{Ll}\d])""",
    regex.VERBOSE,
)


def tokenise(text: str) -> list[str]:
    """Split at whitespace and punctuation. In scripts without spaces, each character is a word."""
    return list(_WORD.findall(text))


def tokenise_keeping_spaces(text: str) -> list[str]:
    starts = [match.start() for match in _WORD.finditer(text)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def from_text(
    source: Source,
    line: int,
    text: str,
    spans: Iterable[Span],
    intent: str | None = None,
    split: str | None = None,
) -> Iterator[Utterance]:
    """`spans` count characters. They move a word boundary only where they cut a word."""
    trimmed = [_trimmed(source, line, text, span) for span in spans]
    kept = without_overlap(source, line, trimmed, len(text))
    extents = _cut(source, line, text, [match.span() for match in _WORD.finditer(text)], kept)
    starts = [start for start, _ in extents]
    words = tuple(text[start:end] for start, end in extents)
    placed = [Span(bisect_left(starts, s), bisect_left(starts, e), slot) for s, e, slot in kept]
    for first, last in pairwise([0, *_sentence_starts(text, starts, placed), len(words)]):
        within = placed[bisect_left(placed, (first,)) : bisect_left(placed, (last,))]
        moved = tuple(Span(start - first, end - first, slot) for start, end, slot in within)
        yield Utterance(words[first:last], moved, intent, split, line)


def _trimmed(source: Source, line: int, text: str, span: Span) -> Span:
    check_bounds(source, line, span, len(text))
    value = text[span.start : span.end]
    if value.strip() and value.strip() != value:
        source.repair(line, "span with a space at its edge", value)
    start = span.end - len(value.lstrip())
    return Span(start, start + len(value.strip()), span.slot)


def _cut(
    source: Source, line: int, text: str, extents: list[Extent], spans: Sequence[Span]
) -> list[Extent]:
    starts, cuts = [start for start, _ in extents], set()

    def is_inside_a_word(offset: int) -> bool:
        words_before = bisect_left(starts, offset)
        return words_before > 0 and offset < extents[words_before - 1][1]

    for span in spans:
        if inside := set(filter(is_inside_a_word, (span.start, span.end))):
            source.repair(line, "span that cuts a word", text[span.start : span.end])
            cuts |= inside
    if not cuts:
        return extents
    return [
        piece
        for start, end in extents
        for piece in pairwise([start, *sorted(cuts.intersection(range(start, end))), end])
    ]


def _sentence_starts(text: str, starts: Sequence[int], spans: Sequence[Span]) -> Iterator[int]:
    if len(starts) <= LONG_TEXT:
        return
    after_end = {bisect_left(starts, match.end()) for match in _SENTENCE_END.finditer(text)}
    inside = {word for span in spans for word in range(span.start + 1, span.end)}
    previous = 0
    for word in range(1, len(starts)):
        if word not in inside and (word in after_end or word - previous >= LONG_TEXT):
            yield (previous := word)
