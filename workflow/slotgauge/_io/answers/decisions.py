"""What an assistant platform decided of one message, from a record of its log.

The platforms are Rasa, LUIS, CLU, Dialogflow ES and CX, Lex V1 and V2, Watson Assistant, Wit and
Snips. Their REST interfaces spell keys in camel case and their libraries often with underscores,
so only the letters of a key count.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.fields.names import letters_of
from slotgauge._model.intents import parts_of
from slotgauge._model.scope import NO_SCOPE, OUT_OF_SCOPE

Ranking = Mapping[str, float]

_NAMES = ("displayname", "name", "intentname", "intent", "category", "label")
_SCORES = (
    "confidence",
    "confidencescore",
    "score",
    "nluconfidence",
    "nluintentconfidence",
    "probability",
)
_TEXTS = ("text", "query", "querytext", "inputtranscript", "transcript", "input")
_RASAS_FALLBACK = "nlu_fallback"
_DEEPEST = 4


class Decision(NamedTuple):
    """`before_fallback` is the intent that a threshold overruled. `confidence` is then in that one.

    A platform that finds no intent, and has no name for that, gives `OUT_OF_SCOPE`.
    """

    intent: str | None
    confidence: float | None = None
    before_fallback: str | None = None
    text: str | None = None

    @classmethod
    def among(cls, intent: str | None, confidence: float | None, ranking: Ranking) -> "Decision":
        """A fallback that a threshold put first is undone. A class that truly came first is not.

        Rasa's has the threshold for its confidence, and others have none or a lower one. Several
        intents are as sure as the least sure of them.
        """
        parts = [intent] if not intent or intent in ranking else parts_of(intent)
        if confidence is None and all(part in ranking for part in parts):
            confidence = min(ranking[str(part)] for part in parts)
        others = {name: score for name, score in ranking.items() if name != intent}
        if others and NO_SCOPE.is_out(intent):
            best = max(others, key=others.__getitem__)
            if intent == _RASAS_FALLBACK or ranking.get(intent or "", -1) < others[best]:
                return cls(intent, others[best], best)
        return cls(intent, confidence)


def decision_in(record: Any) -> Decision | None:
    """Return None unless the record is a platform's response, or holds just one."""
    found = decisions_in(record)
    return next(iter(found.values())) if len(found) == 1 else None


def decisions_in(value: Any, path: str = "", depth: int = 0) -> dict[str, Decision]:
    """Return each response in a value, under its path. A text around it is taken for its own."""
    value = parsed_cell(value) if isinstance(value, str) else value
    if not isinstance(value, Mapping) or depth > _DEEPEST:
        return {}
    fields = _by_letters(value)
    own = _decision(fields)
    found = {path: own} if own else {}
    for key, inner in () if own else value.items():
        found |= decisions_in(inner, f"{path}.{key}".lstrip("."), depth + 1)
    return {at: one._replace(text=one.text or _text_in(fields)) for at, one in found.items()}


def _decision(fields: Mapping[str, Any]) -> Decision | None:
    match fields:
        case {"intent": dict() as intent, "intentranking": list() as listed}:  # Rasa
            return _chosen(intent, listed)
        case {"topintent": str(name), "intents": dict() as scores}:  # LUIS 3
            ranking = {key: s for key, one in scores.items() if (s := _score_in(one)) is not None}
            return Decision.among(name, None, ranking)
        case {"topintent": str(name), "intents": list() as listed}:  # CLU
            return Decision.among(name, None, ranking_of_objects(listed))
        case {"topscoringintent": dict() as intent}:  # LUIS 2
            return _chosen(intent, fields.get("intents") or ())
        case {"queryresult": dict() as result}:
            return _of_dialogflow(_by_letters(result))
        case {"querytext": str(), "languagecode": str()} | {"match": dict(), "currentpage": _}:
            return _of_dialogflow(fields)
        case {"interpretations": [dict() as first, *_] as listed}:  # Lex V2
            return _chosen(first, listed)
        case {"dialogstate": str()} if "intentname" in fields or "message" in fields:  # Lex V1
            return _chosen(fields, fields.get("alternativeintents") or ())
        case {"input": str(), "intent": {"intentName": _} as intent}:  # Snips
            return _chosen(intent, ())
        case {"intents": list() as listed} if _is_of_watson_or_wit(fields):
            return _chosen(listed[0] if listed else {}, listed)
    return None


def _is_of_watson_or_wit(fields: Mapping[str, Any]) -> bool:
    """An empty list of intents is a rejection only in such a response."""
    if fields["intents"]:
        return all(_name_in(one) and _score_in(one) is not None for one in fields["intents"])
    is_of_watson = "generic" in fields or isinstance(fields.get("input"), dict)
    return is_of_watson or "traits" in fields or fields.keys() == {"intents", "entities"}


def _of_dialogflow(result: Mapping[str, Any]) -> Decision:
    """A fallback intent may have any name, and has a confidence of 1."""
    match = _by_letters(result.get("match"))
    intent = _by_letters(match.get("intent") or result.get("intent"))
    name, text = intent.get("displayname"), _text_in(result)
    if not name or intent.get("isfallback"):
        return Decision(name if NO_SCOPE.is_out(name) else OUT_OF_SCOPE, text=text)
    confidence = _number(match.get("confidence", result.get("intentdetectionconfidence")))
    return Decision(name, confidence, text=text)


def _chosen(first: Any, listed: Iterable[Any]) -> Decision:
    return Decision.among(
        _name_in(first) or OUT_OF_SCOPE, _score_in(first), ranking_of_objects(listed)
    )


def ranking_of_objects(listed: Iterable[Any]) -> dict[str, float]:
    pairs = [(_name_in(one), _score_in(one)) for one in listed]
    return {name: score for name, score in reversed(pairs) if name and score is not None}


def _name_in(value: Any) -> str | None:
    fields = _by_letters(value)
    name = next(filter(None, map(fields.get, _NAMES)), None)
    return name if isinstance(name, str) else name and _name_in(name)


def _score_in(value: Any) -> float | None:
    fields = _by_letters(value)
    score = next((fields[key] for key in _SCORES if key in fields), None)
    return _score_in(score) if isinstance(score, Mapping) else _number(score)


def _number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        return float(value)
    return None


def _text_in(fields: Mapping[str, Any]) -> str | None:
    texts = (fields.get(key) for key in _TEXTS)
    inner = (one.get("text") if isinstance(one, Mapping) else one for one in texts)
    return next((text for text in inner if isinstance(text, str)), None)


def _by_letters(value: Any) -> dict[str, Any]:
    pairs = value.items() if isinstance(value, Mapping) else ()
    return {letters_of(str(key)): inner for key, inner in pairs}
