"""Raw text is tokenised without its labels, and every repair is counted and located."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgauge import read_corpus
from slotgauge._io.decoding.text import LONG_TEXT, tokenise
from slotgauge._results import stored_corpus


def doccano(text, *spans):
    return "\n" + json.dumps({"text": text, "label": spans})


@pytest.mark.parametrize(
    ("content", "expected", "kind", "line"),
    [
        ("a B-x\nb O\nc I-y\n", "[a](x) b [c](y)", "span opened by I-", 3),
        ("a S-x\nb B-y\nc O\n", "[a](x) [b](y) c", "span never closed", 2),
        ("a\tO\n\tO\nc\tB-x\n", "a [c](x)", "empty word", 1),
        (doccano("Oslos bus", [0, 4, "x"]), "[Oslo](x) s bus", "span that cuts a word", 2),
        (
            doccano("to Oslo now", [2, 8, "x"]),
            "to [Oslo](x) now",
            "span with a space at its edge",
            2,
        ),
        (
            doccano("a b c", [0, 1, "x"], [0, 1, "x"]),
            "[a](x) b c",
            "span given twice, counted once",
            2,
        ),
        (doccano("a b", [1, 2, "x"]), "a b", "span with no word", 2),
        (b"a O\n\xed\xa0\xbc\xed\xbd\x95 B-x\n", "a [🍕](x)", "surrogate characters", 1),
        ("Title\nword,tag\na,B-x\n", "[a](x)", "line above the header, left out", 1),
    ],
)
def test_a_repair(file, content, expected, kind, line):
    path = file(content)
    corpus = read_corpus(path)
    assert [str(utterance) for utterance in corpus.utterances] == [expected]
    assert [repair[:3] for repair in corpus.repairs] == [(kind, str(path), line)]


def test_iob1_is_no_repair(file):
    corpus = read_corpus(file("a I-x\nb B-x\nc O\n"))
    assert (str(corpus.utterances[0]), corpus.repairs) == ("[a](x) [b](x) c", ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("What's $5.50, U.S.?", "What ' s $ 5 . 50 , U . S . ?"),
        ("午前5時にTVをオン", "午 前 5 時 に TV を オ ン"),
        ("हिन्दी में", "हिन्दी में"),
        ("cafe\u0301 👍🏽!", "cafe\u0301 👍🏽 !"),
    ],
)
def test_tokenising(text, words):
    assert tokenise(text) == words.split()


@given(st.text())
def test_tokenising_loses_only_whitespace(text):
    assert "".join("".join(tokenise(text)).split()) == "".join(text.split())


def test_massives_brackets_do_not_give_word_boundaries_away(file):
    record = {"utt": "今週はTVshow", "annot_utt": "[date : 今週] は TV show"}
    assert str(read_corpus(file(json.dumps(record))).utterances[0]) == "[今 週](date) は TVshow"


def test_a_long_document_is_split_into_sentences_but_never_inside_a_span(file):
    sentence = "Dr. Who met Yahoo! Labs today. "
    spans = [[n * len(sentence) + 12, n * len(sentence) + 23, "org"] for n in range(LONG_TEXT)]
    utterances = read_corpus(file(doccano(sentence * LONG_TEXT, *spans))).utterances
    assert [str(u) for u in utterances] == ["Dr . Who met [Yahoo ! Labs](org) today ."] * LONG_TEXT


def test_a_mended_corpus_can_be_stored(file, tmp_path):
    corpus = read_corpus(file(doccano("a \ud83d b", [1, 3, "x"])))
    stored_corpus.save(corpus, tmp_path / "corpus.json")
    assert stored_corpus.load(tmp_path / "corpus.json") == corpus
    assert type(corpus.utterances[0].spans[0].start) is int
