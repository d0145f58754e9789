"""The normal form on disk, which every stage after `prepare` reads."""

from pathlib import Path

from slotgauge._corpus.model import Corpus, Repair, Span, Utterance
from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json

VERSION = 1


def save(corpus: Corpus, path: Path) -> None:
    utterances = [(u.words, u.spans, u.intent, u.split, u.line) for u in corpus.utterances]
    stored = {"format": corpus.format, "repairs": corpus.repairs, "utterances": utterances}
    write_json(path, {"version": VERSION, **stored}, indent=None)


def load(path: Path) -> Corpus:
    stored = read_json(path)
    if stored["version"] > VERSION:
        raise SlotgaugeError(f"{path} was written by a later slotgauge. Upgrade to read it.")
    utterances = tuple(
        Utterance(tuple(words), tuple(Span(*span) for span in spans), *rest)
        for words, spans, *rest in stored["utterances"]
    )
    return Corpus(utterances, tuple(Repair(*row) for row in stored["repairs"]), stored["format"])
