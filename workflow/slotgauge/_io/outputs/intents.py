"""A system's intents, put on the utterances of the reference."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from shlex import quote

from slotgauge._io.answers.answer import Answer
from slotgauge._io.answers.decisions import Decision, decision_in
from slotgauge._io.outputs.confidences import Fields, UnusableAt, decisions_beside, in_fractions
from slotgauge._io.outputs.intent_fields import IntentField, names_the_reference
from slotgauge._io.outputs.matching import Match
from slotgauge._io.outputs.passages import Passage
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.intents import intents_of, normal_intent, parts_of
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import NO_SCOPE

Intents = list[str | None]

_ROWS_SAMPLED = 5


def read_intents(
    reference: Sequence[Utterance],
    matched: Match,
    field: IntentField,
    known: set[str],
    holds_the_reference: bool,
    has_wrong_spans: bool,
    failed: Sequence[bool] | None,
) -> tuple[Intents | None, list[Repair], bool]:
    """Return an intent for each utterance if they can be scored, notes, and if they may be copied.

    They may be if each is the reference's, and their field is not named as a prediction.
    `holds_the_reference` says that the file has the reference's spans beside the system's.
    `has_wrong_spans` says that it is a tagger's, and taggers often copy the intents of their input.
    """
    passages = matched.passages
    if not (any(u.intent for u in reference) and any(passage.intent for passage in passages)):
        return None, [], False
    first = next(passage for passage in passages if passage.intent)
    intents = [normal_intent(passage.intent) for passage in _passage_of_each(reference, matched)]
    failed = failed or [False] * len(reference)
    pairs = zip(intents_of(reference), intents, strict=True)
    repeats = all(
        (said or "").casefold() == right.casefold()
        for (right, said), its in zip(pairs, failed, strict=True)
        if right and not its
    )

    def note(kind: str, detail: str) -> list[Repair]:
        return [Repair(kind, first.file, first.entry.line, detail)]

    may_be_copied = repeats and not field.is_plainly_predicted
    if rivals := field.rivals + (field.other_labels if may_be_copied else ()):
        names = rivals if repeats else (str(field.name), *rivals)
        advice = " or ".join(f"--prediction-intent {quote(name)}" for name in names)
        kind = f"intents not scored, as several fields could hold them; give {advice}"
        return None, note(kind, str(field.name)), False
    if may_be_copied and (holds_the_reference or has_wrong_spans or names_the_reference(field)):
        kind = "intents not scored, as they are the reference's"
        advice = (
            f"; if they are predictions, give --prediction-intent {quote(field.name or 'intent')}"
        )
        return None, note(kind + advice, "all"), False
    unknown = [
        Repair("intent that the reference lacks", passage.file, passage.entry.line, passage.intent)
        for passage in passages
        if passage.intent and not known.issuperset(parts_of(passage.intent))
    ]
    return intents, unknown, may_be_copied


def with_confidences(
    reference: Sequence[Utterance],
    matched: Match,
    output: SystemOutput,
    key: str,
    asked: str | None,
) -> tuple[SystemOutput, list[Repair]]:
    """The intents were read under `key`. Confidences that cannot be used get a note."""
    if not output.intents:
        return output, []
    passages = _passage_of_each(reference, matched)

    def note(row: int, kind: str, detail: str) -> Repair:
        return Repair(kind, passages[row].file, passages[row].entry.line, detail)

    try:
        found = _decisions(passages, key, asked)
    except UnusableAt as cause:
        return output, [note(cause.row, f"confidences not used, as {cause}", cause.detail)]
    if found is None:
        return output, []
    notes = [
        note(row, "intent with no confidence, which no threshold rejects", one.intent)
        for row, one in enumerate(found)
        if one.intent and one.confidence is None and not NO_SCOPE.is_out(one.intent)
    ]
    before = [normal_intent(one.before_fallback or one.intent) for one in found]
    return output._replace(
        confidences=[one.confidence for one in found],
        before_fallback=None if before == output.intents else before,
    ), notes


def _decisions(passages: Sequence[Passage], key: str, asked: str | None) -> list[Decision] | None:
    """A confidence inside an answer comes before one that stands beside it."""
    are_responses = any(decision_in(passage.record) for passage in passages[:_ROWS_SAMPLED])
    inside = [_inside(passage, are_responses) for passage in passages]
    if not asked and any(one.confidence is not None for one in inside):
        return in_fractions("confidence", inside)
    records: list[Fields] = [passage.record or {} for passage in passages]
    return decisions_beside(records, [passage.intent for passage in passages], key, asked)


def _inside(passage: Passage, may_be_a_response: bool) -> Decision:
    found = decision_in(passage.record) if may_be_a_response else None
    if found and found.intent == passage.intent:
        return found
    answer = passage.answer or Answer()
    if answer.intent_probabilities:
        return Decision.among(passage.intent, answer.confidence, answer.intent_probabilities)
    return Decision(passage.intent, answer.confidence, answer.before_fallback)


def _passage_of_each(reference: Sequence[Utterance], matched: Match) -> list[Passage]:
    """An utterance takes the intent of the passage in which it starts."""
    passages, starts = matched.passages, matched.starts
    lengths = [len(unspaced(utterance.text)) for utterance in reference]
    return [
        passages[bisect_right(starts, start) - 1] for start in accumulate(lengths[:-1], initial=0)
    ]
