"""Edits, audits, decisions and applies in any order, against a plain model of the decisions."""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import pytest

from sheets import Reviewer
from slotgauge import read_corpus

SLOTS = (None, "x", "y", "z")
EDITED_BY_HAND = 0  # no decision is on this word
DECIDED = (2, 4)


@dataclass(eq=False)
class Line:
    """An utterance, with a slot or None for each word. `name` is known only to the model."""

    name: int
    text: str
    slots: list = field(default_factory=lambda: [None] * 5)

    def __str__(self):
        pairs = zip(f"so {self.text} goes to town".split(), self.slots, strict=True)
        return " ".join(f"[{word}]({slot})" if slot else word for word, slot in pairs)


class Project:
    def __init__(self, folder, seed, has_copies):
        self.rng, self.names, self.has_copies = random.Random(seed), count(), has_copies
        self.paths = {split: folder / f"{split}.conll" for split in ("train", "test")}
        self.files = {split: [self.new_line() for _ in range(4)] for split in self.paths}
        for lines in self.files.values() if has_copies else ():
            lines[1::2] = [Line(next(self.names), "same"), Line(next(self.names), "same")]
        self.reviewer = Reviewer({k: str(path) for k, path in self.paths.items()}, folder / "log")
        self.decided = {}  # the latest slot for each line's name and word
        self.saved()
        self.audit()

    @property
    def lines(self):
        return [*self.files["train"], *self.files["test"]]

    def new_line(self):
        return Line(name := next(self.names), f"w{name}")

    def saved(self):
        for split, path in self.paths.items():
            self.reviewer.write(path, map(str, self.files[split]))

    def audit(self):
        self.audited = deepcopy(self.lines)
        self.reviewer.audit()

    def insert(self):
        lines = self.rng.choice([*self.files.values()])
        lines.insert(self.rng.randint(0, len(lines)), self.new_line())
        self.saved()

    def move(self):
        source, target = self.rng.choices([*self.files.values()], k=2)
        if len(source) > 1 and (line := self.rng.choice(source)).text != "same":
            source.remove(line)
            target.insert(self.rng.randint(0, len(target)), line)
            self.saved()

    def edit(self):
        self.rng.choice(self.lines).slots[EDITED_BY_HAND] = self.rng.choice(SLOTS)
        self.saved()

    def decide(self):
        index, word = self.rng.randrange(len(self.audited)), self.rng.choice(DECIDED)
        after = deepcopy(self.audited[index])
        after.slots[word] = self.rng.choice(SLOTS)
        decision = self.reviewer.decide(index, word, word + 1, str(after))
        if self.rng.random() < 0.2:
            self.reviewer.undo(decision)
        else:
            self.decided.setdefault((after.name, word), []).append((decision, after.slots[word]))

    def apply(self):
        """Half the time it is a patch that is applied, which the log does not learn of."""
        review = self.reviewer.review
        plan = review.plan()
        if self.rng.random() < 0.5:
            review.apply(plan)
        else:
            for rewrite in plan.rewrites:
                rewrite.file.path.write_bytes(rewrite.contents)
        assert self.has_copies or not plan.problems
        found = [u for path in self.paths.values() for u in read_corpus(path).utterances]
        for line, utterance in zip(self.lines, found, strict=True):
            for word in DECIDED:
                self.settle(line, word, utterance.tags[word].removeprefix("B-"), plan.blocked)
            assert str(utterance) == str(line)

    def settle(self, line, word, found, blocked):
        """Where a copy's decision is listed as unclear, an earlier one on the word may stand."""
        decisions = self.decided.get((line.name, word), [])
        allowed = [slot for _, slot in decisions[-1:]] or [line.slots[word]]
        if any(decision in blocked for decision, _ in decisions) or line.text == "same":
            allowed += [line.slots[word], *(slot for _, slot in decisions)]
        line.slots[word] = None if found == "O" else found
        assert line.slots[word] in allowed


@pytest.mark.parametrize("has_copies", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_the_files_end_with_the_latest_decisions_and_no_other_change(tmp_path, seed, has_copies):
    project = Project(tmp_path, seed, has_copies)
    steps = [project.insert, project.move, project.edit, project.audit, project.apply]
    for step in project.rng.choices([*steps, *[project.decide] * 4], k=40):
        step()
    project.apply()
    assert project.decided
    assert not project.reviewer.review.plan().rewrites
