"""What an answer that is a string holds: JSON, marked text, a list in lines, or only prose."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.embedded import (
    calls_in_tags,
    unquoted_value,
    values_among_prose,
    whole_value,
    without_wrapping,
)
from slotgauge._io.answers.inline import marked_in, repeats
from slotgauge._io.answers.lines import as_objects, listed_in
from slotgauge._io.answers.wording import is_all_of, is_in, means_nothing

_INTENT_LINE = re.compile(
    r"^[-*# ]*intent[* ]*[:=][* ]*[\"'`]?(?P<intent>[\w.#+/ -]*\w)[\"'`]?[ \t]*(?:[.,;|]|\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
_LIST_AFTER_A_NAME = re.compile(r"""^[-* ]*\w[\w *-]*: *\[(?:["'][^\[\]{}]*)\][ ,]*$""", re.M)
_FIELD_OF_PYDANTIC = re.compile(r"(?P<key>\w+)=(?=\[[A-Z]\w*\()")
_ERROR = re.compile(
    r"\[?(?:(?:\w+\.)*\w*(?:Error|Exception)(?: code)?|(?:API )?ERROR)\]?: (?P<detail>.+)"
)
_EMPTY_ELEMENT = re.compile(r"<(?P<tag>\w+)(?: ?/>|>\s*</(?P=tag)>)")
_SPAN_OF_FLAIR = re.compile(r'"([^"]+)"(?: → |/)([\w.-]+)')
_APOLOGY = re.compile(
    r"\b(?:sorry|apologi[sz]e|as an ai|i(?: am|['\u2019]m) (?:unable|not able)"
    r"|i (?:cannot|can['\u2019]t|won['\u2019]t) (?!be |find|identify|see))",
    re.IGNORECASE,
)
_FOUND_NOTHING = re.compile(
    r"(?:\bno|(?:not|n['\u2019]t) (?:\w+ )?any|n(?:ot|['\u2019]t) (?:contain|have|mention)) "
    r"(?:[\w-]+ ){0,2}(?:entit(?:y|ies)|slots?|spans?|mentions?)\b(?! (?:other|except|besides))",
    re.IGNORECASE,
)


class Prose(NamedTuple):
    """Words with no structure. Only the file's other answers show whether they are an intent.

    They say that there is no span if they are such as "None", or the text with no mark in it.
    """

    words: str
    has_no_span: bool = False
    is_the_text: bool = False


def contents_of(answer: str, text: str | None) -> Any:
    """Return JSON values, among which may be a `Marked` text or `Prose`."""
    if is_all_of(answer, text):
        return Prose(answer, has_no_span=True, is_the_text=True)
    with suppress(ValueError):
        return _whole(answer.strip())
    intent = _INTENT_LINE.search(answer.rpartition("</think>")[2])
    rest = without_wrapping(answer)
    if intent is None or is_in(intent[0], text):
        return _contents(rest, text)
    return [{"intent": intent["intent"]}, _contents(_INTENT_LINE.sub("", rest).strip(), text)]


def _whole(answer: str) -> Any:
    value = whole_value(answer)
    if not isinstance(value, str | list | dict):
        raise ValueError("a lone number, or null, is a word")
    is_one_pair = answer.startswith("(") and [*map(type, value)] == [str, str]
    return [value] if is_one_pair else value


def _contents(answer: str, text: str | None) -> Any:
    with suppress(ValueError):
        return _whole(answer)
    if fields := _FIELD_OF_PYDANTIC.match(answer):
        with suppress(ValueError):
            return {fields["key"]: _whole(answer[fields.end() :])}
    if calls := calls_in_tags(answer):
        return calls
    if (error := _ERROR.fullmatch(answer)) and not _is_about(error["detail"], text):
        raise Unreadable(f"it reports an error ({answer:.60})")
    if _EMPTY_ELEMENT.fullmatch(answer):
        return []
    if means_nothing(answer, None) and not answer.startswith(("[", "{")):
        return Prose(answer, has_no_span=True)
    if answer.lstrip("[").startswith(("Span[", "Sentence[")):  # as Flair prints them
        return [list(pair) for pair in _SPAN_OF_FLAIR.findall(answer)]
    marked = marked_in(answer, text)
    if marked and marked.repeated is not None and (text or not answer.startswith(("[{", '{"'))):
        return marked
    if unquoted := unquoted_value(answer):
        return unquoted
    values = _json_in(answer, text)
    if any(values):
        return values[0] if len(values) == 1 else values
    if marked:
        return as_objects([(claim.slot, claim.quote) for claim in marked.claims]) or marked
    apology = _APOLOGY.search(answer)
    is_a_refusal = apology is not None and not is_in(apology[0], text)
    if not is_a_refusal and (listed := listed_in(answer, text)):
        return listed
    if values or _FOUND_NOTHING.search(answer) or means_nothing(answer.rpartition(":")[2], None):
        return Prose(answer, has_no_span=not answer.endswith(":"))
    is_the_text = not is_a_refusal and repeats(answer, text)
    return Prose(answer, has_no_span=is_the_text, is_the_text=is_the_text)


def _is_about(words: str, text: str | None) -> bool:
    """A slot may be called `Error`, and a text may report one."""
    return is_in(words, text) or repeats(words, text)


def _json_in(answer: str, text: str | None) -> list[Any]:
    """A line such as `city: ["Oslo"]` needs its name, and a text may have brackets of its own."""
    if "{" not in answer and _LIST_AFTER_A_NAME.search(answer):
        return []
    if text and ("[" in text or "{" in text) and repeats(answer, text):
        return []
    return values_among_prose(answer)
