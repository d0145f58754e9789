"""Filling a skeleton's placeholders from annotated sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import accumulate, pairwise

from slotgauge._grammar.alignment import Gap, align
from slotgauge._grammar.cues import cues_after, cues_before, learn_cues, sentence_cues
from slotgauge._grammar.heads import may_be_head
from slotgauge._grammar.model import END, START, Frame, Grammar, Placeholder, pieces_of
from slotgauge._grammar.trees import Node, Tree
from slotgauge._model.corpus import Words


def learn(skeleton: Grammar, trees: Sequence[Tree], form: str = "weighted") -> Grammar:
    grammar = deepcopy(skeleton)
    grammar.form = form
    trees = [_in_pieces(tree) for tree in trees]
    gaps: Counter[Gap] = Counter()
    contexts = defaultdict(list)
    for tree in trees:
        for frame, node in _frames_in(grammar, grammar.frames[tree.root.name], tree.root):
            its_gaps = list(_gaps(frame, node, tree.words))
            gaps.update(its_gaps)
            if all(gap.head is None for gap in its_gaps):
                grammar.phrases[frame.placeholder("head")][""] += 1
            grammar.order[frame.name].update(
                pairwise([START, *(c.name for c in node.children), END])
            )
            for slot in (child for child in node.children if not child.entity):
                type = frame.slots[slot.name]
                grammar.phrases[Placeholder("values", type)][tree.text(slot)] += 1
                cues = cues_before(tree.words, slot.start) + cues_after(tree.words, slot.end)
                contexts[type].append((cues, frame.key(slot.name)))
    for placeholder, phrase, count in align(gaps):
        grammar.phrases[placeholder][phrase] += count
    if form == "weighted":
        sentences = [sentence_cues(tree.words) for tree in trees]
        grammar.command_cues = learn_cues(sentences, [t.root.name for t in trees], balanced=True)
        for pairs in contexts.values():
            grammar.slot_cues |= learn_cues([p[0] for p in pairs], [p[1] for p in pairs])
    return grammar


def uncovered(grammar: Grammar) -> list[str]:
    """Return a warning for each command, entity and slot that no example has shown."""
    frames = [frame for frame in grammar.frames.values() if not grammar.examples(frame)]
    keys = dict.fromkeys(key for key, _ in grammar.slots)
    names = [f"{'entity' if frame.type else 'command'} {frame.name}" for frame in frames]
    names += [f"slot {key}" for key in keys if not grammar.counts(Placeholder("before", key))]
    return [f"no example covers the {name}" for name in names]


def split_words(words: Words) -> tuple[Words, list[int]]:
    """Return the words' pieces, and the piece at which each word starts or the last one ends."""
    pieces = list(map(_pieces, words))
    return tuple(p for part in pieces for p in part), [0, *accumulate(map(len, pieces))]


@lru_cache(maxsize=100_000)
def _pieces(word: str) -> list[str]:
    return pieces_of(word)


def _in_pieces(tree: Tree) -> Tree:
    pieces, starts = split_words(tree.words)

    def moved(node: Node) -> Node:
        children = tuple(map(moved, node.children))
        return Node(node.name, starts[node.start], starts[node.end], children, node.entity)

    return Tree(pieces, moved(tree.root))


def _frames_in(grammar: Grammar, frame: Frame, node: Node) -> Iterator[tuple[Frame, Node]]:
    yield frame, node
    for child in node.children:
        if child.entity:
            yield from _frames_in(grammar, grammar.frames[child.entity], child)


def _gaps(frame: Frame, node: Node, words: Words) -> Iterator[Gap]:
    """The annotated values are anchors: only the words between them are left to align."""
    keys = [frame.key(child.name) for child in node.children]
    firsts = [frame.placeholder("carrier"), *(Placeholder("after", key) for key in keys)]
    lasts = [*(Placeholder("before", key) for key in keys), frame.placeholder("closing")]
    edges = [node.start, *(edge for c in node.children for edge in (c.start, c.end)), node.end]
    needs_head = True
    for first, last, start, end in zip(firsts, lasts, edges[::2], edges[1::2], strict=True):
        between = words[start:end]
        heads = (n for n, word in enumerate(between) if may_be_head(word))
        head = next(heads, None) if needs_head else None
        needs_head = needs_head and head is None
        middle = frame.placeholder("filler" if head is None else "head")
        yield Gap(between, (first, middle, last), head)
