"""A file's new bytes, and the edits that make them."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._io.containers.file import File
from slotgauge._io.editing.changes import OTHER_WAY, Edit


class Rewrite(NamedTuple):
    """A file's new bytes. For a text file, `edits` make them from the old ones, in order."""

    file: File
    contents: bytes
    edits: list[Edit] | None


def edited(edits: Sequence[Edit]) -> Rewrite:
    file, ordered = edits[0].file, sorted(edits, key=lambda edit: (edit.start, edit.end))
    text = _applied(ordered, 0, len(file.as_written))
    try:
        if file.as_written.encode(file.encoding, "surrogatepass") != file.data:
            raise file.error(
                None, f"{file.encoding} would not give its other bytes back. {OTHER_WAY}"
            )
        return Rewrite(file, text.encode(file.encoding, "surrogatepass"), ordered)
    except UnicodeEncodeError as error:
        raise file.error(
            None, f"a correction cannot be written in {file.encoding}. {OTHER_WAY}"
        ) from error


def one_after_another(first: Rewrite, second: Rewrite) -> Rewrite:
    """`first` is one insertion, and `second` edits what that gives. Return both as one."""
    if first.edits is None or second.edits is None:
        return Rewrite(first.file, second.contents, None)
    [(file, start, _, inserted)] = first.edits
    growth = len(inserted)
    above = [edit for edit in second.edits if edit.end < start]
    below = [edit for edit in second.edits if edit.start > start + growth]
    touching = second.edits[len(above) : len(second.edits) - len(below)]
    low = min([start, *(edit.start for edit in touching)])
    high = max([start + growth, *(edit.end for edit in touching)])
    edits = [
        *(edit._replace(file=file) for edit in above),
        Edit(file, low, high - growth, _applied(touching, low, high) if touching else inserted),
        *(Edit(file, edit.start - growth, edit.end - growth, edit.text) for edit in below),
    ]
    return Rewrite(file, second.contents, edits)


def _applied(ordered: Sequence[Edit], start: int, end: int) -> str:
    text, pieces, position = ordered[0].file.as_written, [], start
    for edit in ordered:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:end]
