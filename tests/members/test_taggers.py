from functools import cache
from pkgutil import resolve_name

import keras
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf

from slotgauge import Utterance
from slotgauge._measures.words.clusters import repaired
from slotgauge._members.registry import members
from slotgauge._members.taggers.neural.adam import FusedAdam
from support import said

TRAIN = [
    said("fly to [New York](to-city) on [null](день)"),
    said('fly from [#](from-city) to [Oslo](to-city) " NA'),
    said("[Oslo](to-city)"),
    said("thanks a lot"),
] * 10
SENTENCES = [Utterance(utterance.words) for utterance in TRAIN[:4]]
QUICK = {"rounds": 30, "learning_rate": 0.03, "embedding": 16, "hidden": 16, "patience": 0}
CASES = [
    (model, preset)
    for model in ("boost", "mlp", "crf", "bigru-crf", "grammar")
    for preset in ("paper", "fast")
]


def untrained(model, preset, seed=1, **changes):
    settings = members()[model].settings(preset)
    settings |= {key: value for key, value in QUICK.items() if key in settings}
    return resolve_name(members()[model].tagger)(**settings | changes, seed=seed)


def train(model, preset, seed=1):
    tagger = untrained(model, preset, seed)
    tagger.fit(TRAIN, [])
    return tagger


trained = cache(train)


@pytest.mark.parametrize(("model", "preset"), CASES)
def test_odd_words_and_slot_names_survive_training(model, preset):
    tags = trained(model, preset).predict(SENTENCES).tags
    expected = [tag for utterance in TRAIN[:4] for tag in utterance.tags]
    assert repaired(tags, [len(u.words) for u in SENTENCES]) == expected


@pytest.mark.parametrize(("model", "preset"), CASES)
def test_a_sentence_does_not_depend_on_its_batch(model, preset):
    tagger = trained(model, preset)
    sentences = [*SENTENCES, said("to Bergen please"), said("fly"), said("on " * 9)]
    together, alone = tagger.predict(sentences), [tagger.predict([one]) for one in sentences]
    assert list(together.tags) == [tag for one in alone for tag in one.tags]
    frames = [pd.DataFrame(one.probabilities, columns=one.labels) for one in alone]
    expected = pd.concat(frames)[list(together.labels)].fillna(0)
    np.testing.assert_allclose(together.probabilities, expected, atol=1e-5)
    np.testing.assert_allclose(together.probabilities.sum(axis=1), 1, atol=1e-4)


@pytest.mark.parametrize("model", ["mlp", "bigru-crf"])
def test_the_seed_decides_the_result(model):
    first, again, other = (
        tagger.predict(SENTENCES).probabilities
        for tagger in (
            trained(model, "paper"),
            train(model, "paper"),
            train(model, "paper", seed=2),
        )
    )
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("model", ["mlp", "bigru-crf"])
def test_a_network_that_is_fitted_again_remembers_nothing(model):
    tagger, results = untrained(model, "fast", epochs=2), []
    other_fold = [said("fly to [Oslo](from-city) on [Monday](day)")] * 9
    tagger.make_room_for(TRAIN + other_fold)
    for fold in (TRAIN, other_fold, TRAIN):
        tagger.fit(fold, [])
        results.append(tagger.predict(SENTENCES).probabilities)
    assert (results[0] == results[2]).all()
    assert (results[0] != results[1]).any()


def test_averaging_changes_the_weights_judged_but_not_the_training():
    weights = {}
    for averaging in (0, 0.5):
        tagger = untrained("mlp", "fast", epochs=3, averaging=averaging)
        tagger.start(TRAIN)
        weights[averaging] = [tagger._network.get_weights()[0] for _ in tagger._epochs()]
    first, second, third = weights[0]
    expected = [first, (first + 2 * second) / 3, (first + 2 * second + 3 * third) / 6]
    np.testing.assert_allclose(weights[0.5], expected, atol=1e-6)


@pytest.mark.parametrize("lazy", [False, True])
def test_fused_adam_takes_the_steps_of_keras_adam(lazy):
    ends = []
    for optimizer in (FusedAdam(0.01, lazy), keras.optimizers.Adam(0.01)):
        table = keras.Variable(np.arange(6, dtype="float32").reshape(3, 2))
        for _ in range(5):
            with tf.GradientTape() as tape:
                cost = tf.reduce_sum(tf.gather(table.value, [0, 1, 1, 2]) ** 2)
            gradient = tape.gradient(cost, table)
            fused = isinstance(optimizer, FusedAdam)
            optimizer.apply([gradient if fused else tf.convert_to_tensor(gradient)], [table])
        ends.append(table.numpy())
    np.testing.assert_allclose(*ends, atol=1e-5)
