"""A record's corrected tags, in the layers and the spelling of its file."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from slotgauge._io.decoding.entries import AnnotatedWords, FileRead, Layer
from slotgauge._io.decoding.label_names import NUMBERED_TAG, LabelNames
from slotgauge._io.decoding.malformed import respelled
from slotgauge._io.decoding.marks import PREFIXED, SUFFIXED, UNNAMED_SLOT
from slotgauge._io.decoding.schemes import encode
from slotgauge._io.editing.changes import Change
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE, Span, are_flat, in_order, layers_of


def new_layers(change: Change, written: Sequence[Sequence[object]]) -> list[Sequence[object]]:
    """Return each layer's tags as the file writes them: as names, or as numbers like `written`."""
    entry, new = change.entry, list(written)
    assert isinstance(entry, AnnotatedWords)
    for number, spans in enumerate(_spans_by_layer(change, entry.layers)):
        if set(spans) == set(entry.layers[number].spans):
            continue
        try:
            tags = _style_of(change.read).spell(spans, len(entry.words))
        except ValueError as error:
            raise change.refusal(f"{error}.") from error
        names, pairs = LabelNames(change.read.source), zip(tags, written[number], strict=True)
        are_names = tuple(written[number]) == entry.layers[number].tags
        new[number] = [
            _unless_same(tag, str(old)) if are_names else _numbered(change, names, tag, old)
            for tag, old in pairs
        ]
    return new


def _unless_same(tag: str, old: str) -> str:
    """A tag whose meaning stays keeps its spelling."""
    return old if normal_label(respelled(old)) == normal_label(tag) else tag


def _spans_by_layer(change: Change, old: Sequence[Layer]) -> list[tuple[Span, ...]]:
    """A span stays in its layer if there is room. If one finds none, all are laid out anew."""
    new = change.spans_in_entry(change.after)
    change.require_flat([span for span in new if span.gaps])
    layers = [[span for span in layer.spans if span in new] for layer in old]
    replaces = {heir: gone for gone, heir in change.span_changes().becomes.items()}
    for span in (span for span in new if not any(span in layer for layer in layers)):
        own_first = sorted(range(len(old)), key=lambda n: replaces.get(span) not in old[n].spans)
        number = next((n for n in own_first if are_flat(in_order([*layers[n], span]))), None)
        if number is None:
            return _laid_out_anew(change, new, len(old))
        layers[number].append(span)
    return list(map(in_order, layers))


def _laid_out_anew(change: Change, spans: Sequence[Span], depth: int) -> list[tuple[Span, ...]]:
    layers = layers_of(spans)
    if len(layers) > depth:
        problem = f"the corrected spans overlap, and need {len(layers)} layers of tags."
        raise change.refusal(f"{problem} The file has {depth}.")
    return layers + [()] * (depth - len(layers))


class _Style(NamedTuple):
    scheme: str
    template: str  # with {role} and {slot}
    outside: str
    is_lower_case: bool = False

    def spell(self, spans: Sequence[Span], length: int) -> list[str]:
        tags = encode(spans, length, self.scheme)
        return [self._spelled(tag) for tag in tags]

    def _spelled(self, tag: str) -> str:
        if tag == OUTSIDE or self.scheme == "bare":
            return self.outside if tag == OUTSIDE else tag
        role, slot = tag[0].lower() if self.is_lower_case else tag[0], tag[2:]
        if self.template == "{role}" and slot != UNNAMED_SLOT:
            return f"{role}-{slot}"
        return self.template.format(role=role, slot=slot)


@lru_cache(maxsize=8)
def _style_of(read: FileRead) -> _Style:
    tagged = (entry for entry in read.entries if isinstance(entry, AnnotatedWords))
    layers = dict.fromkeys(layer for entry in tagged for layer in entry.layers)
    tag_lists = [list(map(respelled, layer.tags)) for layer in layers]
    inside = Counter(
        its_tags[position]
        for its_tags, layer in zip(tag_lists, layers, strict=True)
        for span in layer.spans
        for position in span.positions
    )
    counts = Counter(tag for tags in tag_lists for tag in tags)
    outside = next((tag for tag, _ in counts.most_common() if tag not in inside), OUTSIDE)
    tags = [tag for tag, _ in inside.most_common()]
    pattern = next((p for p in (PREFIXED, SUFFIXED) if all(map(p.fullmatch, tags))), None)
    if pattern is None:
        return _Style("bare", "{slot}", outside)
    matches = {tag: match for tag in tags if (match := pattern.fullmatch(tag))}
    roles = {tag: match["role"].upper() for tag, match in matches.items()}
    scheme = _scheme(
        set(roles.values()), [[roles.get(tag, OUTSIDE) for tag in row] for row in tag_lists]
    )
    if not tags:
        return _Style(scheme, "{role}-{slot}", outside, outside == "o")
    commonest = matches[tags[0]]
    if pattern is SUFFIXED:
        template = "{slot}" + tags[0][-2] + "{role}"
    else:
        template = "{role}" + tags[0][1] + "{slot}" if commonest["slot"] else "{role}"
    return _Style(scheme, template, outside, commonest["role"].islower())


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
