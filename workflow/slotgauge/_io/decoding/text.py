"""From raw text with character spans to utterances."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import regex

from slotgauge._io.decoding.bounds import check_bounds, without_overlap
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.limits import MAX_PIECES
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span

Extent = tuple[int, int]

# A text of more words than this is a document, and is split into sentences no longer than this.
LONG_TEXT = 150
_LONGEST_QUOTE = 200

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰﾞﾟ"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"{_LETTER}(?:{_LETTER}|[\p{{M}}\u00ad\u200c\u200d])*|(?!\s)\X", regex.V1)
# A blank line, or a stop that is followed by a capital and does not end an initial or a title.
_SENTENCE_END = regex.compile(
    r"""\n[^\S\n]*+\n | [。！？][」』）]* |
    (?: [!?।؟] | (?<!\b\p{L}|\b\p{Lu}\p{Ll}{1,2})\. ) [\p{Pf}\p{Pe}"']* (?=\s+[^\s\p{Ll}\d])""",
    regex.VERBOSE,
)


def tokenise(text: str) -> list[str]:
    """Split at whitespace and punctuation. In scripts without spaces, each character is a word."""
    return list(_WORD.findall(text))


def tokenise_keeping_spaces(text: str) -> list[str]:
    starts = [match.start() for match in _WORD.finditer(text)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def sentences(source: Source, entry: AnnotatedText) -> Iterator[tuple[int, Utterance]]:
    """Yield a text's utterances, each after its place in the text. A short text has just one.

    Spans move a word boundary only where they cut a word.
    """
    line, text, spans = entry.line, entry.text, flat_spans(source, entry)
    extents = [match.span() for match in islice(_WORD.finditer(text), MAX_PIECES + 1)]
    source.require_at_most(MAX_PIECES, len(extents), "words", line)
    if not extents:
        yield 0, entry.facts.utterance((), (), line)
        return
    extents = _cut(source, line, text, extents, spans)
    starts = [start for start, _ in extents]
    words = tuple(text[start:end] for start, end in extents)
    on_words = [Span(bisect_left(starts, s), bisect_left(starts, e), slot) for s, e, slot in spans]
    first_words = [span.start for span in on_words]
    for first, last in pairwise([0, *_sentence_starts(text, starts, on_words), len(words)]):
        within = on_words[bisect_left(first_words, first) : bisect_left(first_words, last)]
        moved = [Span(start - first, end - first, slot) for start, end, slot in within]
        is_whole_text = last - first == len(words)
        start, end = (0, len(text)) if is_whole_text else (starts[first], extents[last - 1][1])
        yield start, entry.facts.utterance(words[first:last], moved, line, text[start:end])


def flat_spans(source: Source, entry: AnnotatedText) -> tuple[Span, ...]:
    """Return a text's spans in order, with no space at their edges and no overlap."""
    for span in entry.spans:
        check_bounds(source, entry.line, span, len(entry.text))
    return without_overlap(source, entry.line, _trimmed(source, entry), len(entry.text))


def _trimmed(source: Source, entry: AnnotatedText) -> Iterator[Span]:
    text, visible = entry.text, None
    for span in entry.spans:
        if span.start == span.end or not (
            text[span.start].isspace() or text[span.end - 1].isspace()
        ):
            yield span
            continue
        if visible is None:
            visible = visible_offsets(text)
        first, last = bisect_left(visible, span.start), bisect_left(visible, span.end)
        if first == last:
            yield span._replace(start=span.end)
        else:
            source.repair(entry.line, "span with a space at its edge", _quoted(text, span))
            yield Span(visible[first], visible[last - 1] + 1, span.slot)


def visible_offsets(text: str) -> Sequence[int]:
    """Return the offset of each character that is not white space."""
    return array("i", (offset for offset, character in enumerate(text) if not character.isspace()))


def _quoted(text: str, span: Span) -> str:
    return text[span.start : min(span.end, span.start + _LONGEST_QUOTE)]


def _cut(
    source: Source, line: int, text: str, extents: list[Extent], spans: Sequence[Span]
) -> list[Extent]:
    starts, cuts = [start for start, _ in extents], set()

    def is_inside_a_word(offset: int) -> bool:
        words_before = bisect_left(starts, offset)
        return words_before > 0 and offset < extents[words_before - 1][1]

    for span in spans:
        if inside := set(filter(is_inside_a_word, (span.start, span.end))):
            source.repair(line, "span that cuts a word", _quoted(text, span))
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
            previous = word
            yield word
