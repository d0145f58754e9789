"""The readers, and which of them a file needs."""

from collections.abc import Iterable
from typing import Protocol

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.records import has_records, records
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.discovery.unsupported import refuse_binary_format
from slotgauge._io.formats import (
    FILE_FORMATS,
    RECORD_FORMATS,
    TEXT_FORMATS,
    bos_eos,
    conllu,
    doccano,
    label_studio,
    massive,
    rows,
    seq,
    slurp,
    snips,
    tagged_lines,
    token_lists,
    webanno,
)
from slotgauge._io.formats.brat import reader as brat
from slotgauge._io.formats.columns import reader as columns
from slotgauge._io.formats.dialogues import m2m, sgd
from slotgauge._io.formats.rasa import json_reader as rasa_json
from slotgauge._io.formats.rasa import markdown_reader as rasa_markdown
from slotgauge._io.formats.rasa import yaml_reader as rasa
from slotgauge._io.formats.spacy import reader as spacy
from slotgauge._io.formats.table import reader as table
from slotgauge._io.source import Source


class _Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Entry]: ...


READERS: dict[str, _Reader] = {
    "brat": brat,
    "spacy": spacy,
    "seq": seq,
    "rasa-json": rasa_json,
    "massive": massive,
    "slurp": slurp,
    "token-lists": token_lists,
    "sgd": sgd,
    "m2m": m2m,
    "label-studio": label_studio,
    "doccano": doccano,
    "snips": snips,
    "rasa": rasa,
    "rasa-markdown": rasa_markdown,
    "webanno": webanno,
    "conllu": conllu,
    "bos-eos": bos_eos,
    "tagged-lines": tagged_lines,
    "rows": rows,
    "table": table,
    "columns": columns,
}


def recognised_format(source: Source) -> str | None:
    """Return None only for records of no known shape."""
    if name := _first_to_recognise(source, FILE_FORMATS):
        return name
    refuse_binary_format(source)
    if not has_records(source):
        return _first_to_recognise(source, TEXT_FORMATS)
    return _first_to_recognise(source, RECORD_FORMATS) if records(source) else "token-lists"


def unknown_format(source: Source) -> SlotgaugeError:
    first = records(source)[0]
    return source.error(
        first.line,
        f"no known format has records with the keys {', '.join(first)[:200]}. Say which is which "
        "with --keys: text=NAME or words=NAME, and labels=NAME or intent=NAME.",
    )


def _first_to_recognise(source: Source, names: Iterable[str]) -> str | None:
    return next((name for name in names if READERS[name].recognises(source)), None)
