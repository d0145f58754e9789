"""Tag schemes: from tags as files spell them to spans, and back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from slotgauge._io.decoding.entries import Facts
from slotgauge._io.decoding.places import InRecord, Spots
from slotgauge._io.fields.label_names import NUMBERED_TAG, LabelNames
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, Span

SCHEMES = ("iob2", "iob1", "bioes", "bilou", "bmes", "suffix", "bare")
UNNAMED_SLOT = "span"

OUTSIDE_SPELLINGS = frozenset({OUTSIDE, "o", "null"})
PREFIXED = re.compile(r"(?P<role>[BIESLUM])(?:[-_](?P<slot>.+))?", re.IGNORECASE)
SUFFIXED = re.compile(r"(?P<slot>.+)[-_](?P<role>[BIESLUM])")
_PLAIN_TAG = re.compile(r"O|[BIESLUM]-.+|.+-[BIESLUM]")
_JOINED = re.compile(r"[,;|/ ] ?(?:[BIES]-|O$)|^O[,;|/]")
_SAME_ROLE = {"L": "E", "U": "S", "M": "I"}


class TagRow(NamedTuple):
    """An utterance whose tags are still spelled as in its file, with each word's line."""

    words: Sequence[str]
    tags: Sequence[str]
    lines: Sequence[int]
    facts: Facts = Facts()
    text: str = ""
    where: Callable[[], Spots] | InRecord | None = None


class _Mark(NamedTuple):
    role: str  # one of B, I, E, S and O
    slot: str


def looks_like_tag(text: str) -> bool:
    return text in OUTSIDE_SPELLINGS or any(p.fullmatch(text) for p in (PREFIXED, SUFFIXED))


def is_plainly_a_tag(text: str) -> bool:
    """Unlike `looks_like_tag`, this turns down `I` and `null`, which may be words."""
    return bool(_PLAIN_TAG.fullmatch(text))


def in_iob2(tag: str) -> str | None:
    """Respell one tag of any scheme that marks where spans begin."""
    if tag in OUTSIDE_SPELLINGS:
        return OUTSIDE
    mark = _match(PREFIXED, tag) or _match(SUFFIXED, tag)
    return mark and f"{'B' if mark.role in 'BS' else 'I'}-{mark.slot}"


def decode(source: Source, rows: Sequence[TagRow]) -> Iterator[Utterance]:
    """Read all the tags of one file, since only together do they show its scheme."""
    for row in rows:
        if len(row.words) != len(row.tags):
            counts = f"{len(row.words)} words but {len(row.tags)} tags"
            raise source.error(row.lines[0], f"{counts}. Give each word one tag.")
    if all(NUMBERED_TAG.fullmatch(tag) for row in rows for tag in row.tags):
        names = LabelNames(source)
        rows = [row._replace(tags=names.named(row.tags, row.lines[0])) for row in rows]
    marks = _marks(source, rows)
    closes_spans = any(mark.role in "ES" for mark in marks.values())
    sequences = {tuple(row.tags) for row in rows}  # many utterances have the same tags
    marked = {tags: [marks[tag] for tag in tags] for tags in sequences}
    spans_of = {tags: _spans(its_marks) for tags, its_marks in marked.items()}
    opens_with_inside = not closes_spans and all(map(_could_be_iob1, marked.values()))
    for row in rows:
        row_marks, spans = marked[tuple(row.tags)], spans_of[tuple(row.tags)]
        for start, end, _ in spans:
            if row_marks[start].role in "IE" and not opens_with_inside:
                source.repair(row.lines[start], "span opened by I-", row.words[start])
            if row_marks[end - 1].role in "BI" and closes_spans:
                source.repair(row.lines[end - 1], "span never closed", row.words[end - 1])
        source.keep(row, row.where)
        yield row.facts.utterance(tuple(row.words), spans, row.lines[0], row.text)


def _marks(source: Source, rows: Sequence[TagRow]) -> dict[str, _Mark]:
    counts = Counter(chain.from_iterable(row.tags for row in rows))
    marks = dict.fromkeys(counts.keys() & OUTSIDE_SPELLINGS, _Mark(OUTSIDE, ""))
    slot_tags = Counter({tag: count for tag, count in counts.items() if tag not in marks})
    read = _spelling(slot_tags, has_outside_tag=bool(marks))
    for tag in slot_tags:
        mark = read(tag)
        if mark is None or mark.slot == OUTSIDE or _JOINED.search(tag):
            row = next(row for row in rows if tag in row.tags)
            position = list(row.tags).index(tag)
            raise source.error(row.lines[position], _why_not_a_tag(tag, row.words[position]))
        marks[tag] = mark
    return marks


def _spelling(counts: Counter[str], has_outside_tag: bool) -> Callable[[str], _Mark | None]:
    """Choose how to read the tags. One clear `B-` or `I-` rules out bare names."""
    prefixed = sum(count for tag, count in counts.items() if PREFIXED.fullmatch(tag))
    suffixed = sum(count for tag, count in counts.items() if SUFFIXED.fullmatch(tag))
    has_role = any(re.search(r"^[BI]-|-[BI]$", tag) for tag in counts)
    if has_outside_tag and not has_role and 2 * max(prefixed, suffixed) <= counts.total():
        return _bare_name
    return partial(_match, PREFIXED if prefixed >= suffixed else SUFFIXED)


def _bare_name(tag: str) -> _Mark | None:
    return _Mark("I", tag) if any(map(str.isalpha, tag)) else None


def _match(pattern: re.Pattern[str], tag: str) -> _Mark | None:
    if not (match := pattern.fullmatch(tag)):
        return None
    role = match["role"].upper()
    return _Mark(_SAME_ROLE.get(role, role), (match["slot"] or UNNAMED_SLOT).strip())


def _why_not_a_tag(tag: str, word: str) -> str:
    if not tag:
        return f"the word {word!r} has no tag. Give it one, or O."
    if _JOINED.search(tag):
        return f"the word {word!r} has several tags, {tag!r}. Keep one."
    if tag[2:] == OUTSIDE:
        return f"the tag {tag!r} names a slot O, which means no slot. Rename it."
    return (
        f"{tag!r}, beside the word {word!r}, is not a tag of this file's scheme. "
        "Write O, or a tag such as B-city; remove the line if it is a title."
    )


def _continues(previous: _Mark | None, mark: _Mark) -> bool:
    return previous is not None and previous.role in "BI" and previous.slot == mark.slot


def _could_be_iob1(marks: Sequence[_Mark]) -> bool:
    """In IOB1, `B-` only ever parts two spans of the same slot."""
    pairs = zip([None, *marks], marks, strict=False)
    return all(_continues(previous, mark) for previous, mark in pairs if mark.role == "B")


def _spans(marks: Sequence[_Mark]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for position, mark in enumerate(marks):
        if mark.role == OUTSIDE:
            continue
        if mark.role in "IE" and position and _continues(marks[position - 1], mark):
            spans[-1] = Span(spans[-1].start, position + 1, mark.slot)
        else:
            spans.append(Span(position, position + 1, mark.slot))
    return tuple(spans)


def encode(utterance: Utterance, scheme: str) -> list[str]:
    """Spell an utterance's tags in one of `SCHEMES`."""
    tags = [OUTSIDE] * len(utterance.words)
    previous = None
    for span in utterance.spans:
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
