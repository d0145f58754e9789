"""How well the classifiers reject what is out of scope, beside the simplest baselines.

python benchmarks/rejection.py                           # intents removed from MASSIVE and HWU64
python benchmarks/rejection.py TRAIN TEST OUT_OF_SCOPE   # a corpus of yours, and its label

The first uses no test split, so choices can be settled on it.
"""

import sys
from dataclasses import replace
from itertools import product
from pkgutil import resolve_name

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from corpora import SENTENCE_MODEL, load
from slotgauge import read_corpus
from slotgauge._members.pretrained.embedding import embed_sentences
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._members.registry import entries
from slotgauge._model.intents import intents_of
from slotgauge._report.markup import markdown

OUT = "out_of_scope"
TRAINING_SIZES = (400, 2000)
TEST_SIZE = 600
SEEDS = (1, 2, 3)


def vectors_of(utterances):
    sentences = sorted({utterance.words for utterance in utterances})
    return SentenceVectors(sentences, embed_sentences(sentences, find(SENTENCE_MODEL)))


def measured(name, train, test, vectors, label=OUT):
    entry = entries("classifiers")[name]
    settings = entry.settings("standard") | ({"vectors": vectors} if entry.vectors_of else {})
    member = resolve_name(entry.class_name)(**settings, seed=0, out_of_scope=[label])
    member.fit(train, [])
    output, labels = member.predict(test), np.array(intents_of(test))
    is_in, is_right = labels != label, labels == output.intents
    is_best = labels == output.before_fallback
    names, table = output.intent_probabilities
    return {
        "model": name,
        "in scope, before rejection": 100 * is_best[is_in].mean(),
        "accuracy": 100 * is_right.mean(),
        "with no threshold": 100 * np.mean(np.array(names)[table.argmax(axis=1)] == labels),
        "recall": 100 * is_right[~is_in].mean(),
        **{
            f"AUROC x 100{by}": 100 * roc_auc_score(is_in, scores)
            for by, scores in {
                "": output.confidences,
                ", nearest example": member.similarity(test),
                ", probability": table[:, np.not_equal(names, label)].max(axis=1),
            }.items()
        },
    }


def with_intents_removed(utterances, size, has_examples, rng):
    """A third of the intents are out of scope. Examples, if any, are of half of those."""
    shuffled = [utterances[place] for place in rng.permutation(len(utterances))]
    intents = rng.permutation(sorted({utterance.intent for utterance in utterances}))
    removed = set(intents[: len(intents) // 3])
    shown = set(intents[: len(intents) // 6]) if has_examples else set()
    test, rest = shuffled[:TEST_SIZE], shuffled[TEST_SIZE:]
    train = [u for u in rest if u.intent not in removed - shown][:size]
    return (
        [replace(u, intent=OUT) if u.intent in removed else u for u in s] for s in (train, test)
    )


def on_development_data(members=("linear", "sbert")):
    rows = []
    for corpus in ("massive", "hwu64"):
        train = load(corpus).split("train")
        pool = [train[place] for place in np.random.default_rng(0).permutation(len(train))[:5000]]
        vectors = vectors_of(pool)
        for size, has_examples, seed in product(TRAINING_SIZES, (False, True), SEEDS):
            splits = list(
                with_intents_removed(pool, size, has_examples, np.random.default_rng(seed))
            )
            about = {"training": size, "examples": has_examples}
            rows += [about | measured(name, *splits, vectors) for name in members]
    return pd.DataFrame(rows).groupby(["examples", "training", "model"]).mean().reset_index()


def on_a_corpus(train_file, test_file, label):
    train, test = (read_corpus(file).utterances for file in (train_file, test_file))
    vectors = vectors_of([*train, *test])
    return pd.DataFrame(measured(n, train, test, vectors, label) for n in entries("classifiers"))


if __name__ == "__main__":
    print(markdown(on_a_corpus(*sys.argv[1:]) if sys.argv[1:] else on_development_data()))
