"""Which field of a system's output holds its intents. As with spans, it is never guessed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from slotgauge._io.answers.names import names_a_tool, names_arguments
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.discovery.unsupported import refuse_binary_format
from slotgauge._io.fields.names import names_a_reference
from slotgauge._io.formats.rows.header import find_table, rows_under
from slotgauge._io.formats.table import reader
from slotgauge._io.outputs.row_containers import records_in, without_broken_lines
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.intents import intent_counts, normal_intent, parts_of
from slotgauge._model.scope import NO_SCOPE
from slotgauge._model.tasks import tested

_USUAL = ("intent", "intents")
_PREDICTION = re.compile(r"pred(?!icate)|hyp(?!h|er)|guess", re.IGNORECASE)
_NOT_THE_CHOICE = re.compile(r"top|rank|n_?best|conf|score|prob|logit|correct", re.IGNORECASE)
_PLAINLY_THE_REFERENCE = re.compile(r"gold|tru(?:e|th)|expected|reference|target", re.IGNORECASE)
_COMMENT = re.compile(r"^# *([\w.-]+) *[=:] *(.*?) *$", re.MULTILINE)
_VALUES_LOOKED_AT, _MOST_WORDS_IN_AN_INTENT = 200, 4


class IntentField(NamedTuple):
    """`name` is None for the format's usual place. `rivals` could hold the prediction as well.

    So could `other_labels`, but only if the field that is read turns out to repeat the reference.
    """

    name: str | None = None
    is_plainly_predicted: bool = False
    rivals: tuple[str, ...] = ()
    other_labels: tuple[str, ...] = ()
    may_be_a_response: bool = False  # whether a platform's response could hold them instead


def intent_field(source: Source, reference: Corpus, asked: str | None) -> IntentField:
    """`asked` is a field that the user named."""
    if source.path.is_dir() or source.path.suffix == ".spacy":  # they have one place for intents
        return IntentField(is_plainly_predicted=bool(asked))
    fields, has_slots = _fields(source), bool(slots_in(reference.utterances))
    has_objects = any(_is_an_object(v) for its in fields.values() for v in its[:_VALUES_LOOKED_AT])
    if asked:
        if asked not in fields and re.split(r"[.\[]", asked)[0] not in fields:
            raise source.error(None, f"it has no key or column {asked!r}. Check the option.")
        return IntentField(asked, is_plainly_predicted=True, may_be_a_response=has_objects)

    said = {name: list(map(_intent_in, values)) for name, values in fields.items()}
    said = {name: values for name, values in said.items() if not _NOT_THE_CHOICE.search(name)}
    known = known_intents(reference.utterances)
    holding = [name for name in said if _holds_intents(name, said[name], known, has_slots)]
    in_order = sorted(holding, key=lambda name: (not _PREDICTION.search(name), name not in _USUAL))
    possible = [name for name in in_order if not _PLAINLY_THE_REFERENCE.search(name)]
    if not (taken := next(iter(possible + holding), None)):
        return IntentField(may_be_a_response=True)
    as_labelled = [intent_counts(part) for part in (reference.utterances, tested(reference))]
    rivals = [
        name
        for name in possible
        if said[name] != said[taken] and Counter(filter(None, said[name])) not in as_labelled
    ]
    others = [name for name in said if name not in holding and _could_be_labels(name, said[name])]
    is_plain = bool(_PREDICTION.search(taken)) or any(map(_has_confidence, fields[taken]))
    is_plain |= names_a_tool(taken) and any(map(names_arguments, fields))  # the row is a call
    holds_names = _PREDICTION.search(taken) and not any(isinstance(v, dict) for v in fields[taken])
    other_labels = () if has_slots else tuple(others)
    return IntentField(
        taken, is_plain, tuple(rivals), other_labels, has_objects and not holds_names
    )


def labels_beside_a_prediction(source: Source) -> str | None:
    """Return the one field that is named like a reference, if a prediction has its values.

    Alone, a field such as `label` could hold anything. Beside such a prediction, it holds intents.
    """
    if source.path.is_dir():
        return None
    fields = {name: list(map(_intent_in, values)) for name, values in _fields(source).items()}
    references = [n for n in fields if names_a_reference(n) and any(fields[n])]
    if len(references) != 1 or any(map(is_plainly_a_tag, set(labels := fields[references[0]]))):
        return None
    known = {part for label in set(labels) if label for part in parts_of(label)}
    predictions = (n for n in fields if _PREDICTION.search(n) and not _NOT_THE_CHOICE.search(n))
    is_beside = any(_are_mostly_known(fields[name], known) for name in predictions)
    return references[0] if is_beside else None


def names_the_reference(field: IntentField) -> bool:
    return bool(_PLAINLY_THE_REFERENCE.search(field.name or "")) and not field.is_plainly_predicted


def known_intents(utterances: Iterable[Utterance]) -> set[str]:
    return {part for intent in intent_counts(utterances) for part in parts_of(intent)}


def _holds_intents(name: str, values: list[str], known: set[str], has_slots: bool) -> bool:
    may_be_of_spans = has_slots or re.search(r"(?i)tag|slot|entit|span", name)
    if _PREDICTION.search(name) and ("intent" in name.lower() or not may_be_of_spans):
        return True
    names = list(filter(None, values))[:_VALUES_LOOKED_AT]
    if name.lower() in _USUAL:
        return bool(names)
    return _could_be_labels(name, names) and _are_mostly_known(names, known)


def _are_mostly_known(values: list[str], known: set[str]) -> bool:
    """A fallback is known too, since much of real traffic may end there."""
    names, known = list(filter(None, values)), {name.casefold() for name in known}
    are_known = [known.issuperset(parts_of(one.casefold())) for one in names]
    fallbacks = sum(NO_SCOPE.is_out(n) for n, its in zip(names, are_known, strict=True) if not its)
    return 2 * sum(are_known) > len(names) - fallbacks


def _could_be_labels(name: str, values: list[str]) -> bool:
    is_a_role = re.search(r"(?i)^(?:text|split|partition|group|unnamed.*|index|)$|id$", name)
    is_short = all(len(value.split()) <= _MOST_WORDS_IN_AN_INTENT for value in values)
    return any(values) and is_short and not is_a_role


def _is_an_object(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, str) and value.startswith("{"))


def _has_confidence(value: Any) -> bool:
    return isinstance(value, dict) and bool(value.keys() & {"confidence", "score"})


def _intent_in(value: Any) -> str:
    if isinstance(value, dict):
        return _intent_in(value.get("intent", value.get("name", value.get("label"))))
    if isinstance(value, list):
        return _intent_in("#".join(value)) if all(isinstance(item, str) for item in value) else ""
    is_a_name = isinstance(value, str | int) and not isinstance(value, bool)
    return (normal_intent(str(value).replace("<div>", "#")) or "") if is_a_name else ""


def _fields(source: Source) -> dict[str, list[Any]]:
    """Return the values of each key, column or comment."""
    pairs: Iterable[tuple[str, Any]]
    refuse_binary_format(source.file)
    source = without_broken_lines(source)
    if records := records_in(source):
        pairs = (pair for record in _examples(records) for pair in record.items())
    elif found := find_table(source):
        rows = (map(parsed_cell, row.cells) for row in rows_under(source, found[0]))
        pairs = (pair for cells in rows for pair in zip(found[0].names, cells, strict=False))
    else:
        pairs = reader.named_cells(source) or _COMMENT.findall(source.file.text)
    fields = defaultdict(list)
    for name, value in pairs:
        fields[name].append(value)
    return dict(fields)


def _examples(records: Sequence[Record]) -> list[dict[str, Any]]:
    match records:
        case [{"rasa_nlu_data": {"common_examples": list(examples)}}]:
            return [example for example in examples if isinstance(example, dict)]
    return list(records)
