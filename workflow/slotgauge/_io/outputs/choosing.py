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
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.given_columns import share_a_layer
from slotgauge._io.fields.names import (
    names_a_prediction,
    names_a_reference,
    plainly_names_a_prediction,
)
from slotgauge._io.given_keys import with_keys_of
from slotgauge._io.options import ReadOptions, as_keys
from slotgauge._io.outputs.files import PassagesRead, read_passages, read_responses
from slotgauge._io.outputs.intent_fields import IntentField, intent_field, known_intents
from slotgauge._io.outputs.intents import read_intents, with_confidences
from slotgauge._io.outputs.matching import Match, match
from slotgauge._io.outputs.passages import Passage, excess, has_same_words, passages_about
from slotgauge._io.outputs.placing import placed
from slotgauge._io.outputs.wrong_files import refuse_wrong_file, repeats
from slotgauge._io.reading import read
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Repair, Utterance, slots_in, unspaced
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import are_flat, outermost
from slotgauge._model.tasks import tested

_MOST_RIVALS_READ = 4


class PredictionFile(NamedTuple):
    """A file of predictions as it was read. `output` is about the utterances of `reference`."""

    reference: Sequence[Utterance]
    output: SystemOutput
    repairs: list[Repair]
    options: ReadOptions  # with which it was read
    matched: Match | None = None  # its passages, unless it was given as utterances
    intents_may_be_copied: bool = False

    @property
    def repeats_reference(self) -> bool:
        return repeats(self.reference, self.output)


class _Rival(NamedTuple):
    field: LabelField
    why_unreadable: str | None


def read_prediction(
    path: Path, corpus: Corpus, options: ReadOptions, test_split_only: bool = False
) -> PredictionFile:
    """Put a file on the whole corpus if it covers all of it, and otherwise on the test split."""
    confidence_key = options.named_keys.get("confidence")
    options = _in_layers(path, corpus, with_keys_of(path, options))
    asked = options.intent_key or options.keys_by_role().get("intent") or options.key
    options, field = _with_its_intents(path, options, corpus)
    responses = read_responses(path, options, corpus, asked) if field.may_be_a_response else None
    in_file = responses or read_passages(path, options, corpus)
    if in_file.has_answered_intents:
        field = IntentField(is_plainly_predicted=True)
    found = _prediction(path, corpus, in_file, options, field, test_split_only)
    assert found.matched is not None
    key = field.name or (in_file.field_read and in_file.field_read.key) or "intent"
    output, notes = with_confidences(
        found.reference, found.matched, found.output, key, confidence_key
    )
    return found._replace(output=output, repairs=[*found.repairs, *notes])


def _prediction(
    path: Path,
    corpus: Corpus,
    in_file: PassagesRead,
    options: ReadOptions,
    field: IntentField,
    test_split_only: bool = False,
) -> PredictionFile:
    slots, known = slots_in(corpus.utterances), known_intents(corpus.utterances)
    found = _spans_on(corpus, path, in_file, options, test_split_only)
    has_rivals = in_file.fields_unread and not _was_asked_for(in_file.field_read, options)
    if has_rivals and (slots or not known):
        _refuse_rivals(path, corpus, in_file, found, test_split_only)
    assert found.matched is not None
    refuse_wrong_file(path, corpus, found.reference, found.matched.passages, found.output)
    has_wrong_spans = any(found.output.spans or ()) and not found.repeats_reference
    intents, notes, may_be_copied = read_intents(
        found.reference,
        found.matched,
        field,
        known,
        _holds_the_reference(in_file),
        has_wrong_spans,
        found.output.failed,
    )
    if known and not slots and intents is None:
        why = notes[0].kind if notes else "it has no intents"
        raise SlotgaugeError(f"{path}: {why}. The reference has no spans to score instead.")
    output = found.output._replace(intents=intents)
    if output.has_intents_alone and not in_file.has_place_for_spans:
        output = output._replace(spans=None, strays=None)
    return found._replace(
        output=output,
        repairs=[*found.repairs, *notes],
        intents_may_be_copied=may_be_copied,
    )


def _in_layers(path: Path, corpus: Corpus, options: ReadOptions) -> ReadOptions:
    """A file whose tags fill the reference's layers, and no other column, is read in them too.

    It is refused if its first layer is the reference's outer one and the rest differ: a flat
    tagger's file for conlleval looks the same.
    """
    if options.columns or options.key or "+" not in (options.reference_columns or ""):
        return options
    layered = replace(options, columns=options.reference_columns)
    try:
        whole = read_passages(path, layered, corpus)
    except SlotgaugeError:  # it is laid out in another way
        return options
    columns = (whole.field_read and whole.field_read.columns) or ""
    if "+" not in columns or any(field.is_certain for field in whole.fields_unread):
        return options
    if _spans_on(corpus, path, whole, layered, False).repeats_reference:
        return layered
    first_layer = read_passages(path, replace(options, columns=columns.partition("+")[0]), corpus)
    first = _spans_on(corpus, path, first_layer, options, False)
    pairs = zip(first.reference, first.output.spans or (), strict=True)
    is_a_copy = all(
        {*its} <= {*u.spans} and len(its) >= len(outermost(u.spans)) for u, its in pairs
    )
    if is_a_copy:
        last = f"{columns.partition(',')[0]},{columns.rpartition('+')[2]}"
        raise SlotgaugeError(
            f"{path}: its first column of tags repeats the reference, as in a file for conlleval. "
            f"To score the last, give --prediction-columns {last}. If several are layers of the "
            f"prediction, give --prediction-columns {columns}."
        )
    return layered


def _with_its_intents(
    path: Path, options: ReadOptions, corpus: Corpus
) -> tuple[ReadOptions, IntentField]:
    if not any(utterance.intent for utterance in corpus.utterances):
        return options, IntentField()
    asked = options.intent_key or options.keys_by_role().get("intent")
    if not slots_in(corpus.utterances):  # the intent is then all that a prediction can be
        options, asked = replace(options, key=None), asked or options.key
    field = intent_field(Source.at(path, options), corpus, asked)
    return replace(options, intent_key=field.name, names_intents=field.is_plainly_predicted), field


def _holds_the_reference(in_file: PassagesRead) -> bool:
    is_named = in_file.field_read is not None and names_a_prediction(in_file.field_read.name)
    return is_named or any(field.is_certain for field in in_file.fields_unread)


def _refuse_rivals(
    path: Path,
    corpus: Corpus,
    in_file: PassagesRead,
    found: PredictionFile,
    test_split_only: bool,
) -> None:
    options = found.options
    repeats_reference = found.repeats_reference
    rivals: list[_Rival] = []
    for field in _candidates(in_file, repeats_reference):
        if len(rivals) == _MOST_RIVALS_READ:
            break
        if field.option is None:
            rivals.append(_Rival(field, "It is not read where it stands."))
            continue
        try:
            unread = read_passages(path, _taking(field, options), corpus)
            other = _spans_on(corpus, path, unread, options, test_split_only)
        except SlotgaugeError as error:
            rivals.append(_Rival(field, f"It cannot be read as it is: {error}"))
            continue
        if other.output != found.output and not other.repeats_reference:
            rivals.append(_Rival(field, None))
    if rivals:
        is_nested = not all(are_flat(utterance.spans) for utterance in found.reference)
        raise _refusal(path, in_file.field_read, rivals, repeats_reference, is_nested)


def read_both(
    path: Path, options: ReadOptions, predicted: ReadOptions
) -> tuple[Corpus, PredictionFile]:
    """Read a file that holds both the reference and a prediction, as conlleval's input does."""
    predicted = replace(predicted, reference_columns=None)  # those hold the reference here
    of_the_reference = ("labels", "intent")
    named = {r: name for r, name in options.named_keys.items() if r not in of_the_reference}
    predicted = replace(predicted, keys=as_keys(named), contents=options.contents)
    try:
        in_file = read_passages(path, predicted, Corpus(()))
        corpus, field = _reference_beside(in_file, path, options, predicted)
    except SlotgaugeError:
        if not (of_intents := _with_intents_alone(path, options, predicted)):
            raise
        return of_intents, read_prediction(path, of_intents, predicted)
    if not slots_in(corpus.utterances):
        corpus = _with_intents_alone(path, options, predicted) or corpus
    if in_file.fields_unread != [field] or any(u.intent for u in corpus.utterances):
        # What the other fields hold is judged by the reference's labels, which are known only now.
        return corpus, read_prediction(path, corpus, predicted)
    alone = in_file._replace(fields_unread=[])
    return corpus, _prediction(path, corpus, alone, predicted, IntentField())


def _reference_beside(
    in_file: PassagesRead, path: Path, options: ReadOptions, predicted: ReadOptions
) -> tuple[Corpus, LabelField | None]:
    """Return the reference, and its field unless the options name that."""
    taken = in_file.field_read
    if options.columns:
        if "+" in options.columns and not (predicted.columns or predicted.key):
            raise SlotgaugeError(
                f"{path}: name the prediction's columns too, with --prediction-columns. If it "
                "holds one set of labels, give the reference and the prediction as two files."
            )
        if taken and taken.columns and share_a_layer(taken.columns, options.columns):
            problem = f"{taken} cannot be both the reference and the prediction."
            raise SlotgaugeError(f"{path}: {problem} Name another with --prediction-columns.")
        return read(path, options), None
    if key := options.named_keys.get("labels"):
        if taken is None or taken.name == key:
            problem = f"{key!r} cannot be both the reference and the prediction."
            raise SlotgaugeError(f"{path}: {problem} Name another with --prediction-key.")
        return read(path, options), None
    others = [field for field in in_file.fields_unread if field.option]
    named = [field for field in others if names_a_reference(field.name)]
    references = named or [field for field in others if field.is_certain]
    if taken and len(references) == 1 and _is_the_prediction(taken, references[0], predicted):
        corpus = read(path, _taking(references[0], options))
        repairs = tuple(repair for repair in corpus.repairs if repair.detail != str(taken))
        return replace(corpus, repairs=repairs), references[0]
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
    if field.is_plainly_predicted or field.rivals:
        return corpus
    return corpus if read_responses(path, predicted, corpus, None) else None


def _is_the_prediction(field: LabelField, reference: LabelField, options: ReadOptions) -> bool:
    if _was_asked_for(field, options) or names_a_prediction(field.name):
        return True
    has_no_header = field.name.isdecimal() and reference.name.isdecimal()
    return has_no_header and int(field.name) > int(reference.name)


def _which_is_which(taken: LabelField | None, others: Sequence[LabelField]) -> str:
    if taken is None or not others:
        return (
            "it holds one set of labels. Give the reference and the prediction as two files. If "
            "it has the right intents too, name their field with --keys intent=NAME."
        )
    fields = [taken, *([field for field in others if field.is_certain] or others)[:3]]
    question = (
        f"which of {' and '.join(map(str, fields))} is the reference, and which the prediction?"
    )
    if taken.columns:
        word = taken.columns.partition(",")[0]
        options = f"--columns {word},N for one and --prediction-columns {word},N for the other"
        return f"{question} Give {options}."
    return f"{question} Give --keys labels=NAME for one and --prediction-key NAME for the other."


def _spans_on(
    corpus: Corpus,
    path: Path,
    in_file: PassagesRead,
    options: ReadOptions,
    test_split_only: bool,
) -> PredictionFile:
    whole, passages = corpus.utterances, in_file.passages
    reference = whole if not test_split_only and _covers(corpus, passages) else tested(corpus)
    if not reference:
        raise SlotgaugeError("The reference has no test utterances, so there is nothing to score.")
    matched = match(reference, passages_about(reference, passages), str(path))
    spans, notes = placed(reference, matched)
    repairs = [*in_file.repairs, *matched.repairs, *notes, *_unknown_slots(corpus, in_file)]
    return PredictionFile(reference, spans, sorted(repairs, key=lambda r: r.line), options, matched)


def _covers(corpus: Corpus, passages: Sequence[Passage]) -> bool:
    """Whether an output is about the whole corpus, though it may lack some rows."""
    whole = corpus.utterances
    if has_same_words(whole, passages) or excess(whole, passages) == 0:
        return True
    if len({passage.split for passage in passages}) > 1:
        return False
    untested = {unspaced(u.text) for u in whole} - {unspaced(u.text) for u in tested(corpus)}
    return bool(untested) and 4 * sum(p.characters in untested for p in passages) > len(passages)


def _unknown_slots(corpus: Corpus, in_file: PassagesRead) -> list[Repair]:
    """A system that names its slots in another way scores 0, and its owner should learn why."""
    known = set(slots_in(corpus.utterances))
    return [
        Repair("slot that the reference lacks", passage.file, passage.entry.line, slot)
        for passage in in_file.passages
        for slot in passage.slots
        if slot not in known
    ]


def _was_asked_for(field: LabelField | None, options: ReadOptions) -> bool:
    """An option that means nothing for this file's format has not said which field it is."""
    if field is None:
        return False
    return field.name == options.key or bool(field.columns and options.columns)


def _candidates(in_file: PassagesRead, repeats_reference: bool) -> list[LabelField]:
    """A field that merely has the shape of labels counts only if the one read is the reference."""
    name = in_file.field_read.name if in_file.field_read else ""
    if plainly_names_a_prediction(name) or (names_a_prediction(name) and not repeats_reference):
        return [f for f in in_file.fields_unread if f.is_certain and not names_a_reference(f.name)]
    return [field for field in in_file.fields_unread if field.is_certain or repeats_reference]


def _taking(field: LabelField, options: ReadOptions) -> ReadOptions:
    return replace(options, columns=field.columns, key=field.key)


def _refusal(
    path: Path,
    read: LabelField | None,
    rivals: Sequence[_Rival],
    repeats_reference: bool,
    is_nested: bool,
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
    if is_nested and advice:
        example = (
            "--prediction-columns 1,2+3" if rivals[0].field.columns else "--prediction-key a+b"
        )
        advice += f" If several are layers of the prediction, join them, as in {example}."
    if not advice:
        [(field, why_unreadable), *_] = rivals
        then = f"Then give {field.option}." if field.option else "Give it as a file of its own."
        advice = f"{why_unreadable} {then} If it is no prediction, remove it."
    place_in_file = path if path.is_dir() else f"{path}:{rivals[0].field.line}"
    return SlotgaugeError(f"{place_in_file}: {problem} {advice}")
