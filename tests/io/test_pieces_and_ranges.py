"""Rows that are no words: a tokeniser's pieces, and CoNLL-U's ranges."""

import json

import pytest

from slotgauge import read_corpus
from support import called, repairs_by_line, shown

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
    assert repairs_by_line(corpus) == [(1, "tag on a row that is no word, left out")]
