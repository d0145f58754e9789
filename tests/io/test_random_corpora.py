"""Random corpora, in every container, span shape and convention, are read back whole or refused.

The offsets are counted here with Python's own encoders, and not with slotgauge's countings.
"""

import json
import random
import re
import unicodedata
from collections import Counter
from itertools import product

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import regex

from samples import lines, table
from slotgauge import SlotgaugeError, read_corpus

# For each script, its words and what stands between them.
SCRIPTS = {
    "English": ("book a table in New Ulm for Friday fly from Lyon to Porto I 5 , please", " "),
    "French": ("été à Nîmes ce soir déjà Sète pour dîner un café Arles demain !", " "),
    "decomposed": ("e\u0301te\u0301 a\u0300 Ni\u0302mes ce soir Se\u0300te pour un Arles", " "),
    "emoji": ("🙂 🎉 👍🏽 fly to Oslo tomorrow then home again at noon by bus", " "),
    "Russian": ("я еду в Москву завтра утром из Казани на поезде", " "),
    "Hindi": ("मुझे कल पटना जाना है दिल्ली से सुबह ट्रेन", " "),
    "Korean": ("내일 서울 부산 가는 표 예약 해줘 오후 기차", " "),
    "Chinese": ("我 在 北京 工作 明天 去 上海 的 火车票 ， 🙂", ""),
    "Thai": ("ฉัน จะ ไป เชียงใหม่ พรุ่งนี้ ตอน เช้า", ""),
}
UNITS = {
    "characters": len,
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "bytes": lambda text: len(text.encode()),
    "graphemes": lambda text: len(regex.findall(r"\X", text)),
    "words": lambda text: len(text.split()),
    "listed words": None,
}
SHAPES = {
    "triple": lambda s, e, slot: [s, e, slot],
    "Prodigy": lambda s, e, slot: {"start": s, "end": e, "label": slot},
    "doccano": lambda s, e, slot: {"id": s, "start_offset": s, "end_offset": e, "label": slot},
    "Comprehend": lambda s, e, slot: {"BeginOffset": s, "EndOffset": e, "Type": slot},
    "Azure": lambda s, e, slot: {"category": slot, "offset": s, "length": e - s},
    "pair": lambda s, e, slot: {"type": slot, "span": [s, e]},
    "pairs": lambda s, e, slot: {"type": slot, "offsets": [[s, e]]},
    "inner": lambda s, e, slot: {"class": slot, "at": {"start_pos": s, "end_pos": e}},
    "Label Studio": lambda s, e, slot: {"start": s, "end": e, "labels": [slot]},
}
QUOTE_KEYS = ["text", "entity", "mention", "value", "name", "phrase", "wording"]
CONTAINERS = ["json", "jsonl", "csv", "parquet"]


def random_corpus(rng, script, size):
    """Return each text's words, and its spans of words."""
    vocabulary, corpus = SCRIPTS[script][0].split(), []
    for _ in range(size):
        words = rng.choices(vocabulary, k=rng.randint(3, 9))
        edges = sorted(rng.sample(range(len(words) + 1), rng.choice([2, 2, 4])))
        spans = [(s, min(e, s + 2), rng.choice(["city", "date"])) for s, e in pairs_of(edges)]
        corpus.append((words, spans))
    return corpus


def pairs_of(items):
    return zip(items[::2], items[1::2], strict=True)


def records_of(corpus, between, unit, includes_end, shape, quote_key):
    for words, spans in corpus:
        items = []
        for start, end, slot in spans:
            quote = between.join(words[start:end])
            if count := UNITS[unit]:
                before = "".join(word + between for word in words[:start])
                start, end = count(before), count(before + quote)
            item = SHAPES[shape](start, end - includes_end, slot)
            items.append(item | {quote_key: quote} if quote_key else item)
        tokens = {"tokens": words} if unit == "listed words" else {}
        yield {"text": between.join(words), **tokens, "entities": items}


def saved(records, container, folder):
    path = folder / f"corpus.{container}"
    if container == "parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
        return path
    cells = ([v if isinstance(v, str) else json.dumps(v) for v in r.values()] for r in records)
    texts = {"json": json.dumps(records), "jsonl": lines(records), "csv": table(records[0], cells)}
    path.write_text(texts[container], encoding="utf-8")
    return path


def places(words, spans):
    """Each span's letters and those before it, which no way of cutting words changes."""
    words = [unicodedata.normalize("NFC", word) for word in words]
    return [("".join(words[:s]), "".join(words[s:e]), slot) for s, e, slot in spans]


def read_back(path, keys=None):
    """Return the refusal, if there is one."""
    try:
        return [places(u.words, u.spans) for u in read_corpus(path, keys=keys).utterances]
    except SlotgaugeError as refusal:
        return str(refusal)


def is_undecidable(corpus, script, unit, includes_end):
    """With no quotes, whether the offsets as written are also sound spans of the usual kind."""
    between = SCRIPTS[script][1]
    records = list(records_of(corpus, between, unit, includes_end, "triple", None))
    if unit.endswith("words") and includes_end:  # only an empty span shows an included end
        return all(start < end for record in records for start, end, _ in record["entities"])
    in_characters = records_of(corpus, between, "characters", False, "triple", None)
    if unit == "listed words" or records == list(in_characters):
        return False
    # Between spaces a span starts and ends with a word. With none, it need only lie in the text.
    edge = r"(?<!\S)|(?!\S)" if between else ""
    return all(
        0 <= s < e <= len(text)
        and text[s:e] == text[s:e].strip()
        and all(re.compile(edge).match(text, offset) for offset in (s, e))
        for text, spans in ((record["text"], record["entities"]) for record in records)
        for s, e, _ in spans
    )


def cases(rng, script):
    for unit, includes_end, is_quoted in product(UNITS, (False, True), (False, True)):
        shape, container = rng.choice(list(SHAPES)), rng.choice(CONTAINERS)
        if shape == "triple" and (is_quoted or container == "parquet"):
            shape = "Prodigy"  # a triple has no quote, and Parquet no list of mixed types
        if shape == "Label Studio" and unit == "listed words":
            shape = "doccano"
        key = "text" if shape == "Label Studio" else rng.choice(QUOTE_KEYS)
        if SCRIPTS[script][1] or unit != "words":
            yield unit, includes_end, shape, key if is_quoted else None, container


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_corpus_is_read_whole_or_refused_and_never_changed(tmp_path, script):
    rng, outcomes = random.Random(script), Counter()
    for unit, includes_end, shape, key, container in [*cases(rng, script), *cases(rng, script)]:
        corpus = random_corpus(rng, script, rng.choice([4, 8, 20]))
        if not key and is_undecidable(corpus, script, unit, includes_end):
            continue
        records = list(records_of(corpus, SCRIPTS[script][1], unit, includes_end, shape, key))
        path, expected = saved(records, container, tmp_path), [places(*one) for one in corpus]
        found = read_back(path)
        if isinstance(found, str):
            assert not key or not SCRIPTS[script][1], found  # a repeated letter may fit twice
            assert re.search(r"--keys offsets=|Correct its offsets", found)
            name = unit.removeprefix("listed ") + "+end" * includes_end
            outcomes["refused"] += 1
            found = read_back(path, f"offsets={name}")
        else:
            outcomes["read"] += 1
        assert found == expected, records
    assert outcomes["read"] >= 0.7 * outcomes.total()
