"""From what a reviewer typed in a row to the labels that it gives the utterance."""

from collections.abc import Collection
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from slotgauge._errors import suggest
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import parts_of
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE, Span, are_flat, outermost
from slotgauge._model.written_text import read_typed, spans_within
from slotgauge._review.questions import (
    ACCEPT,
    CHOICES,
    CORRECT,
    REJECT,
    SAMPLE_CHOICES,
    WRONG,
    Target,
    stretch,
)
from slotgauge._review.sheets.reading import CellsByColumn


class KnownLabels(NamedTuple):
    slots: Collection[str]
    intents: Collection[str]  # single ones, which may be joined


def choice_in(cells: CellsByColumn, target: Target) -> str:
    """A correction alone says that the label is wrong."""
    choice, correction, new_intent = cells["decision"], cells["correction"], cells["new intent"]
    offered = SAMPLE_CHOICES if target.draw else CHOICES
    if choice not in ("", CORRECT, *offered):
        raise ValueError(f"the decision {choice!r} is unknown. {suggest(choice, offered)}")
    if target.draw:
        if choice == CORRECT and not (correction or new_intent):
            raise ValueError("`correct` needs a correction. If the labels are right, write right.")
        if choice not in ("", CORRECT, WRONG) and (correction or new_intent):
            raise ValueError("it is called right, but has a correction. Keep one of the two.")
        return CORRECT if correction else WRONG if new_intent else choice
    has_correction = bool(correction or (target.is_an_intent and choice == CORRECT and new_intent))
    if choice and has_correction != (choice == CORRECT):
        raise ValueError("a correction goes with the decision `correct`, and only with that.")
    return choice or (CORRECT if correction else "")


def labelled(
    cells: CellsByColumn, choice: str, target: Target, shown: Utterance, slots: Collection[str]
) -> Utterance:
    """Return the utterance with the labels that the row gives it."""
    intent = cells["new intent"]
    if target.is_an_intent:
        by_choice = {ACCEPT: cells["proposed"], REJECT: shown.intent}
        chosen = by_choice.get(choice) or cells["correction"] or intent
        if intent not in ("", chosen):
            raise ValueError(f"it gives two intents, {chosen!r} and {intent!r}. Keep one.")
        return replace(shown, intent=chosen or shown.intent)
    spans = _spans(cells, target, shown, slots) if choice in (ACCEPT, CORRECT) else shown.spans
    after = replace(shown, spans=tuple(spans), intent=intent or shown.intent)
    if target.draw and (cells["correction"] or intent) and after == shown:
        raise ValueError("its correction changes nothing. Mend it, or remove it and write right.")
    return after


def require_known(
    cells: CellsByColumn, shown: Utterance, after: Utterance, known: KnownLabels
) -> None:
    """A typing error, or a remark in the wrong column, would otherwise become a label."""
    allowing = "If it is meant, give --allow-new-labels."
    evidence = cells["similar in training"].splitlines()  # `agree` lists each one's label there
    is_an_annotators = any(line.endswith(f": {cells['proposed']}") for line in evidence)
    new_slots = {span.slot for span in after.spans}.difference(known.slots, shown.labels)
    if new_slots and (cells["correction"] or not is_an_annotators):
        slot = min(new_slots)
        raise ValueError(f"the slot {slot!r} is new. {_nearest(slot, known.slots)} {allowing}")
    intent = after.intent if after.intent != shown.intent else None
    new_intents = set(parts_of(intent or "")) - {*known.intents, ""}
    if new_intents and (intent != cells["proposed"] or not is_an_annotators):
        name = min(new_intents)
        raise ValueError(f"the intent {name!r} is new. {_nearest(name, known.intents)} {allowing}")


def _nearest(name: str, known: Collection[str]) -> str:
    if not known:
        return "The corpus has none."
    in_another_case = (other for other in known if other.casefold() == name.casefold())
    return shorten(suggest(next(in_another_case, name.lower()), sorted(known)), 200)


def _spans(
    cells: CellsByColumn, target: Target, shown: Utterance, slots: Collection[str]
) -> list[Span]:
    """Return all the spans of the utterance, once the proposal or the correction is made."""
    _, start, end, draw = target
    text, within = cells["correction"] or cells["proposed"], spans_within(shown.spans, start, end)
    if not text:
        raise ValueError("it has no proposal to accept. Give a correction.")
    names = {normal_label(name): name for name in (*slots, OUTSIDE)}
    if name := names.get(normal_label(cells["correction"])):
        # A name replaces the outermost spans. It cannot choose between two on the same words.
        old, new = list(outermost(within)), [] if name == OUTSIDE else [Span(start, end, name)]
        is_ambiguous = any(a.pieces == b.pieces for a in old for b in within if a != b)
        if is_ambiguous or (draw and new):
            raise ValueError("a slot's name does not say which span takes it. Copy the utterance.")
        old = within if draw else old  # O for a whole utterance means that it has no spans
    elif (typed := read_typed(text, shown, start, end, slots)) is not None:
        old, new = within, list(typed)
    elif (typed := read_typed(text, shown, slots=slots)) is not None:
        old, new = list(shown.spans), list(typed)
    else:
        raise ValueError(
            f"{text[:80]!r} is neither a slot, nor O, nor the same words with brackets as "
            "in [New York](city). To add brackets, copy the whole of `now` or of `utterance`, "
            f"and cut no word. {_nearest(text, slots)}"
        )
    if {"", OUTSIDE} & {span.slot for span in new}:
        raise ValueError("a slot needs a name, and O is none. For no slot, leave out the brackets.")
    # A piece such as `part#1` would be misread if the corpus also had a slot of that name.
    read_back = read_typed(stretch(shown, 0, len(shown.words)), shown, slots=slots) or ()
    if not are_flat(shown.spans) and set(read_back) != set(shown.spans):
        raise ValueError("its brackets can be read in two ways. Correct it in the corpus's file.")
    return new + [span for span in shown.spans if span not in old]
