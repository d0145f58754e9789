"""A shortcut for the commonest score: two files of `word tag` lines, with the same words.

It counts spans in arrays, with no object for each utterance. It declines any pair of files of which
the readers would say anything, so they alone explain faults and make repairs.
"""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._io.discovery.recognising import recognised_format
from slotgauge._io.formats.columns.lines import Line, lines_of
from slotgauge._io.formats.columns.reader import delimiter_of
from slotgauge._io.limits import MAX_SLOTS, MAX_UTTERANCE_WORDS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._scoring.differences import Differences

Numbers = NDArray[np.int64]

_PLAIN_LINE = re.compile(r"[^\s\ud800-\udfff]+ (?:O|[BI]-(?!O$)[\w.-]+)")
_NONE = 0  # the number of a blank line's word, and of the slot of `O`


class _File(NamedTuple):
    """The word of each line, and a row for each span: its first line, its last, and its slot."""

    words: Numbers
    spans: Numbers


def plain_differences(reference: Path, predicted: Path, encoding: str) -> Differences | None:
    """Return None if the files need the readers. A span's positions count lines."""
    words, slots = {"": _NONE}, {"": _NONE}
    if not (right := _read(Source(reference, encoding), words, slots)):
        return None
    known = list(slots)
    found = _read(Source(predicted, encoding, is_prediction=True), words, slots)
    if not found or not np.array_equal(found.words, right.words) or len(slots) > len(known):
        return None
    _, in_right, in_found = np.intersect1d(
        right.spans[:, 0], found.spans[:, 0], return_indices=True
    )
    is_correct = (right.spans[in_right] == found.spans[in_found]).all(axis=1)

    def others(spans: Numbers, correct: Numbers) -> list[Span]:
        rows = np.delete(spans, correct, axis=0).tolist()
        return [Span(first, last + 1, known[slot]) for first, last, slot in rows]

    return Differences(
        correct=Counter(known[slot] for slot in right.spans[in_right[is_correct], 2].tolist()),
        unfound=others(right.spans, in_right[is_correct]),
        false=others(found.spans, in_found[is_correct]),
        strays=Counter(),
    )


def _read(source: Source, words: dict[str, int], slots: dict[str, int]) -> _File | None:
    """New words and slots are numbered in `words` and `slots`."""
    has_intents = Path(f"{source.path}.intent").exists()
    if not source.path.is_file() or has_intents or recognised_format(source) != "columns":
        return None
    if (delimiter := delimiter_of(source)) not in " \t":
        return None
    lines = lines_of(source, delimiter).lines
    row_of = {line: row for row, line in enumerate(set(lines))}
    if not all(map(_is_plain, row_of)):
        return None
    described = []
    for line in row_of:
        word, tag = line.cells if line.is_content else ("", OUTSIDE)
        numbers = words.setdefault(word, len(words)), slots.setdefault(tag[2:], len(slots))
        described.append((*numbers, tag[0] == "I"))
    rows = np.fromiter(map(row_of.__getitem__, lines), np.int64)
    word_of, slot_of, is_inside = np.array(described)[rows].T
    continues = is_inside.astype(bool)
    opens_with_inside = continues & (slot_of != np.append(_NONE, slot_of[:-1]))
    if opens_with_inside.any() or len(slots) > MAX_SLOTS or not _has_usual_lengths(word_of):
        return None
    starts = np.flatnonzero((slot_of != _NONE) & ~continues)
    ends = np.flatnonzero((slot_of != _NONE) & ~np.append(continues[1:], False))
    return _File(np.trim_zeros(word_of, "b"), np.column_stack([starts, ends, slot_of[starts]]))


def _is_plain(line: Line) -> bool:
    if not line.is_content:
        return True
    return len(line.cells) == 2 and bool(_PLAIN_LINE.fullmatch(" ".join(line.cells)))


def _has_usual_lengths(word_of: Numbers) -> bool:
    lengths = np.diff(np.flatnonzero(np.pad(word_of, 1) == _NONE)) - 1
    return (
        1 < int(lengths.max()) <= MAX_UTTERANCE_WORDS
        and int(np.count_nonzero(lengths)) <= MAX_UTTERANCES
    )
