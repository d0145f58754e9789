"""The questions that an audit raises."""

from slotgauge._results.folder import Results, rows_of
from slotgauge._review.history import History
from slotgauge._review.questions import Question, about_suspects, grouped, weakness

# Suspects that earlier decisions settle are dropped, so up to this many more are looked at.
_MOST_PASSED_OVER = 5000


def likeliest(results: Results, name: str, most: int, history: History | None) -> list[Question]:
    corpus = results.corpus(name)
    enough = most + (len(history.decided) + _MOST_PASSED_OVER if history and history.decided else 0)
    suspects = results.suspects(name).head(enough), results.intent_suspects(name).head(enough)
    questions = about_suspects(corpus, *suspects)
    return grouped(corpus, (history.undecided(corpus, questions) if history else questions)[:most])


def weak_committees(results: Results, name: str) -> list[str]:
    return weakness(rows_of(results, "tagging", name), rows_of(results, "intents", name))
