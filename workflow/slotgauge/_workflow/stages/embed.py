"""Compute a corpus's pretrained vectors, once for all seeds and folds."""

from pathlib import Path
from typing import Any

import numpy as np

from slotgauge._files import written_atomically
from slotgauge._members.pretrained.embedding import embed, embed_sentences
from slotgauge._members.pretrained.hub import find
from slotgauge._model.tasks import sentences_of
from slotgauge._results import stored_corpus


def run(corpus: Path, encoder: dict[str, Any], out: Path) -> None:
    """With `layers` there is a vector for each word, and otherwise one for each sentence."""
    sentences, checkpoint = sentences_of(stored_corpus.load(corpus)), find(encoder["model"])
    if "layers" in encoder:
        table = embed(sentences, checkpoint, encoder["layers"])
    else:
        table = embed_sentences(sentences, checkpoint)
    with written_atomically(out) as scratch:
        np.save(scratch, table)
