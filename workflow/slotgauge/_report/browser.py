"""The data behind the page's browser of utterances, kept small."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import CLUSTERS, SOLVED, members_of, tags_by
from slotgauge._model.spans import are_flat
from slotgauge._model.tasks import tested
from slotgauge._results.folder import Results
from slotgauge._results.utterances import INTENT, SPANS, spans_in

# Over all corpora. It keeps the page under 10 MB.
MOST_WORDS = 250_000


def browser_data(
    results: Results, corpus: str, most_words: int, needed: Collection[int] = ()
) -> dict[str, Any]:
    """A row is [number, words, tags, intents, spans]. Labels are places in `names`.

    `tags` is [clusters, reference, each tagger's tags or 0 if the same], with a number for each
    word. `intents` is [cluster, reference, each classifier's intent]. Either is 0 if not audited.
    `spans` is 0 if the tags hold them all, or else [the reference's spans, each tagger's spans].
    A span is [slot, each word's position].
    """
    test = tested(results.corpus(corpus))
    words, utterances = results.words(corpus), results.utterances(corpus)
    is_unsolved = utterances["utterance"].isin(words.loc[words["cluster"] != SOLVED, "utterance"])
    if "cluster" in utterances:
        is_unsolved |= utterances["cluster"].notna() & utterances["cluster"].ne(SOLVED)
    urgency = 2 * utterances["utterance"].isin(needed) + is_unsolved
    lengths = pd.Series([len(utterance.words) for utterance in test])
    by_urgency = lengths[urgency.sort_values(ascending=False, kind="stable").index]
    kept = sorted(by_urgency.index[by_urgency.cumsum() <= most_words])

    names, taggers = _Names(), members_of(words)
    classifiers = [c.removeprefix(INTENT) for c in utterances.columns if c.startswith(INTENT)]
    tags = _tags(words[words["utterance"].isin(kept)], names)
    intents = _intents(utterances.iloc[kept], classifiers, names)
    spans = _spans(utterances.iloc[kept], taggers, names) if taggers else {}
    return {
        **{"name": corpus, "total": len(test), "names": list(names)},
        **{"taggers": taggers, "classifiers": classifiers},
        "rows": [
            [n, test[n].words, *(by.get(n, 0) for by in (tags, intents, spans))] for n in kept
        ],
    }


class _Names(dict[str, int]):
    """Numbers each name when it is first asked for."""

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self))


def _tags(words: pd.DataFrame, names: _Names) -> dict[int, list[Any]]:
    columns = [words["reference"], *(tags_by(words, member) for member in members_of(words))]
    reference, *answers = ([names[tag] for tag in column.tolist()] for column in columns)
    clusters = words["cluster"].map(list(CLUSTERS).index).tolist()
    numbers, starts, lengths = np.unique(words["utterance"], return_index=True, return_counts=True)
    return {
        number: [clusters[own], reference[own]]
        + [0 if answer[own] == reference[own] else answer[own] for answer in answers]
        for number, own in zip(numbers.tolist(), map(slice, starts, starts + lengths), strict=True)
    }


def _spans(utterances: pd.DataFrame, taggers: list[str], names: _Names) -> dict[int, list[Any]]:
    columns, found = ["utterance", "spans", *(SPANS + tagger for tagger in taggers)], {}
    for number, *cells in utterances[columns].itertuples(index=False):
        sides = list(map(spans_in, cells))
        if not all(map(are_flat, sides)):
            found[number] = [[[names[s.slot], *s.positions] for s in one] for one in sides]
    return found


def _intents(utterances: pd.DataFrame, systems: list[str], names: _Names) -> dict[int, list[int]]:
    if not systems:
        return {}
    judged = utterances.dropna(subset="cluster").set_index("utterance")
    rows = judged[["cluster", "intent", *(INTENT + system for system in systems)]].fillna("")
    return {
        number: [list(CLUSTERS).index(cluster), *(names[intent] for intent in intents)]
        for number, cluster, *intents in rows.itertuples()
    }
