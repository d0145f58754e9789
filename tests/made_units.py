"""Units for counts that were made up, and so have no utterances."""

import numpy as np

from slotgauge._stats.units import GROUP, Units


def in_units(numbers):
    return Units(GROUP, np.asarray(numbers), np.ones(len(numbers), int))


def apart(count):
    return in_units(np.arange(count))
