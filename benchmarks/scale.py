"""Time and memory of every stage of the `fast` preset, at a size and at ten times that size.

The corpora are synthetic: SNIPS utterances drawn again and again, with more and more new names.
"""

import random
import resource
import shutil
import time
from dataclasses import replace

import pandas as pd

import slotgauge
from corpora import RESULTS, load
from slotgauge._corpus.writing import write
from slotgauge._report.markup import markdown

SIZES = (100_000, 1_000_000)
NEW_NAME_SHARE, TEST_SHARE = 0.45, 0.1


def synthetic(words):
    rng, source, utterances = random.Random(1), load("snips").split("train"), []
    while words > 0:
        utterance = rng.choice(source)
        renamed = [
            word + rng.choice("aeiou") + rng.choice("klmnrst") * rng.randint(1, 2)
            if tag != "O" and word.istitle() and rng.random() < NEW_NAME_SHARE
            else word
            for word, tag in zip(utterance.words, utterance.tags, strict=True)
        ]
        split = "test" if rng.random() < TEST_SHARE else "train"
        utterances.append(replace(utterance, words=tuple(renamed), split=split))
        words -= len(renamed)
    return utterances


def measure(words):
    shutil.rmtree(out := RESULTS / "scale" / str(words), ignore_errors=True)
    write(synthetic(words), path := out / "synthetic.jsonl")
    started = time.perf_counter()
    results = slotgauge.audit(path, out=out, cores=2)
    print(
        f"{words:,} words, vocabulary {results.table('corpora').vocabulary[0]:,}: "
        f"{time.perf_counter() - started:.0f} s, "
        # Exact, whereas Snakemake samples each job's memory and can miss a short peak.
        f"largest process {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB, "
        f"report {(out / 'report.html').stat().st_size / 1e6:.1f} MB"
    )
    jobs = {}
    for file in sorted((out / "benchmarks").rglob("*.tsv")):
        parts = file.relative_to(out / "benchmarks").with_suffix("").parts
        jobs[parts[min(1, len(parts) - 1)], file] = pd.read_csv(file, sep="\t").iloc[0]
    stages = pd.DataFrame(jobs).T.groupby(level=0)
    return pd.DataFrame({"s": stages.s.sum().astype(float), "MB": stages.max_rss.max().astype(int)})


if __name__ == "__main__":
    small, large = map(measure, SIZES)
    table = small.add_suffix(" at 1x").join(large.add_suffix(" at 10x"))
    print(markdown(table.rename_axis("stage").reset_index()))
