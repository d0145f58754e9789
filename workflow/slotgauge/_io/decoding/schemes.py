"""Tag schemes: from tags as files spell them to spans, and back."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, starmap
from typing import Any, NamedTuple

from slotgauge._io.decoding.entries import AnnotatedWords, Facts, Layer
from slotgauge._io.decoding.label_names import NUMBERED_TAG, LabelNames
from slotgauge._io.decoding.places import Place
from slotgauge._io.source import Source
from slotgauge._model.normal_form import normal_label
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
    """An utterance whose tags are still spelled as in its file, with each word's line.

    Each layer has a tag for each word. Most files have one layer.
    """

    words: Sequence[str]
    layers: Sequence[Sequence[str]]
    lines: Sequence[int]
    facts: Facts = Facts()
    text: str = ""
    place: Place | None = None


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


def decode(source: Source, rows: Sequence[TagRow]) -> Iterator[AnnotatedWords]:
    """Read all the tags of one file, since only together do they show its scheme."""
    if all(NUMBERED_TAG.fullmatch(tag) for row in rows for tags in row.layers for tag in tags):
        names = LabelNames(source)
        rows = [r._replace(layers=[names.named(t, r.lines[0]) for t in r.layers]) for r in rows]
    # Many utterances have the same tags, and share one layer.
    sequences = Counter(map(tuple, chain.from_iterable(row.layers for row in rows)))
    for row in rows:
        for tags in row.layers:
            if len(tags) != len(row.words):
                counts = f"{len(row.words)} words but {len(tags)} tags"
                raise source.error(row.lines[0], f"{counts}. Give each word one tag.")
    marks = _marks(source, rows, sequences)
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
        yield AnnotatedWords(lines[0], words, spans, facts, text, place, layers)


def _faults(
    layers: Sequence[Layer], marks: Mapping[str, _Mark]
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


def _marks(
    source: Source, rows: Sequence[TagRow], sequences: Counter[tuple[str, ...]]
) -> dict[str, _Mark]:
    counts = Counter(chain.from_iterable(tags * times for tags, times in sequences.items()))
    marks = dict.fromkeys(counts.keys() & OUTSIDE_SPELLINGS, _Mark(OUTSIDE, ""))
    slot_tags = Counter({tag: count for tag, count in counts.items() if tag not in marks})
    read = _spelling(slot_tags, has_outside_tag=bool(marks))
    spellings: dict[str, str] = {}
    for tag in slot_tags:
        mark = read(tag)
        if mark is None or mark.slot == OUTSIDE or _JOINED.search(tag):
            row, position = next((r, t.index(tag)) for r in rows for t in r.layers if tag in t)
            raise source.error(row.lines[position], _why_not_a_tag(tag, row.words[position]))
        # A span goes on through another spelling of its slot.
        marks[tag] = mark._replace(slot=spellings.setdefault(normal_label(mark.slot), mark.slot))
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
        return f"the word {word!r} has no tag. Give it one, or O, in each column of tags."
    if _JOINED.search(tag):
        return f"the word {word!r} has several tags, {tag!r}. Keep one."
    if tag[2:] == OUTSIDE:
        return f"the tag {tag!r} names a slot O, which means no slot. Rename it."
    return (
        f"{tag!r}, beside the word {word!r}, is not a tag of this file's scheme. "
        "Write O, or a tag such as B-city; remove the line if it is a title."
    )


def _could_be_iob1(layer: Layer, marks: Mapping[str, _Mark]) -> bool:
    """In IOB1, `B-` only ever parts two spans of the same slot."""
    ends = {(span.end, span.slot) for span in layer.spans}
    with_b = (span for span in layer.spans if marks[layer.tags[span.start]].role == "B")
    return all((span.start, span.slot) in ends for span in with_b)


def _spans(tags: Sequence[str], marks: Mapping[str, _Mark]) -> tuple[Span, ...]:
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
