"""A table that names no intent, but has a column of probabilities for each."""

from collections.abc import Collection
from dataclasses import replace

from slotgauge._io.answers.answer import Answer
from slotgauge._io.outputs.confidences import UnusableAt, rankings_in_columns
from slotgauge._io.outputs.row_containers import records_in
from slotgauge._io.outputs.rows import Rows, row_of_record
from slotgauge._io.source import Source


def rows_of_probabilities(source: Source, intents: Collection[str]) -> Rows | None:
    """The reference's intents only show which columns these are. The likeliest is the answer."""
    records = records_in(source)
    try:
        _, rankings = rankings_in_columns(records, intents)
    except UnusableAt as cause:
        problem = f"{cause}, at {cause.detail!r:.20}. Add a column `prediction` with the intent."
        raise source.error(records[cause.row].line, problem) from None
    if not any(rankings):
        return None
    rows = []
    for record, ranking in zip(records, rankings, strict=True):
        answer = Answer(failure="it has no probabilities")
        if ranking:
            answer = Answer(
                intent=max(ranking, key=ranking.__getitem__), intent_probabilities=ranking
            )
        rows.append(row_of_record(source, record, None)._replace(answer=answer, record=None))
    return Rows(replace(source, rows=[]).naming(intent=None), rows)
