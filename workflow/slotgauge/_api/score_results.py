"""What `score` and `compare` return. docs/scoring.md explains the keys."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from slotgauge._api.result import Key, Result, Table
from slotgauge._api.showing import Row, Section, figure
from slotgauge._model.corpus import Repair
from slotgauge._scoring.error_list import COLUMNS
from slotgauge._scoring.rejection import IN_SCOPE, PRECISION, RECALL, SHARES
from slotgauge._scoring.unknown_labels import sentences_on

REJECTION = {
    IN_SCOPE: "accuracy in scope",
    RECALL: "recall of rejection",
    PRECISION: "precision of rejection",
}
_MOST_NAMED = 8
_SCORES = ("precision", "recall", "f1", "correct", "predicted", "reference")
_TESTS = ("model", "other", "gap", "gap_low", "gap_high", "p_holm", "significant")
_RANKED = ("model", "precision", "recall", "f1", "f1_low", "f1_high", "runs", "failed")


class _Scored(Result):
    """`error_list` has the rows of `--errors`. They are worked out only when asked for."""

    matched_by = Key[str]()
    distinct = Key[str | None]()
    failed = Key[int]()
    out_of_scope = Key[list[str] | None]()
    possibly_out_of_scope = Table("intent", "utterances", "share")
    error_list = Table(*COLUMNS, rows=lambda result: result._error_rows())

    def __init__(
        self,
        found: Mapping[str, Any],
        notes: Iterable[str],
        repairs: Iterable[Repair],
        error_rows: Callable[[], list[Row]],
    ) -> None:
        super().__init__(found, notes, repairs)
        self._error_rows = error_rows


class Scores(_Scored):
    """One system's scores, in percent. Those of spans are None for a file of intents alone."""

    precision = Key[float]()
    recall = Key[float]()
    f1 = Key[float]()
    correct = Key[int]()
    predicted = Key[int]()
    reference = Key[int]()
    macro_f1 = Key[float]()
    by_slot = Table(*_SCORES, index="slot")
    errors = Key[dict[str, int]]()
    matching = Table("precision", "recall", "f1", index="scheme")
    confusion = Table("slot", "predicted", "kind", "spans")
    invented_types = Key[dict[str, int]]()
    not_in_text = Key[int]()
    seen_spans = Key[int | None]()
    seen_recall = Key[float | None]()
    unseen_spans = Key[int | None]()
    unseen_recall = Key[float | None]()
    inner_spans = Key[int | None]()
    inner_recall = Key[float | None]()
    unit = Key[str | None]()
    units = Key[int | None]()
    f1_low = Key[float | None]()
    f1_high = Key[float | None]()
    intent_accuracy = Key[float | None]()
    intent_accuracy_low = Key[float | None]()
    intent_accuracy_high = Key[float | None]()
    intent_macro_f1 = Key[float | None]()
    frame_accuracy = Key[float | None]()
    intent_utterances = Key[int | None]()
    by_intent = Table(*_SCORES, index="intent")
    intent_confusion = Table("intent", "predicted", "utterances", "example", "file", "line")
    out_of_scope_utterances = Key[int | None]()
    rejected = Key[int | None]()
    in_scope_accuracy = Key[float | None]()
    in_scope_accuracy_low = Key[float | None]()
    in_scope_accuracy_high = Key[float | None]()
    out_of_scope_recall = Key[float | None]()
    out_of_scope_recall_low = Key[float | None]()
    out_of_scope_recall_high = Key[float | None]()
    out_of_scope_precision = Key[float | None]()
    out_of_scope_precision_low = Key[float | None]()
    out_of_scope_precision_high = Key[float | None]()
    out_of_scope_auroc = Key[float | None]()
    out_of_scope_auroc_low = Key[float | None]()
    out_of_scope_auroc_high = Key[float | None]()
    thresholds = Table("threshold", *SHARES, "rejected")

    _shown_tables = ("by_slot", "by_intent", "thresholds")

    def _summary(self) -> Iterator[str]:
        yield from doubts(self)
        if self["f1"] is not None:
            yield (
                f"F1 is {figure(self, 'f1')}, with precision {self.precision:.1f} and recall "
                f"{self.recall:.1f}, on {self.reference:,} {self.matched_by}."
            )
            yield errors_by_kind(self)
            yield from errors_apart(self)
        if self.intent_accuracy is not None:
            accuracy = figure(self, "intent_accuracy")
            yield f"Intent accuracy is {accuracy}, on {self.intent_utterances:,} utterances."
        if "rejected" in self:
            yield on_the_scope(self, self["out_of_scope_utterances"])
            shares = (
                f"{name} is {figure(self, key)}"
                for key, name in REJECTION.items()
                if self[key] is not None
            )
            yield f"With {self.rejected:,} rejected, {', '.join(shares)}."
        yield from way_of_matching(self)
        yield from failures(self)


class Comparison(_Scored):
    """Several systems, best first, and a paired test for each two."""

    systems = Table(*_RANKED, rows=lambda result: _without_details(result["systems"]))
    comparisons = Table(*_TESTS)
    intents = Table("model", "accuracy", "accuracy_low", "accuracy_high")
    intent_comparisons = Table(*_TESTS)
    other_intents = Table("model", "accuracy", "accuracy_low", "accuracy_high")
    other_intent_comparisons = Table(*_TESTS)
    in_scope_comparisons = Table(*_TESTS)
    equal_rejection = Table("model", "rejected", *SHARES)
    equal_rejection_comparisons = Table(*_TESTS)
    unit = Key[str]()
    units = Key[int]()

    @property
    def details(self) -> dict[str, Scores]:
        """Each system's scores in full. Of several runs, they are those of the most typical."""
        return {
            row["model"]: Scores(row["details"], (), (), partial(self._errors_of, row["model"]))
            for row in self["systems"]
        }

    def _errors_of(self, system: str) -> list[Row]:
        return [row for row in self._error_rows() if row["system"] == system]

    def _summary(self) -> Iterator[str]:
        yield from doubts(self)
        if "out_of_scope" in self:
            yield on_the_scope(self, self["intents"][0]["out_of_scope_utterances"])
        yield f"In brackets are 95% intervals, which rest on {self.units:,} {self.unit}s."
        yield from way_of_matching(self)

    def _sections(self) -> list[Section]:
        tables = {
            "systems": [_only(_RANKED, row) for row in self["systems"] if row["f1"] is not None],
            "comparisons": [_only(_TESTS, row) for row in self["comparisons"]],
            "intents": self["intents"],
            **{name: self.get(name, []) for name in ("equal_rejection", "other_intents")},
            **{name: [_only(_TESTS, row) for row in rows] for name, rows in leads(self).items()},
        }
        return [Section(name, rows) for name, rows in tables.items() if rows]


def leads(found: Mapping[str, Any]) -> dict[str, list[Row]]:
    """Return the tests of intents that are fair to show, under their keys.

    A pair's lead as they answered is shown only where nothing fairer is known.
    """
    if "other_intents" in found:
        return {"other_intent_comparisons": found["other_intent_comparisons"]}
    equal = {row["model"] for row in found.get("equal_rejection", ())}
    return {"equal_rejection_comparisons": found.get("equal_rejection_comparisons", [])} | {
        name: [row for row in found.get(name, ()) if not equal >= {row["model"], row["other"]}]
        for name in ("intent_comparisons", "in_scope_comparisons")
    }


def doubts(found: Mapping[str, Any]) -> Iterable[str]:
    return sentences_on(found.get("possibly_out_of_scope", ()))


def on_the_scope(found: Mapping[str, Any], utterances: int) -> str:
    if not utterances:
        return "No utterance of the reference is out of scope, so every rejection is an error."
    return (
        f"Out of scope: {utterances:,} utterances, labelled {' or '.join(found['out_of_scope'])}."
    )


def way_of_matching(found: Mapping[str, Any]) -> Iterator[str]:
    if found["matched_by"] == "values":
        once = f" Each distinct value counts once for its {found['distinct']}."
        yield "Matched by values: a slot and its text, wherever they stand." + (
            once if found["distinct"] else ""
        )


def errors_by_kind(card: Mapping[str, Any]) -> str:
    kinds = (f"{count:,} {kind.replace('_', ' ')}" for kind, count in card["errors"].items())
    return f"Errors: {', '.join(kinds)}"


def errors_apart(card: Mapping[str, Any]) -> Iterator[str]:
    if invented := Counter(card["invented_types"]):
        named = ", ".join(
            f"{slot} ({count:,})" for slot, count in invented.most_common(_MOST_NAMED)
        )
        more = f" and {len(invented) - _MOST_NAMED:,} more" if len(invented) > _MOST_NAMED else ""
        yield f"Invented types, counted as false: {named}{more}"
    if card["not_in_text"]:
        yield f"Values that are not in the text, counted as false: {card['not_in_text']:,}"


def failures(card: Mapping[str, Any]) -> Iterator[str]:
    if card["failed"]:
        yield f"Utterances whose answer failed, scored as empty: {card['failed']:,}"


def _only(columns: Iterable[str], row: Row) -> Row:
    return {column: row[column] for column in columns}


def _without_details(rows: Iterable[Row]) -> list[Row]:
    return [{key: value for key, value in row.items() if key != "details"} for row in rows]
