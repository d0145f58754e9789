"""Coverage and power of the intervals and tests, on test sets of 3 to 30 documents.

python benchmarks/few_groups.py

Documents are drawn with replacement from a population, whose own figures are the truth. The
baseline is `--unit utterance`, which takes every sentence as independent.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from corpora import load
from slotgauge import read_corpus
from slotgauge._io.catalog.published import cache_folder
from slotgauge._members.registry import entries
from slotgauge._members.taggers.crf import CrfTagger
from slotgauge._report.markup import markdown
from slotgauge._scoring.scores import counts_by_utterance
from slotgauge._stats.resampling import LEVEL, difference, estimate, f1_share
from slotgauge._stats.units import GROUP, UTTERANCE, Units

GROUPS, TRIALS = (3, 5, 10, 30), 1000
REAL = ("litbank", "uner-pt", "wikigold", "scierc")
# The spread of documents' log sizes, two systems' recalls, and the likeness within a document.
PLANTED = {
    "even": (0.2, (0.9, 0.7), 0.03),
    "uneven": (1.2, (0.9, 0.7), 0.03),
    "rare errors": (0.7, (0.98, 0.9), 0.05),
}


def documents_of(name):
    if name != "litbank":
        return load(name).utterances
    books = read_corpus(cache_folder() / "../nested/litbank/tsv", columns="1,2+")
    return [replace(u, group=u.origin.file) for u in books.utterances]


def real(name):
    """One CRF learns from up to 2,000 sentences of every fourth document, one from a quarter."""
    utterances = documents_of(name)
    learnt = set(list(dict.fromkeys(u.group for u in utterances))[::4])
    train = [u for u in utterances if u.group in learnt][:2000]
    test, counts = [u for u in utterances if u.group not in learnt], []
    for part in (train, train[::4]):
        tagger = CrfTagger(**entries("taggers")["crf"].settings("fast"), seed=1)
        tagger.fit(part, [])
        counts.append(counts_by_utterance(test, tagger.predict(test)))
    return pd.factorize(np.array([u.group for u in test]))[0], *counts


def planted(spread, recalls, likeness):
    """Documents have about 100 sentences, each with one span that a system finds or misses."""
    rng, strength, counts = np.random.default_rng(0), 1 / likeness - 1, []
    sizes = np.ceil(rng.lognormal(np.log(100), spread, 1000)).astype(int)
    groups = np.repeat(np.arange(len(sizes)), sizes)
    for recall in recalls:
        chances = rng.beta(recall * strength, (1 - recall) * strength, len(sizes))
        is_found = rng.random(len(groups)) < chances[groups]
        counts.append(np.column_stack([is_found, is_found, np.ones(len(groups))]).astype(int))
    return groups, *counts


def trial(rows, drawn, swapped, first, second, truths):
    """Equal systems are made by swapping the two's answers in a random half of the documents."""
    one, other = f1_share(first[rows]), f1_share(second[rows])
    sides = ((first[rows], second[rows]), (second[rows], first[rows]))
    equal = [f1_share(np.where(swapped[drawn, None], *side)) for side in sides]
    for kind, numbers in ((GROUP, drawn), (UTTERANCE, np.arange(len(rows)))):
        units = Units(kind, numbers, np.ones(len(rows), int))
        gap = difference(one, other, units)
        intervals = zip((estimate(one, units).interval, gap.interval()), truths, strict=True)
        covered = [low <= truth <= high for (_, low, high), truth in intervals]
        yield [*covered, difference(*equal, units).p_value < LEVEL, gap.p_value < LEVEL]


def simulated(name, groups, first, second):
    rng, f1 = np.random.default_rng(1), f1_share(first).value
    truths = f1, f1 - f1_share(second).value
    rows_of = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    about = {"corpus": name, "spans": round(first[:, 2].sum() / len(rows_of)), "gap": truths[1]}
    for count in GROUPS:
        found = []
        for _ in range(TRIALS):
            chosen = [rows_of[group] for group in rng.integers(len(rows_of), size=count)]
            drawn = np.repeat(np.arange(count), list(map(len, chosen)))
            swapped = rng.random(count) < 0.5
            found.append(list(trial(np.concatenate(chosen), drawn, swapped, first, second, truths)))
        cells = [f"{a:.0f} ({b:.0f})" for a, b in 100 * np.mean(found, axis=0).T]
        names = ("F1 covered", "gap covered", "false findings", "power")
        yield about | {"groups": count} | dict(zip(names, cells, strict=True))


if __name__ == "__main__":
    populations = {name: real(name) for name in REAL}
    populations |= {f"planted, {name}": planted(*how) for name, how in PLANTED.items()}
    rows = [row for name, one in populations.items() for row in simulated(name, *one)]
    print(markdown(pd.DataFrame(rows)))
