"""A finished audit's utterances and answers, scored again as they were for its tables."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.outputs import with_intents
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import places, tested, tested_indices
from slotgauge._results.folder import Results
from slotgauge._results.utterances import runs_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.matcher import Matcher, Rules
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._stats.units import units_of

Pair = tuple[int, int]
RulesFor = Callable[[Corpus, Mapping[str, Any]], Rules]  # given its entry in the configuration


class Audit(NamedTuple):
    """`utterances` are of every split, with the labels that count. `tested` has indices of them.

    `compared` is by measure. `leaks` has the kinds of leak between two utterances, the later first.
    """

    rows: Tables
    utterances: list[Utterance]
    places: list[tuple[str, int]]
    tested: list[int]
    compared: dict[str, Comparison]
    words: pd.DataFrame
    intent_clusters: list[str]
    leaks: dict[Pair, list[str]]

    @classmethod
    def of(cls, results: Results, name: str, rows: Tables, rules_for: RulesFor) -> Self:
        corpus = results.corpus(name)
        rules = rules_for(corpus, results.manifest["settings"]["corpora"][name])
        answers, indices = results.utterances(name), tested_indices(corpus)
        compared, utterances = _compared(corpus, answers, rows, rules), list(corpus.utterances)
        if F1 in compared:
            for index, utterance in zip(indices, compared[F1].reference, strict=True):
                utterances[index] = utterance
        return cls(
            rows=rows,
            utterances=list(scope_of(corpus).merged(utterances)),
            places=places(corpus),
            tested=indices,
            compared=compared,
            words=results.words(name),
            intent_clusters=answers["cluster"].tolist() if ACCURACY in compared else [],
            leaks=_leaks(corpus, rows["leaks"]),
        )


def _compared(
    corpus: Corpus, answers: pd.DataFrame, rows: Tables, rules: Rules
) -> dict[str, Comparison]:
    test, compared = tested(corpus), {}
    units = units_of(test)
    if taggers := {name: runs_of(answers, name) for name in rows["tagging"]["model"]}:
        compared[F1] = Comparison(test, taggers, F1, units, Matcher(test, taggers, rules))
    # An audit stores a rejection under its label, so what has no intent there is a failure.
    if classifiers := {
        name: [
            run._replace(failed=[intent is None for intent in run.intents or ()])
            for run in runs_of(answers, name)
        ]
        for name in rows["intents"]["model"]
    }:
        systems, scope = with_intents(classifiers), scope_of(corpus)
        compared[ACCURACY] = Comparison(test, systems, ACCURACY, units, scope=scope)
    return compared


def _leaks(corpus: Corpus, leaks: pd.DataFrame) -> dict[Pair, list[str]]:
    """The table names a leak's source by where it stands, and by its text."""
    index_at = {place: index for index, place in enumerate(places(corpus))}
    lines, sources = set(leaks["other_line"]), defaultdict(list)
    for index, one in enumerate(corpus.utterances):
        if one.line in lines:
            sources[one.origin.file if one.origin else "", one.line, str(one)].append(index)
    pairs = defaultdict(list)
    for row in leaks.fillna({"other_file": ""}).to_dict("records"):
        later = index_at[row["split"], row["utterance"]]
        alike = sources[row["other_file"], row["other_line"], row["other_text"]]
        # A file of one line may have the same text in each split, or twice in one.
        others = [index for index in alike if index != later]
        source = min(others, key=lambda i: corpus.utterances[i].split != row["other_split"])
        pairs[later, source].append(row["kind"])
    return dict(pairs)
