"""One corpus's rows of the paper's tables 2 to 6."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from slotgauge._checks.fragments import are_fragments
from slotgauge._measures.words.clusters import CLUSTERS, i1, in_slot, slots_of
from slotgauge._model.copies import copy_key, repeat_count
from slotgauge._model.corpus import SPLITS, Corpus, Utterance, slots_in
from slotgauge._model.intents import intent_counts
from slotgauge._model.spans import flat_view, inner_spans
from slotgauge._model.tasks import has_own_splits, tested
from slotgauge._scoring.scores import Scores, total
from slotgauge._scoring.systems import CountsByRun


def splits_of(corpus: Corpus) -> dict[str, list[Utterance]]:
    """Under cross-validation, `train` and `test` are both the whole corpus."""
    if has_own_splits(corpus):
        return {split: corpus.split(split) for split in SPLITS}
    return {"train": tested(corpus), "dev": [], "test": tested(corpus)}


def characteristics(corpus: Corpus) -> pd.DataFrame:
    own_splits, (train, dev, test) = has_own_splits(corpus), splits_of(corpus).values()
    both = train + test if own_splits else test
    texts = set(map(copy_key, train)) if own_splits else set()
    lengths = [len(utterance.words) for utterance in both]
    row = {
        "train": len(train),
        "dev": len(dev),
        "test": len(test),
        "test_in_training": sum(
            copy_key(u) in texts and not is_fragment
            for u, is_fragment in zip(test, are_fragments(test), strict=True)
        ),
        "vocabulary": len({word for utterance in both for word in utterance.words}),
        "slots": len(slots_in(both)),
        "mean_length": np.mean(lengths),
        "min_length": min(lengths),
        "max_length": max(lengths),
        "cross_validated": not own_splits,
        "repairs": len(corpus.repairs),
        "intents": len(intent_counts(both)),
        "test_repeats": repeat_count(test),
        "nested": sum(len(inner_spans(utterance.spans)) for utterance in corpus.utterances),
        "outside_flat_view": sum(len(set(u.spans).difference(flat_view(u.spans))) for u in test),
    }
    return pd.DataFrame([row])


def cluster_sizes(words: pd.DataFrame) -> pd.DataFrame:
    def sizes(clusters: "pd.Series[str]") -> "pd.Series[int]":
        return clusters.value_counts().reindex(list(CLUSTERS), fill_value=0)

    slot_words = sizes(words.loc[in_slot(words), "cluster"])
    shares = 100 * slot_words / slot_words.sum()
    table = pd.DataFrame(
        {"words": slot_words, "share": shares, "all_words": sizes(words["cluster"])}
    )
    return table.reset_index()


def cluster_slots(words: pd.DataFrame) -> pd.DataFrame:
    """Count each cluster's slot words by slot, commonest first."""
    slot_words = words.assign(slot=slots_of(words))[in_slot(words)]
    table = slot_words.groupby(["cluster", "slot"]).size().rename("words").reset_index()
    table["share"] = 100 * table["words"] / table.groupby("cluster")["words"].transform("sum")
    return table.sort_values(["cluster", "words", "slot"], ascending=[True, False, True])


def predictability(words: pd.DataFrame) -> pd.DataFrame:
    true, predicted = words["cluster"], words["predicted_cluster"]
    right = true[true == predicted]
    scores = {
        cluster: Scores(*(int((column == cluster).sum()) for column in (right, predicted, true)))
        for cluster in CLUSTERS
    }
    scores["all"] = Scores(len(right), len(words), len(words))
    rows = [(cluster, one.precision, one.recall, one.f1) for cluster, one in scores.items()]
    return pd.DataFrame(rows, columns=["cluster", "precision", "recall", "f1"])


def indicators(words: pd.DataFrame, counts: Mapping[str, CountsByRun]) -> dict[str, float]:
    return {
        "max_f1": max(float(np.mean([total(run).f1 for run in runs])) for runs in counts.values()),
        "i1": i1(words),
        "i2": 100 * words["cluster"].ne(words["predicted_cluster"]).mean(),
    }
