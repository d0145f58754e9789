"""What a review asks, whether in a workbook, a CSV file or the page."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from slotgauge._measures.committee_strength import LEAST_SCORE
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span, flat_view, in_order, spans_of
from slotgauge._model.tasks import places
from slotgauge._model.written_text import spans_within, with_brackets

WRONG_INTENT, ASKED_AGAIN = "wrong intent", "changed since your decision"
CHOICES = ACCEPT, REJECT, CORRECT = ("accept", "reject", "correct")
# These are for a whole utterance that was drawn for a sample, which comes with no proposal.
SAMPLE_CHOICES = RIGHT, WRONG = ("right", "wrong")
# These are for a message of the traffic, which is added to training unless it is left out.
OUT_OF_SCOPE, LEAVE_OUT = "out of scope", "leave out"
MESSAGE_CHOICES = (ACCEPT, CORRECT, OUT_OF_SCOPE, LEAVE_OUT)

_Suspect = Mapping[Hashable, Any]


class Draw(NamedTuple):
    turn: int  # from 1
    size: int
    sample: str = ""  # names the sample, and the test set that it was drawn from


class Target(NamedTuple):
    """What a question is about. `utterance` counts through the corpus; an intent has no words."""

    utterance: int
    start: int = 0
    end: int = 0
    draw: Draw | None = None

    @property
    def is_an_intent(self) -> bool:
        return self.start == self.end


class Question(NamedTuple):
    """`now` and the proposals are words with brackets, or else intents."""

    target: Target
    now: str
    proposed: str = ""
    reason: str = ""
    score: float | None = None
    evidence: Sequence[str] = ()
    rank: int | None = None
    group: int | None = None  # shared by the questions that are one decision
    proposed_spans: tuple[Span, ...] | None = None  # all of the utterance's, once accepted
    copies: tuple[int, ...] = ()  # other utterances with its text, which are to get its labels
    judge: float | None = None  # the judge's probability that a label is wrong
    committee: float | None = None  # the score without the judge
    why: str = ""  # the judge's reason
    other_proposal: str = ""  # the committee's, where `proposed` is the judge's


def stretch(utterance: Utterance, start: int, end: int, spans: Sequence[Span] | None = None) -> str:
    """Return some of the words, with brackets for the spans that lie wholly among them."""
    return printable(with_brackets(utterance, start, end, spans))


def with_proposal(corpus: Corpus, question: Question, spans: Sequence[Span]) -> Question:
    """Propose these as all the utterance's spans. The target grows to hold every change."""
    utterance, (_, start, end, _) = corpus.utterances[question.target.utterance], question.target
    changed = set(spans) ^ set(utterance.spans)
    edges = [edge for span in changed for edge in (span.start, span.end)]
    edges += [] if question.target.is_an_intent else [start, end]
    start, end = min(edges), max(edges)
    return question._replace(
        target=question.target._replace(start=start, end=end),
        now=stretch(utterance, start, end),
        proposed=stretch(utterance, start, end, in_order(spans)),
        proposed_spans=in_order(spans),
    )


def about_suspects(corpus: Corpus, spans: pd.DataFrame, intents: pd.DataFrame) -> list[Question]:
    """Return both kinds of suspect, likeliest first. A text whose copies differ is one question."""
    index_at = {place: index for index, place in enumerate(places(corpus))}
    questions = []
    for table, about in ((spans, _about_spans), (intents, _about_an_intent)):
        for row in _one_row_for_each_conflict(table):
            index, *copies = (
                index_at[one["split"], one["utterance"]] for one in (row, *row.get("copies", ()))
            )
            question = about(corpus, index, row)
            evidence = list(row["similar"])
            questions += [
                question._replace(score=row["score"], evidence=evidence, copies=(*copies,))
            ]
    return sorted(questions, key=lambda question: -(question.score or 0))


def grouped(corpus: Corpus, questions: Sequence[Question]) -> list[Question]:
    """Rank the questions as they come, and then put those that are one decision together."""
    alike = defaultdict(list)
    for rank, question in enumerate(questions, start=1):
        alike[decision_of(corpus, question)].append(question._replace(rank=rank))
    return [
        question._replace(group=same[0].rank if len(same) > 1 else None)
        for same in alike.values()
        for question in same
    ]


def decision_of(corpus: Corpus, question: Question) -> tuple[str, ...]:
    """The same change to the same words is one decision, whatever their case."""
    words = corpus.utterances[question.target.utterance].words
    text = " ".join(words) if question.target.is_an_intent or question.copies else ""
    return text.casefold(), question.now.casefold(), question.proposed.casefold()


def weakness(tagging: pd.DataFrame, intents: pd.DataFrame) -> list[str]:
    """Return a warning for each committee that is too weak to judge labels."""
    bests = (
        ("spans", "F1", tagging.get("f1", ())),
        ("intents", "accuracy", intents.get("accuracy", ())),
    )
    return [
        f"The committee is too weak to judge {kind} well: its best {measure} is {max(scores):.1f}. "
        "Expect many of these suspects to be its own errors."
        for kind, measure, scores in bests
        if len(scores) and max(scores) < LEAST_SCORE
    ]


def _one_row_for_each_conflict(suspects: pd.DataFrame) -> Iterator[_Suspect]:
    if "conflict" in suspects:
        suspects = suspects[suspects["conflict"].isna() | ~suspects["conflict"].duplicated()]
    yield from suspects.to_dict("records")


def _about_spans(corpus: Corpus, index: int, row: _Suspect) -> Question:
    """Tags replace only the flat view of the words. `proposed_spans` replace inner spans too."""
    spans, start, end = corpus.utterances[index].spans, row["start"], row["end"]
    old = [span for span in spans_within(spans, start, end) if not span.gaps]
    if "proposed_spans" in row:
        new = [Span(one["start"], one["end"], one["slot"]) for one in row["proposed_spans"]]
    else:
        old = [span for span in old if span in flat_view(spans)]
        new = [span.shifted(start) for span in spans_of(list(row["proposed_tags"]))]
    question = Question(Target(index, start, end), "", reason=row["reason"])
    return with_proposal(corpus, question, new + [span for span in spans if span not in old])


def _about_an_intent(corpus: Corpus, index: int, row: _Suspect) -> Question:
    return Question(Target(index), row["reference"], row["proposed"], WRONG_INTENT)
