"""Groups of similar messages that training has little of: candidates for new intents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from slotgauge._io.decoding.text import is_inside_unspaced_text
from slotgauge._model.corpus import Words
from slotgauge._stats.resampling import Floats
from slotgauge._stats.units import Numbers
from slotgauge._traffic.familiarity import UNLIKE_ANYTHING, Familiarity
from slotgauge._traffic.vectors import Vectors

NO_TOPIC = 0
# A missing intent shares words with its neighbours, so most of its messages are only fairly new.
_LEAST_UNFAMILIAR = 0.7
# From the similarity of any two training examples, at 0, to that of nearest neighbours, at 1.
_LEAST_COHESION = 0.24
_FEWEST_MESSAGES = 4  # different ones
_MOST_TOPICS = 50
_MOST_CLUSTERED = 4000  # memory grows with its square
_TELLING_WORDS, _EXAMPLES = 6, 3
_LONGEST_UNSPACED_WORD = 5


def topic_numbers(
    vectors: Vectors, counts: Numbers, unfamiliar: Floats, familiarity: Familiarity
) -> Numbers:
    """Number the topics from 1, the largest first. Each has a message unlike anything trained."""
    topics = np.full(len(vectors), NO_TOPIC)
    candidates = np.flatnonzero(unfamiliar > _LEAST_UNFAMILIAR)
    if len(candidates) < _FEWEST_MESSAGES:
        return topics
    low, high = familiarity.usual_similarity, familiarity.usual_nearest
    clusters = _clusters(vectors[candidates], low + _LEAST_COHESION * max(high - low, 0))
    table = pd.DataFrame({"count": counts, "unfamiliar": unfamiliar}).iloc[candidates]
    groups = table.groupby(clusters)
    is_a_topic = (groups.size() >= _FEWEST_MESSAGES) & (
        groups["unfamiliar"].max() > UNLIKE_ANYTHING
    )
    largest = groups["count"].sum()[is_a_topic].drop(NO_TOPIC, errors="ignore")
    for number, cluster in enumerate(largest.nlargest(_MOST_TOPICS).index, start=1):
        topics[candidates[clusters == cluster]] = number
    return topics


def topic_table(
    messages: pd.DataFrame, vectors: Vectors, training: Sequence[Words]
) -> pd.DataFrame:
    """`messages` has a row for each of the vectors."""
    rows, in_topics = [], messages[messages["topic"] != NO_TOPIC]
    elsewhere = [*training, *messages["words"]] if len(in_topics) else []
    everywhere = Counter(term for words in elsewhere for term in set(_terms(words)))
    for topic, its in in_topics.groupby("topic"):
        typical = np.argsort(-vectors[its.index] @ vectors[its.index].mean(axis=0), kind="stable")
        examples = its["text"].iloc[typical[:_EXAMPLES]]
        rows.append(
            {
                "topic": topic,
                "messages": its["count"].sum(),
                "different": len(its),
                "share": 100 * its["count"].sum() / messages["count"].sum(),
                "unfamiliar": 100 * np.average(its["is_unfamiliar"], weights=its["count"]),
                "words": ", ".join(_telling_words(its["words"].tolist(), everywhere)),
                "nearest_intent": next(iter(its["nearest_intent"].mode()), None),
                **{f"example_{n}": " ".join(text.split()) for n, text in enumerate(examples, 1)},
            }
        )
    return pd.DataFrame(rows)


def _clusters(vectors: Vectors, least_similarity: float) -> Numbers:
    """Cluster a sample by average linkage. Each other row joins its nearest cluster, if near."""
    sample = np.sort(np.random.default_rng(0).permutation(len(vectors))[:_MOST_CLUSTERED])
    distances = squareform(1 - vectors[sample] @ vectors[sample].T, checks=False).clip(0)
    found = fcluster(linkage(distances, "average"), 1 - least_similarity, "distance")
    clusters = np.full(len(vectors), NO_TOPIC)
    large = np.flatnonzero(np.bincount(found) >= _FEWEST_MESSAGES)
    if len(large) and len(sample) < len(vectors):
        centres = np.stack([vectors[sample[found == one]].mean(axis=0) for one in large])
        similarities = vectors @ centres.T
        is_near = similarities.max(axis=1) >= least_similarity
        clusters[is_near] = large[similarities.argmax(axis=1)][is_near]
    clusters[sample] = found
    return clusters


def _telling_words(sentences: Sequence[Words], everywhere: Counter[str]) -> list[str]:
    """A word tells if many of the topic's messages have it, and few others do."""
    inside = Counter(term for words in sentences for term in dict.fromkeys(_terms(words)))
    scores = {term: count**2 / everywhere[term] for term, count in inside.items() if count > 1}
    chosen: list[str] = []
    for term in sorted(scores, key=lambda term: (-scores[term], -len(term))):
        # Runs of characters that overlap are mostly pieces of one word.
        if not _is_unspaced(term) or set(term).isdisjoint("".join(chosen)):
            chosen.append(term)
        if len(chosen) == _TELLING_WORDS:
            break
    return chosen


def _terms(words: Words) -> Iterator[str]:
    """In a script without spaces each character is read as a word, so short runs count too."""
    for is_unspaced, its in groupby(words, _is_unspaced):
        run, longest = list(its), _LONGEST_UNSPACED_WORD if is_unspaced else 1
        for length in range(1, longest + 1):
            yield from ("".join(run[end - length : end]) for end in range(length, len(run) + 1))


def _is_unspaced(term: str) -> bool:
    return not term.isascii() and is_inside_unspaced_text(term[0] * 2, 1)
