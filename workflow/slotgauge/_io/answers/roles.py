"""Which field of a mention is its slot and which its words, judged over all of a file's answers.

A span's words are in its text, and the name of its slot seldom is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Claim, Unreadable
from slotgauge._io.answers.objects import NAMED_QUOTE, NAMED_SLOT, Mention, Shape
from slotgauge._io.answers.wording import is_all_of, is_in, is_like_a_name, means_nothing
from slotgauge._io.decoding.quotes import is_quoted

_MENTIONS_SAMPLED = 1000
# What `type` may say beside a slot.
_KINDS = {"span", "entity", "labels", "slot", "string", "str", "number", "integer", "boolean", ""}

Sample = tuple[Mention, str | None]  # with its text


class Roles(NamedTuple):
    """The names of a mention's fields. With no `slot`, the key that it stands under is its slot."""

    slot: str | None = None
    quote: str | None = None
    value: str | None = None
    doubt: str | None = None


class _Field(NamedTuple):
    """What one field holds across the file."""

    name: str
    values: list[str]
    share_in_text: float
    is_proper: bool  # whether the texts have its values as names or numbers

    @property
    def is_in_text(self) -> bool:
        return self.share_in_text >= 0.5

    @property
    def holds_names(self) -> bool:
        filled = [value for value in self.values if value]
        return sum(map(is_like_a_name, filled)) >= 0.8 * len(filled) > 0


def kind_of(mention: Mention) -> object:
    """Mentions of one kind have the same roles."""
    has_offsets = mention.offsets is not None
    place = () if mention.shape is Shape.ENTRY else (mention.is_listed, _has_a_slot_above(mention))
    return mention.shape, frozenset(mention.fields), has_offsets, mention.is_an_argument, place


def roles_by_kind(samples: Sequence[Sample]) -> dict[object, Roles | None]:
    """An object that has no roles is no span, but a map of slots."""
    kinds = defaultdict(list)
    for sample in samples:
        kinds[kind_of(sample[0])].append(sample)
    roles: dict[object, Roles | None] = {}
    for kind, its in kinds.items():
        mention, fields = its[0][0], _fields(its[:: len(its) // _MENTIONS_SAMPLED + 1])
        if mention.shape is Shape.OBJECT:
            roles[kind] = _of_objects(mention, fields, is_common=4 * len(its) >= len(samples))
        else:
            roles[kind] = _by_position(mention, fields)
    return roles


def entries_of(mention: Mention) -> Iterator[Mention]:
    """Read an object as a map of slots."""
    for key, value in mention.fields.items():
        yield mention._replace(shape=Shape.ENTRY, fields={"key": key, "value": value}, score=None)


def claim_of(mention: Mention, roles: Roles, text: str | None) -> Claim | None:
    """Return None if the mention says that there is no span."""
    if roles.doubt:
        raise Unreadable(roles.doubt)
    fields, offsets = mention.fields, mention.offsets
    above = [key for key in mention.path if not names.names_a_wrapper(key)]
    quote, value = fields.get(roles.quote or ""), fields.get(roles.value or "") or None
    if roles.quote is None and above and is_in(above[-1], text) and (roles.slot or above[1:]):
        quote = above.pop()  # as in {"Oslo": {"type": "city"}}
    is_own = roles.slot and not _is_a_slots_value(mention, roles)
    slot = fields[str(roles.slot)] if is_own else "".join(above[-1:])
    if roles.slot == "entity" and fields.get("role"):
        slot = f"{fields['role']}.{slot}"
    if slot and means_nothing(slot, None) and slot.lower() != "unknown":
        return None
    if offsets is None:
        # A pair is listed only for a span, so it is a false one if it has no words.
        if mention.shape is Shape.TUPLE and quote == "" and slot:
            return Claim(slot, quote)
        is_empty = not quote or means_nothing(quote, text)
        if is_empty or (mention.shape is Shape.ENTRY and not slot):
            return None
    elif quote and roles.quote and names.names_a_value(roles.quote) and text is not None:
        covered = text[offsets[0] : offsets[1]]
        if not is_quoted(covered, quote) and (quote in covered or not is_in(quote, text)):
            quote, value = None, quote if names.names_a_canonical_value(roles.quote) else value
    is_a_key = mention.shape is Shape.ENTRY and roles.quote == "key"
    return Claim(slot, quote or None, offsets, mention.score, value, is_a_key=is_a_key)


def _is_a_slots_value(mention: Mention, roles: Roles) -> bool:
    """In `{"date": {"value": "Friday", "type": "weekday"}}`, the type is not the slot."""
    if mention.shape is not Shape.OBJECT or mention.is_listed or not _has_a_slot_above(mention):
        return False
    key, quote = mention.path[-1], mention.fields.get(roles.quote or "")
    is_a_name = is_like_a_name(key) and not key[-1].isdecimal() and key != quote
    return bool(roles.quote) and is_a_name and roles.slot not in (NAMED_SLOT, "label")


def _fields(samples: Sequence[Sample]) -> list[_Field]:
    """A field that holds the whole text is the sentence, and not a span's words."""
    fields = []
    for name in samples[0][0].fields:
        pairs = [(mention.fields[name], text) for mention, text in samples]
        filled = [(value, text) for value, text in pairs if not means_nothing(value, text)]
        found = sum(is_in(value, text) - 0.6 * is_all_of(value, text) for value, text in filled)
        said = [_is_proper(value, text or "") for value, text in filled if is_in(value, text)]
        share, is_proper = found / max(len(filled), 1), bool(said) and all(said)
        fields.append(_Field(name, [value for value, _ in pairs], share, is_proper))
    return fields


def _is_proper(words: str, text: str) -> bool:
    """A capital at the start of a text says nothing."""
    return (words[0].isupper() or words[0].isdecimal()) and words in text[1:]


def _by_position(mention: Mention, fields: list[_Field]) -> Roles:
    """Unless the texts say otherwise, a map's key is the slot, and a pair starts with the words."""
    if len(fields) < 2:
        is_a_quote = bool(fields) and _has_a_slot_above(mention) and fields[0].is_in_text
        name = fields[0].name if fields else None
        return Roles(quote=name) if is_a_quote else Roles(slot=name)
    if mention.shape is Shape.ENTRY:
        slot, quote = fields
        if mention.is_an_argument:
            return Roles(slot.name, quote.name)
    else:
        quote, slot = fields[:2]
    if _is_named_beside(slot, quote) or _is_named_beside(quote, slot):
        is_reversed = slot.is_proper
    elif quote.share_in_text == slot.share_in_text:
        is_reversed = _is_more_like_a_slot(quote, slot)
    else:
        is_reversed = slot.share_in_text > quote.share_in_text and quote.holds_names
        is_reversed &= slot.is_in_text or _is_more_like_a_slot(quote, slot)
    return Roles(quote.name, slot.name) if is_reversed else Roles(slot.name, quote.name)


def _is_named_beside(slot: _Field, words: _Field) -> bool:
    """The text "which city is Oslo" has both sides, but only one as a proper name."""
    is_plain = slot.holds_names and all(map(str.islower, slot.values)) and not slot.is_proper
    return is_plain and slot.is_in_text and words.is_in_text and words.is_proper


def _is_more_like_a_slot(one: _Field, other: _Field) -> bool:
    """Slots are few, and come again and again."""
    return one.holds_names and 2 * len(set(one.values)) <= len(set(other.values)) > 2


def _has_a_slot_above(mention: Mention) -> bool:
    return bool(mention.path) and not names.names_a_wrapper(mention.path[-1])


def _of_objects(mention: Mention, fields: list[_Field], is_common: bool) -> Roles | None:
    """`is_common` says that many of the file's mentions have just these keys."""
    named = {field.name: field for field in fields}
    fields = [f for f in fields if not names.names_a_remark(f.name) and f.name[:1] != "\0"]
    fields = [f for f in fields if any(f.values) or names.names_a_part_of_a_span(f.name)]
    if len(fields) == len(named) == 2 and mention.is_listed and not _has_a_slot_above(mention):
        for words, slot in (fields, fields[::-1]):
            if _has_its_slot_as_value(words, slot):
                return Roles(slot.name, words.name)
    quote = named.get(NAMED_QUOTE) or _quote(mention, fields, has_a_slot=NAMED_SLOT in named)
    others = [f for f in fields if f is not quote and (not quote or f.values != quote.values)]
    slots = [named[NAMED_SLOT]] if NAMED_SLOT in named else _slots(others)
    is_usual = quote is not None and _names_words(quote.name)
    if not slots and (is_usual or mention.offsets or is_common):
        unnamed = [f for f in others if not names.names_a_part_of_a_span(f.name)]
        slots = [f for f in unnamed if f.holds_names and f.share_in_text < 0.5]
        if _has_a_slot_above(mention) and is_usual:
            slots = []
    if mention.offsets and len(fields) == 1 and not (slots or quote):
        return None  # as in {"city": "Oslo", "start": 3, "end": 7}
    is_named = NAMED_SLOT in named or NAMED_QUOTE in named
    if not (mention.offsets or is_named or _is_a_span(mention, quote, slots, others, is_common)):
        return None
    for one, other in combinations(slots, 2):
        if any(a and b and a != b for a, b in zip(one.values, other.values, strict=True)):
            both = f"a span has both {one.name!r} and {other.name!r}"
            return Roles(doubt=f"{both}. Name its slot with --keys slot=NAME")
    value = next((f.name for f in others if names.names_a_canonical_value(f.name)), None)
    return Roles(slots[0].name if slots else None, quote and quote.name, value)


def _has_its_slot_as_value(words: _Field, value: _Field) -> bool:
    """As in `{"entity": "Oslo", "value": "LOC"}`, where `value` is no canonical value."""
    if value.name != "value" or value.is_in_text or names.names_a_slot(words.name):
        return False
    are_slots = _is_more_like_a_slot(value, words) or all(map(str.isupper, value.values))
    return words.is_in_text and value.holds_names and (are_slots or _names_words(words.name))


def _is_a_span(
    mention: Mention,
    quote: _Field | None,
    slots: list[_Field],
    others: list[_Field],
    is_common: bool,
) -> bool:
    """`{"name": "Mira", "type": "mobile"}` is two slots if the texts have both values."""
    if quote is None:
        return bool(slots) and len(others) == 1 and not mention.is_an_argument
    if not slots:
        is_usual = _names_words(quote.name)
        if _has_a_slot_above(mention):
            return (is_usual or mention.is_listed) and not any(
                f.is_in_text for f in others if not names.names_a_canonical_value(f.name)
            )
        return is_usual and mention.is_listed and not others
    if _names_words(quote.name):
        return mention.is_listed or not slots[0].is_in_text or quote.name == "value"
    is_a_list_of_spans = is_common and mention.is_listed and not _has_a_slot_above(mention)
    is_usual = names.names_a_slot_or_a_quote(quote.name) and len(others) == 1
    if is_usual and (is_a_list_of_spans or names.names_the_spans(quote.name)):
        return not mention.is_an_argument
    return not mention.is_an_argument and slots[0].share_in_text < max(quote.share_in_text, 0.5)


def _names_words(name: str) -> bool:
    return names.names_a_quote(name) or names.names_a_value(name)


def _quote(mention: Mention, fields: list[_Field], has_a_slot: bool) -> _Field | None:
    def leaves_a_slot(field: _Field) -> bool:
        rest = [f for f in fields if f is not field and not _names_words(f.name)]
        is_above = _has_a_slot_above(mention) and not names.names_a_slot(field.name)
        return has_a_slot or is_above or any(f.holds_names for f in rest)

    def could_be(field: _Field) -> bool:
        if _names_words(field.name):
            return True
        is_usual = names.names_a_slot_or_a_quote(field.name) and not mention.offsets
        is_alone = len(fields) == 2 and not mention.offsets and not names.names_a_slot(field.name)
        is_alone &= any(names.names_a_slot(f.name) for f in fields)
        return (field.is_in_text or is_usual or is_alone) and leaves_a_slot(field)

    def rank(field: _Field) -> tuple[object, ...]:
        is_a_slot = names.names_a_slot(field.name)
        by_name = names.names_a_quote(field.name), names.names_a_value(field.name)
        return field.is_in_text, *by_name, not is_a_slot, field.share_in_text, field.name == "name"

    return max(filter(could_be, fields), key=rank, default=None)


def _slots(fields: list[_Field]) -> list[_Field]:
    plain = [field for field in fields if names.names_a_slot(field.name)]
    either = [field for field in fields if names.names_a_slot_or_a_quote(field.name)]
    slots = plain + [field for field in either if not (plain and field.is_in_text)]
    telling = [field for field in slots if not {value.lower() for value in field.values} <= _KINDS]
    return telling or slots[:1]
