"""Every error of a system, as a row that says where to find it in the reference."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from slotgauge._model.intents import intents_of
from slotgauge._model.outputs import Systems
from slotgauge._model.scope import Scope
from slotgauge._scoring.by_values import words_of
from slotgauge._scoring.matcher import Matched, Matcher
from slotgauge._scoring.scorecard import is_scored_on_spans
from slotgauge._scoring.span_errors import SpanErrors

_INVENTED, _ABSENT, _FAILED = "invented type", "not in the text", "failed"
_WRONG_INTENT = "wrong_intent"


class _Error(NamedTuple):
    """For a wrong intent, the two types are intents."""

    kind: str
    reference_type: str | None = None
    reference_text: str | None = None
    predicted_type: str | None = None
    predicted_text: str | None = None
    cause: str | None = None


COLUMNS = ("system", "run", *_Error._fields, "sentence", "file", "line", "id", "confidence")


def error_rows(
    matcher: Matcher, systems: Systems, known: Collection[str], scope: Scope
) -> list[dict[str, Any]]:
    """The rows of each run are in the reference's order. `known` has the corpus's slots."""
    rows = []
    for system, runs in systems.items():
        for run, output in enumerate(runs, start=1):
            errors = _errors(matcher, matcher.matched(output), known, scope)
            for number, error in sorted(errors, key=lambda one: one[0]):
                u = matcher.given[number]
                if output.failed and output.failed[number]:
                    error = error._replace(cause=_FAILED)
                cells = (system, run, *error, u.text, u.origin and u.origin.file, u.line, u.id)
                confidences = output.confidences if error.kind == _WRONG_INTENT else None
                last = confidences[number] if confidences else None
                rows.append(dict(zip(COLUMNS, (*cells, last), strict=True)))
    return rows


def _errors(
    matcher: Matcher, matched: Matched, known: Collection[str], scope: Scope
) -> Iterator[tuple[int, _Error]]:
    output = matched.output
    yield from (
        (n, _Error(_FAILED)) for n, has_failed in enumerate(output.failed or ()) if has_failed
    )
    if output.intents:
        for number, right in enumerate(intents_of(matcher.given)):
            if right and (said := output.intents[number]) != right:
                cause = {right: "not rejected", said: "rejected"}.get(scope.label)
                yield number, _Error(_WRONG_INTENT, right, predicted_type=said, cause=cause)
    if is_scored_on_spans(matcher.reference, output):
        for number, error in [*_of_spans(matcher, matched), *_of_strays(matched)]:
            is_invented = error.predicted_type and error.predicted_type not in known
            causes = filter(None, [_INVENTED if is_invented else None, error.cause])
            yield number, error._replace(cause=", ".join(causes) or None)


def _of_spans(matcher: Matcher, matched: Matched) -> Iterator[tuple[int, _Error]]:
    as_said = {(one.number, one.span): one.value.text for one in matched.false_values}
    for number, paired in SpanErrors(matcher.reference, matched.output).listed():
        utterance, error = matcher.reference[number], _Error(paired.kind)
        if right := paired.reference:
            error = _Error(paired.kind, right.slot, words_of(utterance, right))
        if said := paired.predicted:
            text = as_said.get((number, said)) or words_of(utterance, said)
            error = error._replace(predicted_type=said.slot, predicted_text=text)
        yield number, error


def _of_strays(matched: Matched) -> Iterator[tuple[int, _Error]]:
    """A stray that had offsets has no text to show."""
    strays = Counter((n, slot) for n, its in enumerate(matched.output.strays or ()) for slot in its)
    for number, (slot, text), span, is_absent in matched.false_values:
        if span is None and strays[number, slot]:
            strays[number, slot] -= 1
            yield number, _Error("spurious", None, None, slot, text, _ABSENT if is_absent else None)
    for number, slot in strays.elements():
        yield number, _Error("spurious", predicted_type=slot, cause="not on the text's words")
