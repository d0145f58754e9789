"""A folder of files that line up: `seq.in` (words), `seq.out` (tags) and perhaps `label`."""

from collections.abc import Iterator
from pathlib import Path

from slotgauge._corpus.model import Utterance
from slotgauge._corpus.schemes import Tagged, decode
from slotgauge._corpus.source import Source, fields_of

FILES = ("seq.in", "seq.out", "label")


def recognises(source: Source) -> bool:
    return source.path.name in FILES[:2] or (source.path / FILES[0]).is_file()


def files(path: Path) -> list[Path]:
    folder = path if path.is_dir() else path.parent
    return [folder / name for name in FILES if name != "label" or (folder / name).is_file()]


def read(source: Source) -> Iterator[Utterance]:
    words, tags, *labels = (source.beside(path) for path in files(source.path))
    lines = _filled(words)
    for other in (tags, *labels):
        if len(_filled(other)) != len(lines):
            raise other.error(
                min(len(_filled(other)), len(lines)) + 1,
                f"{len(_filled(other))} lines, but seq.in has {len(lines)}. Give each utterance "
                "one line in each file, and remove any title.",
            )
    intents = [line.strip() for _, line in _filled(labels[0])] if labels else [None] * len(lines)
    rows = [
        Tagged(fields_of(text), fields_of(line), [number] * len(fields_of(line)), intent)
        for (_, text), (number, line), intent in zip(lines, _filled(tags), intents, strict=True)
    ]
    return decode(tags, rows)


def _filled(source: Source) -> list[tuple[int, str]]:
    return [(number, line) for number, line in source.lines if line.strip()]
