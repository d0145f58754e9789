"""Part of a file of Rasa's YAML or Markdown, with every other line as it was."""

from collections.abc import Sequence

from slotgauge._io.dividing.in_lines import joined
from slotgauge._io.formats.rasa.training_data import blocks_in
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

FORMATS = ("rasa", "rasa-markdown")


def part_of_rasa(
    source: Source, format: str, utterances: Sequence[Utterance], numbers: Sequence[int], split: str
) -> bytes:
    """Synonyms, lookup tables and comments are kept, but no intent that has no example left."""
    kept = {origin.record for number in numbers if (origin := utterances[number].origin)}
    lines, dropped, first = source.file.lines, set[int](), 0
    for block in (block for block in blocks_in(source, format) if block.kind == "intent"):
        gone = [one for n, one in enumerate(block.examples, start=first) if n not in kept]
        first += len(block.examples)
        if len(gone) < len(block.examples):
            dropped.update(n for one in gone for n in range(one.line, one.last_line + 1))
        elif gone or split != "train":
            dropped.update(range(block.line, block.last_line + 1))
    return joined(source, [line for number, line in lines if number not in dropped])
