"""What new splits hold, and what their test split can show."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from slotgauge._checks.health import counts
from slotgauge._checks.splitting.bundles import values_in
from slotgauge._checks.splitting.splits import spans_to_detect
from slotgauge._model.corpus import Utterance, slots_in
from slotgauge._model.intents import intent_counts

_FEWEST_DUE = 5  # a test split may fairly lack a rarer label


def summary(
    utterances: Sequence[Utterance],
    splits: Sequence[str | None],
    shares: Mapping[str, float],
    gap: float,
) -> dict[str, Any]:
    """`splits` has each utterance's split, or None if it is left out. Shares are percentages."""
    parts = {
        name: [u for u, s in zip(utterances, splits, strict=True) if s == name] for name in shares
    }
    kept, slots = len(splits) - splits.count(None), slots_in(utterances)
    seen = {value for utterance in parts["train"] for value in values_in(utterance, slots)}
    unseen = [value not in seen for u in parts["test"] for value in values_in(u, slots)]
    return {
        "splits": {
            name: {"share": 100 * len(part) / kept, **counts(part)} for name, part in parts.items()
        },
        "left_out": splits.count(None),
        "smaller_than_asked": [
            name for name, part in parts.items() if len(part) < 0.8 * shares[name] * kept
        ],
        "untested_labels": _common_but_untested(utterances, parts["test"], shares["test"]),
        "unseen_value_share": 100 * sum(unseen) / len(unseen) if unseen else None,
        "power": list(_power(utterances, parts["test"], gap)),
    }


def _common_but_untested(
    utterances: Sequence[Utterance], test: Sequence[Utterance], share: float
) -> list[str]:
    def labels_in(part: Sequence[Utterance]) -> Counter[str]:
        slots = Counter(span.slot for utterance in part for span in utterance.spans)
        return slots + Counter(utterance.intent for utterance in part if utterance.intent)

    common = {label for label, n in labels_in(utterances).items() if n * share >= _FEWEST_DUE}
    return sorted(common - labels_in(test).keys())


def _power(
    utterances: Sequence[Utterance], test: Sequence[Utterance], gap: float
) -> Iterator[dict[str, Any]]:
    needs = {}
    if any(utterance.spans for utterance in utterances):
        # Leaving utterances out can make spans denser in the test split than in the corpus.
        like = test if any(utterance.spans for utterance in test) else utterances
        spans_in_each = sum(len(utterance.spans) for utterance in like) / len(like)
        needs["F1"] = round(spans_to_detect(gap, utterances) / spans_in_each)
    if len(intent_counts(utterances)) > 1:
        needs["intent accuracy"] = spans_to_detect(gap, [replace(u, spans=()) for u in utterances])
    for measure, needed in needs.items():
        least = gap * (needed / len(test)) ** 0.5
        yield {"measure": measure, "gap": gap, "utterances_needed": needed, "least_gap": least}
