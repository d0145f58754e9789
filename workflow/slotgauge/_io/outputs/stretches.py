"""The runs of a reference's utterances that one row of an output may be about."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby

from slotgauge._io.decoding.identity import has_made_id
from slotgauge._model.corpus import Utterance

NO_ROW = "utterance with no row, scored as empty"
REPEATED_ID = "row whose id comes again, left out"


def runs_of_equals(keys: Iterable[Hashable]) -> list[range]:
    runs: list[range] = []
    for _, run in groupby(keys):
        start = runs[-1].stop if runs else 0
        runs.append(range(start, start + len(list(run))))
    return runs


def records_of(reference: Sequence[Utterance]) -> list[range]:
    """A long text is one record, but several utterances."""
    return runs_of_equals(
        (u.origin.file, u.origin.record) if u.origin else number
        for number, u in enumerate(reference)
    )


def text_of(reference: Sequence[Utterance], stretch: range) -> str:
    """A record's sentences keep their places in it, so that offsets into the record still hold."""
    text = ""
    for utterance in (reference[number] for number in stretch):
        start = utterance.origin.start if utterance.origin else 0
        is_of_one_record = start >= len(text) and (len(stretch) > 1)
        text = (text.ljust(start) if is_of_one_record else text and f"{text} ") + utterance.text
    return text


def own_id(utterance: Utterance) -> str | None:
    """Return the id that its file gives it."""
    return None if has_made_id(utterance) else str(utterance.id).partition("~")[0]
