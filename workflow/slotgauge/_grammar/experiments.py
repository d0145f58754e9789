"""The paper's experiments: learning curves, and what happens when topics are not covered."""

import logging
import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.learner import learn, uncovered
from slotgauge._grammar.model import FORMS, Grammar
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import Node, Tree, tree_of
from slotgauge._grammar.written import WrittenParser, is_atis
from slotgauge._model.corpus import Utterance
from slotgauge._scoring.scores import percent, span_counts, total

# ATIS's nearest to the paper's ShowCapacity, ExplainCode and ShowAirlineServeCity.
_ATIS_TOPICS = ("atis_capacity", "atis_abbreviation", "atis_airline")
_RESTORED = 3

Trial = tuple[dict[str, Any], list[Tree]]  # a row of the table, and the parses of the test


def trials(
    variant: str,
    train: Sequence[Tree],
    test: Sequence[Utterance],
    topics: Collection[str],
    seed: int,
) -> Iterator[Trial]:
    """Yield a trial for each size and form. Smaller training sets lie within larger ones."""
    pool, skeleton = random.Random(seed).sample(list(train), len(train)), None
    extra: list[Tree] = []
    if variant in ("topics-removed", "topics-restored"):
        skeleton, removed = derive_schema(train), _topics_to_remove(train, topics)
        if variant == "topics-restored":
            for name in removed:
                extra += [tree for tree in pool if tree.root.name == name][:_RESTORED]
        pool = [tree for tree in pool if tree.root.name not in removed] if removed else []
    library = {}
    if variant == "whole-library":
        skeleton = derive_schema(train)
        learned = learn(skeleton, train, "rules").phrases
        library = {owner: values for owner, values in learned.items() if owner.kind == "values"}
    for size in _sizes(len(pool), step=2 if variant == "standard" else 4):
        sample = pool[:size] + extra
        grammar = learn(skeleton or derive_schema(sample), sample)
        grammar.phrases |= library
        warnings = uncovered(grammar)
        for warning in warnings if size == len(pool) else ():
            logging.getLogger(__name__).info("warning: %s", warning)
        for form in FORMS:
            facts = {"form": form, "train_size": len(sample), "warnings": len(warnings)}
            yield _trial(Parser(grammar, form), test, facts | _size(grammar))
    if variant == "standard" and is_atis(train):
        written = WrittenParser(train)
        counts = [len(rule.parts) for rule in written.rules.values()]
        facts = {"form": "written", "train_size": len(train), "warnings": 0}
        yield _trial(written, test, facts | {"nonterminals": len(counts), "rules": sum(counts)})


def _topics_to_remove(train: Sequence[Tree], named: Collection[str]) -> list[str]:
    """Return those named, or else up to three of the rarest that have examples to spare."""
    counts = Counter(tree.root.name for tree in train)
    for name in named:
        if name not in counts:
            raise SlotgaugeError(f"training has no topic {name!r}. {suggest(name, counts)}")
    if named or counts.keys() >= set(_ATIS_TOPICS):
        return list(named or _ATIS_TOPICS)
    rarest = sorted((count, name) for name, count in counts.items() if count > 2 * _RESTORED)
    return [name for _, name in rarest[: min(3, len(counts) - 1)]]


def _sizes(whole: int, step: int) -> list[int]:
    smaller = [size for size in (50 * step**n for n in range(20)) if size < whole]
    return [*smaller, whole] if whole else []


def _trial(
    parser: Parser | WrittenParser, test: Sequence[Utterance], facts: dict[str, Any]
) -> Trial:
    parsed = {words: parser.parse(words) for words in {utterance.words for utterance in test}}
    parses = [parsed[utterance.words] for utterance in test]
    return facts | evaluate(test, parses), parses


def evaluate(reference: Sequence[Utterance], parses: Sequence[Tree]) -> dict[str, float]:
    """Return the paper's measures of a parser. Every span counts, though a parse is flat."""
    pairs = list(zip(map(_with_every_span, reference), parses, strict=True))
    wrong_topics = sum(right.root.name != found.root.name for right, found in pairs)
    slots = sum(len(utterance.spans) for utterance in reference)
    spans = span_counts((u.spans for u in reference), (tree.spans for tree in parses))
    return {
        "topic_error": percent(wrong_topics, len(pairs)),
        "joint_error": percent(sum(_path_errors(*pair) for pair in pairs), slots),
        "f1": total(spans).f1,
    }


def _with_every_span(utterance: Utterance) -> Tree:
    tree = tree_of(utterance)
    slots = tuple(Node(slot, start, end) for start, end, slot in utterance.spans)
    return tree._replace(root=tree.root._replace(children=slots))


def _path_errors(reference: Tree, parse: Tree) -> int:
    """Insertions, deletions and substitutions of paths from the root, each costing 1."""
    right, found = Counter(reference.paths()), Counter(parse.paths())
    return max((right - found).total(), (found - right).total())


def _size(grammar: Grammar) -> dict[str, int]:
    """Count a nonterminal and a rule for each frame and slot, and a rule for each phrase."""
    phrases = [len(counts.keys() - {""}) for counts in grammar.phrases.values()]
    templates = len(grammar.frames) + len(grammar.slots)
    return {"nonterminals": templates + sum(map(bool, phrases)), "rules": templates + sum(phrases)}
