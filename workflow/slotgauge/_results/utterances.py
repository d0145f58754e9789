"""utterances.parquet: a row for each test utterance."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from slotgauge._measures.words.clusters import members_of, spans_in, tags_by
from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Corpus
from slotgauge._model.intents import normal_intent, spellings
from slotgauge._model.runs import Run, voting_run, with_spans
from slotgauge._model.spans import spans_of, tags_of
from slotgauge._model.tasks import tested

if TYPE_CHECKING:  # it needs SciPy, which reading results does not
    from slotgauge._measures.intent_tables import IntentAudit

STRAYS, RUNS, INTENT, INTENT_RUNS = "strays_", "runs_", "intent_", "intents_of_runs_"


def utterance_table(
    corpus: Corpus, systems: Mapping[str, Sequence[Run]], intents: "IntentAudit | None" = None
) -> pd.DataFrame:
    """It keeps what no word's tag can show: intents, and outside systems' strays and runs."""
    test = tested(corpus)
    rows = [
        (number, u.id, u.group, u.origin.file if u.origin else None, u.line, u.intent)
        for number, u in enumerate(test)
    ]
    table = pd.DataFrame(rows, columns=["utterance", "id", "group", "file", "line", "intent"])
    for system, runs in with_spans(systems).items():
        table[STRAYS + system] = pd.Series([list(one.strays) for one in voting_run(runs).answers])
        if len(runs) > 1:
            by_utterance = zip(test, *(run.answers for run in runs), strict=True)
            table[RUNS + system] = pd.Series(
                [
                    [
                        {"tags": tags_of(a.spans, len(u.words)), "strays": list(a.strays)}
                        for a in said
                    ]
                    for u, *said in by_utterance
                ]
            )
    table = table.astype(dict.fromkeys(["id", "group", "file", "intent"], "str"))
    return table.assign(**_intent_columns(corpus, intents)) if intents else table


def _intent_columns(corpus: Corpus, intents: "IntentAudit") -> dict[str, "pd.Series[Any]"]:
    """A right answer is written as the reference is, so that the two columns can be compared."""
    test, usual = tested(corpus), spellings(corpus.utterances)
    columns: dict[str, pd.Series[Any]] = {}
    for system, votes in intents.votes.items():
        written = [
            u.intent if said == normal_intent(u.intent) else usual.get(str(said), said)
            for u, said in zip(test, votes, strict=True)
        ]
        columns[INTENT + system] = pd.Series(written, dtype="str")
        if len(runs := intents.runs[system]) > 1:
            columns[INTENT_RUNS + system] = pd.Series(map(list, zip(*runs, strict=True)))
    return columns | {"cluster": intents.clusters()}


def stored_intents(utterances: pd.DataFrame, system: str) -> list[list[str | None]]:
    """Return the intents of each of a system's runs. There are no runs if it gave no intents."""
    if INTENT_RUNS + system in utterances:
        return list(map(list, zip(*utterances[INTENT_RUNS + system], strict=True)))
    if INTENT + system not in utterances:
        return []
    return [[one if isinstance(one, str) else None for one in utterances[INTENT + system]]]


def stored_runs(words: pd.DataFrame, utterances: pd.DataFrame, system: str) -> list[list[Answer]]:
    """Read an outside system's answers back from an audit's results."""
    if RUNS + system in utterances:
        return [
            [Answer(spans_of(list(one["tags"])), tuple(one["strays"])) for one in run]
            for run in zip(*utterances[RUNS + system], strict=True)
        ]
    if system not in members_of(words):  # it gave intents alone, or spans were not audited
        return [[Answer()] * len(utterances)] * len(stored_intents(utterances, system))
    spans = spans_in(words, tags_by(words, system))
    strays = utterances.get(STRAYS + system, [()] * len(utterances))  # the first release had none
    return [[Answer(found, tuple(false)) for found, false in zip(spans, strays, strict=True)]]
