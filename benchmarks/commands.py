"""Whole commands on two cores, some beside a peer.

    python benchmarks/commands.py [PART ...] [--checkout FOLDER]

`--checkout` times another checkout on the same files, with the libraries installed here.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import yaml

from corpora import RESULTS, place_of
from scale import synthetic
from slotgauge._io.catalog.published import cache_folder

CHECKOUT, WORK = Path(__file__).resolve().parent.parent, RESULTS.resolve() / "commands"
SHORT = 8  # words
SEQEVAL = """
import sys
from seqeval.metrics import f1_score
texts = (open(path).read().strip().split("\\n\\n") for path in sys.argv[1:])
print(f1_score(*([[line.split()[-1] for line in u.splitlines()] for u in text] for text in texts)))
"""
# A child's peak memory starts at its parent's, so a small process starts the command.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def timed(*command, code=CHECKOUT):
    """Return the seconds that a command takes, and the megabytes of its largest process."""
    variables = {
        "PYTHONPATH": os.pathsep.join([str(code / "workflow"), *sys.path[1:]]),
        "SLOTGAUGE_DATA": str(cache_folder().resolve()),
    }
    measuring = [sys.executable, "-c", MEASURE, *map(str, command)]
    done = subprocess.run(measuring, cwd=code, env=os.environ | variables, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return tuple(map(float, done.stdout.split()))


def slotgauge(*arguments):
    return [sys.executable, "-m", "slotgauge", *arguments]


def quickest(work, command, code):
    """The first of three runs also compiles what the command imports."""
    seconds, megabytes = min(timed(*command, code=code) for _ in range(3))
    print(f"{work}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


def fresh(name):
    folder = WORK / name.replace(" ", "-")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def in_three_columns(utterances, path):
    """Write a word, a part of speech and a tag on each line, as CoNLL's files have."""
    blocks = ("".join(map("{} NN {}\n".format, u.words, u.tags)) for u in utterances)
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def paper(code):
    if not any(code.glob("workflow/**/viterbi.*.nbi")):  # the kernels are not compiled yet
        demo = ["audit", code / "data/demo/flights.test.conll", "--models", "boost,grammar"]
        timed(*slotgauge(*demo, "--out", fresh("warm")), code=code)
    config = yaml.safe_load((code / "config.yaml").read_bytes())
    config |= {"results": str(fresh("paper")), "intents": False}
    if place := place_of("m2m"):
        config["corpora"]["m2m"] = {"path": str(place)}
    (copy := WORK / "paper.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    seconds, _ = timed(*slotgauge("run", copy, "--cores", 2), code=code)
    print(f"paper: {seconds:.0f} s", flush=True)


def score(code):
    """A million words, of whose spans a tenth are missed."""
    rng, folder, reference = random.Random(1), fresh("score"), synthetic(1_000_000)
    kept = [replace(u, spans=tuple(s for s in u.spans if rng.random() < 0.9)) for u in reference]
    files = [
        in_three_columns(reference, folder / "reference.conll"),
        in_three_columns(kept, folder / "predicted.conll"),
    ]
    quickest("score, slotgauge", slotgauge("score", *files), code)
    quickest("score, seqeval", [sys.executable, "-c", SEQEVAL, *files], code)
    if find_spec("seqscore"):
        seqscore = [sys.executable, "-c", "from seqscore.scripts.seqscore import cli; cli()"]
        options = ["score", "--labels", "BIO", "--reference", *files]
        quickest("score, SeqScore", seqscore + options, code)


def check(code):
    """100,000 short utterances: in one file, and as two splits, between which leaks are sought."""
    short = [u for u in synthetic(2_500_000) if len(u.words) <= SHORT][:100_000]
    assert len(short) == 100_000
    folder = fresh("check")
    whole = in_three_columns(short, folder / "corpus.conll")
    train = in_three_columns(short[:90_000], folder / "train.conll")
    test = in_three_columns(short[90_000:], folder / "test.conll")
    quickest("check, one file", slotgauge("check", whole), code)
    quickest("check, train and test", slotgauge("check", "--train", train, "--test", test), code)


PARTS = {part.__name__: part for part in (paper, score, check)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}. Default: all"
    )
    parser.add_argument("--checkout", type=Path, default=CHECKOUT, metavar="FOLDER")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"{min(unknown)} is not one of {', '.join(PARTS)}")
    for name in given.parts or PARTS:
        PARTS[name](given.checkout.resolve())
