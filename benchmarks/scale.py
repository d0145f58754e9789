"""Time and memory of every stage of an audit, at a size and at ten times that size.

The corpora are synthetic: SNIPS utterances drawn again and again, with more and more new names.
"""

import random
import resource
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import psutil

import slotgauge
from corpora import RESULTS, load
from slotgauge._io.writing.checked import write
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


def peak_memory_mb(command):
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.Error):  # a job may end meanwhile
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"This failed: {command}")
    return peak / 2**20


def measure(words):
    shutil.rmtree(out := RESULTS / "scale" / str(words), ignore_errors=True)
    write(synthetic(words), path := out / "synthetic.jsonl")
    started = time.perf_counter()
    peak = peak_memory_mb([sys.executable, "-m", "slotgauge", "audit", path, "--out", out])
    results = slotgauge.Results(out)
    print(
        f"{words:,} words, vocabulary {results.table('corpora').vocabulary[0]:,}: "
        f"{time.perf_counter() - started:.0f} s, "
        f"all processes together {peak:.0f} MB, "
        # Exact, whereas Snakemake samples each job's memory and can miss a short peak.
        f"largest process {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB, "
        f"report {(out / 'report.html').stat().st_size / 1e6:.1f} MB"
    )
    jobs = {}
    for file in sorted((out / "benchmarks").rglob("*.tsv")):
        parts = file.relative_to(out / "benchmarks").with_suffix("").parts
        stage = "embed" if parts[-1].startswith("embed") else parts[min(1, len(parts) - 1)]
        jobs[stage, file] = pd.read_csv(file, sep="\t").iloc[0]
    stages = pd.DataFrame(jobs).T.groupby(level=0)
    return pd.DataFrame({"s": stages.s.sum().astype(float), "MB": stages.max_rss.max().astype(int)})


if __name__ == "__main__":
    small, large = map(measure, SIZES)
    table = small.add_suffix(" at 1x").join(large.add_suffix(" at 10x"))
    print(markdown(table.rename_axis("stage").reset_index()))
