"""Texts that the corpus labels in more than one way."""

from collections.abc import Iterator

from slotgauge._checks.conflicts import copies_by_text, ways_of
from slotgauge._measures.phrases import counted
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.intents import normal_intent
from slotgauge._scoring.scores import ACCURACY, F1, percent

KIND = "conflicts"


def steps(case: Case) -> Iterator[Step]:
    """At stake is the share of utterances that differ from their text's commonest labelling."""
    utterances = case.corpus.utterances
    texts = [ways for ways in map(ways_of, copies_by_text(utterances)) if len(ways) > 1]
    if not texts:
        return
    outvoted = [sum(map(len, ways)) - max(map(len, ways)) for ways in texts]
    in_order = [ways for _, ways in sorted(zip(outvoted, texts, strict=True), key=lambda p: -p[0])]
    on_intents = sum(
        len({normal_intent(utterances[way[0]].intent) for way in ways}) > 1 for ways in texts
    )
    yield Step(
        KIND,
        f"Settle {counted(len(texts), 'text')} with conflicting labels",
        "The same words are labelled in different ways, and a system that sees only those words "
        f"cannot agree with all of them. {counted(sum(outvoted), 'example')} would have to change.",
        "Give all the copies of a text the same labels.",
        [Example(utterances[way[0]]) for ways in in_order for way in ways],
        measure=ACCURACY if 2 * on_intents >= len(texts) else F1,
        points=percent(sum(outvoted), len(utterances)),
        command=case.command("check", "--fail-on", "conflicts"),
    )
