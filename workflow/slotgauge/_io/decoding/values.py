"""Placing a corpus's values, which have no offsets, where their text has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from unicodedata import normalize

import regex

from slotgauge._io.decoding.entries import AnnotatedText, Entry, UnplacedValue
from slotgauge._io.decoding.text import is_inside_a_word
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.normal_form import composed, normal_label, with_straight_quotes
from slotgauge._model.spans import Extent, Span

ABSENT = "value that is not in the text, left out"
AT_EVERY_PLACE = "value with several places, put in each"
AT_FIRST_PLACE = "value with several places, put in the first"
TOO_OFTEN = "value listed more often than the text has it, left out"

_A_FEW = 3
_INSIDE_A_NUMBER = re.compile(r"(?<=\d)[.,:/]\d|(?<=\d[.,:/])\d")
# A value may end before a Korean particle, and a number before its unit.
_FAIR_END = regex.compile(r"\p{Hangul}|(?<=\d)\p{L}")


def places_of(value: str, text: str, wanted: int = 1) -> list[Extent]:
    """Return where the text has the value as whole words, in order.

    Other case, spacing or quotation marks count only if there are fewer places than `wanted`.
    """
    if not (value := value.strip()):
        return []
    found = list(_exact_places(value, text))
    if sum(_is_whole(text, place) for place in found) < wanted:
        found = sorted({*found, *_loose_places(value, text)})
    return [place for place in found if _is_whole(text, place)] or [
        (start, end)
        for start, end in found
        if _is_an_edge(text, start) and _FAIR_END.match(text, end)
    ]


def with_values_placed(source: Source, entries: Sequence[Entry]) -> list[Entry]:
    """Give the values of a file's entries their spans. The entries keep the values too."""
    having = [entry for entry in entries if isinstance(entry, AnnotatedText) and entry.values]
    lists_mentions = _lists_each_mention(having)
    placed = {id(entry): _placed(source, entry, lists_mentions) for entry in having}
    _refuse_other_texts(source, having)
    return [placed.get(id(entry), entry) for entry in entries]


def with_values_kept(utterances: list[Utterance], given: Sequence[Entry]) -> list[Utterance]:
    """If most labels were `given` as values, let each utterance keep its own.

    In a long text, a value stands with the first sentence that has it, or else with the first.
    """
    values = [entry.values if isinstance(entry, AnnotatedText) else () for entry in given]
    if sum(map(len, values)) <= sum(len(entry.spans) for entry in given):
        return utterances
    kept = []
    for record, run in groupby(utterances, lambda u: u.origin.record if u.origin else 0):
        sentences, entry = list(run), given[record]
        quoted = [(s.slot, entry.text[s.start : s.end]) for s in entry.spans if entry.text]
        marked = [Counter(map(_key, _spans_as_values(sentence))) for sentence in sentences]
        own: list[list[tuple[str, str]]] = [[] for _ in sentences]
        for slot, text in (*quoted, *values[record]):
            value = normal_label(slot), composed(text.strip())
            number = next((n for n, counts in enumerate(marked) if counts[_key(value)] > 0), 0)
            marked[number][_key(value)] -= 1
            own[number].append(value)
        kept += [replace(u, values=tuple(its)) for u, its in zip(sentences, own, strict=True)]
    return kept


def _spans_as_values(utterance: Utterance) -> Iterator[tuple[str, str]]:
    return ((s.slot, "".join(utterance.words[s.start : s.end])) for s in utterance.spans)


def _key(value: tuple[str, str]) -> tuple[str, str]:
    return value[0], _folded(value[1])


def _folded(text: str) -> str:
    return with_straight_quotes(unspaced(composed(text)).casefold())


def _exact_places(value: str, text: str) -> Iterator[Extent]:
    start = text.find(value)
    while start >= 0:
        yield start, start + len(value)
        start = text.find(value, start + len(value))


def _loose_places(value: str, text: str) -> Iterator[Extent]:
    if _folded(value) not in _folded(text):  # far quicker than compiling a pattern
        return
    for form in {normalize("NFC", value), normalize("NFD", value)}:
        pattern = r"\s*".join(map(re.escape, with_straight_quotes(unspaced(form))))
        for match in re.finditer(pattern, with_straight_quotes(text), re.IGNORECASE):
            yield match.span()


def _is_whole(text: str, place: Extent) -> bool:
    return all(_is_an_edge(text, offset) for offset in place)


def _is_an_edge(text: str, offset: int) -> bool:
    return not (is_inside_a_word(text, offset) or _INSIDE_A_NUMBER.match(text, offset))


def _slots_by_text(values: Sequence[UnplacedValue]) -> dict[str, list[str]]:
    """The longest come first, so that `York` does not take the place of `New York`."""
    slots = defaultdict(list)
    for value in sorted(values, key=lambda value: -len(value.text)):
        slots[value.text].append(value.slot)
    return slots


def _lists_each_mention(entries: Sequence[AnnotatedText]) -> bool:
    """Whether a value that its text repeats is mostly listed again, and not once for the text."""
    balance = 0
    for entry in entries:
        for text, slots in _slots_by_text(entry.values).items():
            if len(set(slots)) < len(slots):
                balance += 1
            elif len(slots) == 1 and entry.text.count(text) > 1:
                balance -= len(places_of(text, entry.text)) > 1
    return balance > 0


def _placed(source: Source, entry: AnnotatedText, lists_mentions: bool) -> AnnotatedText:
    """An entity that is listed once is meant wherever it stands. A call's argument is said once.

    A value goes inside a longer one only if it has no place of its own.
    """
    spans, is_said_once = list(entry.spans), lists_mentions or entry.facts.intent is not None
    taken = {position for span in spans for position in span.positions}
    for text, slots in _slots_by_text(entry.values).items():
        found = places_of(text, entry.text, max(Counter(slots).values()))
        free = [place for place in found if taken.isdisjoint(range(*place))]
        places = free if len(free) >= len(slots) else [*free, *(p for p in found if p not in free)]
        places = places if free else places[: len(slots)]
        kinds, new = list(dict.fromkeys(slots)), []
        if not places:
            for slot in slots:
                source.repair(entry.line, ABSENT, f"{text} ({slot})")
        elif len(places) < len(slots):
            new = [Span(*place, slot) for place in places for slot in kinds]
            for _ in range(len(slots) - len(new)):
                source.repair(entry.line, TOO_OFTEN, text)
        elif len(free) > len(slots) and not is_said_once:
            new = [Span(*place, slot) for place in free for slot in kinds]
            source.repair(entry.line, AT_EVERY_PLACE, text)
        else:
            new = [Span(*place, slot) for place, slot in zip(places, slots, strict=False)]
            if len(free) > len(slots) or len(kinds) > 1:
                source.repair(entry.line, AT_FIRST_PLACE, text)
        taken.update(position for span in new for position in span.positions)
        spans += new
    # A correction would have to be written as values, which cannot say every span.
    return entry._replace(spans=spans, place=None)


def _refuse_other_texts(source: Source, entries: Sequence[AnnotatedText]) -> None:
    """A call's arguments are often not the text's words, so only entities show a wrong text."""
    absent = [repair for repair in source.diagnostics.repairs if repair.kind == ABSENT]
    count = sum(len(entry.values) for entry in entries)
    if len(absent) > max(_A_FEW, count / 2) and not any(entry.facts.intent for entry in entries):
        raise source.error(
            absent[0].line,
            f"{len(absent):,} of {count:,} values are not in their text, such as "
            f"{absent[0].detail!r:.60}. Name the right fields with --keys text=NAME,labels=NAME.",
        )
