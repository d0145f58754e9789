"""The parts of a corpus with no splits that may be splits under other names."""

import os
from collections import defaultdict
from pathlib import Path

from slotgauge._io.reading import RASA_FORMATS
from slotgauge._io.split_names import split_named_by
from slotgauge._model.corpus import SPLITS, Corpus, Utterance


def unnamed_splits(corpus: Corpus) -> dict[str, list[Utterance]]:
    """Return the utterances of each file or folder, if the corpus is made of two or three.

    More would be documents. Rasa's files go by intent or by topic, and Rasa trains on them all.
    """
    is_rasa = not RASA_FORMATS.isdisjoint(str(corpus.format).split(", "))
    if is_rasa or any(u.split or not u.origin for u in corpus.utterances):
        return {}
    by_file: dict[str, list[Utterance]] = defaultdict(list)
    for utterance in corpus.utterances:
        by_file[utterance.origin.file if utterance.origin else ""].append(utterance)
    if len(by_file) < 2:
        return {}
    top = os.path.commonpath([os.path.normpath(Path(file).absolute()) for file in by_file])
    parts: dict[str, list[Utterance]] = defaultdict(list)
    for file, utterances in by_file.items():
        parts[Path(os.path.relpath(file, top)).parts[0]] += utterances
    are_of_one_split = {split_named_by(Path(name)) for name in parts} in [{s} for s in SPLITS]
    return {} if are_of_one_split or len(parts) > len(SPLITS) else dict(sorted(parts.items()))
