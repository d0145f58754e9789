"""The questions that an audit raises."""

import pandas as pd

from slotgauge._results.folder import Results
from slotgauge._results.tables import TABLES
from slotgauge._review.history import Memory
from slotgauge._review.questions import Question, about_suspects, grouped, weakness

_MOST_PASSED_OVER = 5000  # by earlier decisions, for suspects further down


def likeliest(results: Results, name: str, most: int, memory: Memory | None) -> list[Question]:
    corpus = results.corpus(name)
    enough = most + (len(memory.decided) + _MOST_PASSED_OVER if memory and memory.decided else 0)
    suspects = results.suspects(name).head(enough), results.intent_suspects(name).head(enough)
    questions = about_suspects(corpus, *suspects)
    return grouped(corpus, (memory.undecided(corpus, questions) if memory else questions)[:most])


def warnings(results: Results, name: str) -> list[str]:
    def rows(table: str) -> pd.DataFrame:
        if not (results.folder / TABLES[table].file).exists():  # an earlier release wrote fewer
            return pd.DataFrame()
        return results.table(table).query("corpus == @name", local_dict={"name": name})

    return weakness(rows("tagging"), rows("intents"))
