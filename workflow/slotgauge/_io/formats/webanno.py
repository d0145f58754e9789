"""WebAnno TSV 3, as WebAnno and INCEpTION export it. One feature of one span layer is the slot.

#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value
#Text=to Port Elna
1-1   0-2    to     _      _
1-2   3-7    Port   *[1]   LOC[1]
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from slotgauge._io.containers.delimited import Row, cells_by_text
from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedWords, Facts
from slotgauge._io.diagnostics import LabelField, keys_option
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

_LAYER = re.compile(r"#T_(?P<kind>SP|CH|RL)=(?P<name>[^|]+)\|?(?P<features>.*)")
_TOKEN = re.compile(r"(?P<sentence>\d+)-\d+(?P<part>\.\d+)?")
# A label, and the number that all the tokens of one span share. `\` escapes what is reserved.
_LABEL = re.compile(r"(?P<label>(?:\\.|[^\\|\[])+)(?:\[(?P<number>\d+)\])?")
_NOT_SLOTS = re.compile(r"^(?:POS|Lemma|Stem|Dependency|MorphologicalFeatures|Chunk|Token)\.")
_FIRST_LABEL_COLUMN = 3


def recognises(source: Source) -> bool:
    return "#FORMAT=WebAnno TSV 3" in source.file.text[:1000]


def read(source: Source) -> Iterator[AnnotatedWords]:
    features = list(_features(source))
    cells = cells_by_text(source.file.lines.different, "\t")
    rows = [Row(number, cells[line]) for number, line in source.file.lines.filled()]
    rows = [row for row in rows if row.filled and not row.cells[0].startswith("#")]
    problem = f"expected a token's number, its offsets, its text and {len(features)} labels."
    source.refuse_each(
        (row.line, f"{problem} Export the file again.")
        for row in rows
        if not _is_whole(row, _FIRST_LABEL_COLUMN + len(features))
    )
    column = _slot_column(source, features, rows)
    for _, sentence in groupby(rows, lambda row: row.cells[0].partition("-")[0]):
        yield _entry(source, list(sentence), column)


def _features(source: Source) -> Iterator[tuple[str, bool]]:
    """Yield each column's name, and whether it belongs to a layer of spans."""
    for _, line in source.file.lines:
        if layer := _LAYER.match(line.rstrip("\t")):
            name = layer["name"].rpartition(".")[2]
            for feature in layer["features"].split("|"):
                yield f"{name}.{feature}".rstrip("."), layer["kind"] == "SP"


def _is_whole(row: Row, width: int) -> bool:
    """WebAnno ends a line with a tab, which would hide that a cell is missing."""
    is_as_wide = len(row.cells) >= width and row.cells[width - 1] and not any(row.cells[width:])
    return bool(is_as_wide and _TOKEN.fullmatch(row.cells[0]))


def _slot_column(
    source: Source, features: Sequence[tuple[str, bool]], rows: Sequence[Row]
) -> int | None:
    labelled = {}
    for column, (name, _) in enumerate(features, start=_FIRST_LABEL_COLUMN):
        first = next(
            (r for r in rows if any(label != "*" for label, _ in _labels(r.cells[column]))), None
        )
        if first and not _NOT_SLOTS.match(name):
            labelled[name] = LabelField(name, first.line, key=name)
    of_spans = [name for name, is_of_spans in features if is_of_spans and name in labelled]
    names = [name for name, _ in features]
    chosen = source.key or ("NamedEntity.value" if "NamedEntity.value" in of_spans else None)
    if (chosen is None and len(of_spans) > 1) or (chosen and chosen not in names):
        example = keys_option("labels", next(iter(of_spans), "NAME"))
        raise source.error(1, f"{' and '.join(of_spans)} hold labels. Name one, as in {example}.")
    chosen = chosen or next(iter(of_spans), None)
    source.diagnostics.field_read = LabelField(chosen or "its layer", 1, key=chosen)
    source.diagnostics.fields_unread += [
        field for name, field in labelled.items() if name != chosen
    ]
    source.describe(f"slots from {chosen or 'no layer'}")
    return _FIRST_LABEL_COLUMN + names.index(chosen) if chosen else None


def _labels(cell: str) -> list[tuple[str, str | None]]:
    return (
        []
        if cell == "_"
        else [(match["label"], match["number"]) for match in _LABEL.finditer(cell)]
    )


def _entry(source: Source, rows: Sequence[Row], column: int | None) -> AnnotatedWords:
    words: list[str] = []
    spans: dict[object, Span] = {}
    for row in rows:
        is_part_of_a_word = "." in row.cells[0]
        if not is_part_of_a_word:
            words.append(_unescaped(row.cells[2]))
        for label, number in _labels(row.cells[column]) if column and words else []:
            if label == "*":
                source.repair(row.line, "span with no label, left out", words[-1])
                continue
            if is_part_of_a_word:
                source.repair(row.line, "span inside a word, widened to it", words[-1])
            key = number or (row.line, label)
            start = spans[key].start if key in spans else len(words) - 1
            spans[key] = Span(start, len(words), _unescaped(label))
    facts = Facts(group=f"{UNNAMED_GROUP}file")
    return AnnotatedWords(rows[0].line, words, list(spans.values()), facts)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "tnr" else match[1], text)
