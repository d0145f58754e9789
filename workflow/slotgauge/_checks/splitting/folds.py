"""Folds for cross-validation, between which no copy leaks.

They follow from the words and the groups alone. So correcting a label changes no fold.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from slotgauge._checks.leaks import find_leaks, linked_sets
from slotgauge._checks.splitting.bundles import bundles_of
from slotgauge._files import value_sha256
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Corpus, Fold, Utterance
from slotgauge._model.folds import even_folds
from slotgauge._model.tasks import CROSS_VALIDATION_FOLDS, cross_validated, has_documents

_SLACK = 1.02
# Copies join groups up to this part of a fold, as a shared "Yes." is no reason for uneven folds.
_LARGEST_JOIN_OF_GROUPS = 0.25
# With less of its training data than this, a fold's score would say nothing of the corpus.
_LEAST_KEPT = 0.2


def with_folds(corpus: Corpus) -> Corpus:
    """Draw folds of the whole corpus or, if it has a test split, of train and dev."""
    indices = cross_validated(corpus)
    utterances = [corpus.utterances[index] for index in indices]
    texts = [Utterance(utterance.words) for utterance in utterances]
    folds = [
        Fold([indices[n] for n in test], [indices[n] for n in _withheld(texts, test)])
        for test in _tests(_bundles(utterances, texts), texts)
    ]
    return replace(corpus, folds=tuple(folds))


def _bundles(utterances: Sequence[Utterance], texts: Sequence[Utterance]) -> list[list[int]]:
    """A group stays whole, as do exact copies that are in none. Near copies join them."""
    by_group = has_documents(utterances)
    grouped = [
        Utterance(u.words, group=u.group if by_group and u.group else copy_key(u))
        for u in utterances
    ]
    most = len(texts) / CROSS_VALIDATION_FOLDS * (_LARGEST_JOIN_OF_GROUPS if by_group else 1)
    links = list(linked_sets(texts, with_patterns=False))
    members = defaultdict(list)
    for number, bundle in enumerate(bundles_of(grouped, links, int(most)).numbers.tolist()):
        members[bundle].append(number)
    return list(members.values())


def _tests(bundles: Sequence[list[int]], texts: Sequence[Utterance]) -> list[list[int]]:
    """A bundle's fold is drawn by a hash of its words, so the file's order plays no part."""
    hashed = sorted(
        (int(value_sha256(min(copy_key(texts[n]) for n in bundle)), 16), bundle)
        for bundle in bundles
    )
    sizes = [len(bundle) for _, bundle in hashed]
    drawn = [its_hash % CROSS_VALIDATION_FOLDS for its_hash, _ in hashed]
    tests: dict[int, list[int]] = defaultdict(list)
    folds = even_folds(sizes, drawn, CROSS_VALIDATION_FOLDS, _SLACK)
    for (_, bundle), fold in zip(hashed, folds, strict=True):
        tests[fold] += bundle
    return [sorted(tests[fold]) for fold in sorted(tests)]


def _withheld(texts: Sequence[Utterance], tested: Sequence[int]) -> list[int]:
    """Return the other folds' copies of this one's utterances, which no bundle could take in."""
    test, others = [texts[n] for n in tested], sorted(set(range(len(texts))).difference(tested))
    keys = set(map(copy_key, test))
    exact = {n for n in others if copy_key(texts[n]) in keys}
    withheld = exact | {
        others[leak.number] for leak in find_leaks([texts[n] for n in others], test)
    }
    number_of = {id(text): number for number, text in enumerate(texts)}
    # The search may find a long near copy from one side only.
    while len(kept := [n for n in others if n not in withheld]) >= _LEAST_KEPT * len(others):
        leaks = find_leaks(test, [texts[n] for n in kept])
        if not (sources := {number_of[id(leak.source)] for leak in leaks}):
            return sorted(withheld)
        withheld |= sources
    return sorted(exact)
