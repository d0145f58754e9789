"""`split` beside random splits by group: how well slots are balanced, and what leaks.

python benchmarks/splits.py
"""

import shutil
import subprocess
import sys
from collections import Counter

import numpy as np

import slotgauge
from corpora import RESULTS
from slotgauge._checks.leaks import find_leaks, leaks_by_pair
from slotgauge._io.catalog.published import cache_folder

SHARES, RANDOM_SPLITS = {"train": 0.8, "dev": 0.1, "test": 0.1}, 1000
CORPORA = ("wikigold", "stockmark-ja", "m2m/sim-M", "m2m-rebuilt")


def imbalance(parts):
    """The mean distance, in points, between a slot's share of a split's spans and of all spans."""
    counts = [Counter(span.slot for u in part for span in u.spans) for part in parts]
    whole = sum(counts, Counter())
    gaps = [
        one[slot] / one.total() - whole[slot] / whole.total() for one in counts for slot in whole
    ]
    return 100 * np.abs(gaps).mean()


def at_random(utterances, rng):
    groups = list(dict.fromkeys(u.group or n for n, u in enumerate(utterances)))
    places = rng.permutation(len(groups)) / len(groups)
    split_of = dict(zip(groups, np.digitize(places, [0.8, 0.9]).tolist(), strict=True))
    parts = [], [], []
    for number, utterance in enumerate(utterances):
        parts[split_of[utterance.group or number]].append(utterance)
    return parts


if __name__ == "__main__":
    for name in CORPORA:
        source, rng = cache_folder() / name, np.random.default_rng(1)
        shutil.rmtree(out := RESULTS / "splits" / name, ignore_errors=True)
        subprocess.run(
            [sys.executable, "-m", "slotgauge", "split", source, "--out", out], check=True
        )
        whole, made = slotgauge.read_corpus(source).utterances, slotgauge.read_corpus(out)
        ours = imbalance(map(made.split, SHARES))
        random = np.array([imbalance(at_random(whole, rng)) for _ in range(RANDOM_SPLITS)])
        train, _, test = at_random(whole, rng)
        print(
            f"{name}: imbalance {ours:.2f} against {np.median(random):.2f}, better than "
            f"{np.mean(ours < random):.1%}; {sum(map(len, leaks_by_pair(made).values()))} leaks, "
            f"against {len(find_leaks(test, train))} in one random test split of {len(test)}\n",
            flush=True,
        )
