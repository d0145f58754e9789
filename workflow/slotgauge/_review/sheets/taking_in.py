"""From a sheet's rows to entries of the log. A row that is not sound is told of, and left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from slotgauge._model.corpus import Utterance, slots_in
from slotgauge._model.intents import intent_counts, parts_of
from slotgauge._results import upgrade
from slotgauge._review.additions import latest_labellings
from slotgauge._review.blanks import VERSION, Blanks, span_rows, words_and_labels
from slotgauge._review.claims import Claim, claims_by_utterance, outcome_in_words
from slotgauge._review.entries import Decision, Entry, Exported, Labelling, SheetRow, Undo, entry_of
from slotgauge._review.messages import id_of, label_for_out_of_scope
from slotgauge._review.questions import ACCEPT, CORRECT, REJECT, RIGHT, Question, Target
from slotgauge._review.sheets import edited_cells, message_rows, typed_labels
from slotgauge._review.sheets.reading import CellsByColumn, at_row, is_text, rows_in
from slotgauge._review.sheets.row_keys import MESSAGE_KEY, OutdatedRowError, RowKeys, Subject

Answer = Decision | Labelling


class TakenIn(NamedTuple):
    answers: list[Answer]  # those of the sheet's sound rows, whether or not the log has them
    new: list[Entry]  # what the log lacks
    problems: list[str]

    @property
    def decisions(self) -> list[Decision]:
        return [answer for answer in self.answers if isinstance(answer, Decision)]


def sheet(
    blanks: Blanks,
    entries: Sequence[Entry],
    path: Path,
    encoding: str = "utf-8",
    allow_new: bool = False,
    is_asked_for: bool = True,
) -> TakenIn:
    """A sheet may be taken in again and again. A row that was emptied takes its decision back.

    Unless the sheet `is_asked_for`, a row's decision that was undone elsewhere stays undone.
    """
    rows, name = rows_in(path, encoding), str(path.resolve())
    reader = _RowReader(blanks, encoding if is_text(path) else "utf-8", entries)
    logged, problems = _logged_rows(entries, name, is_asked_for), dict(rows.problems)
    decisions, new = dict[int, Answer](), dict[int, Entry]()
    for number, cells in rows.cells.items():
        earlier = logged.get(cells["key"])
        try:
            row = SheetRow(sheet=name, number=number, key=cells["key"])
            if number in problems or not (decision := reader.decision(cells, row)):
                if earlier and number not in problems:
                    new[number] = _undoing(earlier)
            elif earlier and _says_the_same(earlier, decision):
                decisions[number] = decision.model_copy(update={"id": earlier.id})
            else:
                if not allow_new:
                    reader.require_known(cells, decision)
                decisions[number] = new[number] = decision
        except OutdatedRowError as error:
            if _asks_for_a_change(cells) and (is_asked_for or not earlier):
                problems[number] = str(error)
        except ValueError as error:
            problems[number] = str(error)
    problems |= _disagreements(decisions) | _labelled_twice(decisions)
    sound = [entry for number, entry in new.items() if number not in problems]
    replaced = [logged.get(e.row.key) for e in sound if isinstance(e, Answer) and e.row]
    return TakenIn(
        [decision for number, decision in decisions.items() if number not in problems],
        [*map(_undoing, filter(None, replaced)), *sound],
        [at_row(path, number, problem) for number, problem in sorted(problems.items())],
    )


def remembered(blanks: Blanks, folder: Path, entries: Sequence[Entry]) -> list[Entry]:
    """Return, once, what an earlier release kept of a review in this folder."""
    if any(entry.kind == "upgraded" for entry in entries):
        return []
    sheets, rows = upgrade.remembered_review(folder, blanks.name, blanks.corpus)
    if not (sheets or rows):
        return []
    reader = _RowReader(blanks, "utf-8", entries)
    found = [Entry(kind="upgraded", corpus=blanks.name)]
    found += (Exported(corpus=blanks.name, sheet=str(Path(one).resolve())) for one in sheets)
    for row, cells in rows:
        with suppress(ValueError):  # it is then asked again
            subject = reader.keys.of_an_earlier_row(cells["key"], row)
            found.append(reader.decided(subject, cells | {"correction": "", "new intent": ""}))
    return found


class _RowReader:
    """Each method raises a `ValueError` that says what is wrong with the row."""

    def __init__(self, blanks: Blanks, encoding: str, entries: Sequence[Entry]) -> None:
        self._blanks, self._encoding, self.keys = blanks, encoding, RowKeys(blanks)
        utterances = blanks.corpus.utterances
        self._out_of_scope = label_for_out_of_scope(blanks.corpus)
        self._named = {one.intent or "" for one in latest_labellings(entries).values()}
        intents = {name for intent in intent_counts(utterances) for name in parts_of(intent)}
        self.known = typed_labels.KnownLabels(slots_in(utterances), intents)

    def decision(self, cells: CellsByColumn, row: SheetRow) -> Answer | None:
        """Every row is checked for edits that would be ignored, even if it decides nothing."""
        if MESSAGE_KEY.fullmatch(cells["key"]):
            return self._labelling(cells, row)
        is_a_remark = not any(cells.get(c) for c in ("key", "intent", "now", "proposed"))
        if is_a_remark and "](" not in cells["utterance"] and not _says_something(cells):
            return None
        subject = self.keys.subject(cells)
        cells = cells | {"new intent": self._checked_for_edits(subject, cells)}
        return self.decided(subject, cells, row) if _says_something(cells) else None

    def decided(
        self, subject: Subject, cells: CellsByColumn, row: SheetRow | None = None
    ) -> Decision:
        target, shown = subject.target, subject.shown
        choice, slots = typed_labels.choice_in(cells, target), [*self.known.slots]
        slots += {span.slot for span in shown.spans}.difference(slots)
        after = typed_labels.labelled(cells, choice, target, shown, slots)
        question = Question(target, "", cells["proposed"], cells["reason"])
        question = question._replace(judge=subject.judge, committee=subject.committee)
        if not choice and not target.is_an_intent:  # only `new intent` is filled in
            question = Question(Target(target.utterance), "")
        decision = entry_of(
            self._blanks.of(question)
            | {"utterance": subject.snapshot | words_and_labels(shown), "copies": subject.copies}
            | {"choice": choice or CORRECT, "spans": span_rows(after.spans), "intent": after.intent}
            | {"row": row}
        )
        assert isinstance(decision, Decision)
        return decision

    def require_known(self, cells: CellsByColumn, answer: Answer) -> None:
        """A message may also take an intent that an earlier one was given."""
        if isinstance(answer, Decision):
            typed_labels.require_known(cells, answer.shown, answer.after, self.known)
        else:
            intents = {*self.known.intents, *self._named, self._out_of_scope or ""} - {""}
            known = self.known._replace(intents=intents)
            typed_labels.require_known(cells, Utterance(answer.after.words), answer.after, known)

    def _labelling(self, cells: CellsByColumn, row: SheetRow) -> Labelling | None:
        if not (found := message_rows.labelled(cells, self.known.slots, self._out_of_scope)):
            return None
        choice, after = found
        labelling = entry_of(
            {"version": VERSION, "kind": "labelling", "corpus": self._blanks.name, "row": row}
            | {"message": id_of(after.text), "utterance": words_and_labels(after)}
            | {"choice": choice, "spans": span_rows(after.spans), "intent": after.intent}
        )
        assert isinstance(labelling, Labelling)
        return labelling

    def _checked_for_edits(self, subject: Subject, cells: CellsByColumn) -> str:
        """Return the row's new intent, which may have been typed over its `intent`."""
        row, shown = edited_cells.Row(cells, self._encoding), subject.shown
        row.require_whole()
        place = subject.snapshot["split"], subject.snapshot["number"]
        row.require_as_exported(subject.target, shown, place)
        if cells["decision"] != ACCEPT:
            row.require_proposal_as_exported(subject.target)
        if not (intent := row.edited_intent(shown)):
            return cells["new intent"]
        if not subject.knows_its_intent:
            raise ValueError(
                f"`intent` is not the corpus's. Restore it to {shown.intent or ''!r}, and write "
                "another under `new intent`."
            )
        if cells["new intent"] not in ("", intent):
            raise ValueError(
                f"it gives two intents, {intent!r} and {cells['new intent']!r}. Keep one."
            )
        return intent


def _says_something(cells: CellsByColumn) -> bool:
    return bool(cells["decision"] or cells["correction"] or cells["new intent"])


def _asks_for_a_change(cells: CellsByColumn) -> bool:
    leaves_it = cells["decision"] in ("", REJECT, RIGHT)
    return bool(not leaves_it or cells["correction"] or cells["new intent"])


def _logged_rows(entries: Sequence[Entry], sheet: str, is_asked_for: bool) -> dict[str, Answer]:
    """Return the decision of each row by its key. A new export under the name starts afresh."""
    undone = {
        entry.decision
        for entry in entries
        if isinstance(entry, Undo) and (entry.is_by_its_sheet or is_asked_for)
    }
    by_key: dict[str, Answer] = {}
    for entry in entries:
        if isinstance(entry, Exported) and entry.sheet == sheet:
            by_key.clear()
        elif isinstance(entry, Answer) and entry.row and entry.row.sheet == sheet:
            by_key[entry.row.key] = entry
    return {key: decision for key, decision in by_key.items() if decision.id not in undone}


def _undoing(decision: Answer) -> Undo:
    id_ = f"{decision.id}-withdrawn"
    return Undo(id=id_, corpus=decision.corpus, decision=decision.id, is_by_its_sheet=True)


def _says_the_same(one: Answer, other: Answer) -> bool:
    return (one.choice, one.after) == (other.choice, other.after)


def _labelled_twice(answers: dict[int, Answer]) -> dict[int, str]:
    """Two sheets that were pasted together may label one message in two ways."""
    by_message = defaultdict(list)
    for number, answer in answers.items():
        if isinstance(answer, Labelling):
            by_message[answer.message].append(number)
    return {
        number: f"row {other} labels the same message in another way. Keep one decision."
        for numbers in by_message.values()
        for number, other in permutations(numbers, 2)
        if answers[number].after != answers[other].after
    }


def _disagreements(decisions: dict[int, Answer]) -> dict[int, str]:
    """A sheet's rows may be sorted, so none is later than another. Two that clash are both left."""
    by_mark = defaultdict[str, list[tuple[int, Utterance, Claim]]](list)
    for number, decision in decisions.items():
        of_each = claims_by_utterance(decision) if isinstance(decision, Decision) else []
        for snapshot, claims in of_each:
            by_mark[snapshot.mark] += [(number, snapshot.shown, claim) for claim in claims or ()]
    return dict(problem for claims in by_mark.values() for problem in _clashes(claims))


def _clashes(claims: Sequence[tuple[int, Utterance, Claim]]) -> Iterator[tuple[int, str]]:
    for (number, shown, ours), (other, _, theirs) in permutations(claims, 2):
        if ours.clashes(theirs) and not (ours.holds(theirs.decided) and theirs.holds(ours.decided)):
            own, others = (outcome_in_words(shown, claim) for claim in (ours, theirs))
            yield number, f"it makes {own!r}, but row {other} makes {others!r}. Keep one decision."
