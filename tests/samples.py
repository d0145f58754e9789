"""Two utterances in each format that is read, as its documentation gives it."""

import csv
import io
import json

import numpy as np

from support import said

EXPECTED = [said("fly to [New York](to-city)"), said("[Oslo](from) please")]
COLUMNS = "fly\tO\nto\tO\nNew\tB-to-city\nYork\tI-to-city\n\nOslo\tB-from\nplease\tO\n"
CSV = "id,word,tag\n1,fly,O\n1,to,O\n1,New,B-to-city\n1,York,I-to-city\n2,Oslo,B-from\n2,please,O\n"
TEXTS = [("fly to New York", 7, 15, "to-city"), ("Oslo please", 0, 4, "from")]
TOKENS = [(list(u.words), *u.spans[0]) for u in EXPECTED]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def each_word(template, between="\n"):
    blocks = (
        "".join(template.format(n + 1, word, tag) for n, (word, tag) in enumerate(pairs))
        for pairs in (zip(u.words, u.tags, strict=True) for u in EXPECTED)
    )
    return between.join(blocks)


def table(header, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def region(start, end, slot, **more):
    return {"start": start, "end": end, "labels": [slot], **more}


def marked(start, end, slot):
    return {"start": start, "end": end, "label": slot}


def extraction(text, start, end, slot):
    return {
        "extraction_class": slot,
        "extraction_text": text[start:end],
        "char_interval": {"start_pos": start, "end_pos": end},
        "alignment_status": "match_exact",
        "extraction_index": 1,
        "group_index": 0,
    }


def clu_utterance(text, start, end, slot):
    entity = {"category": slot, "offset": start, "length": end - start}
    return {"text": text, "language": "en-us", "intent": "fly", "entities": [entity]}


SAMPLES = {
    "columns": COLUMNS,
    "columns: spaces": COLUMNS.replace("\t", "   "),
    "columns: commas": COLUMNS.replace("\t", ","),
    "columns: tabs and spaces": COLUMNS.replace("to\t", "to ").replace("fly\t", "fly\t\t"),
    "columns: tag first": each_word("{2}\t{1}\n"),
    "columns: numbered": each_word("{0}\t{1}\t_\t{2}\t_\n", "\t\t\t\t\n# text = x y\n"),
    "columns: CoNLL-2003": "-DOCSTART- -X- -X- O\n\n" + each_word("{1} NN B-NP {2}\n"),
    "columns: comments": "# written by a script\n#\n" + COLUMNS.replace("\n\n", "\n\n# id 2\n"),
    "columns: IOB1": COLUMNS.replace("B-", "I-"),
    "columns: BILOU": COLUMNS.replace("I-", "L-").replace("B-from", "U-from"),
    "columns: bare": COLUMNS.replace("B-", "").replace("I-", ""),
    "columns: MEDIA": "fly x null\nto x null\nNew x to-city-B\nYork x to-city-I\n\n"
    "Oslo x from-B\nplease x null\n",
    "columns: document first": each_word("d1\t{0}\t{1}\t{2}\n"),
    "table": CSV,
    "table: words numbered": "id,word,tag\n" + each_word("{0},{1},{2}\n", ""),
    "table: semicolons": CSV.replace(",", ";"),
    "table: title and blank rows": "My corpus, v2\n,,\n" + CSV.replace("\n1,New", "\n,,\n1,New"),
    "table: no id": "Token\tLabel\n" + COLUMNS,
    "table: id on first rows": "Sentence #,Word,POS,Tag\nS1,fly,V,O\n,to,P,O\n,New,N,B-to-city\n"
    ",York,N,I-to-city\nS2,Oslo,N,B-from\n,please,U,O\n",
    "bos-eos": "BOS fly to New York EOS\tO O O B-to-city I-to-city x\n"
    "BOS Oslo please EOS\tO B-from O x\n",
    "token-lists": lines({"tokens": u.words, "ner_tags": u.tags} for u in EXPECTED),
    "token-lists: array": json.dumps([{"words": u.words, "labels": u.tags} for u in EXPECTED]),
    "massive": lines(
        {"utt": text, "annot_utt": f"{text[:s]}[{slot} : {text[s:e]}]{text[e:]}"}
        for text, s, e, slot in TEXTS
    ),
    "slurp": lines(
        {
            "tokens": [{"surface": word} for word in words],
            "entities": [{"span": list(range(s, e)), "type": slot}],
        }
        for words, s, e, slot in TOKENS
    ),
    "m2m": lines(
        {"turns": [{"user_utterance": {"tokens": words, "slots": [slot]}}]}
        for words, s, e, name in TOKENS
        for slot in [{"start": s, "exclusive_end": e, "slot": name}]
    ),
    "snips": json.dumps(
        {
            "Fly": [
                {"data": [{"text": t[:s]}, {"text": t[s:e], "entity": slot}, {"text": t[e:]}]}
                for t, s, e, slot in TEXTS
            ]
        },
        indent=1,
    ),
    "doccano": lines({"text": text, "label": [span]} for text, *span in TEXTS),
    "doccano: relations": lines(
        {"text": t, "entities": [{"start_offset": s, "end_offset": e, "label": x}], "relations": []}
        for t, s, e, x in TEXTS
    ),
    "label-studio": json.dumps(
        [
            {
                "data": {"source": "a longer text that is not the one", "body": t},
                "annotations": [
                    {"was_cancelled": True, "result": []},
                    {"result": [{"type": "relation"}, {"value": region(s, e, x, text=t[s:e])}]},
                ],
            }
            for t, s, e, x in TEXTS
        ]
    ),
    "label-studio: JSON-MIN": json.dumps([{"text": t, "ner": [region(*s)]} for t, *s in TEXTS]),
    "rasa": "nlu:\n- intent: yes\n  examples: |\n    - fly to [New York](to-city:NY)\n"
    "- synonym: NY\n  examples: |\n    - big apple\n"
    '- intent: x\n  examples:\n  - text: |\n      [Oslo]{"entity": "from"} please\n',
    "rasa-json": json.dumps(
        {
            "rasa_nlu_data": {
                "common_examples": [
                    {"text": text, "entities": [{"start": s, "end": e, "entity": slot}]}
                    for text, s, e, slot in TEXTS
                ]
            }
        }
    ),
    "rasa-markdown": "## intent:fly\n- fly to [New York](to-city:NY) <!-- a comment -->\n\n"
    "## synonym:NY\n- big apple\n\n## intent:ask\n* [Oslo](from) please\n",
    "rows": "id\tutterance\tslots\tintent\n"
    + "".join(f"{n}\t{u.text}\t{' '.join(u.tags)}\tfly\n" for n, u in enumerate(EXPECTED)),
    "rows: no header": "".join(f"{u.text}\t{' '.join(u.tags)}\n" for u in EXPECTED),
    "rows: Python's lists": table(["tokens", "tags"], ([list(u.words), u.tags] for u in EXPECTED)),
    "rows: NumPy's lists": table(
        ["", "tokens", "ner_tags"],
        ([n, np.array(u.words), np.array(u.tags)] for n, u in enumerate(EXPECTED)),
    ),
    "rows: spans": table(["text", "entities"], ([t, [tuple(span)]] for t, *span in TEXTS)),
    "rows: Label Studio": table(
        ["text", "id", "label", "annotation_id"],
        ([t, s, json.dumps([region(s, e, x, text=t[s:e])]), s] for t, s, e, x in TEXTS),
    ),
    "rows: TOP": "domain\tutterance\tparse\n"
    "trip\tfly to New York\t[IN:FLY fly to [SL:to-city [IN:FIND New York ] ] ]\n"
    "trip\tOslo please\t[IN:ASK [SL:from Oslo ] please ]\n",
    "tagged-lines": "fly:O to:O New:B-to-city York:I-to-city <=> fly\n"
    "Oslo:B-from please:O <=> <NULL>\n",
    "tagged-lines: spaCy": "fly|V|O to|P|O New|N|B-to-city York|N|I-to-city\n"
    "Oslo|N|B-from please|U|O\n",
    "conllu": each_word(
        "{0}\t{1}\t_\tX\t_\t_\t0\tdep\t_\tSpaceAfter=No|NE={2}\n", "\n# sent_id = b\n"
    )
    .replace("|NE=O", "")
    .replace("3\tNew", "3-4\tNewYork" + "\t_" * 8 + "\n3\tNew"),
    "conllu: Plus": "# global.columns = ID FORM MY:NE\n"
    + each_word("{0}\t{1}\t{2}\n").replace("\tO\n", "\t*\n"),
    "webanno": "#FORMAT=WebAnno TSV 3.3\n#T_SP=my.type.pos.POS|PosValue\n"
    "#T_SP=webanno.custom.Slot|name\n\n"
    "#Text=fly to New York\n1-1\t0-3\tfly\tV\t_\t\n1-2\t4-6\tto\tP\t_\t\n"
    "1-3\t7-10\tNew\tN\tto-city[1]\t\n1-4\t11-15\tYork\tN\tto-city[1]\t\n\n"
    "#Text=Oslo please\n2-1\t16-20\tOslo\tN\tfrom\t\n2-2\t21-27\tplease\tU\t_\t\n",
    "columns: sentences numbered": each_word("{1}\t{2}\n", "")
    .replace("Oslo", "8\tOslo")
    .replace("please", "8\tplease")
    .replace("fly", "7\tfly")
    .replace("to\t", "7\tto\t")
    .replace("New", "7\tNew")
    .replace("York", "7\tYork"),
    "columns: words numbered, no blank line": each_word("{0} {1} {2}\n", ""),
    "doccano: Prodigy": lines(
        {"text": t, "spans": [{"start": s, "end": e, "label": x}], "answer": answer}
        for t, s, e, x in TEXTS
        for answer in ("accept", "reject")
    ),
    "doccano: spaCy's pairs": json.dumps([[t, {"entities": [span]}] for t, *span in TEXTS]),
    "doccano: PolyAI": json.dumps(
        [
            {"userInput": {"text": t}, "labels": [{"slot": x, "valueSpan": offsets}]}
            for t, s, e, x in TEXTS
            for offsets in [{"startIndex": s, "endIndex": e} if s else {"endIndex": e}]
        ],
        indent=4,
    ),
    "doccano: NLU++": json.dumps(
        [
            {"text": t, "intents": ["b", "a"], "slots": {x: {"text": t[s:e], "span": [s, e]}}}
            for t, s, e, x in TEXTS
        ],
        indent=2,
    ),
    "doccano: Stockmark": json.dumps(
        [
            {"text": t, "entities": [{"name": t[s:e], "span": [s, e], "type": x}]}
            for t, s, e, x in TEXTS
        ]
    ),
    "word-spans": lines(
        {"tokens": w, "entity_mentions": [{"start": s, "end": e, "entity_type": x}]}
        for w, s, e, x in TOKENS
    ),
    "word-spans: quoted, with the last word": lines(
        {"words": w, "entities": [{"start": s, "end": e - 1, "type": x, "text": " ".join(w[s:e])}]}
        for w, s, e, x in TOKENS
    ),
    "word-spans: GLiNER": json.dumps(
        [{"tokenized_text": w, "ner": [[s, e - 1, x]]} for w, s, e, x in TOKENS]
    ),
    "rows: spans of words": table(["tokens", "spans"], ([w, [span]] for w, *span in TOKENS)),
    "doccano: LangExtract": lines(
        {"extractions": [extraction(t, s, e, x)], "text": t, "document_id": x}
        for t, s, e, x in TEXTS
    ),
    "doccano: CLU's utterances": json.dumps([clu_utterance(*one) for one in TEXTS], indent=1),
    "doccano: LUIS's examples": json.dumps(
        [
            {"text": t, "intentName": "fly", "entityLabels": [label]}
            for t, s, e, x in TEXTS
            for label in [{"entityName": x, "startCharIndex": s, "endCharIndex": e - 1}]
        ]
    ),
    "azure": json.dumps(
        {
            "stringIndexType": "Utf16CodeUnit",
            "metadata": {"projectKind": "Conversation"},
            "assets": {
                "intents": [{"category": "fly"}],
                "entities": [{"category": "from"}],
                "utterances": [clu_utterance(*one) | {"dataset": "Train"} for one in TEXTS],
            },
        },
        indent=2,
    ),
    "azure: LUIS": json.dumps(
        {
            "luis_schema_version": "7.0.0",
            "intents": [{"name": "fly", "features": []}],
            "entities": [{"name": "from", "children": []}],
            "utterances": [
                {"text": t, "intent": "fly", "entities": [entity]}
                for t, s, e, x in TEXTS
                for entity in [{"entity": x, "startPos": s, "endPos": e - 1, "children": []}]
            ],
        },
        indent=2,
    ),
    "argilla": lines(
        {
            "id": x,
            "status": "completed",
            "text": t,
            "ner.responses": [[], [marked(s, e, x)]],
            "ner.responses.users": ["a", "b"],
            "ner.responses.status": ["discarded", "submitted"],
        }
        for t, s, e, x in TEXTS
    ),
    "argilla: nested": json.dumps(
        [
            {
                "id": x,
                "fields": {"sentence_to_label": t},
                "metadata": {},
                "suggestions": {},
                "responses": {"ner": [{"value": [marked(s, e, x)], "user_id": "a"}]},
                "vectors": {},
                "status": "completed",
            }
            for t, s, e, x in TEXTS
        ]
    ),
    "spacy-json": lines({"text": t, "ents": [marked(*span)], "sents": []} for t, *span in TEXTS),
    "spacy-json: a span group": lines(
        {"text": t, "ents": [], "spans": {"sc": [marked(*span) | {"kb_id": ""}]}}
        for t, *span in TEXTS
    ),
    "spacy-training": json.dumps(
        [
            {"id": 0, "paragraphs": [{"raw": None, "sentences": [{"tokens": tokens}]}]}
            for u in EXPECTED
            for tags in [[t.replace("I-", "L-").replace("B-from", "U-from") for t in u.tags]]
            for tokens in [[{"orth": w, "ner": t} for w, t in zip(u.words, tags, strict=True)]]
        ],
        indent=2,
    ),
    "by-split": json.dumps({"train": [{"text": t, "label": [span]} for t, *span in TEXTS]}),
    "markup": lines({"text": f"{t[:s]}<{x}>{t[s:e]}</{x}>{t[e:]}"} for t, s, e, x in TEXTS),
    "span-rows": lines({"text": t, "start": s, "end": e, "label": x} for t, s, e, x in TEXTS),
    "sgd": lines(
        {
            "dialogue_id": x,
            "turns": [
                {"speaker": who, "utterance": t, "frames": [{"slots": [slot], "actions": [slot]}]}
                for who in ("USER", "SYSTEM")
            ],
        }
        for t, s, e, x in TEXTS
        for slot in [{"slot": x, "start": s, "exclusive_end": e}]
    ),
}
