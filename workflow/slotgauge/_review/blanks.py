"""A question as an entry of the log that lacks only its id and the reviewer's answer."""

from collections.abc import Sequence
from typing import Any, Self

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span
from slotgauge._model.tasks import places
from slotgauge._results import upgrade
from slotgauge._results.folder import Results
from slotgauge._review.marks import Marks
from slotgauge._review.questions import Question, Target

VERSION = 1  # of the log's entries
SPANS, INTENT, SAMPLE = "spans", "intent", "sample"


class Blanks:
    """`is_flat_view` says that the corpus may lack inner spans that its files have."""

    def __init__(self, corpus: Corpus, name: str = "", is_flat_view: bool = False) -> None:
        self.corpus, self.name, self.is_flat_view = corpus, name, is_flat_view
        self.marks, self.places = Marks(corpus), places(corpus)

    @classmethod
    def of_audit(cls, results: Results, name: str) -> Self:
        return cls(results.corpus(name), name, upgrade.may_lack_labels(results.manifest))

    def of(self, question: Question) -> dict[str, Any]:
        """Return plain JSON, to which a page adds `id`, `choice`, `spans` and `intent`."""
        return {
            "version": VERSION,
            "kind": "decision",
            "corpus": self.name,
            "utterance": self.snapshot(question.target.utterance),
            "copies": list(map(self.snapshot, question.copies)),
            "question": {
                "about": _about(question.target),
                "start": int(question.target.start),
                "end": int(question.target.end),
                "reason": question.reason,
                "proposed": question.proposed,
                "draw": question.target.draw and list(question.target.draw),
                "judge": question.judge,
                "committee": question.committee,
            },
        }

    def snapshot(self, index: int) -> dict[str, Any]:
        utterance, (split, number) = self.corpus.utterances[index], self.places[index]
        return words_and_labels(utterance.in_normal_form()) | {
            "split": split,
            "number": number,
            "file": utterance.origin.file if utterance.origin else "",
            "line": utterance.line,
            "mark": self.marks.of(index),
            "is_flat_view": self.is_flat_view,
        }


def words_and_labels(utterance: Utterance) -> dict[str, Any]:
    words = {"text": utterance.text, "words": list(utterance.words)}
    return words | {"spans": span_rows(utterance.spans), "intent": utterance.intent}


def span_rows(spans: Sequence[Span]) -> list[list[Any]]:
    """Canonical values are left out, since a review does not decide them."""
    return [[*span, list(map(list, span.gaps))] if span.gaps else [*span] for span in spans]


def _about(target: Target) -> str:
    if target.draw:
        return SAMPLE
    return INTENT if target.is_an_intent else SPANS
