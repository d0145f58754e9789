"""Correcting brat's .ann files."""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InStandoff
from slotgauge._io.editing.changes import Change, Edit, paired, trimmed
from slotgauge._io.editing.lines import insertion_after, line_starts, removal
from slotgauge._model.spans import Span


def edits(change: Change) -> Iterator[Edit]:
    file, read, where = change.place
    assert isinstance(read, AnnotatedText)
    assert isinstance(where, InStandoff)
    if change.new_intent is not None:
        raise change.refusal("brat has no place for an intent.")
    becomes, added = paired(change.in_characters(change.before), change.in_characters(change.after))

    def line_for(name: str, span: Span) -> str:
        start, end = (where.counting.units_before[offset] for offset in span[:2])
        quote = re.sub(r"[\r\n\t]", " ", read.text[span.start : span.end])
        return f"{name}\t{span.slot} {start} {end}\t{quote}"

    for number, span in zip(where.lines, read.spans, strict=True):
        old, line = trimmed(read.text, span), file.lines.text_of(number)
        if old not in becomes:
            continue
        if where.lines.count(number) > 1:
            raise change.refusal(f"the span on line {number} has a gap, and cannot be edited.")
        name, start = line.partition("\t")[0], line_starts(file)[number]
        if new := becomes[old]:
            yield Edit(file, start, start + len(line), line_for(name, new))
        elif re.search(rf"(?m)^[^T].*[\s:]{re.escape(name)}(?:\s|$)", file.text):
            raise change.refusal(f"another line refers to {name}, which would go.")
        else:
            yield removal(file, number, number)
    last = max(map(int, re.findall(r"(?m)^T(\d{1,9})", file.text)), default=0)
    lines = [line_for(f"T{last + n}", span) for n, span in enumerate(added, start=1)]
    if lines:
        yield insertion_after(file, len(line_starts(file)) - 2, lines)
