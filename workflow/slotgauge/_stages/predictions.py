"""A tagger's output on disk: an .npz file that needs no pickle."""

from pathlib import Path

import numpy as np

from slotgauge._files import whole
from slotgauge._taggers.protocol import Prediction

VERSION = 1


def save(prediction: Prediction, path: Path) -> None:
    numbers = {label: number for number, label in enumerate(prediction.labels)}
    with whole(path) as scratch:
        np.savez(
            scratch,
            version=VERSION,
            labels=np.array(prediction.labels),
            tags=np.array([numbers[tag] for tag in prediction.tags], dtype=np.int16),
            probabilities=prediction.probabilities.astype(np.float16),
        )


def load_tags(path: Path) -> list[str]:
    with np.load(path) as stored:
        return list(stored["labels"][stored["tags"]].tolist())


def load(path: Path) -> Prediction:
    with np.load(path) as stored:
        return Prediction(load_tags(path), stored["labels"].tolist(), stored["probabilities"])
