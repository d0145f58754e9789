"""A system's confidence in each of its intents, from a field of its records. None is guessed."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from shlex import quote
from typing import Any

from slotgauge._io.answers.intents import ranking_in
from slotgauge._io.answers.names import names_a_score
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.fields.names import letters_of
from slotgauge._io.outputs.answer_keys import under
from slotgauge._io.outputs.decisions import Decision, ranking_of_objects
from slotgauge._io.outputs.probability_fields import Unusable

Fields = Mapping[str, Any]

_NAME = re.compile(r"conf(?!ig|lict|irm|us)\w*|scores?|prob(?!lem)[a-z]*|certainty|ranking", re.I)
_OF_ANOTHER = re.compile(
    r"asr|speech|transcri|sentiment|lang|entit|slot|span|tag|token|word|threshold|gold|true|truth"
    r"|expected|second|runner|margin|toxic|bleu|f1|csat|[2-9]",
    re.IGNORECASE,
)
_BEFORE_AN_INTENT = re.compile(r"^(?:p|prob[a-z]*|score|conf[a-z]*)[_:. ]", re.IGNORECASE)
_NOTHING = ("", "-", "na", "n/a", "nan", "none", "null")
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
    return found and [one.confidence for one in found]


def decisions_beside(
    records: Sequence[Fields], intents: Sequence[str | None], key: str, asked: str | None
) -> list[Decision] | None:
    """`intents` were read under `key`. `asked` is a field that the user named."""
    if asked:
        fields = {asked: [under(record, asked) for record in records]}
        if all(value is None for value in fields[asked]):
            raise UnusableAt("no row has the field that --keys names", asked)
    else:
        fields = _fields(records, key)
        fields = _with_columns_by_intent(fields, records, intents)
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


def in_fractions(name: str, decisions: Sequence[Decision]) -> list[Decision]:
    """Their confidences are as a file gives them."""
    fractions = _fractions(name, [one.confidence for one in decisions])
    return [one._replace(confidence=f) for one, f in zip(decisions, fractions, strict=True)]


def _fractions(name: str, values: Sequence[Any]) -> list[float | None]:
    """A field's numbers are percentages all together, or not at all."""
    numbers = [_number(value, row) for row, value in enumerate(values)]
    given = [number for number in numbers if number is not None]
    if re.search(r"log_?prob", name, re.IGNORECASE) and all(number <= 0 for number in given):
        return [None if number is None else math.exp(number) for number in numbers]
    is_marked = any("%" in str(value) for value in (name, *values))
    is_large = 2 * sum(n > _MOST_ROUNDED for n in given) > sum(n > 0 for n in given)
    whole = 100 if is_marked or (is_large and max(given) >= _LEAST_TOP_PERCENTAGE) else 1
    for row, number in enumerate(numbers):
        if number is not None and not 0 <= number <= whole * _MOST_ROUNDED:
            raise UnusableAt(f"{name} is not from 0 to {whole}", values[row], row)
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


def _with_columns_by_intent(
    fields: dict[str, list[Any]], records: Sequence[Fields], intents: Sequence[str | None]
) -> dict[str, list[Any]]:
    """Columns such as `p_book` and `p_fly` are together one field, which holds a ranking."""
    columns = {_BEFORE_AN_INTENT.sub("", name): name for name in next(filter(None, records), ())}
    said = set(filter(None, intents))
    if len(said & columns.keys()) < 2:
        return fields
    prefix = columns[example := min(said & columns.keys())].removesuffix(example)
    kept = {intent: name for intent, name in columns.items() if name == prefix + intent}
    kept = kept if prefix else {intent: kept[intent] for intent in said & kept.keys()}
    shares = {i: _fractions(name, [r.get(name) for r in records]) for i, name in kept.items()}
    rows = zip(*shares.values(), strict=True)
    rankings = [{i: s for i, s in zip(kept, row, strict=True) if s} for row in rows]
    others = {name: values for name, values in fields.items() if name not in kept.values()}
    return others | {f"{prefix}*": rankings}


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


def _number(value: Any, row: int) -> float | None:
    text = "" if value is None else str(value).strip()
    if text.lower() in _NOTHING:
        return None
    try:
        return float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        raise UnusableAt("one is not a number", text, row) from None
