"""`agree`: how far annotators agree, and a sheet of what they dispute."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from slotgauge._api.arguments import Data, Labels, PathName, Unit, read_options, refuse_existing
from slotgauge._api.result import Key, Result, Table, collected_notes
from slotgauge._api.showing import Section, figure
from slotgauge._errors import SlotgaugeError
from slotgauge._io.annotators import read_annotators
from slotgauge._io.in_memory import in_memory, paths_in, read_given
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, repair_notes
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._review.blanks import Blanks
from slotgauge._review.sheets import exporting
from slotgauge._scoring.agreement import Item, agreement, items_of
from slotgauge._scoring.unread import parts_read

_MOST_LEFT_EMPTY = 0.2


class Agreement(Result):
    """How far annotators agree. F1 is a percentage, and `_low` and `_high` end a 95% interval."""

    annotators = Key[list[str]]()
    utterances = Key[int]()
    labelled_once = Key[int]()
    outside_flat_view = Key[int]()
    unit = Key[str]()
    units = Key[int]()
    f1 = Key[float | None]()
    f1_low = Key[float | None]()
    f1_high = Key[float | None]()
    kappa = Key[float | None]()
    kappa_low = Key[float | None]()
    kappa_high = Key[float | None]()
    intent_agreement = Key[float | None]()
    intent_kappa = Key[float | None]()
    intent_kappa_low = Key[float | None]()
    intent_kappa_high = Key[float | None]()
    by_slot = Table("f1", "f1_low", "f1_high", "kappa", "kappa_low", "kappa_high", index="slot")
    pairs = Table("annotator", "other", "utterances")
    disagreements = Table("kind", "label", "other_label", "count", "example")
    about_the_sheet: Sequence[str] = ()

    _shown_tables = ("by_slot", "pairs", "disagreements")

    def _sections(self) -> list[Section]:
        return [one for one in super()._sections() if one.name != "pairs" or len(one.rows) > 1]

    def _summary(self) -> Iterator[str]:
        yield f"{len(self.annotators)} annotators share {self.utterances:,} utterances."
        if self.f1 is not None:
            yield f"Span F1 is {figure(self, 'f1')}, and kappa {figure(self, 'kappa')}."
        if self.intent_agreement is not None:
            kappa = figure(self, "intent_kappa")
            yield f"They agree on {self.intent_agreement:.1f}% of intents, with kappa {kappa}."
        yield f"In brackets are 95% intervals, which rest on {self.units:,} {self.unit}s."
        yield from self.about_the_sheet


class _Versions(NamedTuple):
    """`export` is the one file that holds every annotator's labels, if there is one."""

    by_annotator: dict[str, Corpus]
    export: Path | None
    reading: ReadOptions


def agree(
    *annotators: Data,
    out: PathName | None = None,
    unit: Unit = None,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: Labels = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Agreement:
    """Compare annotators, as `slotgauge agree` does.

    Give a corpus for each, a mapping from their names to corpora, or one export that has them all.
    `out` is a new .xlsx or .csv sheet, for every disputed span.
    """
    if out is not None:
        refuse_existing(Path(out))
        exporting.require_a_sheets_name(Path(out))
    versions = _read(annotators, read_options(format, encoding, labels, columns, keys))
    corpora = versions.by_annotator
    repairs = [repair for corpus in corpora.values() for repair in corpus.repairs]
    with collected_notes() as notes:
        notes += (note for corpus in corpora.values() for note in repair_notes(corpus.repairs))
        if versions.export:
            corpora = _who_took_part(corpora, versions.export, notes)
        as_read = _without_unread_ends(corpora, notes)
        items = items_of(as_read)
        notes += _notes_on_unshared(items)
        notes += _notes_on_unread(items, corpora)
        result = Agreement(agreement(items, list(corpora), unit), notes, repairs)
        if out is not None:
            taking_part = versions._replace(by_annotator=corpora)
            result.about_the_sheet = _write_disputes(taking_part, as_read, Path(out))
    return result


def to_settle(
    files: Sequence[Path], reading: ReadOptions
) -> tuple[Path, dict[str, Sequence[Utterance]]]:
    """Return the file that a review of their disputes corrects, and each annotator's version."""
    versions = _read(files, reading)
    corpora, export = versions.by_annotator, versions.export
    if export and export.suffix.lower() == ".zip":
        raise SlotgaugeError(f"{export}: an archive cannot be corrected. Unpack it, and give that.")
    corpora = _who_took_part(corpora, export, []) if export else corpora
    path = export if export and not export.is_dir() else Path(next(iter(corpora)))
    return path, _without_unread_ends(corpora, [])


def _read(given: Sequence[Data], reading: ReadOptions) -> _Versions:
    data = given[0] if len(given) == 1 else given
    if paths := paths_in(data):
        return _Versions(read_annotators(paths, reading), None if paths[1:] else paths[0], reading)
    if len(given) == 1 and _is_an_export(data):
        path, reading = in_memory(data, "export", reading)
        return _Versions(read_annotators([path], reading), path, reading)
    if not isinstance(data, Mapping):
        several = data if isinstance(data, list | tuple) else ()
        data = {f"annotator {number}": one for number, one in enumerate(several, start=1)}
    if len(data) < 2 or any(isinstance(one, Utterance) for one in data.values()):
        raise SlotgaugeError("Give at least two annotators' corpora, or one export that has them.")
    corpora = {str(name): read_given(one, str(name), reading) for name, one in data.items()}
    return _Versions(corpora, None, reading)


def _is_an_export(data: Data) -> bool:
    if isinstance(data, list | tuple):
        return bool(data) and all(isinstance(record, Mapping) for record in data)
    return hasattr(data, "columns") or hasattr(data, "features")


def _who_took_part(
    annotators: Mapping[str, Corpus], export: Path, notes: list[str]
) -> dict[str, Corpus]:
    """doccano exports every text for every member of a project, even one who only manages it."""
    active = {}
    for name, corpus in annotators.items():
        if any(utterance.spans or utterance.intent for utterance in corpus.utterances):
            active[name] = corpus
        else:
            notes.append(f"note: {name} labelled nothing, and is left out.")
    if len(active) < 2:
        raise SlotgaugeError(f"{export}: it has the labels of fewer than two annotators.")
    return active


def _without_unread_ends(
    annotators: Mapping[str, Corpus], notes: list[str]
) -> dict[str, Sequence[Utterance]]:
    utterances: dict[str, Sequence[Utterance]] = {n: c.utterances for n, c in annotators.items()}
    for name, part in parts_read(utterances).items():
        whole, utterances[name] = utterances[name], utterances[name][part]
        ends = {"first": part.start, "last": len(whole) - part.stop}
        for end, count in ((end, count) for end, count in ends.items() if count):
            notes.append(
                f"note: {name} has no label in the {end} {count:,} utterances, though others have. "
                "They are taken as not read, and do not count for that annotator."
            )
    return utterances


def _notes_on_unshared(items: Sequence[Item]) -> Iterator[str]:
    alone = [item.utterance for item in items if len(item.versions) == 1]
    if len(alone) == len(items):
        raise SlotgaugeError("No two annotators have an utterance in common. Check the files.")
    if alone:
        first = f"first at {alone[0].origin}: {alone[0].text:.60}"
        yield f"note: only one annotator has it, left out ({len(alone)}), {first}"


def _notes_on_unread(items: Sequence[Item], annotators: Iterable[str]) -> Iterator[str]:
    """An utterance that was never read looks like one in which nothing was found."""
    for name in annotators:
        own = [
            item.versions[name]
            for item in items
            if name in item.versions
            and any(one.has_labels for who, one in item.versions.items() if who != name)
        ]
        if (empty := sum(not one.has_labels for one in own)) > _MOST_LEFT_EMPTY * len(own):
            yield (
                f"note: {name} has no label in {empty} of the {len(own)} utterances that others "
                "labelled, and these count as disagreements. If they were never read, remove them "
                "from that annotator's labels. In doccano, export only approved documents."
            )


def _write_disputes(
    versions: _Versions, utterances: Mapping[str, Sequence[Utterance]], out: Path
) -> list[str]:
    from slotgauge._review.disputes import about_disputes
    from slotgauge._review.questions import grouped

    export, (name, corpus) = versions.export, next(iter(versions.by_annotator.items()))
    if export and not export.is_dir() and export.suffix.lower() != ".zip":
        name, corpus = str(export), read(export, versions.reading)  # it is what gets corrected
    questions = grouped(corpus, about_disputes(corpus, utterances))
    exporting.export(Blanks(corpus), questions, out)
    lines = [
        f"Wrote {len(questions)} disputes to {out}. Fill in `decision`, then run `review apply` "
        f"with {name} and the sheet."
    ]
    others = items_of({"": corpus.utterances, **utterances})[len(corpus.utterances) :]
    if missing := sum(len(item.versions) > 1 for item in others):
        lines.append(f"It leaves out {missing} utterances that others share, but {name} lacks.")
    return lines
