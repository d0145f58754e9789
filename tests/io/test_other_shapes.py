"""Pieces, markup, spans and statuses as other tools write them, and their look-alikes."""

import json
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites

TRIP = "fly to [New Ulm](city) at [seven](time)"
TEXT = "fly to New Ulm at seven"
SPANS = [(7, 14, "city", "New Ulm"), (18, 23, "time", "seven")]


def shown(corpus):
    return [str(utterance) for utterance in corpus.utterances]


def kinds(corpus):
    return [repair.kind for repair in corpus.repairs]


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    "pieces",
    [
        "to Por ##to Ale ##gre",
        "▁to ▁Por to ▁Ale gre",
        "to Por@@ to Ale@@ gre",
        "to</w> Por to</w> Ale gre</w>",
    ],
)
@pytest.mark.parametrize("roles", ["BBII", "BIII", "BBEE"])
def test_pieces_may_repeat_the_tag_of_their_word(file, pieces, roles):
    tags = ["O", *(f"{role}-city" for role in roles)]
    corpus = read_corpus(file(lines({"tokens": pieces.split(), "tags": tags})))
    assert shown(corpus) == ["to [Porto Alegre](city)"]


@pytest.mark.parametrize(
    "notation",
    [
        "[{words}][{slot}]",
        "[{words}]_{slot}",
        "[{words}]@{slot}",
        "<e:{slot}>{words}</e>",
        '<mark data-entity="{slot}">{words}</mark>',
        '<ENAMEX ID="4" TYPE="{slot}" STATUS="opt">{words}</ENAMEX>',
    ],
)
def test_further_notations_of_markup(file, notation):
    city, time = (notation.format(words=words, slot=slot) for _, _, slot, words in SPANS)
    corpus = read_corpus(file(lines({"text": f"fly to {city} at {time}", "intent": "fly"})))
    assert shown(corpus) == [TRIP]


def test_a_name_that_html_has_too_is_a_slot_among_others(file):
    corpus = read_corpus(file("text,intent\ntable <table>four</table> at <time>six</time>,book\n"))
    assert shown(corpus) == ["table [four](table) at [six](time)"]


@pytest.mark.parametrize(
    "text",
    [
        "[Bug][Android][UI] it crashes",
        "<speak>hello there</speak>",
        'my <button id="b" type="submit">Go</button> is dead',
        "run <code>ls</code> now",
    ],
)
def test_tags_of_a_title_or_a_page_are_words(file, text):
    [utterance] = read_corpus(file(lines({"text": text, "intent": "ask"}))).utterances
    assert (utterance.text, utterance.spans) == (text, ())


@pytest.mark.parametrize(
    "spans",
    [
        [[slot, start, end] for start, end, slot, _ in SPANS],
        [[str(start), str(end), slot] for start, end, slot, _ in SPANS],
        [[start, end, slot, words] for start, end, slot, words in SPANS],
        [[start, end, words, slot] for start, end, slot, words in SPANS],
        [[words, start, end, slot] for start, end, slot, words in SPANS],
        [[words, slot, start, end] for start, end, slot, words in SPANS],
        {slot: [[start, end]] for start, end, slot, _ in SPANS},
        {slot: {words: [[start, end - 1]]} for start, end, slot, words in SPANS},
    ],
    ids=str,
)
def test_spans_in_lists_of_other_shapes_are_read_and_never_edited(file, spans):
    path = file(lines({"text": TEXT, "entities": spans}))
    corpus = read_corpus(path)
    assert (shown(corpus), kinds(corpus)) == ([TRIP], [])
    [utterance] = corpus.utterances
    with pytest.raises(SlotgaugeError):
        rewrites({"path": str(path)}, corpus, Corpus((replace(utterance, spans=()),)))


def test_a_slot_named_like_a_field_keeps_its_spans(file):
    spans = {slot: [{"start": start, "end": end}] for start, end, slot, _ in SPANS}
    assert shown(read_corpus(file(lines({"text": TEXT, "entities": spans})))) == [TRIP]


def test_gliner_spans_that_parquet_turned_into_text(file):
    record = {"tokenized_text": TEXT.split(), "ner": [["2", "3", "city"], ["5", "5", "time"]]}
    assert shown(read_corpus(file(lines(record)))) == [TRIP]


@pytest.mark.parametrize(
    "span",
    [[0, 3, "time", "seven"], {"start": 0, "end": 3, "label": "time", "covered_text": "eight"}],
)
def test_a_quote_that_the_offsets_miss_is_refused(file, span):
    with pytest.raises(SlotgaugeError, match="0 to 3 are not"):
        read_corpus(file(lines({"text": TEXT, "entities": [span]})))


@pytest.mark.parametrize(
    ("texts", "as_written", "with_the_end"),
    [
        (["to Rome"], "to [Rom](x) e", "to [Rome](x)"),
        (["my bags", "my hats"], "my [bag](x) s", "my [bags](x)"),
    ],
)
def test_spans_that_may_lack_their_last_letter_need_their_convention(
    file, texts, as_written, with_the_end
):
    path = file(lines(*({"text": text, "spans": [[3, 6, "x"]]} for text in texts)))
    with pytest.raises(SlotgaugeError, match=r"offsets=characters\+end"):
        read_corpus(path)
    assert shown(read_corpus(path, keys="offsets=characters"))[0] == as_written
    assert shown(read_corpus(path, keys="offsets=characters+end"))[0] == with_the_end


def test_slots_may_be_their_own_words_if_their_key_is_named(file):
    spans = [{"start": 0, "end": 3, "label": "tea"}, {"start": 7, "end": 11, "label": "milk"}]
    path = file(lines({"text": "tea or milk", "spans": spans}))
    with pytest.raises(SlotgaugeError, match="slot=NAME"):
        read_corpus(path)
    assert shown(read_corpus(path, keys="slot=label")) == ["[tea](tea) or [milk](milk)"]


@pytest.mark.parametrize(
    "header",
    ["text,start,end,label,word", "content,startPos,endPos,entity,token", "text,von,bis,art,wert"],
)
def test_a_span_a_row_under_other_names(file, header):
    rows = [",".join(map(str, [TEXT, *span])) for span in SPANS]
    table = "\n".join([header, *rows, "from Oslo to Rome,5,9,city,Oslo"])
    assert shown(read_corpus(file(table))) == [TRIP, "from [Oslo](city) to Rome"]
    with pytest.raises(SlotgaugeError, match="13 to 17 are not 'Oslo'"):
        read_corpus(file(table.replace("5,9", "13,17")))


def test_two_columns_of_numbers_need_not_be_offsets(file):
    rows = [f"{text},ask,0,{len(text)},user" for text in ("to Rome", "to Oslo now", "thank you")]
    corpus = read_corpus(file("\n".join(["text,intent,turn,size,speaker", *rows])))
    assert (shown(corpus), kinds(corpus)) == (["to Rome", "to Oslo now", "thank you"], [])


def test_a_word_a_row_may_repeat_its_text_and_give_offsets(file):
    rows = [f"1,to New Ulm,{row}" for row in ("to,0,2,O", "New,3,6,city", "Ulm,7,10,city")]
    corpus = read_corpus(file("\n".join(["sentence_id,text,word,start,end,tag", *rows])))
    assert shown(corpus) == ["to [New Ulm](city)"]


@pytest.mark.parametrize(
    "table",
    [
        "text,spans\nto Rome,\"{'sc': [{'start': 3, 'end': 7, 'label': 'city'}]}\"\n",
        "text,ner.responses,ner.responses.status\n"
        "to Rome,\"[[{'start': 3, 'end': 7, 'label': 'city'}]]\",['submitted']\n",
    ],
    ids=["span group", "Argilla 2"],
)
def test_exports_that_pandas_saved_as_csv(file, table):
    assert shown(read_corpus(file(table))) == ["to [Rome](city)"]


@pytest.mark.parametrize(
    "text",
    [
        "sentence_id,word,tag,status\n1,to,O,done\n1,Rome,B-city,\n2,to,O,discarded\n2,Oslo,O,\n",
        "sentence_id,word,tag,annotated\n1,to,O,yes\n1,Rome,B-city,yes\n2,to,O,no\n2,Oslo,O,no\n",
        "# status = pending\nto O\nRome B-city\n\n# status = pending\nto O\nOslo O\n",
        "to O\nRome B-city\n\n# answer = reject\nto O\nOslo B-city\n",
        'text,spans,status_code\nto Rome,"[[3, 7, ""city""]]",200\nto Oslo,[],500\n',
    ],
)
def test_a_status_in_a_table_or_a_comment_leaves_its_utterance_out(file, text):
    corpus = read_corpus(file(text))
    assert (shown(corpus), len(corpus.repairs)) == (["to [Rome](city)"], 1)


def test_an_error_of_one_word_is_no_status(file):
    corpus = read_corpus(file("sentence_id,word,tag,error\n1,tu,O,typo\n1,me,O,\n2,Ulm,B-city,\n"))
    assert shown(corpus) == ["tu me", "[Ulm](city)"]


@pytest.mark.parametrize("character", "\u200b\u200c\u200f\ufeff")
def test_a_line_of_invisible_characters_parts_utterances(file, character):
    corpus = read_corpus(file(f"to\tO\nRome\tB-city\n{character}\nin\tO\nUlm\tB-city\n"))
    assert shown(corpus) == ["to [Rome](city)", "in [Ulm](city)"]
    assert [repair.line for repair in corpus.repairs] == [3]


def test_pairs_may_have_their_intent_first(file):
    corpus = read_corpus(file(lines({"train": [["fly", TEXT], ["thank", "thanks a lot"]]})))
    assert [(u.text, u.intent) for u in corpus.utterances] == [
        (TEXT, "fly"),
        ("thanks a lot", "thank"),
    ]


def test_a_label_beside_the_intent_is_counted(file):
    corpus = read_corpus(file(lines({"text": "hi and book it", "intent": "hi", "label": "book"})))
    assert kinds(corpus) == ["labels that were not used"]


@pytest.mark.parametrize(
    "table",
    [
        "sentence_id,word,tag\n1,Oslo,B-city\n2,yes,O\n3,Ulm,B-city\n",
        "id,word,tag,split\n1,Oslo,B-city,train\n2,yes,O,dev\n3,Ulm,B-city,test\n",
        "doc_id,word,tag\na,Oslo,B-city\nb,yes,O\nc,Ulm,B-city\n",
    ],
)
def test_utterances_of_one_word_stay_apart_in_a_table(file, table):
    assert shown(read_corpus(file(table))) == ["[Oslo](city)", "yes", "[Ulm](city)"]


@pytest.mark.parametrize(("other", "utterances"), [("closed", 2), ("accepted", 1)])
def test_a_tickets_status_is_not_the_annotations(file, other, utterances):
    text = f"text,intent,status\nrefund me,refund,rejected\nhello there,greet,{other}\n"
    assert len(read_corpus(file(text, "tickets.csv")).utterances) == utterances
