"""From the decisions of a review to a corrected corpus."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from slotgauge._errors import suggest
from slotgauge._model.brackets import printable, read_brackets
from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.intents import intent_counts, parts_of
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE, Span, are_flat, outermost
from slotgauge._model.tasks import places
from slotgauge._review.decisions import ACCEPT, CHOICES, REJECT, Decision, refusal
from slotgauge._review.questions import spans_within
from slotgauge._review.relabelling import relabelled


class _Outcome(NamedTuple):
    """What one decision makes of an utterance. It decides only the words in `positions`."""

    decision: Decision
    spans: Sequence[Span]
    positions: set[int]

    def at(self, positions: Collection[int]) -> list[Span]:
        return [span for span in self.spans if any(n in positions for n in span.positions)]


def corrected(
    corpus: Corpus, decisions: Iterable[Decision], allow_new: bool = False
) -> tuple[Corpus, pd.DataFrame]:
    """Return the corrected corpus, and a row for each utterance that changed."""
    slots = slots_in(corpus.utterances)
    intents = {name for intent in intent_counts(corpus.utterances) for name in parts_of(intent)}
    outcomes = defaultdict(list)
    for decision in decisions:
        try:
            outcome = _outcome(decision, slots)
            if not allow_new:
                _require_known(outcome, slots, intents)
        except ValueError as error:
            raise refusal(decision.source, decision.row, str(error)) from error
        if outcome.positions or outcome.decision.new_intent:
            outcomes[decision.target.utterance].append(outcome)

    utterances, changes, place_of = list(corpus.utterances), [], places(corpus)
    for index, its_outcomes in sorted(outcomes.items()):
        before = utterances[index]
        utterances[index] = after = _combined(before, its_outcomes)
        if after != before:
            rows = " ".join(str(outcome.decision.row) for outcome in its_outcomes)
            place = (*place_of[index], before.line, rows)
            changes.append((*place, str(before), str(after), before.intent, after.intent))
    columns = ["split", "utterance", "line", "rows", "before", "after", "old_intent", "new_intent"]
    return Corpus(tuple(utterances), (), corpus.format), pd.DataFrame(changes, columns=columns)


def _outcome(decision: Decision, slots: list[str]) -> _Outcome:
    if decision.target.is_an_intent:
        decision = _as_a_new_intent(decision, decision.shown)
    if decision.choice not in CHOICES:
        return _Outcome(decision, decision.shown.spans, set())
    spans = decision.shown.spans if decision.choice == REJECT else _decided_spans(decision, slots)
    changed = [n for span in set(spans) ^ set(decision.shown.spans) for n in span.positions]
    return _Outcome(decision, spans, {*range(decision.target.start, decision.target.end), *changed})


def _combined(utterance: Utterance, outcomes: Sequence[_Outcome]) -> Utterance:
    decision = outcomes[0].decision
    try:
        for earlier, later in combinations(outcomes, 2):
            decision = later.decision
            _require_agreement(later, earlier)
        decided = {position for outcome in outcomes for position in outcome.positions}
        spans = [span for outcome in outcomes for span in outcome.at(outcome.positions)]
        spans += [span for span in decision.shown.spans if decided.isdisjoint(span.positions)]
        after = relabelled(utterance, decision.shown, spans)
    except ValueError as error:
        raise refusal(decision.source, decision.row, str(error)) from error
    new_intents = (outcome.decision.new_intent for outcome in outcomes)
    return replace(after, intent=next(filter(None, new_intents), utterance.intent))


def _require_agreement(one: _Outcome, other: _Outcome) -> None:
    ours, theirs, words = one.decision, other.decision, one.decision.shown.words

    def label(outcome: _Outcome, position: int) -> str:
        named = (
            f"{span.slot} in {' '.join(words[n] for n in span.positions)!r}"
            for span in outcome.at([position])
        )
        return " and ".join(named) or OUTSIDE

    if ours.shown != theirs.shown:
        raise ValueError(f"row {theirs.row} shows its utterance with other labels. Keep one.")
    if ours.new_intent and theirs.new_intent not in ("", ours.new_intent):
        problem = f"its intent is {ours.new_intent!r}, but row {theirs.row} makes it"
        raise ValueError(f"{problem} {theirs.new_intent!r}. Keep one.")
    for n in sorted(one.positions & other.positions):
        if set(one.at([n])) != set(other.at([n])):
            problem = f"it makes {words[n]!r} {label(one, n)}, but row {theirs.row} makes it"
            raise ValueError(f"{problem} {label(other, n)}. Keep one decision.")


def _as_a_new_intent(decision: Decision, utterance: Utterance) -> Decision:
    by_choice = {ACCEPT: decision.proposed, REJECT: utterance.intent}
    intent = by_choice.get(decision.choice) or decision.correction or decision.new_intent
    if decision.new_intent not in ("", intent):
        raise ValueError(f"it gives two intents, {intent!r} and {decision.new_intent!r}. Keep one.")
    return decision._replace(choice="", new_intent=intent)


def _require_known(outcome: _Outcome, slots: list[str], intents: set[str]) -> None:
    """A typing error, or a remark in the wrong column, would otherwise become a label."""
    decision, allowing = outcome.decision, "If it is meant, give --allow-new-labels."
    if new_slots := {span.slot for span in outcome.spans}.difference(slots):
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


def _decided_spans(decision: Decision, slots: list[str]) -> list[Span]:
    """Return all the spans of the utterance, once the proposal or the correction is made."""
    shown, (_, start, end, draw) = decision.shown, decision.target
    text, within = decision.correction or decision.proposed, spans_within(shown.spans, start, end)
    if not text:
        raise ValueError("it has no proposal to accept. Give a correction.")
    if name := {normal_label(n): n for n in (*slots, OUTSIDE)}.get(
        normal_label(decision.correction)
    ):
        # A name replaces the outermost spans. It cannot choose between two on the same words.
        old, new = list(outermost(within)), [] if name == OUTSIDE else [Span(start, end, name)]
        is_ambiguous = any(a.pieces == b.pieces for a in old for b in within if a != b)
        if is_ambiguous or (draw and new):
            raise ValueError("a slot's name does not say which span takes it. Copy the utterance.")
        old = within if draw else old  # O for a whole utterance means that it has no spans
    elif (typed := _typed_spans(text, shown.words[start:end], slots)) is not None:
        old, new = within, [span.shifted(start) for span in typed]
    elif (typed := _typed_spans(text, shown.words, slots)) is not None:
        old, new = list(shown.spans), list(typed)
    else:
        raise ValueError(
            f"{text[:80]!r} is neither a slot, nor O, nor the same words with brackets as "
            "in [New York](city). To add brackets, copy the whole of `now` or of `utterance`. "
            f"{_nearest(text, slots)}"
        )
    if {"", OUTSIDE} & {span.slot for span in new}:
        raise ValueError("a slot needs a name, and O is none. For no slot, leave out the brackets.")
    # A piece such as `part#1` would be misread if the corpus also had a slot of that name.
    read_back = read_brackets(printable(str(shown)), shown.words, slots) or ()
    if not are_flat(shown.spans) and set(read_back) != set(shown.spans):
        raise ValueError("its brackets can be read in two ways. Correct it in the corpus's file.")
    return new + [span for span in shown.spans if span not in old]


def _typed_spans(text: str, words: Sequence[str], slots: list[str]) -> tuple[Span, ...] | None:
    """The text is first read as it stands, since a word may itself be a bracket or hold a space."""
    spans = read_brackets(text, words, slots)
    tidied = " ".join(text.split()).replace("] (", "](")
    return read_brackets(tidied, words, slots) if spans is None else spans
