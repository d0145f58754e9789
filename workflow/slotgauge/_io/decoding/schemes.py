"""Tag schemes: from tags as files spell them to spans, and back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, starmap
from typing import Any, NamedTuple

from slotgauge._io.decoding.entries import AnnotatedWords, Facts, Layer
from slotgauge._io.decoding.label_names import NUMBERED_TAG, LabelNames
from slotgauge._io.decoding.malformed import PLACEHOLDERS, why_not_a_tag
from slotgauge._io.decoding.marks import (
    OUTSIDE_SPELLINGS,
    PREFIXED,
    SUFFIXED,
    Mark,
    mark_of,
    mark_with_a_role,
    marks_of,
)
from slotgauge._io.decoding.marks import UNNAMED_SLOT as UNNAMED_SLOT
from slotgauge._io.decoding.pieces import (
    PIECES_JOINED,
    Tokeniser,
    WordJoiner,
    text_of,
    tokeniser_of,
)
from slotgauge._io.decoding.places import Place
from slotgauge._io.source import Source
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE, Span

SCHEMES = ("iob2", "iob1", "bioes", "bilou", "bmes", "suffix", "bare")
_PLAIN_TAG = re.compile(r"O|NoLabel|[BIESLUM]-.+|.+-[BIESLUM]")
_ROWS_SAMPLED = 1000


class TagRow(NamedTuple):
    """An utterance whose tags are still spelled as in its file, with each word's line.

    Each layer has a tag for each word. Most files have one layer.
    """

    words: Sequence[str]
    layers: Sequence[Sequence[str]]
    lines: Sequence[int]
    facts: Facts = Facts()
    text: str = ""
    place: Place | None = None


def looks_like_tag(text: str) -> bool:
    return text in OUTSIDE_SPELLINGS or any(p.fullmatch(text) for p in (PREFIXED, SUFFIXED))


def is_plainly_a_tag(text: str) -> bool:
    """Unlike `looks_like_tag`, this turns down `I` and `null`, which may be words."""
    return bool(_PLAIN_TAG.fullmatch(text))


def in_iob2(tag: str) -> str | None:
    """Respell one tag of any scheme that marks where spans begin."""
    if tag in OUTSIDE_SPELLINGS:
        return OUTSIDE
    mark = mark_with_a_role(tag)
    return mark and f"{'B' if mark.role in 'BS' else 'I'}-{normal_label(mark.slot)}"


def decode(source: Source, rows: Sequence[TagRow]) -> Iterator[AnnotatedWords]:
    """Read all the tags of one file, since only together do they show its scheme.

    There is an entry for each row. If nobody has annotated the row, its layers have no tags.
    """
    rows = _with_names(source, _unannotated_emptied(source, rows))
    _require_a_tag_for_each_word(source, rows)
    sample = rows[:: len(rows) // _ROWS_SAMPLED + 1]
    if tokeniser := tokeniser_of([row.words for row in sample]):
        rows = list(_in_whole_words(source, rows, tokeniser))
    # Many utterances have the same tags, and share one layer.
    sequences = Counter(map(tuple, chain.from_iterable(row.layers for row in rows)))
    counts = Counter(chain.from_iterable(tags * times for tags, times in sequences.items()))
    marks, mended = marks_of(counts)
    if len(marks) < len(counts):
        source.refuse_each(
            (line, why_not_a_tag(tag, word))
            for row in rows
            for tags in row.layers
            for word, tag, line in zip(row.words, tags, row.lines, strict=False)
            if tag not in marks
        )
    layer_of = {tags: Layer(tags, _spans(tags, marks)) for tags in sequences}
    faults = _faults(list(layer_of.values()), marks)
    for words, tag_lists, lines, facts, text, place in rows:
        spans: tuple[Span, ...] = ()
        layers = []
        for tags in tag_lists:
            layers.append(layer := layer_of[tuple(tags)])
            spans += layer.spans
            for position, kind in faults.get(layer.tags, ()) if faults else ():
                source.repair(lines[position], kind, words[position])
            for line, tag in zip(lines, tags, strict=False) if mended else ():
                if tag in mended:
                    source.repair(line, "mistyped tag, mended", f"{tag!r} as {mended[tag]}")
        yield AnnotatedWords(lines[0], words, spans, facts, text, place, layers)


def _unannotated_emptied(source: Source, rows: Sequence[TagRow]) -> Sequence[TagRow]:
    """A file that has spans but never writes O uses its placeholder for O."""
    if source.options.is_prediction or not any(map(_has_only_placeholders, rows)):
        return rows
    tags = {tag for row in rows for tags in row.layers for tag in tags} - PLACEHOLDERS
    is_for_outside = tags.isdisjoint({*OUTSIDE_SPELLINGS, "0"}) and any(
        not PLACEHOLDERS.isdisjoint(row.layers[0]) and not _has_only_placeholders(row)
        for row in rows
    )
    return [
        row._replace(layers=[()])
        if _has_only_placeholders(row) and not (is_for_outside and row.layers[0])
        else row
        for row in rows
    ]


def _has_only_placeholders(row: TagRow) -> bool:
    return PLACEHOLDERS.issuperset(row.layers[0]) and all(map(PLACEHOLDERS.issuperset, row.layers))


def _with_names(source: Source, rows: Sequence[TagRow]) -> Sequence[TagRow]:
    if not all(NUMBERED_TAG.fullmatch(tag) for row in rows for tags in row.layers for tag in tags):
        return rows
    names = LabelNames(source)
    return [r._replace(layers=[names.named(tags, r.lines[0]) for tags in r.layers]) for r in rows]


def _require_a_tag_for_each_word(source: Source, rows: Sequence[TagRow]) -> None:
    may_be_unannotated = not source.options.is_prediction
    source.refuse_each(
        (row.lines[0], f"{len(row.words)} words but {len(tags)} tags. Give each word one tag.")
        for row in rows
        for tags in row.layers
        if len(tags) != len(row.words) and not (may_be_unannotated and not any(row.layers))
    )


def _in_whole_words(
    source: Source, rows: Sequence[TagRow], tokeniser: Tokeniser
) -> Iterator[TagRow]:
    """A row that changes loses its place, since its words no longer match the file's cells."""
    tagged = [(row.words, tags) for row in rows for tags in row.layers if tags]
    joiner = WordJoiner(tokeniser, tagged, mark_of, source.options.is_prediction)
    for row in rows:
        pieces = joiner.words(row.words, row.layers) if row.layers[0] else []
        if not row.layers[0] or (words := list(map(text_of, pieces))) == list(row.words):
            yield row
            continue
        source.repair(row.lines[0], PIECES_JOINED, " ".join(words)[:200])
        layers = [[joiner.tag_of(word, tags) for word in pieces] for tags in row.layers]
        lines = [row.lines[0], *(row.lines[word[0].position] for word in pieces[1:])]
        yield row._replace(words=words, layers=layers, lines=lines, place=None)


def _faults(
    layers: Sequence[Layer], marks: Mapping[str, Mark]
) -> dict[tuple[str, ...], list[tuple[int, str]]]:
    """Return, by sequence of tags, the words at which the file breaks its own scheme."""
    closes_spans = any(mark.role in "ES" for mark in marks.values())
    opens_with_inside = not closes_spans and all(_could_be_iob1(one, marks) for one in layers)
    faults = defaultdict(list)
    for tags, spans in layers:
        for start, end, _ in spans:
            if not opens_with_inside and marks[tags[start]].role in "IE":
                faults[tags].append((start, "span opened by I-"))
            if closes_spans and marks[tags[end - 1]].role in "BI":
                faults[tags].append((end - 1, "span never closed"))
    return faults


def _could_be_iob1(layer: Layer, marks: Mapping[str, Mark]) -> bool:
    """In IOB1, `B-` only ever parts two spans of the same slot."""
    ends = {(span.end, span.slot) for span in layer.spans}
    with_b = (span for span in layer.spans if marks[layer.tags[span.start]].role == "B")
    return all((span.start, span.slot) in ends for span in with_b)


def _spans(tags: Sequence[str], marks: Mapping[str, Mark]) -> tuple[Span, ...]:
    found: list[list[Any]] = []
    open_slot = None
    for position, tag in enumerate(tags):
        role, slot = marks[tag]
        if slot == open_slot and role in "IE":
            found[-1][1] += 1
        elif role != OUTSIDE:
            found.append([position, position + 1, slot])
        open_slot = slot if role in "BI" else None
    return tuple(starmap(Span, found))


def encode(spans: Sequence[Span], length: int, scheme: str) -> list[str]:
    """Spell spans that are flat as tags in one of `SCHEMES`."""
    tags = [OUTSIDE] * length
    previous = None
    for span in spans:
        touching = previous is not None and (previous.end, previous.slot) == (span.start, span.slot)
        if touching and scheme == "bare":
            raise ValueError(f"bare names cannot part two touching {span.slot!r} spans")
        first, middle, last, single = {
            "iob1": "BIIB" if touching else "IIII",
            "bioes": "BIES",
            "bilou": "BILU",
            "bmes": "BMES",
        }.get(scheme, "BIIB")
        length = span.end - span.start
        roles = single if length == 1 else first + middle * (length - 2) + last
        template = {"suffix": "{1}-{0}", "bare": "{1}"}.get(scheme, "{0}-{1}")
        tags[span.start : span.end] = [template.format(role, span.slot) for role in roles]
        previous = span
    return tags
