"""The one rule that keeps a reference from being scored against itself.

If a file holds a field that could be the prediction, and it was not the one read, the file is
refused and the field is named. A field cannot be the prediction if it repeats the reference or the
field that was read, or if it is named like a reference beside one named like a prediction.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.fields.label_fields import (
    LabelField,
    names_a_prediction,
    names_a_reference,
    plainly_names_a_prediction,
)
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.intent_fields import IntentField, intent_field, known_intents
from slotgauge._io.outputs.intents import IntentsGiven, place_intents
from slotgauge._io.outputs.passages import Output, about, excess, read_output
from slotgauge._io.outputs.placing import place
from slotgauge._io.reading import read
from slotgauge._model.answers import Answer, repeats
from slotgauge._model.corpus import Corpus, Repair, Utterance, slots_in
from slotgauge._model.tasks import tested

_MOST_RIVALS_READ = 4


class Placed(NamedTuple):
    """A system's answers, one for each utterance of `reference`."""

    reference: Sequence[Utterance]
    answers: list[Answer]
    repairs: list[Repair]
    options: ReadOptions  # with which it was read
    given: IntentsGiven = IntentsGiven()


class _Rival(NamedTuple):
    field: LabelField
    why_unreadable: str | None


def read_prediction(
    path: Path, corpus: Corpus, options: ReadOptions, test_split_only: bool = False
) -> Placed:
    """Put a file on the whole corpus if it covers all of it, and otherwise on the test split."""
    slots = frozenset(slots_in(corpus.utterances))
    known = known_intents(corpus.utterances)
    options, field = _with_its_intents(path, options, corpus)
    output = read_output(path, options, slots)
    placed = _placed(path, corpus, output, options, test_split_only)
    if (slots or not known) and not _was_asked_for(output.field_read, options):
        _refuse_rivals(path, corpus, output, placed, test_split_only)
    passages = about(placed.reference, output.passages)
    given = place_intents(placed.reference, passages, field, known, _holds_the_reference(output))
    if known and not slots and given.intents is None:
        why = given.notes[0].kind if given.notes else "it has no intents"
        raise SlotgaugeError(f"{path}: {why}. The reference has no spans to score instead.")
    return placed._replace(repairs=[*placed.repairs, *given.notes], given=given)


def _with_its_intents(
    path: Path, options: ReadOptions, corpus: Corpus
) -> tuple[ReadOptions, IntentField]:
    if not any(utterance.intent for utterance in corpus.utterances):
        return options, IntentField()
    if not slots_in(corpus.utterances):  # the intent is then all that a prediction can be
        options = replace(options, key=None, intent_key=options.intent_key or options.key)
    field = intent_field(options.source(path), corpus, options.intent_key)
    return replace(options, intent_key=field.name), field


def _holds_the_reference(output: Output) -> bool:
    is_named = output.field_read is not None and names_a_prediction(output.field_read.name)
    return is_named or any(field.is_certain for field in output.fields_unread)


def _refuse_rivals(
    path: Path, corpus: Corpus, output: Output, placed: Placed, test_split_only: bool
) -> None:
    slots, options = frozenset(slots_in(corpus.utterances)), placed.options
    repeats_reference = repeats(placed.answers, placed.reference)
    rivals: list[_Rival] = []
    for field in _candidates(output, repeats_reference):
        if len(rivals) == _MOST_RIVALS_READ:
            break
        if field.option is None:
            rivals.append(_Rival(field, "It is not read where it stands."))
            continue
        try:
            other = read_output(path, _taking(field, options), slots)
            answers = _placed(path, corpus, other, options, test_split_only).answers
        except SlotgaugeError as error:
            rivals.append(_Rival(field, f"It cannot be read as it is: {error}"))
            continue
        if answers != placed.answers and not repeats(answers, placed.reference):
            rivals.append(_Rival(field, None))
    if rivals:
        raise _refusal(path, output.field_read, rivals, repeats_reference)


def read_own_reference(path: Path, options: ReadOptions, predicted: ReadOptions) -> Corpus:
    """Read the reference from a file that also holds a prediction, as conlleval's input does."""
    if corpus := _with_intents_alone(path, options, predicted):
        return corpus
    output = read_output(path, predicted, frozenset())
    taken = output.field_read
    if options.columns:
        if taken and taken.columns == options.columns.replace(" ", ""):
            problem = f"{taken} cannot be both the reference and the prediction."
            raise SlotgaugeError(f"{path}: {problem} Name another with --prediction-columns.")
        return read(path, options)
    others = [field for field in output.fields_unread if field.option]
    named = [field for field in others if names_a_reference(field.name)]
    references = named or [field for field in others if field.is_certain]
    if taken and len(references) == 1 and _is_the_prediction(taken, references[0], predicted):
        return read(path, _taking(references[0], options))
    raise SlotgaugeError(f"{path}: {_which_is_which(taken, others)}")


def _with_intents_alone(path: Path, options: ReadOptions, predicted: ReadOptions) -> Corpus | None:
    """Return the reference, if the file has intents, a prediction of them, and no spans."""
    try:
        corpus = read(path, options)
    except SlotgaugeError:  # reading it as a prediction gives the better message
        return None
    known = known_intents(corpus.utterances)
    if not known or slots_in(corpus.utterances):
        return None
    _, field = _with_its_intents(path, predicted, corpus)
    return corpus if field.is_plainly_predicted or field.rivals else None


def _is_the_prediction(field: LabelField, reference: LabelField, options: ReadOptions) -> bool:
    if _was_asked_for(field, options) or names_a_prediction(field.name):
        return True
    has_no_header = field.name.isdecimal() and reference.name.isdecimal()
    return has_no_header and int(field.name) > int(reference.name)


def _which_is_which(taken: LabelField | None, others: Sequence[LabelField]) -> str:
    if taken is None or not others:
        return "it holds one set of labels. Give the reference and the prediction as two files."
    fields = [taken, *([field for field in others if field.is_certain] or others)[:3]]
    question = (
        f"which of {' and '.join(map(str, fields))} is the reference, and which the prediction?"
    )
    if taken.columns:
        word = taken.columns.partition(",")[0]
        options = f"--columns {word},N for one and --prediction-columns {word},N for the other"
        return f"{question} Give {options}."
    return f"{question} Name one `reference` and the other `prediction`."


def _placed(
    path: Path, corpus: Corpus, output: Output, options: ReadOptions, test_split_only: bool
) -> Placed:
    covers_corpus = excess(corpus.utterances, output.passages) == 0
    reference = corpus.utterances if covers_corpus and not test_split_only else tested(corpus)
    if not reference:
        raise SlotgaugeError("The reference has no test utterances, so there is nothing to score.")
    answers, notes = place(reference, about(reference, output.passages), str(path))
    notes += _unknown_slots(corpus, output)
    return Placed(reference, answers, sorted(output.repairs + notes, key=lambda r: r.line), options)


def _unknown_slots(corpus: Corpus, output: Output) -> list[Repair]:
    """A system that names its slots in another way scores 0, and its owner should learn why."""
    known = set(slots_in(corpus.utterances))
    return [
        Repair("slot that the reference lacks", passage.file, passage.entry.line, slot)
        for passage in output.passages
        for slot in passage.slots
        if slot not in known
    ]


def _was_asked_for(field: LabelField | None, options: ReadOptions) -> bool:
    """An option that means nothing for this file's format has not said which field it is."""
    if field is None:
        return False
    return field.name == options.key or bool(field.columns and options.columns)


def _candidates(output: Output, repeats_reference: bool) -> list[LabelField]:
    """A field that merely has the shape of labels counts only if the one read is the reference."""
    name = output.field_read.name if output.field_read else ""
    if plainly_names_a_prediction(name) or (names_a_prediction(name) and not repeats_reference):
        return [f for f in output.fields_unread if f.is_certain and not names_a_reference(f.name)]
    return [field for field in output.fields_unread if field.is_certain or repeats_reference]


def _taking(field: LabelField, options: ReadOptions) -> ReadOptions:
    return replace(options, columns=field.columns, key=field.key)


def _refusal(
    path: Path, read: LabelField | None, rivals: Sequence[_Rival], repeats_reference: bool
) -> SlotgaugeError:
    """The advice never points at a field that repeats the reference, or that cannot be read."""
    names = " or ".join(str(rival.field) for rival in rivals)
    readable = [rival.field for rival in rivals if not rival.why_unreadable]
    if repeats_reference:
        problem = (
            f"{read or 'the file read'} repeats the reference, and {names} could be the prediction."
        )
    else:
        problem = f"{names} could be the prediction, as well as {read or 'the file read'}."
        readable += [read] if read and read.option else []
    advice = " ".join(f"To score {field}, give {field.option}." for field in readable)
    if not advice:
        [(field, why_unreadable), *_] = rivals
        then = f"Then give {field.option}." if field.option else "Give it as a file of its own."
        advice = f"{why_unreadable} {then} If it is no prediction, remove it."
    place_in_file = path if path.is_dir() else f"{path}:{rivals[0].field.line}"
    return SlotgaugeError(f"{place_in_file}: {problem} {advice}")
