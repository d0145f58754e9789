"""The tables of suspects with a judge's answers in them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from slotgauge._suspects.trust import trust_in

Place = tuple[str, int]  # a split, and an utterance's number in it

_COLUMNS = {"judge": "float64", "judge_corrected": "str", "judge_intent": "str", "judge_why": "str"}


class Answer(NamedTuple):
    """What a judge says of an utterance. `corrected` and `intent` are empty unless they differ."""

    wrong: float
    corrected: str = ""  # the text, with brackets
    intent: str = ""
    why: str = ""


_NO_ANSWER = Answer(np.nan)


def committee_scores(table: pd.DataFrame) -> "pd.Series[float]":
    return table["committee" if "committee" in table else "score"].astype(float)


def by_the_committee(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table as it would be without a judge."""
    if "committee" not in table:
        return table
    own = table.assign(score=table["committee"]).drop(columns=["committee", *_COLUMNS])
    return _likeliest_first(own)


def answers_in(tables: Sequence[pd.DataFrame]) -> dict[Place, Answer]:
    answers: dict[Place, Answer] = {}
    for table in (table.dropna(subset="judge") for table in tables if "judge" in table):
        rows = table[list(_COLUMNS)].itertuples(index=False)
        answers |= {place: Answer(*row) for place, row in zip(places_in(table), rows, strict=True)}
    return answers


def suspicions(tables: Sequence[pd.DataFrame]) -> dict[Place, float]:
    """Return the committee's highest score in each utterance, in order, conflicts aside."""
    highest: dict[Place, float] = {}
    rows = (row for t in tables for row in zip(places_in(t), committee_scores(t), strict=True))
    for place, score in sorted(rows, key=lambda row: -row[1]):
        if score < 1:
            highest.setdefault(place, score)
    return highest


def with_answers(
    tables: Sequence[pd.DataFrame], answers: Mapping[Place, Answer]
) -> list[pd.DataFrame]:
    """Return a corpus's tables with these answers in place of any that they had."""
    judged = {place: score for place, score in suspicions(tables).items() if place in answers}
    trust = trust_in(list(judged.values()), [answers[place].wrong for place in judged])
    joined = []
    for table in tables:
        rows = [answers.get(place, _NO_ANSWER) for place in places_in(table)]
        said = pd.DataFrame(rows, table.index, list(_COLUMNS)).astype(_COLUMNS)
        own = committee_scores(table)
        table = table.assign(score=trust.scores(own, said["judge"]), committee=own, **said)
        joined.append(_likeliest_first(table))
    return joined


def places_in(table: pd.DataFrame) -> list[Place]:
    return list(zip(table["split"], table["utterance"], strict=True))


def _likeliest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
