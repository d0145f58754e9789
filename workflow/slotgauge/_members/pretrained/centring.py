"""Moving a model's states to around zero, so that rounding them to 8 bits loses little.

A few dimensions of every state are dozens of times as large as the rest, and nearly constant. They
would take up the whole range of 8 bits. So each normalisation subtracts its usual output, and the
biases that follow it add that back. In exact arithmetic the model stays the same.
"""

from functools import partial
from typing import Any

import numpy as np

from slotgauge._members.pretrained.weights import Floats

_MOST_IN_8_BITS = 127


def centre(encoder: Any, sample: Floats, heads: int, epsilon: float) -> None:
    """Change CTranslate2's description of a model. `sample` has the input vectors of one text."""
    normalisation, unnormalised = encoder.layernorm_embedding, sample
    for layer in encoder.layer:
        attention, feed_forward = layer.self_attention, layer.ffn
        halves: list[tuple[Any, ...]] = [
            (*attention.linear, partial(_attended, heads=heads), attention.layer_norm),
            (feed_forward.linear_0, feed_forward.linear_1, _gelu, feed_forward.layer_norm),
        ]
        for first, last, between, following in halves:
            states = _normalised(unnormalised, normalisation, epsilon)
            unnormalised = states + _linear(between(_linear(states, first)), last)
            usual = _usual(states)
            normalisation.beta = normalisation.beta - usual
            first.bias = first.bias + first.weight @ usual
            last.bias = last.bias + usual
            normalisation = following


def _usual(states: Floats) -> Floats:
    """Return about the median, moved so that the opening mark's state is rounded exactly.

    That state is far from all others and nearly the same in every text, and all words attend to it.
    """
    apart = states[0] - np.median(states, axis=0)
    step = np.abs(apart).max() / _MOST_IN_8_BITS
    return np.asarray(states[0] - np.round(apart / step) * step)


def _linear(states: Floats, layer: Any) -> Floats:
    return np.asarray(states @ layer.weight.T + layer.bias)


def _normalised(states: Floats, layer: Any, epsilon: float) -> Floats:
    spread = np.sqrt(states.var(axis=1, keepdims=True) + epsilon)
    centred = states - states.mean(axis=1, keepdims=True)
    return np.asarray(centred / spread * layer.gamma + layer.beta)


def _attended(joined: Floats, heads: int) -> Floats:
    queries, keys, values = joined.reshape(len(joined), 3, heads, -1).transpose(1, 2, 0, 3)
    scores = queries @ keys.transpose(0, 2, 1) / queries.shape[2] ** 0.5
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    mixed = (shares / shares.sum(axis=2, keepdims=True)) @ values
    return np.asarray(mixed.transpose(1, 0, 2).reshape(len(joined), -1))


def _gelu(states: Floats) -> Floats:
    """An approximation, which is close enough for finding the usual states."""
    return np.asarray(states * (1 + np.tanh(0.851 * states)) / 2)
