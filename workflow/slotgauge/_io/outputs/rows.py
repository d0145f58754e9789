"""A file of answers as rows: what each has for an answer, and what says which text it is about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._io.answers.logs import exchange_in, is_a_request, reply_in
from slotgauge._io.answers.names import (
    names_a_part_of_a_span,
    names_a_quote,
    names_a_score,
    names_a_slot,
    names_a_slot_or_a_quote,
)
from slotgauge._io.answers.wording import means_nothing
from slotgauge._io.containers.records import Record
from slotgauge._io.fields.names import (
    names_a_prediction,
    names_a_reference,
    names_something_else,
    plainly_names_a_prediction,
)
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.span_shapes import offsets_of, usual_slot_keys
from slotgauge._io.outputs.answer_keys import (
    answer_key,
    holds_more_than_intents,
    may_name_an_answer,
    names_an_id,
    plainly_names_the_truth,
    under,
)
from slotgauge._io.outputs.row_containers import BROKEN_LINE, bare_answers, records_in
from slotgauge._io.outputs.span_rows import are_parts_of_utterances, point_into, slot_key_of_spans
from slotgauge._io.outputs.spread_answers import are_maps_of_slots, pairs_in, parallel_keys
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

FILE_NAME = "file name"
_RECORDS_SAMPLED = 200
_CALLS = frozenset({"tool_calls", "function_call"})
_TURNS = ("messages", "contents", "conversations", "conversation")


class Row(NamedTuple):
    """`ids` has each key that may say which utterance it is about. `prompt` may hold the text.

    `answer` is as the file has it, or else an `Answer` that has already been read.
    """

    file: str
    line: int
    answer: Any
    ids: dict[str, str]
    text: str | None = None
    prompt: str | None = None
    record: Record | None = None


class Rows(NamedTuple):
    """`key` is that of the answers. The `source` has the rows' records, if there are any."""

    source: Source
    rows: list[Row]
    key: str | None = None
    has_answers: bool = True  # if not, it has intents alone
    omits_empty_rows: bool = False


def rows_in(source: Source, reference: Sequence[Utterance] = ()) -> Rows | None:
    """Return None if the file is not laid out with an answer a row."""
    if not (records := records_in(source)):
        bare = [Row(str(source.path), line, answer, {}) for line, answer in bare_answers(source)]
        return Rows(source, bare) if bare else None
    source = replace(source, rows=records)
    if all(map(is_a_request, records)):
        problem = "these are a batch's requests, which have no answers. Give its file of results."
        raise source.error(records[0].line, problem)
    key = source.key or answer_key(source)
    if key and key == source.keys.get("intent") and holds_more_than_intents(source, key):
        source = replace(source, options=replace(source.options, intent_key=None))
        source = source.naming(intent=None)
    found = _exchanges(source, key) or _keyed(source, key, reference)
    return found and with_broken_lines(found)


def with_broken_lines(found: Rows) -> Rows:
    """Rows with no text may be matched in order, so a line that was left out keeps its place."""
    if not any(row.text for row in found.rows):
        lost = (r.line for r in found.source.diagnostics.repairs if r.kind == BROKEN_LINE)
        found.rows.extend(Row(str(found.source.path), line, None, {}) for line in lost)
        found.rows.sort(key=lambda row: row.line)
    return found


def _exchanges(source: Source, key: str | None) -> Rows | None:
    """Return the rows of a log or of a batch's results."""
    sample = source.records[:_RECORDS_SAMPLED]
    if 2 * sum(exchange_in(record) is not None for record in sample) <= len(sample):
        return None
    rows = [_of_exchange(source, record) for record in source.records]
    given = [under(record, key) for record in source.records] if key else []
    turns = next((name for name in _TURNS if name in sample[0]), None)
    # Beside a key for the answer, a conversation's last turn may be the reference.
    is_beside = turns and (may_name_an_answer(key or "") or names_a_prediction(key or ""))
    if source.key or is_beside or plainly_names_a_prediction(key or ""):
        rows = [row._replace(answer=answer) for row, answer in zip(rows, given, strict=True)]
        return Rows(source, rows, key) if any(answer is not None for answer in given) else None
    return Rows(source, rows, None if any(map(reply_in, sample)) else turns)


def _keyed(source: Source, key: str | None, reference: Sequence[Utterance]) -> Rows | None:
    rows = [row_of_record(source, record, key) for record in source.records]
    if not source.key and (spans := _a_span_a_row(source, rows)):
        return spans
    if reference and not (key or source.keys) and (spans := _with_texts(source, rows, reference)):
        return spans
    if not source.key and (keys := parallel_keys(source.records[:_RECORDS_SAMPLED])):
        pairs = zip(rows, source.records, strict=True)
        rows = [row._replace(answer=pairs_in(record, keys)) for row, record in pairs]
        return Rows(replace(source, rows=[]), rows)
    if key and (source.key is None or any(row.answer is not None for row in rows)):
        return Rows(source, _with_nulls_settled(rows), key)
    if source.key:
        return None
    if any(row.text for row in rows):
        return _slots_beside_the_text(source, rows)
    return _whole_records(source, rows)


def _slots_beside_the_text(source: Source, rows: list[Row]) -> Rows | None:
    roles = ("text", "words", "id", "intent", "group", "split")
    taken = {key for role in roles for key in keys_for(source, role, source.first_record)}

    def answer_in(record: Record) -> dict[str, Any]:
        return {key: v for key, v in record.items() if key not in taken and not names_an_id(key)}

    sample = list(map(answer_in, source.records[:_RECORDS_SAMPLED]))
    if not are_maps_of_slots(sample, [row.text for row in rows[:_RECORDS_SAMPLED]]):
        return None
    pairs = zip(rows, source.records, strict=True)
    rows = [row._replace(answer=answer_in(record)) for row, record in pairs]
    return Rows(replace(source, rows=[]), rows)


def _a_span_a_row(source: Source, rows: list[Row]) -> Rows | None:
    """Rows with an id and one span each repeat their id, and have none for a text with no span."""
    first, ids = source.first_record, rows[0].ids.keys()
    has_a_slot = first.keys_with(usual_slot_keys(tuple(first)), str)
    has_words = first.keys() & {"value", "word", "mention", "span", "entity_text"} or (
        any(map(names_a_slot, first))
        and any(names_a_quote(key) or names_a_slot_or_a_quote(key) for key in first.keys() - ids)
        and all(names_a_part_of_a_span(key) or names_a_score(key) for key in first.keys() - ids)
    )
    if rows[0].text or not (
        rows[0].ids and has_a_slot and (has_words or offsets_of(source, first))
    ):
        return None
    return _joined_by_id(source, rows, has_a_slot[0])


def _joined_by_id(source: Source, rows: list[Row], slot_key: str) -> Rows:
    merged: dict[str, Row] = {}
    for row, record in zip(rows, source.records, strict=True):
        span = {key: value for key, value in record.items() if key not in row.ids}
        empty = row._replace(answer=[], text=None, record=None)
        merged.setdefault(str(row.ids), empty).answer.extend([span] if span.get(slot_key) else [])
    return Rows(replace(source, rows=[]), list(merged.values()), omits_empty_rows=True)


def _with_texts(source: Source, rows: list[Row], reference: Sequence[Utterance]) -> Rows | None:
    """Read a span a row where rows have a text, which is the utterance or the span's words."""
    sample, first = source.records[:_RECORDS_SAMPLED], source.first_record
    text_keys = keys_for(source, "text", first)[:1]
    keys = [key for key in first if key not in (*text_keys, *rows[0].ids)]
    if not all(row.text for row in rows) or not (slot_key := slot_key_of_spans(sample, keys)):
        return None
    texts = [str(row.text) for row in rows[:_RECORDS_SAMPLED]]
    if point_into(sample, keys, texts):
        spans = ([{k: r.get(k) for k in keys}] if r.get(slot_key) else [] for r in source.records)
        rows = [row._replace(answer=its, record=None) for row, its in zip(rows, spans, strict=True)]
        return Rows(replace(source, rows=[]), rows, omits_empty_rows=True)
    is_of_words = rows[0].ids and are_parts_of_utterances(texts, reference)
    return _joined_by_id(source, rows, slot_key) if is_of_words else None


def rows_of_folder(source: Source, files: Sequence[Path]) -> Rows:
    """Each file is one answer."""
    rows = []
    for path in files:
        answer = source.file.beside(path).text
        answer = under(answer, source.key) if source.key else answer
        rows.append(Row(str(path), 1, answer, {FILE_NAME: path.stem}))
    return Rows(source, rows, source.key)


def _with_nulls_settled(rows: list[Row]) -> list[Row]:
    """Null is a missing answer, unless it is how most rows say that they have no span."""
    answers = [row.answer for row in rows if row.answer is not None]
    if (
        answers
        and all(answers)
        and not isinstance(answers[0], str)
        and 2 * len(answers) < len(rows)
    ):
        return [row._replace(answer=row.answer or []) for row in rows]
    return rows


def row_of_record(source: Source, record: Record, key: str | None) -> Row:
    text_keys = [*keys_for(source, "text", record), *keys_for(source, "words", record)]
    texts = (under(record, name) for name in text_keys if name != key)
    text = next(filter(None, map(_as_text, texts)), None)
    prompt = record.get("prompt") if isinstance(record.get("prompt"), str) else None
    answer = under(record, key) if key else None
    if not answer and reports_an_error(record):
        answer = None
    elif answer is None and key in _CALLS and key in record:  # null is how they say "no call"
        answer = []
    return Row(str(source.path), record.line, answer, _ids(source, record), text, prompt, record)


def reports_an_error(record: Record) -> bool:
    error = record.get("error")
    if isinstance(error, str):
        return not means_nothing(error, None) and error.lower() not in ("false", "no", "0")
    return bool(error) and isinstance(error, dict)


def _as_text(value: Any) -> str | None:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return value if isinstance(value, str) else None


def _of_exchange(source: Source, record: Record) -> Row:
    row = row_of_record(source, record, None)
    no_call: list[Any] | None = (
        [] if record.keys() & _CALLS and not reports_an_error(record) else None
    )
    id_, prompt, answer = exchange_in(record) or (None, None, no_call)
    ids = {"custom_id": str(id_)} if id_ is not None and "id" not in source.keys else row.ids
    # These interfaces have keys such as `content` and `input`, which hold no utterance.
    text = (
        row.text
        if "text" in source.keys or record.keys() & {"text", "sentence", "utterance"}
        else None
    )
    return row._replace(answer=answer, ids=ids, text=text, prompt=prompt)


def _ids(source: Source, record: Record) -> dict[str, str]:
    keys = [source.keys["id"]] if "id" in source.keys else filter(names_an_id, record)
    values = {key: under(record, key) for key in keys}
    return {key: str(v) for key, v in values.items() if isinstance(v, str | int) and v != ""}


def _whole_records(source: Source, rows: list[Row]) -> Rows:
    """With no key for it, an answer is all of its record, or is what one object has under an id."""
    [first, *others] = source.records
    if not others and len(first) > 1 and not rows[0].ids:
        rows = [
            Row(rows[0].file, getattr(answer, "line", 1), answer, {"key": key}, prompt=key)
            for key, answer in first.items()
        ]
        return Rows(replace(source, rows=[]), rows)
    intent = re.split(r"[.\[]", source.keys.get("intent", ""))[0]

    def answer_in(row: Row, record: Record) -> dict[str, Any]:
        return {k: v for k, v in record.items() if k not in (*row.ids, intent) and v != ""}

    answers = list(map(answer_in, rows, source.records))
    names = {key for answer in answers for key in answer}
    if len(names) > 1 and (truth := next(filter(plainly_names_the_truth, names), None)):
        rest = ", ".join(sorted(names - {truth}))
        problem = f"{truth!r} seems to be the reference. Name the prediction ({rest})"
        raise source.error(first.line, f"{problem} with --prediction-key NAME.")
    if intent and all(names_something_else(key) or names_a_reference(key) for key in names):
        return Rows(source, rows, has_answers=False)
    rows = [row._replace(answer=answer) for row, answer in zip(rows, answers, strict=True)]
    return Rows(replace(source, rows=[]), rows)
