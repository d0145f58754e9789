"""Whatever looks like a label in columns or a table is used, or is a repair, or is refused."""

import csv
import io
import json
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.spans import Span
from support import called


def shown(corpus):
    return [f"{u} => {u.intent}" if u.intent else str(u) for u in corpus.utterances]


def kinds(corpus):
    return [(repair.line, repair.kind) for repair in corpus.repairs]


@pytest.fixture(params=["csv", "jsonl", "parquet"])
def records(request, file, tmp_path):
    """Write a header and rows in each container."""

    def write(header, *rows):
        listed = [dict(zip(header.split(","), row, strict=True)) for row in rows]
        if request.param == "parquet":
            pq.write_table(pa.Table.from_pylist(listed), tmp_path / "corpus.parquet")
            return tmp_path / "corpus.parquet"
        csv.writer(text := io.StringIO()).writerows([header.split(","), *rows])
        return file(
            text.getvalue() if request.param == "csv" else "\n".join(map(json.dumps, listed))
        )

    return write


@pytest.mark.parametrize(
    "names",
    [
        "intent_1,intent_2",
        "intent,intent2",
        "Intent 1,Intent 2",
        "primary_intent,secondary_intent",
        "intent,secondIntent",
        "intent,other_intents",
    ],
)
def test_a_second_intent_is_joined_to_the_first(records, names):
    corpus = read_corpus(
        records(f"text,{names}", ("hi book", "hi", "book"), ("hi you", "hi", None))
    )
    assert (shown(corpus), corpus.repairs) == (["hi book => book#hi", "hi you => hi"], ())


@pytest.mark.parametrize(
    "names", ["intent_1,intent_2", "intent,gold_intent", "intent,annotator_b", "intent,label"]
)
def test_two_opinions_on_the_intent_are_refused(records, names):
    path = records(f"text,{names}", ("a b", "x", "x"), ("c d", "y", "x"))
    with pytest.raises(SlotgaugeError, match="all hold intents"):
        read_corpus(path)
    corpus = read_corpus(path, keys=f"intent={names.split(',')[1]}")
    assert shown(corpus) == ["a b => x", "c d => x"]
    assert [repair.kind for repair in corpus.repairs] == ["labels that were not used"]


@pytest.mark.parametrize(
    ("name", "cells", "is_a_repair"),
    [
        ("sub_intent", "pq", True),
        ("previous_intent", "yx", True),
        ("also", "yx", True),
        ("intent_id", "12", False),
        ("gold_intent", "xy", False),
        ("domain", "pq", False),
    ],
)
def test_another_field_beside_the_intent(records, name, cells, is_a_repair):
    corpus = read_corpus(
        records(f"text,intent,{name}", ("a b", "x", cells[0]), ("c d", "y", cells[1]))
    )
    assert (shown(corpus), len(corpus.repairs)) == (["a b => x", "c d => y"], is_a_repair)


@pytest.mark.parametrize(
    "content",
    [
        "# intent = hi\n# intent = book\nto O\nOslo B-city\n",
        "# intent_1: hi\n# intent_2: book\nto O\nOslo B-city\n",
        "#Intent=book#hi\nto O\nOslo B-city\n",
        "word,tag,intent,intent2\nto,O,hi,book\nOslo,B-city,,\n",
        "word,tag,intent\nto,O,\nOslo,B-city,book#hi\n",
    ],
)
def test_several_intents_in_a_file_with_a_word_a_line(file, content):
    assert shown(read_corpus(file(content))) == ["to [Oslo](city) => book#hi"]


def test_a_column_of_intents_with_no_name_is_a_repair(file):
    corpus = read_corpus(file("to fly O\nOslo fly B-city\n\nbye leave O\n"))
    assert kinds(corpus) == [(1, "labels that were not used")]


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
    assert kinds(corpus) == [(1, "markup of a span, read as words")]


PIECES = {
    "BERT's": "[CLS]/O to/O New/B-x Por/I-x ##to/I-x ,/O pl/O ##ease/O [SEP]/O [PAD]/O",
    "X": "to/O New/B-x Por/I-x ##to/X ,/O pl/O ##ease/X",
    "-100": "[CLS]/-100 to/O Ne/B-x ##w/-100 Porto/I-x ,/O please/O [SEP]/-100",
    "repeated tags": "to/O Ne/B-x ##w/B-x Porto/I-x ,/O please/O",
    "O on later pieces": "to/O Ne/B-x ##w/O Por/I-x ##to/O ,/O please/O",
    "BIOES": "to/O New/B-x Por/I-x ##to/E-x ,/O please/O",
    "SentencePiece": "<s>/O ▁to/O ▁New/B-x ▁/I-x Por/I-x to/I-x ,/O ▁pl/O ease/O </s>/O",
    "RoBERTa's": "to/O ĠNew/B-x ĠPor/I-x to/I-x ,/O Ġpl/O ease/O",
    "BPE": "to/O Ne@@/B-x w/I-x Porto/I-x ,/O please/O",
    "special tokens alone": "<s>/O to/O New/B-x Porto/I-x ,/O please/O </s>/O",
}


def in_each_format(words, tags):
    pairs = list(zip(words, tags, strict=True))
    yield "".join(f"{word} {tag}\n" for word, tag in pairs)
    yield "".join(f"{word}\t_\t{tag}\n" for word, tag in pairs)
    yield "token\tlabel\n" + "".join(f"{word}\t{tag}\n" for word, tag in pairs)
    yield json.dumps({"tokens": words, "tags": tags})


def tokens_and_tags(text):
    return zip(*(item.rsplit("/", 1) for item in text.split()), strict=True)


@pytest.mark.parametrize("case", PIECES)
def test_pieces_are_joined(file, case):
    for content in in_each_format(*tokens_and_tags(PIECES[case])):
        corpus = read_corpus(file(content))
        assert shown(corpus) == ["to [New Porto](x) , please"]
        assert [repair.kind for repair in corpus.repairs] == ["a tokeniser's pieces, read as words"]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ("<s>/O ĠS/B-x Ã¨/I-x te/I-x </s>/O", "[Sète](x)"),
        ("서/B-x ##울/I-x ##에/O 가/O", "[서울](x) 에 가"),
        ("▁去/O 北京/B-x 上海/B-x 市/I-x", "去 [北京](x) [上海市](x)"),
        ("Por/B-x ##to/E-x Ulm/S-x", "[Porto](x) [Ulm](x)"),
        ("so/O hot/O !/O ##summer/O #Ulm/B-x", "so hot ! ##summer [#Ulm](x)"),
        ("ma'/O Ġanni/B-x", "ma' [Ġanni](x)"),
    ],
)
def test_pieces_keep_their_spans(file, pieces, expected):
    for content in in_each_format(*tokens_and_tags(pieces)):
        assert shown(read_corpus(file(content))) == [expected]


def test_numbered_pieces(file):
    path = file(json.dumps({"tokens": ["[CLS]", "Por", "##to"], "labels": [-100, 1, -100]}))
    assert shown(read_corpus(path, labels="O,B-x")) == ["[Porto](x)"]


def test_a_prediction_in_pieces_is_scored_by_words(file):
    paths = file("to O\nPorto B-x\n", "a.conll"), file("to O\nPor B-x\n##to B-y\n", "b.conll")
    assert json.loads(called("score", *paths, "--json"))["f1"] == 100


def numbered(template, rows):
    return "".join(template.format(*row.split("/")) + "\n" for row in rows.split())


@pytest.mark.parametrize(
    "template",
    ["{}\t{}" + "\t_" * 7 + "\tner={}", "{}\t{}\t{}", "{} {} _ {}", "{}\t{}" + "\t_" * 8 + "\t{}"],
)
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1/to/O 2-3/del/S-x 2/de/_ 3/el/_", "to [de el](x)"),
        ("1/la/B-x 2-3/del/I-x 2/de/_ 3/el/_ 4/Sol/E-x 5/y/O", "[la de el Sol](x) y"),
        ("1-2/del/B-x 1/de/O 2/el/O 3/Sol/I-x", "[de el Sol](x)"),
        ("1-2/del/O 1/de/_ 2/el/_ 3/Sol/B-x", "de el [Sol](x)"),
        ("1-2/del/_ 1/de/O 2/el/B-x 2.1/is/_ 3/Sol/I-x", "de [el Sol](x)"),
        ("1-2/del/B-x 1/de/O 2/el/B-x", "de [el](x)"),
    ],
)
def test_a_range_is_no_word_and_its_tag_is_used(file, template, rows, expected):
    corpus = read_corpus(file(numbered(template, rows)))
    assert (shown(corpus), corpus.repairs) == ([expected], ())


def test_a_range_under_a_header(file):
    content = "n,form,ner\n" + numbered("{},{},{}", "1-2/del/B-x 1/de/_ 2/el/_ 3/y/O")
    assert shown(read_corpus(file(content))) == ["[de el](x) y"]


def test_the_words_of_a_range_may_lack_their_last_cell(file):
    corpus = read_corpus(file("1-2 del B-x\n1 de\n2 el\n3 y O\n4 no O\n"))
    assert shown(corpus) == ["[de el](x) y no"]


def test_a_ranges_tag_that_its_words_contradict_is_a_repair(file):
    corpus = read_corpus(file(numbered("{} {} {}", "1-2/del/B-y 1/de/O 2/el/B-x")))
    assert kinds(corpus) == [(1, "tag on a row that is no word, left out")]


@pytest.mark.parametrize("outside", ["NoLabel", "NONE", "Other", "no_entity", "0", "_", "-", ""])
def test_another_name_for_outside(file, outside):
    corpus = read_corpus(file(f"to\t{outside}\nOslo\tB-x\n\nbye\t{outside}\n"))
    assert (shown(corpus), corpus.repairs) == (["to [Oslo](x)", "bye"], ())


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"to\tO\nOslo\tB-x\n\nin\t{blank}\nRome\t{blank}\n"
            for blank in ("_", "-", "", "?", "-1")
        ),
        "to O\nOslo B-x\n\nin\nRome\n",
        "1 to P O\n2 Oslo N B-x\n\n1 in P\n2 Rome N\n",
        "id,word,tag\n1,to,O\n1,Oslo,B-x\n2,in,\n2,Rome,\n",
        "text,tags\nto Oslo,O B-x\n\nin Rome,\n",
        "text,tags\nto Oslo,O B-x\n\nin Rome,_ _\n",
        "to:O Oslo:B-x\n\n\nin:_ Rome:_\n",
        "BOS to Oslo EOS\tO O B-x O\n\n\nBOS in Rome EOS\t_ _ _ _\n",
        numbered("{}\t{}" + "\t_" * 7 + "\t{}", "1/to/ner=O 2/Oslo/ner=B-x")
        + "\n1\tin"
        + "\t_" * 8,
    ],
)
def test_an_unannotated_utterance_is_left_out(file, content):
    corpus = read_corpus(file(content))
    assert shown(corpus) == ["to [Oslo](x)"]
    assert kinds(corpus) == [(4, "utterance with no tags, left out")]


@pytest.mark.parametrize(
    "content",
    [
        "to P O\nNew Ulm N B-x\nnow N O\n",
        "1 to _ O\n2 New Ulm _ B-x\n3 now _ O\n",
        "to IN B-PP O\nNew Ulm NNP B-NP B-x\nnow RB B-ADVP O\n",
        "O to\nB-x New Ulm\nO now\n",
    ],
)
def test_a_word_with_a_space(file, content):
    corpus = read_corpus(file(content))
    assert corpus.utterances[0].words == ("to", "New Ulm", "now")
    assert kinds(corpus) == [(2, "word with a space in it")]


@pytest.mark.parametrize(
    "comment", ["# text = a word", "# text: word, tag", "# word and tag", "# id, word, tag"]
)
def test_a_comment_is_no_header(file, comment):
    path = file(f"{comment}\n1\tto\tO\tO\n2\tOslo\tB-x\tB-y\n")
    assert shown(read_corpus(path, columns="2,3")) == ["to [Oslo](x)"]


@pytest.mark.parametrize(
    "tag", ["B.x", "B:x", "B x", "B–x", "B--x", "\u200cB-x", "B-x\u200f", "\u0412-x", "B\xad-x"]
)
def test_a_mistyped_tag_is_mended(file, tag):
    corpus = read_corpus(file(f"a\t{tag}\nb\tI-x\nc\tO\u200b\nd\tO\n"))
    assert shown(corpus) == ["[a b](x) c d"]
    assert kinds(corpus) == [(1, "mistyped tag, mended"), (3, "mistyped tag, mended")]


def test_every_malformed_tag_is_named_at_once(file):
    tags = ["B-x", "O", "B.y", "Bx", "I", "B-B-x", "x", "_", "O-x", "B-"] + ["B-x"] * 9
    with pytest.raises(SlotgaugeError) as refusal:
        read_corpus(file("".join(f"a\t{tag}\n" for tag in tags * 5)))
    message = str(refusal.value)
    named = [int(line.split(":")[1]) for line in message.splitlines()[:-1]]
    named += map(int, message.rpartition("lines ")[2].strip(".").split(","))
    assert named == [19 * copy + line for copy in range(5) for line in range(3, 11)]


@pytest.mark.parametrize(
    "content",
    [
        "a\t{}\nb\t\u200cB-y\nc\tO\n",
        "1-2\tab\t_\n1\ta\t{}\n2\tb\tB-y\n3\tc\tO\n",
        "a a N {}\nb N B-y\nc N O\n",
        "word,tag\na,{}\nb,B-y\nc,\n",
    ],
)
def test_a_mended_file_takes_a_correction(file, content):
    corpus = read_corpus(path := file(content.format("B-x")))
    fixed = replace(corpus.utterances[0], spans=(Span(0, 1, "y"), Span(1, 2, "y")))
    [rewrite] = rewrites({"path": str(path)}, corpus, Corpus((fixed,)))
    assert rewrite.contents.decode() == content.format("B-y")


@pytest.mark.parametrize(
    "content",
    [
        "1 to O\n\n2 Oslo B-x\n\n1 a O\n\n1 b O\n",
        "1 to O\nn/a Oslo B-x\n\n1 a O\n\n1 b O\n\n1 c O\n2 d O\n",
        "word,tag,label\nto,IN,O\nOslo,NNP,B-x\n",
        '"BOS to Oslo EOS"\tO O B-x O\n"BOS a , b EOS"\tO O O O O\n',
    ],
    ids=["a stray blank line", "a damaged number", "parts of speech under tag", "quoted cells"],
)
def test_a_file_as_a_spreadsheet_leaves_it(file, content):
    assert shown(read_corpus(file(content)))[0] == "to [Oslo](x)"


@pytest.mark.parametrize(("kept", "comment"), [(1, '# span_values = {"0-1": "A"}\n'), (0, "")])
def test_a_canonical_value_goes_with_its_span(file, kept, comment):
    corpus = read_corpus(path := file('# span_values = {"0-1": "A", "1-2": "B"}\na B-x\nb B-y\n'))
    fixed = replace(corpus.utterances[0], spans=corpus.utterances[0].spans[:kept])
    [rewrite] = rewrites({"path": str(path)}, corpus, Corpus((fixed,)))
    assert rewrite.contents.decode() == f"{comment}a {'B-x' if kept else 'O'}\nb O\n"


@pytest.mark.parametrize(
    ("text", "offsets"),
    [("New\nUlm", "0 3;4 7"), ("New \r\n Ulm", "0 3;7 10"), ("New\r\nUlm", "0 3;4 7")],
)
def test_a_brat_span_over_a_line_end_is_one(file, text, offsets):
    file(text, "a.txt")
    corpus = read_corpus(file(f"T1\tcity {offsets}\tNew Ulm\n", "a.ann"))
    assert (shown(corpus), corpus.repairs) == (["[New Ulm](city)"], ())


def test_a_markdown_fence_is_no_row(file):
    corpus = read_corpus(file("```csv\ntext,intent\nto Oslo,go\n```\n"))
    assert (shown(corpus), corpus.repairs) == (["to Oslo => go"], ())


def test_persian_atis_is_read_with_its_mistyped_tags(shared):
    corpus = read_corpus(shared / "corrected/persian-atis/train.original.conll")
    mended = [line for line, kind in kinds(corpus) if kind == "mistyped tag, mended"]
    assert mended == [13481, 31219, 32781, 41133, 41135, 41136, 41528]
