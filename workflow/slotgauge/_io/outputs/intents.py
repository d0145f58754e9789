"""A system's intents, put on the utterances of the reference."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from shlex import quote

from slotgauge._io.outputs.intent_fields import IntentField, names_the_reference
from slotgauge._io.outputs.matching import Match
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.intents import intents_of, normal_intent, parts_of

Intents = list[str | None]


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
    intents = _on_the_reference(reference, matched)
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


def _on_the_reference(reference: Sequence[Utterance], matched: Match) -> Intents:
    """An utterance takes the intent of the passage in which it starts."""
    passages, starts = matched.passages, matched.starts
    lengths = [len(unspaced(utterance.text)) for utterance in reference]
    return [
        normal_intent(passages[bisect_right(starts, start) - 1].intent)
        for start in accumulate(lengths[:-1], initial=0)
    ]
