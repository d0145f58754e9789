"""Which columns of a system's output could hold its prediction."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.fields.label_fields import (
    LabelField,
    names_something_else,
    plainly_names_a_prediction,
)
from slotgauge._io.fields.label_names import NUMBERED_TAG
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

Blocks = Sequence[Sequence[Sequence[str]]]  # each utterance's rows of cells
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


def are_phrase_chunks(cells: set[str], slots: frozenset[str]) -> bool:
    """Tags such as `B-NP` are no slots, unless the reference has those slots."""
    are_slots = any(cell[2:] in slots for cell in cells)
    return cells != {"O"} and not are_slots and all(map(_PHRASE_CHUNK.fullmatch, cells))


def note_columns(
    source: Source, line: int, names: Sequence[str], blocks: Blocks, word: int, tag: int
) -> None:
    """Tell `source` which column was read, and which others could be labels. They count from 0."""

    def field_of(index: int, is_certain: bool = True) -> LabelField:
        return LabelField(names[index], line, is_certain, columns=f"{word + 1},{index + 1}")

    def column_of(index: int) -> Column:
        return [[cells[index] for cells in block] for block in blocks]

    source.field_read = field_of(tag)
    if len(names) == 2:
        return
    words = column_of(word)
    read = set(chain.from_iterable(column_of(tag)))
    slots = source.reference_slots or frozenset(cell[2:] for cell in read) - {""}
    for index, name in enumerate(names):
        if index in (word, tag):
            continue
        column = column_of(index)
        cells = set(chain.from_iterable(column))
        is_all_outside = cells == {OUTSIDE} and not source.is_prediction
        if is_all_outside or _is_another_annotation(column, words, slots):
            continue
        if any(is_plainly_a_tag(cell) or cell in slots for cell in cells - {""}):
            source.fields_unread.append(field_of(index))
        elif cells == {""}:
            # A system that failed leaves its column empty. With no name, it is a trailing tab.
            if (
                source.is_prediction
                and re.search(r"[^\W\d]", name)
                and not names_something_else(name)
            ):
                source.fields_unread.append(field_of(index, is_certain=False))
        elif not names_something_else(name):
            is_numbered = all(map(NUMBERED_TAG.fullmatch, cells))
            if plainly_names_a_prediction(name):
                source.fields_unread.append(field_of(index))
            elif index > max(word, tag):  # conlleval's place for a prediction
                is_certain = is_numbered and not _is_an_id(column) and name.isdecimal()
                source.fields_unread.append(field_of(index, is_certain))
            elif not _is_an_id(column) or (is_numbered and index > word and not _counts_up(column)):
                source.fields_unread.append(field_of(index, is_certain=False))


def _is_another_annotation(column: Column, words: Column, slots: frozenset[str]) -> bool:
    """Whether the column holds confidences, lemmas, parts of speech or phrase chunks."""
    cells = list(chain.from_iterable(column))
    different = set(cells) - _PLACEHOLDERS
    if not different - {"X"}:
        return False
    pairs = zip(cells, chain.from_iterable(words), strict=True)
    like_the_word = sum(cell.casefold()[:3] == word.casefold()[:3] for cell, word in pairs)
    parts_of_speech = set(filter(_PART_OF_SPEECH.fullmatch, different)) - slots
    return (
        (any(map(_FRACTION.fullmatch, different)) and all(map(_NUMBER.fullmatch, different)))
        or 2 * like_the_word > len(cells)
        or sum(cell in parts_of_speech for cell in cells) > 0.9 * len(cells)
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
