"""utterances.parquet: a row for each test utterance."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import normal_intent, spellings
from slotgauge._model.outputs import SystemOutput, Systems, Value, voting_run
from slotgauge._model.spans import Span, tags_of
from slotgauge._model.tasks import tested

SPANS, STRAYS, RUNS = "spans_", "strays_", "runs_"
_OF_AN_OUTPUT = (SPANS, STRAYS, "values_", "failed_", "row_", "once_")
INTENT, INTENT_RUNS = "intent_", "intents_of_runs_"
_CONFIDENCE = "confidence_", "confidences_of_runs_"
_BEFORE_REJECTION = "before_rejection_", "unrejected_of_runs_"

Records = Iterable[Mapping[str, Any]]


def utterance_table(
    corpus: Corpus, taggers: Systems, classifiers: Systems | None = None
) -> pd.DataFrame:
    """It keeps what the words' tags cannot show: every span, intents, strays, values and runs."""
    test = tested(corpus)
    rows = [
        (number, u.id, u.group, u.origin.file if u.origin else None, u.line, u.intent)
        for number, u in enumerate(test)
    ]
    table = pd.DataFrame(rows, columns=["utterance", "id", "group", "file", "line", "intent"])
    table = table.astype(dict.fromkeys(["id", "group", "file", "intent"], "str"))
    columns: dict[str, Any] = {"spans": [span_records(utterance.spans) for utterance in test]}
    for system, runs in taggers.items():
        columns |= _span_columns(test, system, runs)
    for system, runs in (classifiers or {}).items():
        columns |= _intent_columns(corpus, system, runs)
    return pd.concat([table, pd.DataFrame(columns)], axis=1)


def span_records(spans: Iterable[Span]) -> list[dict[str, Any]]:
    return [span._asdict() | {"gaps": list(map(list, span.gaps))} for span in spans]


def spans_in(records: Records) -> tuple[Span, ...]:
    """Read `span_records` back. Parquet gives the gaps as arrays."""
    return tuple(
        Span(int(r["start"]), int(r["end"]), r["slot"], [(int(a), int(b)) for a, b in r["gaps"]])
        for r in records
    )


def runs_of(utterances: pd.DataFrame, system: str) -> list[SystemOutput]:
    """Read a system's runs back. There are none if the audit used nothing that it gave."""
    tagged: list[SystemOutput] = []
    if RUNS + system in utterances:
        tagged = [
            _output({key: [one[key] for one in run] for key in run[0]})
            for run in zip(*utterances[RUNS + system], strict=True)
        ]
    elif SPANS + system in utterances:
        prefixes = (p for p in _OF_AN_OUTPUT if p + system in utterances)
        tagged = [_output({p.removesuffix("_"): list(utterances[p + system]) for p in prefixes})]
    if INTENT + system not in utterances:
        return tagged

    def of_each_run(one: str, several: str) -> list[list[Any]]:
        if several + system in utterances:
            cells = list(zip(*utterances[several + system], strict=True))
        else:
            cells = [tuple(utterances[one + system])] if one + system in utterances else []
        return [[None if pd.isna(cell) else cell for cell in run] for run in cells]

    intents = of_each_run(INTENT, INTENT_RUNS)
    nothing: list[list[Any]] = [[]] * len(intents)
    rows = zip(
        tagged or [SystemOutput()] * len(intents),
        intents,
        of_each_run(*_CONFIDENCE) or nothing,
        of_each_run(*_BEFORE_REJECTION) or nothing,
        strict=True,
    )
    return [
        run._replace(
            intents=list(map(normal_intent, said)),
            confidences=confidences or None,
            before_fallback=list(map(normal_intent, before)) or None,
        )
        for run, said, confidences, before in rows
    ]


def _output(columns: Mapping[str, Sequence[Any]]) -> SystemOutput:
    """Undo `_columns_of`. Beside a run that gives values, one that gives offsets has nulls."""
    given = {key: cells for key, cells in columns.items() if cells[0] is not None}
    values = [tuple(Value(**value) for value in its) for its in given.get("values", ())]
    return SystemOutput(
        spans=list(map(spans_in, given["spans"])),
        strays=list(map(tuple, given.get("strays", ()))) or None,
        values=values or None,
        failed=list(map(bool, given.get("failed", ()))) or None,
        rows=list(map(int, given.get("row", ()))) or None,
        lists_once="once" in given,
    )


def _columns_of(run: SystemOutput) -> dict[str, Sequence[Any]]:
    columns: dict[str, Sequence[Any]] = {
        "spans": list(map(span_records, run.spans or ())),
        "strays": list(map(list, run.strays or ())),
        "values": [[value._asdict() for value in its] for its in run.values or ()],
        "failed": run.failed or (),
        "row": run.rows or (),
        "once": [True] * len(run.values or ()) if run.lists_once else (),
    }
    return {key: cells for key, cells in columns.items() if cells}


def _span_columns(
    test: Sequence[Utterance], system: str, runs: Sequence[SystemOutput]
) -> dict[str, Any]:
    def rows(run: SystemOutput) -> list[dict[str, Any]]:
        tags = [
            tags_of(spans, len(u.words)) for u, spans in zip(test, run.spans or (), strict=True)
        ]
        columns = _columns_of(run) | {"tags": tags}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    columns = {f"{key}_{system}": cells for key, cells in _columns_of(voting_run(runs)).items()}
    if len(runs) > 1:
        columns[RUNS + system] = list(map(list, zip(*map(rows, runs), strict=True)))
    return columns


def _intent_columns(corpus: Corpus, system: str, runs: Sequence[SystemOutput]) -> dict[str, Any]:
    """A right answer is written as the reference is, so that the two columns can be compared."""
    usual = spellings(corpus.utterances)
    written = [
        u.intent if said == normal_intent(u.intent) else usual.get(str(said), said)
        for u, said in zip(tested(corpus), voting_run(runs).intents or (), strict=True)
    ]
    columns: dict[str, Any] = {INTENT + system: pd.Series(written, dtype="str")}
    if (voting := voting_run(runs)).confidences:
        columns[_CONFIDENCE[0] + system] = pd.Series(voting.confidences, dtype=float)
    if voting.before_fallback:
        before = [usual.get(str(said), said) for said in voting.before_fallback]
        columns[_BEFORE_REJECTION[0] + system] = pd.Series(before, dtype="str")
    of_runs: dict[str, list[Sequence[Any] | None]] = {
        INTENT_RUNS: [run.intents for run in runs],
        _CONFIDENCE[1]: [run.confidences for run in runs],
        _BEFORE_REJECTION[1]: [run.before_fallback for run in runs],
    }
    for prefix, lists in of_runs.items():
        if len(runs) > 1 and any(lists):
            by_utterance = zip(*(its or [None] * len(written) for its in lists), strict=True)
            columns[prefix + system] = list(map(list, by_utterance))
    return columns
