"""Spans that a table gives a row each, or marks in its texts."""

import json

import pytest

from slotgauge import SlotgaugeError, read_corpus
from support import called, repairs_by_line, shown

TRIP = "Oslo to New Ulm"
TRIPS = ["[Oslo](from) to [New Ulm](to)", "thanks a lot"]


@pytest.mark.parametrize(
    ("header", "spans"),
    [
        ("start,end,label", [(0, 4, "from"), (8, 15, "to")]),
        ("entity_start,entity_end,entity_type", [(0.0, 4.0, "from"), (8.0, 15.0, "to")]),
        ("Begin,End,Slot,Value", [(8, 15, "to", "New Ulm"), (0, 4, "from", "Oslo")]),
        ("offset,length,category", [(0, 4, "from"), (8, 7, "to")]),
        ("from,to,label", [(0, 4, "from"), (8, 15, "to")]),
        ("span,label", [([0, 4], "from"), ([8, 15], "to")]),
        ("position,tag", [("0-4", "from"), ("(8, 15)", "to")]),
        ("value,label", [("Oslo", "from"), ("new ulm", "to")]),
        ("entity,type", [("Oslo", "from"), ("New Ulm", "to")]),
        ("entity,value", [("from", "Oslo"), ("to", "New Ulm")]),
        ("slot_name,slot_value", [("from", "Oslo"), ("to", "New Ulm")]),
    ],
)
def test_a_span_a_row(records, header, spans):
    first, second = ((TRIP, *span) for span in spans)
    none = ("thanks a lot", *[None] * len(spans[0]))
    corpus = read_corpus(records(f"text,{header}", first, none, second))
    assert (shown(corpus), corpus.repairs) == (TRIPS, ())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("text,intent,value,label\na b,go,a,x\n,,b,y\n", ["[a](x) [b](y) => go"]),
        ("id,text,value,label\n1,a b,a,x\n1,a b,b,y\n2,a b,b,x\n", ["[a](x) [b](y)", "a [b](x)"]),
        ("id,text,value,label\n1,a b,a,x\n2,a b,b,y\n", ["[a](x) [b](y)"]),
        ("text,start,end,label\na b,0,1,x\na b,0,1,x\nc d,,,O\n", ["[a](x) b"] * 2 + ["c d"]),
        ("text,value,label\na ab a,a,x\na ab a,a,x\n", ["[a](x) ab [a](x)"]),
        ("text,start,end,label\n去北京,1,3,x\n", ["去 [北 京](x)"]),
    ],
)
def test_which_rows_are_one_utterance(file, content, expected):
    assert shown(read_corpus(file(content))) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "[Oslo](from) to [New Ulm](to)",
        '[Oslo](from:OSL) to [New Ulm]{"entity": "to"}',
        "(Oslo)[from] to (New Ulm)[to]",
        "[from : Oslo] to [to : New Ulm]",
        "[from: Oslo] to [to:New Ulm]",
        "<from>Oslo</from> to <to> New Ulm </to>",
        '<ENAMEX TYPE="from">Oslo</ENAMEX> to <ENAMEX TYPE="to">New Ulm</ENAMEX>',
        "<START:from> Oslo <END> to <START:to> New Ulm <END>",
        "{@from=Oslo} to {@to=New Ulm}",
        "[Oslo]<from> to [New Ulm]{to}",
        "{Oslo}(from) to @to{New Ulm}",
        "[[Oslo|from]] to [[New Ulm|to]]",
        '<span class="from">Oslo</span> to <span class="to">New Ulm</span>',
        "{Oslo|from} to {New Ulm|to}",
        "[Oslo|from] to [New Ulm|to]",
    ],
)
def test_markup_in_a_text(records, marked):
    corpus = read_corpus(records("text", (marked,), ("thanks a lot",)))
    assert (shown(corpus), corpus.repairs) == (TRIPS, ())
    beside = records("text,annotated,intent", (TRIP, marked, "go"), ("to do", None, "go"))
    assert shown(read_corpus(beside)) == [f"{TRIPS[0]} => go"]


@pytest.mark.parametrize(
    "marked", ["[Bank of [Ulm](city)](org)", "<org>Bank of <city>Ulm</city></org>"]
)
def test_nested_markup(records, marked):
    assert shown(read_corpus(records("text", (marked,)))) == ["[Bank of [Ulm](city)](org)"]


@pytest.mark.parametrize(
    "text", ["see [this](https://a.org/b)", "so <b>very</b> good", "call f[n](x)", "at [10:30] ok"]
)
def test_what_is_no_markup_of_spans(records, text):
    corpus = read_corpus(records("text,intent", (text, "say")))
    assert (corpus.utterances[0].text, corpus.utterances[0].spans, corpus.repairs) == (text, (), ())


@pytest.mark.parametrize(
    ("content", "detail"),
    [
        ("text,intent,city,note\nto Oslo,go,Oslo,fine\nthank you,bye,,\n", "'city'"),
        ("text,intent,slots\nto Oslo,go,city~Oslo\n", "'slots'"),
        ("text,intent,start1,end1,type1\nto Oslo,go,3,7,city\n", "'type1'"),
        ("text,intent\nto/O Oslo/B-city,go\n", "Oslo/B-city"),
    ],
)
def test_spans_in_a_shape_that_is_not_read_are_a_repair(file, content, detail):
    assert [repair.detail for repair in read_corpus(file(content)).repairs] == [detail]


def test_a_marked_text_is_a_prediction_unless_another_field_is(file):
    reference = file("text,intent\n[a](x) [b](y),go\n", "reference.csv")
    marked = file("text,intent\n[a](x) [b](x),stay\n", "marked.csv")
    assert json.loads(called("score", reference, marked, "--json"))["f1"] == 50
    with pytest.raises(SlotgaugeError):
        called("score", reference, file("text,pred_intent\n[a](x) [b](y),go\n", "copied.csv"))


def test_the_elements_of_xml_are_no_spans(file):
    with pytest.raises(SlotgaugeError, match="XML"):
        read_corpus(file('<?xml version="1.0"?>\n<doc>\n<title>a b</title>\n</doc>\n'))


def test_markup_beside_listed_spans_is_a_repair(file):
    corpus = read_corpus(file(json.dumps({"text": "a [b](y)", "label": [[0, 1, "x"]]})))
    assert repairs_by_line(corpus) == [(1, "markup of a span, read as words")]
