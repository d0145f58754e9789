"""The intents' audit: each system's scores, the four clusters, and what is confused with what.

Test utterances that have no intent are left out of every figure. Out of scope counts as one more
intent, and a rejection as that answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._measures.headline import with_interval
from slotgauge._measures.paper_tables import splits_of
from slotgauge._measures.rejection_tables import rejection_tables
from slotgauge._measures.words.clusters import CLUSTERS, clusters_of
from slotgauge._model.corpus import Corpus
from slotgauge._model.intents import intent_counts, intents_of
from slotgauge._model.tasks import audit_tasks, tested
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.intent_scores import confusions, has_right_frame, scores_by_intent
from slotgauge._scoring.scores import NO_INTENT, percent


def intent_tables(
    corpus: Corpus, classifiers: Comparison, taggers: Mapping[str, Sequence[bool]]
) -> dict[str, pd.DataFrame]:
    """`taggers` says of each utterance whether its spans are all right. The best comes first."""
    corpus = replace(corpus, utterances=tuple(classifiers.scope.merged(corpus.utterances)))
    commonest = {"commonest": _accuracy_of_commonest(corpus)}
    return rejection_tables(classifiers) | {
        "intents": pd.DataFrame(
            row | _frames(classifiers, row["model"], taggers) | commonest
            for row in classifiers.scores()
        ),
        "intent_clusters": _cluster_sizes(classifiers),
        "intent_comparisons": pd.DataFrame(classifiers.tests()),
        "intent_scores": _by_intent(corpus, classifiers),
        "intent_confusion": pd.DataFrame(
            {"model": system, **row}
            for system, output in classifiers.votes.items()
            for row in confusions(classifiers.reference, output)
        ),
    }


def intent_clusters(classifiers: Comparison) -> "pd.Series[str]":
    """Return each utterance's cluster, or nothing for one with no intent."""
    votes = {f"tag_{system}": output.intents for system, output in classifiers.votes.items()}
    table = pd.DataFrame({"reference": intents_of(classifiers.reference), **votes})
    clusters = clusters_of(table.fillna(NO_INTENT), list(classifiers.votes))
    # Systems that are all unsure of an utterance do not agree on another label for it.
    clusters[(clusters == "AE") & _any_rejected_by_a_threshold(classifiers)] = "NE"
    return pd.Series(clusters).where(table["reference"].notna())


def _any_rejected_by_a_threshold(classifiers: Comparison) -> NDArray[np.bool_]:
    outputs = classifiers.votes.values()
    pairs = [(one.intents, one.before_fallback or one.intents) for one in outputs]
    changed = [np.array(after, object) != np.array(before, object) for after, before in pairs]
    return np.logical_or.reduce(changed)


def _frames(
    classifiers: Comparison, system: str, taggers: Mapping[str, Sequence[bool]]
) -> dict[str, Any]:
    """A classifier goes with the tagger of its name, or else with the best one."""
    tagger = system if system in taggers else next(iter(taggers), None)
    if tagger is None:
        return dict.fromkeys(["frame_accuracy", "frame_low", "frame_high", "tagger"])
    test = classifiers.reference
    is_right = has_right_frame(test, classifiers.votes[system], taggers[tagger])
    share = with_interval("frame", is_right, [bool(u.intent) for u in test], classifiers.units)
    return {"frame_accuracy": share.pop("frame"), **share, "tagger": tagger}


def _accuracy_of_commonest(corpus: Corpus) -> float:
    """The accuracy of always answering the intent that training has most."""
    right = 0
    for task in audit_tasks(corpus).values():
        train, _, test = task.utterances(corpus)
        right += sum(intent_counts(test)[i] for i, _ in intent_counts(train).most_common(1))
    return percent(right, intent_counts(tested(corpus)).total())


def _cluster_sizes(classifiers: Comparison) -> pd.DataFrame:
    clusters = intent_clusters(classifiers)
    return pd.DataFrame(
        {"cluster": name, "utterances": clusters.eq(name).sum()}
        | with_interval("share", clusters.eq(name), clusters.notna(), classifiers.units)
        for name in CLUSTERS
    )


def _by_intent(corpus: Corpus, classifiers: Comparison) -> pd.DataFrame:
    sizes = {f"{split}_utterances": intent_counts(its) for split, its in splits_of(corpus).items()}
    rows = []
    for system, output in classifiers.votes.items():
        scores = scores_by_intent(classifiers.reference, output)
        for intent in sorted(set(scores).union(*sizes.values())):
            row: dict[str, Any] = {"model": system, "intent": intent}
            for measure in ("precision", "recall", "f1"):
                row[measure] = getattr(scores.get(intent), measure, np.nan)
            rows.append(row | {column: counts[intent] for column, counts in sizes.items()})
    return pd.DataFrame(rows)
