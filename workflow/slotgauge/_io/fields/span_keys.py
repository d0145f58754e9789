"""Which key of a file's span objects holds their words, judged by what it holds across the file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.places import SpanKeys
from slotgauge._io.decoding.quotes import bare
from slotgauge._io.fields.names import letters_of
from slotgauge._io.fields.span_shapes import Item, pieces_of, quote_under, usual_slot_keys
from slotgauge._io.source import Source

# These are quotes even in a file whose every quote is wrong.
_PLAINLY_A_QUOTE = re.compile(
    r"(?:extraction|span|entity|mention|surface|covered|matched|selected|quoted)?text|substring"
    r"|surface(?:form)?|mention|quote|name|phrase|words?|span"
)
# These often repeat a span's words, but hold its canonical form or only a part of it.
_MAY_DIFFER = re.compile(r"val|norm|canon|lemma|link|kb|wiki|title|resol|head|concept|syn", re.I)
_ABOUT_THE_ANNOTATION = re.compile(r"(?:^|_)(?:id|role|group|source|user|answer)$|comment|note")
_LEAST_CONTEXT = 15  # characters around a span, beyond which a key holds its sentence
_SPANS_SAMPLED = 500


class _Sample(NamedTuple):
    """A key's value in one span, the text of its record, and the span's offsets if it has any."""

    value: str
    text: str
    start: int = 0
    end: int = 0

    @property
    def is_in_the_text(self) -> bool:
        return self.value in self.text or bare(self.value) in bare(self.text)

    @property
    def is_the_span(self) -> bool:
        return self.text[self.start : self.end] == self.value

    @property
    def is_as_long_as_the_span(self) -> bool:
        """In characters, bytes or words, and with the end or without it."""
        sizes = len(self.value), len(self.value.encode(errors="replace")), len(self.value.split())
        return any(0 <= size - (self.end - self.start) <= 1 for size in sizes)

    @property
    def is_its_context(self) -> bool:
        covered = self.text[self.start : self.end].strip()
        if self.value == self.text and self.start > 0:
            return True
        is_longer = self.value == self.text or len(self.value) > len(covered) + _LEAST_CONTEXT
        return (
            is_longer
            and bool(covered)
            and covered in self.value
            and not self.is_as_long_as_the_span
        )


def span_keys(source: Source, texts: Iterable[tuple[str, Sequence[Item]]]) -> SpanKeys:
    samples, groups = _samples(source, texts)
    slot_keys = usual_slot_keys(tuple(samples))
    slot = source.keys.get("slot")
    if source.options.quote not in (None, "none", *samples) and samples:
        raise source.error(None, f"no span has words under {source.options.quote!r}. Check --keys.")
    if source.options.quote:
        return SpanKeys([] if source.options.quote == "none" else [source.options.quote])
    ranked = sorted(samples, key=lambda key: _likeness_to_a_quote(samples[key]), reverse=True)
    quotes = [key for key in ranked if key != slot and _holds_words(key, samples[key])]
    # A text may well have a slot's name in it, so the key that is least like a quote stays a slot.
    if not slot and not groups and slot_keys and {*slot_keys} <= {*quotes}:
        least = max(slot_keys, key=ranked.index)
        has_other_text = len(samples) > len(quotes)
        if not (has_other_text and all(one.is_the_span for one in samples[least])):
            quotes.remove(least)
    others = [key for key in slot_keys if key not in quotes]
    if not slot and len(groups) == len(others) == 1:  # one key around all the spans is no slot
        [slot] = others
    may_differ = [key for key in quotes if _may_differ(source, key)]
    return SpanKeys(sorted(quotes, key=may_differ.__contains__), may_differ, slot)


def _samples(
    source: Source, texts: Iterable[tuple[str, Sequence[Item]]]
) -> tuple[dict[str, list[_Sample]], set[str]]:
    """Return some values of each key that holds text, and the keys that spans stand under."""
    samples, groups = defaultdict[str, list[_Sample]](list), set[str]()
    nested = defaultdict[str, list[_Sample]](list)
    seen = defaultdict[tuple[str, ...], int](int)
    for text, items in texts:
        for item, under in items:
            if not isinstance(item, Record):
                continue
            if under:
                groups.add(under)
            seen[keys := tuple(item)] += 1
            if seen[keys] <= _SPANS_SAMPLED:
                extent = next(iter(pieces_of(source, item)), (0, 0))
                for key in keys:
                    if value := quote_under(item, key):
                        samples[key].append(_Sample(value, text, *extent))
                for path in _paths_to_quotes(item):
                    if value := quote_under(item, path):
                        nested[path].append(_Sample(value, text, *extent))
    # An inner object may describe something else, so its name for a quote is not enough.
    for path, found in nested.items():
        if 2 * sum(s.is_in_the_text and s.is_as_long_as_the_span for s in found) >= len(found):
            samples[path] = found
    return dict(samples), groups


def _paths_to_quotes(item: Record) -> list[str]:
    """An inner `name` is rather that of a linked entity, or of an annotator."""
    return [
        f"{outer}.{key}"
        for outer in item.keys_with(item, Record)
        for key in item[outer]
        if key != "name" and _PLAINLY_A_QUOTE.fullmatch(letters_of(key))
    ]


def _holds_words(key: str, samples: Sequence[_Sample]) -> bool:
    if _PLAINLY_A_QUOTE.fullmatch(letters_of(key)):
        return True
    if _ABOUT_THE_ANNOTATION.search(key) and key != "entity_group":
        is_mostly_the_span = 2 * sum(one.is_the_span for one in samples) > len(samples)
        return key.endswith(("source", "answer")) and is_mostly_the_span
    in_the_text = [one for one in samples if one.is_in_the_text and not one.is_its_context]
    if _MAY_DIFFER.search(key):
        return bool(in_the_text)
    return 2 * len(in_the_text) >= len(samples)


def _likeness_to_a_quote(samples: Sequence[_Sample]) -> float:
    points = (
        one.is_in_the_text * (1 + one.is_as_long_as_the_span) + one.is_the_span for one in samples
    )
    return sum(points) / len(samples)


def _may_differ(source: Source, key: str) -> bool:
    """A Hugging Face pipeline's `word` is as its tokeniser spells it."""
    return bool(_MAY_DIFFER.search(key)) or (source.options.is_prediction and key == "word")
