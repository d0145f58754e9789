"""The earlier version of a corpus that `check` compares with, and which one a hook takes."""

import os
import tempfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import Finding, findings
from slotgauge._checks.gate.scope import Given, domain_of, paths_in, read_by_split, with_rasa_tests
from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.revisions import checked_out, fork_of, has_staged, is_a_revision
from slotgauge._io.options import ReadOptions
from slotgauge._model.corpus import Corpus


class Earlier(NamedTuple):
    corpus: Corpus = Corpus(())
    findings: Sequence[Finding] = ()
    has_a_domain: bool = False


def baseline_of_hook(paths: Sequence[Path], notes: list[str]) -> list[str]:
    """Return what the change under check started from. With no change, nothing is excused."""
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if start and end:
        return [fork_of(start, end, paths[0])]
    is_in_a_commit = "GIT_INDEX_FILE" in os.environ  # git sets it for the hooks of a commit
    if is_in_a_commit or has_staged(paths):
        return ["HEAD"]
    notes.append(
        "note: no change is staged, so old findings fail too. To fail only new ones, give "
        "pre-commit --from-ref and --to-ref."
    )
    return []


def earlier_version(
    baseline: Sequence[str] | Corpus,
    given: Given,
    reading: ReadOptions,
    kinds: Collection[str],
    out_of_scope: tuple[str, ...],
    notes: list[str],
) -> Earlier:
    """`baseline` is a corpus or its files, or else one git revision of the `given` files."""

    def found_in(corpus: Corpus) -> list[Finding]:
        return findings(CheckedCorpus(replace(corpus, out_of_scope=out_of_scope)), kinds)

    def version(paths: Given) -> Earlier:
        corpus = read_by_split(with_rasa_tests(paths, kinds), reading)
        return Earlier(corpus, found_in(corpus), bool(domain_of(paths)))

    if isinstance(baseline, Corpus):
        return Earlier(baseline, found_in(baseline))
    paths = paths_in(given)
    if not all(baseline):  # an empty path would mean the current folder
        raise SlotgaugeError("--baseline is empty. Give an earlier corpus or a git revision.")
    if len(baseline) > 1 or Path(baseline[0]).exists():
        if paths:
            _require_another_corpus(baseline, paths)
        return version({None: list(map(Path, baseline))})
    if not paths:
        raise SlotgaugeError(
            f"The baseline {baseline[0]} is no file, and data in memory has no git revisions. "
            "Give the earlier corpus."
        )
    with tempfile.TemporaryDirectory() as folder:
        copies = checked_out(paths, baseline[0], Path(folder))
        for path in (path for path in paths if path not in copies):
            notes.append(f"note: {baseline[0]} has no {path}, so its findings are new.")
        if not copies:
            return Earlier()
        try:
            return version({s: [copies[p] for p in own if p in copies] for s, own in given.items()})
        except SlotgaugeError as error:  # if this failed the gate, no commit could mend the file
            cause = str(error).replace(f"{folder}/", "")
            notes.append(f"note: every finding is new, as {baseline[0]} is unreadable: {cause}")
            return Earlier()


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
