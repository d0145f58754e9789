"""What a review asks, whether in a workbook, a CSV file or the page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from slotgauge._measures.committee_strength import LEAST_SCORES
from slotgauge._model.brackets import bracketed, printable
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span, flat_view, spans_of
from slotgauge._review.row_keys import RowKeys, Target

WRONG_INTENT = "wrong intent"


class Question(NamedTuple):
    """`now` and `proposed` are words with brackets, or else intents."""

    target: Target
    now: str
    proposed: str = ""
    reason: str = ""
    score: float | None = None
    evidence: Sequence[str] = ()
    rank: int | None = None
    group: int | None = None  # shared by the questions that are one decision


def spans_within(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if start <= span.start and span.end <= end]


def stretch(utterance: Utterance, start: int, end: int, spans: Sequence[Span] | None = None) -> str:
    """Return some of the words, with brackets for the spans that lie wholly among them."""
    within = spans_within(utterance.spans if spans is None else spans, start, end)
    return printable(bracketed(utterance.words[start:end], [s.shifted(-start) for s in within]))


def about_suspects(corpus: Corpus, spans: pd.DataFrame, intents: pd.DataFrame) -> list[Question]:
    """Return both kinds of suspect, likeliest first."""
    keys = RowKeys(corpus)
    questions = [*_about_spans(corpus, keys, spans), *_about_intents(keys, intents)]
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
    text = " ".join(words) if question.target.is_an_intent else ""
    return text.casefold(), question.now.casefold(), question.proposed.casefold()


def weakness(tagging: pd.DataFrame, intents: pd.DataFrame) -> list[str]:
    """Return a warning for each committee that is too weak to judge labels."""
    bests = (
        ("spans", "F1", tagging.get("f1", ()), LEAST_SCORES["f1"]),
        ("intents", "accuracy", intents.get("accuracy", ()), LEAST_SCORES["accuracy"]),
    )
    return [
        f"The committee is too weak to judge {kind} well: its best {measure} is {max(scores):.1f}. "
        "Expect many of these suspects to be its own errors."
        for kind, measure, scores, least in bests
        if len(scores) and max(scores) < least
    ]


def _about_spans(corpus: Corpus, keys: RowKeys, suspects: pd.DataFrame) -> Iterator[Question]:
    """A suspect's tags replace the flat view. The spans that the flat view lacks stay."""
    for row in suspects.to_dict("records"):
        index, start, end = keys.index_at[row["split"], row["utterance"]], row["start"], row["end"]
        utterance = corpus.utterances[index]
        new = [span.shifted(start) for span in spans_of(list(row["proposed_tags"]))]
        kept = [span for span in utterance.spans if span not in flat_view(utterance.spans)]
        now, proposed = stretch(utterance, start, end), stretch(utterance, start, end, new + kept)
        target = Target(index, start, end)
        yield Question(target, now, proposed, row["reason"], row["score"], list(row["similar"]))


def _about_intents(keys: RowKeys, suspects: pd.DataFrame) -> Iterator[Question]:
    for row in suspects.to_dict("records"):
        target = Target(keys.index_at[row["split"], row["utterance"]])
        now, proposed = row["reference"], row["proposed"]
        yield Question(target, now, proposed, WRONG_INTENT, row["score"], list(row["similar"]))
