"""How a file spells its tags, so that new ones are spelled alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slotgauge._io.decoding.schemes import (
    OUTSIDE_SPELLINGS,
    PREFIXED,
    SUFFIXED,
    UNNAMED_SLOT,
    TagRow,
    encode,
)
from slotgauge._io.editing.changes import Change
from slotgauge._io.fields.label_names import NUMBERED_TAG, LabelNames
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, Span


class TagStyle(NamedTuple):
    scheme: str
    template: str  # with {role} and {slot}
    outside: str
    is_lower_case: bool = False

    def spell(self, spans: Sequence[Span], length: int) -> list[str]:
        tags = encode(Utterance(("",) * length, tuple(spans)), self.scheme)
        return [self._spelled(tag) for tag in tags]

    def _spelled(self, tag: str) -> str:
        if tag == OUTSIDE or self.scheme == "bare":
            return self.outside if tag == OUTSIDE else tag
        role, slot = tag[0].lower() if self.is_lower_case else tag[0], tag[2:]
        if self.template == "{role}" and slot != UNNAMED_SLOT:
            return f"{role}-{slot}"
        return self.template.format(role=role, slot=slot)


def style_of(rows: Iterable[TagRow]) -> TagStyle:
    tag_lists = [row.tags for row in rows]
    counts = Counter(tag for tags in tag_lists for tag in tags)
    outside = next((tag for tag, _ in counts.most_common() if tag in OUTSIDE_SPELLINGS), OUTSIDE)
    tags = [tag for tag, _ in counts.most_common() if tag not in OUTSIDE_SPELLINGS]
    pattern = next((p for p in (PREFIXED, SUFFIXED) if all(map(p.fullmatch, tags))), None)
    if pattern is None:
        return TagStyle("bare", "{slot}", outside)
    matches = {tag: match for tag in tags if (match := pattern.fullmatch(tag))}
    roles = {tag: match["role"].upper() for tag, match in matches.items()}
    scheme = _scheme(
        set(roles.values()), [[roles.get(tag, OUTSIDE) for tag in row] for row in tag_lists]
    )
    if not tags:
        return TagStyle(scheme, "{role}-{slot}", outside, outside == "o")
    commonest = matches[tags[0]]
    if pattern is SUFFIXED:
        template = "{slot}" + tags[0][-2] + "{role}"
    else:
        template = "{role}" + tags[0][1] + "{slot}" if commonest["slot"] else "{role}"
    return TagStyle(scheme, template, outside, commonest["role"].islower())


def new_tags(change: Change, style: TagStyle, written: Sequence[object]) -> list[object]:
    """Return the record's tags as its file writes them: as names, or as numbers like `written`."""
    row, [after] = change.place.read, change.after
    assert isinstance(row, TagRow)
    kept = [position for position, word in enumerate(row.words) if word.strip().strip("\0")]
    spans = [Span(kept[start], kept[end - 1] + 1, slot) for start, end, slot in after.spans]
    try:
        tags = style.spell(spans, len(row.words))
    except ValueError as error:
        raise change.refusal(f"{error}.") from error
    if list(written) == list(row.tags):
        return list(tags)
    names = LabelNames(change.place.file)
    return [_numbered(change, names, tag, like) for tag, like in zip(tags, written, strict=True)]


def _numbered(change: Change, names: LabelNames, tag: str, like: object) -> object:
    if not (match := NUMBERED_TAG.fullmatch(str(like))):
        return tag
    number = names.number_of(tag)
    if number is None:
        raise change.refusal(f"the file's tags are numbers, and {tag!r} has none.")
    return number if isinstance(like, int) else str(like).replace(match["number"], str(number))


def _scheme(roles: set[str], rows: Sequence[Sequence[str]]) -> str:
    for scheme, own_roles in {"bilou": "LU", "bmes": "M", "bioes": "ES"}.items():
        if roles & set(own_roles):
            return scheme
    # In IOB1, only a span that touches another starts with B.
    first_roles = {
        role
        for row in rows
        for above, role in zip([OUTSIDE, *row], row, strict=False)
        if above == OUTSIDE
    }
    return "iob1" if "I" in first_roles and "B" not in first_roles else "iob2"
