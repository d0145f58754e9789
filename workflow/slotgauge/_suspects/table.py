"""What the tables of suspect spans and of suspect intents have in common."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import places

WITH_PRECEDENTS = 1000


class Phrase(NamedTuple):
    """An utterance's index, and where some words start and end in it."""

    utterance: int
    start: int = 0
    end: int = 0


def suspects_table(
    corpus: Corpus, rows: Sequence[dict[str, Any]], columns: Sequence[str]
) -> pd.DataFrame:
    """Rows name utterances by their indices, and the table by their splits and numbers there."""
    place_of = [{"split": split, "utterance": number} for split, number in places(corpus)]

    def placed(row: dict[str, Any]) -> dict[str, Any]:
        return {
            **row,
            **place_of[row["utterance"]],
            "similar": row.get("similar", []),
            "precedents": [p._asdict() | place_of[p.utterance] for p in row.get("precedents", ())],
            "copies": [place_of[index] for index in row.get("copies", ())],
        }

    return pd.DataFrame(map(placed, rows), columns=list(columns)).astype({"conflict": "Int64"})
