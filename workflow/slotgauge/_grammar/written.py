"""The baseline: a written frame grammar for ATIS, parsed as Phoenix does.

Slot patterns match anywhere and in any order. The frame that covers most words wins.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import regex

from slotgauge._grammar.deriving import type_of
from slotgauge._grammar.library import library_rules
from slotgauge._grammar.model import tokens_of
from slotgauge._grammar.notation import Rule, as_regex, read_rules
from slotgauge._grammar.trees import Node, Tree, split_words
from slotgauge._model.corpus import Words

_TEXT = Path(__file__).with_name("atis_frames.txt").read_text(encoding="utf-8")


class _Cover(NamedTuple):
    score: tuple[int, int] = (0, 0)  # words covered, and minus the patterns used
    slots: tuple[Node, ...] = ()


def is_atis(trees: Sequence[Tree]) -> bool:
    return any(tree.root.name == "atis_flight" for tree in trees)


class WrittenParser:
    def __init__(self, train: Sequence[Tree]) -> None:
        self.rules = read_rules(_TEXT) | _known_values(train)
        self._all_rules = library_rules() | self.rules
        self._slots: list[str] = []
        self._frames = {
            name: [self._compile(pattern) for pattern in self._patterns(rule)]
            for name, rule in self.rules.items()
            if name.startswith("atis_")
        }
        self._match = lru_cache(maxsize=200_000)(_whole_or_partial_match)

    def parse(self, words: Words) -> Tree:
        tokens, starts = split_words(words)
        texts = ["".join(f"{p} " for p in tokens[a:b]) for a, b in pairwise(starts)]
        patterns = {pattern for patterns in self._frames.values() for pattern in patterns}
        found = {pattern: list(self._matches(pattern, texts)) for pattern in patterns}
        covers = {
            name: _best_cover([match for pattern in own for match in found[pattern]], len(words))
            for name, own in self._frames.items()
        }
        best = max(covers, key=lambda name: covers[name].score)
        return Tree(words, Node(best, 0, len(words), covers[best].slots))

    def _patterns(self, rule: Rule) -> Iterator[Rule]:
        if rule.kind == "rule" and rule.text in self.rules:
            yield from self._patterns(self.rules[rule.text])
        elif rule.kind == "any" or (rule.kind == "all" and len(rule.parts) == 1):
            yield from (pattern for part in rule.parts for pattern in self._patterns(part))
        else:
            yield rule

    def _compile(self, pattern: Rule) -> regex.Pattern[str]:
        def group(slot: str) -> str:
            self._slots += [slot] * (slot not in self._slots)
            return f"slot{self._slots.index(slot)}"

        return regex.compile(as_regex(pattern, self._all_rules, group))

    def _matches(self, pattern: regex.Pattern[str], texts: Sequence[str]) -> Iterator[Node]:
        for start in range(len(texts)):
            word_at = {0: start}
            for end in range(start + 1, len(texts) + 1):
                text = "".join(texts[start:end])
                word_at[len(text)] = end
                if not (match := self._match(pattern, text)):
                    break
                if match.partial:
                    continue
                values = [(span, name) for name in pattern.groupindex for span in match.spans(name)]
                if all(word_at.keys() >= {*span} for span, _ in values):
                    slots = (
                        Node(self._slots[int(group.removeprefix("slot"))], word_at[a], word_at[b])
                        for (a, b), group in sorted(values)
                    )
                    yield Node("", start, end, tuple(slots))


def _whole_or_partial_match(pattern: regex.Pattern[str], text: str) -> regex.Match[str] | None:
    return pattern.fullmatch(text) or pattern.fullmatch(text, partial=True)


def _best_cover(matches: Sequence[Node], length: int) -> _Cover:
    best = [_Cover()]
    for end in range(1, length + 1):
        options = [best[-1]]
        for match in (match for match in matches if match.end == end):
            (covered, used), slots = best[match.start]
            options.append(_Cover((covered + end - match.start, used - 1), slots + match.children))
        best.append(max(options, key=lambda cover: cover.score))
    return best[-1]


def _known_values(train: Sequence[Tree]) -> dict[str, Rule]:
    values: dict[str, set[str]] = {name: set() for name in regex.findall(r"known\.\w+", _TEXT)}
    for tree in train:
        for slot in tree.root.children:
            known = values.get(f"known.{type_of(slot.name)}", set())
            known.add(" ".join(tokens_of(tree.text(slot))))
    return {
        name: Rule("any", parts=tuple(Rule("words", value) for value in sorted(known)))
        for name, known in values.items()
    }
