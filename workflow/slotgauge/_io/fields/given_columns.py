"""The columns that `--columns` names: the word's, and one of tags for each layer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._io.source import Source

_NAMED = re.compile(r"(?P<word>\d{1,9}),(?P<layers>\d{1,9}(?:\+\d{1,9})*)(?P<and_later>\+)?")


class GivenColumns(NamedTuple):
    """They count from 0."""

    word: int
    layers: list[int]


def given_columns(source: Source, used: Sequence[int], named: str | None = None) -> GivenColumns:
    """`1,2+3` names two layers, and `1,2+` column 2 and every later one.

    The files of one corpus may differ in depth, so a layer after the first may be missing.
    """
    named = named or str(source.options.columns)
    if match := _NAMED.fullmatch(named.replace(" ", "")):
        word = int(match["word"]) - 1
        layers = [int(number) - 1 for number in match["layers"].split("+")]
        layers += [n for n in used if n > layers[-1] and n != word] if match["and_later"] else []
        if len({word, *layers}) > len(layers) and {word, layers[0]} <= {*used}:
            return GivenColumns(word, [layer for layer in layers if layer in used])
    numbers = ", ".join(str(column + 1) for column in used)
    problem = f"{columns_option(source)} {named} should name two of the columns {numbers}"
    raise source.error(None, f"{problem}: the word's, then the tag's. Join layers with +.")


def share_a_layer(taken: str, named: str) -> bool:
    """`taken` names columns that were read. `named` is an option, which may end in +."""
    ours, theirs = (set(map(int, re.findall(r"\d{1,9}", one)[1:])) for one in (taken, named))
    reaches_ours = named.endswith("+") and max(ours) >= max(theirs, default=0)
    return bool(ours & theirs) or reaches_ours


def columns_option(source: Source) -> str:
    return "--prediction-columns" if source.options.is_prediction else "--columns"


def as_option(word: int, layers: Sequence[int]) -> str:
    return f"{word + 1},{'+'.join(str(layer + 1) for layer in layers)}"
