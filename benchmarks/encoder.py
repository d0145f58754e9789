"""The tagger `encoder` alone, as `standard` has it for English, with seed 1.

    python benchmarks/encoder.py CORPUS... [--columns 1,2+]

A corpus is a name from the catalog, or a path. One with no training split is trained on its dev
split, and one with no splits is tested on the first of five folds, which keep each file whole.
"""

import os

os.environ |= {"OMP_NUM_THREADS": "1", "TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"}
os.environ |= {"TF_NUM_INTRAOP_THREADS": "1", "TF_NUM_INTEROP_THREADS": "1"}

import argparse
import time
from pathlib import Path

import numpy as np

from corpora import RESULTS, load
from slotgauge import Utterance, read_corpus
from slotgauge._checks.splitting.folds import with_folds
from slotgauge._files import value_sha256
from slotgauge._members.pretrained.embedding import embed
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.registry import entries
from slotgauge._members.taggers.encoder import EncoderTagger
from slotgauge._model.spans import inner_spans
from slotgauge._model.tasks import audit_tasks, has_own_splits, sentences_of
from slotgauge._scoring.scores import score_output
from slotgauge._workflow.stages.download import ENGLISH


def vectors_of(corpus):
    sentences = sentences_of(corpus)
    path = RESULTS / "encoder" / f"{value_sha256([ENGLISH, sentences])[:12]}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, embed(sentences, find(ENGLISH.model), ENGLISH.layers))
    return Vectors(sentences, np.load(path, mmap_mode="r"))


def measure(name, columns):
    corpus = read_corpus(name, columns=columns) if Path(name).exists() else load(name)
    if not has_own_splits(corpus):
        corpus = with_folds(corpus)
    train, dev, test = next(iter(audit_tasks(corpus).values())).utterances(corpus)
    settings = entries("taggers")["encoder"].settings("standard")
    del settings["model"], settings["layers"]
    tagger = EncoderTagger(**settings, vectors=vectors_of(corpus), seed=1)
    started = time.process_time()
    tagger.fit(train or dev, [])
    output = tagger.predict([Utterance(utterance.words) for utterance in test])
    seconds = time.process_time() - started
    pairs = zip(test, output.spans, strict=True)
    inner = [span in found for utterance, found in pairs for span in inner_spans(utterance.spans)]
    print(
        f"{name}: F1 {score_output(test, output).f1:.1f}, {sum(inner)} of {len(inner)} inner "
        f"spans, {len(test)} test utterances, {seconds:.0f} CPU seconds",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--columns")
    arguments = parser.parse_args()
    for name in arguments.corpora:
        measure(name, arguments.columns)
