"""`score` and `compare`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from slotgauge._api.arguments import Data
from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.in_memory import in_memory, is_tags_alone, read_given
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._io.outputs.passages import passage_of, passages_about
from slotgauge._io.outputs.placing import on_reference
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring import comparison
from slotgauge._scoring.scores import Scores, score_output


def score(reference: Data, predicted: Data) -> Scores:
    """Compare sets of spans. A side may also be a list of tags for each utterance."""
    right = reference_of(reference)
    return score_output(right, _output(right, predicted, "predicted"))


def compare(
    reference: Data, predictions: Mapping[str, Data], *, unit: str | None = None
) -> dict[str, Any]:
    """Return what `slotgauge score --json` finds of several systems: intervals and tests."""
    right = reference_of(reference)
    outputs = outputs_of(right, predictions)
    if not _have_words(right):  # or all utterances of one length would be taken for copies
        right = [replace(u, words=(str(n),) * len(u.words)) for n, u in enumerate(right)]
    has_intents = any(utterance.intent for utterance in right)
    systems = {
        name: [one if has_intents and any(one.intents or ()) else one._replace(intents=None)]
        for name, one in outputs.items()
    }
    return comparison.compare(right, systems, {}, unit)


def reference_of(data: Data) -> list[Utterance]:
    data = list(data) if isinstance(data, Iterator) else data
    utterances = _utterances(data, "reference")
    if utterances is None:
        utterances = list(read_given(data, "reference", ReadOptions()).utterances)
    if not utterances:
        raise SlotgaugeError("The reference has no utterances, so there is nothing to score.")
    return utterances


def _utterances(data: Data, name: str) -> list[Utterance] | None:
    """Lists of tags become utterances whose words are empty. Other data needs a reader: None."""
    if isinstance(data, Corpus):
        return list(data.in_normal_form().utterances)
    if (
        isinstance(data, str | PathLike | Mapping)
        or hasattr(data, "features")
        or hasattr(data, "columns")
    ):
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


def outputs_of(
    reference: list[Utterance], predictions: Mapping[str, Data]
) -> dict[str, SystemOutput]:
    if not predictions:
        raise SlotgaugeError("Give at least one system's predictions.")
    return {name: _output(reference, given, name) for name, given in predictions.items()}


def _output(reference: list[Utterance], output: Data, name: str) -> SystemOutput:
    output = list(output) if isinstance(output, Iterator) else output
    found = _utterances(output, name)
    if found is None and _have_words(reference):
        is_a_file = isinstance(output, str | PathLike)
        path, options = (
            (Path(output), ReadOptions()) if is_a_file else in_memory(output, name, ReadOptions())
        )
        unsplit = Corpus(tuple(replace(utterance, split=None) for utterance in reference))
        return read_prediction(path, unsplit, options).output
    if found is None:
        raise SlotgaugeError(f"{name}: the reference has no words, so give lists of tags.")
    has_same_words = [u.words for u in found] == [u.words for u in reference]
    if not has_same_words and _have_words(reference) and _have_words(found):
        passages = [passage_of(utterance, name) for utterance in found if utterance.text.strip()]
        return on_reference(reference, passages_about(reference, passages), name)[0]
    if len(found) != len(reference):
        raise SlotgaugeError(f"{name}: {len(found)} utterances, not {len(reference)}.")
    for number, (right, given) in enumerate(zip(reference, found, strict=True), start=1):
        if len(given.words) != len(right.words):
            counts = f"{len(given.words)} tags for {len(right.words)} words"
            raise SlotgaugeError(f"{name}: utterance {number} has {counts}.")
    return SystemOutput.of_labels(found)


def _have_words(utterances: Sequence[Utterance]) -> bool:
    return any(any(utterance.words) for utterance in utterances)
