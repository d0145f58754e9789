"""The robust parser: it passes over what it cannot match, and returns the best semantic tree."""

from graphlib import CycleError, TopologicalSorter
from itertools import product

import numpy as np
from numpy.typing import NDArray

from slotgauge._grammar.forms import RulesForm, WeightedForm
from slotgauge._grammar.model import LONGEST, Frame, Grammar
from slotgauge._grammar.phrase_models import Floats
from slotgauge._grammar.skeleton import Network, network, order_log_probabilities, placeholders_of
from slotgauge._grammar.trees import Node, Tree, split_words
from slotgauge._grammar.viterbi import Trellis, longest_phrases, search
from slotgauge._model.corpus import Words

Mask = NDArray[np.bool_]
Trellises = dict[tuple[str, int], Trellis]

# Skipping a word costs a little more inside an entity, so that none starts or ends with one.
_ENTITY_SKIP = -0.01


class Parser:
    def __init__(self, grammar: Grammar, form: str | None = None) -> None:
        self._grammar = grammar
        placeholders = placeholders_of(grammar)
        form_class = RulesForm if (form or grammar.form) == "rules" else WeightedForm
        self._form = form_class(grammar, placeholders)
        self._first_value = len(placeholders)
        self._phrase_rows = {placeholder: row for row, placeholder in enumerate(placeholders)}
        self._value_rows = {slot: row for row, slot in enumerate(grammar.slots, len(placeholders))}
        self._networks = {name: self._network(frame) for name, frame in grammar.frames.items()}
        self._entities = _inner_first(grammar)
        # A command that no example covers would match anything, so it is never chosen.
        examples = np.array([grammar.examples(command) for command in grammar.commands])
        shares = np.log(examples.clip(1) / max(examples.sum(), 1))
        self._priors = self._form.probability_weight * shares
        self._priors[(examples == 0) & examples.any()] = -np.inf

    def command_scores(self, words: Words) -> Floats:
        """Return the score of each command's best parse, or an estimate if it is far behind."""
        tokens, starts = split_words(words)
        estimates, contenders = self._estimates(tokens)
        if len(contenders) == 1:
            return estimates
        scores, _ = self._search(tokens, starts)
        least_gain = (scores[contenders] - estimates[contenders]).min()
        return np.where(np.isfinite(scores), scores, estimates + least_gain)

    def parse(self, words: Words) -> Tree:
        tokens, starts = split_words(words)
        scores, trellises = self._search(tokens, starts)
        command = self._grammar.commands[scores.argmax()]
        word_at = {token: word for word, token in enumerate(starts)}

        def slots(frame: Frame, start: int, end: int) -> tuple[Node, ...]:
            names = {self._value_rows[frame.key(s), type]: s for s, type in frame.slots.items()}
            steps = trellises[frame.name, start].path(self._networks[frame.name], end - start)
            found = [(names[row], start + a, start + b) for row, a, b in steps if row in names]
            return tuple(slot(name, frame.slots[name], a, b) for name, a, b in reversed(found))

        def slot(name: str, type: str, start: int, end: int) -> Node:
            node = Node(name, word_at[start], word_at[end])
            if not (entities := self._grammar.entities(type)):
                return node
            entity = max(entities, key=lambda e: trellises[e.name, start].score[end - start, -1])
            return node._replace(children=slots(entity, start, end), entity=entity.name)

        return Tree(words, Node(command.name, 0, len(words), slots(command, 0, len(tokens))))

    def _estimates(self, tokens: Words) -> tuple[Floats, NDArray[np.intp]]:
        """Return each command's score before parsing, and the commands that are worth parsing."""
        scores = self._form.command_scores(tokens)
        is_contender = self._form.worth_parsing(scores) & np.isfinite(self._priors)
        return self._priors + scores, np.flatnonzero(is_contender)

    def _search(self, tokens: Words, starts: list[int]) -> tuple[Floats, Trellises]:
        """Return each command's score, and the trellises by frame and first token."""
        table = self._form.table(tokens)
        cuts_a_word = _cuts_a_word(starts, table.shape[2])
        table[self._first_value :, cuts_a_word] = -np.inf
        trellises = self._parse_entities(table, cuts_a_word)
        estimates, contenders = self._estimates(tokens)
        scores = np.full(len(estimates), -np.inf)
        commands, reach = self._grammar.commands, longest_phrases(table)
        for index in contenders:
            name = commands[index].name
            trellises[name, 0] = search(self._networks[name], table, reach, 0, len(tokens))
            scores[index] = estimates[index] + trellises[name, 0].score[-1, -1]
        return scores, trellises

    def _parse_entities(self, table: Floats, barred: Mask) -> Trellises:
        """From the last word back, enter each entity's scores as the values of its slots."""
        trellises, length = {}, table.shape[1] - 1
        # The table gains scores as this runs, so no length can be ruled out beforehand.
        reach = np.full(table.shape[:2], table.shape[2] - 1, np.int32)
        for start, entity in product(reversed(range(length)), self._entities):
            words = min(LONGEST, length - start)
            trellises[entity.name, start] = search(
                self._networks[entity.name], table, reach, start, words
            )
            scores, where = trellises[entity.name, start].score[:, -1], ~barred[start, : words + 1]
            for (_, type), row in self._value_rows.items():
                if type == entity.type:
                    known = table[row, start, : words + 1]
                    np.maximum(known, scores, out=known, where=where)
        return trellises

    def _network(self, frame: Frame) -> Network:
        weight = self._form.probability_weight
        heads = self._grammar.counts(frame.placeholder("head"))
        headless = weight * np.log((heads[""] + 0.5) / (heads.total() + 1))
        if frame.type and heads and not heads[""]:
            headless = -np.inf
        order = weight * order_log_probabilities(self._grammar, frame)
        skip = self._form.skip + _ENTITY_SKIP * bool(frame.type)
        return network(frame, self._phrase_rows, self._value_rows, order, headless, skip)


def _cuts_a_word(starts: list[int], lengths: int) -> Mask:
    """A value may not begin or end at punctuation that the corpus keeps within a word."""
    is_inside = np.ones(starts[-1] + lengths, dtype=bool)
    is_inside[starts] = False
    places = np.arange(starts[-1] + 1)[:, None]
    return is_inside[places] | is_inside[places + np.arange(lengths)]


def _inner_first(grammar: Grammar) -> list[Frame]:
    """Order the entities so that one may begin with another, unless they contain each other."""
    inner = {
        frame.name: [e.name for type in frame.slots.values() for e in grammar.entities(type)]
        for frame in grammar.frames.values()
        if frame.type
    }
    while True:
        try:
            return [grammar.frames[name] for name in TopologicalSorter(inner).static_order()]
        except CycleError as error:
            contained, container, *_ = error.args[1]
            inner[container].remove(contained)
