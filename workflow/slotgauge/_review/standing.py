"""Which questions a log's decisions have settled, and which of them must be asked again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span
from slotgauge._review.blanks import SAMPLE, Blanks
from slotgauge._review.claims import (
    THE_INTENT,
    Claim,
    claims,
    cuts_a_word,
    labels_of,
    relabelled,
    words_at,
    words_of,
)
from slotgauge._review.entries import Decision
from slotgauge._review.marks import Marks, spans_as_data
from slotgauge._review.questions import (
    ASKED_AGAIN,
    CORRECT,
    RIGHT,
    Question,
    Target,
    stretch,
    with_proposal,
)
from slotgauge._review.replay import Outcome, State, Step, replay

_MOST_COPIES_ASKED = 5


class Standing:
    """Questions count in the corpus of `blanks`. `present` is that corpus as its files are now."""

    def __init__(
        self, blanks: Blanks, present: Corpus, present_marks: Marks, steps: Sequence[Step]
    ) -> None:
        self._blanks, self._present, self._present_marks = blanks, present, present_marks
        self.outcomes = replay(present, present_marks, steps).outcomes
        self._reverted = {id(one.step) for one in self.outcomes if one.state == State.REVERTED}
        self._steps = defaultdict[int | None, list[Step]](list)
        for step in steps:
            if not step.is_undone and id(step) not in self._reverted:
                self._steps[blanks.marks.find(step.snapshot.mark)].append(step)

    def answer(self, question: Question) -> Decision | None:
        """Return the latest decision that settles it."""
        steps = reversed(self._steps.get(question.target.utterance, []))
        utterance = self._blanks.corpus.utterances[question.target.utterance]
        return next((one.decision for one in steps if _settles(one, question, utterance)), None)

    def open_among(self, questions: Sequence[Question]) -> list[Question]:
        again = list({question.target: question for question in self._asked_again()}.values())
        others = [
            question
            for question in questions
            if not self.answer(question) and not any(_overlap(question, one) for one in again)
        ]
        return list(filter(self._can_be_applied, again + others))

    def _can_be_applied(self, question: Question) -> bool:
        """Whether the files still have the labels that it shows. If not, it awaits a new audit."""
        if self._present is self._blanks.corpus or question.target.draw:
            return True
        mark = self._blanks.marks.of(question.target.utterance)
        if (index := self._present_marks.find(mark)) is None:
            return False
        shown, now = (
            self._blanks.corpus.utterances[question.target.utterance],
            self._present.utterances[index],
        )
        if shown == now:
            return True
        [claim] = claims(shown, shown, _asked(question, shown), self._blanks.is_flat_view)
        return claim.fits(labels_of(now))

    def _asked_again(self) -> Iterator[Question]:
        corpus, marks = self._blanks.corpus, self._blanks.marks
        for outcome in self.outcomes:
            if outcome.state not in (
                State.CHANGED,
                State.AMBIGUOUS,
                State.REVERTED,
                State.CUTS_A_WORD,
            ):
                continue
            found = marks.find(outcome.step.snapshot.mark)
            copies = marks.copies(outcome.step.snapshot.mark) if found is None else [found]
            for index in copies[:_MOST_COPIES_ASKED]:
                for claim in _in_doubt(outcome, corpus.utterances[index]):
                    yield _question(corpus, index, claim, outcome.step.decision)


def _in_doubt(outcome: Outcome, utterance: Utterance) -> list[Claim]:
    labels = labels_of(utterance)
    return [
        claim
        for claim in outcome.open_claims
        if not claim.holds(labels) and not (outcome.state == State.CHANGED and claim.fits(labels))
    ]


def _question(corpus: Corpus, index: int, claim: Claim, decision: Decision) -> Question:
    """The proposal is what was decided, if the words can still take it."""
    utterance, labels = corpus.utterances[index], labels_of(corpus.utterances[index])
    if claim.is_on_the_intent:
        [proposed] = [label.value or "" for label in claim.after] or [""]
        return Question(Target(index), utterance.intent or "", proposed, ASKED_AGAIN, 1.0)
    places = claim.places.union(*(label.positions for label in claim.among(labels)))
    start, end = words_at(utterance, places)
    shown, after = (stretch(one, 0, len(one.words)) for one in (decision.shown, decision.after))
    evidence = [f"You saw: {shown}", f"You decided: {after}"]
    question = Question(
        Target(index, start, end), stretch(utterance, start, end), "", ASKED_AGAIN, 1.0, evidence
    )
    if cuts_a_word(utterance, claim.after):
        return question
    kept = [label for label in labels if label not in claim.among(labels)]
    return with_proposal(corpus, question, relabelled(utterance, [*claim.after, *kept]).spans)


def _settles(step: Step, question: Question, utterance: Utterance) -> bool:
    """A decision settles nothing once its words have labels that it neither saw nor gave."""
    decision, labels = step.decision, labels_of(utterance)
    if question.target.draw:
        return decision.question.draw == question.target.draw
    if question.copies and not decision.copies and question.reason != ASKED_AGAIN:
        return False  # only this copy was decided on
    if decision.question.about == SAMPLE and decision.choice in (RIGHT, CORRECT):
        if question.target.is_an_intent:
            is_same = decision.choice == RIGHT and utterance.intent == decision.intent
        else:
            is_same = spans_as_data(utterance) in map(
                spans_as_data, (decision.shown, decision.after)
            )
        if is_same:
            return True
    return any(
        claim.is_about(_asked(question, utterance)) and (claim.fits(labels) or claim.holds(labels))
        for claim in step.claims or ()
    )


def _asked(question: Question, utterance: Utterance) -> Span:
    _, start, end, _ = question.target
    return THE_INTENT if question.target.is_an_intent else words_of(utterance, start, end)


def _overlap(one: Question, other: Question) -> bool:
    ours, theirs = one.target, other.target
    are_intents = ours.is_an_intent and theirs.is_an_intent
    share_a_word = ours.start < theirs.end and theirs.start < ours.end
    return ours.utterance == theirs.utterance and (are_intents or share_a_word)
