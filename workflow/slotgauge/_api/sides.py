"""A reference and systems' outputs on it, from files or from memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from slotgauge._api.answer_lists import answer_records, are_paths, as_a_list, covered
from slotgauge._api.arguments import Data
from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.given_keys import with_keys_divided
from slotgauge._io.in_memory import in_memory, is_tags_alone, paths_in, read_given
from slotgauge._io.options import AS_RECOGNISED, ReadOptions, as_keys
from slotgauge._io.outputs.choosing import PredictionFile, read_both, read_prediction
from slotgauge._io.outputs.intent_fields import labels_beside_a_prediction
from slotgauge._io.outputs.passages import passage_of, passages_about
from slotgauge._io.outputs.placing import on_reference
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Repair, Utterance
from slotgauge._model.outputs import SystemOutput, Value


class Sides(NamedTuple):
    """`runs` are by system, and then by the path or the name that stands for each in messages."""

    corpus: Corpus
    runs: dict[str, dict[str, PredictionFile]]
    reading: ReadOptions  # of the reference

    @property
    def by_source(self) -> dict[str, PredictionFile]:
        return {source: run for its in self.runs.values() for source, run in its.items()}

    @property
    def reference(self) -> Sequence[Utterance]:
        """The utterances that the outputs are about: the whole corpus, or its test split."""
        first, *others = self.by_source.values()
        if any(len(other.reference) != len(first.reference) for other in others):
            raise SlotgaugeError(
                "Some outputs cover the whole corpus, and others its test split. Give the test "
                "split alone as the reference, or outputs that all cover the same."
            )
        return first.reference


def read_sides(
    reference: Data,
    predictions: Mapping[str, Data] | None,
    reading: ReadOptions = AS_RECOGNISED,
    fields: tuple[str | None, str | None, str | None] = (None, None, None),
) -> Sides:
    """With no `predictions`, the reference holds one beside its labels.

    `fields` are a prediction's columns, its key and its intent's key.
    """
    reference = as_a_list(reference)
    predictions = predictions and {name: as_a_list(data) for name, data in predictions.items()}
    try:
        return _sides(reference, predictions, reading, fields)
    except SlotgaugeError:
        if not (key := _key_of_intents(reference, reading)):
            raise
    reading = replace(reading, keys=as_keys(reading.named_keys | {"intent": key}))
    if predictions and len(predictions) > 1:
        predictions = _with_own_prediction(reference, predictions)
    return _sides(reference, predictions, reading, fields)


def _key_of_intents(reference: Data, reading: ReadOptions) -> str | None:
    """A table of results often calls its intents `label`, which a corpus may not."""
    if reading.named_keys.keys() & {"intent", "labels"} or reading.columns:
        return None
    try:
        if isinstance(reference, str | PathLike):
            return labels_beside_a_prediction(Source.at(Path(reference), reading))
        return labels_beside_a_prediction(Source.at(*in_memory(reference, "reference", reading)))
    except SlotgaugeError:  # the first error says more
        return None


def _with_own_prediction(reference: Data, predictions: Mapping[str, Data]) -> Mapping[str, Data]:
    """Of several such tables, the first is the reference and also one of the systems."""
    if not isinstance(reference, str | PathLike):
        return predictions
    paths = [path for data in predictions.values() if are_paths(data) for path in paths_in(data)]
    is_among_them = Path(reference).resolve() in [path.resolve() for path in paths]
    return predictions if is_among_them else {str(reference): reference, **predictions}


def _sides(
    reference: Data,
    predictions: Mapping[str, Data] | None,
    reading: ReadOptions,
    fields: tuple[str | None, str | None, str | None],
) -> Sides:
    if predictions is None:
        return _in_one(reference, reading, reading.for_predictions(*fields))
    if not predictions:
        raise SlotgaugeError("Give at least one system's predictions.")
    if reading.keys:
        reading = _with_keys_divided(reading, reference, predictions)
    for_predictions = reading.for_predictions(*fields)
    corpus = _corpus(reference, reading)
    if not corpus.utterances:
        name = reference if isinstance(reference, str | PathLike) else "The reference"
        raise SlotgaugeError(f"{name} has no utterances, so there is nothing to score.")
    runs = {name: _runs(corpus, data, name, for_predictions) for name, data in predictions.items()}
    return Sides(corpus, runs, reading)


def have_words(utterances: Sequence[Utterance]) -> bool:
    return any(any(utterance.words) for utterance in utterances)


def _with_keys_divided(
    reading: ReadOptions, reference: Data, predictions: Mapping[str, Data]
) -> ReadOptions:
    contents: dict[Path, bytes] = {}

    def paths_of(data: Data, name: str) -> list[Path]:
        if are_paths(data):
            return paths_in(data)
        is_a_list = isinstance(data, list | tuple)
        path, options = in_memory({"": data} if is_a_list else data, name, reading)
        contents.update(options.contents)
        return [path]

    own = paths_of(reference, "reference")
    theirs = [path for name, data in predictions.items() for path in paths_of(data, f"of {name}")]
    return replace(with_keys_divided(replace(reading, contents=contents), own, theirs), contents={})


def _in_one(data: Data, reading: ReadOptions, for_predictions: ReadOptions) -> Sides:
    if isinstance(data, str | PathLike):
        path, options = Path(data), reading
    else:
        path, options = in_memory(data, "reference", reading)
    corpus, run = read_both(path, options, replace(for_predictions, encoding=options.encoding))
    return Sides(corpus, {str(path): {str(path): run}}, reading)


def _corpus(data: Data, reading: ReadOptions) -> Corpus:
    is_for_a_reader = isinstance(data, Corpus) or paths_in(data)
    utterances = None if is_for_a_reader else _utterances(data, "reference")
    if utterances is None:
        return read_given(data, "reference", reading)
    return Corpus(tuple(replace(utterance, split=None) for utterance in utterances))


def _runs(corpus: Corpus, data: Data, name: str, options: ReadOptions) -> dict[str, PredictionFile]:
    answers = answer_records(corpus, data, name)
    paths = [] if answers else paths_in(data)
    found = None if paths or answers else _utterances(data, name)
    if found is not None:
        reference = covered(corpus, len(found))
        return {name: PredictionFile(reference, *_output(reference, found, name), options)}
    if not have_words(corpus.utterances):
        raise SlotgaugeError(f"{name}: the reference has no words, so give lists of tags.")
    if len({path.resolve() for path in paths}) < len(paths):
        raise SlotgaugeError(f"{name}: a file is given twice. Name it once.")
    if paths:
        return {str(path): read_prediction(path, corpus, options) for path in paths}
    path, options = in_memory(answers or data, name, options)
    return {name: read_prediction(path, corpus, options)}


def _utterances(data: Data, name: str) -> list[Utterance] | None:
    """Lists of tags become utterances whose words are empty. Other data needs a reader: None."""
    if isinstance(data, Corpus):
        return list(data.in_normal_form().utterances)
    if isinstance(data, Mapping) or hasattr(data, "features") or hasattr(data, "columns"):
        return None
    items = list(data)
    if all(isinstance(item, Utterance) for item in items):
        return [item.in_normal_form() for item in items]
    if not is_tags_alone(items) and not all(isinstance(item, str) for item in items):
        return None
    if any(isinstance(tags, str) or not all(isinstance(t, str) for t in tags) for tags in items):
        raise SlotgaugeError(f"{name}: expected a list of tag names for each utterance.")
    rows = [
        TagRow([""] * len(tags), [list(tags)], [number] * max(len(tags), 1))
        for number, tags in enumerate(items, start=1)
    ]
    entries = decode(Source.at(Path(name)), rows)
    return [
        Utterance(tuple(e.words), tuple(e.spans), line=e.line).in_normal_form() for e in entries
    ]


def _on_spaced_words(reference: Sequence[Utterance], found: list[Utterance]) -> list[Utterance]:
    """Tags alone may be for `text.split()`, which leaves punctuation on its words."""
    counts = [len(u.words) for u in found]
    if have_words(found) or counts == [len(u.words) for u in reference]:
        return found
    spaced = [tuple(u.text.split()) for u in reference]
    if counts != list(map(len, spaced)):
        return found
    return [replace(u, words=words) for u, words in zip(found, spaced, strict=True)]


def _output(
    reference: Sequence[Utterance], found: list[Utterance], name: str
) -> tuple[SystemOutput, list[Repair]]:
    found = _on_spaced_words(reference, found)
    has_same_words = [u.words for u in found] == [u.words for u in reference]
    if not has_same_words and have_words(reference) and have_words(found):
        passages = [passage_of(utterance, name) for utterance in found if utterance.text.strip()]
        return on_reference(reference, passages_about(reference, passages), name)
    if len(found) != len(reference):
        raise SlotgaugeError(f"{name}: {len(found)} utterances, not {len(reference)}.")
    for number, (right, given) in enumerate(zip(reference, found, strict=True), start=1):
        if len(given.words) != len(right.words):
            counts = f"{len(given.words)} tags for {len(right.words)} words"
            raise SlotgaugeError(f"{name}: utterance {number} has {counts}.")
    output = SystemOutput.of_labels(found)
    if any(utterance.values for utterance in found):
        output = output._replace(values=[tuple(starmap(Value, u.values or ())) for u in found])
    have_intents = any(u.intent for u in reference) and any(u.intent for u in found)
    return output if have_intents else output._replace(intents=None), []
