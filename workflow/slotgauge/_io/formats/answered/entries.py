"""From texts and the answers that label them to entries."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.answers.answer import Answer, Claim
from slotgauge._io.answers.reading import read_answers
from slotgauge._io.decoding.entries import AnnotatedText, Facts, UnplacedValue
from slotgauge._io.decoding.text import is_inside_a_word
from slotgauge._io.decoding.values import places_of
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

UNREADABLE = "answer that cannot be read, left out"


class Asked(NamedTuple):
    """A text, and the answer to it as the file gives it."""

    line: int
    text: str
    answer: object
    facts: Facts = Facts()
    words: Sequence[str] = ()


def answers_to(source: Source, asked: Sequence[Asked]) -> list[Answer]:
    keys = {role: source.keys[role] for role in ("slot", "start", "end") if role in source.keys}
    if source.options.quote:
        keys["quote"] = source.options.quote
    return read_answers([(one.answer, one.text) for one in asked], keys)


def entries(
    source: Source, asked: Sequence[Asked], answers: Sequence[Answer]
) -> Iterator[AnnotatedText]:
    """An answer that cannot be read does not say that its text has no label, so both go."""
    pairs = list(zip(asked, answers, strict=True))
    failed = [(one.line, answer.failure) for one, answer in pairs if answer.failure]
    if 2 * len(failed) > len(pairs):
        line, why = failed[0]
        raise source.error(
            line,
            f"{len(failed):,} of {len(pairs):,} answers cannot be read as labels, as here: {why}. "
            "If the labels are elsewhere, name them with --keys text=NAME,labels=NAME.",
        )
    for one, answer in pairs:
        if answer.failure:
            source.repair(one.line, UNREADABLE, f"{answer.failure}: {one.text:.60}")
            continue
        labels = [label for claim in answer.claims if (label := _label(source, one, claim))]
        yield AnnotatedText(
            one.line,
            one.text,
            [label for label in labels if isinstance(label, Span)],
            one.facts._replace(intent=one.facts.intent or answer.intent),
            values=[label for label in labels if isinstance(label, UnplacedValue)],
            words=one.words,
        )


def _label(source: Source, one: Asked, claim: Claim) -> Span | UnplacedValue | None:
    """Models miscount, so a quote outweighs its offsets."""
    if not claim.slot.strip():
        source.repair(one.line, "value with no slot, left out", claim.quote or "")
        return None
    if claim.offsets is None:
        # Only a span can keep a canonical value.
        if claim.value and len(places := places_of(claim.quote or "", one.text)) == 1:
            return Span(*places[0], claim.slot, value=claim.value)
        return UnplacedValue(claim.slot, claim.quote or "")
    start, end = claim.offsets
    if claim.quote and one.text[start:end] != claim.quote:
        source.repair(one.line, "offsets that miss their words, read as a value", claim.quote)
        return UnplacedValue(claim.slot, claim.quote)
    is_inside = 0 <= start < end <= len(one.text)
    if not claim.quote and (
        not is_inside or any(is_inside_a_word(one.text, edge) for edge in (start, end))
    ):
        problem = f"the span from {start} to {end} does not fall on whole words, and quotes none."
        raise source.error(one.line, f"{problem} Correct its offsets, or give its `text`.")
    return Span(start, end, claim.slot, value=claim.value)
