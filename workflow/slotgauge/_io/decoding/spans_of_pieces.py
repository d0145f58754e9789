"""Spans that count a tokeniser's pieces, made to count the words that those spell."""

from bisect import bisect_left

from slotgauge._io.decoding.checked_spans import require_fit
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.pieces import PIECES_JOINED, Piece, Tokeniser, text_of
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.source import Source


def in_whole_words(source: Source, entry: AnnotatedWords, tokeniser: Tokeniser) -> AnnotatedWords:
    """An entry that changes loses its place, since its words no longer match the file's."""
    require_fit(source, entry.line, entry.spans, len(entry.words))
    edges = {edge for span in entry.spans for extent in span.pieces for edge in extent}
    groups: list[list[Piece]] = []
    for piece in tokeniser.pieces(entry.words):
        joins = bool(groups) and piece.continues
        if joins and piece.is_whole:
            joins = len(tokenise(text_of(groups[-1])[-1:] + text_of([piece])[:1])) <= 1
            if joins and piece.position in edges:
                source.repair(entry.line, "span that cuts a word", text_of([*groups[-1], piece]))
                joins = False
        if joins:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    if (words := list(map(text_of, groups))) == list(entry.words):
        return entry
    source.repair(entry.line, PIECES_JOINED, " ".join(words)[:200])
    firsts = [group[0].position for group in groups]
    spans = [
        span.mapped(lambda start, end: (bisect_left(firsts, start), bisect_left(firsts, end)))
        for span in entry.spans
    ]
    return entry._replace(words=words, spans=spans, place=None)
