"""The public corpora that the benchmarks use, read from the folder SLOTGAUGE_DATA."""

import sys
from pathlib import Path

from slotgauge import Corpus, read_corpus
from slotgauge._io.catalog.download import read_published
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import cache_folder
from slotgauge._members.registry import automatic

RESULTS = Path("results/benchmarks")
SENTENCE_MODEL = automatic()["English"]["for_sentences"]
# Those outside the catalog are put there by hand; docs/evidence.md says how.
PLACES = {
    "mit-restaurant": ["mit-restaurant", "../formats/mit-restaurant"],
    "m2m": ["m2m-rebuilt"],
}


def place_of(name: str) -> Path | None:
    paths = (cache_folder() / place for place in PLACES.get(name, []))
    path = next(filter(Path.exists, paths), None)
    if path is None and name not in catalog():
        sys.exit(f"Put {name} at {cache_folder() / PLACES[name][0]}")
    return path and path.resolve()


def load(name: str) -> Corpus:
    if path := place_of(name):
        return read_corpus(path)
    return read_published(catalog()[name].source, cache_folder())
