"""The files that a corpus was read from, which hold more than its utterances do."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.formats.rasa.training_data import (
    FORMATS,
    LabelledExample,
    TrainingData,
    training_data,
)
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read_file
from slotgauge._io.writing.writers import rasa_example
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import flat_view, in_order


def originals(paths: Sequence[Path], options: ReadOptions) -> list[FileRead]:
    """Read each file again, including those with no utterance, such as Rasa's lookup tables."""
    files = dict.fromkeys(part.path for path in paths for part in contents_of(path).parts)
    return [read_file(file, options) for file in files]


def for_rasa(
    utterances: Sequence[Utterance], reads: Sequence[FileRead], flatten: bool = False
) -> TrainingData:
    """Return the utterances with all that Rasa's own files say of them, and all else in those."""
    by_file = {str(r.source.path): training_data(r) for r in reads if r.format in FORMATS}
    examples = list(_examples(utterances, by_file))
    return TrainingData(
        list(map(_flattened, examples)) if flatten else examples,
        list(dict.fromkeys(one for data in by_file.values() for one in data.word_lists)),
        [section for data in by_file.values() for section in data.sections],
    )


def _examples(
    utterances: Sequence[Utterance], by_file: dict[str, TrainingData]
) -> Iterator[LabelledExample]:
    """A long example is read as several sentences, and is written once."""
    written = set()
    for utterance in utterances:
        origin = utterance.origin
        if not origin or origin.file not in by_file:
            yield rasa_example(utterance.as_written())
        elif (origin.file, origin.record) not in written:
            written.add((origin.file, origin.record))
            yield by_file[origin.file].examples[origin.record]


def _flattened(example: LabelledExample) -> LabelledExample:
    fields = dict(example.entities)
    kept = flat_view(in_order(fields))
    return example._replace(entities=[(span, fields[span] | {"value": None}) for span in kept])
