"""The sentences that have pretrained vectors when traffic is studied, in the order of the rows."""

from pathlib import Path

from slotgauge._files import read_json
from slotgauge._model.corpus import Words
from slotgauge._results import stored_corpus
from slotgauge._traffic.plain_words import plain_words


def plain_sentences(kind: str, path: Path) -> list[Words]:
    """`kind` is `corpus` for a stored corpus, and `traffic` for what `read_traffic` wrote."""
    if kind == "corpus":
        return sorted({plain_words(one.text) for one in stored_corpus.load(path).utterances})
    return sorted({tuple(line["words"]) for line in read_json(path)["lines"]})
