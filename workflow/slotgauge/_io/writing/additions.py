"""New utterances for a corpus's training files, as yet with no labels of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from slotgauge._errors import SlotgaugeError
from slotgauge._io.adding import in_lines, in_records
from slotgauge._io.adding.pattern import Pattern, pattern_among
from slotgauge._io.containers.arrow import is_arrow_data, is_parquet
from slotgauge._io.containers.records import TableRecord
from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.decoding.places import InCells, InExample, InRecord
from slotgauge._io.decoding.text import LONG_TEXT
from slotgauge._io.editing.changes import OTHER_WAY
from slotgauge._io.writing.new_contents import Rewrite, edited
from slotgauge._model.corpus import Utterance, unspaced


def pattern_for(reads_by_split: Mapping[str | None, Sequence[FileRead]]) -> Pattern:
    """A corpus with no splits is cross-validated, so any of its files will do."""
    split = "train" if reads_by_split.get("train") else None
    if not reads_by_split.get(split):
        raise SlotgaugeError(f"The corpus has no training file to add utterances to. {OTHER_WAY}")
    read = max(reads_by_split[split], key=lambda one: len(one.entries))
    has_several = len({one.split for one in read.utterances}) > 1
    origins = (one.origin for one in read.utterances if one.split == split or not has_several)
    pattern = pattern_among(read, [read.entries[origin.record] for origin in origins if origin])
    is_arrow = is_arrow_data(pattern.file) and not is_parquet(pattern.file)
    has_a_place = isinstance(pattern.entry.place, InCells | InExample | InRecord)
    if is_arrow or not has_a_place or pattern.plain_word < 0:
        problem = f"utterances cannot be added to this file ({read.format})."
        raise pattern.file.error(None, f"{problem} {OTHER_WAY}")
    return pattern


def require_fit(pattern: Pattern, utterance: Utterance) -> None:
    if pattern.entry.facts.intent and not utterance.intent:
        raise SlotgaugeError(f"{utterance.text!r:.60} has no intent. Give it one.")
    if len(utterance.words) > LONG_TEXT:
        problem = f"has over {LONG_TEXT} words, and would be read as several utterances."
        raise SlotgaugeError(f"{utterance.text!r:.60} {problem} Skip it.")


def with_room_for(pattern: Pattern, added: Sequence[Utterance]) -> list[Rewrite]:
    """Each file gets one insertion. A line break in a text becomes a space."""
    added = [replace(one, text=" ".join(one.text.split())) for one in added]
    match place := pattern.entry.place:
        case InCells():
            edits = list(in_lines.in_cells(pattern, place, added))
        case InExample():
            edits = [in_lines.as_examples(pattern, place, added)]
        case InRecord(record=TableRecord()):
            edits = [in_records.as_rows(pattern, place, added)]
        case InRecord() if is_parquet(pattern.file):
            return [Rewrite(pattern.file, in_records.as_parquet(pattern, place, added), None)]
        case _:
            assert isinstance(place, InRecord)
            edits = [in_records.as_objects(pattern, place, added)]
    return [edited([edit]) for edit in edits]


def with_labels(
    before: Sequence[Utterance],
    grown: Sequence[Utterance],
    corrected: Sequence[Utterance],
    added: Sequence[Utterance],
) -> list[Utterance]:
    """Return what `grown` is to become. It is `before`, read again with room for `added`."""
    differences = (n for n, (old, new) in enumerate(zip(before, grown, strict=False)) if old != new)
    start = next(differences, len(before))
    end = start + len(added)
    texts = [[unspaced(one.text) for one in side] for side in (grown[start:end], added)]
    if list(grown[end:]) != list(before[start:]) or texts[0] != texts[1]:
        problem = "its file cannot hold this text: it would read as something else."
        lost = next((one for one in added if unspaced(one.text) not in texts[0]), added[0])
        raise SlotgaugeError(f"{lost.text!r:.60}: {problem} {OTHER_WAY}")
    placed = zip(added, grown[start:end], strict=True)
    labelled = [replace(one, split=room.split) for one, room in placed]
    return [*corrected[:start], *labelled, *corrected[start:]]
