"""Everything that a figure of the page counts, one item for each span, word, utterance or pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

import numpy as np

from slotgauge._checks.leaks import KINDS_OF_COPY
from slotgauge._measures.basis import Part, bases
from slotgauge._measures.headline import consensus
from slotgauge._measures.words.causes import traits_of
from slotgauge._measures.words.clusters import SOLVED, in_slot, slots_of
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.spans import OUTSIDE, Span, inner_spans
from slotgauge._report.page import views
from slotgauge._report.page.audit import Audit
from slotgauge._report.page.terms import trait
from slotgauge._report.page.views import CORRECT, ERROR, NOTHING
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._scoring.span_errors import SpanErrors

Values = str | tuple[str, ...]


class Item(NamedTuple):
    """`utterance` is an index of the audit's, and `words` are the positions that are counted.

    `other_words` are those of a system's span, or else those that differ in the `other` utterance.
    """

    utterance: int
    filters: dict[str, Values]
    words: Sequence[int] = ()
    other_words: Sequence[int] = ()
    other: int | None = None


def lists(audit: Audit) -> dict[str, Iterable[Item]]:
    """Each list can be read once."""
    leaks = _leak_values(audit)
    found: dict[str, Iterable[Item]] = {}
    if F1 in audit.compared:
        found |= {views.SPANS: _spans(audit), views.WORDS: _words(audit)}
        found[views.LABELS] = _labels(audit)
    if ACCURACY in audit.compared:
        found[views.INTENTS] = _intents(audit)
    found[views.UTTERANCES] = _utterances(audit)
    found = {name: _with_leaks(items, leaks) for name, items in found.items()}
    is_copied = np.array([views.COPY in leaks[index] for index in audit.tested])
    for measure, systems in audit.compared.items():
        found[views.BASIS[measure]] = _basis(audit, systems, is_copied)
    return found | {views.LEAKS: leaked_pairs(audit)}


def _leak_values(audit: Audit) -> list[tuple[str, ...]]:
    kinds = defaultdict[int, set[str]](set)
    for (later, _), its_kinds in audit.leaks.items():
        kinds[later].update(its_kinds)
    values: list[tuple[str, ...]] = [(views.NO_COPY,)] * len(audit.utterances)
    for index, its in kinds.items():
        copy = views.COPY if its.intersection(KINDS_OF_COPY) else views.NO_COPY
        values[index] = (copy, *(views.LEAK_KINDS[kind] for kind in sorted(its)))
    seen = set()
    for index in audit.tested:
        if (text := copy_key(audit.utterances[index])) in seen:
            values[index] += (views.REPEAT,)
        seen.add(text)
    return values


def _with_leaks(items: Iterable[Item], leaks: Sequence[Values]) -> Iterator[Item]:
    for item in items:
        item.filters["leak"] = leaks[item.utterance]
        yield item


def _spans(audit: Audit) -> Iterator[Item]:
    """Systems that give the same answer share an item."""
    taggers = audit.compared[F1]
    givers = defaultdict[tuple[int, Span | None, Span | None, str], list[str]](list)
    for system, output in taggers.votes.items():
        for number, found in enumerate(output.spans or ()):
            for span in taggers.reference[number].spans:
                if span in found:
                    givers[number, span, span, CORRECT].append(system)
        for number, error in SpanErrors(taggers.reference, output).listed():
            kind = views.SPAN_ERRORS[error.kind]
            givers[number, error.reference, error.predicted, kind].append(system)
        for number, slots in enumerate(output.strays or ()):
            for slot in slots:
                filters: dict[str, Values] = {"system": (system,), "kind": ("spurious", ERROR)}
                yield Item(audit.tested[number], filters | {"label": NOTHING, "predicted": slot})
    for (number, right, said, kind), systems in givers.items():
        filters = {
            "system": tuple(systems),
            "kind": (kind,) if kind == CORRECT else (kind, ERROR),
            "label": right.slot if right else NOTHING,
            "predicted": said.slot if said else NOTHING,
            "nesting": _nesting(right, taggers.reference[number]) if right else (),
        }
        words = [span.positions if span else () for span in (right, said)]
        yield Item(audit.tested[number], filters, words[0], words[1])


def _nesting(span: Span, utterance: Utterance) -> str:
    return views.INNER if span in inner_spans(utterance.spans) else views.OUTER


def _intents(audit: Audit) -> Iterator[Item]:
    classifiers = audit.compared[ACCURACY]
    for number, right in enumerate(intents_of(classifiers.reference)):
        if not right:
            continue
        givers = defaultdict[tuple[str | None, str | None], list[str]](list)
        for system, output in classifiers.votes.items():
            answers = output.intents or ()
            givers[answers[number], (output.before_fallback or answers)[number]].append(system)
        for (said, before), systems in givers.items():
            filters: dict[str, Values] = {
                "system": tuple(systems),
                "kind": _intent_kind(right, said, classifiers.scope.label),
                "cluster": _cluster_values(audit.intent_clusters[number]),
                "label": right,
                "predicted": said or NOTHING,
                "before": before if before and before != said else (),
            }
            yield Item(audit.tested[number], filters)


def _intent_kind(right: str, said: str | None, out_of_scope: str) -> Values:
    if said == right:
        return (CORRECT,)
    if not said:
        return "no answer", ERROR
    if said == out_of_scope:
        return "wrongly rejected", ERROR
    return "not rejected" if right == out_of_scope else "wrong intent", ERROR


def _cluster_values(cluster: str) -> Values:
    name = views.CLUSTER_NAMES[cluster]
    return (name,) if cluster == SOLVED else (name, views.UNSOLVED)


def _basis(audit: Audit, systems: Comparison, is_copied: np.ndarray) -> Iterator[Item]:
    """If nothing is left without the copies, the verdict rests on the whole test set."""
    [part] = bases([systems], is_copied) or [Part.of(systems)]
    kinds = (views.LABELLED, views.OPEN, views.AGREED, views.DISPUTED)
    for number, *label_sets in zip(part.rows, *consensus(part)[1:], strict=True):
        for label in sorted(set().union(*label_sets)):
            name, words = (label, ()) if isinstance(label, str) else (label.slot, label.positions)
            its = tuple(kind for kind, has in zip(kinds, label_sets, strict=True) if label in has)
            yield Item(audit.tested[number], {"kind": its, "label": name}, words)


def _words(audit: Audit) -> Iterator[Item]:
    """No figure counts the unlabelled words that every system leaves alone."""
    words = audit.words[in_slot(audit.words) | audit.words["cluster"].ne(SOLVED)]
    traits = [values.map(partial(trait, name)) for name, values in traits_of(words).items()]
    columns = words["utterance"], words["position"], words["cluster"], slots_of(words), *traits
    for number, position, cluster, slot, *its in zip(*(c.tolist() for c in columns), strict=True):
        filters = {"cluster": _cluster_values(cluster), "kind": "unlabelled", "label": NOTHING}
        if slot != OUTSIDE:
            filters |= {"kind": views.LABELLED, "label": slot, "trait": tuple(its)}
        yield Item(audit.tested[number], filters, (position,))


def _labels(audit: Audit) -> Iterator[Item]:
    for index, (utterance, (split, _)) in enumerate(
        zip(audit.utterances, audit.places, strict=True)
    ):
        for span in utterance.spans:
            nesting = _nesting(span, utterance)
            filters: dict[str, Values] = {"split": split, "label": span.slot, "nesting": nesting}
            yield Item(index, filters, span.positions)


def _utterances(audit: Audit) -> Iterator[Item]:
    clusters = dict(zip(audit.tested, audit.intent_clusters, strict=False))
    for index, intent in enumerate(intents_of(audit.utterances)):
        filters: dict[str, Values] = {
            "split": audit.places[index][0],
            "slot": tuple(sorted({span.slot for span in audit.utterances[index].spans})),
            "intent": intent or (),
            "cluster": _cluster_values(clusters[index]) if intent and index in clusters else (),
        }
        yield Item(index, filters)


def leaked_pairs(audit: Audit) -> Iterator[Item]:
    """Under cross-validation, each of two utterances may give the other away. That is one pair."""
    for (later, source), kinds in audit.leaks.items():
        mirrored = audit.leaks.get((source, later), [])
        if mirrored and source < later:
            continue
        one, other = audit.utterances[later], audit.utterances[source]
        splits = audit.places[later][0], audit.places[source][0]
        filters: dict[str, Values] = {
            "leak": tuple(views.LEAK_KINDS[kind] for kind in dict.fromkeys(kinds + mirrored)),
            "split": splits[0],
            "source": splits[1] if splits[0] != splits[1] else "another fold",
            "labels": "the same" if _are_labelled_alike(one, other) else "different",
        }
        yield Item(later, filters, *_differences(one, other), source)


def _are_labelled_alike(one: Utterance, other: Utterance) -> bool:
    """Where the words differ, boundaries cannot be compared, but the order of the slots can."""
    is_a_copy = list(map(str.lower, one.words)) == list(map(str.lower, other.words))

    def labels(utterance: Utterance) -> object:
        spans = sorted((tuple(span.positions), span.slot) for span in utterance.spans)
        return intents_of([utterance]), spans if is_a_copy else [slot for _, slot in spans]

    return labels(one) == labels(other)


def _differences(one: Utterance, other: Utterance) -> tuple[list[int], list[int]]:
    """Return the positions of the words that only one of the two has."""
    ours, theirs = list[int](), list[int]()
    if one.words != other.words:
        for change, start, end, first, last in SequenceMatcher(
            None, one.words, other.words
        ).get_opcodes():
            if change != "equal":
                ours += range(start, end)
                theirs += range(first, last)
    return ours, theirs
