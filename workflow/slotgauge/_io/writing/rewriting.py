"""From a corrected corpus to new contents for its files, which are read back before any use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from slotgauge._errors import SlotgaugeError
from slotgauge._io.adding.pattern import Pattern
from slotgauge._io.configured import read_configured
from slotgauge._io.containers.arrow import is_arrow_data, is_parquet
from slotgauge._io.containers.records import TableRecord
from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.decoding.places import InCells, InExample, InRecord, InStandoff
from slotgauge._io.editing import in_parquet, in_records, in_tables, json_text
from slotgauge._io.editing.changes import OTHER_WAY, Change, Edit
from slotgauge._io.editing.spelling import pairs_as_written
from slotgauge._io.formats.brat import editor as brat
from slotgauge._io.formats.columns import editor as columns
from slotgauge._io.formats.label_studio import editor as label_studio
from slotgauge._io.formats.massive import editor as massive
from slotgauge._io.formats.rasa import editor as rasa
from slotgauge._io.formats.spans import editor as spans
from slotgauge._io.formats.token_lists import editor as token_lists
from slotgauge._io.writing import additions
from slotgauge._io.writing.new_contents import Rewrite, edited, one_after_another
from slotgauge._model.corpus import Corpus, Origin, Utterance, unspaced, unspaced_spans

T = TypeVar("T", Change, Edit)
# For each shape of record, what corrects its spans and what corrects its intent.
_RECORD_EDITORS = {
    "tags": (token_lists.correct_spans, in_records.correct_intent),
    "spans": (spans.correct_spans, in_records.correct_intent),
    "brackets": (massive.correct_spans, in_records.correct_intent),
    "regions": (label_studio.correct_spans, label_studio.correct_intent),
}


class FilesToEdit:
    """A corpus's files as they are now. `entry` names them as a configuration does."""

    def __init__(self, entry: Mapping[str, Any], contents: Mapping[Path, bytes] = {}) -> None:
        files: list[FileRead] = []
        self.corpus = read_configured(entry, contents, on_read=files.append)
        self._reads = {_record_of(one.utterances[0])[0]: one for one in files if one.utterances}
        self._by_split: dict[str | None, list[FileRead]] = defaultdict(list)
        places = ((u.split, _record_of(u)[0]) for u in self.corpus.utterances)
        for split, file in dict.fromkeys(places):
            self._by_split[split].append(self._reads[file])

    def rewrites(self, before: Sequence[Utterance], after: Sequence[Utterance]) -> list[Rewrite]:
        """`before` is whole records of the corpus. The new contents are not read back."""
        changes = list(self._changes(before, after))
        in_parquet_files = [change for change in changes if is_parquet(change.file)]
        in_text_files = [change for change in changes if not is_parquet(change.file)]
        found = [
            Rewrite(own[0].file, in_parquet.rewritten(own, _correct_record), None)
            for own in _by_file(in_parquet_files)
        ]
        return found + list(map(edited, _by_file(_edits(in_text_files, self._by_split))))

    def require_room_for(self, index: int, corrected: Utterance) -> None:
        """Refuse a correction that its record cannot hold, unless its file can hold none at all."""
        own = self.corpus.utterances[index]
        file, number = record = _record_of(own)
        read = self._reads[file]
        is_arrow = is_arrow_data(read.source.file) and not is_parquet(read.source.file)
        if read.entries[number].place is not None and not is_arrow:
            before = [one for one in self.corpus.utterances if _record_of(one) == record]
            self.rewrites(before, [corrected if one is own else one for one in before])

    @cached_property
    def pattern(self) -> Pattern:
        """The record that new utterances are written like."""
        return additions.pattern_for(self._by_split)

    def _changes(self, old: Sequence[Utterance], new: Sequence[Utterance]) -> Iterator[Change]:
        pairs = pairs_as_written(old, new)
        for (file, record), run in groupby(pairs, lambda pair: _record_of(pair[0])):
            before, after = zip(*run, strict=True)
            if before != after:
                yield Change(self._reads[file], self._reads[file].entries[record], before, after)


def rewrites(
    entry: Mapping[str, Any], audited: Corpus, corrected: Corpus, added: Sequence[Utterance] = ()
) -> list[Rewrite]:
    """`entry` names the files as a configuration does. Those that need no change are left out."""
    files, after = FilesToEdit(entry), corrected.in_normal_form().utterances
    if files.corpus.utterances != audited.in_normal_form().utterances:
        raise SlotgaugeError(
            "The files no longer read as they did for the review. Audit or compare them again."
        )
    by_path: dict[Path, Rewrite] = {}
    if added:
        added = [one.in_normal_form() for one in added]
        for one in added:
            additions.require_fit(files.pattern, one)
        by_path = {one.file.path: one for one in additions.with_room_for(files.pattern, added)}
        grown = FilesToEdit(entry, {path: one.contents for path, one in by_path.items()})
        read = files.corpus.utterances, grown.corpus.utterances
        files, after = grown, tuple(additions.with_labels(*read, after, added))
    for found in files.rewrites(files.corpus.utterances, after):
        earlier = by_path.get(found.file.path)
        by_path[found.file.path] = one_after_another(earlier, found) if earlier else found
    _require_read_back(entry, list(by_path.values()), files.corpus, Corpus(after))
    return list(by_path.values())


def _edits(
    changes: Sequence[Change], reads_by_split: Mapping[str | None, Sequence[FileRead]]
) -> Iterator[Edit]:
    examples = []
    for change in changes:
        match place := change.entry.place:
            case InCells():
                yield from columns.edits(change, place)
            case InStandoff():
                yield from brat.edits(change, place)
            case InExample() | InRecord() if change.read.format.startswith("rasa"):
                examples.append(change)
            case InRecord(record=TableRecord() as row):
                yield from in_tables.row_edits(change, row, _correct_record)
            case InRecord() if is_arrow_data(change.file):
                raise change.refusal("corrections cannot be written back into an Arrow file.")
            case InRecord():
                yield json_text.object_edit(change, _correct_record)
            case None:
                problem = (
                    f"corrections cannot be written back into this format ({change.read.format})."
                )
                raise SlotgaugeError(f"{change.file.path}: {problem} {OTHER_WAY}")
    yield from rasa.edits(examples, reads_by_split)


def _correct_record(fields: in_records.Fields, change: Change) -> None:
    correct_spans, correct_intent = _RECORD_EDITORS[in_records.place_of(change).shape]
    if change.changes_spans:
        correct_spans(fields, change)
    if change.new_intent is not None:
        correct_intent(fields, change)


def _require_read_back(
    entry: Mapping[str, Any], found: Sequence[Rewrite], now: Corpus, corrected: Corpus
) -> None:
    """Records are compared in any order, since a Rasa example moves with its intent."""
    try:
        back = read_configured(entry, contents={one.file.path: one.contents for one in found})
    except SlotgaugeError as error:
        raise SlotgaugeError(
            f"The corrected files could not be read back ({error}) {OTHER_WAY}"
        ) from error
    expected = list(_records(now.utterances, corrected.utterances))
    missing = Counter(record for _, record in expected)
    missing.subtract(record for _, record in _records(back.utterances, back.utterances))
    if lost := _values_in(corrected.utterances) - _values_in(back.utterances):
        (_, value), *_ = lost
        problem = f"the canonical value {value!r} cannot be written into its file."
        raise SlotgaugeError(f"A correction is refused: {problem} {OTHER_WAY}")
    if any(missing.values()):
        where = next(
            (origin for origin, record in expected if missing[record] > 0), found[0].file.path
        )
        raise SlotgaugeError(
            f"{where}: the file cannot hold this correction: it would read as something else. "
            f"{OTHER_WAY}"
        )


def _values_in(utterances: Iterable[Utterance]) -> Counter[tuple[str, str]]:
    return Counter((span.slot, span.value) for u in utterances for span in u.spans if span.value)


def _records(
    placed: Sequence[Utterance], labelled: Sequence[Utterance]
) -> Iterator[tuple[Origin | None, object]]:
    """Yield each record in a form that does not depend on its words and sentences."""
    for _, run in groupby(zip(placed, labelled, strict=True), lambda pair: _record_of(pair[0])):
        origins, utterances = zip(*run, strict=True)
        text = "".join(unspaced(utterance.text) for utterance in utterances)
        intents = frozenset(frozenset((u.intent or "").split("#")) for u in utterances)
        yield (
            origins[0].origin,
            (utterances[0].split, text, frozenset(unspaced_spans(utterances)), intents),
        )


def _record_of(utterance: Utterance) -> tuple[str, int]:
    assert utterance.origin is not None
    return utterance.origin.file, utterance.origin.record


def _by_file(items: Iterable[T]) -> Iterable[list[T]]:
    by_path = defaultdict(list)
    for item in items:
        by_path[item.file.path].append(item)
    return by_path.values()
