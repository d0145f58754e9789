"""The data behind the page's review."""

from itertools import groupby
from typing import Any

from slotgauge._model.brackets import write_brackets
from slotgauge._model.corpus import Corpus
from slotgauge._results.folder import Results
from slotgauge._review import asking
from slotgauge._review.csv_sheet import guarded
from slotgauge._review.questions import Question
from slotgauge._review.row_keys import Keys
from slotgauge._review.sheet import cells_of

_SHOWN = 100
_DOWNLOADED = ("split", "utterance", "now", "proposed", "reason", "key")


def review_data(results: Results, name: str) -> dict[str, Any]:
    corpus = results.corpus(name)
    keys, questions = Keys(corpus), asking.likeliest(results, name, _SHOWN, memory=None)
    groups = [
        [_shown(corpus, keys, question) for question in group]
        for _, group in groupby(questions, lambda question: question.group or question.rank)
    ]
    tested = [one["number"] for group in groups for one in group if one["split"] == "test"]
    warnings = asking.warnings(results, name)
    return {"groups": groups, "size": len(questions), "tested": tested, "warnings": warnings}


def _shown(corpus: Corpus, keys: Keys, question: Question) -> dict[str, Any]:
    utterance, (_, start, end, _) = corpus.utterances[question.target.utterance], question.target
    before, after = (
        write_brackets(utterance.words[part], utterance.tags[part])
        for part in (slice(start), slice(end, None))
    )
    cells = cells_of(corpus, keys, question)
    return cells | {
        "before": before,
        "after": after,
        "is_an_intent": question.target.is_an_intent,
        "evidence": question.evidence,
        "download": {column: guarded(str(cells[column])) for column in _DOWNLOADED},
    }
