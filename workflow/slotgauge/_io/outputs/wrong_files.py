"""Reasons to refuse an output once it is read. Only these look at the reference's labels."""

import re
from collections.abc import Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.quotes import bare
from slotgauge._io.outputs.passages import Passage
from slotgauge._io.outputs.stretches import NO_ROW, records_of, runs_of_equals
from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.outputs import SystemOutput

_FEWEST_VALUES_JUDGED = 3
_LEAST_SHARE_IN_THE_TEXT = 0.25


def refuse_wrong_file(
    path: Path,
    corpus: Corpus,
    reference: Sequence[Utterance],
    passages: Sequence[Passage],
    output: SystemOutput,
) -> None:
    if output.failed:
        _refuse_failures(path, passages)
    if not (passages and passages[0].has_own_text):
        _refuse_other_texts(reference, passages)
    known = set(slots_in(corpus.utterances))
    for passage in (passage for passage in passages if passage.as_read is None):
        for slot in passage.slots:
            if re.fullmatch(r"LABEL_\d+", slot) and slot not in known:
                raise SlotgaugeError(
                    f"{passage.file}:{passage.entry.line}: the tag {slot!r} is a number, and "
                    "nothing names it. Give --labels with a file or the names in order "
                    "(O,B-city,I-city)."
                )


def repeats(reference: Sequence[Utterance], output: SystemOutput) -> bool:
    """Whether an output has just the reference's spans or, if it gives values, its values."""
    if output.values is None:
        return all(output.has_spans_of(reference))
    return all(
        {(slot, bare(text)) for n in row for slot, text in output.values[n]}
        == {(slot, bare(text)) for n in row for slot, text in _values_of(reference[n])}
        for row in (runs_of_equals(output.rows) if output.rows else records_of(reference))
    )


def _values_of(u: Utterance) -> Sequence[tuple[str, str]]:
    if u.values is not None:
        return u.values
    return [(span.slot, "".join(u.words[n] for n in span.positions)) for span in u.spans]


def _refuse_failures(path: Path, passages: Sequence[Passage]) -> None:
    failures = [(passage, passage.failure) for passage in passages if passage.failure]
    if 2 * len(failures) <= len(passages):
        return
    unreadable = [(passage, why) for passage, (kind, why) in failures if kind != NO_ROW]
    if 2 * len(unreadable) > len(failures):
        first, why = unreadable[0]
        raise SlotgaugeError(
            f"{first.file}:{first.entry.line}: {len(unreadable):,} of {len(passages):,} answers "
            f"cannot be read. Of the first, {why.rstrip('.')}. If the answers are under another "
            "key, name it with --prediction-key."
        )
    first, (_, text) = next(failure for failure in failures if failure[1][0] == NO_ROW)
    raise SlotgaugeError(
        f"{path}: it has no answer for {len(failures):,} of {len(passages):,} utterances, such as "
        f"{text!r:.60} ({first.file}:{first.entry.line}). To score a sample, give a reference "
        "that has only those utterances."
    )


def _refuse_other_texts(reference: Sequence[Utterance], passages: Sequence[Passage]) -> None:
    """Rows with no text show only by their values whether they are about these utterances."""
    canonical = {bare(span.value) for u in reference for span in u.spans if span.value}
    values = [(bare(value.text), passage) for passage in passages for value in passage.values]
    absent = [
        passage
        for text, passage in values
        if text not in canonical and text not in bare(passage.characters)
    ]
    found = len(values) - len(absent)
    if len(values) >= _FEWEST_VALUES_JUDGED and found < _LEAST_SHARE_IN_THE_TEXT * len(values):
        raise SlotgaugeError(
            f"{absent[0].file}:{absent[0].entry.line}: {len(absent):,} of {len(values):,} values "
            "are not in the utterances that their rows were matched with, so the rows seem to be "
            "in another order or about other texts. If they are not, give each row its `text`."
        )
