"""From raw text with character spans to utterances."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import regex

from slotgauge._io.decoding.checked_spans import distinct_spans, require_fit
from slotgauge._io.decoding.entries import AnnotatedText, AnnotatedWords
from slotgauge._io.limits import MAX_PIECES
from slotgauge._io.source import Source
from slotgauge._model.corpus import offsets_in
from slotgauge._model.spans import Extent, Span

# A text of more words than this is a document, and is split into sentences no longer than this.
LONG_TEXT = 150
_LONGEST_QUOTE = 200

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰﾞﾟ"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"{_LETTER}(?:{_LETTER}|[\p{{M}}\u00ad\u200c\u200d])*|(?!\s)\X", regex.V1)
_INSIDE_A_WORD = regex.compile(
    rf"(?<={_LETTER}[\p{{M}}\u00ad\u200c\u200d]{{0,8}}){_LETTER}"
    r"|(?<=\S)[\p{GCB=Extend}\p{GCB=SpacingMark}\u200d]|(?<=\u200d)\p{Extended_Pictographic}",
    regex.V1,
)
_INSIDE_UNSPACED_TEXT = regex.compile(rf"(?<=[{_UNSPACED}])[{_UNSPACED}]")
# A blank line, or a stop that is followed by a capital and does not end an initial or a title.
_SENTENCE_END = regex.compile(
    r"""\n[^\S\n]*+\n | [。！？][」』）]* |
    (?: [!?।؟] | (?<!\b\p{L}\p{M}*|\b\p{Lu}\p{M}*(?:\p{Ll}\p{M}*){1,2})\. )
    [\p{Pf}\p{Pe}"']* (?=\s+[^\s\p{Ll}\d])""",
    regex.VERBOSE,
)


def tokenise(text: str) -> list[str]:
    """Split at whitespace and punctuation. In scripts without spaces, each character is a word."""
    return list(_WORD.findall(text))


def tokenise_keeping_spaces(text: str) -> list[str]:
    starts = [match.start() for match in _WORD.finditer(text)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def is_inside_a_word(text: str, offset: int) -> bool:
    is_at_a_space = offset in (0, len(text)) or " " in text[offset - 1 : offset + 1]
    return not is_at_a_space and bool(_INSIDE_A_WORD.match(text, offset))


def is_inside_unspaced_text(text: str, offset: int) -> bool:
    """There, only a record's own list of words can say whether a word is cut."""
    return bool(_INSIDE_UNSPACED_TEXT.match(text, offset))


def sentences(source: Source, entry: AnnotatedText) -> Iterator[tuple[int, AnnotatedWords]]:
    """Yield a text's sentences, each after its place in the text. A short text has just one.

    Spans move a word boundary only where they cut a word.
    """
    line, text, spans = entry.line, entry.text, checked_spans_of(source, entry)
    if entry.words:
        extents = offsets_in(text, entry.words)
    else:
        extents = [match.span() for match in islice(_WORD.finditer(text), MAX_PIECES + 1)]
    source.file.require_at_most(MAX_PIECES, len(extents), "words", line)
    extents = _cut(source, line, text, extents, spans)
    starts, words = [start for start, _ in extents], [text[start:end] for start, end in extents]
    spans = [s.mapped(lambda a, b: (bisect_left(starts, a), bisect_left(starts, b))) for s in spans]
    breaks = [] if entry.words else list(_sentence_starts(text, starts, spans))
    if not breaks:
        yield 0, AnnotatedWords(line, words, spans, entry.facts, text)
        return
    first_words = [span.start for span in spans]
    for first, last in pairwise([0, *breaks, len(words)]):
        within = spans[bisect_left(first_words, first) : bisect_left(first_words, last)]
        moved = [span.shifted(-first) for span in within]
        its_text = text[starts[first] : extents[last - 1][1]]
        yield starts[first], AnnotatedWords(line, words[first:last], moved, entry.facts, its_text)


def checked_spans_of(source: Source, entry: AnnotatedText) -> Sequence[Span]:
    """Return a text's spans in order, each once, and with no space at their edges."""
    require_fit(source, entry.line, entry.spans, len(entry.text))
    spans = [trimmed(entry.text, span) for span in entry.spans]
    for given, span in zip(entry.spans, spans, strict=True):
        if span.start < span.end and span[:2] != given[:2]:
            source.repair(entry.line, "span with a space at its edge", _quoted(entry.text, given))
    return distinct_spans(source, entry.line, spans)


def trimmed(text: str, span: Span) -> Span:
    """Return a span with no space at its edges, and no value that only repeats its text.

    A gap that holds only white space is closed: brat cuts a span so at the end of a line.
    """
    pieces: list[Extent] = []
    for start, end in span.pieces:
        if stripped := text[start:end].strip():
            start = text.index(stripped[0], start)
            if pieces and not text[pieces[-1][1] : start].strip():
                pieces[-1] = pieces[-1][0], start + len(stripped)
            else:
                pieces.append((start, start + len(stripped)))
    if not pieces:
        return Span(span.end, span.end, span.slot)
    is_own_text = span.value is not None and span.value.strip() == text[slice(*pieces[0])]
    return Span.of_pieces(pieces, span.slot, None if is_own_text else span.value)


def visible_offsets(text: str) -> Sequence[int]:
    """Return the offset of each character that is not white space."""
    return array("i", (offset for offset, character in enumerate(text) if not character.isspace()))


def _quoted(text: str, span: Span) -> str:
    return text[span.start : min(span.end, span.start + _LONGEST_QUOTE)]


def _cut(
    source: Source, line: int, text: str, extents: list[Extent], spans: Sequence[Span]
) -> list[Extent]:
    starts, cuts = [start for start, _ in extents], set()

    def cuts_a_word(offset: int) -> bool:
        words_before = bisect_left(starts, offset)
        return words_before > 0 and offset < extents[words_before - 1][1]

    for span in spans:
        if inside := {edge for piece in span.pieces for edge in piece if cuts_a_word(edge)}:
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
