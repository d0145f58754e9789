"""A Rasa project's synonyms, from whichever of its files holds them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.discovery.folders import files_read
from slotgauge._io.discovery.likeness import is_rasa_nlu
from slotgauge._io.discovery.rasa_projects import files_of_project, project_in
from slotgauge._io.formats.rasa.training_data import training_data
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import RASA_FORMATS, read_file
from slotgauge._model.corpus import Corpus


def synonyms_of(corpus: Corpus, paths: Sequence[Path], encoding: str) -> list[tuple[str, str]]:
    """Return each text with its canonical value. `paths` are those that the user named.

    As in Rasa, a value in one example holds for the same words in all others.
    """
    named = [*paths, *map(Path, {u.origin.file for u in corpus.utterances if u.origin})]
    files = {file for path in named if path.exists() for file in files_read(path)}
    if project := project_in(sorted(files)):
        files.update(files_of_project(project))
    found = set[tuple[str, str]]()
    for path in {file.resolve() for file in files if file.is_file() and is_rasa_nlu(file)}:
        if (read := read_file(path, ReadOptions(encoding=encoding))).format in RASA_FORMATS:
            found.update(_synonyms_in(read))
    return sorted(found)


def _synonyms_in(read: FileRead) -> Iterator[tuple[str, str]]:
    data = training_data(read)
    for kind, value, texts in data.word_lists:
        yield from ((text, value) for text in texts if kind == "synonym")
    for example in data.examples:
        for span, _ in example.entities:
            if span.value:
                yield example.text[span.start : span.end], span.value
