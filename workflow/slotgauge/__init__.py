"""Find out how good a slot-tagging corpus is as a benchmark. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from slotgauge._analysis.scores import Scores
    from slotgauge._api import audit, cluster, read_corpus, score
    from slotgauge._corpus.model import Corpus, Repair, Span, Utterance
    from slotgauge._errors import SlotgaugeError
    from slotgauge._results import Results

__version__ = "0.1.0"
__all__ = [
    "Corpus",
    "Repair",
    "Results",
    "Scores",
    "SlotgaugeError",
    "Span",
    "Utterance",
    "audit",
    "cluster",
    "read_corpus",
    "score",
]


def __getattr__(name: str) -> Any:
    # Every job and `--help` import this package, so pandas is loaded only when it is asked for.
    if name in __all__:
        return getattr(import_module("slotgauge._api"), name)
    raise AttributeError(f"module 'slotgauge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
