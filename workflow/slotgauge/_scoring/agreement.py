"""How far annotators agree. Every pair is compared on the utterances that both have labelled.

F1 and the disputes count every span. Kappa gives each word one label, so it takes the flat view.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from slotgauge._io.decoding.identity import has_made_id
from slotgauge._io.outputs.placing import on_other_words
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import OUTSIDE, Span, flat_view, slot_of, tags_of
from slotgauge._scoring.scores import span_counts
from slotgauge._stats.resampling import (
    Estimate,
    Floats,
    Interval,
    f1_share,
    jackknife,
    share_columns,
)
from slotgauge._stats.units import Numbers, Units, units_of

_DISAGREEMENTS_LISTED = 50


class Version(NamedTuple):
    """One annotator's labels, on the words of its item."""

    spans: tuple[Span, ...]
    strays: tuple[str, ...]
    intent: str | None

    @property
    def has_labels(self) -> bool:
        return bool(self.spans or self.intent)


class Item(NamedTuple):
    utterance: Utterance
    versions: dict[str, Version]  # by annotator


class _Pair(NamedTuple):
    utterance: Utterance
    item: int  # its number among those that annotators share
    one: Version
    other: Version


def items_of(annotators: Mapping[str, Sequence[Utterance]], keep_words: bool = False) -> list[Item]:
    """Match utterances by their text, and copies of a text by their ids or else in their order.

    An item has every annotator's word boundaries, or with `keep_words` only the first one's.
    """
    keys = {annotator: set(map(_text_and_id, own)) for annotator, own in annotators.items()}
    ids, schemes = Counter(key for own in keys.values() for key in own), _id_schemes(keys)
    numbers: dict[object, dict[object, int]] = defaultdict(dict)  # of a text's copies in a scheme
    matched: dict[object, dict[str, Utterance]] = defaultdict(dict)
    for annotator, utterances in annotators.items():
        copies = Counter[object]()
        for utterance in utterances:
            text, id_ = _text_and_id(utterance)
            copies[key := (text, id_ if ids[text, id_] > 1 else None)] += 1
            known = numbers[schemes[annotator], text]
            matched[text, known.setdefault((key, copies[key]), len(known))][annotator] = utterance
    items = []
    for own in matched.values():
        first = next(iter(own.values()))
        item = Item(first if keep_words else _with_all_word_boundaries(first, own.values()), {})
        for annotator, utterance in own.items():
            spans, strays = on_other_words(utterance, item.utterance)
            item.versions[annotator] = Version(spans, strays, normal_intent(utterance.intent))
        items.append(item)
    return items


def _id_schemes(keys: Mapping[str, set[tuple[str, str | None]]]) -> dict[str, str]:
    """Annotators have one scheme if they share an id, even by way of others. One of them names it.

    Ids of different schemes say nothing about which utterances are the same.
    """
    schemes = {annotator: annotator for annotator in keys}
    for one, other in combinations(keys, 2):
        if any(id_ for _, id_ in keys[one] & keys[other]):
            joined = schemes[one], schemes[other]
            schemes = {who: joined[0] if own in joined else own for who, own in schemes.items()}
    return schemes


def _text_and_id(utterance: Utterance) -> tuple[str, str | None]:
    own_id = None if has_made_id(utterance) else str(utterance.id).partition("~")[0]
    return unspaced(utterance.text), own_id


def _with_all_word_boundaries(first: Utterance, versions: Collection[Utterance]) -> Utterance:
    if all(version.words == first.words for version in versions):
        return first
    ends = {end for u in versions for end in accumulate(len(unspaced(word)) for word in u.words)}
    text = unspaced(first.text)
    return replace(first, words=tuple(text[a:b] for a, b in pairwise(sorted({0, *ends}))), spans=())


def agreement(
    items: Sequence[Item], annotators: Sequence[str], unit: str | None = None
) -> dict[str, Any]:
    """With more than two annotators, the figures are of all pairs' labels taken together."""
    shared = [item for item in items if len(item.versions) > 1]
    units = units_of([item.utterance for item in shared], unit)
    by_pair = {
        (one, other): [
            _Pair(item.utterance, number, item.versions[one], item.versions[other])
            for number, item in enumerate(shared)
            if one in item.versions and other in item.versions
        ]
        for one, other in combinations(annotators, 2)
    }
    pairs = [pair for its_pairs in by_pair.values() for pair in its_pairs]
    # Taking each pair both ways makes kappa Fleiss's, in which the annotators' order plays no part.
    swapped = [pair._replace(one=pair.other, other=pair.one) for pair in pairs]
    pooled = pairs + swapped if len(annotators) > 2 else pairs
    return _figures(pooled, units) | {
        "annotators": list(annotators),
        "utterances": len(shared),
        "labelled_once": len(items) - len(shared),
        "outside_flat_view": sum(
            len(set(one.spans).difference(flat_view(one.spans)))
            for item in shared
            for one in item.versions.values()
        ),
        "unit": units.kind,
        "units": units.size,
        "by_slot": _by_slot(pairs, pooled, units),
        "pairs": [
            {"annotator": one, "other": other, "utterances": len(found)} | _figures(found, units)
            for (one, other), found in by_pair.items()
            if found
        ],
        "disagreements": _commonest_disagreements(pairs),
    }


def disputes(versions: Sequence[Sequence[Span]]) -> Iterator[range]:
    """Yield each stretch of words whose spans are not the same in all versions."""
    everywhere = set(versions[0]).intersection(*versions)
    stretch = range(0)
    for start, end, _ in sorted(set[Span]().union(*versions) - everywhere):
        if stretch and start >= stretch.stop:
            yield stretch
        is_apart = start >= stretch.stop
        stretch = range(start, end) if is_apart else range(stretch.start, max(end, stretch.stop))
    if stretch:
        yield stretch


def _figures(pairs: Sequence[_Pair], units: Units) -> dict[str, float | None]:
    counts, of_pairs = _span_counts(pairs), _units_of_pairs(pairs, units)
    ours, theirs, pair_numbers = _tags(pairs)
    span_length = _mean_length([*ours, *theirs])
    figures = _f1(counts, of_pairs)
    figures |= _kappa("kappa", ours, theirs, of_pairs.of_rows(pair_numbers), span_length)
    if with_intents := [pair for pair in pairs if pair.one.intent and pair.other.intent]:
        one, other = [p.one.intent for p in with_intents], [p.other.intent for p in with_intents]
        figures["intent_agreement"] = 100 * float(np.mean(np.array(one) == np.array(other)))
        figures |= _kappa("intent_kappa", one, other, _units_of_pairs(with_intents, units))
    return figures


def _by_slot(
    pairs: Sequence[_Pair], pooled: Sequence[_Pair], units: Units
) -> dict[str, dict[str, float | None]]:
    """A slot's kappa is of whether each word is in that slot."""
    *sides, pair_numbers = _tags(pooled)
    of_pairs = _units_of_pairs(pairs, units)
    of_words = _units_of_pairs(pooled, units).of_rows(pair_numbers)
    tags = pd.Series([*sides[0], *sides[1]])
    slots, by_slot = tags.map(slot_of), {}
    for slot in sorted({span.slot for p in pairs for span in (*p.one.spans, *p.other.spans)}):
        counts, is_in_slot = _span_counts(pairs, slot), slots.eq(slot).to_numpy()
        ours, theirs = is_in_slot.reshape(2, -1).tolist()
        kappa = _kappa("kappa", ours, theirs, of_words, _mean_length(tags[is_in_slot].tolist()))
        by_slot[slot] = _f1(counts, of_pairs) | kappa | {"spans": int(counts[:, 1:].sum())}
    return by_slot


def _units_of_pairs(pairs: Sequence[_Pair], units: Units) -> Units:
    """An utterance that several pairs of annotators have is no new evidence each time."""
    items = np.array([pair.item for pair in pairs])
    of_pairs = units.of_rows(items)
    return of_pairs._replace(copies=of_pairs.copies * np.bincount(items)[items])


def _tags(pairs: Sequence[_Pair]) -> tuple[list[str], list[str], Numbers]:
    """Return each word's two tags, and the number of its pair."""
    lengths = [len(pair.utterance.words) for pair in pairs]
    ours, theirs = [], []
    # Sorting makes both sides keep the same one of two spans on the same words.
    for pair, length in zip(pairs, lengths, strict=True):
        ours += tags_of(sorted(pair.one.spans), length)
        theirs += tags_of(sorted(pair.other.spans), length)
    return ours, theirs, np.repeat(np.arange(len(pairs)), lengths)


def _mean_length(tags: Sequence[str]) -> float:
    """Of a span, in words."""
    prefixes = Counter(tag[:2] for tag in tags)
    return 1 + prefixes["I-"] / max(prefixes["B-"], 1)


def _span_counts(pairs: Sequence[_Pair], slot: str | None = None) -> Numbers:
    def spans(version: Version) -> list[Span]:
        return [span for span in version.spans if slot in (None, span.slot)]

    return span_counts((spans(pair.one) for pair in pairs), (spans(pair.other) for pair in pairs))


def _f1(counts: Numbers, units: Units) -> dict[str, float | None]:
    if not counts.any():
        return dict.fromkeys(["f1", "f1_low", "f1_high"])
    return {**share_columns("f1", f1_share(counts), units)}


def _kappa(
    name: str,
    ours: Sequence[object],
    theirs: Sequence[object],
    units: Units,
    span_length: float = 1,
) -> dict[str, float | None]:
    """Cohen's kappa, with its interval. With one label in all, there is none.

    Kappa is 1 less the ratio of the share that differs to the share that would by chance. So its
    interval is that of a share, in which the words of a span count as one label.
    """
    numbers, labels = pd.factorize(np.array([*ours, *theirs]))
    if len(labels) < 2:
        return dict.fromkeys([name, f"{name}_low", f"{name}_high"])
    sides = numbers.reshape(2, -1)
    agreed = units.totals(sides[0] == sides[1])
    uses = np.zeros((2, len(agreed), len(labels)), np.float64)
    for its_uses, side in zip(uses, sides, strict=True):
        np.add.at(its_uses, (units.numbers, side), 1)
    totals = uses.sum(axis=1, keepdims=True)
    [value] = _kappa_of(agreed.sum(keepdims=True), totals)
    # A unit tells of kappa by its uses of any label but the commonest.
    sizes = np.delete(uses.sum(axis=0), totals.sum(axis=0).argmax(), axis=1).sum(axis=1)
    error, freedom = jackknife(_kappa_of(agreed.sum() - agreed, totals - uses), sizes)
    by_chance = 100 * (1 - (totals[0] * totals[1]).sum() / len(ours) ** 2)
    differing = Estimate(
        value=100 * float(np.mean(sides[0] != sides[1])),
        standard_error=error * by_chance,
        freedom=freedom,
        labels=units.total_without_copies(1) / span_length,
    ).interval
    low, high = (float(1 - share / by_chance) for share in (differing.high, differing.low))
    value = round(float(value), 12) + 0.0  # never -0.0
    return {**Interval(value, max(low, -1), high).columns(name)}


def _kappa_of(agreed: Floats, uses: Floats) -> Floats:
    """`uses` counts each label by side and row. A row with one label in all counts as agreement."""
    size = uses[0].sum(axis=1)
    by_chance = size**2 - (uses[0] * uses[1]).sum(axis=1)
    return 1 - size * (size - agreed) / np.maximum(by_chance, 1)


def _commonest_disagreements(pairs: Sequence[_Pair]) -> list[dict[str, Any]]:
    examples = defaultdict(list)
    for utterance, _, one, other in pairs:
        for stretch in disputes([one.spans, other.spans]):
            ours, theirs = (
                sorted(span for span in set(own).difference(others) if span.start in stretch)
                for own, others in ((one.spans, other.spans), (other.spans, one.spans))
            )
            have_same_words = [span.pieces for span in ours] == [span.pieces for span in theirs]
            kind = "span" if not (ours and theirs) else "slot" if have_same_words else "boundary"
            labels = (" ".join(s.slot for s in spans) or OUTSIDE for spans in (ours, theirs))
            examples[kind, *labels].append(" ".join(utterance.words[stretch.start : stretch.stop]))
        if one.intent and other.intent and one.intent != other.intent:
            examples["intent", one.intent, other.intent].append(utterance.text)
    commonest = sorted(examples.items(), key=lambda entry: -len(entry[1]))
    return [
        {"kind": kind, "label": label, "other_label": other, "count": len(texts)}
        | {"example": Counter(texts).most_common(1)[0][0]}
        for (kind, label, other), texts in commonest[:_DISAGREEMENTS_LISTED]
    ]
