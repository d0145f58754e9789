"""Words cut into a model's pieces, and pieces gathered into the windows that it reads."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

MOST_PIECES_OF_A_WORD = 32  # the rest of a web address or of a run of emoji adds nothing
# Thai, Lao, Burmese, Khmer, Chinese and Japanese are written without spaces between words.
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
_NEEDS_NO_SPACE = re.compile(f" |{UNSPACED}")
_WORD_BEFORE = "a"
_STAND_IN = "-"  # for a word that the tokeniser drops, such as a zero-width space


class Window(NamedTuple):
    """The model reads the words `seen`, in order to say something of the words `asked`."""

    seen: range
    asked: range


class Batch(NamedTuple):
    """`ids` and `is_piece` have a row for each window, padded at its end.

    The other fields have an item for each word asked: its number, its row, the column of its first
    piece, and how many pieces it has.
    """

    ids: Integers
    is_piece: NDArray[np.bool_]
    words: Integers
    rows: Integers
    columns: Integers
    sizes: Integers


class Pieces:
    """The pieces of many words, which are numbered in one run."""

    def __init__(
        self,
        words: Sequence[str],
        tokeniser: Any,
        longest_window: int,
        longest_word: int = MOST_PIECES_OF_A_WORD,
    ) -> None:
        """`tokeniser` is one of the tokenizers library. The lengths are in pieces."""
        tokeniser.no_padding()
        tokeniser.no_truncation()
        tokeniser.encode_special_tokens = True  # a user's `<s>` or `[SEP]` is text
        self._opening, self._closing = _marks(tokeniser)
        self._room = longest_window - len(self._opening) - len(self._closing)
        most = min(longest_word, self._room // 2)
        by_word = _pieces_by_word([_STAND_IN, *set(words)], tokeniser)
        cut = [by_word[word][:most] or by_word[_STAND_IN][:most] for word in words]
        self._starts = np.cumsum([0, *map(len, cut)])
        self._ids = np.fromiter(chain.from_iterable(cut), np.int64)

    @property
    def ids_used(self) -> Integers:
        return np.union1d(self._ids, self._opening + self._closing).astype(np.int64)

    def windows(self, sentence: range, text: range, context: int = 0) -> Iterator[Window]:
        """Cover a sentence, with up to `context` pieces of the text around it on each side.

        A sentence that is too long is asked in parts, and each part sees some of its neighbours.
        """
        context = min(context, self._room // 4)
        if self._size(sentence) > self._room - 2 * context:
            context = self._room // 4
        first = sentence.start
        while first < sentence.stop:
            stop = min(self._reached_from(first, self._room - 2 * context), sentence.stop)
            earliest = int(np.searchsorted(self._starts, self._starts[first] - context))
            latest = self._reached_from(stop, context)
            seen = range(max(earliest, text.start), min(latest, text.stop))
            yield Window(seen, range(first, stop))
            first = stop

    def length(self, window: Window) -> int:
        return len(self._opening) + self._size(window.seen) + len(self._closing)

    def batch(self, windows: Sequence[Window]) -> Batch:
        lengths = np.array([self.length(window) for window in windows])
        ids = np.zeros((len(windows), lengths.max()), dtype=np.int64)
        for row, (seen, _) in enumerate(windows):
            inner = self._ids[self._starts[seen.start] : self._starts[seen.stop]]
            ids[row, : lengths[row]] = [*self._opening, *inner, *self._closing]
        words = np.concatenate([np.array(window.asked) for window in windows])
        rows = np.repeat(np.arange(len(windows)), [len(window.asked) for window in windows])
        row_starts = self._starts[[window.seen.start for window in windows]]
        columns = len(self._opening) + self._starts[words] - row_starts[rows]
        sizes = self._starts[words + 1] - self._starts[words]
        return Batch(ids, np.arange(ids.shape[1]) < lengths[:, None], words, rows, columns, sizes)

    def by_length(self, windows: Sequence[Window], pieces_at_once: int) -> list[list[Window]]:
        """Put windows of like length together, so that little is padded."""
        batches: list[list[Window]] = [[]]
        for window in sorted(windows, key=self.length):
            if len(batches[-1]) * self.length(window) >= pieces_at_once:
                batches.append([])
            batches[-1].append(window)
        return batches

    def _size(self, words: range) -> int:
        return int(self._starts[words.stop] - self._starts[words.start])

    def _reached_from(self, word: int, pieces: int) -> int:
        """Return the end of the longest run of words from this one that has at most so many."""
        return int(np.searchsorted(self._starts, self._starts[word] + pieces, side="right")) - 1


def ranges_of(lengths: Sequence[int]) -> list[range]:
    """Return the numbers of each sentence's words, with the sentences laid end to end."""
    return [range(*ends) for ends in pairwise(np.cumsum([0, *lengths]).tolist())]


def _marks(tokeniser: Any) -> tuple[list[int], list[int]]:
    """Return the pieces that the model expects before a text, and after it."""
    encoded = tokeniser.encode(_WORD_BEFORE)
    own = [place for place, sequence in enumerate(encoded.sequence_ids) if sequence is not None]
    return encoded.ids[: own[0]], encoded.ids[own[-1] + 1 :]


def _pieces_by_word(words: Sequence[str], tokeniser: Any) -> dict[str, list[int]]:
    """Each word is cut as it would be in running text: after a space, if its script has them."""
    before = tokeniser.encode(_WORD_BEFORE, add_special_tokens=False).ids

    def cut(words: Sequence[str], space: str) -> Iterator[tuple[str, list[int]]]:
        texts = [_WORD_BEFORE + space + word for word in words]
        encoded = tokeniser.encode_batch_fast(texts, add_special_tokens=False)
        for word, one in zip(words, encoded, strict=True):
            if space or one.ids[: len(before)] == before:  # or else the two have merged
                yield word, one.ids[len(before) :]

    joined = dict(cut(list(filter(_NEEDS_NO_SPACE.match, words)), ""))
    return joined | dict(cut([word for word in words if word not in joined], " "))
