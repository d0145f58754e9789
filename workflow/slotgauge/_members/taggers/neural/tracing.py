"""Running graphs of many small operations, on which TensorFlow's own overhead is the main cost."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf


def traced(function: Callable[..., Any], *signature: Any) -> Callable[..., Any]:
    """Trace a function once, for any shapes that fit the signature."""
    # Optimising these graphs takes longer than it saves.
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
    graph = tf.function(function, input_signature=signature, autograph=False)
    if tf.config.list_physical_devices("GPU"):
        return graph

    def run_in_order(*arguments: Any) -> Any:
        with tf.experimental.function_executor_type("SINGLE_THREADED_EXECUTOR"):
            return graph(*arguments)

    return run_in_order


class TrainingStep:
    """One step of an optimiser on a network's `cost`, whose arguments fit the signature."""

    def __init__(self, network: Any, optimizer: Any, *signature: Any) -> None:
        self.optimizer = optimizer
        optimizer.build(network.trainable_variables)
        self._untrained = [(one, one.numpy()) for one in [*network.variables, *optimizer.variables]]

        def step(*batch: Any) -> None:
            with tf.GradientTape() as tape:
                cost = network.cost(*batch)
            optimizer.apply(tape.gradient(cost, network.trainable_variables))

        self._step = traced(step, *signature)

    def __call__(self, *batch: Any) -> None:
        self._step(*batch)

    def forget(self) -> None:
        """Undo all training, so that the next fold needs no new trace."""
        for variable, value in self._untrained:
            variable.assign(value)
