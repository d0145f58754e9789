"""What can be said of a corpus without training: its counts, and what harms it as a benchmark."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.fragments import are_fragments
from slotgauge._checks.leaks import GROUP, KINDS, Leak, count_by_kind, described
from slotgauge._model.copies import copy_key, repeat_count
from slotgauge._model.corpus import SPLITS, Utterance, slots_in
from slotgauge._model.intents import intent_counts
from slotgauge._model.scope import Scope
from slotgauge._model.spans import inner_spans
from slotgauge._scoring.scores import percent
from slotgauge._scoring.values import spans_by_slot


def health(checked: CheckedCorpus, most_listed: int | None = None) -> dict[str, Any]:
    """`most_listed` limits the leaks of each kind that are listed, though all are counted."""
    corpus, utterances = checked.corpus, checked.corpus.utterances
    parts = {name: part for name in SPLITS if (part := corpus.split(name))}
    splits = {name: counts(part) for name, part in parts.items()}
    train, test = parts.get("train"), parts.get("test")
    return {
        "format": corpus.format,
        **counts(utterances),
        "splits": splits,
        "by_split": {name: splits[name] | _by_label(part) for name, part in parts.items()},
        **_by_label(utterances),
        "out_of_scope": list(checked.scope.labels),
        "possibly_out_of_scope": checked.possibly_out_of_scope,
        "label_shift": [one._asdict() | {"message": str(one)} for one in checked.shifts],
        "unlabelled_stretches": [s._asdict() | {"message": str(s)} for s in checked.stretches],
        "repair_counts": dict(Counter(repair.kind for repair in corpus.repairs)),
        "repairs": [repair._asdict() for repair in corpus.repairs],
        "duplicates": repeat_count(utterances),
        "conflicts": _conflicts(checked),
        **_leaks(checked, most_listed),
        "test_against_train": _test_against_train(train, test, checked.scope)
        if train and test
        else None,
        "warnings": [*corpus.warnings, *checked.doubtful_slots],
        "read_as": list(corpus.read_as),
        "example": _example(utterances),
    }


def counts(utterances: Sequence[Utterance]) -> dict[str, int]:
    return {
        "utterances": len(utterances),
        "words": sum(len(utterance.words) for utterance in utterances),
        "spans": sum(len(utterance.spans) for utterance in utterances),
        "nested": sum(len(inner_spans(u.spans)) for u in utterances if len(u.spans) > 1),
        "slots": len(slots_in(utterances)),
        "intents": len(intent_counts(utterances)),
        "groups": len({(u.split, u.group) for u in utterances if u.group}),
    }


def _by_label(utterances: Sequence[Utterance]) -> dict[str, dict[str, int]]:
    return {
        "spans_by_slot": dict(spans_by_slot(utterances).most_common()),
        "utterances_by_intent": dict(intent_counts(utterances).most_common()),
    }


def _example(utterances: Sequence[Utterance]) -> dict[str, Any] | None:
    """The first utterance with a span shows best whether the right fields were read."""
    if not utterances:
        return None
    shown = next((utterance for utterance in utterances if utterance.spans), utterances[0])
    return {"place": str(shown.origin), "text": str(shown), "intent": shown.intent}


def _conflicts(checked: CheckedCorpus) -> list[list[dict[str, Any]]]:
    return [
        [
            {"split": u.split, "line": u.line, "text": str(u), "intent": u.intent}
            | {"file": u.origin and u.origin.file}
            for u in ways
        ]
        for ways in checked.conflicts
    ]


def _leaks(checked: CheckedCorpus, most_listed: int | None) -> dict[str, Any]:
    """`leaks` counts each test utterance once, under the closest kind in any earlier split."""
    by_pair, pairs = checked.leaks, []
    for (later, earlier), leaks in by_pair.items():
        utterances = checked.corpus.split(later)
        found = [
            described(kind, utterances[leak.number], leak.source)
            for kind in KINDS
            for leak in [leak for leak in leaks if leak.kind == kind][:most_listed]
        ]
        pairs.append(
            {"split": later, "other_split": earlier, **count_by_kind(leaks), "found": found}
        )
    of_test = [leak for (later, _), leaks in by_pair.items() if later == "test" for leak in leaks]
    closest: dict[tuple[int, bool], Leak] = {}
    for leak in sorted(of_test, key=lambda leak: KINDS.index(leak.kind)):
        closest.setdefault((leak.number, leak.kind == GROUP), leak)
    return {"leaks": count_by_kind(closest.values()), "leaks_by_pair": pairs}


def _test_against_train(
    train: Sequence[Utterance], test: Sequence[Utterance], scope: Scope
) -> dict[str, Any]:
    untrained = intent_counts(test).keys() - intent_counts(train)
    texts, vocabulary = set(map(copy_key, train)), {word for u in train for word in u.words}
    unseen = [word not in vocabulary for utterance in test for word in utterance.words]
    whole = [u for u, is_cut in zip(test, are_fragments(test), strict=True) if not is_cut]
    return {
        "also_in_training": sum(copy_key(utterance) in texts for utterance in whole),
        "slots_missing_from_training": sorted({*slots_in(test)} - {*slots_in(train)}),
        "intents_missing_from_training": sorted(untrained.difference(scope.labels)),
        "unseen_word_share": percent(sum(unseen), len(unseen)),
    }
