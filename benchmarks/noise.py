"""How often `review estimate` covers the truth, with the corrected labels as the reviewer.

python benchmarks/noise.py [CORPUS ...] [--stored]
"""

import sys

import numpy as np
import pandas as pd

from corrected import PAIRS, audit_of, corrections
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import tested
from slotgauge._report.markup import markdown
from slotgauge._results.utterances import runs_of
from slotgauge._review.sample import suspicion_of_each
from slotgauge._scoring.scores import counts_by_utterance, total
from slotgauge._stats.noise import Sample, corrected_f1, share_wrong
from slotgauge._stats.sampling import draw, stratum_of_each_turn, stratum_sizes
from stored import span_suspects

SIZES, SAMPLES, MEMBERS = (40, 200), 2000, ["crf", "boost"]


def simulated(size, is_wrong, suspicion, counts):
    """`counts` are those of the labels and of two systems, before and after the corrections."""
    rng, population, found = np.random.default_rng(1), len(is_wrong), []
    sample = Sample(stratum_of_each_turn(population, size), stratum_sizes(population))
    known = [(before.sum(axis=0), after - before) for before, after in counts]
    for _ in range(SAMPLES):
        rows = draw(suspicion, size, rng)
        scores = [corrected_f1(totals, changes[rows], sample) for totals, changes in known]
        lead = scores[1].minus(scores[2]).interval(sample, is_wrong[rows], least=-100)
        intervals = [score.interval(sample, is_wrong[rows]) for score in scores]
        found.append([share_wrong(sample, is_wrong[rows]), *intervals, lead])
    true_scores = [total(after).f1 for _, after in counts]
    truths = [100 * is_wrong.mean(), *true_scores, true_scores[1] - true_scores[2]]
    _, lows, highs = np.transpose(found, (2, 0, 1))
    covered = 100 * np.mean((lows <= truths) & (truths <= highs), axis=0)
    return dict(zip(["wrong", "perfect_f1", *MEMBERS, "lead"], covered, strict=True)) | {
        "width of wrong": np.mean(highs - lows, axis=0)[0],
        "width of crf": np.mean(highs - lows, axis=0)[2],
    }


def of_pair(name):
    results = audit_of(name)
    test, corrected = tested(results.corpus()), corrections(name, results.corpus())["test"]
    is_wrong = np.array([a.spans != b.spans for a, b in zip(test, corrected, strict=True)])
    outputs = [SystemOutput.of_labels(test)]
    outputs += [runs_of(results.utterances(), member)[0] for member in MEMBERS]
    counts = [[counts_by_utterance(side, one) for side in (test, corrected)] for one in outputs]
    suspicion = suspicion_of_each(len(test), [span_suspects(results)])
    for size in SIZES:
        about = {"corpus": name, "wrong, %": 100 * is_wrong.mean(), "rows": size}
        yield about | simulated(size, is_wrong, suspicion, counts)


if __name__ == "__main__":
    names = [name for name in PAIRS if name in sys.argv] or PAIRS
    print(markdown(pd.DataFrame(row for name in names for row in of_pair(name))))
