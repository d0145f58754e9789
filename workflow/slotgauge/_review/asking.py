"""The questions that an audit raises."""

from typing import TYPE_CHECKING

from slotgauge._results.folder import Results, rows_of
from slotgauge._review.questions import Question, about_suspects, grouped, weakness
from slotgauge._review.second_round import reordered

if TYPE_CHECKING:
    from slotgauge._review.review import Review

# Suspects that earlier decisions settle are dropped, so up to this many more are looked at.
_MOST_PASSED_OVER = 5000


def likeliest(results: Results, name: str, most: int, review: "Review | None") -> list[Question]:
    corpus, decisions = results.corpus(name), review.decisions() if review else []
    enough = most + len(decisions) + _MOST_PASSED_OVER
    suspects = results.suspects(name).head(enough), results.intent_suspects(name).head(enough)
    questions = about_suspects(corpus, *suspects)
    if review:
        questions = review.open_questions(reordered(questions, decisions))
    return grouped(corpus, questions[:most])


def weak_committees(results: Results, name: str) -> list[str]:
    return weakness(rows_of(results, "tagging", name), rows_of(results, "intents", name))
