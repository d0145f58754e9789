"""What applying decisions would change, and why any of them cannot be applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._io.writing.rewriting import Rewrite, rewrites
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.tasks import places
from slotgauge._model.written_text import with_brackets
from slotgauge._review.replay import STALE, Outcome, Replay, State, with_corrections

_AGAIN = "Audit again, and the review asks it again."
_PROBLEMS = {
    State.CHANGED: f"its labels have changed since it was decided. {_AGAIN}",
    State.GONE: "its text is no longer in the corpus. If it was reworded, mend its labels there.",
    State.AMBIGUOUS: f"its text has copies, and edits have hidden which was meant. {_AGAIN}",
    State.CUTS_A_WORD: "a span would now end inside a word. Mend it in the corpus's file.",
}
_CHANGE_COLUMNS = [
    "split",
    "utterance",
    "line",
    "rows",
    "before",
    "after",
    "old_intent",
    "new_intent",
]


class Plan(NamedTuple):
    corrected: Corpus
    changes: pd.DataFrame  # a row for each utterance that changes
    rewrites: list[Rewrite]
    problems: list[str]
    done: list[str]  # the ids of the decisions that the files have, once it is carried out
    blocked: list[str]  # the ids of those that `problems` tells of
    stale: list[Outcome]  # those of them that the corpus has changed under


def plan_of(corpus: Corpus, replayed: Replay, entry: Mapping[str, Any] | None) -> Plan:
    """`entry` names the corpus's files, if they are to be edited."""
    corrected, found, refused = replayed.corrected, list[Rewrite](), dict[int, str]()
    if entry is not None and corrected:
        try:
            found = rewrites(entry, corpus, with_corrections(corpus, corrected))
        except SlotgaugeError as error:
            refused = _refused(entry, corpus, corrected, str(error))
            corrected = {index: one for index, one in corrected.items() if index not in refused}
            if not corrected and len(set(refused.values())) == 1:
                raise
            found = (
                rewrites(entry, corpus, with_corrections(corpus, corrected)) if corrected else []
            )
    problems, blocked = [], set()
    for outcome in replayed.outcomes:
        problem = _PROBLEMS.get(outcome.state)
        if outcome.state == State.PENDING and outcome.utterance is not None:
            problem = refused.get(outcome.utterance)
        if problem:
            problems.append(f"{_place(corpus, outcome)}: {problem}")
            blocked.add(outcome.step.decision.id)
    ids = (o.step.decision.id for o in replayed.outcomes if o.state in (State.PENDING, State.DONE))
    done = [id_ for id_ in dict.fromkeys(ids) if id_ not in blocked]
    stale = [outcome for outcome in replayed.outcomes if outcome.state in STALE]
    changes = pd.DataFrame(_changes(corpus, corrected, replayed.outcomes), columns=_CHANGE_COLUMNS)
    return Plan(
        with_corrections(corpus, corrected), changes, found, problems, done, sorted(blocked), stale
    )


def _refused(
    entry: Mapping[str, Any], corpus: Corpus, corrected: Mapping[int, Utterance], why: str
) -> dict[int, str]:
    """Find the corrections that the files cannot hold, by halves, since each try reads them."""
    if len(corrected) == 1:
        return dict.fromkeys(corrected, why)
    items, failed = list(corrected.items()), []
    for half in map(dict, (items[: len(items) // 2], items[len(items) // 2 :])):
        try:
            rewrites(entry, corpus, with_corrections(corpus, half))
        except SlotgaugeError as error:
            failed.append((half, str(error)))
    if [its for _, its in failed] in ([], [why, why]):  # the cause is in no single correction
        return dict.fromkeys(corrected, why)
    return {k: v for half, its in failed for k, v in _refused(entry, corpus, half, its).items()}


def _place(corpus: Corpus, outcome: Outcome) -> str:
    row, snapshot = outcome.step.decision.row, outcome.step.snapshot
    origin = None if outcome.utterance is None else corpus.utterances[outcome.utterance].origin
    place = f"{row.name}, row {row.number}" if row else origin or f"{snapshot.file}:{snapshot.line}"
    return f"{place}: {snapshot.text[:60]!r}"


def _changes(
    corpus: Corpus, corrected: Mapping[int, Utterance], outcomes: Sequence[Outcome]
) -> Iterator[tuple[object, ...]]:
    place_of, rows = places(corpus), defaultdict(list)
    for outcome in outcomes:
        if outcome.step.decision.row and outcome.state not in (*STALE, State.OVERRULED):
            rows[outcome.utterance].append(str(outcome.step.decision.row.number))
    for index, after in corrected.items():
        before = corpus.utterances[index]
        place = (*place_of[index], before.line, " ".join(dict.fromkeys(rows[index])))
        yield (*place, with_brackets(before), with_brackets(after), before.intent, after.intent)
