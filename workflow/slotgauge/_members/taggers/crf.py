"""`crf`: a linear-chain conditional random field, trained by CRFsuite."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pycrfsuite
import sklearn_crfsuite

from slotgauge._members.protocol import tags_in
from slotgauge._members.taggers.spelling import views
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._progress import Progress

_views = lru_cache(maxsize=100_000)(views)


class _ReportingTrainer(pycrfsuite.Trainer):  # type: ignore[misc]
    """CRFsuite's trainer, with progress lines in place of its log."""

    progress: Progress | None = None

    def message(self, message: str) -> None:
        self.progress = self.progress or Progress("iteration", self.get("max_iterations"))
        if self.logparser.feed(message) == "iteration":
            self.progress.report(self.logparser.last_iteration["num"])


@dataclass
class CrfTagger:
    algorithm: str
    iterations: int
    c1: float
    c2: float
    window: int
    spelling: bool
    seed: int  # unused: CRFsuite takes none, and shuffles alike in every new process

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        # CRFsuite mangles labels outside ASCII, so it is given their numbers.
        self._labels = tags_in(train)
        numbers = {tag: str(number) for number, tag in enumerate(self._labels)}
        options = {
            "lbfgs": {"c1": self.c1, "c2": self.c2},
            # By default, choosing the step size takes as long as several passes.
            "l2sgd": {"c2": self.c2, "calibration_samples": 300, "calibration_candidates": 4},
        }
        self._crf = sklearn_crfsuite.CRF(
            algorithm=self.algorithm,
            max_iterations=self.iterations,
            trainer_cls=_ReportingTrainer,
            **options.get(self.algorithm, {}),
        )
        self._crf.fit(
            (self._features(utterance.words) for utterance in train),
            ([numbers[tag] for tag in utterance.tags] for utterance in train),
        )

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        sentences = [utterance.words for utterance in utterances]
        tagger = self._crf.tagger_
        numbers = [str(number) for number in range(len(self._labels))]
        probabilities = np.empty((sum(map(len, sentences)), len(numbers)), dtype=np.float32)
        tags: list[str] = []
        for words in sentences:
            for position, best in enumerate(tagger.tag(self._features(words))):
                probabilities[len(tags)] = [tagger.marginal(n, position) for n in numbers]
                tags.append(self._labels[int(best)])
        return SystemOutput.of_tags(utterances, tags, Probabilities(self._labels, probabilities))

    def _features(self, words: Words) -> list[tuple[str, ...]]:
        """Each column is one kind of feature, and has an item for each word."""
        forms, *spellings = zip(*(_views(word, self.spelling) for word in words), strict=True)
        reach = self.window // 2
        columns = [["bias"] * len(words)]
        columns += [_named(f"{at}=", _shifted(forms, at)) for at in range(-reach, reach + 1)]
        if self.spelling:
            columns += [_named(f"spelling{n}=", view) for n, view in enumerate(spellings)]
            columns += [_named(f"shape{at}=", _shifted(spellings[0], at)) for at in (-1, 1)]
            for at in (-2, -1, 0):
                pairs = zip(_shifted(forms, at), _shifted(forms, at + 1), strict=True)
                columns.append(_named(f"pair{at}=", map(" ".join, pairs)))
        return list(zip(*columns, strict=True))


def _named(name: str, values: Iterable[str]) -> list[str]:
    return [name + value for value in values]


def _shifted(values: tuple[str, ...], offset: int) -> tuple[str, ...]:
    """Return the value `offset` places on from each, or "" where the utterance has ended."""
    edge = ("",) * abs(offset)
    return (values + edge)[offset:] if offset >= 0 else (edge + values)[:offset]
