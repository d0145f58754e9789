"""What a decision claims: that some words, which had certain labels, should have certain others.

A decision makes one claim on what was asked, and one on each other change in it. It says nothing of
the rest of its utterance, which may therefore be edited meanwhile.

Labels are counted in characters, without white space, so that they hold however the text is cut
into words. The intent is treated as one more span, on a place of its own before the text.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from slotgauge._checks.conflicts import spans_carried
from slotgauge._model.corpus import Utterance, unspaced, unspaced_spans
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Extent, Span
from slotgauge._review.blanks import INTENT, SPANS
from slotgauge._review.entries import Decision, Snapshot
from slotgauge._review.questions import REJECT, stretch

Labels = tuple[Span, ...]

THE_INTENT = Span(-1, 0, "")


@dataclass(frozen=True)
class Claim:
    """`shown` and `decided` are all the labels of the utterance, before and after the decision."""

    places: frozenset[int]
    shown: Labels
    decided: Labels
    is_flat_view: bool = False

    @cached_property
    def before(self) -> Labels:
        return self.among(self.shown)

    @cached_property
    def after(self) -> Labels:
        return self.among(self.decided)

    @cached_property
    def changed(self) -> set[Span]:
        return set(self.before) ^ set(self.after)

    @property
    def is_on_the_intent(self) -> bool:
        return THE_INTENT.start in self.places

    def fits(self, labels: Labels) -> bool:
        return set(self.among(labels)) == set(self.before)

    def holds(self, labels: Labels) -> bool:
        return set(self.among(labels)) == set(self.after)

    def made(self, labels: Labels) -> Labels:
        return (*self.after, *(label for label in labels if label not in self.before))

    def taken_back(self, labels: Labels) -> Labels:
        return (*self.before, *(label for label in labels if label not in self.after))

    def clashes(self, other: "Claim") -> bool:
        """Whether either changes a label that the other is about."""
        return any(map(self.is_about, other.changed)) or any(map(other.is_about, self.changed))

    def among(self, labels: Labels) -> Labels:
        return tuple(s for s in labels if self.is_about(s) and not self._was_hidden(s))

    def is_about(self, span: Span) -> bool:
        """A span around its words, or inside one of its spans, is another question's subject."""
        if self.places.isdisjoint(span.positions):
            return False
        known = {*self.shown, *self.decided}
        if any(span.pieces == one.pieces for one in set(self.shown) ^ set(self.decided)):
            return True
        if self.places < {*span.positions}:
            return not any(self.places < {*one.positions} for one in known)
        own = [{*one.positions} for one in known if self.places.issuperset(one.positions)]
        is_known = any(span.pieces == one.pieces for one in known)
        return not (is_known and any({*span.positions} < outer for outer in own))

    def _was_hidden(self, span: Span) -> bool:
        if not self.is_flat_view or span in self.shown or span in self.decided or span.start < 0:
            return False
        removed = set(self.shown).difference(self.decided)
        if any(Span(*piece, span.slot) in removed for piece in span.pieces):
            return False  # a piece of it was shown as a span, and cannot be changed alone
        return any(not set(one.positions).isdisjoint(span.positions) for one in self.shown)


def claims_by_utterance(decision: Decision) -> list[tuple[Snapshot, list[Claim] | None]]:
    """Return the claims on its utterance and on each copy. A copy that cannot follow has None."""
    question, own = decision.question, decision.utterance
    asked = {INTENT: THE_INTENT, SPANS: words_of(own.shown, question.start, question.end)}
    found: list[tuple[Snapshot, list[Claim] | None]]
    found = [(own, claims(own.shown, decision.after, asked.get(question.about), own.is_flat_view))]
    for copy in decision.copies if decision.choice != REJECT else ():
        spans, intent = copy.shown.spans, copy.intent
        if question.about == INTENT or decision.changes_intent:
            intent = decision.intent
        if question.about == SPANS or decision.changes_spans:
            if (carried := spans_carried(decision.after, copy.shown)) is None:
                found.append((copy, None))
                continue
            spans = carried
        after = replace(copy.shown, spans=spans, intent=intent)
        found.append((copy, claims(copy.shown, after, None, copy.is_flat_view)))
    return found


def claims(
    shown: Utterance, after: Utterance, asked: Span | None, is_flat_view: bool = False
) -> list[Claim]:
    """Changes that share a word are one claim."""
    old, new = labels_of(shown), labels_of(after)
    groups: list[frozenset[int]] = []
    for span in [*([asked] if asked else []), *sorted(set(old) ^ set(new))]:
        joined = [group for group in groups if not group.isdisjoint(span.positions)]
        groups = [group for group in groups if group not in joined]
        groups.append(frozenset(span.positions).union(*joined))
    return [Claim(group, old, new, is_flat_view) for group in groups]


def labels_of(utterance: Utterance) -> Labels:
    """The intent's `value` is its spelling, since several intents may be joined in any order."""
    normal = utterance.in_normal_form()
    intent = normal_intent(normal.intent)
    intents = [THE_INTENT._replace(slot=intent, value=normal.intent)] if intent else []
    return (*unspaced_spans([normal]), *intents)


def words_of(utterance: Utterance, start: int, end: int) -> Span:
    """Return some of its words, counted as labels are."""
    edges = word_edges(utterance)
    return Span(edges[start], edges[end], "")


def word_edges(utterance: Utterance) -> list[int]:
    words = utterance.in_normal_form().words
    return list(accumulate((len(unspaced(word)) for word in words), initial=0))


def words_at(utterance: Utterance, places: Collection[int]) -> Extent:
    """Return the run of words that holds these places."""
    edges = word_edges(utterance)
    return bisect_right(edges, min(places)) - 1, bisect_left(edges, max(places) + 1)


def outcome_in_words(shown: Utterance, claim: Claim) -> str:
    """Return the intent that a claim gives, or its words with their brackets."""
    after = relabelled(shown, claim.decided)
    if claim.is_on_the_intent:
        return after.intent or ""
    return stretch(after, *words_at(after, claim.places))


def cuts_a_word(utterance: Utterance, labels: Iterable[Span]) -> bool:
    edges = {THE_INTENT.start, *word_edges(utterance)}
    return not all(edges.issuperset(piece) for label in labels for piece in label.pieces)


def relabelled(utterance: Utterance, labels: Collection[Span]) -> Utterance:
    """Give it these labels. A span keeps its canonical value while its words stay the same."""
    utterance, own = utterance.in_normal_form(), {span: span for span in labels_of(utterance)}
    number_at = {edge: number for number, edge in enumerate(word_edges(utterance))}
    # Of several spans on the same words, the first new one takes the first old one's value.
    freed = defaultdict(list)
    for span in (span for span in own if span not in labels):
        freed[tuple(span.pieces)].append(span.value)
    spans, intent = [], utterance.intent
    for label in labels:
        if label.start == THE_INTENT.start:
            intent = own.get(label, label).value
            continue
        values = freed[tuple(label.pieces)]
        span = own.get(label) or label._replace(value=values.pop(0) if values else None)
        spans.append(span.mapped(lambda start, end: (number_at[start], number_at[end])))
    listed = utterance.values if set(spans) == set(utterance.spans) else None
    return replace(utterance, spans=tuple(spans), intent=intent, values=listed)
