"""The tagger `encoder` alone, as `standard` has it, on the split that its settings are chosen on.

    python benchmarks/encoder.py CORPUS... [--seeds 3] [--layers N] [--set KEY=VALUE]

A corpus is a name from the catalog that has a dev split. The test split is never looked at.
"""

import os

os.environ |= {"OMP_NUM_THREADS": "1", "TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"}
os.environ |= {"TF_NUM_INTRAOP_THREADS": "1", "TF_NUM_INTEROP_THREADS": "1"}

import argparse
import time
from dataclasses import replace

import yaml

from corpora import RESULTS, load
from slotgauge import Corpus
from slotgauge._checks.language import is_english
from slotgauge._members.pretrained.vectors import word_vectors
from slotgauge._members.registry import AUTOMATIC, entries
from slotgauge._members.taggers.encoder import EncoderTagger
from slotgauge._model.tasks import word_count
from slotgauge._results import stored_corpus
from slotgauge._scoring.scores import score_output
from slotgauge._workflow.stages import embed
from slotgauge._workflow.stages.download import chosen_model


def vectors_of(corpus, folder, model, layers):
    stored_corpus.save(corpus, folder / "corpus.json")
    table = folder / f"vectors.{layers}.npy"
    embed.run(folder / "corpus.json", {"model": model, "layers": layers}, table)
    return word_vectors(corpus, table)


def measure(name, seeds, layers, changes):
    whole = load(name)
    train, dev = whole.split("train"), [replace(u, split="test") for u in whole.split("dev")]
    plan = {"is_english": is_english(whole.utterances), "words": word_count(whole.utterances)}
    model, usual_layers, _ = chosen_model("encoder", AUTOMATIC, plan)
    folder = RESULTS / "encoder" / name
    vectors = vectors_of(Corpus((*train, *dev)), folder, model, layers or usual_layers)
    settings = entries("taggers")["encoder"].settings("standard") | changes
    del settings["model"], settings["layers"]
    for seed in range(1, seeds + 1):
        started, tagger = time.process_time(), EncoderTagger(**settings, vectors=vectors, seed=seed)
        tagger.fit(train, [])
        f1, seconds = score_output(dev, tagger.predict(dev)).f1, time.process_time() - started
        print(f"{name}, seed {seed}: dev F1 {f1:.1f} in {seconds:.0f} CPU seconds", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--layers", type=int)
    parser.add_argument("--set", action="append", default=[], type=lambda text: text.split("="))
    given = parser.parse_args()
    for name in given.corpora:
        measure(name, given.seeds, given.layers, {k: yaml.safe_load(v) for k, v in given.set})
