"""What `check` finds of label shift and unlabelled stretches: in the catalog, and by chance.

python benchmarks/label_shift.py
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from slotgauge._checks.label_shift import label_shifts
from slotgauge._checks.stretches import unlabelled_stretches
from slotgauge._io.catalog.download import read_published
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import cache_folder
from slotgauge._model.corpus import Corpus

RANDOM_SPLITS, WIPED = 10, 100
SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}


def split_at_random(corpus, rng):
    """Groups stay whole."""
    keys = [(u.split, u.group or row) for row, u in enumerate(corpus.utterances)]
    distinct = list(dict.fromkeys(keys))
    drawn = rng.choice(list(SHARES), len(distinct), p=list(SHARES.values())).tolist()
    splits = dict(zip(distinct, drawn, strict=True))
    pairs = zip(corpus.utterances, keys, strict=True)
    return Corpus(tuple(replace(u, split=splits[key]) for u, key in pairs))


def finds_a_wiped_stretch(corpus, rng):
    utterances = [replace(u, line=row) for row, u in enumerate(corpus.utterances)]
    start = rng.integers(len(utterances) - WIPED)
    utterances[start : start + WIPED] = [
        replace(u, spans=()) for u in utterances[start : start + WIPED]
    ]
    found = unlabelled_stretches(Corpus(tuple(utterances)))
    return any(one.line <= start <= one.last_line for one in found)


def measure(corpora):
    rng, totals = np.random.default_rng(0), Counter()
    print(
        "corpus", "slot", "intent", "phrase", "stretches", "false_alarms", "wiped_found", sep="\t"
    )
    for name, corpus in corpora:
        kinds = Counter(shift.kind for shift in label_shifts(corpus))
        alarms = sum(bool(label_shifts(split_at_random(corpus, rng))) for _ in range(RANDOM_SPLITS))
        is_found = finds_a_wiped_stretch(corpus, rng)
        totals.update(corpora=1, random_splits=RANDOM_SPLITS, alarms=alarms, wiped_found=is_found)
        counts = [kinds[kind] for kind in ("slot", "intent", "phrase")]
        print(name, *counts, len(unlabelled_stretches(corpus)), alarms, is_found, sep="\t")
    print(dict(totals))


if __name__ == "__main__":
    known = {name: one for name, one in catalog().items() if name not in ("m2m", "snips70")}
    measure((name, read_published(one.source, cache_folder())) for name, one in known.items())
