"""Corrections as a unified diff, which `git apply` and `patch -p1` take."""

import json
import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from slotgauge._io.editing.changes import Edit
from slotgauge._io.writing.new_contents import Rewrite

_CONTEXT = 3


class _Replacement(NamedTuple):
    """The old lines from `first` up to `last`, counted from 0, and what takes their place."""

    first: int
    last: int
    new: list[str]


def unified_diff(rewrites: Sequence[Rewrite], folder: Path = Path()) -> bytes:
    """Files are named from `folder`."""
    return b"".join(_diff_of(rewrite, folder) for rewrite in rewrites)


def _diff_of(rewrite: Rewrite, folder: Path) -> bytes:
    file = rewrite.file
    if rewrite.edits is None or "\n".encode(file.encoding)[-2:] not in (b"\n", b"\xbf\n"):
        raise file.error(
            None, "a patch can only change a text file that git reads. Use --in-place."
        )
    name = Path(os.path.relpath(file.path.resolve(), folder.resolve()))
    if name.parts[0] == "..":
        problem = "a patch can only name files under the current folder."
        raise file.error(None, f"{problem} Run this in {file.path.resolve().parent}, or above it.")
    # Latin-1 gives each byte a character, so the patch has the file's own bytes.
    old = _lines(file.data.decode("latin-1"))
    replacements = list(_replacements(rewrite, old))
    header = f"--- {_quoted(f'a/{name}')}\n+++ {_quoted(f'b/{name}')}\n"
    return header.encode() + "".join(_hunks(old, replacements)).encode("latin-1")


def _replacements(rewrite: Rewrite, old: Sequence[str]) -> Iterator[_Replacement]:
    """Compare only the lines near the edits. Comparing whole files can take quadratic time."""
    assert rewrite.edits is not None
    new = _lines(rewrite.contents.decode("latin-1"))
    starts = list(accumulate(map(len, _lines(rewrite.file.as_written)), initial=0))
    regions: list[tuple[int, int, list[Edit]]] = []
    for edit in rewrite.edits:
        first = max(bisect_right(starts, edit.start) - 2, 0)
        last = min(bisect_right(starts, edit.end), len(old))
        if regions and first <= regions[-1][1]:
            earlier = regions.pop()
            regions.append((earlier[0], max(last, earlier[1]), [*earlier[2], edit]))
        else:
            regions.append((first, last, [edit]))
    shift = 0
    for first, last, edits in regions:
        growth = sum(
            e.text.count("\n") - e.file.as_written.count("\n", e.start, e.end) for e in edits
        )
        replaced = new[first + shift : last + shift + growth if last < len(old) else None]
        matcher = SequenceMatcher(None, old[first:last], replaced, autojunk=False)
        for kind, start, end, new_start, new_end in matcher.get_opcodes():
            if kind != "equal":
                yield _Replacement(first + start, first + end, replaced[new_start:new_end])
        shift += growth


def _hunks(old: Sequence[str], replacements: Sequence[_Replacement]) -> Iterator[str]:
    groups: list[list[_Replacement]] = []
    for replacement in replacements:
        if not groups or replacement.first - groups[-1][-1].last > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(replacement)
    shift = 0
    for group in groups:
        first, last = max(group[0].first - _CONTEXT, 0), min(group[-1].last + _CONTEXT, len(old))
        lines, position = [], first
        for replacement in group:
            lines += [" " + line for line in old[position : replacement.first]]
            lines += ["-" + line for line in old[replacement.first : replacement.last]]
            lines += ["+" + line for line in replacement.new]
            position = replacement.last
        lines += [" " + line for line in old[position:last]]
        size = sum(not line.startswith("-") for line in lines)
        yield f"@@ -{_range(first, last - first)} +{_range(first + shift, size)} @@\n"
        for line in lines:
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        shift += size - (last - first)


def _range(first: int, size: int) -> str:
    return f"{first + bool(size)},{size}"


def _lines(text: str) -> list[str]:
    """Git ends a line at a line feed alone."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _quoted(name: str) -> str:
    if re.search(r'["\\\t\n]', name):
        return json.dumps(name, ensure_ascii=False)
    return f"{name}\t" if " " in name else name
