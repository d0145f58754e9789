"""A small corpus in each format that is written back, made without the product's writers."""

import json

import pyarrow as pa
import pyarrow.parquet as pq

from samples import lines, table
from slotgauge._io.decoding.schemes import encode
from support import said

CORPUS = [
    said("one [Port Elna](city) on [día](day)", "fly"),
    said("two has none", "ask"),
    said("[three](day) [Ur](city) , 😀 [Lima](city)", "fly"),
    said("four [I](city) O", "ask"),
    said("five [Oslo](city)", "buy"),
]
NAMES = ["O", "B-city", "I-city", "B-day", "I-day"]
INTENTS = ["ask", "buy", "fly"]
SAVED_AS = {
    "plain": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
}


def as_saved(files, saved):
    def save(name, content):
        if isinstance(content, bytes):
            return content
        return (content if name.endswith(".txt") else SAVED_AS[saved](content)).encode()

    return {name: save(name, content) for name, content in files.items()}


def number_of(utterance):
    known = [one.words for one in CORPUS]
    return [*known, utterance.words].index(utterance.words)


def characters(utterance, utf16=False):
    def count(offset):
        return len(utterance.text[:offset].encode("utf-16-le")) // 2 if utf16 else offset

    offsets = utterance.offsets
    return [
        (count(offsets[s][0]), count(offsets[e - 1][1]), slot, " ".join(utterance.words[s:e]))
        for s, e, slot in utterance.spans
    ]


def columns(corpus, row, scheme="iob2", before="# intent = {u.intent}\n", after="\n"):
    return "".join(
        before.format(u=u)
        + "".join(
            row.format(u=u, word=w, tag=t)
            for w, t in zip(u.words, encode(u.spans, len(u.words), scheme), strict=True)
        )
        + after.format(u=u)
        for u in corpus
    )


def marked_up(utterance, template):
    text = utterance.text
    for start, end, slot, value in reversed(characters(utterance)):
        text = text[:start] + template.format(value=value, slot=slot) + text[end:]
    return text


def rasa(corpus, heading, example, template="[{value}]({slot})"):
    return "".join(
        heading.format(intent)
        + "".join(example.format(marked_up(u, template)) for u in corpus if u.intent == intent)
        for intent in INTENTS
    )


def each(corpus, record):
    return [record(number_of(utterance), utterance) for utterance in corpus]


def regions(utterance):
    return [
        {"start": s, "end": e, "text": value, "labels": [slot]}
        for s, e, slot, value in characters(utterance, utf16=True)
    ]


def label_studio(number, u):
    results = [
        {"id": f"r{n}", "from_name": "ner", "type": "labels", "value": r}
        for n, r in enumerate(regions(u))
    ]
    results.append({"type": "choices", "value": {"choices": [u.intent]}})
    skipped = {"was_cancelled": True, "result": []}
    return {"id": number, "annotations": [skipped, {"result": results}], "data": {"text": u.text}}


def prodigy(number, u):
    tokens = [{"start": start, "end": end} for start, end in u.offsets]
    spans = [
        {"start": s, "end": e, "token_start": span.start, "token_end": span.end - 1, "label": slot}
        for (s, e, slot, _), span in zip(characters(u), u.spans, strict=True)
    ]
    return {"text": u.text, "tokens": tokens, "intent": u.intent} | (
        {"spans": spans} if spans else {}
    )


def with_entities(entity):
    return lambda number, u: {
        "text": u.text,
        "intent": u.intent,
        "entities": [entity(number, *c) for c in characters(u)],
    }


def parquet(corpus):
    features = {"tags": {"feature": {"names": NAMES}}, "intent": {"names": INTENTS}}
    rows = each(
        corpus,
        lambda n, u: {
            "tokens": u.words,
            "tags": list(map(NAMES.index, u.tags)),
            "intent": INTENTS.index(u.intent or "ask"),
        },
    )
    schema = pa.schema(
        {"tokens": pa.list_(pa.string()), "tags": pa.list_(pa.int8()), "intent": pa.int32()},
        metadata={"huggingface": json.dumps({"info": {"features": features}})},
    )
    pq.write_table(pa.Table.from_pylist(rows, schema), sink := pa.BufferOutputStream())
    return bytes(sink.getvalue())


def files_of(corpus):
    """Return each format's files by name."""
    return {
        "columns": {"a.conll": "# a comment\n\n" + columns(corpus, "{word}\tNN\t{tag}\n")},
        "IOB1, tag first": {"a": columns(corpus, "{tag}   {word}\n", "iob1")},
        "BILOU, intent last": {
            "a": columns(corpus, "{word} {tag}\n", "bilou", "", "{u.intent}\n\n")
        },
        "suffixes": {"a": columns(corpus, "{word} {tag}\n", "suffix").replace(" O\n", " null\n")},
        "xSID": {"a": columns(corpus, "1\t{word}\t{u.intent}\t{tag}\n", "bioes")},
        "table": {
            "a.csv": "id,word,tag,intent\n"
            + columns(corpus, '{u.words[0]},"{word}",{tag},{u.intent}\n', "iob2", "", "")
        },
        "rows": {
            "a.csv": table(
                ["text", "tags", "intent"], ([u.text, " ".join(u.tags), u.intent] for u in corpus)
            )
        },
        "lists in cells": {
            "a.csv": table(
                ["tokens", "tags", "intent"], ([list(u.words), u.tags, u.intent] for u in corpus)
            )
        },
        "Label Studio's CSV": {
            "a.csv": table(
                ["text", "label", "intent", "annotation_id"],
                ([u.text, json.dumps(regions(u)) if u.spans else "", u.intent, 1] for u in corpus),
            )
        },
        "tagged lines": {"a": columns(corpus, "{word}:{tag} ", "iob2", "", "<=> {u.intent}\n")},
        "bos-eos": {
            "a": "".join(f"BOS {u.text} EOS\tO {' '.join(u.tags)} {u.intent}\n" for u in corpus)
        },
        "seq": {
            "seq.in": "".join(f"{u.text}\n" for u in corpus),
            "seq.out": "".join(f"{'  '.join(u.tags)} \n" for u in corpus),
            "label": "".join(f"{u.intent}\n" for u in corpus),
        },
        "token lists": {
            "a.jsonl": lines(
                each(corpus, lambda n, u: {"tags": u.tags, "intent": u.intent, "tokens": u.words})
            )
        },
        "numbered tags": {
            "a.json": json.dumps(
                each(
                    corpus,
                    lambda n, u: {
                        "tokens": u.words,
                        "tags": list(map(NAMES.index, u.tags)),
                        "intent": u.intent,
                    },
                ),
                indent=1,
            ),
            "label.json": json.dumps(NAMES),
        },
        "doccano": {
            "a.jsonl": lines(
                each(
                    corpus,
                    lambda n, u: {
                        "text": u.text,
                        "cats": [u.intent],
                        "label": [c[:3] for c in characters(u)],
                    },
                )
            )
        },
        "doccano's objects": {
            "a.jsonl": lines(
                each(
                    corpus,
                    with_entities(
                        lambda n, s, e, x, _: {
                            "id": 50 * n + s,
                            "label": x,
                            "start_offset": s,
                            "end_offset": e,
                        }
                    ),
                )
            )
        },
        "Prodigy": {"a.jsonl": lines(each(corpus, prodigy))},
        "Stockmark": {
            "a.json": json.dumps(
                each(
                    corpus,
                    with_entities(lambda n, s, e, x, v: {"name": v, "span": [s, e], "type": x}),
                ),
                indent=4,
                ensure_ascii=False,
            )
        },
        "Rasa's JSON": {
            "a.json": json.dumps(
                {
                    "rasa_nlu_data": {
                        "common_examples": each(
                            corpus,
                            with_entities(
                                lambda n, s, e, x, v: {
                                    "start": s,
                                    "end": e,
                                    "value": v,
                                    "entity": x,
                                }
                            ),
                        )
                    }
                },
                indent=2,
            )
        },
        "Label Studio": {"a.json": json.dumps(each(corpus, label_studio), indent=2)},
        "JSON-MIN": {
            "a.json": json.dumps(
                each(corpus, lambda n, u: {"text": u.text, "ner": regions(u), "intent": u.intent}),
                indent=2,
            )
        },
        "MASSIVE": {
            "a.jsonl": lines(
                each(
                    corpus,
                    lambda n, u: {
                        "intent": u.intent,
                        "utt": u.text,
                        "annot_utt": marked_up(u, "[{slot} : {value}]"),
                    },
                )
            )
        },
        "Rasa": {
            "a.yml": "nlu:  # mine\n"
            + rasa(corpus, "\n- intent: {}\n  examples: |\n", "    - {}\n")
        },
        "Rasa with JSON and escapes": {
            "a.yml": "nlu:\n"
            + rasa(
                corpus,
                "  - intent: {}\n    examples: |\n",
                "      - {}\n",
                '[{value}]{{"entity":"{slot}","value":"v"}}',
            )
            .replace("í", r"\u00ed")
            .replace("😀", r"\ud83d\ude00")
        },
        "Rasa's lists": {
            "a.yml": "nlu:\n"
            + rasa(
                corpus,
                "- intent: {}\n  examples:\n",
                "  - text: |\n      {}\n    metadata: {{a: b}}\n",
            )
        },
        "Rasa's Markdown": {"a.md": rasa(corpus, "\n## intent:{}\n", "- {}\n")},
        "brat": {
            name: content
            for u in corpus
            for name, content in {
                f"{number_of(u)}.txt": u.text,
                f"{number_of(u)}.ann": "".join(
                    f"T{s}\t{x} {s} {e}\t{v}\n" for s, e, x, v in characters(u)
                ),
            }.items()
        },
        "Parquet": {"a.parquet": parquet(corpus)},
    }
