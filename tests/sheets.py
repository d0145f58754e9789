"""Exporting and filling in review sheets."""

import random
from uuid import uuid4

import openpyxl
import pandas as pd

from slotgauge import Corpus, SlotgaugeError
from slotgauge._io.configured import read_configured
from slotgauge._review.blanks import Blanks
from slotgauge._review.log import Log
from slotgauge._review.questions import Question, Target, about_suspects, grouped
from slotgauge._review.review import Review
from slotgauge._review.sheets import exporting
from support import said

CORPUS = Corpus((said("=SUM(A1) [007](code) x\x07"), said("to [New](x) York")))
SUSPECTS = pd.DataFrame(
    {"utterance": [0, 0, 1], "start": [0, 1, 1], "end": [1, 2, 3], "split": "test", "score": 0.5}
    | {"proposed_tags": [["B-code"], ["O"], ["B-x", "I-x"]], "reason": "", "similar": [[]] * 3}
)


class _InMemory(Review):
    @property
    def _present(self):
        return self.corpus, self.blanks.marks


def review_of(corpus, log=None):
    """A review whose corpus has no files."""
    return _InMemory(Blanks(corpus), Log(log), files=None)


def decisions_in(corpus, path, encoding="utf-8"):
    taken = review_of(corpus).take_in(path, encoding)
    if taken.problems:
        raise SlotgaugeError("\n".join(taken.problems))
    return taken.decisions


def corrected(corpus, path, allow_new=False):
    """Return the corrected corpus and its changes, or raise all that is wrong with the sheet."""
    review = review_of(corpus)
    problems = review.take_in(path, allow_new=allow_new).problems
    plan = review.plan_for_a_copy(will_be_audited=False)
    if problems + plan.problems:
        raise SlotgaugeError("\n".join(problems + plan.problems))
    return plan.corrected, plan.changes


def write(corpus, questions, path):
    exporting.export(Blanks(corpus), questions, path)


def export(corpus, suspects, path):
    write(corpus, grouped(corpus, about_suspects(corpus, suspects, pd.DataFrame())), path)


class Reviewer:
    """Reviews real files with no audit. `audit` reads the corpus that questions are about."""

    def __init__(self, entry, log):
        self.entry, self.log = entry, log

    @staticmethod
    def write(path, lines):
        """Write lines such as `to [Oslo](city)` as columns."""
        rows = (zip(one.words, one.tags, strict=True) for one in map(said, lines))
        path.write_text("".join("".join(f"{w}\t{t}\n" for w, t in row) + "\n" for row in rows))

    def audit(self):
        self.blanks = Blanks(read_configured(self.entry))

    @property
    def review(self):
        """Each use is as a new command."""
        return Review(self.blanks, Log(self.log), lambda: self.entry)

    def decide(self, index, start, end, labelled, intent=None, **question):
        """Answer as the page does, and return the decision's id."""
        blank = self.blanks.of(Question(Target(index, start, end), "", **question))
        spans, shown = [list(span) for span in said(labelled).spans], blank["utterance"]
        answer = {"id": uuid4().hex, "spans": spans, "intent": intent or shown["intent"]}
        is_same = (spans, answer["intent"]) == (shown["spans"], shown["intent"])
        choice = "reject" if is_same and not blank["copies"] else "correct"
        self.review.add([blank | answer | {"choice": choice}])
        return answer["id"]

    def undo(self, decision):
        self.review.add([{"version": 1, "kind": "undo", "decision": decision}])


def edit(path, change):
    """Open a sheet, let `change` alter its rows, and save the values alone in a new workbook."""
    header, *rows = openpyxl.load_workbook(path).worksheets[0].values
    records = [dict(zip(header, row, strict=True)) for row in rows]
    change(records)
    random.Random(0).shuffle(records)
    book = openpyxl.Workbook()
    for row in [["My review"], header[::-1], *([*r.values()][::-1] for r in records)]:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(path)
