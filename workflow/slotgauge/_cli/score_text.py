"""What `score` finds, as text for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slotgauge._api.score_results import (
    REJECTION,
    doubts,
    errors_apart,
    errors_by_kind,
    failures,
    leads,
    way_of_matching,
)
from slotgauge._cli.rejection_text import at_equal_rejection, rejection_of_one, rejection_of_several
from slotgauge._measures.phrases import counted

Card = Mapping[str, Any]

_MEASURES = ("precision", "recall", "f1")
_CONFUSIONS_SHOWN = 5


def one_system(card: Card) -> Iterator[str]:
    yield from _first(card)
    has_intents = card["intent_accuracy"] is not None
    if card["f1"] is not None:
        known = {k: row for k, row in card["by_slot"].items() if k not in card["invented_types"]}
        yield from _table({**known, "(all)": card}, card["matched_by"], "slot")
        yield from ["", *way_of_matching(card), *_on_spans(card), *([""] if has_intents else [])]
    if has_intents:
        yield from _table(card["by_intent"], "examples", "intent")
        yield from ["", *_on_intents(card)]
    if "rejected" in card:
        yield from ["", *rejection_of_one(card)]
    yield from failures(card)
    if "unit" in card:
        yield from _intervals(card)


def several_systems(found: Card) -> Iterator[str]:
    yield from _first(found)
    if taggers := [row for row in found["systems"] if row["f1"] is not None]:
        yield from [*_ranked(taggers, _MEASURES, "f1"), *way_of_matching(found)]
        yield from ["", *_error_kinds(taggers), "", *_leads(found["comparisons"])]
        yield from [""] if found["intents"] else []
    if found["intents"]:
        yield from ["Intents", *_ranked(found["intents"], ("macro_f1", "accuracy"), "accuracy")]
        if "out_of_scope" in found:
            yield from ["", *rejection_of_several(found)]
        yield from _leads_on_intents(found)
    for row in found["systems"]:
        apart = [*errors_apart(row["details"]), *failures(row)]
        yield from (f"{row['model']}: {line}" for line in apart)
    yield f"Intervals and tests rest on {_units(found)}."
    if len(found["systems"]) > 2:
        yield "The leads' intervals and p-values have Holm's correction."


def _first(found: Card) -> Iterator[str]:
    yield from (f"{sentence}\n" for sentence in doubts(found))


def _leads_on_intents(found: Card) -> Iterator[str]:
    tests = leads(found)
    if rest := found.get("other_intents"):
        labels = " and ".join(row["intent"] for row in found["possibly_out_of_scope"])
        yield f"\nWithout {labels} (`--out-of-scope no` compares on every utterance)"
        yield from [*_ranked(rest, ("accuracy",), "accuracy"), ""]
        yield from _leads(tests["other_intent_comparisons"])
        return
    if equal := tests["equal_rejection_comparisons"]:
        yield from ["", *at_equal_rejection(found), "", *_leads(equal)]
    if "out_of_scope" not in found:
        yield from ["", *_leads(tests["intent_comparisons"])]
    elif tests["intent_comparisons"]:
        yield "\nFor lack of confidences, these cannot be made to reject equally."
        yield "As they answered, where a lead may come from rejecting more or less:"
        yield from _leads(tests["intent_comparisons"])
        if tests["in_scope_comparisons"] and found["intents"][0]["out_of_scope_utterances"]:
            yield "In scope alone, where a rejection counts as wrong:"
            yield from _leads(tests["in_scope_comparisons"])


def _units(found: Card) -> str:
    """Copies of an utterance are one unit."""
    return counted(found["units"], "group" if found["unit"] == "group" else "different utterance")


def _intervals(card: Card) -> Iterator[str]:
    names = {"f1": "F1"} if "f1_low" in card else {}
    names |= {"intent_accuracy": "intent accuracy"} if "intent_accuracy_low" in card else {}
    names |= {key: name for key, name in REJECTION.items() if card.get(key) is not None}
    for key, name in names.items():
        interval = f"{card[f'{key}_low']:.2f} to {card[f'{key}_high']:.2f}"
        yield f"95% interval of {name}, on {_units(card)}: {interval}"


def _table(rows: Mapping[str, Card], count: str, label: str) -> Iterator[str]:
    yield "".join(f"{name:>10}" for name in (*_MEASURES, count)) + f"  {label}"
    for name, figures in rows.items():
        cells = "".join(f"{figures[measure]:10.2f}" for measure in _MEASURES)
        yield f"{cells}{figures['reference']:10}  {name}"


def _on_spans(card: Card) -> Iterator[str]:
    schemes = (f"{scheme} {scores['f1']:.2f}" for scheme, scores in card["matching"].items())
    yield f"Macro F1: {card['macro_f1']:.2f}"
    yield errors_by_kind(card)
    yield from errors_apart(card)
    yield f"F1 by way of matching: {', '.join(schemes)}"
    for kind in ("seen", "unseen"):
        if spans := card.get(f"{kind}_spans"):
            yield f"Recall on {spans:,} values {kind} in training: {card[f'{kind}_recall']:.2f}"
    if spans := card.get("inner_spans"):
        yield f"Recall on {spans:,} spans inside a longer one: {card['inner_recall']:.2f}"
    confused = [cell for cell in card["confusion"] if cell["kind"] in ("wrong_slot", "wrong_both")]
    yield from _confused(confused, "slot", "spans")


def _on_intents(card: Card) -> Iterator[str]:
    yield (
        f"Intent accuracy: {card['intent_accuracy']:.2f} on {card['intent_utterances']:,} "
        f"utterances, macro F1 {card['intent_macro_f1']:.2f}"
    )
    if card["reference"]:
        yield f"Utterances with the intent and every slot right: {card['frame_accuracy']:.2f}%"
    yield from _confused(card["intent_confusion"], "intent", "utterances")


def _confused(cells: Sequence[Card], label: str, count: str) -> Iterator[str]:
    totals: dict[tuple[str, str], int] = {}
    for cell in cells:
        pair = cell[label], cell["predicted"]
        totals[pair] = totals.get(pair, 0) + cell[count]
    commonest = sorted(totals, key=lambda pair: -totals[pair])[:_CONFUSIONS_SHOWN]
    if commonest:
        pairs = ", ".join(
            f"{right} for {said} ({totals[right, said]})" for right, said in commonest
        )
        more = " (--json lists all)" if len(totals) > len(commonest) else ""
        yield f"Mistaken most often: {pairs}{more}"


def _ranked(rows: Sequence[Card], measures: Sequence[str], main: str) -> Iterator[str]:
    yield "".join(f"{name:>10}" for name in measures) + "    95% interval  runs     sd  system"
    for row in rows:
        cells = "".join(f"{row[name]:10.2f}" for name in measures)
        interval = f"{row[f'{main}_low']:.2f} to {row[f'{main}_high']:.2f}"
        spread = "-" if row[f"{main}_sd"] is None else f"{row[f'{main}_sd']:.2f}"
        yield f"{cells}{interval:>16}{row['runs']:6}{spread:>7}  {row['model']}"


def _error_kinds(systems: Sequence[Card]) -> Iterator[str]:
    kinds = {kind: f"  {kind.replace('_', ' ')}" for kind in systems[0]["details"]["errors"]}
    yield "  macro F1" + "".join(kinds.values()) + "  system"
    for row in systems:
        details = row["details"]
        cells = "".join(f"{details['errors'][kind]:{len(head)}}" for kind, head in kinds.items())
        yield f"{details['macro_f1']:10.2f}{cells}  {row['model']}"


def _leads(comparisons: Sequence[Card]) -> Iterator[str]:
    for row in comparisons:
        p_value = "p < 0.0001" if row["p_holm"] < 0.0001 else f"p = {row['p_holm']:.2g}"
        reading = "more than chance" if row["significant"] else "could be chance"
        yield (
            f"{row['model']} leads {row['other']} by {row['gap']:.2f} ({row['gap_low']:.2f} to "
            f"{row['gap_high']:.2f}): {reading} ({p_value})"
        )
