"""Checking what a judge answered. It is input like any other, whoever wrote it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.embedded import values_among_prose, without_wrapping
from slotgauge._io.answers.logs import Reply
from slotgauge._judge.subjects import Subjects
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent, parts_of
from slotgauge._model.spans import are_flat
from slotgauge._model.written_text import read_typed, with_brackets
from slotgauge._suspects.judged import Answer

_LONGEST_REASON, _LONGEST_REPLY = 500, 200_000
# Control characters, halves of surrogate pairs, and marks that turn the text after them round.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)
_NUMBER = re.compile(r"(\d*\.?\d+) ?(%?)")


class Checked(NamedTuple):
    """An answer stands without its correction. `fault` says why that was left out, if it was."""

    answer: Answer
    fault: str = ""


def fields_in(reply: Reply) -> Mapping[str, Any]:
    """Return the answer that a model wrote, among whatever else. Raise `Unreadable` if none."""
    if reply.failure:
        raise Unreadable(reply.failure)
    if len(reply.text) > _LONGEST_REPLY:
        raise Unreadable("it is far too long")
    values = values_among_prose(without_wrapping(reply.text))
    found = [value for value in values if isinstance(value, Mapping) and "wrong" in value]
    if len(found) != 1:
        raise Unreadable("it is not one JSON object with `wrong` in it")
    return found[0]


def checked(fields: Mapping[str, Any], subjects: Subjects, index: int) -> Checked:
    """Raise `Unreadable` if there is no probability."""
    why = fields.get("why")
    answer = Answer(
        _probability(fields["wrong"]), why=one_line(why) if isinstance(why, str) else ""
    )
    utterance = subjects.corpus.utterances[index]
    text, intent = fields.get("corrected"), fields.get("corrected_intent") or fields.get("intent")
    try:
        if not intent or intent == utterance.intent:
            # `corrected` may be an intent in place of a text with brackets.
            with suppress(Unreadable):
                intent, text = _intent(text, utterance, subjects), None
        if _is_given(text) and not subjects.slots and text != utterance.text:
            raise Unreadable(f"{text!r:.60} is no intent of this corpus")
        answer = answer._replace(
            corrected=_spans(text, utterance, subjects) if _is_given(text) else "",
            intent=_intent(intent, utterance, subjects) if _is_given(intent) else "",
        )
    except Unreadable as error:
        return Checked(answer, str(error))
    return Checked(answer)


def as_fields(answer: Answer) -> dict[str, Any]:
    """Return it as a judge would write it. What is stored so is checked again when it is used."""
    fields = {"corrected": answer.corrected, "corrected_intent": answer.intent, "why": answer.why}
    return {"wrong": answer.wrong} | {key: value for key, value in fields.items() if value}


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())[:_LONGEST_REASON]


def _is_given(value: object) -> bool:
    return value not in (None, "", "null")


def _probability(value: object) -> float:
    number = value
    if isinstance(value, str) and (match := _NUMBER.fullmatch(value.strip())):
        number = float(match[1]) / (100 if match[2] else 1)
    if not (isinstance(number, int | float) and 0 <= number <= 1):
        raise Unreadable(f"`wrong` should be a number from 0 to 1, not {value!r:.40}")
    return float(number)


def _spans(text: object, utterance: Utterance, subjects: Subjects) -> str:
    if not isinstance(text, str):
        raise Unreadable("`corrected` should be the text with brackets, as in `to [Oslo](city)`")
    spans = read_typed(text, utterance, slots=subjects.slots)
    if spans is None:
        raise Unreadable("it is not the whole utterance, with brackets around whole words")
    if unknown := {span.slot for span in spans}.difference(subjects.slots):
        raise Unreadable(f"{min(unknown)!r:.60} is no type of this corpus")
    if subjects.is_flat and not are_flat(spans):
        raise Unreadable("its spans overlap or have a gap, and none in this corpus does")
    return "" if set(spans) == set(utterance.spans) else with_brackets(utterance, spans=spans)


def _intent(intent: object, utterance: Utterance, subjects: Subjects) -> str:
    """Several intents may be joined in a way that is new, if the corpus joins any."""
    name = str(intent).strip() if type(intent) in (str, int) else ""
    normal = normal_intent(name) or ""
    parts = {part for known in subjects.intents for part in parts_of(known)}
    joins_some = any(len(parts_of(known)) > 1 for known in subjects.intents)
    if normal not in subjects.intents and not (joins_some and parts.issuperset(parts_of(name))):
        raise Unreadable(f"{intent!r:.60} is no intent of this corpus")
    return "" if normal == normal_intent(utterance.intent) else subjects.intents.get(normal, name)
