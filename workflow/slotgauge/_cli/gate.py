"""`check` as a gate: which findings fail, and how they are shown."""

import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import KINDS, Finding, findings
from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.revisions import checked_out, is_a_revision
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_splits
from slotgauge._model.corpus import Corpus

Given = Mapping[str | None, Sequence[Path]]  # paths by split, or under None

# A pattern is often meant, as in any corpus of commands.
USUAL_KINDS = tuple(kind for kind in KINDS if kind != "patterns")
_SHORT_NAMES = {"unknown": "unknown-labels", "rare": "rare-labels"}
_BETWEEN_SPLITS = {"leaks", "patterns"}
_MOST_LISTED = 50


def kinds_named(options: Sequence[str]) -> list[str]:
    kinds: list[str] = []
    for name in (name.strip() for option in options for name in option.split(",")):
        name = _SHORT_NAMES.get(name, name)
        if name not in (*KINDS, "all"):
            raise SlotgaugeError(
                f"--fail-on: {name!r} is unknown. {suggest(name, [*KINDS, 'all'])}"
            )
        kinds += USUAL_KINDS if name == "all" else [name]
    return kinds


def read_by_split(given: Given, reading: ReadOptions) -> Corpus:
    if None in given:
        return read(given[None], reading)
    return read_splits(
        {str(split): paths for split, paths in given.items()}, reading, allow_empty=True
    )


def require_something_to_check(corpus: Corpus, kinds: Sequence[str], is_a_gate: bool) -> None:
    """A gate that could never fail is a mistake in the command, and must not pass."""
    if is_a_gate and not corpus.utterances:
        raise SlotgaugeError("The corpus has no utterances. Check the files.")
    splits = {utterance.split for utterance in corpus.utterances} - {None}
    if len(splits) > 1 or _BETWEEN_SPLITS.isdisjoint(kinds):
        return
    if is_a_gate and _BETWEEN_SPLITS.issuperset(kinds):
        raise SlotgaugeError("Leaks need two splits with utterances. Give --train and --test.")
    print("note: leaks were not looked for, as no splits are named.", file=sys.stderr)


def earlier_findings(
    baseline: Sequence[str], given: Given, reading: ReadOptions, kinds: Sequence[str]
) -> list[Finding]:
    """`baseline` is a corpus's files, or else one git revision of the files that were given."""
    paths = [path for its_paths in given.values() for path in its_paths]
    if not all(baseline):  # an empty path would mean the current folder
        raise SlotgaugeError("--baseline is empty. Give an earlier corpus or a git revision.")
    if len(baseline) > 1 or Path(baseline[0]).exists():
        _require_another_corpus(baseline, paths)
        return findings(CheckedCorpus(read(list(map(Path, baseline)), reading)), kinds)
    with tempfile.TemporaryDirectory() as folder:
        copies = checked_out(paths, baseline[0], Path(folder))
        for path in (path for path in paths if path not in copies):
            print(f"note: {baseline[0]} has no {path}, so its findings are new.", file=sys.stderr)
        if not copies:
            return []
        then = {split: [copies[p] for p in own if p in copies] for split, own in given.items()}
        try:
            return findings(CheckedCorpus(read_by_split(then, reading)), kinds)
        except SlotgaugeError as error:  # if this failed the gate, no commit could mend the file
            cause = str(error).replace(f"{folder}/", "")
            print(
                f"note: every finding is new, as {baseline[0]} is unreadable: {cause}",
                file=sys.stderr,
            )
            return []


def _require_another_corpus(baseline: Sequence[str], paths: Sequence[Path]) -> None:
    def files_in(paths: Iterable[Path]) -> set[Path]:
        return {part.path.resolve() for path in paths for part in contents_of(path).parts}

    if len(baseline) == 1 and is_a_revision(name := baseline[0], paths[0]):
        raise SlotgaugeError(
            f"--baseline {name} is both a path and a git revision. "
            f"Write ./{name} for the path, or {name}~0 for the revision."
        )
    if files_in(paths) <= files_in(map(Path, baseline)):
        raise SlotgaugeError("--baseline is the corpus itself, so nothing could be new.")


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
