"""Putting questions to a server, with a cache from which a stopped run resumes."""

import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, TypedDict

from slotgauge._files import read_json, value_sha256, write_json
from slotgauge._io.answers.answer import Unreadable
from slotgauge._judge.answers import as_fields, checked, fields_in
from slotgauge._judge.questions import JudgesQuestion, answer_keys, size_in_words
from slotgauge._judge.server import Server, Unavailable
from slotgauge._judge.subjects import Subjects
from slotgauge._progress import Progress

_AT_A_TIME = 4
_MOST_FAILURES_IN_A_ROW = 10

_log = logging.getLogger(__name__)


class Judge(TypedDict):
    address: str
    model: str
    questions: int
    timeout: int


class Consultation:
    def __init__(self, judge: Judge, subjects: Subjects, cache: Path) -> None:
        self._judge, self._subjects, self._cache = judge, subjects, cache
        self._failures, self._faults = list[str](), list[str]()
        self._failures_in_a_row, self._why_stopped = 0, ""

    def answers(self, questions: Sequence[JudgesQuestion]) -> dict[str, Any]:
        """Return the answers by id. Questions that failed have none, and are told of."""
        if new := [question for question in questions if not self._file(question).exists()]:
            known = len(questions) - len(new)
            _log.info(
                "note: sending %s to %s at %s.%s",
                *(size_in_words(new), self._judge["model"], self._judge["address"]),
                f" {known} more were answered before." if known else "",
            )
            self._ask_all(new)
        files = {self._subjects.ids[one.subject]: self._file(one) for one in questions}
        answers = {id_: read_json(file) for id_, file in files.items() if file.exists()}
        self._tell_of_failures(len(questions), len(answers))
        return answers

    def _file(self, question: JudgesQuestion) -> Path:
        return self._cache / f"{value_sha256([question.key, self._judge['model']])[:32]}.json"

    def _ask_all(self, questions: Sequence[JudgesQuestion]) -> None:
        judge, progress = self._judge, Progress("question", len(questions))
        try:
            keys = answer_keys(self._subjects)
            server = Server(judge["address"], judge["model"], judge["timeout"], keys)
        except Unavailable as error:
            self._why_stopped = str(error)
            return
        with closing(server), ThreadPoolExecutor(_AT_A_TIME) as threads:
            # The first goes alone, to find out whether the server is up and what it takes.
            self._ask(server, questions[0])
            for done, _ in enumerate(threads.map(lambda q: self._ask(server, q), questions[1:])):
                progress.report(done + 2)

    def _ask(self, server: Server, question: JudgesQuestion) -> None:
        if self._why_stopped:
            return
        try:
            fields = fields_in(server.reply_to(question.prompt))
            answer, fault = checked(fields, self._subjects, question.subject)
        except Unavailable as error:
            self._why_stopped = str(error)
        except Unreadable as error:
            self._failures.append(str(error))
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
                self._why_stopped = f"{_MOST_FAILURES_IN_A_ROW} replies in a row were of no use"
        else:
            self._failures_in_a_row = 0
            self._faults += [fault] if fault else []
            write_json(self._file(question), as_fields(answer))

    def _tell_of_failures(self, asked: int, answered: int) -> None:
        if self._faults:
            _log.info(
                "note: %d of the judge's corrections are not used. The first: %s.",
                *(len(self._faults), self._faults[0]),
            )
        if answered < asked:
            causes = [f"It was given up on: {self._why_stopped}."] if self._why_stopped else []
            for failure, count in Counter(self._failures).most_common(1):
                causes.append(f"The commonest fault of a reply ({count}): {failure}.")
            _log.info(
                "warning: the judge at %s answered %d of %d questions. %s The audit goes on, and "
                "the next run asks the rest.",
                *(self._judge["address"], answered, asked, " ".join(causes)),
            )
