"""Data in memory as the bytes of a file, so that the readers and their checks serve for it too."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.class_labels import Names, mapped, name_of
from slotgauge._io.decoding.schemes import looks_like_tag
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_splits
from slotgauge._io.split_names import SPLIT_OF
from slotgauge._io.writing.records import word_records
from slotgauge._model.corpus import Corpus, Utterance

_SHAPES = (
    "a Corpus, a DataFrame, a datasets.Dataset, a list of records, or a list of (words, tags) pairs"
)


def paths_in(data: Any) -> list[Path]:
    """Return nothing for data in memory."""
    items = data if isinstance(data, list | tuple) else [data]
    return list(map(Path, items)) if all(isinstance(item, str | PathLike) for item in items) else []


def read_given(data: Any, name: str, options: ReadOptions) -> Corpus:
    if isinstance(data, Corpus):
        return data.in_normal_form()
    if paths := paths_in(data):
        return read(paths, options)
    if is_by_split(data):
        return _read_by_split(data, options, "" if name == "corpus" else f"{name} ")
    return read(*in_memory(data, name, options))


def _read_by_split(data: Mapping[str, Any], options: ReadOptions, prefix: str) -> Corpus:
    """A `Corpus` is read again from its utterances, and keeps what its first reading found."""
    corpus = read_splits(*files_by_split(data, options, prefix))
    earlier = [part for part in data.values() if isinstance(part, Corpus)]
    return replace(
        corpus,
        repairs=tuple(repair for part in (*earlier, corpus) for repair in part.repairs),
        warnings=tuple(warning for part in (*earlier, corpus) for warning in part.warnings),
    )


def is_by_split(data: Any) -> bool:
    """Whether it maps the names of splits to data. A `DatasetDict` is read as one file."""
    if not (isinstance(data, Mapping) and data and data.keys() <= SPLIT_OF.keys()):
        return False
    return not all(hasattr(part, "features") for part in data.values())


def files_by_split(
    data: Mapping[str, Any], options: ReadOptions, prefix: str = ""
) -> tuple[dict[str, list[Path]], ReadOptions]:
    """Return each split's paths, and options that give the bytes of those that stand for data."""
    if options.encoding != "utf-8" and len({bool(paths_in(part)) for part in data.values()}) > 1:
        raise SlotgaugeError(
            "Some splits are files in another encoding than UTF-8, and others are in memory. "
            "Read the files with read_corpus first."
        )
    files: dict[str, list[Path]] = {}
    for name, part in data.items():
        if not (paths := paths_in(part)):
            path, options = in_memory(part, prefix + name, options)
            paths = [path]
        files.setdefault(SPLIT_OF[name], []).extend(paths)
    return files, options


def in_memory(data: Any, name: str, options: ReadOptions) -> tuple[Path, ReadOptions]:
    """Return a path that stands for the data in messages, and options that give its bytes."""
    path = Path(f"<{name.replace('/', ' ')}>")
    contents = {**options.contents, path: as_file(data, name)}
    return path, replace(options, encoding="utf-8", contents=contents)


def as_named_file(data: Any, name: str, options: ReadOptions) -> tuple[Path, ReadOptions]:
    """As `in_memory`, but the path has the suffix that a copy on disk needs."""
    path, options = in_memory(data, name, options)
    named = path.with_name(path.name + suffix_for(contents := options.contents[path]))
    return named, replace(options, contents={named: contents})


def suffix_for(contents: bytes) -> str:
    return ".jsonl" if contents.startswith(b"{") else ".csv"


def is_tags_alone(data: object) -> bool:
    """Whether it is a list of tags for each utterance, which needs the reference's words."""
    is_a_list = isinstance(data, Sequence) or type(data).__name__ in ("ndarray", "Series", "Column")
    return is_a_list and not isinstance(data, str) and all(map(_is_a_list_of_scalars, data))  # type: ignore[call-overload]


def as_file(data: Any, name: str) -> bytes:
    """Return JSON Lines, or CSV for a DataFrame of plain cells, which may have a word a row."""
    if hasattr(data, "to_csv") and hasattr(data, "columns") and hasattr(data, "iloc"):
        if all(_is_a_scalar(cell) for cell in data.to_numpy(object).flat):
            return str(data.to_csv(index=False, lineterminator="\n")).encode(errors="surrogatepass")
        data = data.astype(object).where(data.notna(), None).to_dict("records")
    try:
        lines = [json.dumps(record, default=_plain) + "\n" for record in _records(data)]
    except (TypeError, ValueError) as error:
        raise SlotgaugeError(f"{name}: expected {_SHAPES} ({error}).") from error
    return "".join(lines).encode()


def _records(data: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(data, Corpus):
        yield from _records(data.utterances)
    elif hasattr(data, "features"):
        yield from _rows_of_dataset(data)
    elif isinstance(data, Mapping) and all(hasattr(part, "features") for part in data.values()):
        for split, part in data.items():
            yield from ({**row, "split": str(split)} for row in _rows_of_dataset(part))
    elif isinstance(data, Mapping):
        yield from (dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True))
    else:
        yield from _records_of_items(list(data))


def _records_of_items(items: list[Any]) -> Iterable[Mapping[str, Any]]:
    if all(isinstance(item, Utterance) for item in items):
        return word_records(items)
    return map(_record, zip(*items, strict=True) if _is_words_then_tags(items) else items)


def _rows_of_dataset(dataset: Any) -> Iterator[dict[str, Any]]:
    """A `ClassLabel` gives the names of its numbers."""
    names = _class_names(dataset.features or {})
    for row in dataset:
        try:
            yield mapped(json.loads(json.dumps(row, default=_plain)), names, name_of)
        except IndexError as error:
            raise ValueError(error) from error


def _class_names(feature: Any) -> Names:
    if hasattr(feature, "names"):
        return list(feature.names)
    if isinstance(feature, Mapping):
        return {key: _class_names(inner) for key, inner in feature.items()}
    if isinstance(feature, list):
        return _class_names(feature[0])
    return _class_names(feature.feature) if hasattr(feature, "feature") else {}


def _record(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Utterance):
        return word_records([item])[0]
    if isinstance(item, Mapping):
        return item
    parts = [] if isinstance(item, str) else list(item)
    if len(parts) == 2 and isinstance(parts[0], str) and isinstance(parts[1], Mapping):  # spaCy's
        return {"text": parts[0], **parts[1]}
    is_pairs = all(
        isinstance(part, tuple) and len(part) == 2 and _is_a_tag(part[1]) for part in parts
    )
    if (
        len(parts) == 2
        and all(map(_is_a_list_of_scalars, parts))
        and (not is_pairs or _is_a_tag(parts[1][0]))
    ):
        return {"tokens": parts[0], "tags": parts[1]}
    if parts and all(_is_a_list_of_scalars(part) and len(part) == 2 for part in parts):
        return {"tokens": [word for word, _ in parts], "tags": [tag for _, tag in parts]}
    raise TypeError(f"an utterance is {item!r:.60}")


def _is_words_then_tags(items: Sequence[Any]) -> bool:
    """Two lists, with the words of every utterance and then the tags of every utterance."""
    if len(items) != 2 or not all(map(is_tags_alone, items)):
        return False
    return all(_is_a_tag(tag) for tags in items[1] for tag in tags)


def _is_a_tag(tag: object) -> bool:
    return not isinstance(tag, str) or looks_like_tag(tag)


def _is_a_list_of_scalars(value: Any) -> bool:
    return (
        not _is_a_scalar(value)
        and not isinstance(value, Mapping | Utterance)
        and all(map(_is_a_scalar, value))
    )


def _is_a_scalar(value: object) -> bool:
    return isinstance(value, str) or (
        not hasattr(value, "__len__") and not isinstance(value, Utterance)
    )


def _plain(value: Any) -> Any:
    """Arrays and the objects of a model's client become lists and maps. A date becomes text."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
