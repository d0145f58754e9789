"""The default audit beside one CRFsuite fit, and `encoder` beside spaCy's `train`.

    python benchmarks/peers.py [CORPUS ...] [--spacy PYTHON] [--vectors PIPELINE]

Each is a whole command on one thread, from its start to its score, in CPU seconds.
`--spacy` is the Python of an environment that has spaCy. `--vectors` is the name or the folder of
a pipeline, such as en_core_web_md, whose pretrained word vectors spaCy then uses.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys

import psutil

from corpora import RESULTS, load
from slotgauge import Results

CORPORA = ("tweebank", "crossner-ai")
PATIENCE = 3  # spaCy is stopped at this many times the time of `encoder`
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# CRFsuite as it is usually run: 100 iterations of L-BFGS, on words, shapes and affixes.
FIT_CRF = """
import sys, slotgauge
from slotgauge._members.taggers.crf import CrfTagger
from slotgauge._scoring.scores import score_output
train, test = (slotgauge.read_corpus(path).utterances for path in sys.argv[1:])
tagger = CrfTagger("lbfgs", iterations=100, c1=0.1, c2=0.1, window=5, spelling=True, seed=1)
tagger.fit(train, [])
print(score_output(test, tagger.predict(test)).f1)
"""
# The epoch, the step, two losses, and then F1.
SPACYS_ROW = re.compile(r"\s*\d+\s+\d+\s+[\d.]+\s+[\d.]+\s+([\d.]+)\s")


def timed(*command):
    """Return the CPU seconds of a command with all its processes, and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, env=ONE_THREAD, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout


def audit(corpus, out, *options):
    """Return the seconds, and each member's F1."""
    command = [sys.executable, "-m", "slotgauge", "audit", corpus, "--out", out, "--cores", "1"]
    seconds, _ = timed(*command, *options)
    return seconds, Results(out).table("tagging").set_index("model").f1


def in_columns(corpus, split, folder):
    blocks = ("".join(map("{} {}\n".format, u.words, u.tags)) for u in load(corpus).split(split))
    (path := folder / f"{split}.conll").write_text("\n".join(blocks), encoding="utf-8")
    return path


def spacy_train(python, vectors, train, test, target, most_seconds):
    """Return the seconds at which spaCy has its best F1, that F1, and the seconds that it ran.

    It trains the pipeline that `init config` gives. It is scored on the test split as it goes,
    which favours it, and is stopped once it reaches `target`.
    """
    spacy, config = [python, "-m", "spacy"], train.with_name("spacy.cfg")
    timed(*spacy, "init", "config", config, "--pipeline", "ner")
    for path in (train, test):
        timed(*spacy, "convert", path, path.parent, "--converter", "ner")
    options = {"paths.train": train.with_suffix(".spacy"), "paths.dev": test.with_suffix(".spacy")}
    options["corpora.dev.gold_preproc"] = "true"  # it is given the corpus's words, as ours is
    if vectors:
        options["paths.vectors"] = vectors
        options["components.tok2vec.model.embed.include_static_vectors"] = "true"
    command = [*spacy, "train", config, *(f"--{key}={value}" for key, value in options.items())]
    variables, best, best_at = ONE_THREAD | {"PYTHONUNBUFFERED": "1"}, -1.0, None
    with psutil.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        for row in filter(None, map(SPACYS_ROW.match, process.stdout)):
            seconds = sum(process.cpu_times()[:2])
            if float(row[1]) > best:
                best, best_at = float(row[1]), seconds
            if best >= target or seconds >= most_seconds:
                process.terminate()
                break
    if best_at is None:
        sys.exit("spaCy gave no score.")
    return best_at, best, seconds


def compare(corpus, spacy, vectors):
    shutil.rmtree(folder := RESULTS / "peers" / corpus, ignore_errors=True)
    folder.mkdir(parents=True)
    train, test = (in_columns(corpus, split, folder) for split in ("train", "test"))

    def show(work, seconds, f1):
        print(f"| {corpus} | {work} | {seconds:.0f} | {f1:.1f} |", flush=True)

    seconds, printed = timed(sys.executable, "-c", FIT_CRF, train, test)
    show("One CRFsuite fit", seconds, float(printed))
    seconds, f1 = audit(corpus, folder / "default")
    show("The default audit", seconds, f1.max())
    seconds, f1 = audit(corpus, folder / "encoder", "--models", "encoder", "--no-intents")
    show("An audit by `encoder` alone", seconds, target := f1["encoder"])
    best_at, best, ran = spacy_train(spacy, vectors, train, test, target, PATIENCE * seconds)
    outcome = "to that F1" if best >= target else f"at its best in {ran:.0f} s"
    show(f"`spacy train`, {outcome}", best_at, best)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    parser.add_argument("--spacy", default=sys.executable)
    parser.add_argument("--vectors")
    given = parser.parse_args()
    print("| Corpus | Work | CPU seconds | F1 |\n| --- | --- | --- | --- |")
    for name in given.corpora:
        compare(name, given.spacy, given.vectors)
