"""Questions and answers as JSON Lines, for any model, a batch service or a colleague."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.logs import Reply, exchange_in, is_a_request
from slotgauge._io.containers.broken_lines import broken_lines, with_lines_emptied
from slotgauge._io.containers.file import File
from slotgauge._io.containers.json_records import has_records, records_in
from slotgauge._io.containers.records import Record
from slotgauge._io.split_names import SPLIT_OF
from slotgauge._judge.answers import as_fields, checked, fields_in
from slotgauge._judge.questions import JudgesQuestion
from slotgauge._judge.subjects import ID, Subjects
from slotgauge._model.corpus import unspaced
from slotgauge._model.normal_form import composed

_ID_KEYS = ("id", "custom_id", "key", "recordId")
_REPLY_KEYS = ("answer", "response", "reply", "output", "completion")
_EXAMPLE = '{"split": "test", "utterance": 7, "wrong": 0.9}'
_BROKEN = "not used: it is not one whole JSON object."
_ASK_AGAIN = "Run `review ask` again, and keep each question's id in its answer"


def question_line(question: JudgesQuestion, subjects: Subjects) -> dict[str, Any]:
    """A model that is given the prompt alone answers with a line that `review answers` takes."""
    id_, (split, number) = subjects.ids[question.subject], subjects.places[question.subject]
    prompt = f'{question.prompt}\n"id": always "{id_}"'
    return {"id": id_, "split": split, "utterance": number, **question.about, "prompt": prompt}


def batch_line(question: JudgesQuestion, subjects: Subjects, model: str) -> dict[str, Any]:
    """Return a request for OpenAI's batch service, or one like it. They allow no other keys."""
    return {
        "custom_id": subjects.ids[question.subject],
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": model, "messages": [{"role": "user", "content": question.prompt}]},
    }


def place_name(subjects: Subjects, index: int) -> str:
    return "{} utterance {}".format(*subjects.places[index])


class AnswerFile:
    """The sound answers of a file, by id, and what is wrong with the others.

    An utterance's number changes when lines above it come or go. So an answer with no id is held
    against `asked`, the id that each place had when it was last asked about, and against `earlier`,
    the answers that were taken before.
    """

    def __init__(
        self,
        path: Path,
        encoding: str,
        subjects: Subjects,
        asked: Mapping[str, str],
        earlier: Mapping[str, Any],
    ) -> None:
        self._subjects, self._asked = subjects, asked
        self._taken_as = {(one.get("place"), one["wrong"]): id_ for id_, one in earlier.items()}
        self.answers: dict[str, dict[str, Any]] = {}
        self.unanswered = 0
        file = File(path, encoding)
        broken = _lines_to_leave_out(file)
        self.problems = [str(file.error(line, _BROKEN)) for line in sorted(broken)]
        for record in _records(with_lines_emptied(file, broken)):
            try:
                self._take(record)
            except Unreadable as error:
                self.problems.append(str(record.error(f"not used: {error}.")))

    def _take(self, record: Record) -> None:
        if (fields := _fields_of(record)) is None:
            self.unanswered += 1
            return
        named = {**fields, **record}
        id_ = _id_in(record) or _id_in(fields)
        index = self._with_id(id_) if id_ else self._at_place(named)
        answer, fault = checked(fields, self._subjects, index)
        own_id, place = self._subjects.ids[index], place_name(self._subjects, index)
        if not id_:
            self._require_unmoved(named, index, answer.wrong)
        taken = as_fields(answer) | {"place": place}
        if self.answers.setdefault(own_id, taken) != taken:
            raise Unreadable(f"an earlier line gives another answer for {place}. Keep one")
        if fault:
            self.problems.append(str(record.error(f"its correction is not used: {fault}.")))

    def _with_id(self, id_: str) -> int:
        if id_ not in self._subjects.index_of:
            raise Unreadable(
                "its utterance has changed since the question, or is of another corpus"
            )
        return self._subjects.index_of[id_]

    def _at_place(self, fields: Mapping[str, Any]) -> int:
        split, number = fields.get("split"), str(fields.get("utterance")).removesuffix(".0")
        if not (isinstance(split, str) and number.isdecimal() and len(number) < 10):
            raise Unreadable("it needs its question's `id`, or else its `split` and `utterance`")
        place = SPLIT_OF.get(split.strip().lower(), split), int(number)
        if place not in self._subjects.index_at:
            raise Unreadable(f"the corpus has no utterance {number} in {split!r:.20}")
        return self._subjects.index_at[place]

    def _require_unmoved(self, fields: Mapping[str, Any], index: int, wrong: float) -> None:
        own_id, place = self._subjects.ids[index], place_name(self._subjects, index)
        if self._asked.get(place, own_id) != own_id:
            raise Unreadable(f"{place} has changed since it was asked about. {_ASK_AGAIN}")
        if self._taken_as.get((place, wrong), own_id) != own_id:
            raise Unreadable(f"it was taken before, and {place} has changed since. {_ASK_AGAIN}")
        own_text = unspaced(self._subjects.corpus.utterances[index].text)
        if isinstance(text := fields.get("text"), str) and unspaced(composed(text)) != own_text:
            raise Unreadable(f"its `text` is not that of {place}. Utterances count from 0")


def _lines_to_leave_out(file: File) -> set[int]:
    """If few lines are objects on their own, the file is not JSON Lines, and is read as a whole."""
    broken = broken_lines(file, dict)
    return broken if 2 * len(broken) <= len(list(file.lines.filled())) else set()


def _records(file: File) -> list[Record]:
    if not has_records(file):
        raise SlotgaugeError(f"{file.path} should have a line of JSON for each answer: {_EXAMPLE}")
    return records_in(file, False)


def _fields_of(record: Record) -> Mapping[str, Any] | None:
    """Return the answer that a line is or holds, or None if it is only a question."""
    if record.get("wrong") not in (None, ""):
        return record
    if exchange := exchange_in(record):
        return fields_in(exchange.answer)
    for value in filter(None, map(record.get, _REPLY_KEYS)):
        if isinstance(value, str):
            return fields_in(Reply(value))
        if isinstance(value, Mapping) and "wrong" in value:
            return value
    if "wrong" in record or "prompt" in record or is_a_request(record):
        return None
    raise Unreadable(f"it has no `wrong`. An answer looks like {_EXAMPLE}")


def _id_in(fields: Mapping[str, Any]) -> str | None:
    """A service may add an `id` of its own."""
    return next(filter(ID.fullmatch, (str(fields.get(key)) for key in _ID_KEYS)), None)
