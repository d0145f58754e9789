"""A question as the page shows it, in plain JSON. Labels are an utterance's spans and intent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, in_order
from slotgauge._model.written_text import read_typed, spans_within
from slotgauge._review.blanks import Blanks, span_rows, words_and_labels
from slotgauge._review.page.evidence import Evidence
from slotgauge._review.questions import ASKED_AGAIN, Question
from slotgauge._suspects.spans.precedents import Precedents
from slotgauge._suspects.table import Phrase

Json = dict[str, Any]

_LONGEST_CONTEXT = 200  # in characters


class Cards:
    """An audit stores precedents for its top suspects. `seeks_precedents` finds the others'."""

    def __init__(self, blanks: Blanks, evidence: Evidence, seeks_precedents: bool) -> None:
        self._blanks, self._evidence, self._seeks_precedents = blanks, evidence, seeks_precedents
        self._utterances = blanks.corpus.utterances

    def of(self, question: Question) -> Json:
        index = question.target.utterance
        card = {
            "index": index,
            "blank": self._blanks.of(question),
            "place": self._place(index),
            "before": self._context(index, index - 1),
            "after": self._context(index, index + 1),
        }
        if draw := question.target.draw:  # it is shown with nothing that could lead the reviewer
            return card | {"reason": f"Utterance {draw.turn}: are all its labels right?"}
        answers, copies = self._answers(question), question.copies
        precedents = [] if copies else self._precedents_of(question)
        return card | {
            "reason": question.reason,
            "proposal": self._proposal(question),
            "judge": question.judge is not None and {"wrong": question.judge, "why": question.why},
            "answers": answers,
            "precedents": list(map(self.example, precedents)),
            "copies": [self.example(Phrase(copy)) for copy in copies],
            "notes": list(self._notes(question, precedents)),
        }

    def _place(self, index: int) -> str:
        utterance = self._utterances[index]
        split, number = self._blanks.places[index]
        if not utterance.origin:
            return f"{split}, utterance {number}"
        return f"{'/'.join(PurePath(utterance.origin.file).parts[-2:])}:{utterance.line}"

    def _context(self, index: int, other: int) -> str:
        """Sentences run on within a document or a dialogue. Examples of intents do not."""
        if not 0 <= other < len(self._utterances):
            return ""
        own, neighbour = self._utterances[index], self._utterances[other]
        if _source_of(own) != _source_of(neighbour) or (own.intent and not own.group):
            return ""
        if len(neighbour.text) <= _LONGEST_CONTEXT:
            return neighbour.text
        is_before, text = other < index, neighbour.text
        return f"…{text[-_LONGEST_CONTEXT:]}" if is_before else f"{text[:_LONGEST_CONTEXT]}…"

    def _proposal(self, question: Question) -> Json | None:
        own = self._utterances[question.target.utterance]
        if question.proposed_spans is not None:
            return labels(question.proposed_spans, own.intent)
        is_an_intent = question.target.is_an_intent and question.proposed
        return labels(own.spans, question.proposed) if is_an_intent else None

    def _answers(self, question: Question) -> list[Json]:
        """Those who give the same answer stand together, and the commonest answer comes first."""
        names = defaultdict(list)
        for name, spans, intent in self._each_answer(question):
            names[in_order(spans), intent].append(name)
        by_size = sorted(names.items(), key=lambda item: -len(item[1]))
        return [{"names": its, "labels": labels(*answer)} for answer, its in by_size]

    def _each_answer(self, question: Question) -> Iterator[tuple[str, Sequence[Span], str | None]]:
        """An answer is shown only as far as it touches the words in question."""
        index, start, end, _ = question.target
        own, committee = self._utterances[index], "the committee's proposal"
        if question.target.is_an_intent:
            said = dict(self._evidence.intents.get(index, {}))
            said |= {committee: question.other_proposal} if question.other_proposal else {}
            yield from ((name, own.spans, intent) for name, intent in said.items())
            return
        for name, spans in self._evidence.spans.get(index, {}).items():
            theirs = [span for span in spans if span.start < end and start < span.end]
            edges = [start, end, *(edge for span in theirs for edge in span[:2])]
            kept = [s for s in own.spans if s.end <= min(edges) or max(edges) <= s.start]
            yield name, [*theirs, *kept], own.intent
        if (proposed := read_typed(question.other_proposal, own, start, end)) is not None:
            kept = [span for span in own.spans if span not in spans_within(own.spans, start, end)]
            yield committee, [*proposed, *kept], own.intent

    def _notes(self, question: Question, precedents: Sequence[Phrase]) -> Sequence[str]:
        """Return what a sheet would quote, unless the card has it in a better form."""
        is_only_quoted = self._evidence.precedents_of(question) == [] and not precedents
        is_unusual = not question.proposed or question.reason == ASKED_AGAIN
        return question.evidence if is_unusual or (is_only_quoted and not question.copies) else []

    def _precedents_of(self, question: Question) -> list[Phrase]:
        stored = self._evidence.precedents_of(question)
        if stored or question.target.is_an_intent or not self._seeks_precedents:
            return stored or []
        return self._precedents.similar([Phrase(*question.target[:3])])[0]

    @cached_property
    def _precedents(self) -> Precedents:
        return Precedents(self._blanks.corpus, vectors=None)

    def example(self, phrase: Phrase) -> Json:
        return {
            "utterance": words_and_labels(self._utterances[phrase.utterance]),
            "marked": [int(phrase.start), int(phrase.end)],
            "place": self._place(phrase.utterance),
        }


def labels(spans: Sequence[Span], intent: str | None) -> Json:
    return {"spans": span_rows(spans), "intent": intent}


def _source_of(utterance: Utterance) -> object:
    return utterance.split, utterance.group, utterance.origin and utterance.origin.file
