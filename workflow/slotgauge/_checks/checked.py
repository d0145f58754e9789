"""A corpus with the results of its slower checks, which both its health and its findings need."""

from functools import cached_property
from typing import Any

from slotgauge._checks.conflicts import conflicts
from slotgauge._checks.label_shift import Shift, label_shifts
from slotgauge._checks.leaks import Leak, leaks_by_pair
from slotgauge._checks.slot_names import doubtful_slots
from slotgauge._checks.stretches import Stretch, unlabelled_stretches
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.scope import Scope, scope_of
from slotgauge._scoring.unknown_labels import possibly_out_of_scope


class CheckedCorpus:
    """Each check runs once, and only if it is asked for."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @cached_property
    def scope(self) -> Scope:
        return scope_of(self.corpus)

    @cached_property
    def possibly_out_of_scope(self) -> list[dict[str, Any]]:
        test, train = map(self.corpus.split, ("test", "train"))
        return possibly_out_of_scope(test, train, {}, self.scope)

    @cached_property
    def leaks(self) -> dict[tuple[str, str], list[Leak]]:
        return leaks_by_pair(self.corpus)

    @cached_property
    def conflicts(self) -> list[list[Utterance]]:
        return conflicts(self.scope.merged(self.corpus.utterances))

    @cached_property
    def doubtful_slots(self) -> list[str]:
        return list(doubtful_slots(self.corpus.utterances))

    @cached_property
    def shifts(self) -> list[Shift]:
        return label_shifts(self.corpus)

    @cached_property
    def stretches(self) -> list[Stretch]:
        return unlabelled_stretches(self.corpus)
