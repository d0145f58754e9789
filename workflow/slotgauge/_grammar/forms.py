"""The two forms of a grammar, which are two ways to score the same templates."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from slotgauge._grammar.cues import CueWeights, cues_after, cues_before, sentence_cues
from slotgauge._grammar.library import places_matched
from slotgauge._grammar.model import LONGEST, Grammar, Placeholder
from slotgauge._grammar.phrase_models import Floats, PhraseModels


class Form(ABC):
    """Scores phrases for `placeholders`, and then values for `grammar.slots`, in that order."""

    probability_weight: float  # of the log probabilities of commands and of the order of slots
    skip: float  # the score of passing over a word

    def __init__(self, grammar: Grammar, placeholders: Sequence[Placeholder]) -> None:
        self._grammar, self._placeholders = grammar, placeholders
        types = list(dict.fromkeys(type for _, type in grammar.slots))
        self._type_rows = [types.index(type) for _, type in grammar.slots]
        self._phrases = PhraseModels([grammar.counts(p) for p in placeholders])
        self._values = PhraseModels([grammar.counts(Placeholder("values", t)) for t in types])
        self._types = [grammar.types.get(type) for type in types]

    @abstractmethod
    def table(self, tokens: Sequence[str]) -> Floats:
        """Return the score of each [row, start, length]."""

    def command_scores(self, tokens: Sequence[str]) -> Floats:
        """Return what the sentence as a whole adds to each command's score."""
        return np.zeros(len(self._grammar.commands))

    def worth_parsing(self, scores: Floats) -> NDArray[np.bool_]:
        """Return which commands could still win, given their `command_scores`."""
        return np.ones(len(scores), np.bool_)

    def _fill(
        self, tokens: Sequence[str], phrases: Floats, values: Floats, in_library: float
    ) -> None:
        """Add the probabilities of listed phrases, and of those that a library rule matches."""
        cells: tuple[list[tuple[int, int, int, float]], ...] = ([], [])
        for start, length, phrase in _phrases_in(tokens):
            for found, models in zip(cells, (self._phrases, self._values), strict=True):
                found += [(row, start, length, p) for row, p in models.listed.get(phrase, ())]
        for row, type in enumerate(self._types):
            for place in places_matched(type.library, tokens) if type and type.library else ():
                cells[1].append((row, *place, self._values.new[row] + in_library))
        for table, found in zip((phrases, values), cells, strict=True):
            if found:
                *where, log_p = zip(*found, strict=True)
                np.logaddexp.at(table, tuple(map(list, where)), log_p)
        phrases[:, :, 0] = self._phrases.empty[:, None]


class RulesForm(Form):
    """The paper's form: the most words covered by the fewest phrases. Counts only break ties."""

    probability_weight, skip = 0.08, 0.0
    PHRASE_COST, EARLY_HEAD, IN_LIBRARY = 0.1, 1.0, -15.0

    def table(self, tokens: Sequence[str]) -> Floats:
        shape = (len(tokens) + 1, min(len(tokens), LONGEST) + 1)
        phrases, values = (
            np.full((len(rows), *shape), -np.inf) for rows in (self._placeholders, self._types)
        )
        self._fill(tokens, phrases, values, self.IN_LIBRARY)
        heads = [row for row, (kind, _) in enumerate(self._placeholders) if kind == "head"]
        covered = (np.arange(shape[1]) - self.PHRASE_COST).clip(0)
        table = self.probability_weight * np.vstack([phrases, values[self._type_rows]]) + covered
        table[heads, :, 1:] += self.EARLY_HEAD * np.linspace(1, 0, shape[0])[:, None]
        return table


class WeightedForm(Form):
    """Log probabilities, which give any phrase a chance, and cues."""

    probability_weight, skip = 1.0, -20.0
    COMMAND_CUES, SLOT_CUES, IN_LIBRARY, MARGIN = 20.0, 5.0, -8.0, 1.0

    def __init__(self, grammar: Grammar, placeholders: Sequence[Placeholder]) -> None:
        super().__init__(grammar, placeholders)
        names = [command.name for command in grammar.commands]
        self._command_cues = CueWeights(grammar.command_cues, names)
        self._slot_cues = CueWeights(grammar.slot_cues, [key for key, _ in grammar.slots])
        self._closed = [row for row, type in enumerate(self._types) if not (type and type.open)]
        same_type = defaultdict(list)
        for row, (key, type) in enumerate(grammar.slots):
            if key in grammar.slot_cues:
                same_type[type].append(row)
        self._rows_by_type = list(same_type.values())
        self._is_covered = np.array([grammar.examples(c) > 0 for c in grammar.commands])
        # Without cues of its own, a command scores as one that its cues reject.
        self._no_cues = np.array([name not in grammar.command_cues for name in names])

    def table(self, tokens: Sequence[str]) -> Floats:
        longest = min(len(tokens), LONGEST)
        phrases, values = (m.as_new_phrases(tokens, longest) for m in (self._phrases, self._values))
        values[self._closed] = -np.inf
        self._fill(tokens, phrases, values, self.IN_LIBRARY)
        values = values[self._type_rows]
        if self._rows_by_type:
            self._add_slot_cues(tokens, values)
        return np.vstack([phrases, values])

    def _add_slot_cues(self, tokens: Sequence[str], values: Floats) -> None:
        places = np.arange(len(tokens) + 1)
        before, after = (
            np.array([self._slot_cues.scores(cues(tokens, place)) for place in places.tolist()]).T
            for cues in (cues_before, cues_after)
        )
        ends = np.add.outer(places, np.arange(values.shape[2])).clip(max=len(tokens))
        for rows in self._rows_by_type:
            scores = before[rows][:, :, None] + after[rows][:, ends]
            values[rows] += self.SLOT_CUES * (scores - scores.max(axis=0))

    def command_scores(self, tokens: Sequence[str]) -> Floats:
        scores = self._command_cues.scores(sentence_cues(tokens)) - self._no_cues
        return self.COMMAND_CUES * scores

    def worth_parsing(self, scores: Floats) -> NDArray[np.bool_]:
        best = scores.max(where=self._is_covered, initial=-np.inf)
        return self._no_cues | (scores >= best - self.COMMAND_CUES * self.MARGIN - 1e-9)


def _phrases_in(tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    for start in range(len(tokens)):
        for length in range(1, min(len(tokens) - start, LONGEST) + 1):
            yield start, length, " ".join(tokens[start : start + length])
