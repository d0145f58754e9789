"""The objects of an answer that give an intent: a call, or a number for each intent."""

import math
from collections.abc import Mapping
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.logs import Call
from slotgauge._io.answers.objects import words_of
from slotgauge._io.answers.wording import is_in


def call_in(given: Mapping[str, Any]) -> Call | None:
    for key in ("function", "function_call", "functionCall"):
        if isinstance(given.get(key), Mapping) and (call := call_in(given[key])):
            return call
    tools = [given[key] for key in given if names.names_a_tool(key) and isinstance(given[key], str)]
    for key, value in given.items() if tools else ():
        is_encoded = isinstance(value, str) and value.lstrip().startswith("{")
        is_named = names.names_arguments(key) or (key == "slots" and value is not None)
        if is_named and (isinstance(value, Mapping | None) or is_encoded):
            return Call(tools[0], value or {})
    return None


def call_by_key(given: Mapping[str, Any]) -> Call | None:
    """Read `{"fly": '{"city": "Oslo"}'}`, whose one key is the tool."""
    match list(given.items()):
        case [(tool, str(arguments))] if arguments.startswith(('{"', "{}")):
            return None if names.names_a_wrapper(tool) else Call(tool, arguments)
    return None


def possible_call(given: Mapping[str, Any]) -> Call | None:
    """Read `{"fly": {"city": "Oslo"}}`. A span may have this shape too, under its slot or words."""
    match list(given.items()):
        case [(tool, Mapping() as arguments)]:
            is_usual = names.names_a_wrapper(tool) or names.names_an_intent(tool)
            return None if is_usual else Call(tool, arguments)
    return None


def ranking_in(value: Any) -> dict[str, float]:
    """Read `{"book": 0.8}` or `[{"name": "book", "confidence": 0.8}]`. Anything else is empty."""
    if isinstance(value, Mapping):
        return dict(value) if {*map(type, value.values())} <= {int, float} else {}
    ranking = {}
    for item in value if isinstance(value, list) else ():
        parts = list(item.values()) if isinstance(item, Mapping) else item
        match parts:
            case [str(name), float(score)] | [float(score), str(name)]:
                ranking[name] = score
            case _:
                return {}
    return ranking


def is_a_ranking(given: Mapping[str, Any], text: str | None) -> bool:
    """Slots may have fractions for values too, but then the text has them."""
    numbers = given.values()
    kinds = set(map(type, numbers))
    if float not in kinds or not kinds <= {int, float} or any(map(names.names_a_score, given)):
        return False
    is_said = any(is_in(words_of(number), text) for number in numbers)
    are_fractions = all(-math.inf < number <= 1 for number in numbers)
    return are_fractions and (not is_said or (len(given) > 1 and abs(sum(numbers) - 1) < 0.02))
