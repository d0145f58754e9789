"""What `score` finds of rejection, as text for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slotgauge._api.score_results import on_the_scope
from slotgauge._scoring.rejection import AUROC, IN_SCOPE, PRECISION, RECALL, THRESHOLDS

Card = Mapping[str, Any]

_HEADS = {IN_SCOPE: "in scope", RECALL: "recall", PRECISION: "precision", AUROC: "AUROC"}
_SHARES = (IN_SCOPE, RECALL, PRECISION)
_KEY = "`in scope` is the accuracy on the rest. Recall and precision are those of rejection."
_NO_CHOICE = "The best threshold here would flatter the system, so choose one on other data."


def rejection_of_one(card: Card) -> Iterator[str]:
    yield from [on_the_scope(card, card["out_of_scope_utterances"]), _KEY]
    yield from _table([card], (*_SHARES, AUROC, "rejected"))
    if curve := card["thresholds"]:
        yield from ["", *_table(curve, ("threshold", "accuracy", *_SHARES, "rejected"))]
        yield from [*_on_its_own_rejections(curve, "The system"), _NO_CHOICE]


def rejection_of_several(found: Card) -> Iterator[str]:
    rows = found["intents"]
    yield from [on_the_scope(found, rows[0]["out_of_scope_utterances"]), _KEY]
    yield from _table(rows, (*_SHARES, AUROC, "rejected"), with_interval=IN_SCOPE)
    details = {row["model"]: row["details"] for row in found["systems"]}
    curves = {r["model"]: its for r in rows if (its := details[r["model"]].get("thresholds"))}
    if curves:
        yield "\nAccuracy at each threshold (--json has the other figures)"
        yield "".join(f"{threshold:6.2f}" for threshold in THRESHOLDS) + "  system"
        for name, curve in curves.items():
            yield "".join(f"{row['accuracy']:6.1f}" for row in curve) + f"  {name}"
        for name, curve in curves.items():
            yield from _on_its_own_rejections(curve, name)
        yield _NO_CHOICE


def at_equal_rejection(found: Card) -> Iterator[str]:
    rows = found["equal_rejection"]
    if count := rows[0]["rejected"]:
        yield f"At equal rejection: each rejects {count:,}, by adding its least confident answers"
        yield from _table(rows, ("accuracy", *_SHARES), with_interval="accuracy")
    else:
        yield "No system rejects anything, so these leads come from utterances in scope alone."


def _on_its_own_rejections(curve: Sequence[Card], name: str) -> Iterator[str]:
    if count := curve[0]["rejected"]:
        yield f"{name} rejected {count:,} itself, which no lower threshold can undo."


def _table(rows: Sequence[Card], keys: Sequence[str], with_interval: str = "") -> Iterator[str]:
    heads = (
        f"{_HEADS.get(key, key):>10}" + "    95% interval" * (key == with_interval) for key in keys
    )
    yield "".join(heads) + "  system" * ("model" in rows[0])
    for row in rows:
        cells = (
            f"{_cell(row, key):>10}" + _interval(row, key) * (key == with_interval) for key in keys
        )
        yield "".join(cells) + (f"  {row['model']}" if "model" in row else "")


def _cell(row: Card, key: str) -> str:
    digits = {"rejected": 0, AUROC: 3}.get(key, 2)
    return "-" if row[key] is None else f"{row[key]:.{digits}f}"


def _interval(row: Card, key: str) -> str:
    is_known = row.get(f"{key}_low") is not None
    return (
        f"{_cell(row, f'{key}_low')} to {_cell(row, f'{key}_high')}" if is_known else "-"
    ).rjust(16)
