"""Saying what a corpus's files hold that a new file of it does not."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from slotgauge._io.containers.delimited import word_rows
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords, FileRead
from slotgauge._io.decoding.identity import has_made_id
from slotgauge._io.decoding.offsets import OFFSETS_KEY
from slotgauge._io.decoding.places import InCells
from slotgauge._io.discovery.folders import contents_of, files_read
from slotgauge._io.discovery.recognising import holds_records
from slotgauge._io.fields.roles import VALUES_KEY
from slotgauge._io.fields.span_shapes import CANONICAL_KEY
from slotgauge._io.formats.rasa import training_data as rasa
from slotgauge._model.corpus import Utterance

_WITH_OTHER_LAYERS = ("conllu", "webanno", "spacy")
_PLACEHOLDERS = ("", "_", "-", "-X-", "O")
_COMMENT = re.compile(r"# *(?P<key>[^=:\t]+?) *[=:] +(?P<value>.+)")
_KEPT_COMMENTS = ("columns", "split", "text", "newdoc id", VALUES_KEY)
_MOST_NAMED = 30


def fields_left_out(reads: Sequence[FileRead], format: str) -> Iterator[str]:
    """Yield a note for each set of files that lose the same things when written in `format`."""
    files = defaultdict(list)
    for read in reads:
        if things := list(dict.fromkeys(_things_in(read, format))):
            files[_listed(things)].append(read.source.path)
    for lost, (first, *others) in files.items():
        and_others = f" and {len(others):,} more" if others else ""
        yield f"note: left out of {first}{and_others}: {lost}."


def facts_left_out(utterances: Sequence[Utterance], format: str) -> Iterator[str]:
    if format in ("columns", "rasa", "seq") and not all(map(has_made_id, utterances)):
        yield f"note: {format} holds no ids, so they are left out."
    if format in ("columns", "seq") and any(u.text != " ".join(u.words) for u in utterances):
        yield f"note: {format} holds the words, but not how the text was spaced."


def files_left_out(given: Sequence[Path], unused: Iterable[Path] = ()) -> Iterator[str]:
    """Name all else in the folders that were given. `unused` files were read, but not written."""
    used = {file for path in given for file in files_read(path)} - {*unused}
    used |= {file for path in given for file in contents_of(path).unread}  # repairs name these
    if others := [name for path in given if path.is_dir() for name in _others(path, used)]:
        yield f"note: these hold no utterance that was read, and are left out: {_listed(others)}."


def _others(folder: Path, used: set[Path]) -> Iterator[str]:
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and any(path in file.parents for file in used):
            yield from _others(path, used)
        elif path not in used:
            yield f"{path}{'/' * path.is_dir()}"


def _things_in(read: FileRead, format: str) -> Iterator[str]:
    if read.format in rasa.FORMATS:
        yield from _in_rasa(read, format)
    elif read.format in _WITH_OTHER_LAYERS:
        yield "any other layers, such as lemmas, parts of speech and relations"
    elif holds_records(read.source, read.format):
        unread = _unread_keys(list(read.source.records), _paths_in(read.source.keys.values()))
        if keys := list(dict.fromkeys(map(repr, unread))):
            yield f"the field{'s' * (len(keys) > 1)} {_listed(keys)}"
    elif read.format == "brat":
        yield from ["the annotators' notes"] * bool(re.search("(?m)^#", read.source.file.text))
    elif read.entries and isinstance(place := read.entries[0].place, InCells) and place.delimiter:
        yield from _in_columns(read, place.delimiter, place.header)


def _in_rasa(read: FileRead, format: str) -> Iterator[str]:
    data = rasa.training_data(read)
    if rasa.has_comments(read):
        yield "comments"
    if format == "rasa":
        empty = (word_list for word_list in data.word_lists if not word_list.examples)
        yield from (f"the {kind} {name!r}, which lists nothing here" for kind, name, _ in empty)
        return
    plurals = {"synonym": "synonyms", "regex": "regexes", "lookup": "lookup tables"}
    yield from (plurals[word_list.kind] for word_list in data.word_lists)
    yield from (f"`{key}`" for key, _ in data.sections)
    for example in data.examples:
        if example.metadata or example.intent_metadata:
            yield "metadata"
        for _, entity in example.entities:
            keys = (key for key in entity if key not in ("start", "end", "entity", "role", "value"))
            yield from (f"the entities' field {key!r}" for key in keys)


def _paths_in(keys: Iterable[str]) -> set[str]:
    """Return the keys that lead into a field, each also without its indices."""
    paths = {key for key in keys if re.search(r"[.\[]", key)}
    return paths | {re.sub(r"\[-?\d+\]", "", path) for path in paths}


def _unread_keys(value: object, named: Collection[str], inside: str = "") -> Iterator[str]:
    """`named` are the paths of `--keys`. A record also has what they lead to under that name."""
    if isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        for item in value:
            yield from _unread_keys(item, named, inside)
    # A record that was left out whole is a repair.
    elif isinstance(value, Record) and not value.keys() <= {*value.keys_passed_over}:
        for key, inner in value.items():
            is_used = key in (VALUES_KEY, OFFSETS_KEY) or (key == CANONICAL_KEY and bool(inside))
            path = inside + key
            if path in named:
                continue
            if key in value.keys_read or any(one.startswith(f"{path}.") for one in named):
                yield from _unread_keys(inner, named, f"{path}.")
            elif inner not in (None, "", [], {}) and inner is not False and not is_used:
                yield inside + key


def _in_columns(read: FileRead, delimiter: str, header: Sequence[str]) -> Iterator[str]:
    """A column or a comment is lost if it says something that no utterance does."""
    entries = [entry for entry in read.entries if isinstance(entry, AnnotatedWords)]
    kept = {*_PLACEHOLDERS, *header}
    for entry in entries:
        kept.update(entry.words, *(layer.tags for layer in entry.layers))
        kept.update(filter(None, entry.facts))
    kept |= {piece for text in kept for piece in text.split()}
    columns = defaultdict(list)
    for row in word_rows(read.source.file, delimiter):
        line = read.source.file.lines.text_of(row.line)
        if comment := _COMMENT.fullmatch(line.strip()):
            if comment["key"] not in _KEPT_COMMENTS and comment["value"] not in kept:
                yield f"the comment {comment['key']!r}"
        elif row.line >= entries[0].line and not line.startswith(("# ", "-DOCSTART-")):
            for number, cell in enumerate(row.cells):
                columns[number].append(cell)
    for number, cells in columns.items():
        if not kept.issuperset(cells) and not _counts_rows(cells):
            name = header[number] if number < len(header) else ""
            yield f"the column {name!r}" if name else f"column {number + 1}"


def _counts_rows(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in filled):
        return False
    return all(n <= 1 or n == above + 1 for above, n in pairwise(map(int, filled)))


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
