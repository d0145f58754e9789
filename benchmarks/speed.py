"""Members against peers. Both sides run in one process, on the same data and one thread.

    python benchmarks/speed.py [boost] [networks] [grammar]

F1 is measured on a sixth of the training split that is held out.
"""

import os

for variable in ("OMP", "OPENBLAS", "NUMBA"):
    os.environ[f"{variable}_NUM_THREADS"] = "1"
os.environ |= {"TF_NUM_INTRAOP_THREADS": "1", "TF_NUM_INTEROP_THREADS": "1"}
os.environ |= {"TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"}

import random
import sys
import time
import warnings
from itertools import repeat
from pkgutil import resolve_name

import lightgbm
import numpy as np
from scipy.sparse import csr_matrix

from corpora import load
from slotgauge._members.boosting import trees
from slotgauge._members.registry import entries
from slotgauge._members.taggers.boost import from_slots
from slotgauge._model.spans import slot_of
from slotgauge._scoring.scores import score_output

LIGHTGBM_SETTINGS = [
    {"num_leaves": 16, "learning_rate": 0.5, "lambda_l2": 0.01, "max_delta_step": 2},
    {"num_leaves": 16, "learning_rate": 0.3, "lambda_l2": 0.3},
    {"num_leaves": 8, "learning_rate": 0.5, "lambda_l2": 0.01, "max_delta_step": 2},
]
PATIENCE = 6  # a peer is stopped at this many times our time
# What plain Keras reaches in four epochs with its default batches of 32.
TARGET_F1 = {"mlp": 95.0, "bigru-crf": 89.6}
PLAIN_BATCHES = {"mlp": (256, 128, 512, 64, 32), "bigru-crf": (32, 16, 64, 128)}


def tagger(model):
    member = entries("taggers")[model]
    return resolve_name(member.class_name)(**member.paper, seed=1)


def held_out(corpus):
    train = load(corpus).split("train")
    random.Random(1).shuffle(train)
    return train[len(train) // 6 :], train[: len(train) // 6]


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def boost():
    trees.boost(np.eye(2), [0, 1], 2)  # compiled code is loaded outside the timing
    for corpus in ("snips70", "atis"):
        own, peer = np.transpose([boost_against_lightgbm(corpus) for _ in range(3)])
        ratios = ", ".join(f"{ratio:.1f}" for ratio in peer / own)
        print(
            f"boost on {corpus}: {np.median(own):.1f} s, LightGBM {np.median(peer):.1f} s; "
            f"median {np.median(peer / own):.1f} times ({ratios})"
        )


def boost_against_lightgbm(corpus):
    """Return our time, and LightGBM's to the same F1 with the quickest of its settings."""
    (train, dev), ours = held_out(corpus), tagger("boost")
    sentences = [utterance.words for utterance in dev]
    X, X_dev = ours.fit_features([u.words for u in train]), ours.features(sentences)
    slots, y = np.unique([slot_of(tag) for u in train for tag in u.tags], return_inverse=True)

    def f1(scores):
        return score_output(dev, from_slots(slots.tolist(), scores, dev)).f1

    started = time.process_time()
    booster = trees.boost(X, y, ours.rounds, ours.smoothing)
    own_time, target = time.process_time() - started, f1(booster.log_scores(X_dev))
    common = {"objective": "multiclass", "num_class": len(slots), "num_threads": 1, "verbose": -1}
    common |= {"min_data_in_leaf": 2, "min_data_in_bin": 1, "min_sum_hessian_in_leaf": 1e-4}
    quickest = PATIENCE * own_time
    for settings in LIGHTGBM_SETTINGS:
        started = time.process_time()
        peer = lightgbm.Booster(
            common | settings, lightgbm.Dataset(csr_matrix(X, dtype="f4"), y, params=common)
        )
        spent, reached, scores = time.process_time() - started, 0.0, 0.0
        while reached < target and spent < quickest:
            spent += seconds(peer.update)
            last = {"start_iteration": peer.current_iteration() - 1, "num_threads": 1}
            scores = scores + peer.predict(csr_matrix(X_dev, dtype="f4"), raw_score=True, **last)
            reached = f1(scores)
        quickest = min(quickest, spent)
    return own_time, quickest


def networks():
    import plain_keras

    warnings.filterwarnings("ignore", ".*does not support masking")  # no later layer needs the mask
    train, dev = held_out("atis")

    def f1(trained):
        return score_output(dev, trained.predict(dev)).f1

    for model, build in (("mlp", plain_keras.mlp), ("bigru-crf", plain_keras.bigru_crf)):
        ours, target, own_time = tagger(model), TARGET_F1[model], 0.0
        ours.start(train)
        while not own_time or f1(ours) < target:
            own_time += seconds(ours.run_epoch, repeat(ours.learning_rate))
        print(f"{model} reaches F1 {target} in {own_time:.1f} s")
        quickest = PATIENCE * own_time
        for batch in PLAIN_BATCHES[model]:
            run_epoch, hand_over = build(
                ours, batch
            )  # `ours` now only scores plain Keras's weights
            spent, reached = 0.0, 0.0
            while reached < target and spent < quickest:
                spent += seconds(plain_keras.with_stock_settings, run_epoch)
                hand_over()
                reached = f1(ours)
            quickest = min(quickest, spent)
            print(f"  plain Keras, batches of {batch}: F1 {reached:.1f} in {spent:.1f} s")
        print(f"  {quickest / own_time:.1f} times quicker than the best of them")


def grammar():
    atis, ours = load("atis"), tagger("grammar")
    train, test = atis.split("train"), atis.split("test")
    print(f"grammar: learning takes {seconds(ours.fit, train, []):.1f} s")
    ours.predict(test[:1])
    print(f"  parsing takes {1000 * seconds(ours.predict, test) / len(test):.1f} ms a sentence")


if __name__ == "__main__":
    for part in (boost, networks, grammar):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
