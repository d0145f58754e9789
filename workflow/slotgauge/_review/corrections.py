"""From the decisions of a review to a corrected corpus."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import pandas as pd

from slotgauge._errors import suggest
from slotgauge._model.brackets import read_brackets
from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.intents import intent_counts, parts_of
from slotgauge._model.spans import OUTSIDE, Span, slot_of, spans_of, tags_of
from slotgauge._model.tasks import places
from slotgauge._review.decisions import ACCEPT, CHOICES, REJECT, Decision, refusal


def corrected(
    corpus: Corpus, decisions: Iterable[Decision], allow_new: bool = False
) -> tuple[Corpus, pd.DataFrame]:
    """Return the corrected corpus, and a row for each utterance that changed."""
    slots = slots_in(corpus.utterances)
    decided: dict[int, dict[int, tuple[str, int]]] = defaultdict(dict)
    intents: dict[int, Decision] = {}
    known_intents = {
        name for intent in intent_counts(corpus.utterances) for name in parts_of(intent)
    }
    for decision in decisions:
        utterance = corpus.utterances[decision.target.utterance]
        try:
            if decision.target.is_an_intent:
                decision = _as_a_new_intent(decision, utterance)
            tags = _decided_tags(decision, utterance, slots) if decision.choice in CHOICES else {}
            if not allow_new:
                _require_known(tags.values(), decision, slots, known_intents)
        except ValueError as error:
            raise refusal(decision.source, decision.row, str(error)) from error
        if decision.new_intent:
            _check_intent(decision, intents.setdefault(decision.target.utterance, decision))
        for position, tag in tags.items():
            other_tag, other_row = decided[decision.target.utterance].setdefault(
                position, (tag, decision.row)
            )
            if other_tag != tag:
                problem = f"it makes {utterance.words[position]!r} {tag}, but row {other_row} makes"
                raise refusal(
                    decision.source, decision.row, f"{problem} it {other_tag}. Keep one decision."
                )

    utterances, changes, place_of = list(corpus.utterances), [], places(corpus)
    for index in sorted(decided.keys() | intents.keys()):
        before, by_word = utterances[index], decided[index]
        tags_after = [by_word[n][0] if n in by_word else tag for n, tag in enumerate(before.tags)]
        intent = intents[index].new_intent if index in intents else before.intent
        utterances[index] = after = replace(before, spans=spans_of(tags_after), intent=intent)
        if after != before:
            rows = {row for _, row in by_word.values()} | (
                {intents[index].row} if index in intents else set()
            )
            place = (*place_of[index], before.line, " ".join(map(str, sorted(rows))))
            changes.append((*place, str(before), str(after), before.intent, after.intent))
    columns = ["split", "utterance", "line", "rows", "before", "after", "old_intent", "new_intent"]
    return Corpus(tuple(utterances), (), corpus.format), pd.DataFrame(changes, columns=columns)


def _as_a_new_intent(decision: Decision, utterance: Utterance) -> Decision:
    by_choice = {ACCEPT: decision.proposed, REJECT: utterance.intent}
    intent = by_choice.get(decision.choice) or decision.correction or decision.new_intent
    if decision.new_intent not in ("", intent):
        raise ValueError(f"it gives two intents, {intent!r} and {decision.new_intent!r}. Keep one.")
    return decision._replace(choice="", new_intent=intent)


def _check_intent(decision: Decision, earlier: Decision) -> None:
    new = decision.new_intent
    if earlier.new_intent != new:
        problem = f"its intent is {new!r}, but row {earlier.row} makes it {earlier.new_intent!r}."
        raise refusal(decision.source, decision.row, f"{problem} Keep one.")


def _require_known(
    tags: Iterable[str], decision: Decision, slots: list[str], intents: set[str]
) -> None:
    """A slip, or a remark in the wrong column, would otherwise become a label."""
    allowing = "If it is meant, give --allow-new-labels."
    if new_slots := {slot_of(tag) for tag in tags} - {*slots, OUTSIDE}:
        slot = min(new_slots)
        if decision.correction or not decision.is_an_annotators:
            raise ValueError(f"the slot {slot!r} is new. {_nearest(slot, slots)} {allowing}")
    if new_intents := set(parts_of(decision.new_intent)) - {*intents, ""}:
        name = min(new_intents)
        if decision.new_intent != decision.proposed or not decision.is_an_annotators:
            raise ValueError(f"the intent {name!r} is new. {_nearest(name, intents)} {allowing}")


def _nearest(name: str, known: Collection[str]) -> str:
    if not known:
        return "The corpus has none."
    in_another_case = (other for other in known if other.casefold() == name.casefold())
    return f"{suggest(next(in_another_case, name.lower()), sorted(known)):.200}"


def _typed_tags(text: str, words: Sequence[str]) -> list[str] | None:
    """The text is first read as it stands, since a word may itself be a bracket or hold a space."""
    tidied = " ".join(text.split()).replace("] (", "](")
    return read_brackets(text, words) or read_brackets(tidied, words)


def _decided_tags(decision: Decision, utterance: Utterance, slots: list[str]) -> dict[int, str]:
    """Return the tag that the decision gives each word about which it says something."""
    region, given = range(decision.target.start, decision.target.end), utterance.tags
    if decision.choice == REJECT:
        return {position: given[position] for position in region}
    text = decision.correction or decision.proposed
    if not text:
        raise ValueError("it has no proposal to accept. Give a correction.")
    if decision.target.draw and decision.correction in slots:
        raise ValueError("a slot's name does not say which words take it. Copy the utterance.")
    if decision.correction in (*slots, OUTSIDE):
        spans = [] if text == OUTSIDE else [Span(0, len(region), text)]
        return dict(zip(region, tags_of(spans, len(region)), strict=True))
    if tags := _typed_tags(text, utterance.words[decision.target.start : decision.target.end]):
        placed = dict(zip(region, tags, strict=True))
    elif tags := _typed_tags(text, utterance.words):
        meant = {n for n, tag in enumerate(tags) if n in region or tag != given[n]}
        for covered in (range(span.start, span.end) for span in spans_of(tags)):
            if meant.intersection(covered):
                meant.update(covered)
        placed = {n: tags[n] for n in sorted(meant)}
    else:
        raise ValueError(
            f"{text[:80]!r} is neither a slot, nor O, nor the same words with brackets as "
            "in [New York](city). To add brackets, copy the whole of `now` or of `utterance`. "
            f"{_nearest(text, slots)}"
        )
    if {"B-", f"B-{OUTSIDE}"} & {*tags}:
        raise ValueError("a slot needs a name, and O is none. For no slot, leave out the brackets.")
    return placed
