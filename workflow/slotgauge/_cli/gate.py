"""`check` as a gate: which findings fail, and how they are shown."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from slotgauge._checks.findings import KINDS, Finding
from slotgauge._cli.blind_spots import BETWEEN_SPLITS
from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.likeness import is_rasa_nlu
from slotgauge._io.discovery.rasa_projects import held_out_files, project_in, rasa_domain
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_splits
from slotgauge._model.corpus import Corpus

Given = Mapping[str | None, Sequence[Path]]  # paths by split, or under None

# A pattern is often meant, as in any corpus of commands.
USUAL_KINDS = tuple(kind for kind in KINDS if kind != "patterns")
HOOK_KINDS = ("leaks", "conflicts", "repairs", "unknown-labels")
_SHORT_NAMES = {"unknown": "unknown-labels", "rare": "rare-labels"}
_MOST_LISTED = 50


def kinds_named(options: Sequence[str]) -> list[str]:
    """`all` stays as it is, since it asks only for the kinds that a corpus can have."""
    names = [name.strip() for option in options for name in option.split(",")]
    kinds = [_SHORT_NAMES.get(name, name) for name in names]
    for name in kinds:
        if name not in (*KINDS, "all"):
            raise SlotgaugeError(
                f"--fail-on: {name!r} is unknown. {suggest(name, [*KINDS, 'all'])}"
            )
    return kinds


def spelt_out(named: Sequence[str]) -> list[str]:
    return [kind for name in named for kind in (USUAL_KINDS if name == "all" else [name])]


def paths_in(given: Given) -> list[Path]:
    return [path for paths in given.values() for path in paths]


def rasa_project_of(given: Given) -> Path | None:
    paths = paths_in(given)
    is_rasa = any(is_rasa_nlu(part.path) for path in paths for part in contents_of(path).parts)
    return project_in(paths) if is_rasa else None


def domain_of(given: Given) -> list[Path]:
    project = rasa_project_of(given)
    return rasa_domain(project) if project else []


def with_rasa_tests(given: Given, kinds: Collection[str]) -> Given:
    """A Rasa project's test files lie outside data/, and a gate on leaks must see them."""
    if None not in given or BETWEEN_SPLITS.isdisjoint(kinds):
        return given
    project = rasa_project_of(given)
    named = {part.path.resolve() for path in given[None] for part in contents_of(path).parts}
    missing = [f for f in held_out_files(project) if f.resolve() not in named] if project else []
    return {None: [*given[None], *missing]}


def read_by_split(given: Given, reading: ReadOptions, allow_empty: bool = True) -> Corpus:
    if None in given:
        return read(given[None], reading)
    return read_splits({str(split): paths for split, paths in given.items()}, reading, allow_empty)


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


def summary_of(found: Sequence[Finding], excused: int | None) -> str:
    """`excused` counts the findings that the baseline also has, if there is one."""
    counts = ", ".join(f"{kind} {n:,}" for kind, n in Counter(one.kind for one in found).items())
    name = "finding" if excused is None else "new finding"
    sentence = (
        f"{len(found):,} {name}{'s' * (len(found) > 1)}: {counts}." if found else f"No {name}s."
    )
    others = f" The baseline also has {excused:,} other{'s' * (excused > 1)}." if excused else ""
    return sentence + others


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
