"""Which columns of a file could hold labels, apart from those that were read."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from slotgauge._io.containers.delimited import Cells
from slotgauge._io.decoding.label_names import NUMBERED_TAG
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.given_columns import as_option
from slotgauge._io.fields.names import names_something_else, plainly_names_a_prediction
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

Column = Sequence[Sequence[str]]  # its cells, by utterance
_PHRASE_CHUNK = re.compile(r"O|[BIES]-(?:[NVP]P|AD[JV]P|SBAR|PRT|CONJP|INTJ|LST|UCP|[NVP]C)")
# The Penn Treebank's and Universal Dependencies' parts of speech.
_PART_OF_SPEECH = re.compile(
    r"NNP?S?|VB[DGNPZ]?|JJ[RS]?|RB[RS]?|PRP\$?|W(?:DT|P\$?|RB)|C[CD]|P?DT|EX|FW|IN|LS|MD|POS|RP|TO"
    r"|UH|AD[JPV]|AUX|[CS]?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB|X|\W+"
)
_NUMBER = re.compile(r"[-+]?[\d.]+(?:e[-+]?\d+)?", re.IGNORECASE)
_FRACTION = re.compile(r".*(?:\.\d*[1-9]|e-).*", re.IGNORECASE)
_PLACEHOLDERS = frozenset({"", "_", "-", "-X-"})


class Rows(NamedTuple):
    """A file's different rows and a sample of them settle most questions. The rest need all."""

    different: Sequence[Cells]
    sample: Sequence[Cells]
    by_utterance: Callable[[], Sequence[Sequence[Cells]]]


def are_phrase_chunks(cells: set[str], slots: frozenset[str]) -> bool:
    """Tags such as `B-NP` are no slots, unless the reference has those slots."""
    are_slots = any(cell[2:] in slots for cell in cells)
    return cells != {"O"} and not are_slots and all(map(_PHRASE_CHUNK.fullmatch, cells))


def note_columns(
    source: Source, line: int, names: Sequence[str], rows: Rows, word: int, layers: Sequence[int]
) -> None:
    """Note which columns were read, and which others could be labels. They count from 0."""

    def field_of(*indices: int, is_certain: bool = True) -> LabelField:
        name = "+".join(names[index] for index in indices)
        return LabelField(name, line, is_certain, columns=as_option(word, indices))

    source.diagnostics.field_read = field_of(*layers)
    read = {cell for layer in layers for cell in map(itemgetter(layer), rows.different)}
    slots = source.options.reference_slots or frozenset(cell[2:] for cell in read) - {""}
    for index, name in enumerate(names):
        if index == word or index in layers:
            continue
        cells = set(map(itemgetter(index), rows.different))
        sample = [(row[index], row[word]) for row in rows.sample]
        is_all_outside = cells == {OUTSIDE} and not source.options.is_prediction
        if is_all_outside or _is_another_annotation(cells, sample, slots):
            continue
        is_certain = False
        if any(is_plainly_a_tag(cell) or cell in slots for cell in cells - {""}):
            is_certain = True
        elif names_something_else(name):
            continue
        elif cells == {""}:
            # A system that failed leaves its column empty. With no name, it is a trailing tab.
            if not (source.options.is_prediction and re.search(r"[^\W\d]", name)):
                continue
        elif plainly_names_a_prediction(name):
            is_certain = True
        else:
            column = [[row[index] for row in utterance] for utterance in rows.by_utterance()]
            is_numbered = all(map(NUMBERED_TAG.fullmatch, cells))
            if index > max(word, *layers):  # conlleval's place for a prediction
                is_certain = is_numbered and not _is_an_id(column) and name.isdecimal()
            elif _is_an_id(column) and not (
                is_numbered and index > word and not _counts_up(column)
            ):
                continue
        source.diagnostics.fields_unread.append(field_of(index, is_certain=is_certain))


def _is_another_annotation(
    cells: set[str], beside_words: Sequence[tuple[str, str]], slots: frozenset[str]
) -> bool:
    """Whether a column holds confidences, lemmas, parts of speech or phrase chunks."""
    different = cells - _PLACEHOLDERS
    if not different - {"X"}:
        return False
    like_the_word = sum(cell.casefold()[:3] == word.casefold()[:3] for cell, word in beside_words)
    parts_of_speech = set(filter(_PART_OF_SPEECH.fullmatch, different)) - slots
    return (
        (any(map(_FRACTION.fullmatch, different)) and all(map(_NUMBER.fullmatch, different)))
        or 2 * like_the_word > len(beside_words)
        or sum(cell in parts_of_speech for cell, _ in beside_words) > 0.9 * len(beside_words)
        or are_phrase_chunks(different, slots)
    )


def _is_an_id(column: Column) -> bool:
    return all(len(set(cells)) == 1 for cells in column) or _counts_up(column)


def _counts_up(column: Column) -> bool:
    """Whether the cells rise through each utterance, as word numbers and offsets do."""
    steps = [step for cells in column for step in pairwise(cells)]
    return bool(steps) and all(
        a.isdecimal() and b.isdecimal() and float(a) < float(b) for a, b in steps
    )
