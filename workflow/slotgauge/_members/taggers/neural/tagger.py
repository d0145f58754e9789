"""The training loop of `mlp` and `bigru-crf`: a fixed schedule, or the choice of the best epoch."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from slotgauge._members.protocol import tags_in, with_flat_spans
from slotgauge._members.taggers.neural.training import (
    FusedAdam,
    Tensor,
    TrainingStep,
    make_repeatable,
    schedule,
    traced,
)
from slotgauge._members.taggers.spelling import UNKNOWN, Vocabulary
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._progress import Progress
from slotgauge._scoring.scores import score_tags

Integers = NDArray[np.int64]
Batches = list[tuple[Integers, Integers]]

PADDING = 0
# Below this many utterances, a held-out tenth is too noisy to choose an epoch.
_SMALLEST_TO_HOLD_OUT = 500


@dataclass
class NeuralTagger(ABC):
    """A subclass supplies the network and cuts the words into batches.

    The network's input holds the ids of each word's views, in the shape (examples, words, views).
    It has the methods `cost(ids, tags)`, `best_tags(ids)` and `probabilities(ids)`.
    """

    embedding: int
    hidden: int
    dropout: float
    epochs: int
    least_steps: int  # a small corpus gets more epochs
    batch: int
    learning_rate: float
    decay: bool  # the rate falls to 0, so the last epoch is kept unless there is patience
    lazy_adam: bool
    patience: int  # epochs without a better score before stopping; 0 never stops
    hide_rare: float  # share of the occurrences of words seen once that train the unknown vector
    hide_any: float  # the same share, of all words
    averaging: float  # what an epoch's weights keep of the mean of those before; 0 keeps nothing
    spelling: bool
    seed: int

    def __post_init__(self) -> None:
        self._network: Any = None
        self._room: tuple[int, list[str]] | None = None  # the symbols and the labels of all folds

    @abstractmethod
    def network(self, symbols: int, tags: int) -> Any: ...

    @abstractmethod
    def batches(
        self, ids: Integers, lengths: Sequence[int], size: int, rng: np.random.Generator
    ) -> Iterator[tuple[Integers, Integers]]:
        """Yield the network's input, and the indices of the words that it tags."""

    def make_room_for(self, utterances: Sequence[Utterance]) -> None:
        """Size the network for every fold, since tracing it takes longer than a small fold does."""
        vocabulary = Vocabulary([utterance.words for utterance in utterances], self.spelling)
        self._room = _first_symbols(vocabulary)[-1], tags_in(utterances)

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        if self.decay and not self.patience:
            self.start(with_flat_spans(train))
            progress = Progress("epoch", len(self._rates))
            for epoch in self._epochs():
                progress.report(epoch)
        else:
            self._fit_best_epoch(*self._with_validation(*map(with_flat_spans, (train, dev))))

    def _fit_best_epoch(self, train: Sequence[Utterance], validation: Sequence[Utterance]) -> None:
        self.start(train)
        batches = self._fixed_batches(validation)
        progress = Progress("epoch", len(self._rates))
        best_f1, best_epoch, best_weights = -1.0, 0, None
        for epoch in self._epochs():
            f1 = score_tags(validation, self._tag(batches)).f1
            # Epochs before a first span is found do not count against the patience.
            if f1 > best_f1 or best_f1 == 0:
                best_f1, best_epoch, best_weights = f1, epoch, self._network.get_weights()
            progress.report(epoch, f"best F1 {best_f1:.1f}")
            if best_f1 == 100 or 0 < self.patience <= epoch - best_epoch:
                break
        self._network.set_weights(best_weights)
        logging.getLogger(__name__).info("kept epoch %d, F1 %.1f", best_epoch, best_f1)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        batches = self._fixed_batches(utterances)
        by_tag = Probabilities(self._labels, self._run(self._probabilities, batches))
        return SystemOutput.of_tags(utterances, self._tag(batches), by_tag)

    def start(self, train: Sequence[Utterance]) -> None:
        """Number the training data, and build an untrained network for it."""
        self._rng = np.random.default_rng(self.seed)
        sentences = [utterance.words for utterance in train]
        self._vocabulary = Vocabulary(sentences, self.spelling)
        *unknown, symbols = _first_symbols(self._vocabulary)
        self._unknown = np.array(unknown)
        self._ids, self._lengths = self._symbols(sentences), [len(words) for words in sentences]
        self._rare = np.bincount(self._ids.ravel())[self._ids] == 1
        symbols, self._labels = self._room or (symbols, tags_in(train))
        numbers = {tag: number for number, tag in enumerate(self._labels)}
        self._tags = np.array([numbers[tag] for utterance in train for tag in utterance.tags])
        batches = sum(1 for _ in self.batches(self._ids, self._lengths, self.batch, _any_order()))
        self._rates = self.learning_rate * schedule(self.epochs, self.least_steps, batches)
        if not self.decay:
            self._rates[:] = self.learning_rate
        if self._room and self._network is not None:
            self._step.forget()
        else:
            self._build(symbols)

    def run_epoch(self, rates: Iterable[float]) -> None:
        draws = self._rng.random((len(self._ids), 1))
        is_hidden = (self._rare & (draws < self.hide_rare)) | (draws < self.hide_any)
        ids = np.where(is_hidden, self._unknown, self._ids)
        batches = self.batches(ids, self._lengths, self.batch, self._rng)
        for (batch, words), rate in zip(batches, rates, strict=False):
            self._step(rate, batch, self._tags[words])

    def _epochs(self) -> Iterator[int]:
        """Train, and yield each epoch's number while the network holds the weights to be scored."""
        mean: list[Any] = []
        for epoch, rates in enumerate(self._rates, start=1):
            self.run_epoch(rates)
            if not self.averaging:
                yield epoch
                continue
            latest = self._network.get_weights()
            kept = min(self.averaging, (epoch - 1) / (epoch + 1))  # the first epochs count little
            mean = [
                kept * old + (1 - kept) * new
                for old, new in zip(mean or latest, latest, strict=True)
            ]
            self._network.set_weights(mean)
            yield epoch
            if epoch < len(self._rates):
                self._network.set_weights(latest)

    def _with_validation(
        self, train: Sequence[Utterance], dev: Sequence[Utterance]
    ) -> tuple[Sequence[Utterance], Sequence[Utterance]]:
        """Return what to train on, and the utterances whose F1 chooses the epoch."""
        if any(utterance.spans for utterance in dev):
            return train, dev
        if len(train) < _SMALLEST_TO_HOLD_OUT:
            return train, train
        if not self.patience:
            return train, train[::7]
        step = max(10, len(train) // 1000)
        return [u for index, u in enumerate(train) if index % step], train[::step]

    def _build(self, symbols: int) -> None:
        make_repeatable(self.seed)
        network = self._network = self.network(symbols, len(self._labels))
        optimizer = FusedAdam(lazy=self.lazy_adam)
        ids = tf.TensorSpec((None, None, self._ids.shape[1]), tf.int64)
        self._step = TrainingStep(network, optimizer, ids, tf.TensorSpec((None, None), tf.int64))
        self._best_tags = traced(network.best_tags, ids)
        self._probabilities = traced(network.probabilities, ids)

    def _symbols(self, sentences: Sequence[Words]) -> Integers:
        return np.asarray(self._vocabulary.ids(sentences) - UNKNOWN + self._unknown)

    def _fixed_batches(self, utterances: Sequence[Utterance]) -> Batches:
        sentences = [utterance.words for utterance in utterances]
        lengths = [len(words) for words in sentences]
        return list(self.batches(self._symbols(sentences), lengths, 2 * self.batch, _any_order()))

    def _tag(self, batches: Batches) -> list[str]:
        return [self._labels[number] for number in self._run(self._best_tags, batches)]

    def _run(self, method: Any, batches: Batches) -> NDArray[Any]:
        """Apply a method of the network, and return its outputs in the order of the words."""
        outputs = []
        for ids, words in batches:
            output = method(ids).numpy()
            outputs.append(output.reshape(words.size, *output.shape[2:]))
        order = np.concatenate([words.ravel() for _, words in batches])
        return np.concatenate(outputs)[np.argsort(order)]


def _any_order() -> np.random.Generator:
    """Where the order of batches does not matter, the draws of training are left alone."""
    return np.random.default_rng(0)


def _first_symbols(vocabulary: Vocabulary) -> list[int]:
    """One table holds the padding, then each view's unknown symbol and values. Its size is last."""
    return np.cumsum([1] + [size + 1 for size in vocabulary.sizes]).tolist()


class SummedEmbedding(keras.layers.Layer):  # type: ignore[misc]
    """A word's vector is the sum of its views' vectors."""

    def __init__(self, symbols: int, size: int) -> None:
        super().__init__()
        self.table = self.add_weight(shape=(symbols, size), initializer="uniform")
        self.built = True

    def call(self, ids: Tensor) -> Tensor:
        # Gathering from the variable itself neither copies the table nor densifies its gradient.
        return tf.add_n([tf.gather(self.table.value, view) for view in tf.unstack(ids, axis=2)])
