"""An audit's folds as a file, by which an audit of the corrected corpus has the same ones."""

from dataclasses import replace
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._model.corpus import Corpus, Fold
from slotgauge._model.tasks import cross_validated


def save(corpus: Corpus, path: Path) -> None:
    write_json(path, [fold._asdict() for fold in corpus.folds], indent=None)


def with_folds_in(path: Path, corpus: Corpus) -> Corpus:
    remedy = "Remove `fold_file` to draw new ones."
    try:
        folds = tuple(Fold(**fold) for fold in read_json(path))
        tested = sorted(index for fold in folds for index in fold.test)
    except (TypeError, ValueError) as error:
        raise SlotgaugeError(f"{path} holds no folds. {remedy}") from error
    if tested != cross_validated(corpus):
        raise SlotgaugeError(f"{path} has the folds of another corpus. {remedy}")
    return replace(corpus, folds=folds)
