"""A long run of utterances that nobody labelled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from slotgauge._checks.stretches import Stretch
from slotgauge._measures.phrases import listed
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.expected_spans import with_them_marked
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.corpus import Utterance
from slotgauge._scoring.scores import ACCURACY, F1, percent

KIND = "unlabelled stretch"
_FEWEST_TO_NAME, _SHARE_TO_NAME = 3, 0.75  # of the expected spans, for one slot
_LEAST_CONFIRMED = 0.2  # of the spans that the rate of the others suggests


def steps(case: Case) -> Iterator[Step]:
    for lacks in dict.fromkeys(stretch.lacks for stretch in case.checked.stretches):
        if lacks != "span" or not _is_rightly_bare(case):
            yield _step(case, lacks)


def in_stretches(case: Case, lacks: str) -> list[Utterance]:
    """Return the utterances of the stretches that lack a `span`, or an `intent`."""
    known = {(one.line, one.utterances) for one in _stretches(case, lacks)}
    runs = groupby(case.corpus.utterances, lambda utterance: _has(utterance, lacks))
    gaps = (list(run) for has, run in runs if not has)
    return [utterance for gap in gaps if (gap[0].line, len(gap)) in known for utterance in gap]


def _is_rightly_bare(case: Case) -> bool:
    """A passage may just have nothing to label. The systems can tell, if they were tested on it."""
    inside = set(map(id, in_stretches(case, "span")))
    if not case.on_spans or not inside.issubset(map(id, case.test)):
        return False
    confirmed = sum(id(one.utterance) in inside for one in case.expected_spans)
    return confirmed < _LEAST_CONFIRMED * sum(one.expected for one in _stretches(case, "span"))


def _step(case: Case, lacks: str) -> Step:
    """At stake is the share of the labelled utterances that the stretches should have held."""
    stretches, bare = _stretches(case, lacks), in_stretches(case, lacks)
    labelled = sum(_has(utterance, lacks) for utterance in case.corpus.utterances)
    expected, inside = sum(one.expected for one in stretches), set(map(id, bare))
    if lacks == "span" and case.on_spans:
        case.on_spans.explain(lambda mistake: id(case.test[mistake.row]) in inside)
    title = f"Label the stretch that has no {lacks}s"
    evidence = (
        f"{len(bare):,} examples in {'long runs' if stretches[1:] else 'a row'} have no {lacks}. "
        f"At the rate of the others, {expected:,} would have one."
    )
    missed = (
        [one for one in case.expected_spans if id(one.utterance) in inside]
        if lacks == "span"
        else []
    )
    slots, named = Counter(one.span.slot for one in missed).most_common(), []
    if slots:
        counts = listed([f"{slot} ({count:,})" for slot, count in slots])
        evidence += f" The systems, or the same words elsewhere, suggest {counts}."
    if slots and slots[0][1] >= max(_FEWEST_TO_NAME, _SHARE_TO_NAME * len(missed)):
        named = [slots[0][0]]
        title = f"Mark the missed spans of {named[0]} in a stretch that has none"
    proposals = with_them_marked(missed)
    inside_with_proposals = {id(one.utterance) for one in proposals}
    return Step(
        KIND,
        title,
        evidence,
        "Label them, or leave them out of the corpus.",
        [*proposals, *(Example(u) for u in bare if id(u) not in inside_with_proposals)],
        named,
        F1 if lacks == "span" else ACCURACY,
        percent(expected, expected + labelled),
    )


def _stretches(case: Case, lacks: str) -> Sequence[Stretch]:
    return [stretch for stretch in case.checked.stretches if stretch.lacks == lacks]


def _has(utterance: Utterance, label: str) -> bool:
    return bool((utterance.spans or utterance.values) if label == "span" else utterance.intent)
