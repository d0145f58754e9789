"""Coverage and power of the intervals and tests, on test sets of 3 to 30 documents.

python benchmarks/few_groups.py

Documents are drawn with replacement from a population, whose own figures are the truth. The
baseline is `--unit utterance`, which takes every sentence as independent.
"""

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
COLUMNS = ("F1 covered", "gap covered", "power", "false, alike", "false, opposed")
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
    return read_corpus(cache_folder() / "../nested/litbank/tsv", columns="1,2+").utterances


def real(name):
    """CRFs learn from up to 2,000 sentences of every fourth document, or from a quarter of them."""
    utterances = documents_of(name)
    learnt = set(list(dict.fromkeys(u.group for u in utterances))[::4])
    train = [u for u in utterances if u.group in learnt][:2000]
    test, counts = [u for u in utterances if u.group not in learnt], []
    for part in (train, train[::4], train[1::4]):
        tagger = CrfTagger(**entries("taggers")["crf"].settings("fast"), seed=1)
        tagger.fit(part, [])
        counts.append(counts_by_utterance(test, tagger.predict(test)))
    return pd.factorize(np.array([u.group for u in test]))[0], counts


def planted(spread, recalls, likeness):
    """Documents have about 100 sentences, each with one span that a system finds or misses."""
    rng, strength, counts = np.random.default_rng(0), 1 / likeness - 1, []
    sizes = np.ceil(rng.lognormal(np.log(100), spread, 1000)).astype(int)
    groups = np.repeat(np.arange(len(sizes)), sizes)
    for recall in (*recalls, recalls[1]):
        chances = rng.beta(recall * strength, (1 - recall) * strength, len(sizes))
        is_found = rng.random(len(groups)) < chances[groups]
        counts.append(np.column_stack([is_found, is_found, np.ones(len(groups))]).astype(int))
    return groups, counts


def trial(counts, drawn, is_swapped, truths):
    """`counts` are a strong system's and two weak ones'. Swapping makes two systems equal."""

    def swapped(one, other):
        sides = (one, other), (other, one)
        return [f1_share(np.where(is_swapped[drawn, None], *side)) for side in sides]

    strong, weak = map(f1_share, counts[:2])
    for kind, numbers in ((GROUP, drawn), (UTTERANCE, np.arange(len(drawn)))):
        units = Units(kind, numbers, np.ones(len(drawn), int))
        gap = difference(strong, weak, units)
        intervals = zip((estimate(strong, units).interval, gap.interval()), truths, strict=True)
        gaps = (gap, *(difference(*swapped(*two), units) for two in (counts[1:], counts[:2])))
        covered = [low <= truth <= high for (_, low, high), truth in intervals]
        yield covered + [one.p_value < LEVEL for one in gaps]


def simulated(name, groups, counts):
    rng, f1 = np.random.default_rng(1), f1_share(counts[0]).value
    truths = f1, f1 - f1_share(counts[1]).value
    rows_of = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    spans = round(counts[0][:, 2].sum() / len(rows_of))
    for size in GROUPS:
        found = []
        for _ in range(TRIALS):
            chosen = [rows_of[group] for group in rng.integers(len(rows_of), size=size)]
            rows, drawn = np.concatenate(chosen), np.repeat(range(size), list(map(len, chosen)))
            is_swapped = rng.random(size) < 0.5
            found.append(list(trial([one[rows] for one in counts], drawn, is_swapped, truths)))
        cells = [f"{a:.0f} ({b:.0f})" for a, b in 100 * np.mean(found, axis=0).T]
        about = {"corpus": name, "spans": spans, "gap": truths[1], "documents": size}
        yield about | dict(zip(COLUMNS, cells, strict=True))


if __name__ == "__main__":
    populations = {name: real(name) for name in REAL}
    populations |= {f"planted, {name}": planted(*how) for name, how in PLANTED.items()}
    rows = [row for name, one in populations.items() for row in simulated(name, *one)]
    print(markdown(pd.DataFrame(rows)))
