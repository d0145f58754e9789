"""Running `check` as a gate: what is read, and which findings fail it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import Finding, findings, new_among, vanished_intents
from slotgauge._checks.gate import scope
from slotgauge._checks.gate.baselines import Earlier, baseline_of_hook, earlier_version
from slotgauge._checks.gate.blind_spots import (
    BETWEEN_SPLITS,
    has_splits_to_compare,
    require_a_fair_look,
    require_known_labels,
)
from slotgauge._checks.gate.kinds import HOOK_KINDS, USUAL_KINDS, kinds_named, spelt_out
from slotgauge._checks.unnamed_splits import unnamed_splits
from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.revisions import untracked
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import NOT_READ, unread_notes
from slotgauge._model.corpus import Corpus


class Outcome(NamedTuple):
    checked: CheckedCorpus
    failing: list[Finding]
    excused: int | None  # by the baseline, if there is one


def run(
    given: scope.Given | Corpus,
    reading: ReadOptions,
    fail_on: Sequence[str],
    baseline: Sequence[str] | Corpus,
    is_a_hook: bool,
    out_of_scope: tuple[str, ...],
    notes: list[str],
) -> Outcome:
    named = kinds_named(fail_on)
    kinds = spelt_out(named) or (HOOK_KINDS if is_a_hook else USUAL_KINDS)
    files = {} if isinstance(given, Corpus) else given
    whole, domain = scope.with_rasa_tests(files, kinds), scope.domain_of(files)
    corpus = (
        given
        if isinstance(given, Corpus)
        else scope.read_by_split(whole, reading, allow_empty=False)
    )
    corpus = replace(corpus, out_of_scope=out_of_scope)
    if is_a_hook and not files:
        raise SlotgaugeError("A hook checks the files of a commit, and not data in memory.")
    if is_a_hook:
        corpus = _as_committed(corpus)
        baseline = baseline or baseline_of_hook([*scope.paths_in(whole), *domain], notes)
    require_a_fair_look(corpus, kinds, named, scope.rasa_project_of(files))
    if "unknown-labels" in named and not (domain or baseline):
        require_known_labels(corpus)
    earlier = (
        earlier_version(baseline, files, reading, kinds, out_of_scope, notes)
        if baseline
        else Earlier()
    )
    _require_nothing_lost(earlier, corpus, bool(domain), kinds)
    notes += notes_on_what_was_not_seen(corpus, kinds)
    found = findings(checked := CheckedCorpus(corpus), kinds)
    if "unknown-labels" in kinds and not domain:  # a domain says which intents are still meant
        found += vanished_intents(corpus, earlier.corpus)
    failing = new_among(found, earlier.findings)
    return Outcome(checked, failing, len(found) - len(failing) if baseline else None)


def notes_on_what_was_not_seen(corpus: Corpus, kinds: Collection[str]) -> list[str]:
    notes = [] if "repairs" in kinds else unread_notes(corpus.repairs)
    if not (has_splits_to_compare(corpus) or BETWEEN_SPLITS.isdisjoint(kinds)):
        parts = " and ".join(unnamed_splits(corpus))
        ending = f"{parts} were compared" if parts else "nothing can leak between them"
        notes.append(f"note: the corpus has no two splits, so {ending}.")
    return notes


def _require_nothing_lost(
    earlier: Earlier, corpus: Corpus, has_a_domain: bool, kinds: Collection[str]
) -> None:
    """A change that takes away what a check compares with would pass that check unseen."""
    remedy = "Restore it or, if that is meant, skip this check once."
    has_lost_a_split = has_splits_to_compare(earlier.corpus) and not has_splits_to_compare(corpus)
    if has_lost_a_split and not BETWEEN_SPLITS.isdisjoint(kinds):
        raise SlotgaugeError(f"A split of the baseline is gone, so no leak can show. {remedy}")
    if earlier.has_a_domain and not has_a_domain and "unknown-labels" in kinds:
        raise SlotgaugeError(f"The baseline's domain is gone, so no label is checked. {remedy}")


def _as_committed(corpus: Corpus) -> Corpus:
    """An unread file that git does not track, such as a run's output, is in no commit."""
    strays = untracked([Path(repair.file) for repair in corpus.repairs if repair.kind == NOT_READ])
    kept = [one for one in corpus.repairs if one.kind != NOT_READ or Path(one.file) not in strays]
    return replace(corpus, repairs=tuple(kept))
