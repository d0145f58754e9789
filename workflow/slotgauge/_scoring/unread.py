"""Utterances that an annotator never read, which an export shows as having no label."""

from collections.abc import Collection, Mapping, Sequence

from slotgauge._model.corpus import Utterance, unspaced

_FEWEST_PASSED_OVER = 10
_TOO_UNLIKELY = 0.001


def parts_read(annotators: Mapping[str, Sequence[Utterance]]) -> dict[str, slice]:
    """Return the part of each one's utterances from where they began to where they stopped."""
    labelled = {
        name: {unspaced(utterance.text) for utterance in own if _has_labels(utterance)}
        for name, own in annotators.items()
    }
    return {
        name: _part_read(own, set[str]().union(*(v for k, v in labelled.items() if k != name)))
        for name, own in annotators.items()
    }


def _part_read(own: Sequence[Utterance], labelled_by_others: Collection[str]) -> slice:
    """An end with no label was not read if, by the rest, so many misses in a row are no chance."""
    with_labels = [number for number, utterance in enumerate(own) if _has_labels(utterance)]
    if not with_labels:
        return slice(0, len(own))
    start, stop = with_labels[0], with_labels[-1] + 1
    is_missed = [unspaced(u.text) in labelled_by_others and not _has_labels(u) for u in own]
    misses = sum(is_missed[start:stop])
    chance_of_a_miss = (misses + 1) / (misses + len(with_labels) + 2)

    def is_unread(missed: int) -> bool:
        return missed >= _FEWEST_PASSED_OVER and chance_of_a_miss**missed < _TOO_UNLIKELY

    return slice(
        start if is_unread(sum(is_missed[:start])) else 0,
        stop if is_unread(sum(is_missed[stop:])) else len(own),
    )


def _has_labels(utterance: Utterance) -> bool:
    return bool(utterance.spans or utterance.intent)
