"""A file of an assistant platform's responses, as rows that have an intent and no span."""

import re
from collections import Counter
from dataclasses import replace
from shlex import quote

from slotgauge._io.answers.answer import Answer
from slotgauge._io.answers.decisions import decision_in, decisions_in
from slotgauge._io.containers.records import Record
from slotgauge._io.outputs.answer_keys import under
from slotgauge._io.outputs.row_containers import records_in
from slotgauge._io.outputs.rows import Row, Rows, row_of_record, with_broken_lines
from slotgauge._io.source import Source

_RECORDS_SAMPLED = 50
_ID_OF_THE_PLATFORM = re.compile(r"session|response|request_?id|user|conversation|log", re.I)


def path_of_responses(source: Source, asked: str | None) -> str | None:
    """Return where most records have a response, which is "" if they are responses themselves."""
    records = records_in(source)
    sample = records[:: len(records) // _RECORDS_SAMPLED + 1]
    counts = Counter(
        path for record in sample for path in decisions_in(under(record, asked or ""), asked or "")
    )
    paths = [path for path, count in counts.items() if 2 * count >= len(sample)]
    if len(paths) > 1:
        advice = " or ".join(f"--prediction-intent {quote(path)}" for path in paths)
        raise source.error(sample[0].line, f"it holds several systems' responses. Give {advice}.")
    return next(iter(paths), None)


def lists_entities(source: Source, path: str) -> bool:
    paths = [f"{path}.{key}".lstrip(".") for key in ("entities", "slots")]
    return any(isinstance(under(record, at), list) for record in records_in(source) for at in paths)


def rows_of_responses(source: Source, path: str) -> Rows:
    records = records_in(source)
    rows = [_row(source, record, path) for record in records]
    return with_broken_lines(Rows(replace(source, rows=[]).naming(intent=None), rows))


def _row(source: Source, record: Record, path: str) -> Row:
    """A record with no response is a request that failed."""
    row, found = row_of_record(source, record, None), decisions_in(record).get(path)
    found = found or decision_in(under(record, path))
    answer = Answer(failure="it has no response")
    if found:
        answer = Answer(
            intent=found.intent, confidence=found.confidence, before_fallback=found.before_fallback
        )
    is_named = "id" in source.keys
    ids = {
        key: id for key, id in row.ids.items() if is_named or not _ID_OF_THE_PLATFORM.search(key)
    }
    text = row.text if "text" in source.keys else (found and found.text) or row.text
    return row._replace(answer=answer, ids=ids, text=text, record=None)
