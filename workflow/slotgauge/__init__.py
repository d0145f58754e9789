"""Find out how good a slot-tagging corpus is as a benchmark. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slotgauge._version import __version__ as __version__

if TYPE_CHECKING:
    from slotgauge._api.agreeing import Agreement, agree
    from slotgauge._api.checking import Check, check
    from slotgauge._api.diffing import Diff, diff
    from slotgauge._api.functions import audit, cluster
    from slotgauge._api.grammar import Grammar
    from slotgauge._api.reading import read_corpus
    from slotgauge._api.score_results import Comparison, Scores
    from slotgauge._api.scoring import compare, score
    from slotgauge._api.splitting import Splits, split
    from slotgauge._errors import SlotgaugeError
    from slotgauge._grammar.parsing import Parse, ParsedSlot
    from slotgauge._members.users_tagger import Prediction, Tagger
    from slotgauge._model.corpus import Corpus, Origin, Repair, Utterance
    from slotgauge._model.spans import Span
    from slotgauge._results.folder import Results

__all__ = [
    "Agreement",
    "Check",
    "Comparison",
    "Corpus",
    "Diff",
    "Grammar",
    "Origin",
    "Parse",
    "ParsedSlot",
    "Prediction",
    "Repair",
    "Results",
    "Scores",
    "SlotgaugeError",
    "Span",
    "Splits",
    "Tagger",
    "Utterance",
    "agree",
    "audit",
    "check",
    "cluster",
    "compare",
    "diff",
    "read_corpus",
    "score",
    "split",
]
_MODULES = {
    "_api.splitting": ("Splits", "split"),
    "_api.agreeing": ("Agreement", "agree"),
    "_api.checking": ("Check", "check"),
    "_api.diffing": ("Diff", "diff"),
    "_api.functions": ("audit", "cluster"),
    "_api.reading": ("read_corpus",),
    "_api.scoring": ("compare", "score"),
    "_model.corpus": ("Corpus", "Origin", "Repair", "Utterance"),
    "_model.spans": ("Span",),
    "_api.score_results": ("Comparison", "Scores"),
    "_errors": ("SlotgaugeError",),
    "_api.grammar": ("Grammar",),
    "_grammar.parsing": ("Parse", "ParsedSlot"),
    "_members.users_tagger": ("Prediction", "Tagger"),
    "_results.folder": ("Results",),
}


if not TYPE_CHECKING:  # or a type checker would take any misspelt name for a public one

    def __getattr__(name: str) -> Any:
        # Every job and `--help` import this package, so pandas is loaded only when it is asked for.
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"slotgauge.{module}"), name)
        raise AttributeError(f"module 'slotgauge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
