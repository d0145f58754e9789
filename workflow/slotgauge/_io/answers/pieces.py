"""Spans as a tagger gives them: a word or a part of one at a time, each with its tag."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from slotgauge._io.answers.aligning import Alignment
from slotgauge._io.answers.answer import Claim, Unreadable
from slotgauge._io.answers.wording import is_in
from slotgauge._io.decoding.marks import Mark, mark_with_a_role
from slotgauge._io.decoding.pieces import SPECIAL_TOKENS, Tokeniser, text_of
from slotgauge._io.decoding.text import is_inside_a_word
from slotgauge._model.spans import OUTSIDE

_NUMBERED = re.compile(r"(?:LABEL|label)_(\d{1,9})")
_HAS_A_ROLE = re.compile(r"[BIESLUM][-_].+|[bi]-.+|.+-[BIESLU]|[BI]")
_MARKS_OF_PIECES = ("##", "▁", "Ġ")
_LEAST_SHARE_TAGGED = 0.8  # of a text, for the pieces to be all its words
_MOST_PHRASES = 0.02  # among words, since a tokeniser may leave a space in the odd one


class Piece(NamedTuple):
    """`number` is its place among the tokeniser's pieces."""

    claim: Claim
    number: int | None = None


def with_name(claim: Claim, tag_names: Sequence[str]) -> Claim:
    if not (tag_names and (numbered := _NUMBERED.fullmatch(claim.slot))):
        return claim
    if int(numbered[1]) >= len(tag_names):
        raise Unreadable(f"the tag {claim.slot} is not among the {len(tag_names)} of --labels")
    return claim._replace(slot=tag_names[int(numbered[1])])


def _are_words(file: Sequence[Sequence[Piece]], texts: Sequence[str | None]) -> bool:
    """Whether the pieces are a word each, and most answers have all the words of their text."""
    lengths, are_whole = list[int](), list[bool]()
    for pieces, text in zip(file, texts, strict=True):
        words = [
            (claim.quote or (text or "")[slice(*claim.offsets or (0, 0))]).split()
            for claim, _ in pieces
        ]
        lengths += map(len, words)
        spelt = sum(len(word) for its in words for word in its)
        if pieces:
            are_whole.append(spelt >= _LEAST_SHARE_TAGGED * len("".join((text or "").split())))
    has_phrases = sum(length > 1 for length in lengths) > _MOST_PHRASES * len(lengths)
    return 2 * sum(are_whole) >= len(are_whole) and not has_phrases


class Tagging:
    """How the pieces of one file are tagged and spelt."""

    def __init__(self, file: Sequence[Sequence[Piece]], texts: Sequence[str | None]) -> None:
        pieces = [piece for its_pieces in file for piece in its_pieces]
        tags = [piece.claim.slot for piece in pieces if piece.claim.slot != OUTSIDE]
        self._has_roles = 2 * sum(bool(_HAS_A_ROLE.fullmatch(tag)) for tag in tags) > len(tags)
        # A model that lists whole spans may also call the odd one O.
        self._has_outside = 0 < len(pieces) <= 4 * (len(pieces) - len(tags))
        self._is_numbered = any(piece.number is not None for piece in pieces)
        self._are_parts = (
            self._has_roles or self._is_numbered or (self._has_outside and _are_words(file, texts))
        )
        words = [piece.claim.quote or "" for piece in pieces]
        marks = (mark for mark in _MARKS_OF_PIECES if any(w.startswith(mark) for w in words))
        self._tokeniser = Tokeniser(next(marks, None))

    def whole_spans(self, pieces: Sequence[Piece], text: str | None) -> list[Claim]:
        """Claims that are no pieces are returned as they are."""
        if not (self._has_roles or self._has_outside or self._is_numbered):
            return [piece.claim for piece in pieces if piece.claim.slot != OUTSIDE]
        pieces = [piece for piece in pieces if piece.claim.quote not in SPECIAL_TOKENS]
        if text and not any(piece.claim.offsets for piece in pieces):
            pieces = self._placed(pieces, text)
        if all(piece.claim.offsets for piece in pieces):
            pieces = sorted(pieces, key=lambda piece: piece.claim.offsets or ())
        return [self._joined(run, text) for run in self._runs(pieces, text)]

    def _mark(self, piece: Piece) -> Mark:
        tag = piece.claim.slot
        has_a_role = self._has_roles and _HAS_A_ROLE.fullmatch(tag)
        return (mark_with_a_role(tag) if has_a_role else None) or Mark("I", tag)

    def _placed(self, pieces: Sequence[Piece], text: str) -> Sequence[Piece]:
        """Pieces that spell out the whole text say where each of them is."""
        words = [self._spelt([piece]) for piece in pieces]
        alignment = Alignment(" ".join(words), text)
        lists_all_words = self._has_outside or any(p.claim.slot == OUTSIDE for p in pieces)
        if not lists_all_words or alignment.share_of_text < _LEAST_SHARE_TAGGED:
            return pieces
        starts = pairwise(accumulate((len(word) + 1 for word in words), initial=0))
        return [
            piece._replace(claim=piece.claim._replace(offsets=place, is_aligned=bool(place)))
            for piece, place in zip(pieces, alignment.places(list(starts)), strict=True)
        ]

    def _runs(self, pieces: Sequence[Piece], text: str | None) -> Iterator[list[Piece]]:
        run: list[Piece] = []
        for piece in pieces:
            if run and not self._continues(run, piece, text):
                yield run
                run = []
            if piece.claim.slot != OUTSIDE:
                run.append(piece)
        if run:
            yield run

    def _continues(self, run: Sequence[Piece], piece: Piece, text: str | None) -> bool:
        """A word's later pieces often repeat the `B-` of its first."""
        last, before, mark = run[-1], self._mark(run[-1]), self._mark(piece)
        if mark.slot != before.slot or not self._are_parts:
            return False
        if last.claim.offsets and piece.claim.offsets and text is not None:
            end, start = last.claim.offsets[1], piece.claim.offsets[0]
            is_next = not text[end:start].strip()
            is_in_a_word = start < end or (start == end and is_inside_a_word(text, start))
        else:
            is_in_a_word = " " not in self._spelt([last, piece])
            if last.number is not None and piece.number is not None:
                is_next = piece.number == last.number + 1
            else:
                is_next = text is None or is_in_a_word or is_in(self._spelt([*run, piece]), text)
        return is_next and (is_in_a_word or (before.role in "BI" and mark.role in "IE"))

    def _joined(self, run: Sequence[Piece], text: str | None) -> Claim:
        first, last = run[0].claim, run[-1].claim
        scores = [piece.claim.score for piece in run if piece.claim.score is not None]
        claim = first._replace(slot=self._mark(run[0]).slot, score=min(scores, default=None))
        if not (first.offsets and last.offsets):
            return claim._replace(quote=self._spelt(run), offsets=None, is_aligned=False)
        start, end = first.offsets[0], last.offsets[1]
        quote = text[start:end] if text and first.is_aligned else None
        return claim._replace(quote=quote, offsets=(start, end))

    def _spelt(self, run: Sequence[Piece]) -> str:
        tokens = [piece.claim.quote or "" for piece in run]
        words: list[list[Any]] = []
        for part in self._tokeniser.pieces(tokens):
            if part.continues and words:
                words[-1].append(part)
            else:
                words.append([part])
        return " ".join(map(text_of, words))
