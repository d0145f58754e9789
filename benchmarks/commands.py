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

import pandas as pd
import yaml

from corpora import RESULTS, load, place_of
from scale import synthetic
from slotgauge._io.catalog.published import cache_folder
from slotgauge._io.writing.checked import write

CHECKOUT, WORK = Path(__file__).resolve().parent.parent, RESULTS.resolve() / "commands"
SHORT = 8  # words
FIT_CRF = """
import sys, slotgauge
from slotgauge._members.registry import entries
from slotgauge._members.taggers.crf import CrfTagger
tagger = CrfTagger(**entries("taggers")["crf"].paper, seed=1)
tagger.fit(slotgauge.read_corpus(sys.argv[1]).utterances, [])
"""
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


def splits_of(corpus):
    """Write a corpus's splits, and return the options that name them."""
    loaded, folder, options = load(corpus), fresh(f"{corpus} splits"), []
    for split in ("train", "dev", "test"):
        if utterances := [replace(u, split=None) for u in loaded.split(split)]:
            write(utterances, folder / f"{split}.jsonl")
            options += [f"--{split}", folder / f"{split}.jsonl"]
    return options


def in_three_columns(utterances, path):
    """Write a word, a part of speech and a tag on each line, as CoNLL's files have."""
    blocks = ("".join(map("{} NN {}\n".format, u.words, u.tags)) for u in utterances)
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def time_workflow(work, arguments, out, code):
    """Intents are left out: benchmarks/intents.py times them."""
    if not any(code.glob("workflow/**/viterbi.*.nbi")):  # the kernels are not compiled yet
        demo = ["audit", code / "data/demo/flights.test.conll", "--models", "boost,grammar"]
        timed(*slotgauge(*demo, "--out", fresh("warm")), code=code)
    seconds, _ = timed(*slotgauge(*arguments, "--cores", 2), code=code)
    best = pd.read_csv(out / "tagging.tsv", sep="\t").groupby("corpus").f1.max().round(1)
    print(f"{work}: {seconds:.1f} s, best F1 {best.to_dict()}", flush=True)


def time_audit(work, arguments, code):
    arguments = ["audit", *arguments, "--no-intents", "--out", out := fresh(work)]
    time_workflow(work, arguments, out, code)
    time_workflow("  with nothing to do", arguments, out, code)


def time_configuration(work, path, code, corpora=()):
    config = yaml.safe_load(path.read_bytes()) | {"results": str(fresh(work)), "intents": False}
    config["corpora"] |= dict(corpora)
    (copy := WORK / f"{work}.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    time_workflow(work, ["run", copy], WORK / work, code)


def small(code):
    time_audit("fast rasa", [place_of("rasa"), "--preset", "fast"], code)
    time_configuration("demo", code / "data/demo/config.yaml", code)


def atis(code):
    splits = splits_of("atis")
    print(f"the paper's CRF: {timed(sys.executable, '-c', FIT_CRF, splits[1])[0]:.0f} s")
    time_audit("fast atis", [*splits, "--preset", "fast"], code)


def standard(code):
    for corpus in ("atis", "tweebank"):
        time_audit(f"standard {corpus}", [*splits_of(corpus), "--name", corpus], code)


def paper(code):
    m2m = {"m2m": {"path": str(place)}} if (place := place_of("m2m")) else {}
    time_configuration("paper", code / "config.yaml", code, m2m)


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


PARTS = {part.__name__: part for part in (small, atis, standard, paper, score, check)}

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
