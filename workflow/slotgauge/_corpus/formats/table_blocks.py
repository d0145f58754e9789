"""Where the utterances of a table begin. An `id` may number words, utterances or documents."""

from itertools import pairwise
from typing import Any

from slotgauge._corpus.source import Source

Fields = tuple[int, dict[str, str]]  # a line, and its cells by role


def blocks_of(source: Source, rows: list[Fields]) -> list[list[Fields]]:
    filled = [(line, fields) for line, fields in rows if fields.get("word") or fields.get("tag")]
    starts = _starts(source, filled) if filled else set()
    blocks: list[list[Fields]] = []
    for row in filled:
        if not blocks or row[0] in starts:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _starts(source: Source, filled: list[Fields]) -> set[int]:
    after_blank = {line for (above, _), (line, _) in pairwise(filled) if line > above + 1}
    ids = [fields.get("id") for _, fields in filled]
    if not any(ids) or len(ids) == 1:
        return after_blank
    if _number_the_words(list(pairwise(ids))):
        return after_blank | {line for line, fields in filled if fields["id"] == ids[0]}
    changes = _where_ids_change(source, filled)
    # A stray blank row parts nothing, but blank rows throughout do: the ids then name documents.
    return after_blank if after_blank >= changes and len(after_blank - changes) > 1 else changes


def _number_the_words(steps: list[tuple[Any, Any]]) -> bool:
    """Either no id follows its like, or they count up and start again."""
    first, numbered = steps[0][0], all(a.isdecimal() and b.isdecimal() for a, b in steps)
    counts_up = numbered and all(b == first or int(b) == int(a) + 1 for a, b in steps)
    runs_on = all(a and b and a != b for a, b in steps)
    return runs_on or (counts_up and any(a != first == b for a, b in steps))


def _where_ids_change(source: Source, filled: list[Fields]) -> set[int]:
    starts: dict[object, int] = {}
    key = None
    for line, fields in filled:
        new = tuple(fields.get(role) for role in ("split", "document", "id"))
        if fields["id"] and new != key:  # an empty id continues the utterance above
            if new in starts:
                problem = f"utterance {fields['id']!r:.40} starts again. Keep its rows together"
                raise source.error(line, f"{problem}, and give each utterance an id of its own.")
            starts[key := new] = line
    return set(starts.values()) - {filled[0][0]}
