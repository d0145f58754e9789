"""From a corrected corpus to new contents for its files, which are read back before any use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.configured import read_configured
from slotgauge._io.containers.arrow import is_arrow_data, is_parquet
from slotgauge._io.decoding.places import InExample, InRecord, InStandoff, Place, Spots
from slotgauge._io.decoding.schemes import TagRow
from slotgauge._io.editing import in_parquet, in_text
from slotgauge._io.editing.changes import OTHER_WAY, Change, Edit
from slotgauge._io.editing.json_text import JsonText
from slotgauge._io.editing.tag_style import TagStyle, style_of
from slotgauge._io.formats.brat import editor as brat
from slotgauge._io.formats.rasa import editor as rasa
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Origin, Utterance, unspaced, unspaced_spans


class Rewrite(NamedTuple):
    """A file's new bytes. For a text file, `edits` make them from the old ones, in order."""

    file: Source
    contents: bytes
    edits: list[Edit] | None


def rewrites(entry: Mapping[str, Any], audited: Corpus, corrected: Corpus) -> list[Rewrite]:
    """`entry` names the files as a configuration does. Those that need no change are left out."""
    places: dict[str, list[Place]] = {}
    now = read_configured(entry, places=places)
    if now.utterances != audited.utterances:
        raise SlotgaugeError(
            "The files no longer read as they did for the audit. Audit them again."
        )
    changes = list(_changes(now, corrected, places))
    styles = {file: cache(partial(_style, places[file])) for file in places}
    found = [
        Rewrite(file, in_parquet.rewritten(file, own, styles[str(file.path)]), None)
        for file, own in _by_file([c for c in changes if _is_in_parquet(c)]).items()
    ]
    in_text_files = [change for change in changes if not _is_in_parquet(change)]
    edits_by_path: dict[Path, list[Edit]] = defaultdict(list)
    for edit in _edits(in_text_files, _places_by_split(now, places), styles):
        edits_by_path[edit.file.path].append(edit)
    found += map(_edited, edits_by_path.values())
    _require_read_back(entry, found, now, corrected)
    return found


def _changes(
    now: Corpus, corrected: Corpus, places: Mapping[str, Sequence[Place]]
) -> Iterator[Change]:
    pairs = zip(now.utterances, corrected.utterances, strict=True)
    for (file, record), run in groupby(pairs, lambda pair: _record_of(pair[0])):
        before, after = zip(*run, strict=True)
        if before == after:
            continue
        place = places[file][record] if record < len(places[file]) else None
        if place is None or place.where is None:
            problem = f"corrections cannot be written back into this format ({now.format})."
            raise SlotgaugeError(f"{file}: {problem} {OTHER_WAY}")
        yield Change(place, before, after)


def _edits(
    changes: Sequence[Change],
    places_by_split: dict[str | None, list[Place]],
    styles: Mapping[str, Callable[[], TagStyle]],
) -> Iterator[Edit]:
    json_text = cache(JsonText)
    for change in changes:
        file, _, where = change.place
        style = styles[str(file.path)]
        if isinstance(where, Spots):
            yield from in_text.at_spots(change, where, style)
        elif isinstance(where, InStandoff):
            yield from brat.edits(change)
        elif isinstance(where, InRecord) and file.table_cells:
            yield from in_text.in_row(change, where, style)
        elif isinstance(where, InRecord) and is_arrow_data(file):
            raise change.refusal("corrections cannot be written back into an Arrow file.")
        elif isinstance(where, InRecord):
            yield in_text.in_json(change, where, json_text(file), style)
    yield from rasa.edits(
        [c for c in changes if isinstance(c.place.where, InExample)], places_by_split
    )


def _edited(edits: Sequence[Edit]) -> Rewrite:
    file, pieces, position = edits[0].file, [], 0
    ordered = sorted(edits, key=lambda edit: (edit.start, edit.end))
    for edit in ordered:
        pieces += [file.as_written[position : edit.start], edit.text]
        position = edit.end
    text = "".join(pieces) + file.as_written[position:]
    try:
        if file.as_written.encode(file.encoding, "surrogatepass") != file.data:
            raise file.error(
                None, f"{file.encoding} would not give its other bytes back. {OTHER_WAY}"
            )
        return Rewrite(file, text.encode(file.encoding, "surrogatepass"), ordered)
    except UnicodeEncodeError as error:
        raise file.error(
            None, f"a correction cannot be written in {file.encoding}. {OTHER_WAY}"
        ) from error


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
    if any(missing.values()):
        where = next(
            (origin for origin, record in expected if missing[record] > 0), found[0].file.path
        )
        raise SlotgaugeError(
            f"{where}: the file cannot hold this correction: it would read as something else, as "
            f"when a span that overlapped comes to light. {OTHER_WAY}"
        )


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
            (utterances[0].split, text, tuple(unspaced_spans(utterances)), intents),
        )


def _record_of(utterance: Utterance) -> tuple[str, int]:
    assert utterance.origin is not None
    return utterance.origin.file, utterance.origin.record


def _places_by_split(
    corpus: Corpus, places: Mapping[str, list[Place]]
) -> dict[str | None, list[Place]]:
    by_split: dict[str | None, list[Place]] = defaultdict(list)
    for split, file in dict.fromkeys((u.split, _record_of(u)[0]) for u in corpus.utterances):
        by_split[split] += places[file]
    return by_split


def _style(places: Sequence[Place]) -> TagStyle:
    return style_of(place.read for place in places if isinstance(place.read, TagRow))


def _is_in_parquet(change: Change) -> bool:
    return isinstance(change.place.where, InRecord) and is_parquet(change.place.file)


def _by_file(changes: Sequence[Change]) -> dict[Source, list[Change]]:
    by_file = defaultdict(list)
    for change in changes:
        by_file[change.place.file].append(change)
    return by_file
