"""Building and training a Keras network.

These networks have many small operations, so TensorFlow's own overhead is the main cost.
"""

import math
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

Tensor = Any

WARM_UP = 0.1  # the share of the steps in which the learning rate rises


def make_repeatable(seed: int) -> None:
    keras.utils.set_random_seed(seed)
    tf.config.experimental.enable_op_determinism()


def schedule(epochs: int, least_steps: int, batches: int) -> NDArray[np.float64]:
    """Return the share of the highest learning rate at each step, in a row for each epoch."""
    steps = batches * max(epochs, math.ceil(least_steps / batches))
    shares = np.interp(np.arange(steps) + 0.5, [0, WARM_UP * steps, steps], [0, 1, 0])
    return shares.reshape(-1, batches)


def dense(shape: tuple[int | None, ...], outputs: int, *before: Any) -> Any:
    """Return a dense layer, after any others, built for inputs of this shape."""
    return keras.Sequential([keras.Input(shape), *before, keras.layers.Dense(outputs)])


def traced(function: Callable[..., Any], *signature: Any) -> Callable[..., Any]:
    """Trace a function once, for any shapes that fit the signature."""
    # Optimising these graphs takes longer than it saves.
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
    executor = None if tf.config.list_physical_devices("GPU") else "SINGLE_THREADED_EXECUTOR"
    with tf.experimental.function_executor_type(executor):
        graph = tf.function(function, autograph=False).get_concrete_function(*signature)

    def run(*arguments: Any) -> Any:
        pairs = zip(arguments, signature, strict=True)
        tensors = [tf.convert_to_tensor(argument, spec.dtype) for argument, spec in pairs]
        # Calling `graph` itself would check the arguments three times, in a tenth of a step's time.
        with tf.experimental.function_executor_type(executor):
            return graph.inference_fn.call_with_captures(tensors, {}, graph.captured_inputs)

    return run


class TrainingStep:
    """One step of an optimiser on a network's `cost`, whose arguments fit the signature."""

    def __init__(
        self, network: Any, optimizer: Any, *signature: Any, most_norm: float | None = None
    ) -> None:
        optimizer.build(network.trainable_variables)
        self._untrained = [(one, one.numpy()) for one in [*network.variables, *optimizer.variables]]

        def step(rate: Tensor, *batch: Any) -> None:
            optimizer.learning_rate.assign(rate)
            with tf.GradientTape() as tape:
                cost = network.cost(*batch)
            gradients = tape.gradient(cost, network.trainable_variables)
            if most_norm:
                # Unlike Keras's clipping, this leaves a sparse gradient sparse, which is quicker.
                # Each use of a gathered row counts apart in the norm.
                gradients, _ = tf.clip_by_global_norm(gradients, most_norm)
            optimizer.apply(gradients)

        self._step = traced(step, tf.TensorSpec(()), *signature)

    def __call__(self, learning_rate: float, *batch: Any) -> None:
        self._step(np.float32(learning_rate), *batch)

    def forget(self) -> None:
        """Undo all training, so that the next fold needs no new trace."""
        for variable, value in self._untrained:
            variable.assign(value)


class FusedAdam(keras.optimizers.Adam):  # type: ignore[misc]
    """Keras's Adam, with the update of each variable fused into few TensorFlow operations.

    A `lazy` optimiser moves only the embedding rows that are in the batch, so a step's cost does
    not grow with the vocabulary.
    """

    def __init__(self, learning_rate: Any = 0.0, lazy: bool = False) -> None:
        super().__init__(learning_rate)
        self._lazy = lazy

    def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
        index = self._get_variable_index(variable)
        mean, square = self._momentums[index].value, self._velocities[index].value
        step = tf.cast(self.iterations + 1, tf.float32)
        decay_1, decay_2 = self.beta_1**step, self.beta_2**step
        if not (self._lazy and isinstance(gradient, tf.IndexedSlices)):
            tf.raw_ops.ResourceApplyAdam(
                var=variable.handle,
                m=mean.handle,
                v=square.handle,
                beta1_power=decay_1,
                beta2_power=decay_2,
                lr=learning_rate,
                beta1=self.beta_1,
                beta2=self.beta_2,
                epsilon=self.epsilon,
                grad=tf.convert_to_tensor(gradient),
            )
            return
        rows, places = tf.unique(gradient.indices)
        summed = tf.math.unsorted_segment_sum(gradient.values, places, tf.size(rows))
        new_mean = self.beta_1 * tf.gather(mean, rows) + (1 - self.beta_1) * summed
        new_square = self.beta_2 * tf.gather(square, rows) + (1 - self.beta_2) * tf.square(summed)
        rate = learning_rate * tf.sqrt(1 - decay_2) / (1 - decay_1)
        change = rate * new_mean / (tf.sqrt(new_square) + self.epsilon)
        mean.scatter_update(tf.IndexedSlices(new_mean, rows))
        square.scatter_update(tf.IndexedSlices(new_square, rows))
        # `scatter_sub` takes three times as long.
        variable.scatter_update(tf.IndexedSlices(tf.gather(variable, rows) - change, rows))
