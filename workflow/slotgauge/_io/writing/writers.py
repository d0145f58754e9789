"""The formats that a corpus can be written in. Each writes what it can hold, and no more.

`checked.write` reads the file back, and so finds whatever was lost.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from slotgauge._io.decoding.identity import is_made_group_name
from slotgauge._io.decoding.schemes import encode
from slotgauge._io.fields.roles import VALUES_KEY
from slotgauge._io.formats.columns.lines import DOCUMENT_START
from slotgauge._io.formats.rasa.training_data import LabelledExample, TrainingData
from slotgauge._io.formats.rasa.yaml_writer import document
from slotgauge._io.writing.records import character_spans, text_records, values_of, word_records
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, flat_view, layers_of


def _columns(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    """Spans that overlap go in further columns of tags, which the first line names."""
    depth = max([1, *(len(layers_of(utterance.spans)) for utterance in utterances)])
    layers = "+".join(str(column) for column in range(2, depth + 2))
    head = [f"# columns = 1,{layers}", ""] if depth > 1 else []
    _write_lines(path, [*head, *_column_lines(utterances, depth, scheme)])


def _column_lines(utterances: Sequence[Utterance], depth: int, scheme: str) -> Iterator[str]:
    """A document's mark holds until the next, so it serves only if every utterance is in one."""
    in_documents = all(utterance.group for utterance in utterances)
    for group, run in groupby(utterances, lambda utterance: utterance.group):
        members = list(run)
        if group and in_documents:
            yield from (DOCUMENT_START + f"\t{OUTSIDE}" * depth, "")
            if not is_made_group_name(group, members):
                yield f"# newdoc id = {group}"
        for u in members:
            comments = {"intent": u.intent, "split": u.split, "group": not in_documents and group}
            comments |= {key: _json(values) for key, values in values_of(u.spans).items()}
            yield from (f"# {key} = {value}" for key, value in comments.items() if value)
            layers = [*layers_of(u.spans), *[()] * depth][:depth]
            tags = (encode(flat_view(layer), len(u.words), scheme) for layer in layers)
            yield from map("\t".join, zip(u.words, *tags, strict=True))
            yield ""


def _json_lines(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    _write_lines(path, map(_json, word_records(utterances, scheme)))


def _spans(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    _write_lines(path, map(_json, text_records(utterances)))


def _parquet(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    """`ner_tags` repeats `tags` as the numbers of a Hugging Face `ClassLabel`."""
    import pyarrow.parquet  # slow to import, and only this writer needs it

    records, features = word_records(utterances, scheme), {}
    keys = dict.fromkeys(key for record in records for key in record)
    columns = {key: [record.get(key) for record in records] for key in keys}
    if VALUES_KEY in columns:  # Parquet would give every row the keys of all the others
        columns[VALUES_KEY] = [values and _json(values) for values in columns[VALUES_KEY]]
    if "tags" in columns:
        tags = {tag for record in records for tag in record["tags"]} - {OUTSIDE}
        names = [OUTSIDE, *sorted(tags, key=lambda tag: (tag[2:], tag))]
        numbers = {name: number for number, name in enumerate(names)}
        columns["ner_tags"] = [[numbers[tag] for tag in record["tags"]] for record in records]
        label = {"names": names, "_type": "ClassLabel"}
        features["ner_tags"] = {"feature": label, "_type": "Sequence"}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})} if features else None
    pyarrow.parquet.write_table(pyarrow.table(columns, metadata=metadata), path)


def _rasa(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    write_rasa(path, TrainingData(list(map(rasa_example, utterances))))


def write_rasa(path: Path, data: TrainingData) -> None:
    path.write_text(document(data), encoding="utf-8", newline="")


def rasa_example(utterance: Utterance) -> LabelledExample:
    entities = [(s, {"entity": s.slot, "value": s.value}) for s in character_spans(utterance)]
    return LabelledExample(utterance.intent, utterance.text, entities)


def _seq(path: Path, utterances: Sequence[Utterance], scheme: str) -> None:
    path.mkdir()
    for split in {utterance.split for utterance in utterances}:
        chosen = [utterance for utterance in utterances if utterance.split == split]
        tags = (encode(flat_view(u.spans), len(u.words), scheme) for u in chosen)
        folder = path / (split or "")
        folder.mkdir(exist_ok=True)
        _write_lines(folder / "seq.in", (" ".join(utterance.words) for utterance in chosen))
        _write_lines(folder / "seq.out", map(" ".join, tags))
        if all(utterance.intent for utterance in chosen):
            _write_lines(folder / "label", (str(utterance.intent) for utterance in chosen))


WRITERS: dict[str, Callable[[Path, Sequence[Utterance], str], None]] = {
    "columns": _columns,
    "jsonl": _json_lines,
    "spans": _spans,
    "rasa": _rasa,
    "parquet": _parquet,
    "seq": _seq,
}
# These hold text and no tags.
OF_RAW_TEXT = ("spans", "rasa")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")
