"""Labels and texts are compared in one form, and written as their files spell them."""

import json
import sys
import unicodedata
from dataclasses import replace

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from slotgauge import Corpus, read_corpus
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.corpus import Utterance
from slotgauge._model.normal_form import composed, normal_label
from slotgauge._model.spans import Span
from slotgauge._results import stored_corpus
from slotgauge._review.blanks import Blanks
from slotgauge._review.questions import Question, Target
from slotgauge._review.sheets.row_keys import RowKeys, as_a_cell
from support import called


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def record(form, *labelled):
    text = form("réserve à Sète ou à 서울")
    starts = [text.index(form(words)) for words, _ in labelled]
    spans = [
        [start, start + len(form(words)), form(slot)]
        for start, (words, slot) in zip(starts, labelled, strict=True)
    ]
    fields = {"id": form("é1"), "text": text, "label": spans, "intent": form("réserver")}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def columns(form, last="B-étape"):
    lines = f"réserve O\nà O\nSète B-cité\nou O\nà O\n서울 {last}\n"
    return form(f"# id = é1\n# intent = réserver\n{lines}")


BOTH = (("Sète", "cité"), ("서울", "étape"))
FILES = {"spans": lambda form: record(form, *BOTH), "columns": columns}


@pytest.mark.parametrize("format", FILES)
def test_both_forms_read_the_same(file, format):
    [one], [other] = (
        read_corpus(file(FILES[format](f))).utterances for f in (composed, decomposed)
    )
    assert (one, one.text, one.id) == (other, other.text, other.id)
    assert str(other) == "réserve à [Sète](cité) ou à [서울](étape)"


@pytest.mark.parametrize("forms", [(composed, decomposed), (decomposed, composed)])
@pytest.mark.parametrize("format", FILES)
def test_a_prediction_in_the_other_form_is_right(file, format, forms):
    paths = file(columns(forms[0]), "ref.conll"), file(FILES[format](forms[1]), "system.txt")
    assert json.loads(called("score", *paths, "--json"))["f1"] == 100


def test_a_span_goes_on_through_another_spelling_of_its_slot(file):
    corpus = read_corpus(file(f"a B-cité\nb I-{decomposed('cité')}\n"))
    assert (str(corpus.utterances[0]), corpus.repairs) == ("[a b](cité)", ())


@pytest.mark.parametrize("mark", "\u200b\u200c\u200e\u2060\ufeff\xad\ufe0f\xa0\x7f")
def test_an_invisible_character_makes_no_second_label(file, mark):
    records = [{"text": "a", "label": [[0, 1, f"x{m}"]], "intent": f"{m}go"} for m in ("", mark)]
    corpus = read_corpus(file("\n".join(map(json.dumps, records))))
    assert [(str(u), u.intent) for u in corpus.utterances] == [("[a](x)", "go")] * 2
    assert [repair.line for repair in corpus.repairs] == [2, 2]


def test_a_joiner_that_persian_spelling_needs_is_no_repair(file):
    joined, parted = "ثبتنام", "ثبت\u200cنام"
    corpus = read_corpus(file(f"text,intent\na b,{joined}\nc d,{parted}\n"))
    assert ({u.intent for u in corpus.utterances}, corpus.repairs) == ({joined}, ())
    assert [u.intent for u in corpus.as_written().utterances] == [joined, parted]


def test_every_character_that_unicode_calls_ignorable_is_left_out():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    ignorable = "".join(regex.findall(r"\p{Default_Ignorable_Code_Point}", every))
    assert normal_label(f"a{ignorable}b") == "ab"


@given(st.lists(st.text("e\u0301\u0323é\u1100\u1161神", min_size=1), min_size=1), st.booleans())
def test_the_normal_form_can_be_undone(words, has_spaces):
    text = (" " if has_spaces else "").join(words)
    written = Utterance(tuple(words), (Span(0, 1, words[0]),), text=text)
    normal = written.in_normal_form()
    assert [normal.text[start:end] for start, end in normal.offsets] == list(map(composed, words))
    assert (normal.as_written(), normal.as_written().text) == (written, text)


def test_convert_keeps_the_text_as_written(file, tmp_path):
    given = record(decomposed, *BOTH)
    called("convert", file(given), tmp_path / "out.jsonl", "--to", "spans")
    written = json.loads((tmp_path / "out.jsonl").read_text())
    assert written["text"] == json.loads(given)["text"]
    assert read_corpus(tmp_path / "out.jsonl").utterances == read_corpus(file(given)).utterances


@pytest.mark.parametrize("was_stored_as_written", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (columns(decomposed), columns(decomposed, "B-cité")),
        (record(decomposed, *BOTH), record(decomposed, BOTH[0], ("서울", "cité"))),
    ],
)
def test_a_correction_changes_nothing_else(file, before, after, was_stored_as_written):
    corpus = read_corpus(path := file(before))
    corpus = corpus.as_written() if was_stored_as_written else corpus
    [utterance] = corpus.utterances
    first, second = utterance.spans
    fixed = replace(utterance, spans=(first, second._replace(slot=first.slot)))
    [rewrite] = rewrites({"path": str(path)}, corpus, Corpus((fixed,)))
    assert rewrite.contents.decode() == after


def test_a_sheet_made_from_the_text_as_written_applies(file, tmp_path):
    corpus = read_corpus(file("# split = test\n" + columns(decomposed)))
    earlier = corpus.as_written()
    key = RowKeys(Blanks(earlier)).key(Question(Target(0), ""))
    cells = {"key": key, "utterance": as_a_cell(earlier.utterances[0])}
    stored_corpus.save(corpus, tmp_path / "corpus.json")
    stored = stored_corpus.load(tmp_path / "corpus.json")
    assert RowKeys(Blanks(stored)).subject(cells)[:2] == (Target(0), corpus.utterances[0])
