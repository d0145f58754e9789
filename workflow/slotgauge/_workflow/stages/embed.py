"""Compute a corpus's pretrained vectors, once for all seeds and folds.

A text that an earlier version of the corpus had is not computed again. Beside each table is an
index, which gives the first row of each text under the text's hash.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import NDArray

from slotgauge._files import read_json, value_sha256, write_json, written_atomically
from slotgauge._members.pretrained.embedding import embed, embed_sentences
from slotgauge._members.pretrained.hub import find
from slotgauge._model.corpus import Words
from slotgauge._model.passages import passages_of
from slotgauge._model.tasks import sentences_of
from slotgauge._results import stored_corpus

Rows = NDArray[np.float16]
_ROWS_AT_ONCE = 200_000  # 300 MB


def run(corpus: Path, encoder: dict[str, Any], out: Path) -> None:
    """With `layers` there is a vector for each word, and otherwise one for each sentence."""
    loaded, checkpoint = stored_corpus.load(corpus), find(encoder["model"])
    compute: Callable[[Sequence[Words]], Rows]
    if "layers" in encoder:
        texts = [tuple(chain.from_iterable(passage)) for passage in passages_of(loaded)]
        sizes = list(map(len, texts))
        compute = partial(embed, checkpoint=checkpoint, layers=encoder["layers"])
    else:
        texts = sentences_of(loaded)
        sizes = [1] * len(texts)
        compute = partial(embed_sentences, checkpoint=checkpoint)
    keys = [value_sha256([encoder, text])[:20] for text in texts]
    starts = list(accumulate(sizes, initial=0))
    shape = (starts[-1], checkpoint.config["hidden_size"])
    earlier = _earlier_rows(out.parent)
    with written_atomically(out) as scratch:
        open_memmap(scratch, "w+", np.float16, shape)
        for part in _parts(starts):
            # The files are mapped anew for each part, so that its rows do not stay in memory.
            table = open_memmap(scratch, "r+")
            new = [number for number in part if keys[number] not in earlier]
            if new:
                rows = np.concatenate([np.arange(starts[n], starts[n + 1]) for n in new])
                table[rows] = compute([texts[number] for number in new])
            source = cache(partial(open_memmap, mode="r"))
            for number in set(part).difference(new):
                file, first = earlier[keys[number]]
                table[starts[number] : starts[number + 1]] = source(file)[first:][: sizes[number]]
            table.flush()
    write_json(out.with_suffix(".json"), dict(zip(keys, starts, strict=False)))


def _earlier_rows(folder: Path) -> dict[str, tuple[Path, int]]:
    """Return the table and the first row of each text that has been computed before."""
    return {
        key: (table, first)
        for table in sorted(folder.glob("vectors.*.npy"))
        if table.with_suffix(".json").exists()
        for key, first in read_json(table.with_suffix(".json")).items()
    }


def _parts(starts: Sequence[int]) -> Iterator[range]:
    edges = np.unique(np.searchsorted(starts[:-1], range(0, starts[-1], _ROWS_AT_ONCE))).tolist()
    return map(range, edges, [*edges[1:], len(starts) - 1])
