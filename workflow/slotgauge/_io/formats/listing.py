"""Every format that is read. To add one, write its module and give it a row here."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Protocol

from slotgauge._io.decoding.entries import Entry
from slotgauge._io.formats import (
    argilla,
    azure,
    bos_eos,
    by_split,
    conllu,
    marked_text,
    seq,
    slurp,
    snips,
    span_records,
    tagged_lines,
    webanno,
)
from slotgauge._io.formats.answered import conversations, values
from slotgauge._io.formats.brat import reader as brat
from slotgauge._io.formats.columns import reader as columns
from slotgauge._io.formats.dialogues import m2m, sgd
from slotgauge._io.formats.label_studio import reader as label_studio
from slotgauge._io.formats.massive import reader as massive
from slotgauge._io.formats.rasa import json_reader, markdown_reader, yaml_reader
from slotgauge._io.formats.rows import reader as rows
from slotgauge._io.formats.spacy import docbin, documents, training
from slotgauge._io.formats.spans import in_text, in_words
from slotgauge._io.formats.table import reader as table
from slotgauge._io.formats.token_lists import reader as token_lists
from slotgauge._io.source import Source

# A format is recognised by its file's name, by the records of JSON or Parquet, or by its text.
KnownBy = Literal["name", "records", "text"]


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Entry]: ...


class Format(NamedTuple):
    """`opened` runs before `read`. It may turn to another file, as brat does from .txt to .ann."""

    known_by: KnownBy
    reader: Reader
    opened: Callable[[Source], Source] = lambda source: source


# In the order in which they are tried. `columns` takes whatever text is left.
FORMATS = {
    "brat": Format("name", brat, brat.opened),
    "spacy": Format("name", docbin),
    "seq": Format("name", seq, seq.opened),
    "rasa-json": Format("records", json_reader),
    "massive": Format("records", massive),
    "slurp": Format("records", slurp),
    "azure": Format("records", azure),
    "argilla": Format("records", argilla),
    "spacy-json": Format("records", documents),
    "spacy-training": Format("records", training),
    "conversations": Format("records", conversations),
    "values": Format("records", values),
    "word-spans": Format("records", in_words),
    "token-lists": Format("records", token_lists),
    "sgd": Format("records", sgd),
    "m2m": Format("records", m2m),
    "label-studio": Format("records", label_studio),
    "markup": Format("records", marked_text),
    "span-rows": Format("records", span_records, span_records.opened),
    "doccano": Format("records", in_text),
    "snips": Format("records", snips),
    "by-split": Format("records", by_split, by_split.opened),
    "rasa": Format("text", yaml_reader),
    "rasa-markdown": Format("text", markdown_reader),
    "webanno": Format("text", webanno),
    "conllu": Format("text", conllu),
    "bos-eos": Format("text", bos_eos),
    "tagged-lines": Format("text", tagged_lines),
    "rows": Format("text", rows, rows.opened),
    "table": Format("text", table),
    "columns": Format("text", columns),
}
