"""`check`: what is in a corpus, what harms it as a benchmark, and whether it passes a gate."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from os import fspath
from pathlib import Path
from typing import Any

from slotgauge._api.arguments import Data, Labels, as_names, read_options
from slotgauge._api.result import Key, Result, Table, collected_notes
from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.findings import Finding, findings
from slotgauge._checks.gate import running
from slotgauge._checks.gate.kinds import USUAL_KINDS, summary_of
from slotgauge._checks.gate.scope import Given, read_by_split
from slotgauge._checks.health import health
from slotgauge._errors import SlotgaugeError
from slotgauge._io.in_memory import files_by_split, is_by_split, paths_in, read_given
from slotgauge._io.options import ReadOptions
from slotgauge._model.corpus import SPLITS, Corpus, Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._model.scope import require_names_found
from slotgauge._scoring.unknown_labels import sentences_on
from slotgauge._scoring.values import spans_by_slot

_COUNTS = ("utterances", "words", "spans", "nested", "slots", "intents", "groups")
_DOUBTS = {"label_shift": "Label shift", "unlabelled_stretches": "Unlabelled"}
_MOST_TOLD = 3


def _by_label(
    corpus: Corpus, counted: Callable[[Sequence[Utterance]], Counter[str]]
) -> dict[str, dict[str, int]]:
    """A row for each label, with its count in each split and in all."""
    counts = {name: counted(part) for name in SPLITS if (part := corpus.split(name))}
    return {
        label: {name: own[label] for name, own in counts.items()} | {"all": total}
        for label, total in counted(corpus.utterances).most_common()
    }


def _conflict_rows(result: "Check") -> list[dict[str, Any]]:
    return [{"conflict": n} | way for n, ways in enumerate(result["conflicts"]) for way in ways]


def _pair_rows(result: "Check") -> list[dict[str, Any]]:
    return [{k: v for k, v in pair.items() if k != "found"} for pair in result["leaks_by_pair"]]


def _leak_rows(result: "Check") -> list[dict[str, Any]]:
    return [
        {"split": pair["split"], "other_split": pair["other_split"]} | leak
        for pair in result["leaks_by_pair"]
        for leak in pair["found"]
    ]


class Check(Result):
    """What is in a corpus, and what harms it. Each slow part is worked out when first asked for.

    With `fail_on`, `baseline` or `hook`, `findings` has only those that fail the check.
    """

    format = Key[str | None]()
    read_as = Key[list[str]]()
    example = Key[dict[str, str | None] | None]()
    utterances = Key[int]()
    words = Key[int]()
    spans = Key[int]()
    nested = Key[int]()
    slots = Key[int]()
    intents = Key[int]()
    groups = Key[int]()
    splits = Table(*_COUNTS, index="split")
    by_split = Table(*_COUNTS, index="split")
    spans_by_slot = Key[dict[str, int]]()
    by_slot = Table(index="slot", rows=lambda result: _by_label(result.corpus, spans_by_slot))
    repair_counts = Key[dict[str, int]]()
    duplicates = Key[int]()
    conflicts = Table("conflict", "split", "file", "line", "text", "intent", rows=_conflict_rows)
    leaks = Key[dict[str, int]]()
    leaks_by_pair = Table("split", "other_split", rows=_pair_rows)
    leaked = Table("split", "other_split", "kind", "file", "line", "text", rows=_leak_rows)
    test_against_train = Key[dict[str, int | float | list[str]] | None]()
    warnings = Key[list[str]]()
    utterances_by_intent = Key[dict[str, int]]()
    by_intent = Table(index="intent", rows=lambda result: _by_label(result.corpus, intent_counts))
    out_of_scope = Key[list[str]]()
    possibly_out_of_scope = Table("intent", "utterances", "share")
    label_shift = Table("kind", "label", "phrase", "split", "other_split", "p_value", "message")
    unlabelled_stretches = Table("lacks", "split", "utterances", "file", "line", "message")
    findings = Table("kind", "file", "line", "message")

    _shown_tables = ("splits", "by_slot", "by_intent", "leaks_by_pair", "findings")

    def __init__(
        self, checked: CheckedCorpus, gate: running.Outcome | None, notes: Sequence[str]
    ) -> None:
        super().__init__(None, notes, checked.corpus.repairs)
        self._checked, self._gate = checked, gate

    @property
    def corpus(self) -> Corpus:
        return self._checked.corpus

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return not (self._gate and self._gate.failing)

    @cached_property
    def listed(self) -> list[Finding]:
        """The rows of `findings`. A gate prints only these, so it is spared the other figures."""
        return self._gate.failing if self._gate else findings(self._checked, USUAL_KINDS)

    @property
    def summary(self) -> str:
        """The sentence that counts the findings."""
        return summary_of(self.listed, self._gate.excused if self._gate else None)

    @property
    def doubts(self) -> list[str]:
        """A sentence on each large test label that training lacks."""
        return list(sentences_on(self._checked.possibly_out_of_scope))

    def overview(self) -> dict[str, Any]:
        """Return the JSON with no findings and one leak of each kind, which is quicker to make."""
        return health(self._checked, most_listed=1)

    @cached_property
    def _found(self) -> dict[str, Any]:  # type: ignore[override]
        rows = [{k: v for k, v in f._asdict().items() if k != "identity"} for f in self.listed]
        return health(self._checked) | {"findings": rows}

    def _summary(self) -> Iterator[str]:
        yield from self.doubts
        yield ", ".join(f"{self[key]:,} {key}" for key in _COUNTS if self[key]) or "No utterances"
        yield from (f"Read: {how}" for how in self.read_as)
        if self._gate:
            yield f"The check {'passed' if self.passed else 'failed'}."
        yield self.summary
        yield from (f"Warning: {warning}" for warning in self.warnings)
        for key, name in _DOUBTS.items():
            yield from (f"{name}: {row['message']}" for row in self[key][:_MOST_TOLD])
            if len(self[key]) > _MOST_TOLD:
                yield f".{key} has all {len(self[key]):,}."


def check(
    corpus: Data = None,
    *,
    train: Data = None,
    dev: Data = None,
    test: Data = None,
    fail_on: str | Sequence[str] | None = None,
    baseline: Data = None,
    hook: bool = False,
    out_of_scope: str | Sequence[str] | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: Labels = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Check:
    """Tell what is in a corpus and what harms it as a benchmark, as `slotgauge check` does.

    `fail_on` names the kinds of finding that make `passed` false. With a `baseline`, which is an
    earlier corpus or a git revision, only new findings do.
    """
    reading = read_options(format, encoding, labels, columns, keys)
    splits = {"train": train, "dev": dev, "test": test}
    splits = {name: data for name, data in splits.items() if data is not None}
    if (corpus is None) == (not splits):
        raise SlotgaugeError("Give a corpus's files, or else --train and --test.")
    given, named = _given(splits or corpus, reading), as_names(out_of_scope)
    with collected_notes() as notes:
        if fail_on or hook or baseline is not None:
            kinds = [fail_on] if isinstance(fail_on, str) else fail_on or []
            earlier = _baseline(baseline, reading)
            gate = running.run(given, reading, kinds, earlier, hook, named, notes)
            return Check(gate.checked, gate, notes)
        read = given if isinstance(given, Corpus) else read_by_split(given, reading)
        require_names_found(named, intent_counts(read.utterances) if named else ())
        notes += running.notes_on_what_was_not_seen(read, USUAL_KINDS)
        return Check(CheckedCorpus(replace(read, out_of_scope=named)), None, notes)


def _given(data: Data, reading: ReadOptions) -> Given | Corpus:
    """Files stay unread, since a gate may look beside them and at their history."""
    if paths := paths_in(data):
        return {None: paths}
    if is_by_split(data) and all(map(paths_in, data.values())):
        return dict[str | None, list[Path]](files_by_split(data, reading)[0].items())
    return read_given(data, "corpus", reading)


def _baseline(data: Data, reading: ReadOptions) -> Sequence[str] | Corpus:
    if data is None:
        return []
    if paths_in(data):  # as it was spelt: `./main` is a path, and `main` may be a revision
        return [fspath(name) for name in (data if isinstance(data, list | tuple) else [data])]
    return read_given(data, "baseline", reading)
