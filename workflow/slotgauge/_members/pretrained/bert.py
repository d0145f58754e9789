"""BERT's layers in Keras, with pretrained weights that can be trained further."""

from typing import Any

import keras
import numpy as np
from keras import ops

from slotgauge._members.pretrained.weights import BertWeights, Floats

Tensor = Any

_NEVER = -1e9  # the attention score of padding


class Bert(keras.layers.Layer):  # type: ignore[misc]
    """Takes pieces' vectors of shape (windows, pieces, width), and returns their last states.

    The caller looks the vectors up, since a corpus uses a small part of the model's table.
    """

    def __init__(self, weights: BertWeights, layers: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.positions = _variable(self, weights.position_vectors())
        self.normalise = _normalisation(weights, "embeddings.LayerNorm")
        self.drop = keras.layers.Dropout(dropout)
        self.blocks = [
            EncoderBlock(weights, f"encoder.layer.{number}", dropout)
            for number in range(min(layers, weights.checkpoint.config["num_hidden_layers"]))
        ]
        self.width = self.positions.shape[1]
        self.built = True

    def call(self, vectors: Tensor, is_piece: Tensor, training: bool = False) -> Tensor:
        length = ops.shape(vectors)[1]
        # With one row a piece, every product with the weights is one of two plain matrices.
        states = ops.reshape(vectors + self.positions[:length], (-1, self.width))
        states = self.drop(self.normalise(states), training=training)
        padding = ops.where(is_piece, 0.0, _NEVER)[:, None, None, :]
        for block in self.blocks:
            states = block(states, padding, training=training)
        return ops.reshape(states, (-1, length, self.width))


class EncoderBlock(keras.layers.Layer):  # type: ignore[misc]
    def __init__(self, weights: BertWeights, name: str, dropout: float) -> None:
        super().__init__()
        self.heads = weights.checkpoint.config["num_attention_heads"]
        self.query, self.key, self.value = (
            Affine(weights, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        )
        self.mix = Affine(weights, f"{name}.attention.output.dense")
        self.normalise_attended = _normalisation(weights, f"{name}.attention.output.LayerNorm")
        self.widen = Affine(weights, f"{name}.intermediate.dense")
        self.narrow = Affine(weights, f"{name}.output.dense")
        self.normalise_output = _normalisation(weights, f"{name}.output.LayerNorm")
        self.drop = keras.layers.Dropout(dropout)
        self.built = True

    def call(self, states: Tensor, padding: Tensor, training: bool = False) -> Tensor:
        attended = self.mix(self._attended(states, padding, training))
        states = self.normalise_attended(states + self.drop(attended, training=training))
        change = self.narrow(ops.gelu(self.widen(states), approximate=False))
        return self.normalise_output(states + self.drop(change, training=training))

    def _attended(self, states: Tensor, padding: Tensor, training: bool) -> Tensor:
        width, length = states.shape[1], ops.shape(padding)[3]
        head_width = width // self.heads
        queries, keys, values = (
            ops.transpose(
                ops.reshape(part(states), (-1, length, self.heads, head_width)), (0, 2, 1, 3)
            )
            for part in (self.query, self.key, self.value)
        )
        scores = ops.einsum("whqd,whkd->whqk", queries, keys) / head_width**0.5
        attention = self.drop(ops.softmax(scores + padding), training=training)
        return ops.reshape(ops.transpose(ops.matmul(attention, values), (0, 2, 1, 3)), (-1, width))


class Affine(keras.layers.Layer):  # type: ignore[misc]
    def __init__(self, weights: BertWeights, name: str) -> None:
        super().__init__()
        self.kernel = _variable(self, weights[f"{name}.weight"].T)
        self.bias = _variable(self, weights[f"{name}.bias"])
        self.built = True

    def call(self, inputs: Tensor) -> Tensor:
        return ops.add(ops.matmul(inputs, self.kernel), self.bias)


def _normalisation(weights: BertWeights, name: str) -> Any:
    scale, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
    layer = keras.layers.LayerNormalization(epsilon=weights.checkpoint.epsilon)
    layer.build((None, len(scale)))
    layer.set_weights([scale, shift])
    return layer


def _variable(layer: Any, values: Floats) -> Any:
    variable = layer.add_weight(shape=values.shape, initializer="zeros")
    variable.assign(np.ascontiguousarray(values))
    return variable
