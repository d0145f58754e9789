"""Compute the sentence vectors of a corpus's or of its traffic's plain words."""

from pathlib import Path

import numpy as np

from slotgauge._files import written_atomically
from slotgauge._members.pretrained.embedding import embed_sentences
from slotgauge._members.pretrained.hub import find
from slotgauge._workflow.stages.plain_sentences import plain_sentences


def run(kind: str, source: Path, encoder: dict[str, str], out: Path) -> None:
    table = embed_sentences(plain_sentences(kind, source), find(encoder["model"]))
    with written_atomically(out) as scratch:
        np.save(scratch, table)
