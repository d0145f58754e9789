"""Who answered what about an utterance, and where its words are used elsewhere."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import spellings
from slotgauge._model.spans import Span
from slotgauge._model.tasks import places, tested_indices
from slotgauge._results.folder import Results
from slotgauge._results.utterances import INTENT, SPANS, spans_in
from slotgauge._review.questions import Question
from slotgauge._scoring.agreement import items_of
from slotgauge._suspects.table import Phrase


class Evidence(NamedTuple):
    """`spans` and `intents` have each system's or annotator's answer, by the utterance's index.

    `precedents` are found by that index and by the texts that a question quotes as evidence.
    """

    spans: Mapping[int, Mapping[str, Sequence[Span]]]
    intents: Mapping[int, Mapping[str, str]]
    precedents: Mapping[tuple[int, tuple[str, ...]], list[Phrase]]

    @classmethod
    def of_audit(cls, results: Results, name: str, corpus: Corpus) -> Self:
        """An audit keeps its systems' answers for the tested utterances only."""
        spans = defaultdict[int, dict[str, Sequence[Span]]](dict)
        intents = defaultdict[int, dict[str, str]](dict)
        for column, cells in results.utterances(name).items():
            for index, cell in zip(tested_indices(corpus), cells, strict=True):
                if str(column).startswith(SPANS):
                    spans[index][str(column).removeprefix(SPANS)] = spans_in(cell)
                elif str(column).startswith(INTENT) and isinstance(cell, str):
                    intents[index][str(column).removeprefix(INTENT)] = cell
        index_at = {place: index for index, place in enumerate(places(corpus))}
        precedents = {
            (index_at[row["split"], row["utterance"]], tuple(row["similar"])): [
                Phrase(index_at[one["split"], one["utterance"]], one["start"], one["end"])
                for one in row.get("precedents", ())
            ]
            for table in (results.suspects(name), results.intent_suspects(name))
            for row in table[table["similar"].map(len) > 0].to_dict("records")
        }
        return cls(spans, intents, precedents)

    @classmethod
    def of_annotators(cls, corpus: Corpus, annotators: Mapping[str, Sequence[Utterance]]) -> Self:
        written = spellings([one for its in annotators.values() for one in its])
        written |= spellings(corpus.utterances)
        items = items_of({"": corpus.utterances, **annotators}, keep_words=True)
        spans, intents = {}, {}
        for index, (_, versions) in enumerate(items[: len(corpus.utterances)]):
            theirs = [(name, version) for name, version in versions.items() if name]
            spans[index] = {name: one.spans for name, one in theirs}
            intents[index] = {name: written[one.intent] for name, one in theirs if one.intent}
        return cls(spans, intents, {})

    def precedents_of(self, question: Question) -> list[Phrase] | None:
        """Return None unless its evidence is an audit's precedents."""
        return self.precedents.get((question.target.utterance, tuple(question.evidence)))
