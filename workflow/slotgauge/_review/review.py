"""The review of one corpus: its log, the corpus that questions are about, and the user's files."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals
from slotgauge._io.configured import read_configured
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import tested
from slotgauge._results import layout, upgrade
from slotgauge._results.folder import Results
from slotgauge._review import log as logs
from slotgauge._review.additions import Additions, additions_to, latest_labellings
from slotgauge._review.blanks import Blanks
from slotgauge._review.claims import claims_by_utterance
from slotgauge._review.entries import (
    Applied,
    Decision,
    Entry,
    Exported,
    Labelling,
    Undo,
    applied_in,
    entry_of,
)
from slotgauge._review.log import Log
from slotgauge._review.marks import Marks, text_of
from slotgauge._review.messages import id_of
from slotgauge._review.plan import Plan, plan_of
from slotgauge._review.questions import Question
from slotgauge._review.replay import Step, replay
from slotgauge._review.sheets import taking_in
from slotgauge._review.sheets.taking_in import Answer, TakenIn
from slotgauge._review.standing import Standing
from slotgauge._review.writing_back import audited_files, corpus_now, replace_all


class Review:
    """`files` gives the corpus's entry of a configuration. `audit` is None for `agree`."""

    def __init__(
        self,
        blanks: Blanks,
        log: Log,
        files: Callable[[], Mapping[str, Any]],
        audit: Results | None = None,
    ) -> None:
        self.blanks, self.log, self.audit, self.files = blanks, log, audit, files
        self.corpus, self.name = blanks.corpus, blanks.name
        self._steps_by_id: dict[str, list[Step]] = {}

    @classmethod
    def of_audit(cls, results: Results, name: str) -> Self:
        log = Log(_top_folder(results) / logs.FILE)
        review = cls(
            Blanks.of_audit(results, name), log, lambda: audited_files(results, name), results
        )
        log.append(taking_in.remembered(review.blanks, results.folder, review.entries()))
        return review

    @classmethod
    def of_files(cls, entry: Mapping[str, Any], log: Path | None = None) -> Self:
        return cls(Blanks(read_configured(entry)), Log(log), lambda: entry)

    def blank(self, question: Question) -> dict[str, Any]:
        return self.blanks.of(question)

    def add(self, entries: Iterable[Entry | Mapping[str, Any]]) -> None:
        """Save all of them, or else none."""
        if self.log.is_read_only:
            raise SlotgaugeError(f"{self.log.path} cannot be written. Review a copy of the audit.")
        try:
            checked = [one if isinstance(one, Entry) else entry_of(one) for one in entries]
        except ValueError as error:
            raise SlotgaugeError(f"A decision was refused: {error}.") from error
        self.log.append(checked)

    def entries(self) -> list[Entry]:
        """Return those that concern this corpus, which may once have had another name."""
        entries = self.log.entries()
        if not self.audit:
            return entries
        names = {self.name} | {
            one.corpus
            for one in entries
            if one.corpus not in self._corpus_names and isinstance(one, Decision)
            if one.utterance.file in self._file_names
        }
        return [entry for entry in entries if entry.corpus in names or isinstance(entry, Undo)]

    def decisions(self) -> list[Decision]:
        """Return the latest decision on each question, oldest first. Undone ones do not count."""
        latest: dict[object, Decision] = {}
        for one in (step.decision for step in self.steps() if not step.is_undone):
            asked = one.question
            key = one.utterance.mark, asked.about, asked.start, asked.end, asked.draw
            latest.pop(key, None)
            latest[key] = one
        return list(latest.values())

    def steps(self) -> list[Step]:
        entries, steps = self.entries(), []
        undone = {entry.decision for entry in entries if isinstance(entry, Undo)}
        applied = applied_in(entries)
        for one in (entry for entry in entries if isinstance(entry, Decision)):
            if one.id not in self._steps_by_id:
                self._steps_by_id[one.id] = [Step(one, *its) for its in claims_by_utterance(one)]
            for step in self._steps_by_id[one.id]:
                steps += [step._replace(is_undone=one.id in undone, was_applied=one.id in applied)]
        return steps

    def applied(self) -> set[str]:
        return applied_in(self.entries())

    def additions(self) -> Additions:
        return additions_to(self.present, self.entries())

    def decided_messages(self) -> dict[str, Labelling]:
        """A message that was added, and that the files no longer have, is asked again."""
        entries = self.entries()
        latest, applied = latest_labellings(entries), applied_in(entries)
        return {
            message: one
            for message, one in latest.items()
            if one.id not in applied or id_of(one.after.text) in self._ids_of_present_texts
        }

    @property
    def present(self) -> Corpus:
        return self._present[0]

    @property
    def is_outdated(self) -> bool:
        """Whether the user's files have other utterances or labels than were audited."""
        present, _ = self._present
        return not self.blanks.is_flat_view and present.utterances != self.corpus.utterances

    def standing(self) -> Standing:
        return Standing(self.blanks, *self._present, self.steps())

    def answers(self, questions: Sequence[Question]) -> list[Decision | None]:
        """Return, for each question, the latest decision that settles it."""
        return list(map(self.standing().answer, questions))

    def open_questions(self, questions: Sequence[Question]) -> list[Question]:
        """Return the decisions that must be asked again, and then the questions that remain."""
        return self.standing().open_among(questions)

    def note_export(self, sheet: Path) -> None:
        self.log.append([Exported(corpus=self.name, sheet=str(sheet.resolve()))])

    def take_in_sheets(self, allow_new: bool = False) -> list[str]:
        """Take in what has been filled into exported sheets. Return notes on what was not used."""
        sheets = (Path(entry.sheet) for entry in self.entries() if isinstance(entry, Exported))
        notes = []
        for sheet in filter(Path.is_file, dict.fromkeys(sheets)):
            try:
                taken = taking_in.sheet(
                    self.blanks, self.entries(), sheet, allow_new=allow_new, is_asked_for=False
                )
            except SlotgaugeError as error:
                notes.append(str(error))
                continue
            self.log.append(taken.new)
            notes += taken.problems
        return notes

    def take_in(self, path: Path, encoding: str = "utf-8", allow_new: bool = False) -> TakenIn:
        """Add a sheet's decisions to the log, or those that a page has downloaded."""
        if logs.is_a_download(path):
            taken = self._download(path, encoding)
        else:
            taken = taking_in.sheet(self.blanks, self.entries(), path, encoding, allow_new)
        self.log.append(taken.new)
        return taken

    def take_over(self, other: "Review") -> None:
        self.log.append(one.model_copy(update={"corpus": self.name}) for one in other.entries())

    def plan(
        self, chosen: Collection[str] | None = None, files: Mapping[str, Any] | None = None
    ) -> Plan:
        """Read the user's files, or else `files`, as they are now, and work out their new contents.

        It takes the decisions whose ids are `chosen`, or else all that were never applied.
        """
        corpus = read_configured(entry := files or self.files())
        return self._plan(corpus, Marks(corpus), chosen, entry)

    def plan_for_a_copy(self, will_be_audited: bool, chosen: Collection[str] | None = None) -> Plan:
        """Correct the corpus as its files have it now, if that can be used, or else as audited.

        The audit of a copy scores the systems' stored answers, so it needs the same test texts.
        """
        corpus, marks = self._present
        if will_be_audited and _tested_texts(corpus) != _tested_texts(self.corpus):
            corpus, marks = self.corpus, self.blanks.marks
            if chosen is None:  # what was applied to the files is not in this corpus
                chosen = {entry.id for entry in self.entries()}
        if self.audit and corpus is self.corpus:
            upgrade.require_all_labels(self.audit.manifest, corpus)
        return self._plan(corpus, marks, chosen, None)

    def apply(self, plan: Plan) -> None:
        """Write all the plan's files or none. None may have changed since it was read."""
        with HeldSignals():
            replace_all(plan.rewrites)
            for stale in ("_present", "_ids_of_present_texts"):
                vars(self).pop(stale, None)
            with suppress(OSError):  # the next plan will find them in the files
                self.note_applied(plan.done)

    def note_applied(self, ids: Sequence[str]) -> None:
        noted = self.applied()
        if new := tuple(id_ for id_ in ids if id_ not in noted):
            self.log.append([Applied(corpus=self.name, decisions=new)])

    def _plan(
        self,
        corpus: Corpus,
        marks: Marks,
        chosen: Collection[str] | None,
        entry: Mapping[str, Any] | None,
    ) -> Plan:
        replayed = replay(corpus, marks, self.steps(), chosen)
        return plan_of(corpus, replayed, additions_to(corpus, self.entries(), chosen), entry)

    def _download(self, path: Path, encoding: str) -> TakenIn:
        """One download may hold decisions on several corpora of an audit. All are kept."""
        entries, problems = logs.read_download(path, encoding)
        names = self._corpus_names
        entries = [
            one if one.corpus in names else one.model_copy(update={"corpus": self.name})
            for one in entries
        ]
        undone = {entry.decision for entry in entries if isinstance(entry, Undo)}
        own = [one for one in entries if isinstance(one, Answer) and one.corpus == self.name]
        return TakenIn([one for one in own if one.id not in undone], entries, problems)

    @property
    def _corpus_names(self) -> Collection[str]:
        return self.audit.manifest["settings"]["corpora"].keys() if self.audit else [self.name]

    @cached_property
    def _present(self) -> tuple[Corpus, Marks]:
        """The corpus as its files are now or, if they are not at hand, as it was audited."""
        if self.audit:
            corpus = corpus_now(self.audit, self.name, self.corpus)
        else:
            corpus = read_configured(self.files())
        return corpus, self.blanks.marks if corpus is self.corpus else Marks(corpus)

    @cached_property
    def _ids_of_present_texts(self) -> set[str]:
        return {id_of(utterance.text) for utterance in self.present.utterances}

    @cached_property
    def _file_names(self) -> set[str]:
        return {utterance.origin.file for utterance in self.corpus.utterances if utterance.origin}


def _tested_texts(corpus: Corpus) -> list[str]:
    return list(map(text_of, tested(corpus)))


def _top_folder(results: Results) -> Path:
    """The folder of one corpus shares the log of the audit that holds it."""
    top = results.folder.absolute().parent.parent
    is_inside = results.manifest.get("is_corpus_folder") and (top / layout.MANIFEST).is_file()
    return top if is_inside else results.folder
