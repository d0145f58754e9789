"""What applying decisions would change, and why any of them cannot be applied."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._io.writing.new_contents import Rewrite
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.tasks import places
from slotgauge._model.written_text import with_brackets
from slotgauge._review.additions import Additions, with_additions
from slotgauge._review.entries import Labelling, SheetRow
from slotgauge._review.replay import STALE, Outcome, Replay, State, with_corrections

_AGAIN = "Audit again, and the review asks it again."
_LEAVING_OUT = "If you do not want it, change its decision to `leave out`."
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
_TRIED_ALONE = 8  # if so many fail for one cause, the others are not tried
_Key = TypeVar("_Key")
_Attempt = Callable[[Mapping[_Key, Utterance]], list[Rewrite]]


class Plan(NamedTuple):
    corrected: Corpus  # with the added messages at its end
    changes: pd.DataFrame  # a row for each utterance that changes, or is added
    added: int
    rewrites: list[Rewrite]
    problems: list[str]
    done: list[str]  # the ids of the decisions that the files have, once it is carried out
    blocked: list[str]  # the ids of those that `problems` tells of
    stale: dict[str, str]  # the text of each of those that the corpus has changed under


def plan_of(
    corpus: Corpus, replayed: Replay, additions: Additions, entry: Mapping[str, Any] | None
) -> Plan:
    """`entry` names the corpus's files, if they are to be edited."""
    corrected, added = replayed.corrected, {one.id: one.after for one in additions.pending}
    found, refused, not_added = list[Rewrite](), dict[int, str](), dict[str, str]()
    if entry is not None:
        found, refused = _as_many_as_fit(lambda some: _rewrites(entry, corpus, some, {}), corrected)
        corrected = {index: one for index, one in corrected.items() if index not in refused}
        if added:
            found, not_added = _as_many_as_fit(partial(_rewrites, entry, corpus, corrected), added)
            added = {id_: one for id_, one in added.items() if id_ not in not_added}
        causes = [*refused.values(), *not_added.values()]
        if not (corrected or added) and len(causes) > 1 == len(set(causes)):
            raise SlotgaugeError(causes[0])  # it is said once, and not of each decision

    problems = list(_problems(corpus, replayed.outcomes, refused))
    left_out = [
        (one, f"{not_added[one.id]} {_LEAVING_OUT}")
        for one in additions.pending
        if one.id in not_added
    ]
    for one, why in (*additions.stale, *left_out):
        problems.append((one.id, f"{_place(one.row, 'A message', one.after.text)}: {why}"))
    blocked = {id_ for id_, _ in problems}
    ids = [o.step.decision.id for o in replayed.outcomes if o.state in (State.PENDING, State.DONE)]
    ids += (one.id for one in (*additions.pending, *additions.done))
    done = [id_ for id_ in dict.fromkeys(ids) if id_ not in blocked]
    stale = {
        o.step.decision.id: o.step.snapshot.text for o in replayed.outcomes if o.state in STALE
    }
    stale |= {one.id: one.after.text for one, _ in additions.stale}

    after = with_additions(with_corrections(corpus, corrected), list(added.values()))
    rows = [*_changes(corpus, corrected, replayed.outcomes)]
    rows += _new_rows(after, [one for one in additions.pending if one.id in added])
    changes = pd.DataFrame(rows, columns=_CHANGE_COLUMNS).astype({"line": "Int64"})
    told = [problem for _, problem in problems]
    return Plan(after, changes, len(added), found, told, done, sorted(blocked), stale)


def _rewrites(
    entry: Mapping[str, Any],
    corpus: Corpus,
    corrected: Mapping[int, Utterance],
    added: Mapping[str, Utterance],
) -> list[Rewrite]:
    if not (corrected or added):
        return []
    return rewrites(entry, corpus, with_corrections(corpus, corrected), list(added.values()))


def _as_many_as_fit(
    attempt: _Attempt[_Key], wanted: Mapping[_Key, Utterance]
) -> tuple[list[Rewrite], dict[_Key, str]]:
    """Return the files' new contents, and why they cannot hold each of the others."""
    try:
        return attempt(wanted), {}
    except SlotgaugeError as error:
        refused = _refused(attempt, wanted, str(error))
    return attempt({key: one for key, one in wanted.items() if key not in refused}), refused


def _refused(
    attempt: _Attempt[_Key], wanted: Mapping[_Key, Utterance], why: str
) -> dict[_Key, str]:
    """Find those that the files cannot hold, by halves, since each attempt reads them."""
    if len(wanted) == 1:
        return dict.fromkeys(wanted, why)
    items = list(wanted.items())
    halves = map(dict, (items[: len(items) // 2], items[len(items) // 2 :]))
    failed = [(half, its) for half in halves if (its := _obstacle(attempt, half))]
    some = (dict([item]) for item in items[:: 1 + len(items) // _TRIED_ALONE])
    is_general = len(failed) == 2 and all(_obstacle(attempt, one) == why for one in some)
    if is_general or not failed:  # the cause is in no single one
        return dict.fromkeys(wanted, why)
    return {k: v for half, its in failed for k, v in _refused(attempt, half, its).items()}


def _obstacle(attempt: _Attempt[_Key], wanted: Mapping[_Key, Utterance]) -> str | None:
    try:
        attempt(wanted)
    except SlotgaugeError as error:
        return str(error)
    return None


def _problems(
    corpus: Corpus, outcomes: Sequence[Outcome], refused: Mapping[int, str]
) -> Iterator[tuple[str, str]]:
    """Yield the id of each decision that is left out, and why."""
    for (decision, snapshot, *_), state, index, _ in outcomes:
        problem = refused.get(index) if state == State.PENDING and index is not None else None
        if problem := problem or _PROBLEMS.get(state):
            origin = None if index is None else corpus.utterances[index].origin
            in_files = origin or f"{snapshot.file}:{snapshot.line}"
            yield decision.id, f"{_place(decision.row, in_files, snapshot.text)}: {problem}"


def _place(row: SheetRow | None, otherwise: object, text: str) -> str:
    return f"{f'{row.name}, row {row.number}' if row else otherwise}: {text[:60]!r}"


def _new_rows(corpus: Corpus, added: Sequence[Labelling]) -> Iterator[tuple[object, ...]]:
    its_places = places(corpus)[len(corpus.utterances) - len(added) :]
    for place, one in zip(its_places, added, strict=True):
        row = str(one.row.number) if one.row else ""
        yield *place, None, row, "", with_brackets(one.after), None, one.after.intent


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
