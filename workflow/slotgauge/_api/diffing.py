"""`diff`: what changed between two versions of a corpus, or between their audits."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from slotgauge._api.arguments import Data, Labels, Unit, is_an_audit, read_options
from slotgauge._api.result import Key, Result, Table, collected_notes
from slotgauge._api.showing import Section
from slotgauge._errors import SlotgaugeError
from slotgauge._io.in_memory import read_given
from slotgauge._io.reading import repair_notes
from slotgauge._model.corpus import Repair
from slotgauge._scoring.changes import COLUMNS, KINDS, changes
from slotgauge._scoring.versions import matched

if TYPE_CHECKING:
    from slotgauge._results.comparing import Audit

_OF_A_SIDE = ("file", "line", "split", "text", "intent")


class Diff(Result):
    """What changed. The first six attributes count utterances, and the last three need audits."""

    added = Key[int]()
    removed = Key[int]()
    relabelled = Key[int]()
    reworded = Key[int]()
    moved = Key[int]()
    unchanged = Key[int]()
    new_slots = Key[list[str]]()
    vanished_slots = Key[list[str]]()
    new_intents = Key[list[str]]()
    vanished_intents = Key[list[str]]()
    moves = Table("from", "to", "utterances")
    renames = Table("kind", "old", "new", "uses", "of")
    by_slot = Table(*COLUMNS, index="slot")
    by_intent = Table(*COLUMNS, index="intent")
    changes = Table(
        "kinds",
        *(f"{side}_{column}" for side in ("old", "new") for column in _OF_A_SIDE),
        rows=lambda diff: [{k: v for k, v in change.items() if v} for change in diff["changes"]],
    )
    shared_test_utterances = Key[int | None]()
    systems = Table("model", "measure", "old", "new", "change", "change_low", "change_high")
    new_suspects = Table("rank", "file", "line", "text", "reference", "proposed", "reason")

    _shown_tables = (
        "moves",
        "renames",
        "by_slot",
        "by_intent",
        "changes",
        "systems",
        "new_suspects",
    )

    def _summary(self) -> Iterator[str]:
        counts = (f"{self[kind]:,} {kind}" for kind in (*KINDS, "unchanged"))
        yield f"Utterances: {', '.join(counts)}."
        for key in ("new_slots", "vanished_slots", "new_intents", "vanished_intents"):
            if self[key]:
                yield f"{key.replace('_', ' ').capitalize()}: {', '.join(self[key])}."
        if self.shared_test_utterances is not None:
            yield f"Both audits test {self.shared_test_utterances:,} of the same utterances."

    def _sections(self) -> list[Section]:
        return list(map(_shortened, super()._sections()))


def _shortened(section: Section) -> Section:
    """The labels that changed most come first, and a change shows only what it has changed."""
    rows = section.rows
    if section.name in ("by_slot", "by_intent"):
        rows = sorted(rows, key=lambda row: -sum(row[column] for column in COLUMNS[2:]))
    if section.name == "changes":
        shown = ["kinds", "old_text", "new_text"]
        for column in ("intent", "split", "values"):
            sides = [f"old_{column}", f"new_{column}"]
            paired = (row for row in rows if "old_text" in row and "new_text" in row)
            shown += sides * any(row.get(sides[0]) != row.get(sides[1]) for row in paired)
        rows = [{column: row.get(column) for column in shown} for row in rows]
    return section._replace(rows=rows)


def diff(
    old: Data,
    new: Data,
    *,
    unit: Unit = None,
    corpus: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: Labels = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Diff:
    """Tell what changed between two versions of a corpus, as `slotgauge diff` does.

    A version may also be an audit: its folder, or its `Results`. `corpus` then says which of its
    corpora is meant, if it has several.
    """
    reading = read_options(format, encoding, labels, columns, keys)
    versions, audits, repairs = [], [], list[Repair]()
    with collected_notes() as notes:
        for name, given in (("old", old), ("new", new)):
            if audit := _audit(given, corpus):
                audits.append(audit)
                versions.append(audit.results.corpus(corpus))
            else:
                versions.append(read_given(given, name, reading))
                repairs += versions[-1].repairs
                notes += repair_notes(versions[-1].repairs)
        found = changes(matched(*(version.utterances for version in versions)))
        if len(audits) == 2:
            from slotgauge._results.comparing import compare_audits
            from slotgauge._workflow.stages.scoring_rules import rules_of_audit

            entry = audits[1].results.manifest["settings"]["corpora"][audits[1].name]
            found |= compare_audits(audits[0], audits[1], rules_of_audit(versions[1], entry), unit)
        elif unit:
            raise SlotgaugeError("--unit has no effect unless both versions are audits.")
    return Diff(found, notes, repairs)


def _audit(given: Data, corpus: str | None) -> "Audit | None":
    is_a_folder = isinstance(given, str | PathLike) and is_an_audit(Path(given))
    if not (is_a_folder or hasattr(type(given), "suspects")):
        return None
    from slotgauge._results.comparing import Audit  # these need pandas
    from slotgauge._results.folder import Results, chosen_corpus

    results = given if isinstance(given, Results) else Results(given)
    return Audit(results, chosen_corpus(results, corpus))
