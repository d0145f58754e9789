"""Where the utterances of a table begin. An `id` may number words, utterances or documents."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from slotgauge._io.source import Source

IdsName = Literal["nothing", "words", "utterances", "documents"]
_OF_UTTERANCES = re.compile("sent|utt", re.IGNORECASE)


class TableRow(NamedTuple):
    line: int
    cells: list[str]
    by_role: dict[str, str]
    last_line: int


def blocks_of(
    source: Source, rows: list[TableRow], id_column: str
) -> tuple[list[list[TableRow]], IdsName]:
    """Return the rows of each utterance, and what the table's ids turn out to name."""
    filled = [row for row in rows if row.by_role["word"] or row.by_role["tag"]]
    starts, ids_name = _starts(source, filled, id_column)
    for role in ("split", "document"):
        cells = [(row.line, cell) for row in filled if (cell := row.by_role.get(role))]
        starts |= {line for (_, above), (line, cell) in pairwise(cells) if cell != above}
    blocks: list[list[TableRow]] = []
    for row in filled:
        if not blocks or row.line in starts:
            blocks.append([])
        blocks[-1].append(row)
    return blocks, ids_name


def _starts(source: Source, rows: list[TableRow], id_column: str) -> tuple[set[int], IdsName]:
    after_blank = {row.line for above, row in pairwise(rows) if row.line > above.last_line + 1}
    ids = [row.by_role.get("sentence", "") for row in rows]
    if not any(ids) or len(ids) == 1:
        return after_blank, "nothing"
    if not _OF_UTTERANCES.search(id_column) and _number_the_words(ids):
        return after_blank | {
            row.line for row in rows if row.by_role["sentence"] == ids[0]
        }, "words"
    changes = _where_ids_change(source, rows)
    # A stray blank row parts nothing, but blank rows throughout do: the ids then name documents.
    if after_blank >= changes and len(after_blank - changes) > 1:
        return after_blank, "documents"
    return changes, "utterances"


def _number_the_words(ids: list[str]) -> bool:
    """Either no id follows its like, or they count up and start again."""
    first, steps = ids[0], list(pairwise(ids))
    if all(above and below and above != below for above, below in steps):
        return True
    counts_up = all(map(str.isdecimal, ids)) and all(
        below == first or float(below) == float(above) + 1 for above, below in steps
    )
    return counts_up and any(above != first and below == first for above, below in steps)


def _where_ids_change(source: Source, rows: list[TableRow]) -> set[int]:
    starts: dict[object, int] = {}
    current = None
    for line, _, by_role, _ in rows:
        key = tuple(by_role.get(role) for role in ("split", "document", "sentence"))
        if by_role["sentence"] and key != current:  # an empty id continues the utterance above
            if key in starts:
                problem = (
                    f"utterance {by_role['sentence']!r:.40} starts again. Keep its rows together"
                )
                raise source.error(line, f"{problem}, and give each utterance an id of its own.")
            current = key
            starts[key] = line
    return set(starts.values()) - {rows[0].line}
