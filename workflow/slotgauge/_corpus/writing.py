"""Writing a corpus in a format that is read back the same."""

import json
import tempfile
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from slotgauge._corpus.model import Utterance
from slotgauge._corpus.reading import read
from slotgauge._corpus.schemes import SCHEMES, encode
from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._files import whole

Tags = Sequence[list[str]]


def _columns(path: Path, utterances: Sequence[Utterance], tags: Tags) -> None:
    lines = []
    for utterance, its_tags in zip(utterances, tags, strict=True):
        lines += [f"# {key} = {value}" for key, value in _fields(utterance).items()]
        lines += [*map("\t".join, zip(utterance.words, its_tags, strict=True)), ""]
    _write_lines(path, lines)


def _json_lines(path: Path, utterances: Sequence[Utterance], tags: Tags) -> None:
    _write_lines(path, [json.dumps(row, ensure_ascii=False) for row in _rows(utterances, tags)])


def _parquet(path: Path, utterances: Sequence[Utterance], tags: Tags) -> None:
    import pandas as pd  # slow to import, and only this writer needs it

    pd.DataFrame(_rows(utterances, tags)).to_parquet(path)


def _seq(path: Path, utterances: Sequence[Utterance], tags: Tags) -> None:
    path.mkdir()
    for split in {utterance.split for utterance in utterances}:
        chosen = [pair for pair in zip(utterances, tags, strict=True) if pair[0].split == split]
        folder = path / (split or "")
        folder.mkdir(exist_ok=True)
        _write_lines(folder / "seq.in", [" ".join(utterance.words) for utterance, _ in chosen])
        _write_lines(folder / "seq.out", [" ".join(its_tags) for _, its_tags in chosen])
        if all(utterance.intent for utterance, _ in chosen):
            _write_lines(folder / "label", [str(utterance.intent) for utterance, _ in chosen])


WRITERS: dict[str, Callable[[Path, Sequence[Utterance], Tags], None]] = {
    "columns": _columns,
    "jsonl": _json_lines,
    "parquet": _parquet,
    "seq": _seq,
}
_BY_SUFFIX = {".jsonl": "jsonl", ".json": "jsonl", ".parquet": "parquet", "": "seq"}


def write(
    utterances: Sequence[Utterance], path: Path, format: str | None = None, scheme: str = "iob2"
) -> None:
    """Write a file, or refuse if the format would lose or change anything."""
    format = format or _BY_SUFFIX.get(path.suffix, "columns")
    for kind, name, known in (("format", format, WRITERS), ("scheme", scheme, SCHEMES)):
        if name not in known:
            raise SlotgaugeError(f"The {kind} {name!r} cannot be written. {suggest(name, known)}")
    try:
        tags = [encode(utterance, scheme) for utterance in utterances]
    except ValueError as error:
        raise SlotgaugeError(f"{path}: {error}. Choose another scheme.") from error
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole(path) as scratch, tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder, "draft")
        WRITERS[format](draft, utterances, tags)
        _require_same(utterances, draft, f"{path}: {format} with {scheme} tags")
        draft.replace(scratch)


def _require_same(utterances: Sequence[Utterance], draft: Path, what: str) -> None:
    remedy = "Write jsonl with iob2 tags, which can hold anything."
    try:
        found = list(read(draft).utterances)
    except SlotgaugeError as error:
        cause = str(error).removeprefix(f"{draft}:")
        raise SlotgaugeError(f"{what} could not be read back ({cause}) {remedy}") from error
    # A folder keeps each split's order, but not how the splits were interleaved.
    for given, back in zip_longest(*(sorted(u, key=_split) for u in (utterances, found))):
        if given != back:
            text = " ".join((given or back).words)
            raise SlotgaugeError(f"{what} would change the utterance {text!r:.80}. {remedy}")


def _split(utterance: Utterance) -> str:
    return utterance.split or ""


def _fields(utterance: Utterance) -> dict[str, str]:
    fields = {"intent": utterance.intent, "split": utterance.split}
    return {key: value for key, value in fields.items() if value}


def _rows(utterances: Sequence[Utterance], tags: Tags) -> list[dict[str, Any]]:
    pairs = zip(utterances, tags, strict=True)
    return [{"tokens": list(u.words), "tags": its_tags, **_fields(u)} for u, its_tags in pairs]


def _write_lines(path: Path, lines: Sequence[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")
