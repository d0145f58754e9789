"""A judge's part in a review: its corrections as proposals, and the trust that it earns."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from slotgauge._model.corpus import Corpus, Utterance, Words
from slotgauge._model.spans import Extent, Span
from slotgauge._model.tasks import places
from slotgauge._model.written_text import read_typed
from slotgauge._review.questions import WRONG_INTENT, Question, Target, stretch, with_proposal
from slotgauge._suspects.judged import Answer, answers_in, suspicions
from slotgauge._suspects.trust import Trust, trust_in

if TYPE_CHECKING:
    from slotgauge._review.entries import Decision

FOUND_BY_THE_JUDGE = "found by the judge"
_LEAST_DOUBT_TO_PROPOSE = 0.5


class JudgedQuestions:
    """`questions` are the committee's, likeliest first. `tables` have the judge's answers."""

    def __init__(
        self, corpus: Corpus, questions: Sequence[Question], tables: Sequence[pd.DataFrame]
    ) -> None:
        self._corpus, self._slots = corpus, {s.slot for u in corpus.utterances for s in u.spans}
        index_at = {place: index for index, place in enumerate(places(corpus))}
        answers, scores = answers_in(tables), suspicions(tables)
        self._answers = {index_at[at]: answer for at, answer in answers.items() if at in scores}
        self._scores = {index_at[at]: scores[at] for at in answers if at in scores}
        self._answer_of = {_labelled(corpus.utterances[index]): index for index in self._answers}
        self._present = set(map(_labelled, corpus.utterances))

        self._unanswered, doubts = [], {index: list[Question]() for index in self._answers}
        for question in questions:
            if question.target.utterance in doubts and not question.copies:
                doubts[question.target.utterance].append(question)
            else:
                self._unanswered.append(question)
        self._committees = [self._answered(one) for its in doubts.values() for one in its]
        self._judges = [one for index, its in doubts.items() for one in self._corrected(index, its)]

    def ranked(self, trust: Trust) -> list[Question]:
        """A judge that is not trusted proposes nothing."""
        questions = self._judges if trust.is_trusted else self._committees
        answers = np.array([one.judge for one in questions], float)
        scores = trust.scores(np.array([one.score for one in questions], float), answers).tolist()
        moved = [one._replace(score=score) for one, score in zip(questions, scores, strict=True)]
        return sorted(self._unanswered + moved, key=lambda question: -(question.score or 0))

    def trust(self, decisions: Sequence["Decision"]) -> Trust:
        """A decision also counts once it has been applied, by the answer that it recorded."""
        utterances = self._corpus.utterances
        scores = {
            (utterances[index].words, answer.wrong): self._scores[index]
            for index, answer in self._answers.items()
        }
        outcomes: dict[tuple[Words, float], bool] = {}
        for decision in self._telling(decisions):
            index, asked = self._answer_of.get(_labelled(decision.shown)), decision.question
            wrong = asked.judge if index is None else self._answers[index].wrong
            if wrong is not None:
                key = decision.shown.words, wrong
                scores.setdefault(key, asked.committee or 0)
                outcomes[key] = outcomes.get(key, False) or decision.changes_labels
        is_wrong = [outcomes.get(key, np.nan) for key in scores]
        return trust_in(list(scores.values()), [wrong for _, wrong in scores], is_wrong)

    def _telling(self, decisions: Sequence["Decision"]) -> Iterator["Decision"]:
        """Of a round that had no judge and was applied, only rejections could have answers now."""
        is_applied = False
        for one in reversed(decisions):
            if not (one.question.draw or one.copies):
                had_no_judge = one.question.judge is None
                is_applied |= had_no_judge and _labelled(one.shown) not in self._present
                if not (had_no_judge and is_applied):
                    yield one

    def _answered(self, question: Question) -> Question:
        answer = self._answers[question.target.utterance]
        return question._replace(judge=answer.wrong, why=answer.why, committee=question.score)

    def _corrected(self, index: int, doubts: Sequence[Question]) -> list[Question]:
        """The judge's proposals take its answer. It has none for the doubts that they pass over."""
        answer, utterance = self._answers[index], self._corpus.utterances[index]
        if answer.wrong < _LEAST_DOUBT_TO_PROPOSE or not (answer.corrected or answer.intent):
            return list(map(self._answered, doubts))
        proposals = [*self._of_spans(index, answer, doubts)]
        if answer.intent:
            own = next((one for one in doubts if one.target.is_an_intent), None)
            own = own or Question(Target(index), utterance.intent or "", reason=WRONG_INTENT)
            other = own.proposed if own.proposed != answer.intent else ""
            proposals.append(own._replace(proposed=answer.intent, other_proposal=other))
        passed_over = [q for q in doubts if not any(_meet(q.target, p.target) for p in proposals)]
        score = self._scores[index]
        return [self._answered(one._replace(score=score)) for one in proposals] + passed_over

    def _of_spans(
        self, index: int, answer: Answer, doubts: Sequence[Question]
    ) -> Iterator[Question]:
        """Yield a question for each stretch of words that the judge would label otherwise."""
        utterance = self._corpus.utterances[index]
        wanted = read_typed(answer.corrected, utterance, slots=self._slots)
        changes = set[Span]() if wanted is None else set(wanted) ^ set(utterance.spans)
        extents = [(span.start, span.end) for span in changes]
        for start, end in _joined(extents + [(q.target.start, q.target.end) for q in doubts]):
            if not (own := {span for span in changes if start <= span.start < end}):
                continue
            target = Target(index, start, end)
            doubt = next((one for one in doubts if _meet(one.target, target)), None)
            spans = [span for span in utterance.spans if span not in own]
            spans += [span for span in wanted or () if span in own]
            if doubt and set(doubt.proposed_spans or ()) == set(spans):
                yield doubt
                continue
            question = Question(target, "", reason=FOUND_BY_THE_JUDGE)
            if doubt:
                other = stretch(utterance, start, end, doubt.proposed_spans)
                question = question._replace(evidence=doubt.evidence, other_proposal=other)
            yield with_proposal(self._corpus, question, spans)


def _labelled(utterance: Utterance) -> object:
    return utterance.words, frozenset(utterance.spans), utterance.intent


def _meet(one: Target, other: Target) -> bool:
    if one.is_an_intent or other.is_an_intent:
        return one.is_an_intent == other.is_an_intent
    return one.start < other.end and other.start < one.end


def _joined(extents: Sequence[Extent]) -> list[Extent]:
    """Join those that overlap."""
    joined: list[Extent] = []
    for start, end in sorted(extents):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return joined
