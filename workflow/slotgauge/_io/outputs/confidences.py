"""A system's confidence in each of its intents, from a field of its records. None is guessed."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from shlex import quote
from typing import Any

from slotgauge._io.answers.decisions import Decision, ranking_of_objects
from slotgauge._io.answers.intents import ranking_in
from slotgauge._io.answers.names import names_a_score
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.fields.names import letters_of
from slotgauge._io.outputs.answer_keys import under
from slotgauge._io.outputs.probability_fields import Unusable

Fields = Mapping[str, Any]

_NAME = re.compile(r"conf(?!ig|lict|irm|us)\w*|scores?|prob(?!lem)[a-z]*|certainty|ranking", re.I)
_OF_ANOTHER = re.compile(
    r"asr|speech|transcri|sentiment|lang|entit|slot|span|tag|token|word|threshold|gold|true|truth"
    r"|expected|second|runner|margin|toxic|bleu|f1|csat|[2-9]",
    re.IGNORECASE,
)
_BEFORE_AN_INTENT = re.compile(r"^(?:p|prob[a-z]*|score|conf[a-z]*)[_:. ]", re.IGNORECASE)
_NO_INTENT = re.compile(
    rf"{_NAME.pattern}|^(?:unnamed.*|index|.*_id|id|label|correct|latency.*|time.*|)$",
    re.IGNORECASE,
)
_NOTHING = ("", "-", "na", "n/a", "nan", "none", "null")
_RECORDS_SAMPLED = 20
_MOST_ROUNDED = 1.02
# Percentages reach this, and logits and ratings do not.
_LEAST_TOP_PERCENTAGE = 50


class UnusableAt(Unusable):
    def __init__(self, cause: str, detail: object, row: int = 0) -> None:
        super().__init__(cause)
        self.detail, self.row = str(detail), row


def confidences_in(
    records: Sequence[Fields], intent_key: str, asked: str | None = None
) -> list[float | None] | None:
    """Return the confidences in the intents under a key, or None if the records have none."""
    intents = [under(record, intent_key) for record in records]
    names = [str(one) if isinstance(one, str | int) else None for one in intents]
    found = decisions_beside(records, names, intent_key, asked)
    return [one.confidence for one in found] if found else None


def decisions_beside(
    records: Sequence[Fields], intents: Sequence[str | None], key: str, asked: str | None
) -> list[Decision] | None:
    """`intents` were read under `key`. `asked` is a field that the user named."""
    if asked:
        fields = {asked: [under(record, asked) for record in records]}
        if all(value is None for value in fields[asked]):
            raise UnusableAt("no row has the field that --keys names", asked)
    else:
        columns, rankings = rankings_in_columns(records, set(filter(None, intents)))
        fields = {name: its for name, its in _fields(records, key).items() if name not in columns}
        fields |= {columns[0]: rankings} if columns else {}
    readings = {}
    for name, values in fields.items():
        read = _read(name, values, intents)
        if any(one.confidence is not None for one in read):
            readings[name] = read
    if not readings:
        return None
    # A ranking knows what a fallback overruled, so it goes before a number that agrees with it.
    best, *others = sorted(readings, key=lambda n: not any(d.before_fallback for d in readings[n]))
    if not all(_agree(readings[best], readings[other]) for other in others):
        advice = " or ".join(f"--keys confidence={quote(name)}" for name in readings)
        raise UnusableAt(f"several fields could hold them; give {advice}", ", ".join(readings))
    return readings[best]


def rankings_in_columns(
    records: Sequence[Fields], intents: Collection[str]
) -> tuple[list[str], list[dict[str, float]]]:
    """Return the names of columns such as `p_book` and `p_fly`, and what each row has in them."""
    sample, folded = records[:_RECORDS_SAMPLED], {intent.casefold() for intent in intents}
    of_numbers = (name for record in sample for name in record if _is_a_number(record[name]))
    columns = {_BEFORE_AN_INTENT.sub("", name): name for name in of_numbers}
    if len(known := [intent for intent in columns if intent.casefold() in folded]) < 2:
        return [], []
    prefix = columns[known[0]].removesuffix(known[0])
    kept = {
        intent: name
        for intent, name in columns.items()
        if name == prefix + intent and (prefix or intent in known or not _NO_INTENT.search(name))
    }
    # They share one scale, which a rare intent's column alone would not show.
    cells = [record.get(name) for record in records for name in kept.values()]
    shares = iter(_fractions("a probability", cells, len(kept)))
    rankings = [{intent: share for intent in kept if (share := next(shares))} for _ in records]
    return list(kept.values()), rankings


def in_fractions(name: str, decisions: Sequence[Decision]) -> list[Decision]:
    """Their confidences are as a file gives them."""
    fractions = _fractions(name, [one.confidence for one in decisions])
    return [one._replace(confidence=f) for one, f in zip(decisions, fractions, strict=True)]


def _fractions(name: str, values: Sequence[Any], per_row: int = 1) -> list[float | None]:
    """A field's numbers are percentages all together, or not at all."""
    numbers = [_number(value, n // per_row) for n, value in enumerate(values)]
    given = [number for number in numbers if number is not None]
    if re.search(r"log_?prob", name, re.IGNORECASE) and all(number <= 0 for number in given):
        return [None if number is None else math.exp(number) for number in numbers]
    is_marked = any("%" in str(value) for value in (name, *values))
    is_large = sum(number > _MOST_ROUNDED for number in given) > sum(map(bool, given)) / per_row / 2
    whole = 100 if is_marked or (is_large and max(given) >= _LEAST_TOP_PERCENTAGE) else 1
    for place, number in enumerate(numbers):
        if number is not None and not 0 <= number <= whole * _MOST_ROUNDED:
            raise UnusableAt(f"{name} is not from 0 to {whole}", values[place], place // per_row)
    # Rounding keeps 57% from falling under a threshold of 0.57.
    return [
        number and min(number if whole == 1 else round(number / whole, 12), 1.0)
        for number in numbers
    ]


def _fields(records: Sequence[Fields], key: str) -> dict[str, list[Any]]:
    """Return the fields that may hold them. Those that are named after the intent's come alone."""
    parent, _, last = ("", "", key) if any(key in r for r in records) else key.rpartition(".")
    around = [_as_fields(under(record, parent)) for record in records]
    names = [name for name in dict.fromkeys(chain.from_iterable(around)) if name != last]
    columns = {name: [fields.get(name) for fields in around] for name in names}
    stems = {
        name: letters_of(_NAME.sub("", name).strip("_. "))
        for name in names
        if _NAME.search(name) and not _OF_ANOTHER.search(name.replace(last, ""))
    }
    # Beside `bert` and `luis`, `bert_score` is not the confidence of `luis`.
    of_others = {letters_of(name) for name in names if name not in stems} - {"", "intent"}
    own = [name for name, stem in stems.items() if stem == letters_of(last)]
    found = {n: columns[n] for n in own or stems if stems[n] not in of_others}
    inside = [_score_inside(fields.get(last)) for fields in around]
    if all(score is None for score in inside):
        return found
    return {key: inside} | {name: its for name, its in found.items() if any(map(_ranking, its))}


def _read(name: str, values: Sequence[Any], intents: Sequence[str | None]) -> list[Decision]:
    found = [
        Decision.among(intent, None, ranking)
        if (ranking := _ranking(value))
        else Decision(intent, _top_of_a_distribution(value))
        for intent, value in zip(intents, values, strict=True)
    ]
    return in_fractions(name, found)


def _agree(first: Sequence[Decision], second: Sequence[Decision]) -> bool:
    return all(
        math.isclose(one.confidence, other.confidence, abs_tol=0.006)
        for one, other in zip(first, second, strict=True)
        if one.confidence is not None and other.confidence is not None and not one.before_fallback
    )


def _as_fields(value: Any) -> Fields:
    value = parsed_cell(value) if isinstance(value, str) else value
    return value if isinstance(value, Mapping) else {}


def _ranking(value: Any) -> dict[str, float]:
    if isinstance(value, list):
        return ranking_in(value) or ranking_of_objects(value)
    return ranking_in(value) if isinstance(value, Mapping) else {}


def _score_inside(value: Any) -> Any:
    """Read `{"name": "book", "confidence": 0.9}`, or `["book", 0.9]`."""
    match value:
        case [str(), float(score)]:
            return score
        case [Mapping() as only] | (Mapping() as only):
            scores = [inner for key, inner in only.items() if names_a_score(key)]
            return scores[0] if len(scores) == 1 else _score_inside(only.get("intent"))
    return None


def _top_of_a_distribution(value: Any) -> Any:
    """A list that does not sum to 1 is about something else, such as the words."""
    if not isinstance(value, list | Mapping):
        return value
    is_of_numbers = isinstance(value, list) and {*map(type, value)} <= {int, float}
    return max(value) if is_of_numbers and value[1:] and abs(sum(value) - 1) < 0.02 else None


def _is_a_number(value: Any) -> bool:
    if not isinstance(value, str):
        return type(value) in (int, float)
    return bool(re.fullmatch(r"-?[\d.,]+(?:e-?\d+)? ?%?", value, re.IGNORECASE))


def _number(value: Any, row: int) -> float | None:
    text = "" if value is None else str(value).strip()
    if text.lower() in _NOTHING:
        return None
    try:
        return float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        raise UnusableAt("one is not a number", text, row) from None
