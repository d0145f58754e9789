"""The paper's templates, as a network for each command and entity.

    Command -> {Carrier} Slot* {Head} Slot* {Closing}
    Entity  -> {Carrier} Slot*  Head  Slot* {Closing}
    Slot    -> {Before} Value {After} {Filler}

Slots ahead of the head are the paper's modifiers, and those behind it are its properties.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._grammar.model import (
    END,
    FRAME_KINDS,
    SLOT_KINDS,
    START,
    Frame,
    Grammar,
    Placeholder,
)

NO_WORDS, ANY_WORD = -1, -2


class Network(NamedTuple):
    """Arcs by source state. An arc that may take no words leads to a later state."""

    first_arc: NDArray[np.int64]
    source: NDArray[np.int64]
    target: NDArray[np.int64]
    row: NDArray[np.int64]  # of the table of phrase scores; or NO_WORDS, or ANY_WORD
    shortest: NDArray[np.int64]
    weight: NDArray[np.float64]


def placeholders_of(grammar: Grammar) -> list[Placeholder]:
    of_frames = [frame.placeholder(k) for frame in grammar.frames.values() for k in FRAME_KINDS]
    of_slots = [Placeholder(kind, key) for key, _ in grammar.slots for kind in SLOT_KINDS]
    return list(dict.fromkeys(of_frames + of_slots))


def network(
    frame: Frame,
    phrase_rows: Mapping[Placeholder, int],
    value_rows: Mapping[tuple[str, str], int],
    order: NDArray[np.float64],
    headless: float,
    skip: float,
) -> Network:
    """`order` scores each step from the start or a slot (rows) to the end or a slot (columns)."""
    # Each phase has a state for [whether the head is used, the start or end or a slot].
    states = 1 + np.arange(5 * 2 * len(order)).reshape(5, 2, len(order))
    valued, left, ready, entered, introduced = states
    first, last = 0, states.size + 1
    keys = [frame.key(slot) for slot in frame.slots]
    before, after = ([phrase_rows[Placeholder(kind, key)] for key in keys] for kind in SLOT_KINDS)
    values = [value_rows[slot] for slot in zip(keys, frame.slots.values(), strict=True)]
    carrier, head, filler, closing = (phrase_rows[frame.placeholder(kind)] for kind in FRAME_KINDS)
    may_skip = np.array([first, last, *left.flat, *ready.flat])
    arcs: list[tuple[Any, ...]] = [  # source, target, row, shortest, weight
        (first, left[0, 0], carrier, 0, 0),
        (left, ready, filler, 0, 0),
        (left[0], ready[1], head, 1, 0),
        (ready[:, :, None], entered[:, None, :], NO_WORDS, 0, order),
        (entered[:, 1:], introduced[:, 1:], before, 0, 0),
        (introduced[:, 1:], valued[:, 1:], values, 1, 0),
        (valued[:, 1:], left[:, 1:], after, 0, 0),
        (entered[:, 0], last, closing, 0, [headless, 0]),
        (may_skip, may_skip, ANY_WORD, 1, skip),
    ]
    table = np.hstack([np.reshape(np.broadcast_arrays(*arc), (5, -1)) for arc in arcs])
    table = table[:, np.argsort(table[0], kind="stable")]
    source, target, row, shortest = table[:4].astype(np.int64, order="C")
    first_arc = np.searchsorted(source, np.arange(last + 2))
    return Network(first_arc, source, target, row, shortest, table[4].copy())


def order_log_probabilities(grammar: Grammar, frame: Frame) -> NDArray[np.float64]:
    """Smooth a frame's slot bigrams with those of its peers, and with its own slots' shares."""
    peers = [frame] if frame.type else grammar.commands
    own, pooled = (
        _matrix(frame, sum((grammar.order.get(f.name, Counter()) for f in frames), Counter()))
        for frames in ([frame], peers)
    )
    shares = _witten_bell(own.sum(axis=0), _witten_bell(pooled.sum(axis=0), 1 / len(own)))
    return np.log(_witten_bell(own, (_witten_bell(pooled, shares) + shares) / 2))


def _matrix(frame: Frame, steps: Counter[tuple[str, str]]) -> NDArray[np.float64]:
    return np.array([[steps[a, b] for b in (END, *frame.slots)] for a in (START, *frame.slots)])


def _witten_bell(
    counts: NDArray[np.float64], lower: NDArray[np.float64] | float
) -> NDArray[np.float64]:
    kinds = (counts > 0).sum(axis=-1, keepdims=True).clip(1)
    return (counts + kinds * lower) / (counts.sum(axis=-1, keepdims=True) + kinds)
