"""The best published results on the catalog's corpora."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml


class BestResult(NamedTuple):
    """It is on the corpus's own test split, and is scored as an audit scores."""

    score: float
    system: str
    source: str  # the address at which the figure can be read
    differs: str = ""  # how its training differs from an audit's, as the end of a sentence


@cache
def best_results() -> dict[str, dict[str, BestResult]]:
    """By corpus, and then by measure."""
    listed = yaml.safe_load(Path(__file__).with_name("best_results.yaml").read_bytes())
    return {
        name: {measure: BestResult(**fields) for measure, fields in by_measure.items()}
        for name, by_measure in listed.items()
    }
