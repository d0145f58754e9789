"""Records whose lack of labels says nothing of their text: discarded, unannotated or failed."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from slotgauge._io.containers.records import Record
from slotgauge._io.fields.names import letters_of, usual_roles
from slotgauge._io.fields.roles import facts_of, has_no_label_for_intent, keys_for
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

NOT_ANNOTATED = "task with no annotation, left out"
PARTLY_ANNOTATED = "utterance with words that were not annotated, left out"
MISSING_TAG = "-"  # spaCy's
REJECTED = "rejected or ignored answer, left out"
_FAILED = "failed record, left out"
_ACCEPTED = "accepted"

_STATUS_KEYS = (
    "answer status state annotation_status label_status review_status task_status status_code"
)
_HTTP_ERRORS = frozenset(map(str, range(400, 600)))
_STATUSES = {
    REJECTED: "reject rejected ignore ignored discard discarded skip skipped deleted draft",
    NOT_ANNOTATED: "default pending new todo queued unannotated unlabeled unlabelled "
    "not_annotated not_labeled not_started in_progress",
    _FAILED: "failed failure fail error errored timeout timed_out invalid cancelled canceled",
    _ACCEPTED: "accept accepted validated submitted completed done approved",
}
# Keys that give a status by being true or filled, and keys that give one by being false.
_IF_TRUE = {
    REJECTED: "rejected is_rejected discarded is_discarded skip skipped is_skipped ignore ignored "
    "deleted is_deleted was_cancelled",
    _FAILED: "error errors error_message exception failed parse_error",
}
_IF_FALSE = {
    REJECTED: "accepted",
    NOT_ANNOTATED: "annotated is_annotated labeled labelled is_labeled is_confirmed",
    _FAILED: "success ok",
}
# A field that ever has one of these tells of a ticket or an order, and not of the annotation.
_OF_A_BUSINESS = frozenset(
    {"open", "closed", "resolved", "solved", "escalated", "paid", "shipped", "delivered"}
    | {"refunded", "active", "published"}
)
# Under such a key, `accept` and `reject` are what the speaker does.
_OF_A_CLASS = re.compile(r"intent|label|class|categor|pred|(?<![a-z])act", re.IGNORECASE)
_SPELT_FALSE = ("false", "no", "0")


def _by_letters(table: Mapping[str, str]) -> dict[str, str]:
    return {letters_of(name): kind for kind, names in table.items() for name in names.split()}


_STATUS_NAMED, _STATUS_IF_TRUE, _STATUS_IF_FALSE = map(
    _by_letters, (_STATUSES, _IF_TRUE, _IF_FALSE)
)


def annotated(source: Source, keys: Sequence[str]) -> Iterator[Record]:
    """Yield the records that are part of the corpus. `keys` are those that may hold labels.

    A prediction keeps them all, since each is about an utterance of the reference.
    """
    if source.options.is_prediction:
        yield from source.records
        return
    records = source.records
    has_empty_lists = any(record.get(key) == [] for key in keys for record in records)
    names = dict.fromkeys(chain.from_iterable(records))
    may_have_statuses = keys_of_status(tuple(names)) or names.keys() & {"meta", "metadata"}
    intent_keys = keys_for(source, "intent", names)
    of_a_business = {
        key
        for key in keys_of_status(tuple(names))
        if any(str(record.get(key)).lower() in _OF_A_BUSINESS for record in records)
    }
    verdict_keys = _keys_of_verdicts(source, [*keys, *keys_of_status(tuple(names))])
    for record in records:
        if verdict_keys and any(_status_named(record.get(k)) == REJECTED for k in verdict_keys):
            leave_out(source, record, REJECTED)
            continue
        is_plain = not may_have_statuses and keys and isinstance(record.get(keys[0]), list)
        if not is_plain:
            statuses = _statuses({key: record[key] for key in record if key not in of_a_business})
            if kind := _reason_to_leave_out(source, record, keys, statuses, has_empty_lists):
                leave_out(source, record, kind)
                continue
        if intent_keys and has_no_label_for_intent(record, intent_keys):
            source.repair(record.line, "intent of -1, read as no intent", "-1")
        yield record


def leave_out(source: Source, record: Record, kind: str) -> None:
    texts = (value for value in record.values() if isinstance(value, str))
    source.repair(record.line, kind, max(texts, key=len, default="")[:60])
    record.mark_read(*record.keys() & source.keys.values())
    record.pass_over(*record)


def is_rejected(fields: Mapping[str, Any]) -> bool:
    """Whether a record, an annotation or a single span was turned down."""
    return REJECTED in _statuses(fields)


def keeps_tagged(source: Source, line: int, fields: Mapping[str, str], tags: Iterable[str]) -> bool:
    """Judge an utterance with a word a row by its comments, or the cells that its rows share."""
    statuses = [] if source.options.is_prediction else _statuses(fields)
    kind = next((kind for kind in (REJECTED, _FAILED, NOT_ANNOTATED) if kind in statuses), None)
    if kind is None or (kind != REJECTED and any(tag not in (OUTSIDE, "0") for tag in tags)):
        return True
    source.repair(line, kind, ", ".join(fields[key] for key in keys_of_status(tuple(fields))))
    return False


def is_null(value: object) -> bool:
    """In Parquet, pandas stores a column with no values at all as NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def _reason_to_leave_out(
    source: Source, record: Record, keys: Sequence[str], statuses: list[str], has_empty_lists: bool
) -> str | None:
    if isinstance(inner := record.get("meta") or record.get("metadata"), dict):
        statuses = statuses + _statuses(inner)
    if REJECTED in statuses:
        return REJECTED
    values = [record[key] for key in keys if key in record]
    if not statuses and any(isinstance(value, list) for value in values):
        return None
    if any(isinstance(value, dict) and value.keys() == {"error"} for value in values):
        return _FAILED
    if any(map(_has_labels, values)):
        return None
    has_intent = facts_of(source, record).intent is not None
    if keys or not has_intent:
        for kind in (kind for kind in (_FAILED, NOT_ANNOTATED) if kind in statuses):
            return kind
    if not keys or _ACCEPTED in statuses or any(v != "" and not is_null(v) for v in values):
        return None
    # Some tools leave out their key where there are no spans. Then they write no empty lists.
    is_missing = any(map(is_null, values)) or (has_empty_lists and not has_intent)
    return NOT_ANNOTATED if is_missing else None


def _keys_of_verdicts(source: Source, taken: Sequence[str]) -> list[str]:
    """Return keys of other names that hold only statuses, and reject some records but not all."""
    records, rejections = source.records, _STATUSES[REJECTED].split()
    spellings = {spelt for word in rejections for spelt in (word, word.title(), word.upper())}
    rejecting = Counter(
        key
        for record in records
        for key, value in record.items()
        if isinstance(value, str) and value in spellings
    )
    with_a_role = {*taken, *chain.from_iterable(usual_roles(rejecting).values())}
    with_a_role |= {part for key in source.keys.values() for part in key.split("+")}
    return [
        key
        for key, count in rejecting.items()
        if count < len(records) and key not in with_a_role and not _OF_A_CLASS.search(key)
        if all(_status_named(v) or v == "" or is_null(v) for v in (r.get(key) for r in records))
    ]


def _status_named(value: object) -> str | None:
    return _STATUS_NAMED.get(letters_of(value)) if isinstance(value, str) else None


def _has_labels(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_labels, value.values()))
    items = value.split() if isinstance(value, str) else value
    return isinstance(items, list) and any(item not in (OUTSIDE, 0) for item in items)


def _statuses(fields: Mapping[str, Any]) -> list[str]:
    statuses = []
    for key in keys_of_status(tuple(fields)):
        value, name = fields[key], letters_of(key)
        is_false = value is False or str(value).lower() in _SPELT_FALSE
        if name in _STATUS_IF_FALSE:
            status = _STATUS_IF_FALSE[name] if is_false else None
        elif name in _STATUS_IF_TRUE:
            status = _STATUS_IF_TRUE[name] if value and not (is_false or is_null(value)) else None
        elif isinstance(value, int) or str(value).isdecimal():
            status = _FAILED if str(value) in _HTTP_ERRORS and name != "answer" else None
        else:
            status = _status_named(value)
        if status:
            statuses.append(status)
    return statuses


@lru_cache(maxsize=256)
def keys_of_status(names: tuple[str, ...]) -> list[str]:
    known = {*map(letters_of, _STATUS_KEYS.split()), *_STATUS_IF_TRUE, *_STATUS_IF_FALSE}
    return [name for name in names if letters_of(name) in known]
