"""A file of answers as rows: what each has for an answer, and what says which text it is about."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.answers.logs import exchange_in, reply_in
from slotgauge._io.containers.arrow import is_arrow_data
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.delimited import possible_headers
from slotgauge._io.containers.json_records import has_records, json_values
from slotgauge._io.containers.records import Record, as_records, at_path
from slotgauge._io.fields.names import (
    names_a_prediction,
    names_something_else,
    plainly_names_a_prediction,
    usual_roles,
)
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.formats.rows.header import find_table, rows_under
from slotgauge._io.source import Source

FILE_NAME = "file name"
_ID = re.compile(r"(?:.*[_ .-])?(?:id|idx|index|key|uid|guid|uuid|qid)|.*[a-z](?-i:I[Dd])", re.I)
_ANSWER = re.compile(
    r"(?:.*_)?(?:responses?|resps|completions?|answers?|reply|generated_text|generations?"
    r"|results?|outputs?|tool_calls|function_call)(?:_text|_json|_raw)?",
    re.IGNORECASE,
)
_ABOUT_THE_REQUEST = re.compile(
    r"prompt|instruction|^model$|^error$|^status|usage|^meta|split|partition|latency|reason", re.I
)
_STRUCTURE = re.compile(r"\s*(?:[\[{]|```)")
_RECORDS_SAMPLED = 200


class Row(NamedTuple):
    """`ids` has each key that may say which utterance it is about. `prompt` may hold the text."""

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


def rows_in(source: Source) -> Rows | None:
    """Return None if the file is not laid out with an answer a row."""
    if bare := _bare_answers(source):
        return Rows(source, bare)
    if not (records := records_in(source)):
        return None
    source = replace(source, rows=records)
    key = source.key or _answer_key(source)
    exchanges = [exchange_in(record) for record in records[:_RECORDS_SAMPLED]]
    if 2 * sum(map(bool, exchanges)) > len(exchanges):
        rows = [_of_exchange(source, record) for record in records]
        # Beside a key for the answer, a conversation's last turn may be the reference.
        is_beside = key and (names_a_prediction(key) or may_name_an_answer(key))
        given = [_under(record, key or "") for record in records]
        if source.key or (
            is_beside and not any(map(reply_in, given)) and any(given) and _has_turns(records[0])
        ):
            rows = [row._replace(answer=answer) for row, answer in zip(rows, given, strict=True)]
            if any(answer is not None for answer in given):
                return Rows(source, rows, key)
        elif not (key and plainly_names_a_prediction(key)):
            return Rows(source, rows)
    rows = [_of_record(source, record, key) for record in records]
    if key and (source.key is None or any(row.answer is not None for row in rows)):
        return Rows(source, _with_nulls_settled(rows), key)
    if source.key or any(row.text for row in rows):
        return None
    if "intent" in source.keys:
        return Rows(source, rows, has_answers=False)
    return _whole_records(source, rows)


def records_in(source: Source) -> Sequence[Record]:
    """Return the records of JSON or Parquet, or the rows of a table that has an utterance a row."""
    if _bare_answers(source):
        return []
    return source.records if has_records(source.file) else _table(source)


def rows_of_folder(source: Source, files: Sequence[Path]) -> Rows:
    """Each file is one answer."""
    rows = []
    for path in files:
        answer = source.file.beside(path).text
        answer = _under(answer, source.key) if source.key else answer
        rows.append(Row(str(path), 1, answer, {FILE_NAME: path.stem}))
    return Rows(source, rows, source.key)


def may_name_an_answer(key: str) -> bool:
    return bool(_ANSWER.fullmatch(key))


def without_broken_lines(source: Source) -> Source:
    """In JSON Lines, a line that was cut short becomes an empty record, which answers nothing."""
    if is_arrow_data(source.file) or not has_records(source.file):
        return source
    try:
        json_values(source.file)
    except SlotgaugeError:
        lines = source.file.lines
        broken = {number for number, line in lines.filled() if not _is_json(line)}
        whole = [line for number, line in lines.filled() if number not in broken]
        if len(whole) < len(broken) or not all(line.startswith(("{", "[")) for line in whole):
            raise
        for number in broken:
            source.repair(number, "line that is not JSON, left out", lines.text_of(number))
        mended = "".join("\n" if number in broken else f"{line}\n" for number, line in lines)
        contents = {source.path: mended.encode(errors="surrogatepass")}
        file = replace(source.file, encoding="utf-8", contents={**source.file.contents, **contents})
        return replace(source, file=file)
    return source


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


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


def _bare_answers(source: Source) -> list[Row]:
    """Return the rows of a file that has answers and nothing else: tags, lists or strings."""
    return [Row(str(source.path), line, answer, {}) for line, answer in _bare(source)]


def _bare(source: Source) -> Iterator[tuple[int, Any]]:
    file = source.file
    if is_arrow_data(file):
        return
    if file.text[:99].lstrip().startswith(("[", '"')):
        try:
            values = json_values(file)
        except SlotgaugeError:  # it is text that opens with a bracket or a quotation mark
            return
        if len(values) == 1 and isinstance(values[0][1], list):
            values = [(values[0][0], item) for item in values[0][1]]
        if all(isinstance(v, list | str | None) and not _is_an_example(v) for _, v in values):
            yield from values
    elif not has_records(file) and all(is_a_string_of_tags(t) for _, t in file.lines.filled()):
        lines = list(file.lines.filled())
        if any(len(text.split()) > 1 for _, text in lines) or len(lines) == len(file.lines.texts):
            yield from lines
            return
        for is_filled, block in groupby(file.lines, lambda line: bool(line[1].strip())):
            numbers, tags = zip(*block, strict=True)
            if is_filled:
                yield numbers[0], " ".join(tags)


def _is_an_example(value: Any) -> bool:
    """spaCy's examples are pairs of a text and an object."""
    return isinstance(value, list) and [*map(type, value)] == [str, Record]


def _table(source: Source) -> list[Record]:
    header, _ = find_table(source) or (None, None)
    if header is None:
        header = next(possible_headers(source.file), None)
        names = header.names if header else []
        named = [source.key, source.keys.get("intent")]
        has_answers = any(
            n in named or names_a_prediction(n) or may_name_an_answer(n) for n in names
        )
        has_ids = any(map(_ID.fullmatch, names)) and any(usual_roles(names)["spans"])
        if not header or usual_roles(names)["word"] or not (has_answers or has_ids):
            return []
        if header.delimiter == " " and len(names) > 1:
            return []
        header = header._replace(delimiter=header.delimiter.replace(" ", ","))
    rows = rows_under(source, header) if header.line else []
    if any(any(row.cells[len(header.names) :]) for row in rows):
        return []
    texts = keys_for(source, "text", header.names)[:1]
    return [
        as_records(
            source.file,
            row.line,
            {
                name: cell if name in texts else parsed_cell(cell)
                for name, cell in zip(header.names, row.cells, strict=False)
            },
        )
        for row in rows
    ]


def _keys(source: Source) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(source.records[:_RECORDS_SAMPLED])))


def _has_turns(record: Record) -> bool:
    return bool(record.keys() & {"messages", "contents", "conversations", "conversation"})


def _possible_keys(source: Source) -> list[str]:
    """Return the keys that hold text or structure, but no id, and no intent alone."""

    def may_hold_answers(key: str) -> bool:
        values = [record.get(key) for record in source.records[:_RECORDS_SAMPLED]]
        if key == source.keys.get("intent"):
            return not key.lower().startswith("intent") and any(map(_is_more_than_a_name, values))
        return not _ID.fullmatch(key) and any(isinstance(v, str | list | dict) for v in values)

    named = [source.keys.get(role) for role in ("text", "words", "id", "group", "split")]
    return [key for key in _keys(source) if key not in named and may_hold_answers(key)]


def _is_more_than_a_name(value: Any) -> bool:
    if isinstance(value, dict):
        return "name" not in value and "label" not in value
    return isinstance(value, str) and bool(_STRUCTURE.match(value))


def _answer_key(source: Source) -> str | None:
    """Return the key that is named most like a prediction, or else the only one that is left."""
    keys = _possible_keys(source)
    roles = usual_roles(keys)
    usual = [key for key in roles["spans"] + roles["tags"] if _holds_structure(source, key)]
    is_text = {*roles["text"], *roles["words"]}
    left = [
        key
        for key in keys
        if not (names_something_else(key) or _ABOUT_THE_REQUEST.search(key) or key in is_text)
    ]
    ranked = [
        *filter(plainly_names_a_prediction, keys),
        *filter(names_a_prediction, left),
        *sorted(usual, key=lambda key: not source.first_filled(key)),
        *filter(may_name_an_answer, left),
    ]
    if ranked:
        return ranked[0]
    left = [key for key in left if _holds_structure(source, key)]
    if not left and len(keys) == 1 and _STRUCTURE.match(str(source.first_filled(keys[0]))):
        left = [key for key in keys if isinstance(source.first_filled(key), str)]
    has_a_text = any(keys_for(source, role, _keys(source)) for role in ("text", "words"))
    is_in_every_row = len(left) == 1 and all(left[0] in record for record in source.records)
    return left[0] if is_in_every_row and (has_a_text or _holds_spans(source, left[0])) else None


def _holds_structure(source: Source, key: str) -> bool:
    values = (record.get(key) for record in source.records[:_RECORDS_SAMPLED])
    return any(
        isinstance(value, list | dict)
        or (isinstance(value, str) and (_STRUCTURE.match(value) or "</" in value or "](" in value))
        or (is_a_string_of_tags(value) and " " in str(value))
        for value in values
    )


def _holds_spans(source: Source, key: str) -> bool:
    """A list of strings under a key of no known name may be one slot's values."""
    value = source.first_filled(key)
    is_of_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return not is_of_strings or is_a_string_of_tags(" ".join(value))  # type: ignore[arg-type]


def _under(value: Any, key: str) -> Any:
    try:
        return at_path(value, key)
    except LookupError:
        return None


def _of_record(source: Source, record: Record, key: str | None) -> Row:
    text_keys = [*keys_for(source, "text", record), *keys_for(source, "words", record)]
    texts = (_under(record, name) for name in text_keys if name != key)
    text = next(filter(None, map(_as_text, texts)), None)
    prompt = record.get("prompt") if isinstance(record.get("prompt"), str) else None
    answer = _under(record, key) if key else None
    return Row(str(source.path), record.line, answer, _ids(source, record), text, prompt, record)


def _as_text(value: Any) -> str | None:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return value if isinstance(value, str) else None


def _of_exchange(source: Source, record: Record) -> Row:
    row = _of_record(source, record, None)
    id_, prompt, answer = exchange_in(record) or (None, None, None)
    ids = {"custom_id": str(id_)} if id_ is not None and "id" not in source.keys else row.ids
    # These interfaces have keys such as `content` and `input`, which hold no utterance.
    text = (
        row.text
        if "text" in source.keys or record.keys() & {"text", "sentence", "utterance"}
        else None
    )
    return row._replace(answer=answer, ids=ids, text=text, prompt=prompt)


def _ids(source: Source, record: Record) -> dict[str, str]:
    keys = [source.keys["id"]] if "id" in source.keys else filter(_ID.fullmatch, record)
    values = {key: _under(record, key) for key in keys}
    return {key: str(v) for key, v in values.items() if isinstance(v, str | int) and v != ""}


def _whole_records(source: Source, rows: list[Row]) -> Rows | None:
    """With no key for it, an answer is all of its record, or is what one object has under an id."""
    [first, *others] = source.records
    if not others and len(first) > 1:
        rows = [Row(rows[0].file, getattr(v, "line", 1), v, {"key": k}) for k, v in first.items()]
    else:
        rows = [
            row._replace(answer={k: v for k, v in record.items() if k not in row.ids}, record=None)
            for row, record in zip(rows, source.records, strict=True)
        ]
    return Rows(replace(source, rows=[]), rows)
