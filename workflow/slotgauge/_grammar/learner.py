"""Filling a skeleton's placeholders from annotated sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

from slotgauge._grammar.alignment import Unlabelled, align
from slotgauge._grammar.cue_learning import learn_cues
from slotgauge._grammar.cues import cues_after, cues_before, sentence_cues
from slotgauge._grammar.model import END, START, Frame, Grammar, Placeholder, may_be_head
from slotgauge._grammar.trees import Node, Tree, split_words
from slotgauge._model.corpus import Words


def learn(skeleton: Grammar, trees: Sequence[Tree], form: str = "weighted") -> Grammar:
    grammar = deepcopy(skeleton)
    grammar.form = form
    trees = [_in_tokens(tree) for tree in trees]
    runs: Counter[Unlabelled] = Counter()
    contexts = defaultdict(list)
    for tree in trees:
        for frame, node in _frames_in(grammar, grammar.frames[tree.root.name], tree.root):
            its_runs = list(_unlabelled(frame, node, tree.words))
            runs.update(its_runs)
            if all(run.head is None for run in its_runs):
                grammar.phrases[frame.placeholder("head")][""] += 1
            grammar.order[frame.name].update(
                pairwise([START, *(c.name for c in node.children), END])
            )
            for slot in (child for child in node.children if not child.entity):
                type = frame.slots[slot.name]
                grammar.phrases[Placeholder("values", type)][tree.text(slot)] += 1
                cues = cues_before(tree.words, slot.start) + cues_after(tree.words, slot.end)
                contexts[type].append((cues, frame.key(slot.name)))
    for placeholder, phrase, count in align(runs):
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


def _in_tokens(tree: Tree) -> Tree:
    tokens, starts = split_words(tree.words)

    def moved(node: Node) -> Node:
        children = tuple(map(moved, node.children))
        return Node(node.name, starts[node.start], starts[node.end], children, node.entity)

    return Tree(tokens, moved(tree.root))


def _frames_in(grammar: Grammar, frame: Frame, node: Node) -> Iterator[tuple[Frame, Node]]:
    yield frame, node
    for child in node.children:
        if child.entity:
            yield from _frames_in(grammar, grammar.frames[child.entity], child)


def _unlabelled(frame: Frame, node: Node, words: Words) -> Iterator[Unlabelled]:
    """The annotation places the values, so only the words around them are left to align."""
    keys = [frame.key(child.name) for child in node.children]
    firsts = [frame.placeholder("carrier"), *(Placeholder("after", key) for key in keys)]
    lasts = [*(Placeholder("before", key) for key in keys), frame.placeholder("closing")]
    needs_head = True
    for first, last, run in zip(firsts, lasts, node.unlabelled, strict=True):
        heads = (n for n, word in enumerate(words[run]) if may_be_head(word))
        head = next(heads, None) if needs_head else None
        needs_head = needs_head and head is None
        middle = frame.placeholder("filler" if head is None else "head")
        yield Unlabelled(words[run], (first, middle, last), head)
