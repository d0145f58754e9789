"""The formats that a corpus can be written in."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from slotgauge._io.decoding.identity import has_made_id, is_made_group_name
from slotgauge._io.formats.columns.lines import DOCUMENT_START
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, Span

Rows = Sequence[tuple[Utterance, list[str]]]  # each utterance with its tags, in the chosen scheme


def _columns(path: Path, rows: Rows) -> None:
    _write_lines(path, list(_column_lines(rows)))


def _column_lines(rows: Rows) -> Iterator[str]:
    """A document's mark holds until the next, so it serves only if every utterance is in one."""
    in_documents = all(utterance.group for utterance, _ in rows)
    for group, run in groupby(rows, lambda row: row[0].group):
        members = list(run)
        if group and in_documents:
            yield from (f"{DOCUMENT_START}\tO", "")
            if not is_made_group_name(group, [utterance for utterance, _ in members]):
                yield f"# newdoc id = {group}"
        for utterance, tags in members:
            comments = {"intent": utterance.intent, "split": utterance.split}
            comments["group"] = None if in_documents else group
            yield from (f"# {key} = {value}" for key, value in comments.items() if value)
            yield from map("\t".join, zip(utterance.words, tags, strict=True))
            yield ""


def _json_lines(path: Path, rows: Rows) -> None:
    _write_lines(path, [json.dumps(as_record(*row), ensure_ascii=False) for row in rows])


def _parquet(path: Path, rows: Rows) -> None:
    """`ner_tags` repeats `tags` as the numbers of a Hugging Face `ClassLabel`."""
    import pyarrow.parquet  # slow to import, and only this writer needs it

    tags = {tag for _, its_tags in rows for tag in its_tags} - {OUTSIDE}
    numbers = {tag: n for n, tag in enumerate([OUTSIDE, *sorted(tags, key=lambda t: (t[2:], t))])}
    records = [as_record(*row) for row in rows]
    keys = dict.fromkeys(key for record in records for key in record)
    columns = {key: [record.get(key) for record in records] for key in keys}
    columns["ner_tags"] = [[numbers[tag] for tag in its_tags] for _, its_tags in rows]
    label = {"names": list(numbers), "_type": "ClassLabel"}
    info = {"features": {"ner_tags": {"feature": label, "_type": "Sequence"}}}
    table = pyarrow.table(columns, metadata={"huggingface": json.dumps({"info": info})})
    pyarrow.parquet.write_table(table, path)


def _spans(path: Path, rows: Rows) -> None:
    """Character spans in JSON Lines, as doccano imports them."""
    lines = []
    for utterance, tags in rows:
        facts = {k: v for k, v in as_record(utterance, tags).items() if k not in ("tokens", "tags")}
        record = {"text": utterance.text, "label": _character_spans(utterance), **facts}
        lines.append(json.dumps(record, ensure_ascii=False))
    _write_lines(path, lines)


def _rasa(path: Path, rows: Rows) -> None:
    examples: dict[str, list[str]] = defaultdict(list)
    for utterance, _ in rows:
        if utterance.intent is None:
            raise ValueError(f"Rasa needs an intent for {utterance.text!r:.60}")
        examples[utterance.intent].append(_rasa_example(utterance))
    lines = ['version: "3.1"', "", "nlu:"]
    for intent, its_examples in examples.items():
        is_plain = re.fullmatch(r"[^\W\d][\w/.+-]*", intent) and isinstance(
            yaml.safe_load(intent), str
        )
        lines += [f"- intent: {intent if is_plain else json.dumps(intent)}", "  examples: |"]
        lines += [f"    - {example}" for example in its_examples]
    _write_lines(path, lines)


def _rasa_example(utterance: Utterance) -> str:
    text, pieces, position = utterance.text, [], 0
    for start, end, slot in _character_spans(utterance):
        is_plain = not re.search(r"[:()]", slot)
        label = f"({slot})" if is_plain else json.dumps({"entity": slot}, ensure_ascii=False)
        pieces += [text[position:start], f"[{text[start:end]}]{label}"]
        position = end
    return " ".join(("".join(pieces) + text[position:]).split())


def _character_spans(utterance: Utterance) -> list[Span]:
    offsets = utterance.offsets
    return [
        Span(offsets[start][0], offsets[end - 1][1], slot) for start, end, slot in utterance.spans
    ]


def _seq(path: Path, rows: Rows) -> None:
    path.mkdir()
    for split in {utterance.split for utterance, _ in rows}:
        chosen = [(utterance, tags) for utterance, tags in rows if utterance.split == split]
        folder = path / (split or "")
        folder.mkdir(exist_ok=True)
        _write_lines(folder / "seq.in", [" ".join(utterance.words) for utterance, _ in chosen])
        _write_lines(folder / "seq.out", [" ".join(tags) for _, tags in chosen])
        if all(utterance.intent for utterance, _ in chosen):
            _write_lines(folder / "label", [str(utterance.intent) for utterance, _ in chosen])


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    "columns": _columns,
    "jsonl": _json_lines,
    "spans": _spans,
    "rasa": _rasa,
    "parquet": _parquet,
    "seq": _seq,
}

# These hold text and not words, so reading them cuts the words anew.
OF_RAW_TEXT = ("spans", "rasa")


def as_record(utterance: Utterance, tags: list[str]) -> dict[str, Any]:
    """The id and the text are left out where reading would make the same ones."""
    facts = {
        "intent": utterance.intent,
        "split": utterance.split,
        "id": None if has_made_id(utterance) else utterance.id,
        "group": utterance.group,
        "text": None if utterance.text == " ".join(utterance.words) else utterance.text,
    }
    filled = {key: value for key, value in facts.items() if value}
    return {"tokens": list(utterance.words), "tags": tags, **filled}


def _write_lines(path: Path, lines: Sequence[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")
