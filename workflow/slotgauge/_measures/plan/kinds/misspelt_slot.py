"""A slot that is written in two ways."""

from collections.abc import Iterator
from dataclasses import replace

from slotgauge._checks.slot_names import intended_names
from slotgauge._measures.phrases import listed
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.corpus import Utterance
from slotgauge._scoring.scores import F1, percent
from slotgauge._scoring.values import spans_by_slot

KIND = "misspelt slot"


def steps(case: Case) -> Iterator[Step]:
    """At stake is the share of all spans that have the rarer name."""
    utterances = case.corpus.utterances
    if not (intended := intended_names(utterances)):
        return

    def renamed(utterance: Utterance) -> Utterance:
        spans = (span._replace(slot=intended.get(span.slot, span.slot)) for span in utterance.spans)
        return replace(utterance, spans=tuple(spans))

    counts = spans_by_slot(utterances)
    slips = sorted(intended, key=lambda slot: -counts[slot])
    pairs = [
        f"{one} ({counts[one]:,}) for {intended[one]} ({counts[intended[one]]:,})" for one in slips
    ]
    if case.on_spans:
        case.on_spans.explain(lambda mistake: not intended.keys().isdisjoint(mistake[1:3]))
    yield Step(
        KIND,
        f"Rename {slips[0]} to {intended[slips[0]]}",
        f"A label's name looks like a slip: {listed(pairs)}.",
        "If they mean the same, write the commoner name.",
        [Example(u, renamed(u)) for u in utterances if any(s.slot in intended for s in u.spans)],
        slips,
        F1,
        percent(sum(counts[slot] for slot in slips), counts.total()),
    )
