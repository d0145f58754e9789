"""`finetuned`: a whole pretrained encoder, trained further to tag each word's first piece."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import keras
import numpy as np
from scipy.special import softmax

from slotgauge._members.pretrained.bert import Bert, Tensor
from slotgauge._members.pretrained.checkpoint import ADVICE, Checkpoint
from slotgauge._members.pretrained.pieces import Batch, Integers, Pieces, Window, ranges_of
from slotgauge._members.pretrained.weights import BertWeights, Floats, tokeniser_of
from slotgauge._members.protocol import tags_in
from slotgauge._members.taggers.neural.training import WARM_UP, FusedAdam, dense, make_repeatable
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.tasks import has_groups
from slotgauge._progress import Progress

_BATCHES_SORTED_TOGETHER = 20
_PIECES_TAGGED_AT_ONCE = 1000


@dataclass
class FinetunedTagger:
    layers: int
    epochs: int
    least_steps: int  # a small corpus gets more epochs
    batch: int
    learning_rate: float
    dropout: float
    context: int  # the pieces of its group that a sentence sees on each side
    checkpoint: Checkpoint
    seed: int

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        if not self.checkpoint.is_of_berts_family:
            raise self.checkpoint.error(f"`finetuned` cannot train this kind of model. {ADVICE}")
        make_repeatable(self.seed)
        self._weights, self._labels = BertWeights(self.checkpoint), tags_in(train)
        text = _Text(train, self._weights, self.context)
        self._trained_ids = text.ids
        bert = Bert(self._weights, self.layers, self.dropout)
        self._network = PieceTagger(bert, len(text.ids), len(self._labels), self.dropout)

        steps = max(self.epochs * math.ceil(len(text.windows) / self.batch), self.least_steps)
        warm_up = math.ceil(WARM_UP * steps)
        schedule = keras.optimizers.schedules.CosineDecay(
            0.0, steps - warm_up, warmup_target=self.learning_rate, warmup_steps=warm_up
        )
        # Summed over words, so that a batch of short sentences weighs less than one of long ones.
        loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True, reduction="sum")
        self._network.compile(FusedAdam(schedule), loss, jit_compile=False)
        tags = np.searchsorted(self._labels, [tag for u in train for tag in u.tags])
        batches = text.shuffled_batches(self.batch, np.random.default_rng(self.seed))
        progress = Progress("step", steps)
        for step, batch in zip(range(1, steps + 1), batches, strict=False):
            targets, counts = np.zeros_like(batch.ids), np.zeros(batch.ids.shape, np.float32)
            targets[batch.rows, batch.columns] = tags[batch.words]
            counts[batch.rows, batch.columns] = 1
            self._network.train_on_batch(self._inputs(text, batch), targets[..., None], counts)
            progress.report(step)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        text = _Text(utterances, self._weights, self.context)
        scores = np.empty((text.sentences[-1].stop, len(self._labels)), np.float32)
        for windows in text.pieces.by_length(text.windows, _PIECES_TAGGED_AT_ONCE):
            batch = text.pieces.batch(windows)
            by_piece = self._network.predict_on_batch(self._inputs(text, batch))
            scores[batch.words] = by_piece[batch.rows, batch.columns]
        moves = _moves(self._labels)
        paths = (best_path(scores[words], moves) for words in text.sentences)
        tags = [self._labels[number] for path in paths for number in path]
        by_tag = Probabilities(self._labels, softmax(scores, axis=1))
        return SystemOutput.of_tags(utterances, tags, by_tag)

    def _inputs(self, text: "_Text", batch: Batch) -> tuple[Any, ...]:
        is_trained = np.isin(batch.ids, self._trained_ids)
        rows = np.where(is_trained, np.searchsorted(self._trained_ids, batch.ids) + 1, 0)
        return text.vectors[np.searchsorted(text.ids, batch.ids)], rows, batch.is_piece


class PieceTagger(keras.Model):  # type: ignore[misc]
    """The model's table of pieces is trained as a change to the rows that training has.

    That gives the same result as training the whole table, which can outweigh all the layers.
    Row 0 is for every other piece. Only padding uses it in training, so it stays zero.
    """

    def __init__(self, bert: Bert, pieces: int, tags: int, dropout: float) -> None:
        super().__init__()
        self.changes = self.add_weight(shape=(pieces + 1, bert.width), initializer="zeros")
        self.bert = bert
        self.score = dense((None, bert.width), tags, keras.layers.Dropout(dropout))
        self.built = True

    def call(self, inputs: Tensor, training: bool = False) -> Tensor:
        vectors, rows, is_piece = inputs
        changed = vectors + keras.ops.take(self.changes, rows, axis=0)
        return self.score(self.bert(changed, is_piece, training=training), training=training)


class _Text:
    """Utterances as the model reads them."""

    def __init__(self, utterances: Sequence[Utterance], weights: BertWeights, context: int) -> None:
        words, checkpoint = [word for u in utterances for word in u.words], weights.checkpoint
        self.pieces = Pieces(words, tokeniser_of(checkpoint), checkpoint.longest_window)
        self.ids: Integers = self.pieces.ids_used
        self.vectors: Floats = weights.piece_vectors(self.ids)
        self.sentences = ranges_of([len(utterance.words) for utterance in utterances])
        self.windows: list[Window] = [
            window
            for sentence, text in zip(self.sentences, surroundings(utterances), strict=True)
            for window in self.pieces.windows(sentence, text, context)
        ]

    def shuffled_batches(self, size: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Go through the windows again and again. A batch's windows are of like length."""
        while True:
            shuffled = [self.windows[index] for index in rng.permutation(len(self.windows))]
            batches, pool_size = [], size * _BATCHES_SORTED_TOGETHER
            for start in range(0, len(shuffled), pool_size):
                pool = sorted(shuffled[start : start + pool_size], key=self.pieces.length)
                batches += [pool[first : first + size] for first in range(0, len(pool), size)]
            for index in rng.permutation(len(batches)):
                yield self.pieces.batch(batches[index])


def surroundings(utterances: Sequence[Utterance]) -> list[range]:
    """Return, for each utterance, the words of the run of its group in which it stands."""
    sentences, texts = ranges_of([len(u.words) for u in utterances]), []
    if not has_groups(utterances):
        return sentences
    for _, run in groupby(range(len(utterances)), lambda n: utterances[n].group or n):
        numbers = list(run)
        texts += [range(sentences[numbers[0]].start, sentences[numbers[-1]].stop)] * len(numbers)
    return texts


def _moves(labels: Sequence[str]) -> Floats:
    """Score each step from one tag to the next. The last row is the start of a sentence."""
    is_allowed = [
        [not tag.startswith("I-") or tag[2:] == before[2:] for tag in labels]
        for before in [*labels, "O"]
    ]
    return np.where(is_allowed, 0, -np.inf).astype(np.float32)


def best_path(scores: Floats, moves: Floats) -> list[int]:
    """Viterbi's algorithm: the tags with the highest sum of scores and moves."""
    best, came_from = moves[-1] + scores[0], []
    for word in scores[1:]:
        options = best[:, None] + moves[:-1]
        came_from.append(options.argmax(axis=0))
        best = options.max(axis=0) + word
    path = [int(best.argmax())]
    for before in reversed(came_from):
        path.append(int(before[path[-1]]))
    return path[::-1]
