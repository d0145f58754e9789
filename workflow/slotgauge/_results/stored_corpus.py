"""The normal form on disk, which every stage after `prepare` reads.

Stages in small environments import this module, and what it imports enters their code hash.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._model.corpus import Corpus, Fold, Origin, Repair, Utterance, Written
from slotgauge._model.spans import Span

VERSION = 4


def save(corpus: Corpus, path: Path) -> None:
    files = list(dict.fromkeys(u.origin.file for u in corpus.utterances if u.origin))
    file_numbers = {file: number for number, file in enumerate(files)}
    stored = {
        "version": VERSION,
        "format": corpus.format,
        "files": files,
        "repairs": corpus.repairs,
        "utterances": [_row(utterance, file_numbers) for utterance in corpus.utterances],
        "folds": corpus.folds,
        "out_of_scope": corpus.out_of_scope,
        "written": {str(n): u.written for n, u in enumerate(corpus.utterances) if u.written},
        "values": {
            str(n): u.values for n, u in enumerate(corpus.utterances) if u.values is not None
        },
    }
    write_json(path, stored, indent=None)


def load(path: Path) -> Corpus:
    return from_json(read_json(path))


def from_json(stored: dict[str, Any]) -> Corpus:
    if stored["version"] > VERSION:
        raise SlotgaugeError("The corpus was stored by a later slotgauge. Upgrade to read it.")
    utterances = [_utterance(row, stored["files"]) for row in stored["utterances"]]
    for number, (words, text, labels) in stored.get("written", {}).items():
        written = Written(tuple(words), text, labels)
        utterances[int(number)] = replace(utterances[int(number)], written=written)
    for number, values in stored.get("values", {}).items():
        pairs = tuple((slot, text) for slot, text in values)
        utterances[int(number)] = replace(utterances[int(number)], values=pairs)
    repairs = tuple(Repair(*row) for row in stored["repairs"])
    folds = tuple(Fold(*row) for row in stored["folds"])
    named = tuple(stored.get("out_of_scope", ()))
    return Corpus(tuple(utterances), repairs, stored["format"], folds=folds, out_of_scope=named)


def _row(u: Utterance, file_numbers: dict[str, int]) -> list[Any]:
    text = "" if u.text == " ".join(u.words) else u.text
    origin = u.origin and [file_numbers[u.origin.file], u.origin.record, u.origin.start]
    spans = [span.as_row() for span in u.spans]
    return [u.words, spans, u.intent, u.split, u.line, u.id, u.group, text, origin]


def _utterance(row: list[Any], files: list[str]) -> Utterance:
    words, spans, intent, split, line, id_, group, text, origin = row
    if origin:
        file_number, record, start = origin
        origin = Origin(files[file_number], line, record, start)
    spans = tuple(Span(*span) for span in spans)
    return Utterance(
        tuple(words), spans, intent, split, line, id=id_, group=group, text=text, origin=origin
    )
