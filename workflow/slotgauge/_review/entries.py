"""The entries of a review's log. Each is plain JSON, so that a page with no server can make one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE, Extent, Span
from slotgauge._review.blanks import INTENT, SAMPLE, VERSION
from slotgauge._review.marks import MARK, is_mark_of
from slotgauge._review.questions import (
    CHOICES,
    CORRECT,
    LEAVE_OUT,
    MESSAGE_CHOICES,
    SAMPLE_CHOICES,
    WRONG,
    Draw,
)

_SpanRows = tuple[tuple[int, int, str] | tuple[int, int, str, tuple[Extent, ...]], ...]
_Probability = Annotated[float, Field(ge=0, le=1)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Text(_Frozen):
    text: str
    words: Annotated[tuple[Annotated[str, Field(pattern=r"\S")], ...], Field(min_length=1)]


class Snapshot(Text):
    """An utterance as the reviewer saw it. `mark` finds it again; its place only informs."""

    spans: _SpanRows
    intent: str | None
    mark: Annotated[str, Field(pattern=f"^{MARK}$")]
    split: str = ""
    number: int = 0
    file: str = ""
    line: int = 0
    is_flat_view: bool = False  # whether inner spans may have been left out

    @cached_property
    def shown(self) -> Utterance:
        return Utterance(self.words, _spans(self.spans), self.intent, text=self.text)

    @model_validator(mode="after")
    def _has_its_own_mark(self) -> Self:
        if not is_mark_of(self.mark, self.shown):
            raise ValueError("its words have been edited")
        return self


class Asked(_Frozen):
    about: Literal["spans", "intent", "sample"]
    start: int = 0
    end: int = 0
    reason: str = ""
    proposed: str = ""
    draw: Draw | None = None
    judge: _Probability | None = None
    committee: _Probability | None = None


class SheetRow(_Frozen):
    sheet: str
    number: int
    key: str

    @property
    def name(self) -> str:
        """The sheet's path, from the current folder if it lies there."""
        return self.sheet.removeprefix(f"{Path.cwd()}/")


class Entry(_Frozen):
    """An entry of a kind that is not known here is kept, and means nothing."""

    version: int = VERSION
    kind: str
    id: str = Field(default_factory=lambda: uuid4().hex, min_length=1)
    corpus: str = ""


class Decision(Entry):
    """`spans` and `intent` are all the utterance's labels, as the reviewer wants them."""

    kind: str = "decision"
    utterance: Snapshot
    copies: tuple[Snapshot, ...] = ()
    question: Asked
    choice: str
    spans: _SpanRows
    intent: str | None
    row: SheetRow | None = None

    @property
    def shown(self) -> Utterance:
        return self.utterance.shown

    @cached_property
    def after(self) -> Utterance:
        return replace(self.shown, spans=_spans(self.spans), intent=self.intent)

    @property
    def changes_spans(self) -> bool:
        return set(self.after.spans) != set(self.shown.spans)

    @property
    def changes_intent(self) -> bool:
        return normal_intent(self.intent) != normal_intent(self.shown.intent)

    @property
    def changes_labels(self) -> bool:
        return self.changes_spans or self.changes_intent

    @property
    def lacks_a_correction(self) -> bool:
        return self.choice == WRONG and not self.changes_labels

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        about, start, end = self.question.about, self.question.start, self.question.end
        if self.choice not in ((*SAMPLE_CHOICES, CORRECT) if about == SAMPLE else CHOICES):
            raise ValueError(f"{self.choice!r} is no choice for such a question")
        if (about == SAMPLE) != (self.question.draw is not None):
            raise ValueError("a question has a draw if it is of a sample, and only then")
        if about != INTENT and not 0 <= start < end <= len(self.utterance.words):
            raise ValueError("its question is about words that its utterance lacks")
        if self.changes_intent and not normal_label(self.intent or ""):
            raise ValueError("an intent cannot be removed")
        known = {span for one in (self.utterance, *self.copies) for span in one.shown.spans}
        _require_names(set(self.after.spans) - known)
        return self


class Labelling(Entry):
    """A message of the traffic, with the labels that it is to have in training.

    `message` is a checksum of its words. One that is left out may be private, so only that is kept.
    """

    kind: str = "labelling"
    message: str
    choice: str
    utterance: Text | None = None
    spans: _SpanRows = ()
    intent: str | None = None
    row: SheetRow | None = None

    @cached_property
    def after(self) -> Utterance:
        words, text = (self.utterance.words, self.utterance.text) if self.utterance else ((), "")
        return Utterance(words, _spans(self.spans), self.intent, text=text).in_normal_form()

    @model_validator(mode="before")
    @classmethod
    def _without_what_is_left_out(cls, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        nothing = {"utterance": None, "spans": (), "intent": None}
        return {**fields, **nothing} if fields.get("choice") == LEAVE_OUT else fields

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.choice not in MESSAGE_CHOICES:
            raise ValueError(f"{self.choice!r} is no choice for a message")
        if self.choice != LEAVE_OUT and not self.utterance:
            raise ValueError("it lacks its message")
        _require_names(self.after.spans)
        return self


class Undo(Entry):
    kind: str = "undo"
    decision: str
    is_by_its_sheet: bool = False  # whether the decision's row was emptied


class Applied(Entry):
    """These decisions were written to the user's files, or were found there."""

    kind: str = "applied"
    decisions: tuple[str, ...]


class Exported(Entry):
    """A sheet was written. It is looked at again later, whether or not it is ever applied."""

    kind: str = "exported"
    sheet: str


_KINDS = {
    kind.model_fields["kind"].default: kind
    for kind in (Decision, Labelling, Undo, Applied, Exported)
}


def entry_of(fields: Any) -> Entry:
    """Raise a `ValueError` that says why, if this is no entry."""
    if not isinstance(fields, Mapping) or not isinstance(fields.get("version"), int):
        raise ValueError("it is no entry of a review")
    if fields["version"] > VERSION:
        raise ValueError("it was written by a later slotgauge, so upgrade to read it")
    try:
        return _KINDS.get(str(fields.get("kind")), Entry).model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place, problem = ".".join(map(str, first["loc"])), first["msg"]
        problem = problem.removeprefix("Value error, ")
        raise ValueError(f"`{place}` is wrong: {problem}" if place else problem) from error


def _require_names(spans: Iterable[Span]) -> None:
    if any(normal_label(span.slot) in ("", OUTSIDE) for span in spans):
        raise ValueError("a slot needs a name, and O is none")


def _spans(rows: _SpanRows) -> tuple[Span, ...]:
    spans = tuple(Span(*row) for row in rows)
    for span in spans:
        if any(start >= end for start, end in span.pieces + list(span.gaps)):
            raise ValueError(f"{span} is empty, or its gaps are not inside it")
    return spans


def applied_in(entries: Iterable[Entry]) -> set[str]:
    """Return the ids of the decisions that the user's files have had."""
    return {id_ for one in entries if isinstance(one, Applied) for id_ in one.decisions}
