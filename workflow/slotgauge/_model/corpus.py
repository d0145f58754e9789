"""The normal form that every corpus is read into."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from slotgauge._model.brackets import bracketed
from slotgauge._model.normal_form import composed, normal_label
from slotgauge._model.spans import Extent, Span, are_flat, in_order, tags_of

SPLITS = ("train", "dev", "test")

Words = tuple[str, ...]


class Origin(NamedTuple):
    """Where an utterance was read.

    `record` counts the file's records from 0: its blocks, lines, objects or examples. A long text
    is one record but several utterances, so `start` is where this one starts in the record's text.
    """

    file: str
    line: int
    record: int
    start: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Written(NamedTuple):
    """An utterance as its file spells it. `labels` has the spelling of each normal name."""

    words: Words
    text: str
    labels: Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Utterance:
    """Words and all the spans labelled in them, in order and each once. Spans may overlap.

    Two utterances are equal if their words, spans, intent and split are. `text` is the words as
    they were written, or else the words with spaces between them.

    One that was read is in normal form. If its file spells it in another, `written` has that.

    If its file gives values with no offsets, `values` has the slot and the text of each, as often
    as the file lists it. Its spans are then the places that were found for them.
    """

    words: Words
    spans: tuple[Span, ...] = ()
    intent: str | None = None
    split: str | None = None
    line: int = 0
    _: KW_ONLY
    id: str | None = field(default=None, repr=False)
    group: str | None = field(default=None, repr=False)
    text: str = field(default="", repr=False)
    origin: Origin | None = field(default=None, repr=False)
    written: Written | None = field(default=None, repr=False)
    values: tuple[tuple[str, str], ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not are_flat(self.spans):
            object.__setattr__(self, "spans", in_order(self.spans))
        for span in self.spans:
            if not 0 <= span.start < span.end <= len(self.words):
                raise ValueError(f"{span} is empty or outside {self.words}")
        # A copy that is given other words must not keep the text of the old ones.
        joined = " ".join(self.words)
        if self.text != joined and (not self.text or unspaced(self.text) != unspaced(joined)):
            object.__setattr__(self, "text", joined)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Utterance) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def _compared(self) -> object:
        return self.words, frozenset(self.spans), self.intent, self.split

    def __str__(self) -> str:
        """Return text such as `to [New York](city)`."""
        return bracketed(self.words, self.spans)

    @property
    def tags(self) -> list[str]:
        """One IOB2 tag for each word: the flat view, which leaves out inner and crossed spans."""
        return tags_of(self.spans, len(self.words))

    @property
    def offsets(self) -> list[Extent]:
        """Where each word starts and ends in `text`, in characters."""
        return offsets_in(self.text, self.words)

    @property
    def labels(self) -> list[str]:
        """Its intent, its slots and its canonical values."""
        names = [self.intent, *(name for span in self.spans for name in (span.slot, span.value))]
        return list(filter(None, names))

    def in_normal_form(self) -> "Utterance":
        """Return it as it is compared: in NFC, and with no invisible character in a label."""
        normal = self.renamed(normal_label, composed)
        id_, group = self.id and composed(self.id), self.group and composed(self.group)
        if composed(self.text) != self.text or normal.labels != self.labels:
            written = self.as_written()
            labels = {
                form(name): name for name in written.labels for form in (composed, normal_label)
            }
            # A span may part a letter from its accent, so each word is composed on its own.
            edges = [0, *(edge for word in self.offsets for edge in word), len(self.text)]
            normal = replace(
                normal,
                words=tuple(map(composed, self.words)),
                text="".join(composed(self.text[start:end]) for start, end in pairwise(edges)),
                written=Written(written.words, written.text, labels),
            )
        is_same = (id_, group) == (self.id, self.group)
        return normal if is_same else replace(normal, id=id_, group=group)

    def as_written(self) -> "Utterance":
        """Return it as its file spells it, for writing. Labels that it has gained stay normal."""
        if not self.written or tuple(map(composed, self.written.words)) != self.words:
            return self
        words, text, labels = self.written

        def spelled(name: str) -> str:
            return labels.get(name, name)

        return replace(self.renamed(spelled, spelled), words=words, text=text, written=None)

    def renamed(self, label: Callable[[str], str], value: Callable[[str], str]) -> "Utterance":
        """`label` respells its intent and its slots, and `value` its canonical values."""
        names = [(label(span.slot), span.value and value(span.value)) for span in self.spans]
        intent = self.intent and label(self.intent)
        values = self.values and tuple((label(slot), text) for slot, text in self.values)
        is_same = (intent, values) == (self.intent, self.values)
        if is_same and names == [(span.slot, span.value) for span in self.spans]:
            return self
        pairs = zip(self.spans, names, strict=True)
        spans = tuple(span._replace(slot=slot, value=its) for span, (slot, its) in pairs)
        return replace(self, spans=spans, intent=intent, values=values)


def offsets_in(text: str, words: Iterable[str]) -> list[Extent]:
    """The words are the text's, in order. A word may hold spaces, of any kind."""
    offsets, position = [], 0
    for word in words:
        pieces = word.split() or [""]
        start = text.index(pieces[0], position)
        for piece in pieces:
            position = text.index(piece, position) + len(piece)
        offsets.append((start, position))
    return offsets


class Repair(NamedTuple):
    """Something that a reader changed in order to read a file, and where."""

    kind: str
    file: str
    line: int
    detail: str


class Fold(NamedTuple):
    """Indices of the utterances that a fold tests, and of their copies, which it may not learn."""

    test: list[int]
    withheld: list[int]


@dataclass(frozen=True, repr=False)
class Corpus:
    """Utterances in file order, with the repairs that reading them took.

    `warnings` are doubts about the files, and `read_as` says which columns or keys were taken.
    An audit draws its `folds` for cross-validation. `out_of_scope` has the names that the user gave
    for that class, from which `scope_of` finds its labels.
    """

    utterances: tuple[Utterance, ...]
    repairs: tuple[Repair, ...] = ()
    format: str | None = None
    _: KW_ONLY
    warnings: tuple[str, ...] = field(default=(), compare=False)
    read_as: tuple[str, ...] = field(default=(), compare=False)
    folds: tuple[Fold, ...] = field(default=(), compare=False)
    out_of_scope: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        splits = {name: len(self.split(name)) for name in SPLITS}
        sizes = ", ".join(f"{name} {size:,}" for name, size in splits.items() if size)
        parts = [
            f"{len(self.utterances):,} utterances" + (f" ({sizes})" if sizes else ""),
            f"{sum(len(utterance.spans) for utterance in self.utterances):,} spans",
            f"{len(slots_in(self.utterances))} slots",
            f"{len({utterance.intent for utterance in self.utterances} - {None})} intents",
            f"{len(self.repairs):,} repairs",
        ]
        return f"<Corpus{f' from {self.format}' if self.format else ''}: {', '.join(parts)}>"

    def split(self, name: str) -> list[Utterance]:
        """Return the utterances of `train`, `dev` or `test`."""
        return [utterance for utterance in self.utterances if utterance.split == name]

    def in_normal_form(self) -> "Corpus":
        return replace(self, utterances=tuple(u.in_normal_form() for u in self.utterances))

    def as_written(self) -> "Corpus":
        return replace(self, utterances=tuple(u.as_written() for u in self.utterances))


def unspaced(text: str) -> str:
    """Return what every tokenisation of a text has in common: all but its white space."""
    return "".join(text.split())


def unspaced_spans(utterances: Sequence[Utterance]) -> list[Span]:
    """Count spans in the utterances' characters, laid end to end and without white space."""
    lengths = (len(unspaced(word)) for utterance in utterances for word in utterance.words)
    offsets = list(accumulate(lengths, initial=0))
    firsts = accumulate((len(utterance.words) for utterance in utterances), initial=0)
    return [
        span.shifted(first).mapped(lambda start, end: (offsets[start], offsets[end]))
        for utterance, first in zip(utterances, firsts, strict=False)
        for span in utterance.spans
    ]


def slots_in(utterances: Iterable[Utterance]) -> list[str]:
    return sorted({span.slot for utterance in utterances for span in utterance.spans})
