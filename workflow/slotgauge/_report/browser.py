"""The data behind the page's browser of utterances, kept small."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._analysis.clusters import CLUSTERS, SOLVED, members_of, tags_by

# Over all corpora. It keeps the page under 10 MB.
MOST_WORDS = 250_000


def browser_data(corpus: str, words: pd.DataFrame, most_words: int) -> dict[str, Any]:
    """A row is [number, words, clusters, reference, and each member's tags or 0 if the same]."""
    members, total = members_of(words), words["utterance"].nunique()
    words = _most_telling(words, most_words)
    columns = [words["reference"], *(tags_by(words, member) for member in members)]
    numbers, tags = pd.factorize(pd.concat(columns))
    reference, *answers = numbers.reshape(len(columns), -1).tolist()
    texts, clusters = words["word"].tolist(), words["cluster"].map(list(CLUSTERS).index).tolist()
    utterances, starts = np.unique(words["utterance"], return_index=True)
    rows = [
        [number, texts[a:b], clusters[a:b], reference[a:b]]
        + [0 if answer[a:b] == reference[a:b] else answer[a:b] for answer in answers]
        for number, (a, b) in zip(utterances.tolist(), pairwise([*starts, len(words)]), strict=True)
    ]
    return {"name": corpus, "members": members, "tags": tags.tolist(), "total": total, "rows": rows}


def _most_telling(words: pd.DataFrame, most_words: int) -> pd.DataFrame:
    groups = words["cluster"].ne(SOLVED).groupby(words["utterance"])
    sizes = groups.size().loc[groups.any().sort_values(ascending=False, kind="stable").index]
    return words[words["utterance"].isin(sizes.index[sizes.cumsum() <= most_words])]
