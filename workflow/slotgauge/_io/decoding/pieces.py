"""Words that a model's tokeniser has cut into pieces, such as `Por ##to` or `▁Por to`."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

from slotgauge._io.decoding.text import tokenise

PIECES_JOINED = "a tokeniser's pieces, read as words"
SPECIAL_TOKENS = frozenset({"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>", "<bos>", "<eos>"})
# Training ignores the pieces that have one of these for a tag.
IGNORED_TAGS = frozenset({"X", "-100", "-1", "[PAD]", "PAD", "<pad>", "[CLS]", "[SEP]", "IGN", "_"})
_LEAST_SHARE_OF_PIECES = 0.005
_WORD_PIECE = re.compile(r"##[^#\s]+")
_BYTE_TOKEN = re.compile(r"<0x([0-9A-F]{2})>")
# GPT-2's tokeniser writes a byte as its Latin-1 character if that is visible, and else from U+0100.
_VISIBLE_BYTES = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = dict(zip(count(256), sorted({*range(256)} - {*_VISIBLE_BYTES}), strict=False))

Tags = Sequence[str]
RoleAndSlot = Callable[[str], tuple[str, str]]


class Piece(NamedTuple):
    position: int
    text: bytes
    continues: bool

    @property
    def is_whole(self) -> bool:
        """Whether it starts with a whole character, and not with some bytes of one."""
        return not text_of([self]).startswith("\ufffd")


class Tokeniser(NamedTuple):
    """`mark` is None if it only added special tokens."""

    mark: str | None

    def pieces(self, tokens: Sequence[str]) -> Iterator[Piece]:
        """Leave out the special tokens and the marks."""
        before = None
        for position, token in enumerate(tokens):
            if token not in SPECIAL_TOKENS:
                continues = before is not None and self._continues(before, token)
                if (text := self._bytes_of(token)) or not self.mark:
                    yield Piece(position, text, continues and before != self.mark)
            before = None if token in SPECIAL_TOKENS else token

    def _continues(self, before: str, token: str) -> bool:
        if self.mark == "##":
            return bool(_WORD_PIECE.fullmatch(token))
        if self.mark == "@@":
            return before.endswith("@@")
        if self.mark == "</w>":
            return not before.endswith("</w>")
        return self.mark is not None and not token.startswith(self.mark)

    def _bytes_of(self, token: str) -> bytes:
        if self.mark == "Ġ":
            return token.translate(_BYTE_OF).encode("latin-1", "replace").strip()
        if self.mark == "▁":
            if byte := _BYTE_TOKEN.fullmatch(token):
                return bytes.fromhex(byte[1])
            token = token.removeprefix("▁")
        elif self.mark in ("@@", "</w>"):
            token = token.removesuffix(self.mark)
        elif self.mark == "##" and _WORD_PIECE.fullmatch(token):
            token = token[2:]
        return token.encode(errors="surrogatepass")


def tokeniser_of(utterances: Sequence[Sequence[str]]) -> Tokeniser | None:
    """A hashtag, or a Maltese word with Ġ, is too rare to pass for a tokeniser's work."""
    wrapped = sum(not SPECIAL_TOKENS.isdisjoint([*words[:1], *words[-1:]]) for words in utterances)
    is_wrapped = 2 * wrapped > len(utterances)
    tokens = [token for token in chain.from_iterable(utterances) if token not in SPECIAL_TOKENS]
    text = " " + " ".join(tokens)
    starts = text.count(" Ġ")
    are_many = 3 * starts > len(tokens) - len(utterances) and starts >= (1 if is_wrapped else 3)
    if are_many and ord(max(text)) <= max(_BYTE_OF):
        return Tokeniser("Ġ")
    if 2 * text.count(" ▁") > len(utterances) and re.search(r" ▁ ?\w", text):
        return Tokeniser("▁")
    if 3 * text.count("</w>") > len(tokens) and re.search(r"\w</w>", text):
        return Tokeniser("</w>")
    least = 0 if is_wrapped else _LEAST_SHARE_OF_PIECES * len(tokens)
    may_be_marked = utterances if "##" in text or "@@" in text else []
    pairs = [pair for words in may_be_marked for pair in pairwise(["", *words])]
    follow = [a[-1:].isalnum() for a, b in pairs if _WORD_PIECE.fullmatch(b)]
    if len(follow) > least and (is_wrapped or sum(follow) > 0.9 * len(follow)):
        return Tokeniser("##")
    if sum(len(a) > 2 and a.endswith("@@") for a, _ in pairs) > least:
        return Tokeniser("@@")
    return Tokeniser(None) if is_wrapped else None


class WordJoiner:
    """Joins pieces into words. A word takes the tag of its first piece, as it does in training."""

    def __init__(
        self,
        tokeniser: Tokeniser,
        utterances: Sequence[tuple[Sequence[str], Tags]],
        read: RoleAndSlot,
        is_prediction: bool,
    ) -> None:
        self._tokeniser, self._read, self._is_prediction = tokeniser, read, is_prediction
        # The roles of two pieces of a word in a span. A file may leave later pieces untagged,
        # repeat the word's tag on them, or tag them I-.
        steps = {
            (read(tags[before.position])[0], read(tags[piece.position])[0])
            for tokens, tags in utterances
            for before, piece in pairwise(tokeniser.pieces(tokens))
            if piece.continues and read(tags[before.position])[1] == read(tags[piece.position])[1]
        }
        self._tags_later_pieces = bool(steps - {("O", "O")})
        self._may_repeat_tags = ("B", "I") not in steps

    def words(self, tokens: Sequence[str], layers: Sequence[Tags]) -> list[list[Piece]]:
        words: list[list[Piece]] = []
        for piece in self._tokeniser.pieces(tokens):
            may_join = piece.continues and bool(words)
            if may_join and all(self._belongs(words[-1], piece, tags) for tags in layers):
                words[-1].append(piece)
            else:
                words.append([piece])
        return words

    def tag_of(self, word: Sequence[Piece], tags: Tags) -> str:
        """In BIOES and BILOU, the last piece may be the one that closes the span."""
        first, last = tags[word[0].position], tags[word[-1].position]
        (role, slot), (last_role, last_slot) = self._read(first), self._read(last)
        if last_role != "E" or slot != last_slot or role not in "BI":
            return first
        return last if role == "I" else f"{'U' if last[0] == 'L' else 'S'}{first[1:]}"

    def _belongs(self, word: Sequence[Piece], piece: Piece, tags: Tags) -> bool:
        """A piece stays apart if it is punctuation, or if a span starts or ends before it."""
        if tags[piece.position] in IGNORED_TAGS or not piece.is_whole:
            return True
        (_, slot), (its_role, its_slot) = (self._read(tags[p.position]) for p in (word[0], piece))
        if slot and its_slot == slot:
            return its_role != "B" or self._may_repeat_tags or self._is_prediction
        if len(tokenise(text_of(word)[-1:] + text_of([piece])[:1])) > 1:
            return False
        is_padding = not its_slot and not self._tags_later_pieces
        return its_slot == slot or is_padding or self._is_prediction


def text_of(word: Sequence[Piece]) -> str:
    return b"".join(piece.text for piece in word).decode(errors="replace")
