"""Vectors of words and of sentences, from a frozen encoder."""

import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import groupby
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from slotgauge._members.pretrained.checkpoint import ALL_LAYERS, Checkpoint
from slotgauge._members.pretrained.pieces import (
    MOST_PIECES_OF_A_WORD,
    UNSPACED,
    Batch,
    Pieces,
    Window,
    ranges_of,
)
from slotgauge._model.corpus import Words
from slotgauge._progress import Progress

_PIECES_AT_ONCE = 512
_MOST_PIECES_OF_A_SENTENCE = 126  # with its two marks, the length that sentence models learn on
_SPACE_THAT_NOBODY_WROTE = re.compile(f"(?<={UNSPACED}) (?={UNSPACED})")


class _Encoder(Protocol):
    pieces: Pieces
    width: int

    def states(self, batch: Batch) -> NDArray[np.float32]: ...


def embed(sentences: Sequence[Words], checkpoint: Checkpoint, layers: int) -> NDArray[np.float16]:
    """Return a row for each word: the mean of its pieces' states after so many layers."""
    words = [word for sentence in sentences for word in sentence]
    encoder = _encoder(checkpoint, layers, words, MOST_PIECES_OF_A_WORD)
    ranges = ranges_of([len(sentence) for sentence in sentences])
    windows = [window for one in ranges for window in encoder.pieces.windows(one, one)]
    table = np.empty((len(words), encoder.width), dtype=np.float16)
    for batch, states in _states(encoder, windows):
        table[batch.words] = _word_means(states, batch)
    return table


def embed_sentences(sentences: Sequence[Words], checkpoint: Checkpoint) -> NDArray[np.float16]:
    """Return a row of unit length for each sentence: the mean of all its pieces' last states."""
    # Each sentence is cut into pieces as if it were one long word.
    texts = [" " + _SPACE_THAT_NOBODY_WROTE.sub("", " ".join(words)) for words in sentences]
    encoder = _encoder(checkpoint, ALL_LAYERS, texts, _MOST_PIECES_OF_A_SENTENCE)
    table = np.empty((len(texts), encoder.width), dtype=np.float16)
    for batch, states in _states(encoder, [Window(t, t) for t in ranges_of([1] * len(texts))]):
        sums = states.sum(axis=1, where=batch.is_piece[:, :, None])
        table[batch.words] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return table


def _states(
    encoder: _Encoder, windows: Sequence[Window]
) -> Iterator[tuple[Batch, NDArray[np.float32]]]:
    """Nothing is padded, so a window's states are the same in any company, to the last bit."""
    batches = []
    for _, alike in groupby(sorted(windows, key=encoder.pieces.length), encoder.pieces.length):
        batches += encoder.pieces.by_length(list(alike), _PIECES_AT_ONCE)
    progress = Progress("batch", len(batches))
    for done, batch in enumerate(map(encoder.pieces.batch, batches), start=1):
        yield batch, encoder.states(batch)
        progress.report(done)


def _encoder(
    checkpoint: Checkpoint, layers: int, words: Sequence[str], longest_word: int
) -> _Encoder:
    """Each kind is imported only if it is needed, since an environment may have just one."""
    if checkpoint.is_of_berts_family:
        from slotgauge._members.pretrained.in_ctranslate import QuickEncoder

        return QuickEncoder(checkpoint, layers, words, longest_word)
    if not (find_spec("torch") and find_spec("transformers")):
        raise checkpoint.error(
            "only BERT, DistilBERT, RoBERTa, XLM-R and CamemBERT, with a tokenizer.json, run "
            "without torch. For this one, install slotgauge[encoder]."
        )
    from slotgauge._members.pretrained.in_transformers import TransformersEncoder

    return TransformersEncoder(checkpoint, layers, words, longest_word)


def _word_means(states: NDArray[np.float32], batch: Batch) -> NDArray[np.float32]:
    sums = states[batch.rows, batch.columns]
    for further in range(1, batch.sizes.max()):
        has_more = batch.sizes > further
        sums[has_more] += states[batch.rows[has_more], batch.columns[has_more] + further]
    return (sums / batch.sizes[:, None]).astype(np.float32)
