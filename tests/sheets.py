"""Exporting and filling in review sheets."""

import random

import openpyxl
import pandas as pd

from slotgauge import Corpus
from slotgauge._review import corrections, sheet
from slotgauge._review.questions import about_suspects, grouped
from support import said

CORPUS = Corpus((said("=SUM(A1) [007](code) x\x07"), said("to [New](x) York")))
SUSPECTS = pd.DataFrame(
    {"utterance": [0, 0, 1], "start": [0, 1, 1], "end": [1, 2, 3], "split": "test", "score": 0.5}
    | {"proposed_tags": [["B-code"], ["O"], ["B-x", "I-x"]], "reason": "", "similar": [[]] * 3}
)


def corrected(corpus, path, **options):
    return corrections.corrected(corpus, sheet.decisions_in(corpus, path), **options)


def export(corpus, suspects, path):
    sheet.export(corpus, grouped(corpus, about_suspects(corpus, suspects, pd.DataFrame())), path)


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
