"""Running `check` as a gate: what is read, and which findings fail it."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import Finding, findings, new_among, vanished_intents
from slotgauge._checks.unnamed_splits import unnamed_splits
from slotgauge._cli import gate
from slotgauge._cli.baselines import Earlier, baseline_of_hook, earlier_version
from slotgauge._cli.blind_spots import (
    BETWEEN_SPLITS,
    has_splits_to_compare,
    require_a_fair_look,
    require_known_labels,
)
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
    given: gate.Given,
    reading: ReadOptions,
    fail_on: Sequence[str],
    baseline: Sequence[str],
    is_a_hook: bool,
) -> Outcome:
    named = gate.kinds_named(fail_on)
    kinds = gate.spelt_out(named) or (gate.HOOK_KINDS if is_a_hook else gate.USUAL_KINDS)
    whole, domain = gate.with_rasa_tests(given, kinds), gate.domain_of(given)
    corpus = gate.read_by_split(whole, reading, allow_empty=False)
    if is_a_hook:
        corpus = _as_committed(corpus)
        baseline = baseline or baseline_of_hook([*gate.paths_in(whole), *domain])
    require_a_fair_look(corpus, kinds, named, gate.rasa_project_of(given))
    if "unknown-labels" in named and not (domain or baseline):
        require_known_labels(corpus)
    earlier = earlier_version(baseline, given, reading, kinds) if baseline else Earlier()
    _require_nothing_lost(earlier, corpus, bool(domain), kinds)
    tell_of_what_was_not_seen(corpus, kinds)
    found = findings(checked := CheckedCorpus(corpus), kinds)
    if "unknown-labels" in kinds and not domain:  # a domain says which intents are still meant
        found += vanished_intents(corpus, earlier.corpus)
    failing = new_among(found, earlier.findings)
    return Outcome(checked, failing, len(found) - len(failing) if baseline else None)


def tell_of_what_was_not_seen(corpus: Corpus, kinds: Collection[str]) -> None:
    notes = [] if "repairs" in kinds else unread_notes(corpus.repairs)
    if not (has_splits_to_compare(corpus) or BETWEEN_SPLITS.isdisjoint(kinds)):
        parts = " and ".join(unnamed_splits(corpus))
        ending = f"{parts} were compared" if parts else "nothing can leak between them"
        notes.append(f"note: the corpus has no two splits, so {ending}.")
    for note in notes:
        print(gate.one_line(note), file=sys.stderr)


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
