"""The intents' audit: each system's scores, the four clusters, and what is confused with what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._measures.headline import of_intents
from slotgauge._measures.words.clusters import CLUSTERS, clusters_of
from slotgauge._model.corpus import Corpus
from slotgauge._model.intents import intent_counts, intents_of
from slotgauge._model.tasks import audit_tasks, has_own_splits, tested
from slotgauge._scoring.intent_scores import (
    NO_INTENT,
    Intents,
    accuracy_counts,
    accuracy_rows,
    confusions,
    scores_by_intent,
    voting_intents,
)
from slotgauge._scoring.scores import CORRECT, percent
from slotgauge._scoring.systems import compare_systems
from slotgauge._stats.resampling import Share, estimate, share_interval
from slotgauge._stats.units import sum_by_unit, units_of

Flags = NDArray[np.bool_]


class IntentAudit:
    """Test utterances that have no intent are left out of every figure."""

    def __init__(self, corpus: Corpus, runs: Mapping[str, Sequence[Intents]]) -> None:
        self._corpus, self.runs, self._test = corpus, runs, tested(corpus)
        self._reference = intents_of(self._test)
        self._has_intent = np.array([bool(intent) for intent in self._reference])
        self.votes = {system: voting_intents(its_runs) for system, its_runs in runs.items()}
        self.units = units_of(self._test).numbers
        self.counts = {
            system: [accuracy_counts(self._reference, run) for run in its_runs]
            for system, its_runs in runs.items()
        }

    def clusters(self) -> "pd.Series[str]":
        """Return each utterance's cluster, or nothing for one with no intent."""
        votes = {f"tag_{system}": intents for system, intents in self.votes.items()}
        table = pd.DataFrame({"reference": self._reference, **votes}).fillna(NO_INTENT)
        return pd.Series(clusters_of(table, list(self.votes))).where(self._has_intent)

    def unanimous_errors(self) -> Counter[str]:
        """Count, by intent, the utterances on which all systems give the same wrong answer."""
        pairs = zip(self._reference, self.clusters(), strict=True)
        return Counter(intent for intent, cluster in pairs if intent and cluster == "AE")

    def headline(self, accuracies: pd.DataFrame) -> dict[str, Any]:
        return of_intents(self._reference, self.votes, accuracies, self.units)

    def tables(self, has_right_spans: Mapping[str, Flags]) -> dict[str, pd.DataFrame]:
        """`has_right_spans` says of each utterance if a tagger is right. The best comes first."""
        by_unit = {
            system: [sum_by_unit(counts, self.units) for counts in runs]
            for system, runs in self.counts.items()
        }
        rows = [
            row | self._frames(row["model"], has_right_spans) | {"commonest": self._commonest()}
            for row in accuracy_rows(self._reference, self.runs, self.units)
        ]
        return {
            "intents": pd.DataFrame(rows),
            "intent_clusters": self._cluster_sizes(),
            "intent_comparisons": pd.DataFrame(compare_systems(by_unit, np.random.default_rng(0))),
            "intent_scores": self._by_intent(),
            "intent_confusion": self._confusion(),
        }

    def _frames(self, system: str, has_right_spans: Mapping[str, Flags]) -> dict[str, Any]:
        """A classifier goes with the tagger of its name, or else with the best one."""
        tagger = system if system in has_right_spans else next(iter(has_right_spans), None)
        if tagger is None:
            return dict.fromkeys(["frame_accuracy", "frame_low", "frame_high", "tagger"])
        has_right_intent = accuracy_counts(self._reference, self.votes[system])[:, CORRECT] > 0
        share, low, high = self._share(has_right_intent & has_right_spans[tagger])
        return {"frame_accuracy": share, "frame_low": low, "frame_high": high, "tagger": tagger}

    def _commonest(self) -> float:
        """The accuracy of always answering the intent that training has most."""
        right = 0
        for task in audit_tasks(self._corpus).values():
            train, _, test = task.utterances(self._corpus)
            right += sum(intent_counts(test)[i] for i, _ in intent_counts(train).most_common(1))
        return percent(right, int(self._has_intent.sum()))

    def _share(self, flags: Flags) -> tuple[float, float, float]:
        counted = (flags & self._has_intent, self._has_intent)
        share = estimate(Share(*(sum_by_unit(one.astype(int), self.units) for one in counted)))
        return share.value, *share_interval(share)

    def _cluster_sizes(self) -> pd.DataFrame:
        clusters = self.clusters()
        rows = [
            (name, clusters.eq(name).sum(), *self._share(clusters.eq(name).to_numpy()))
            for name in CLUSTERS
        ]
        columns = ["cluster", "utterances", "share", "share_low", "share_high"]
        return pd.DataFrame(rows, columns=columns)

    def _by_intent(self) -> pd.DataFrame:
        corpus, in_test = self._corpus, intent_counts(self._test)
        in_train = intent_counts(corpus.split("train")) if has_own_splits(corpus) else in_test
        in_dev = intent_counts(corpus.split("dev")) if has_own_splits(corpus) else Counter()
        rows = []
        for system, intents in self.votes.items():
            scores = scores_by_intent(self._reference, intents)
            for intent in sorted({*scores, *in_train, *in_dev}):
                row: dict[str, Any] = {"model": system, "intent": intent}
                for measure in ("precision", "recall", "f1"):
                    row[measure] = getattr(scores.get(intent), measure, np.nan)
                sizes = zip(("train", "dev", "test"), (in_train, in_dev, in_test), strict=True)
                rows.append(row | {f"{split}_utterances": n[intent] for split, n in sizes})
        return pd.DataFrame(rows)

    def _confusion(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"model": system, **row}
            for system, intents in self.votes.items()
            for row in confusions(self._test, intents)
        )
