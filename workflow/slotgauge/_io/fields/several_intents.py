"""Fields that look like intents, beside the one that is read: further intents, or rivals to it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from slotgauge._io.diagnostics import LabelField, keys_option
from slotgauge._io.fields.names import names_something_else, usual_roles
from slotgauge._io.source import Source
from slotgauge._model.intents import normal_intent, parts_of

Column = Callable[[str], Iterable[str]]  # from a field's name to its text in each utterance

_ORDINAL = r"\d+|[ab]|first|second(?:ary)?|third|primary|main|other|extra|additional|1st|2nd|3rd"
_ONE_OF_SEVERAL = re.compile(rf"(?:{_ORDINAL})intents?|intents?(?:name|label)?(?:{_ORDINAL})")
_OF_LABELS = re.compile(r"intent|annotat|rater|^(?:label|class|category)\d*$|gold|correct")
_NOT_OF_THIS_UTTERANCE = re.compile(r"prev|next|last|context|histor|candidate|negative")
_ABOUT_INTENTS = re.compile(r"score|conf|prob|logit|rank|count|num(?!ber)|description|definition")
_OF_A_SYSTEM = re.compile(r"pred(?!icate)|^(?:hyp|guess|model|system|output)")
_UTTERANCES_SAMPLED = 1000


def intent_fields(source: Source, line: int, names: Sequence[str], column: Column) -> list[str]:
    """Return the fields that together hold the intents. Note or refuse the others that could."""
    asked = source.options.keys_by_role().get("intent")
    if asked:
        taken = [asked] if asked in names else asked.split("+")
    else:
        numbered = sorted(name for name in names if _ONE_OF_SEVERAL.fullmatch(_letters(name)))
        taken = usual_roles(names)["intent"][:1]
        taken += [] if source.options.is_prediction else [n for n in numbered if n not in taken]
        _refuse_annotators(source, line, taken, column)
    if not source.options.is_prediction:
        with_a_role = {key for keys in source.keys.values() for key in keys.split("+")}
        for name in (name for name in names if name not in (*taken, *with_a_role)):
            _note_if_a_rival(source, line, name, taken, column, may_refuse=not asked)
    return taken


def several_intent_keys(source: Source) -> list[str]:
    """Return the keys whose values together are a record's intent, unless one usual key has it."""
    records, known = source.records, source.file.parsed
    if (key := (several_intent_keys, id(records))) not in known:
        names = list(dict.fromkeys(chain.from_iterable(records)))

        def column(name: str) -> Iterator[str]:
            is_named_so = "intent" in name.lower()
            return (_as_text(record.get(name), is_named_so) for record in records)

        keys = intent_fields(source, source.first_record.line, names, column)
        is_usual = keys in (usual_roles(names)["intent"][:1], [source.keys.get("intent")])
        known[key] = [] if is_usual else keys, records  # kept, so that no other list gets its id
    return list(known[key][0])


def names_an_intent(source: Source, names: Sequence[str]) -> bool:
    if asked := source.keys.get("intent"):
        return asked in names or {*asked.split("+")} <= {*names}
    is_one_of_several = any(_ONE_OF_SEVERAL.fullmatch(_letters(name)) for name in names)
    return is_one_of_several or bool(usual_roles(names)["intent"])


def _as_text(value: object, may_be_a_list: bool) -> str:
    if may_be_a_list and isinstance(value, list):
        return joined(_as_text(item, False) for item in value) or ""
    return str(value) if isinstance(value, str | int) and not isinstance(value, bool) else ""


def joined(intents: Iterable[str | None]) -> str | None:
    return "#".join(sorted({intent for intent in intents if intent})) or None


def _refuse_annotators(source: Source, line: int, taken: Sequence[str], column: Column) -> None:
    """An utterance does not have one intent twice, but two people may give it the same."""
    for row in zip(*map(column, taken), strict=True) if len(taken) > 1 else ():
        if len(filled := list(filter(None, row))) > len(set(filled)):
            raise _choose(source, line, taken)


def _note_if_a_rival(
    source: Source, line: int, name: str, taken: Sequence[str], column: Column, may_refuse: bool
) -> None:
    letters = _letters(name)
    if _ABOUT_INTENTS.search(letters) or _OF_A_SYSTEM.search(letters):
        return
    is_named_so = bool(_OF_LABELS.search(letters))
    if names_something_else(name) and not is_named_so:
        return
    # A record that lacks one usual key may have its intent under another.
    is_usual = bool(usual_roles([name])["intent"]) and may_refuse
    rows = zip(column(name), *map(column, taken), strict=True)
    filled = (
        (normal_intent(other), normal_intent(joined(own)))
        for other, *own in islice(rows, None if is_named_so else _UTTERANCES_SAMPLED)
        if other and (any(own) or not is_usual)
    )
    pairs = list(islice(filled, _UTTERANCES_SAMPLED))
    if all(other == own for other, own in chain(pairs, filled)) or _are_numbers_and_names(pairs):
        return
    sampled = (own for key in taken for own in islice(column(key), _UTTERANCES_SAMPLED))
    known = {part for own in set(sampled) if own for part in parts_of(own)}
    are_known = 2 * sum(known.issuperset(parts_of(str(other))) for other, _ in pairs) > len(pairs)
    are_known = are_known and (is_named_so or not all(map(str.isdecimal, known)))
    if are_known and is_named_so and may_refuse and not _NOT_OF_THIS_UTTERANCE.search(letters):
        raise _choose(source, line, [*taken, name])
    is_noted = any(field.name == name for field in source.diagnostics.fields_unread)
    if (are_known or re.search(r"intent|^label\d*$", letters)) and not is_noted:
        source.diagnostics.fields_unread.append(LabelField(name, line))


def _are_numbers_and_names(pairs: Sequence[tuple[str | None, str | None]]) -> bool:
    """Whether one field only numbers the names in the other."""
    sides = [set(side) for side in zip(*pairs, strict=True)]
    are_numbers = [all(str(value).isdecimal() for value in side) for side in sides]
    is_one_to_one = len(set(pairs)) == len(sides[0]) == len(sides[1]) and None not in sides[1]
    return is_one_to_one and are_numbers[0] != are_numbers[1]


def _choose(source: Source, line: int, names: Sequence[str]) -> Exception:
    return source.error(
        line,
        f"{' and '.join(names)} all hold intents. Name one, as in {keys_option('intent', names[0])}"
        f". If an utterance has them all, give {keys_option('intent', *names)}.",
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
