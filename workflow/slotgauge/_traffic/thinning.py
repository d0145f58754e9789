"""Taking fewer of a log's different messages, as a shorter log would have."""

import numpy as np
from scipy.optimize import brentq

from slotgauge._stats.resampling import Floats
from slotgauge._stats.units import Numbers


def chances_to_stay(counts: Numbers, size: int) -> Floats:
    """Return each message's chance to be in a random part of the log with `size` different ones."""
    if len(counts) <= size:
        return np.ones(len(counts))
    rate = brentq(lambda rate: np.sum(1 - (1 - rate) ** counts) - size, 0, 1)
    return 1 - (1 - rate) ** counts
