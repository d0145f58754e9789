"""Utterances as records, for JSON and Parquet, with every span and every canonical value."""

from collections.abc import Sequence
from typing import Any

from slotgauge._io.decoding.countings import BEYOND_16_BITS
from slotgauge._io.decoding.identity import has_made_id
from slotgauge._io.decoding.offsets import OFFSETS_KEY
from slotgauge._io.decoding.schemes import encode
from slotgauge._io.decoding.text import LONG_TEXT, tokenise
from slotgauge._io.fields.roles import VALUES_KEY, value_keys
from slotgauge._io.fields.span_shapes import CANONICAL_KEY, GAPS_KEY
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, are_flat

Fields = dict[str, Any]


def word_records(utterances: Sequence[Utterance], scheme: str = "iob2") -> list[Fields]:
    """The words have tags if tags can hold all the corpus's spans, and otherwise spans of words."""
    is_flat = all(are_flat(utterance.spans) for utterance in utterances)

    def labels(u: Utterance) -> Fields:
        if is_flat:
            return {"tags": encode(u.spans, len(u.words), scheme), **values_of(u.spans)}
        return {"word_spans": list(map(_as_object, u.spans))}

    return [{"tokens": list(u.words), **labels(u), **_facts(u)} for u in utterances]


def text_records(utterances: Sequence[Utterance]) -> list[Fields]:
    """Spans count characters. If they can be, they are triples, as doccano imports them."""
    need_objects = any(span.gaps for utterance in utterances for span in utterance.spans)

    def record(u: Utterance) -> Fields:
        spans = character_spans(u)
        labels = {"label": list(map(_as_object if need_objects else list, spans))}
        labels |= {} if need_objects else values_of(spans)
        would_be_cut_alike = tokenise(u.text) == list(u.words) and len(u.words) <= LONG_TEXT
        words = {} if would_be_cut_alike else {"words": list(u.words)}
        # With an emoji, the offsets could also be taken for JavaScript's.
        unit = {OFFSETS_KEY: "characters"} if BEYOND_16_BITS.search(u.text) else {}
        return {"text": u.text, **labels, **_facts(u), **words, **unit}

    return list(map(record, utterances))


def values_of(spans: Sequence[Span]) -> Fields:
    values = {key: s.value for s, key in zip(spans, value_keys(spans), strict=True) if s.value}
    return {VALUES_KEY: values} if values else {}


def character_spans(utterance: Utterance) -> list[Span]:
    offsets = utterance.offsets
    return [s.mapped(lambda a, b: (offsets[a][0], offsets[b - 1][1])) for s in utterance.spans]


def _as_object(span: Span) -> Fields:
    further = {GAPS_KEY: list(map(list, span.gaps)), CANONICAL_KEY: span.value}
    return {"start": span.start, "end": span.end, "label": span.slot, **_filled(further)}


def _facts(utterance: Utterance) -> Fields:
    """The id and the text are left out where reading would make the same ones."""
    facts = {
        "intent": utterance.intent,
        "split": utterance.split,
        "id": None if has_made_id(utterance) else utterance.id,
        "group": utterance.group,
        "text": None if utterance.text == " ".join(utterance.words) else utterance.text,
    }
    return _filled(facts)


def _filled(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value}
