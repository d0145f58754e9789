"""An utterance as its author wrote it, for a person to read and to type labels on.

`str(utterance)` puts a space between all words, as in `I ' m` or `東 京`. Here the text keeps its
own spacing, so a bracket may stand anywhere between two words: `[Oslo](city)'s port`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise

from slotgauge._model.brackets import bracketed_words, printable
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.normal_form import composed
from slotgauge._model.spans import Extent, Span, in_order


def plain(utterance: Utterance, start: int = 0, end: int | None = None) -> str:
    """Return the words from `start` to `end`."""
    offsets = utterance.offsets[start:end]
    return utterance.text[offsets[0][0] : offsets[-1][1]] if offsets else ""


def with_brackets(
    utterance: Utterance,
    start: int = 0,
    end: int | None = None,
    spans: Sequence[Span] | None = None,
) -> str:
    """Return those words, with brackets for the spans that lie wholly among them."""
    end = len(utterance.words) if end is None else end
    within = spans_within(utterance.spans if spans is None else spans, start, end)
    words = bracketed_words(utterance.words[start:end], [span.shifted(-start) for span in within])
    # A bracket of the text's own stands apart, or it could be taken for the start of a span.
    gaps = [
        " " * (left < right or utterance.text[left - 1] == "[")
        for (_, left), (right, _) in pairwise(utterance.offsets[start:end])
    ]
    return "".join(gap + word for gap, word in zip(["", *gaps], words, strict=False))


def spans_within(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if start <= span.start and span.end <= end]


def read_typed(
    text: str,
    utterance: Utterance,
    start: int = 0,
    end: int | None = None,
    slots: Collection[str] = (),
) -> tuple[Span, ...] | None:
    """Return the spans, or None unless the text is just those words with brackets added.

    White space is ignored. A label that is one of `slots` is that slot, whatever it looks like.
    """
    # A keyboard or a spreadsheet may compose accents in another way than the corpus does.
    own = {composed(slot): slot for slot in slots}
    words = [unspaced(printable(composed(word))) for word in utterance.words[start:end]]
    brackets = _brackets_in(composed(text), words, own)
    if brackets is None:
        return None
    return tuple(span.shifted(start) for span in _joined(brackets, own))


def _joined(brackets: Sequence[Span], own: Mapping[str, str]) -> tuple[Span, ...]:
    """Join the pieces that share a number. `own` has each slot by its composed name."""
    pieces: dict[tuple[str, object], list[Extent]] = defaultdict(list)
    for start, end, label in brackets:
        numbered = None if label in own else re.fullmatch(r"(.+)(#[0-9]+)", label)
        pieces[(numbered[1], numbered[2]) if numbered else (label, (start, end))] += [(start, end)]
    return in_order(Span.of_pieces(its, own.get(slot, slot)) for (slot, _), its in pieces.items())


def _brackets_in(text: str, words: Sequence[str], slots: Collection[str]) -> list[Span] | None:
    """Return each pair of brackets with its label, an outer pair before those inside it.

    The words may themselves hold brackets, so every reading is followed until it fails.
    """
    # A slot's name may hold a parenthesis, so known names are tried before any other text.
    names = [rf"{re.escape(slot)}(?:#[0-9]+)?" for slot in sorted(slots, key=len, reverse=True)]
    closing = re.compile(rf"\]\s*\(\s*({'|'.join([*names, '[^()]*(?:[(][^()]*[)][^()]*)*'])})\s*\)")
    letters = "".join(words)
    has_brackets = "[" in letters
    word_at = {edge: n for n, edge in enumerate(accumulate(map(len, words), initial=0))}
    readings = [(0, 0, tuple[int, ...](), tuple[Span, ...]())]
    tried = set[tuple[int, int, int]]()
    while readings:
        at, read, opened, found = readings.pop()
        if (at, read, len(opened)) in tried:
            continue
        tried.add((at, read, len(opened)))
        if at == len(text):
            if read == len(letters) and not opened:
                return list(reversed(found))
        elif text[at].isspace():
            readings.append((at + 1, read, opened, found))
        else:
            if letters.startswith(text[at], read):
                readings.append((at + 1, read + 1, opened, found))
            if (word := word_at.get(read)) is None:
                continue
            if text[at] == "[" and not (has_brackets and text[at + 1 : at + 2].isspace()):
                readings.append((at + 1, read, (*opened, word), found))
            elif opened and opened[-1] < word and (match := closing.match(text, at)):
                span = Span(opened[-1], word, match[1].strip())
                readings.append((match.end(), read, opened[:-1], (*found, span)))
    return None
