"""Finding the places of a text's words in a copy of it that a model may have altered."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from slotgauge._io.decoding.text import tokenise
from slotgauge._model.corpus import unspaced
from slotgauge._model.spans import Extent

_MOST_WORDS = 2000  # beyond which only the rarer words start a match, to save time
_CHARACTER = re.compile(r"&#?\w{2,8};|.", re.DOTALL)
_PLAINER = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---")


class _Letters(NamedTuple):
    """A text without its white space, case, HTML entities and typographic punctuation."""

    letters: str
    extents: list[Extent]  # of each letter, in the text
    spaced: str


class Alignment:
    def __init__(self, copy: str, text: str) -> None:
        self._copy, self._text = _letters_of(copy), _letters_of(text)
        self._in_text = dict(_matching_letters(self._copy, self._text))

    @property
    def share_of_text(self) -> float:
        """How much of the text the copy has."""
        return len(self._in_text) / max(len(self._text.letters), 1)

    @property
    def likeness(self) -> float:
        return 2 * len(self._in_text) / max(len(self._text.letters) + len(self._copy.letters), 1)

    def places(self, extents: Sequence[Extent]) -> list[Extent | None]:
        """Return where each part of the copy is in the text, or None if it was altered."""
        starts = [start for start, _ in self._copy.extents]
        return [self._place(bisect_left(starts, a), bisect_left(starts, b)) for a, b in extents]

    def _place(self, start: int, end: int) -> Extent | None:
        first = self._in_text.get(start)
        if first is None or start == end:
            return None
        if any(self._in_text.get(start + step) != first + step for step in range(end - start)):
            return None
        return self._text.extents[first][0], self._text.extents[first + end - start - 1][1]


def _letters_of(text: str) -> _Letters:
    if text.isascii() and "&" not in text:  # for speed alone
        visible = [(n, n + 1) for n, character in enumerate(text) if not character.isspace()]
        return _Letters(unspaced(text.lower()), visible, text.lower())
    spaced, extents = [], []
    for character in _CHARACTER.finditer(text):
        plain = unicodedata.normalize("NFKD", html.unescape(character[0]))
        spaced.append(plain := plain.casefold().translate(_PLAINER))
        extents += [character.span()] * len(unspaced(plain))
    return _Letters(unspaced("".join(spaced)), extents, "".join(spaced))


def _matching_letters(copy: _Letters, text: _Letters) -> Iterator[tuple[int, int]]:
    """Whole words are matched, since two words may share letters by chance."""
    if copy.letters == text.letters:
        yield from enumerate(range(len(text.letters)))
        return
    words = [list(map(unspaced, tokenise(side.spaced))) for side in (copy, text)]
    in_copy, in_text = (list(accumulate(map(len, side), initial=0)) for side in words)
    matcher = SequenceMatcher(None, words[0], words[1], autojunk=len(words[1]) > _MOST_WORDS)
    for _, a, a_end, b, b_end in matcher.get_opcodes():
        start, end = in_copy[a], in_copy[a_end]
        if copy.letters[start:end] == text.letters[in_text[b] : in_text[b_end]]:
            yield from zip(range(start, end), range(in_text[b], in_text[b_end]), strict=True)
