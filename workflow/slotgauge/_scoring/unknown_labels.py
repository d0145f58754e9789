"""Large labels that training or a system lacks. They may mean out of scope by another name."""

from collections.abc import Iterable, Mapping, Sequence
from shlex import quote
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._model.outputs import SystemOutput, Systems
from slotgauge._model.scope import Scope, large_unknown_labels
from slotgauge._scoring.scores import percent


def possibly_out_of_scope(
    test: Sequence[Utterance], train: Sequence[Utterance], systems: Systems, scope: Scope
) -> list[dict[str, Any]]:
    """Return a row for each such label, with its count and who lacks it."""
    if scope.is_settled:
        return []
    counts, trained = intent_counts(test), intent_counts(train)
    untrained = large_unknown_labels(test, trained, scope) if trained else {}
    lacked = {name: _never_given(test, runs, scope) for name, runs in systems.items()}
    return [
        {"intent": label, "utterances": count, "share": percent(count, counts.total())}
        | {"missing_from_training": label in untrained}
        | {"never_given_by": [name for name, its in lacked.items() if label in its]}
        for label, count in counts.most_common()
        if label in untrained or any(label in its for its in lacked.values())
    ]


def sentences_on(rows: Iterable[Mapping[str, Any]]) -> Iterable[str]:
    for row in rows:
        systems = row["never_given_by"]
        lack = (
            f"{systems[0]} never gives"
            if len(systems) == 1
            else f"{len(systems)} systems never give"
        )
        lack = "training has no example of" if row["missing_from_training"] else lack
        yield (
            f"{row['intent']} labels {row['utterances']:,} test utterances ({row['share']:.0f}%), "
            f"and {lack} it. If it means out of scope, give --out-of-scope {quote(row['intent'])}."
        )


def _never_given(
    test: Sequence[Utterance], runs: Sequence[SystemOutput], scope: Scope
) -> Iterable[str]:
    """A system that lacks most of the labels is just weak, or has other names for them."""
    given = {intent for run in runs for intent in run.intents or ()}
    labels = intent_counts(test)
    found = large_unknown_labels(test, given, scope)
    return found if len(found) == 1 and 2 * len(given & labels.keys()) >= len(labels) > 2 else ()
