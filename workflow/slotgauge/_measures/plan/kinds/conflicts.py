"""Texts that the corpus labels in more than one way."""

from collections.abc import Iterator, Sequence

from slotgauge._checks.conflicts import Ways, copies_by_text, ways_of
from slotgauge._measures.phrases import counted
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._scoring.scores import ACCURACY, F1, percent

KIND = "conflicts"


def steps(case: Case) -> Iterator[Step]:
    """At stake is the share of utterances that differ from their text's commonest labelling."""
    utterances = case.corpus.utterances
    every_text = map(ways_of, copies_by_text(case.scope.merged(utterances)))
    texts = sorted((ways for ways in every_text if len(ways) > 1), key=_outvoted, reverse=True)
    if not texts:
        return
    firsts = [[utterances[way[0]] for way in ways] for ways in texts]
    outvoted, on_intents = (
        sum(map(_outvoted, texts)),
        sum(len(intent_counts(f)) > 1 for f in firsts),
    )
    yield Step(
        KIND,
        f"Settle {counted(len(texts), 'text')} with conflicting labels",
        "The same words are labelled in different ways, and a system that sees only those words "
        f"cannot agree with all of them. {counted(outvoted, 'example')} would have to change.",
        "Give all the copies of a text the same labels, unless their context decides.",
        [example for copies in firsts for example in _examples(copies)],
        measure=ACCURACY if 2 * on_intents >= len(texts) else F1,
        points=percent(outvoted, len(utterances)),
        command=case.command("check", "--fail-on", "conflicts"),
    )


def _outvoted(ways: Ways) -> int:
    return sum(map(len, ways)) - max(map(len, ways))


def _examples(copies: Sequence[Utterance]) -> list[Example]:
    differing = min({*copies[0].spans} ^ {*copies[1].spans}, default=None)
    return [Example(copy, focus=differing) for copy in copies]
