"""How much of a parsed sentence the grammar has seen before, in the place where it now stands."""

from collections.abc import Iterator
from itertools import pairwise

from slotgauge._grammar.library import matches
from slotgauge._grammar.model import FRAME_KINDS, SLOT_KINDS, Frame, Grammar, Placeholder
from slotgauge._grammar.trees import Node, Tree, split_words

# A word's credit. One that the grammar has never seen in that place gets none.
_FAMILIAR, _KNOWN_ALONE, _IN_A_NEW_VALUE = 1.0, 0.5, 0.3
_EDGE = ""


class Confidence:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._pairs = {name: self._pairs_of(frame) for name, frame in grammar.frames.items()}
        self._words = {name: {word for word, _ in pairs} for name, pairs in self._pairs.items()}

    def of(self, tree: Tree) -> float:
        """Return the mean credit of the words, or 0 if nothing but new values has any."""
        credits = list(self._credits(tree, self._grammar.frames[tree.root.name], tree.root))
        return sum(credits) / len(credits) if max(credits, default=0) > _IN_A_NEW_VALUE else 0.0

    def _credits(self, tree: Tree, frame: Frame, node: Node) -> Iterator[float]:
        for run in node.unlabelled:
            yield from self._between_values(frame, split_words(tree.words[run])[0])
        for child in node.children:
            if child.entity:
                yield from self._credits(tree, self._grammar.frames[child.entity], child)
            else:
                tokens, _ = split_words(tree.words[child.start : child.end])
                is_known = self._is_a_value(frame.slots[child.name], " ".join(tokens))
                yield from [_FAMILIAR if is_known else _IN_A_NEW_VALUE] * len(tokens)

    def _between_values(self, frame: Frame, tokens: tuple[str, ...]) -> Iterator[float]:
        """A word is familiar if a phrase has it beside one of the same neighbours."""
        pairs, padded = self._pairs[frame.name], [_EDGE, *tokens, _EDGE]
        for before, token, after in zip(padded, tokens, padded[2:], strict=False):
            if not any(map(str.isalnum, token)):
                continue
            if (before, token) in pairs or (token, after) in pairs:
                yield _FAMILIAR
            else:
                yield _KNOWN_ALONE if token in self._words[frame.name] else 0.0

    def _is_a_value(self, type: str, value: str) -> bool:
        rule = self._grammar.types[type].library
        is_listed = value in self._grammar.counts(Placeholder("values", type))
        return is_listed or bool(rule and matches(rule, value))

    def _pairs_of(self, frame: Frame) -> set[tuple[str, str]]:
        places = [frame.placeholder(kind) for kind in FRAME_KINDS]
        places += [Placeholder(k, frame.key(s)) for s in frame.slots for k in SLOT_KINDS]
        phrases = {phrase for place in places for phrase in self._grammar.counts(place) if phrase}
        return {pair for phrase in phrases for pair in pairwise([_EDGE, *phrase.split(), _EDGE])}
