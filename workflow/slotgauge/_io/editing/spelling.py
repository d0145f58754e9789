"""Corrections in the spelling of the files that they go into."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from slotgauge._model.corpus import Utterance
from slotgauge._model.normal_form import normal_label


def pairs_as_written(
    read: Sequence[Utterance], corrected: Sequence[Utterance]
) -> Iterator[tuple[Utterance, Utterance]]:
    """Yield each utterance before and after. A label that it gains is spelled as elsewhere."""
    usual = {name: its for u in read if u.written for name, its in u.written.labels.items()}
    for before, after in zip(read, corrected, strict=True):
        written = before.as_written()
        if before == after:
            yield written, written
            continue
        own = {normal_label(name): name for name in written.labels}
        yield written, _respelled(after, written, usual | own)


def _respelled(after: Utterance, written: Utterance, spellings: dict[str, str]) -> Utterance:
    def spelled(name: str) -> str:
        return spellings.get(name, name)

    renamed = after.renamed(spelled, spelled)
    return replace(written, spans=renamed.spans, intent=renamed.intent)
