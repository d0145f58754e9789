"""How `check` lists its findings: as text, as Markdown and for GitHub."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from slotgauge._checks.findings import Finding

_MOST_LISTED = 50


def as_text(found: Sequence[Finding], summary: str) -> Iterator[str]:
    for one in found[:_MOST_LISTED]:
        yield one_line(f"{one.file}:{one.line}: {one.kind}: {one.message}")
    yield summary + _left_off(found)


def as_markdown(found: Sequence[Finding], summary: str) -> Iterator[str]:
    yield f"**{summary}**{_left_off(found)}\n"
    for one in found[:_MOST_LISTED]:
        yield f"- {one.kind}, {_code(f'{one.file}:{one.line}')}: {_code(one.message)}"


def as_annotations(found: Sequence[Finding], summary: str) -> Iterator[str]:
    """GitHub's workflow commands. Its log has them all, though a step shows only ten in place."""
    for one in found[:_MOST_LISTED]:
        file = _escaped(_in_the_workspace(one.file)).replace(":", "%3A").replace(",", "%2C")
        yield f"::error file={file},line={one.line},title={one.kind}::{_escaped(one.message)}"
    yield f"::notice::{summary}{_left_off(found)}"


SHOWN_AS: dict[str, Callable[[Sequence[Finding], str], Iterator[str]]] = {
    "text": as_text,
    "markdown": as_markdown,
    "github": as_annotations,
}


def _left_off(found: Sequence[Finding]) -> str:
    is_cut = len(found) > _MOST_LISTED
    return f" Only the first {_MOST_LISTED} are listed; --json lists all." if is_cut else ""


def one_line(text: str) -> str:
    """A control character could start a line of its own, or command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", "\ufffd", text)


def _in_the_workspace(file: str) -> str:
    """GitHub places an annotation by its path from the top, wherever the step runs."""
    top, path = os.environ.get("GITHUB_WORKSPACE"), Path(file).resolve()
    if top and path.is_relative_to(Path(top).resolve()):
        return path.relative_to(Path(top).resolve()).as_posix()
    return file


def _escaped(text: str) -> str:
    return one_line(text).replace("%", "%25")


def _code(text: str) -> str:
    """In a code span, nothing is a link, a mention or markup."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {one_line(text)} {fence}"
