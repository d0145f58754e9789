"""An audit's leaks, and each system's score without them."""

import numpy as np
import pandas as pd

from slotgauge._checks.leaks import (
    EXACT,
    GROUP,
    KINDS,
    KINDS_OF_COPY,
    Leak,
    described,
    find_leaks,
    leaks_by_pair,
    without_fragments,
)
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import audit_tasks, has_own_splits, tested
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import REFERENCE
from slotgauge._scoring.systems import CountsByRun
from slotgauge._stats.resampling import f1_share

_LEFT_OUT = {
    "without_exact": (EXACT,),
    "without_copies": KINDS_OF_COPY,
    "without_groups": (GROUP,),
    "without_any": KINDS,
}


class LeakTables:
    """Under cross-validation, each fold is compared with what its taggers were trained on."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._test = corpus, tested(corpus)
        self._by_pair = leaks_by_pair(corpus) or {("test", "train"): self._across_folds()}

    def listed(self) -> pd.DataFrame:
        rows = []
        for (later, earlier), leaks in self._by_pair.items():
            utterances = self._test if later == "test" else self._corpus.split(later)
            rows += [
                {"split": later, "other_split": earlier, "utterance": index}
                | described(kind, utterances[index], source)
                for kind, index, source in leaks
            ]
        return pd.DataFrame(rows)

    def scores(self, systems: Comparison) -> pd.DataFrame:
        """A test utterance leaks if training or dev gives it away."""
        kept = {"whole_test": self._without()}
        kept |= {column: self._without(*kinds) for column, kinds in _LEFT_OUT.items()}
        kept["on_copies"] = ~kept["without_copies"]
        return pd.DataFrame(
            {"model": system, "measure": systems.measure}
            | {column: _mean_score(runs, rows) for column, rows in kept.items()}
            for system, runs in systems.counts.items()
        )

    def is_copied(self) -> np.ndarray:
        """Say of each test utterance whether it has an exact or a near copy elsewhere."""
        return ~self._without(*KINDS_OF_COPY)

    def _without(self, *kinds: str) -> np.ndarray:
        leaks = [leak for pair, some in self._by_pair.items() if pair[0] == "test" for leak in some]
        is_kept = np.ones(len(self._test), bool)
        is_kept[[leak.number for leak in leaks if leak.kind in kinds]] = False
        return is_kept

    def _across_folds(self) -> list[Leak]:
        assert not has_own_splits(self._corpus)
        leaks = []
        for task in audit_tasks(self._corpus).values():
            train, _, test = task.utterances(self._corpus)
            leaks += [one._replace(number=task.test[one.number]) for one in find_leaks(test, train)]
        leaks = without_fragments(leaks, self._corpus.utterances)
        return sorted(leaks, key=lambda leak: (KINDS.index(leak.kind), leak.number))


def _mean_score(runs: CountsByRun, rows: np.ndarray) -> float:
    if not runs[0][rows, REFERENCE].any():
        return np.nan
    return float(np.mean([f1_share(counts[rows]).value for counts in runs]))
