"""The ranked table of suspect intents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.scope import Scope, scope_of
from slotgauge._suspects.columns import INTENT_SUSPECT_COLUMNS
from slotgauge._suspects.conflicts import CERTAIN, certain_conflicts
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.intents.doubts import Doubt, doubts_of
from slotgauge._suspects.table import WITH_PRECEDENTS, Phrase, suspects_table


def find_intent_suspects(corpus: Corpus, parts: Sequence[HeldOut]) -> pd.DataFrame:
    doubts = [doubt for part in parts for doubt in doubts_of(corpus, part)]
    doubts.sort(key=lambda doubt: -doubt.score)
    scores = {doubt.utterance: doubt.score for doubt in doubts}

    conflicts = certain_conflicts(corpus, partial(_intent_alone, scope_of(corpus)), scores)
    rows, agreeing = [], []
    for number, conflict in enumerate(conflicts, start=1):
        for index in conflict.copies:
            rivals, copies = conflict.rivals_of(index), [n for n in conflict.copies if n != index]
            doubt = Doubt(index, str(corpus.utterances[rivals[0]].intent), CERTAIN, rivals)
            row = _row(corpus, doubt) | {"conflict": number, "copies": copies}
            if index not in conflict.ways[0]:
                rows.append(row)
            elif index in scores:  # it keeps a row, as every judged utterance has one
                agreeing.append(row | {"score": 0.0})
    in_conflict = {row["utterance"] for row in (*rows, *agreeing)}
    others = (doubt for doubt in doubts if doubt.utterance not in in_conflict)
    for rank, doubt in enumerate(others):
        rows.append(_row(corpus, doubt if rank < WITH_PRECEDENTS else doubt._replace(nearest=[])))
    rows += agreeing
    return suspects_table(corpus, rows, INTENT_SUSPECT_COLUMNS)


def _intent_alone(scope: Scope, utterance: Utterance) -> Utterance | None:
    return replace(scope.merged([utterance])[0], spans=()) if utterance.intent else None


def _row(corpus: Corpus, doubt: Doubt) -> dict[str, Any]:
    utterance, nearest = corpus.utterances[doubt.utterance], doubt.nearest
    return doubt._asdict() | {
        "reference": utterance.intent,
        "text": utterance.text,
        "similar": [f"{u.text} ({u.intent})" for u in map(corpus.utterances.__getitem__, nearest)],
        "precedents": list(map(Phrase, nearest)),
    }
