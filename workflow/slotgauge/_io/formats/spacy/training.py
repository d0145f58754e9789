"""The training JSON of spaCy 2, which `spacy convert` still writes. A sentence is an utterance.

[{"paragraphs": [{"sentences": [{"tokens": [{"orth": "Boston", "ner": "U-city"}]}]}]}]
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedWords, Facts
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.fields.statuses import MISSING_TAG, NOT_ANNOTATED, PARTLY_ANNOTATED
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

_KEPT_OUT_OF_SPANS = ("U-", "B-")  # spaCy calls such a word blocked


def recognises(source: Source) -> bool:
    match source.first_record:
        case {"paragraphs": [{"sentences": [{"tokens": [{"orth": _}, *_]}, *_]}, *_]}:
            return True
    return False


def read(source: Source) -> Iterator[AnnotatedWords]:
    key, rows = source.takes_labels_from(source.key or "ner"), list[TagRow]()
    paragraphs = [one for record in source.records for one in record.many("paragraphs", Record)]
    sentences = [paragraph.many("sentences", Record) for paragraph in paragraphs]
    has_tags = any(key in t for its in sentences for one in its for t in one.many("tokens", Record))
    has_groups = 1 < len(paragraphs) < sum(map(len, sentences))
    for number, paragraph in enumerate(paragraphs):
        paragraph.pass_over("raw", "entities", "links")  # the tokens have the same
        facts = Facts(_intent(paragraph), group=f"{UNNAMED_GROUP}{number}" if has_groups else None)
        for sentence in sentences[number]:
            sentence.pass_over("brackets")
            tokens = sentence.many("tokens", Record)
            words = [token.one("orth", str) for token in tokens]
            tags = [token.name(key) or MISSING_TAG for token in tokens]
            if (
                MISSING_TAG in tags
                and not source.options.is_prediction
                and (has_tags or not facts.intent)
            ):
                kind = PARTLY_ANNOTATED if {*tags} != {MISSING_TAG} else NOT_ANNOTATED
                source.repair(sentence.line, kind, " ".join(words)[:60])
                continue
            tags = [OUTSIDE if tag in (MISSING_TAG, *_KEPT_OUT_OF_SPANS) else tag for tag in tags]
            text = "".join(token["orth"] + " " * bool(token.get("space", " ")) for token in tokens)
            lines = [token.line for token in tokens] or [sentence.line]
            rows.append(TagRow(words, [tags], lines, facts, text.strip()))
    return decode(source, rows)


def _intent(paragraph: Record) -> str | None:
    cats = paragraph.optional("cats", Record)
    chosen = (cat.one("label", str) for cat in cats if cat.get("value") == 1)
    for cat in cats:
        cat.pass_over(*cat)
    return "#".join(sorted(chosen)) or None
