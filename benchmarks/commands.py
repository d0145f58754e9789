"""Whole commands on two cores, each beside the first release or a peer.

    python benchmarks/commands.py [small] [atis] [standard] [paper] [score]

The first release is taken from git, and runs with the libraries that are installed here.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd
import yaml

from corpora import RESULTS, load, place_of
from scale import synthetic
from slotgauge._io.catalog.published import cache_folder
from slotgauge._io.writing.checked import write

RELEASE = "d9b32b3"
CHECKOUT, WORK = Path(__file__).resolve().parent.parent, RESULTS.resolve() / "commands"
WITH_ENCODER = ["--models", "boost,mlp,crf,bigru-crf,encoder"]
FIT_CRF = """
import sys, slotgauge
from slotgauge._members.registry import members
from slotgauge._members.taggers.crf import CrfTagger
CrfTagger(**members()["crf"].paper, seed=1).fit(slotgauge.read_corpus(sys.argv[1]).utterances, [])
"""
SEQEVAL = """
import sys
from seqeval.metrics import f1_score
texts = (open(path).read().strip().split("\\n\\n") for path in sys.argv[1:])
print(f1_score(*([[line.split()[-1] for line in u.splitlines()] for u in text] for text in texts)))
"""


def timed(*command, code=CHECKOUT):
    """Return the seconds that a command takes, and the megabytes of its largest process."""
    variables = {
        "PYTHONPATH": os.pathsep.join([str(code / "workflow"), *sys.path[1:]]),
        "SLOTGAUGE_DATA": str(cache_folder().resolve()),
    }
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=code,
            env=os.environ | variables,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(output.read().decode())
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def slotgauge(*arguments, code=CHECKOUT):
    return timed(sys.executable, "-m", "slotgauge", *arguments, code=code)


def fresh(name):
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


@cache
def sides():
    """Return both versions' folders, once their kernels are compiled."""
    if not (released := WORK / RELEASE).exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", fresh(RELEASE)], input=archive, check=True)
    for code in (released, CHECKOUT):
        demo = code / "data/demo/flights.test.conll"
        if not any(code.glob("workflow/**/viterbi.*.nbi")):
            slotgauge("audit", demo, "--models", "boost,grammar", "--out", fresh("warm"), code=code)
    return {RELEASE: released, "now": CHECKOUT}


def splits_of(corpus):
    """Write a corpus as files that the first release reads too, and return the options for them."""
    loaded, options = load(corpus), []
    folder = Path(tempfile.mkdtemp(dir=WORK))
    for split in ("train", "dev", "test"):
        if utterances := [replace(u, split=None) for u in loaded.split(split)]:
            write(utterances, folder / f"{split}.jsonl")
            options += [f"--{split}", folder / f"{split}.jsonl"]
    return options


def like_the_release(side):
    """The first release audits no intents, so they are left out of the comparison."""
    return [] if side == RELEASE else ["--no-intents"]


def compare(work, arguments_for):
    """`arguments_for` takes a version's name, its code's folder and a folder for the results."""
    seconds, scores = {}, {}
    for side, code in sides().items():
        out = fresh(f"{work} {side}".replace(" ", "-"))
        seconds[side], _ = slotgauge(*arguments_for(side, code, out), "--cores", 2, code=code)
        scores[side] = pd.read_csv(out / "tagging.tsv", sep="\t").set_index(["corpus", "model"]).f1
    ratio = seconds[RELEASE] / seconds["now"]
    print(f"{work}: {seconds['now']:.0f} s, {RELEASE} {seconds[RELEASE]:.0f} s, {ratio:.2f} times")
    print(pd.DataFrame(scores).round(1).to_string(), flush=True)


def configured(side, path, out, corpora=()):
    config = yaml.safe_load(path.read_bytes()) | {"results": str(out)}
    config |= {"intents": False} if like_the_release(side) else {}
    config["corpora"] |= dict(corpora)
    (copy := out.with_name(f"{out.name}.yaml")).write_text(yaml.safe_dump(config, sort_keys=False))
    return ["run", copy]


def small():
    rasa = place_of("rasa")
    audit = ["audit", rasa, "--preset", "fast", "--out"]
    compare("fast rasa", lambda side, code, out: [*audit, out, *like_the_release(side)])
    compare("demo", lambda side, code, out: configured(side, code / "data/demo/config.yaml", out))


def atis():
    sides()
    splits = splits_of("atis")
    crf, _ = timed(sys.executable, "-c", FIT_CRF, splits[1])
    audit = ["audit", *splits, "--preset", "fast", "--out", fresh("fast-atis"), "--cores", 2]
    audit += like_the_release("now")
    (first, _), (again, _) = slotgauge(*audit), slotgauge(*audit)
    print(f"fast atis: {first:.0f} s, the paper's CRF {crf:.0f} s, {crf / first:.2f} times")
    print(f"  with nothing to do: {again:.1f} s", flush=True)


def standard():
    sides()
    for corpus in ("atis", "tweebank"):
        audit = ["audit", *splits_of(corpus), "--name", corpus, "--out"]
        compare(
            f"standard {corpus}",
            lambda side, code, out, audit=audit: [
                *audit,
                out,
                *(like_the_release(side) or WITH_ENCODER),
            ],
        )


def paper():
    m2m = {"m2m": {"path": str(place)}} if (place := place_of("m2m")) else {}
    compare("paper", lambda side, code, out: configured(side, code / "config.yaml", out, m2m))


def score():
    """A tenth of the spans are missed."""
    rng, folder, reference = random.Random(1), fresh("score"), synthetic(1_000_000)
    kept = [replace(u, spans=tuple(s for s in u.spans if rng.random() < 0.9)) for u in reference]
    files = [folder / "reference.conll", folder / "predicted.conll"]
    for path, utterances in zip(files, (reference, kept), strict=True):
        blocks = ("".join(map("{} {}\n".format, u.words, u.tags)) for u in utterances)
        path.write_text("\n".join(blocks), encoding="utf-8")
    ours = [sys.executable, "-m", "slotgauge", "score", *files]
    seqscore = [sys.executable, "-c", "from seqscore.scripts.seqscore import cli; cli()", "score"]
    commands = {
        "slotgauge": ours,
        "slotgauge, through the readers": [*ours, "--format", "columns"],
        "SeqScore": [*seqscore, "--labels", "BIO", "--reference", *files],
        "seqeval": [sys.executable, "-c", SEQEVAL, *files],
    }
    for name, command in commands.items():
        print("score, {}: {:.1f} s, {:.0f} MB".format(name, *timed(*command)), flush=True)


if __name__ == "__main__":
    for part in (small, atis, standard, paper, score):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
