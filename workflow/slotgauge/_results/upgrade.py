"""Turning what an earlier release stored into today's form. No other module knows of one.

Releases that wrote results of version 1 kept only the flat view of a file's spans, and no values.
The first of them also wrote fewer files and no receipts; its manifest has no `left_out`.
Before version 3 a run's tables lay at the top of its folder, and no manifest listed them.

The Snakefile imports this module, so pandas is imported only where it is needed.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, value_sha256
from slotgauge._io.decoding.identity import identified
from slotgauge._model.brackets import printable
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Corpus, Fold, Utterance, unspaced, unspaced_spans
from slotgauge._model.normal_form import composed
from slotgauge._model.spans import Span, are_flat, flat_view, spans_of
from slotgauge._model.tasks import cross_validated, has_documents, places
from slotgauge._model.written_text import read_typed
from slotgauge._results import layout, stored_corpus
from slotgauge._results.tables import CORPUS_TABLES, TABLES

if TYPE_CHECKING:
    import pandas as pd

Manifest = Mapping[str, Any]

_FOLDS = 5
_REMEMBERED_REVIEWS = ".reviews.json"
_BRACKETS = re.compile(r"\[|\]\(.+?\)(?=\]\(| |\Z)")
_REPAIRS_THAT_LOST_SPANS = ("overlapping span", "span with a gap", "nested intent or slot")
_OF_THE_OLD_ENCODER = frozenset(
    {"averaging", "embedding", "hide_any", "hide_rare", "lazy_adam", "patience", "spelling"}
)
_BEFORE_THEY_WERE_SETTINGS: dict[str, dict[str, Any]] = {
    "boost": {"reach": 50},
    **{network: {"decay": False, "least_steps": 1} for network in ("mlp", "bigru-crf")},
}
_FIRST_TABLES = (
    "indicators corpora tagging clusters cluster_slots predictability comparisons committee spread "
    "breakdown remedies hard_subset grammar grammar_coverage"
)
_TABLES_OF_VERSION_1 = (
    f"{_FIRST_TABLES} advice confusion errors headline intents intent_clusters intent_comparisons "
    "intent_confusion intent_scores leaks leak_scores learning_curve matching pretrained ranking "
    "slots"
)
_TABLES_OF_VERSION_2 = (
    f"{_TABLES_OF_VERSION_1} basis equal_rejection findings label_shift plan plan_examples "
    "published rejection rejection_comparisons rejection_curve traffic traffic_labels traffic_live "
    "unlabelled"
)
_FIRST_FILES_OF_A_CORPUS = (
    layout.CORPUS,
    layout.WORDS,
    layout.SUSPECTS,
    layout.HARD,
    layout.PARSES,
)
_FIRST_FILES_AT_THE_TOP = f"{_FIRST_TABLES} manifest summary verdict report"


def corpus(stored: dict[str, Any]) -> Corpus:
    """Version 1 had no ids, groups, text or origins. Version 2 is version 3 with flat spans.

    Before version 4 no folds were stored, so they are drawn again as they were then.
    """
    if stored["version"] > 3:
        return stored_corpus.from_json(stored)
    stored = stored | {"folds": []}
    if stored["version"] > 1:
        found = stored_corpus.from_json(stored)
        return _with_folds(found, _fold_numbers_by_hash)
    rows = [[*row, None, None, "", None] for row in stored["utterances"]]
    found = stored_corpus.from_json(stored | {"files": [], "utterances": rows})
    return _with_folds(
        replace(found, utterances=identified(found.utterances)), _fold_numbers_in_turn
    )


def _with_folds(found: Corpus, numbers_of: Callable[[list[Utterance]], list[int]]) -> Corpus:
    """Only exact copies were kept from a fold's training."""
    indices, folds = cross_validated(found), []
    part = [found.utterances[index] for index in indices]
    rows = list(zip(indices, map(copy_key, part), numbers_of(part), strict=True))
    for fold in sorted({number for _, _, number in rows}):
        texts = {text for _, text, number in rows if number == fold}
        test = [index for index, _, number in rows if number == fold]
        copies = [index for index, text, number in rows if number != fold and text in texts]
        folds.append(Fold(test, copies))
    return replace(found, folds=tuple(folds))


def _fold_numbers_in_turn(part: list[Utterance]) -> list[int]:
    texts = list(dict.fromkeys(map(copy_key, part)))
    random.Random(0).shuffle(texts)
    number_of = {text: place % _FOLDS for place, text in enumerate(texts)}
    return [number_of[copy_key(utterance)] for utterance in part]


def _fold_numbers_by_hash(part: list[Utterance]) -> list[int]:
    by_group = has_documents(part)
    keys = [u.group if by_group and u.group else copy_key(u) for u in part]
    if len(different := sorted(set(keys))) <= _FOLDS:
        return list(map(different.index, keys))
    return [int(value_sha256(key), 16) % _FOLDS for key in keys]


def settings(manifest: Manifest) -> dict[str, Any]:
    """Return a copy of an audit's settings, by which another audit can be run."""
    found: dict[str, Any] = deepcopy(manifest["settings"])
    for member in replaced_members(manifest):
        its = found["settings"][member]
        for name in its.keys() - {"model", "layers", "optional", "threads", "gpus"}:
            del its[name]
    for member in found["settings"].keys() & _BEFORE_THEY_WERE_SETTINGS:
        found["settings"][member] = _BEFORE_THEY_WERE_SETTINGS[member] | found["settings"][member]
    return found


def replaced_members(manifest: Manifest) -> set[str]:
    """Return the audit's members whose names now mean another network."""
    is_of_version_1 = manifest["format_version"] == 1
    return {"encoder"} & {*manifest["settings"]["settings"]} if is_of_version_1 else set()


def configuration(given: Mapping[str, Any]) -> tuple[Mapping[str, Any], list[str]]:
    """Leave out the settings that `encoder` had as another network, and return a note on them.

    The intent classifier of that name has become `sbert`.
    """
    if isinstance(classifiers := given.get("intent_models"), list):
        given = {**given, "intent_models": ["sbert" if c == "encoder" else c for c in classifiers]}
    match given:
        case {"settings": {"encoder": dict(encoder)}} if (
            gone := encoder.keys() & _OF_THE_OLD_ENCODER
        ):
            kept = {name: value for name, value in encoder.items() if name not in gone}
            note = f"These settings of `encoder` have no effect: {', '.join(sorted(gone))}."
            return {**given, "settings": {**given["settings"], "encoder": kept}}, [note]
    return given, []


def tables_written(manifest: Manifest, folder: Path) -> list[str]:
    """Return the tables that the folder should hold. Any other has no rows."""
    if manifest["format_version"] > 2:
        return list(manifest["tables"])
    if manifest["format_version"] == 1:
        is_first = not manifest.keys() & {"left_out", "is_corpus_folder"}
        return (_FIRST_TABLES if is_first else _TABLES_OF_VERSION_1).split()
    if manifest.get("is_corpus_folder"):
        return _TABLES_OF_VERSION_2.split()
    return [n for n in _TABLES_OF_VERSION_2.split() if not _was_left_out(manifest, folder, n)]


def _was_left_out(manifest: Manifest, folder: Path, name: str) -> bool:
    """A run of version 2 might write no table for which its corpora had only the header."""
    file = TABLES[name].file
    if name not in CORPUS_TABLES or (folder_of_table(manifest, folder, file) / file).exists():
        return False
    parts = [folder / layout.corpus_folder(corpus) / file for corpus in manifest["files"]]
    return all(part.is_file() and part.read_bytes().count(b"\n") == 1 for part in parts)


def folder_of_table(manifest: Manifest, folder: Path, file: str) -> Path:
    """A new run moves an earlier release's tables to their place before it writes anything."""
    if manifest.get("is_corpus_folder"):
        return folder
    place = folder / layout.TABLES_FOLDER
    is_moved = (place / file).exists() and not (folder / file).exists()
    return place if manifest["format_version"] > 2 or is_moved else folder


def tables_at_the_top(manifest: Manifest, folder: Path) -> list[str]:
    """Return the files of the tables that an earlier release wrote beside the run's manifest."""
    is_earlier = manifest and manifest["format_version"] < 3
    return [TABLES[name].file for name in tables_written(manifest, folder)] if is_earlier else []


def has_only_tags(manifest: Manifest) -> bool:
    """Whether the table of utterances lacks the systems' spans."""
    return bool(manifest["format_version"] == 1)


def utterances(
    stored: "pd.DataFrame | None", audited: Corpus, words: "pd.DataFrame"
) -> "pd.DataFrame":
    """The first release stored no such table, and version 1 kept systems' spans only as tags."""
    from slotgauge._measures.words.clusters import members_of, tags_by
    from slotgauge._results.utterances import RUNS, SPANS, span_records, utterance_table

    bare = utterance_table(audited, {})
    table = bare if stored is None else stored
    columns: dict[str, Any] = {"spans": bare["spans"]}
    for system in members_of(words):
        by_utterance = tags_by(words, system).groupby(words["utterance"])
        columns[SPANS + system] = [span_records(spans_of(list(tags))) for _, tags in by_utterance]
        if RUNS + system in table:
            columns[RUNS + system] = [
                [run | {"spans": span_records(spans_of(list(run["tags"])))} for run in runs]
                for runs in table[RUNS + system]
            ]
    return table.assign(**columns)


def has_begun_a_run(folder: Path) -> bool:
    """Whether a run that left no receipts began in this folder."""
    return (folder / "work/token").is_file()


def could_have_written(manifest: Manifest, file: str) -> bool:
    """Whether the release that wrote this manifest wrote result files of this name."""
    if manifest.get("format_version", 1) < 3 and re.fullmatch(r"tables/\w+\.tsv", file):
        return False
    if "left_out" in manifest:
        return True
    if file.startswith("corpora/"):
        return file.rpartition("/")[2] in _FIRST_FILES_OF_A_CORPUS
    return file.removeprefix("tables/").partition(".")[0] in _FIRST_FILES_AT_THE_TOP.split()


def may_lack_labels(manifest: Manifest) -> bool:
    """Whether the audited files may have spans or values that the stored corpus lacks."""
    return bool(manifest["format_version"] == 1)


def require_all_labels(manifest: Manifest, audited: Corpus) -> None:
    """Dropped spans were noted as repairs. Dropped values were not, but are usual in Rasa."""
    lost_spans = any(one.kind.startswith(_REPAIRS_THAT_LOST_SPANS) for one in audited.repairs)
    if may_lack_labels(manifest) and (lost_spans or str(audited.format).startswith("rasa")):
        raise SlotgaugeError(
            "The corpus has changed since the audit, or its files are not here, and that audit "
            "did not store all its labels. Audit it again first."
        )


def notes_on_comparing(manifest: Manifest) -> list[str]:
    """Return what to bear in mind when this audit's figures are set beside a new one's."""
    caution = (
        "an earlier slotgauge made this audit, and may have counted fewer spans "
        "or trained another `encoder`. The change includes that. To avoid it, audit again first."
    )
    return [caution] if manifest["format_version"] == 1 else []


class EarlierRow(NamedTuple):
    utterance: int  # its index in the corpus
    shown: Utterance
    is_flat_view: bool
    is_unchanged: bool  # whether the corpus is still the one that the row was exported from
    knows_its_intent: bool = False


class EarlierRows:
    """Matches a corpus with the rows of review sheets whose keys have version 1, 2 or 3.

    Such a key has a checksum of the whole corpus. Where that no longer holds, a row is found by the
    text that it shows. Before version 3 only flat spans were read. Which of two crossing spans was
    kept cannot be told from today's reading, so with such a corpus no checksum holds.
    """

    def __init__(self, reviewed: Corpus) -> None:
        self._utterances = reviewed.utterances
        self._index_at = {place: index for index, place in enumerate(places(reviewed))}
        self._is_flat = all(are_flat(u.spans) for u in reviewed.utterances)
        self._by_text = defaultdict[str, list[int]](list)
        for index, utterance in enumerate(reviewed.utterances):
            self._by_text[_without_brackets(printable(utterance.text))].append(index)
        labelled = [
            (u.words, sorted((*span, span.gaps) for span in u.spans), u.split, u.intent)
            for u in reviewed.as_written().utterances
        ]
        versions: list[object] = [labelled]
        if self._is_flat:
            versions += [[(u.words, u.spans, u.split) for u in reviewed.utterances]]
            versions += [[(u.words, u.spans, u.split, u.intent) for u in reviewed.utterances]]
        self._checksums = {value_sha256(version)[:12] for version in versions}

    def subject(self, cells: Mapping[str, str], split: str, number: int) -> EarlierRow | None:
        version, checksum, *_ = cells["key"].split(":")
        index, is_flat_view = self._index_at.get((split, number)), version != "v3"
        if index is not None and checksum in self._checksums:
            return EarlierRow(index, self._utterances[index], is_flat_view, True, not is_flat_view)
        copies = self._by_text.get(_without_brackets(cells["utterance"]), [])
        if index is not None and index in copies and (shown := self._shown(cells, index)):
            utterance = self._utterances[index]
            is_in_its_place = cells.get("line", "") in ("", str(utterance.line))
            if is_in_its_place and _is_a_flat_reading(shown, utterance):
                return EarlierRow(index, shown, is_flat_view, is_flat_view and not self._is_flat)
        if len(copies) == 1 and (shown := self._shown(cells, copies[0])):
            return EarlierRow(copies[0], shown, is_flat_view, False)
        return None

    def _shown(self, cells: Mapping[str, str], index: int) -> Utterance | None:
        """A span that was left out, or has been added since, may cut a word that was whole."""
        now, cell = self._utterances[index].in_normal_form(), cells["utterance"]
        words = tuple(_BRACKETS.sub("", composed(cell)).split())
        is_cut_anew = len(words) != len(" ".join(now.words).split())
        if is_cut_anew and unspaced(now.text) == "".join(words):
            now = replace(now, words=words, spans=())
        if (spans := read_typed(cell, now, slots=self._utterances[index].labels)) is None:
            return None
        intent = cells.get("now") or None if cells["key"].endswith(":intent") else now.intent
        return replace(now, spans=spans, intent=intent)


class RememberedRow(NamedTuple):
    row: EarlierRow
    cells: dict[str, str]  # as a sheet would have them


def remembered_review(
    folder: Path, name: str, audited: Corpus
) -> tuple[list[str], list[RememberedRow]]:
    """Return the sheets that were exported, and the decided rows, from before there was a log.

    That file has no corrections, so a corrected row is asked again unless its sheet is at hand.
    """
    if not (path := folder / _REMEMBERED_REVIEWS).is_file():
        return [], []
    try:
        corpora = read_json(path)["corpora"]
        # The only corpus of an audit may have been given another name since.
        own = corpora.get(name) or (len(corpora) == 1 and next(iter(corpora.values())))
        sheets, rows = (list(map(str, own["sheets"])), own["rows"]) if own else ([], {})
        decided = [
            (key, *row) for key, row in rows.items() if row[5] in ("accept", "reject", "right")
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SlotgaugeError(f"{path} is damaged. Remove it to start afresh.") from error
    utterances, found = audited.utterances, []
    index_of = {value_sha256([u.split, u.id, u.words])[:16]: n for n, u in enumerate(utterances)}
    for key, checksum, _, _, reason, proposed, choice in decided:
        if (index := index_of.get(checksum)) is not None:
            shown, is_flat_view = utterances[index].in_normal_form(), not key.startswith("v3:")
            shown = replace(shown, spans=flat_view(shown.spans)) if is_flat_view else shown
            cells = {"key": key, "reason": reason, "proposed": proposed, "decision": choice}
            found.append(RememberedRow(EarlierRow(index, shown, is_flat_view, False), cells))
    return sheets, found


def _without_brackets(text: str) -> str:
    return unspaced(_BRACKETS.sub("", composed(text))).lstrip("'")


def _is_a_flat_reading(shown: Utterance, whole: Utterance) -> bool:
    """Each piece of a span was kept as a span, unless it overlapped one that was."""
    kept = unspaced_spans([shown])
    pieces = {Span(*piece, span.slot) for span in unspaced_spans([whole]) for piece in span.pieces}
    return pieces.issuperset(kept) and all(
        any(piece.start < span.end and span.start < piece.end for span in kept) for piece in pieces
    )
