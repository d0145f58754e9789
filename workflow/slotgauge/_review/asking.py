"""The questions that an audit raises."""

from typing import TYPE_CHECKING

import pandas as pd

from slotgauge._results.folder import Results, rows_of
from slotgauge._review.judged_questions import JudgedQuestions
from slotgauge._review.questions import Question, about_suspects, grouped, weakness
from slotgauge._review.second_round import reordered
from slotgauge._suspects.judged import by_the_committee
from slotgauge._suspects.trust import Trust

if TYPE_CHECKING:
    from slotgauge._review.review import Review

# Suspects that earlier decisions settle are dropped, so up to this many more are looked at.
_MOST_PASSED_OVER = 5000


class Suspects:
    """A corpus's questions, read once. `enough` limits the unanswered rows of each table."""

    def __init__(self, results: Results, name: str, enough: int | None = None) -> None:
        self._corpus = results.corpus(name)
        tables = [
            _first(t, enough) for t in (results.suspects(name), results.intent_suspects(name))
        ]
        self._questions = about_suspects(self._corpus, *map(by_the_committee, tables))
        has_answers = any("judge" in table and table["judge"].count() for table in tables)
        self._judged = (
            JudgedQuestions(self._corpus, self._questions, tables) if has_answers else None
        )

    def ranked(self, review: "Review | None") -> list[Question]:
        """Return every open question, likeliest first."""
        questions, decisions = self._questions, review.decisions() if review else []
        if self._judged:
            questions = self._judged.ranked(self._judged.trust(decisions))
        return review.open_questions(reordered(questions, decisions)) if review else questions

    def likeliest(self, most: int, review: "Review | None") -> list[Question]:
        return grouped(self._corpus, self.ranked(review)[:most])

    def trust(self, review: "Review | None") -> Trust | None:
        """Return None if no judge has answered."""
        return self._judged.trust(review.decisions() if review else []) if self._judged else None


def likeliest(results: Results, name: str, most: int, review: "Review | None") -> list[Question]:
    enough = most + len(review.decisions() if review else []) + _MOST_PASSED_OVER
    return Suspects(results, name, enough).likeliest(most, review)


def trust_in_words(trust: Trust) -> str:
    if trust.is_trusted:
        return "A judge's answers help to order these. Your decisions show how far to trust it."
    return "The judge has matched your decisions poorly, so its answers now count for little."


def weak_committees(results: Results, name: str) -> list[str]:
    return weakness(rows_of(results, "tagging", name), rows_of(results, "intents", name))


def _first(table: pd.DataFrame, enough: int | None) -> pd.DataFrame:
    if enough is None or "judge" not in table:
        return table[:enough]
    return table[(table.index < enough) | table["judge"].notna()]
