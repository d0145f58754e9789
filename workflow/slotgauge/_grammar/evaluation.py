"""The paper's measures of a parser."""

from collections import Counter
from collections.abc import Sequence

from slotgauge._grammar.trees import Tree
from slotgauge._scoring.scores import percent, span_counts, total


def evaluate(reference: Sequence[Tree], parses: Sequence[Tree]) -> dict[str, float]:
    pairs = list(zip(reference, parses, strict=True))
    wrong_topics = sum(right.root.name != found.root.name for right, found in pairs)
    slots = sum(len(tree.paths()) for tree in reference)
    spans = span_counts((tree.spans for tree in reference), (tree.spans for tree in parses))
    return {
        "topic_error": percent(wrong_topics, len(pairs)),
        "joint_error": percent(sum(_path_errors(*pair) for pair in pairs), slots),
        "f1": total(spans).f1,
    }


def _path_errors(reference: Tree, parse: Tree) -> int:
    """Insertions, deletions and substitutions of paths from the root, each costing 1."""
    right, found = Counter(reference.paths()), Counter(parse.paths())
    return max((right - found).total(), (found - right).total())
