"""What both rankings start from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.outputs import SystemOutput


class HeldOut(NamedTuple):
    """Utterances of a corpus, in order, and the outputs of members that were not trained on them.

    `witnesses` are the utterances whose labels may count for or against theirs, them included.
    `unseen` says of each of their words whether the training data lacked it.
    """

    utterances: Sequence[int]
    members: Sequence[SystemOutput]
    unseen: NDArray[np.bool_]
    witnesses: Sequence[int]
