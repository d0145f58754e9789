"""Word vectors from a frozen encoder."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from slotgauge._members.pretrained.checkpoint import Checkpoint
from slotgauge._members.pretrained.pieces import Batch, Pieces, ranges_of
from slotgauge._model.corpus import Words
from slotgauge._progress import Progress

_PIECES_AT_ONCE = 512


class _Encoder(Protocol):
    pieces: Pieces
    width: int

    def states(self, batch: Batch) -> NDArray[np.float32]: ...


def embed(sentences: Sequence[Words], checkpoint: Checkpoint, layers: int) -> NDArray[np.float16]:
    """Return a row for each word: the mean of its pieces' states after so many layers."""
    words = [word for sentence in sentences for word in sentence]
    encoder = _encoder(checkpoint, layers, words)
    pieces = encoder.pieces
    ranges = ranges_of([len(sentence) for sentence in sentences])
    windows = [window for sentence in ranges for window in pieces.windows(sentence, sentence)]
    batches = pieces.by_length(windows, _PIECES_AT_ONCE)
    table = np.empty((len(words), encoder.width), dtype=np.float16)
    progress = Progress("batch", len(batches))
    for done, batch in enumerate(map(pieces.batch, batches), start=1):
        table[batch.words] = _word_means(encoder.states(batch), batch)
        progress.report(done)
    return table


def _encoder(checkpoint: Checkpoint, layers: int, words: Sequence[str]) -> _Encoder:
    """Each kind is imported only if it is needed, since an environment may have just one."""
    if checkpoint.is_of_berts_family:
        from slotgauge._members.pretrained.in_ctranslate import QuickEncoder

        return QuickEncoder(checkpoint, layers, words)
    if not (find_spec("torch") and find_spec("transformers")):
        raise checkpoint.error(
            "only BERT, DistilBERT, RoBERTa, XLM-R and CamemBERT, with a tokenizer.json, run "
            "without torch. For this one, install slotgauge[encoder]."
        )
    from slotgauge._members.pretrained.in_transformers import TransformersEncoder

    return TransformersEncoder(checkpoint, layers, words)


def _word_means(states: NDArray[np.float32], batch: Batch) -> NDArray[np.float32]:
    sums = states[batch.rows, batch.columns]
    for further in range(1, batch.sizes.max()):
        has_more = batch.sizes > further
        sums[has_more] += states[batch.rows[has_more], batch.columns[has_more] + further]
    return (sums / batch.sizes[:, None]).astype(np.float32)
