"""Adam, with the update of each variable fused into few TensorFlow operations."""

from typing import Any

import keras
import tensorflow as tf


class FusedAdam(keras.optimizers.Adam):  # type: ignore[misc]
    """The same steps as Keras's Adam, unless `lazy`.

    A `lazy` optimiser moves only the embedding rows that are in the batch, so a step's cost does
    not grow with the vocabulary.
    """

    def __init__(self, learning_rate: Any, lazy: bool = False, **options: Any) -> None:
        super().__init__(learning_rate, **options)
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
        new_square = self.beta_2 * tf.gather(square, rows) + (1 - self.beta_2) * summed**2
        rate = learning_rate * tf.sqrt(1 - decay_2) / (1 - decay_1)
        change = rate * new_mean / (tf.sqrt(new_square) + self.epsilon)
        mean.scatter_update(tf.IndexedSlices(new_mean, rows))
        square.scatter_update(tf.IndexedSlices(new_square, rows))
        variable.scatter_sub(tf.IndexedSlices(change, rows))
