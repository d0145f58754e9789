"""The data behind the page's review."""

import re
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape

from slotgauge._model.brackets import bracketed, printable
from slotgauge._results.folder import Results
from slotgauge._review import asking
from slotgauge._review.blanks import Blanks
from slotgauge._review.questions import Question
from slotgauge._review.sheets.csv_sheet import guarded
from slotgauge._review.sheets.exporting import cells_of
from slotgauge._review.sheets.row_keys import RowKeys

_SHOWN = 100
_DOWNLOADED = ("split", "utterance", "now", "proposed", "reason", "key")
_INNERMOST_SPAN = re.compile(r"\[([^\[\]]+)\]\(([^<]+?)\)")
# These stand around the words in question. `printable` leaves neither in a user's text.
_MARK, _END_OF_MARK = "\x02", "\x03"


def review_data(results: Results, name: str) -> dict[str, Any]:
    blanks = Blanks.of_audit(results, name)
    keys, questions = RowKeys(blanks), asking.likeliest(results, name, _SHOWN, None)
    groups = [
        [_shown(blanks, keys, question) for question in group]
        for _, group in groupby(questions, lambda question: question.group or question.rank)
    ]
    tested = [one["number"] for group in groups for one in group if one["split"] == "test"]
    warnings = asking.weak_committees(results, name)
    return {"groups": groups, "size": len(questions), "tested": tested, "warnings": warnings}


def marked_up(text: str) -> Markup:
    """Return text such as `to [Oslo](city)` as HTML, with spans underlined and slots small."""
    html, found = str(escape(text)), 1
    while found:
        html, found = _INNERMOST_SPAN.subn(r"<u>\1</u><sub>\2</sub>", html)
    return Markup(html)


def _shown(blanks: Blanks, keys: RowKeys, question: Question) -> dict[str, Any]:
    utterance, (_, start, end, _) = (
        blanks.corpus.utterances[question.target.utterance],
        question.target,
    )
    words = list(map(printable, utterance.words))
    words[start:end] = [f"{_MARK}{word}{_END_OF_MARK}" for word in words[start:end]]
    sentence = marked_up(bracketed(words, utterance.spans))
    cells = cells_of(blanks, keys, question)
    return cells | {
        "sentence": sentence.replace(_MARK, Markup("<mark>")).replace(
            _END_OF_MARK, Markup("</mark>")
        ),
        "proposal": _INNERMOST_SPAN.search(question.proposed) and marked_up(question.proposed),
        "is_an_intent": question.target.is_an_intent,
        "evidence": list(map(marked_up, question.evidence)),
        "download": {column: guarded(str(cells[column])) for column in _DOWNLOADED},
    }
