"""Spans that nest, cross, share their words or have a gap or a value are read and written whole."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import lines, table
from slotgauge import SlotgaugeError, Span, Utterance, read_corpus
from slotgauge._io.limits import MAX_SPANS_ON_A_WORD
from slotgauge._io.writing.checked import write
from slotgauge._model.spans import inner_spans
from support import any_spans, called, said

WORDS = ["Bank", "of", "New", "York"]
NESTED = said("[Bank of [New York](city)](org)")
OUTER, INNER = ["B-org", "I-org", "I-org", "I-org"], ["O", "O", "B-city", "I-city"]
ROWS = list(zip(WORDS, OUTER, INNER, strict=True))
LAYERS = "".join("\t".join(row) + "\n" for row in ROWS)
TEXT = "Bank of New York"
REGIONS = [{"start": 0, "end": 16, "labels": ["org"]}, {"start": 8, "end": 16, "labels": ["city"]}]
READERS = {
    "characters": (lines([{"text": TEXT, "label": [[8, 16, "city"], [0, 16, "org"]]}]), {}),
    "words": (lines([{"tokens": WORDS, "spans": [[2, 4, "city"], [0, 4, "org"]]}]), {}),
    "words, beside a text": (
        lines([{"text": TEXT, "tokens": WORDS, "spans": [[2, 4, "city"], [0, 4, "org"]]}]),
        {},
    ),
    "characters, beside words": (
        lines([{"text": TEXT, "tokens": WORDS, "spans": [[8, 16, "city"], [0, 16, "org"]]}]),
        {},
    ),
    "spaCy's span group": (
        lines(
            [
                {
                    "text": TEXT,
                    "spans": {
                        "sc": [
                            {"start": s, "end": 16, "label": x}
                            for s, x in [(0, "org"), (8, "city")]
                        ]
                    },
                }
            ]
        ),
        {},
    ),
    "Label Studio": (lines([{"text": TEXT, "label": REGIONS}]), {}),
    "TOP": ("id\tparse\n1\t[IN:A [SL:org Bank of [IN:B [SL:city New York ] ] ] ]\n", {}),
    "columns": (LAYERS, {"columns": "1,2+3"}),
    "columns, to the last": (LAYERS.replace("\n", "\tO\t\n"), {"columns": "1,2+"}),
    "columns, shallower than others": (LAYERS, {"columns": "1,3+2+4"}),
    "columns that name their layers": (f"# columns = 1,2+3\n{LAYERS}", {}),
    "table": (table(["word", "outer", "inner"], ROWS), {"keys": "labels=outer+inner"}),
    "table, by number": (table(["word", "tag", "inner"], ROWS), {"columns": "1,2+3"}),
    "token lists": (lines([{"tokens": WORDS, "a": OUTER, "b": INNER}]), {"keys": "labels=a+b"}),
    "rows": (
        table(["text", "a", "b"], [map(" ".join, (WORDS, OUTER, INNER))]),
        {"columns": "1,2+3"},
    ),
    "CoNLL-U": (
        "".join(
            f"{n}\t{w}" + "\t_" * 7 + f"\ta={a}|b={b}\n" for n, (w, a, b) in enumerate(ROWS, 1)
        ),
        {"keys": "labels=a+b"},
    ),
    "WebAnno": (
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Span|label\n\n1-1\t0-4\tBank\torg[1]\n"
        "1-2\t5-7\tof\torg[1]\n1-3\t8-11\tNew\torg[1]|city[2]\n1-4\t12-16\tYork\torg[1]|city[2]\n",
        {},
    ),
}


def labels(utterances):
    return [(u.words, sorted(map(repr, u.spans))) for u in utterances]


@pytest.mark.parametrize("reader", READERS)
def test_an_inner_span_is_read(file, reader):
    content, options = READERS[reader]
    corpus = read_corpus(file(content), **options)
    assert labels(corpus.utterances) == labels([NESTED])
    assert corpus.utterances[0].tags == OUTER
    assert [repair.kind for repair in corpus.repairs] in ([], ["intent inside a slot, left out"])


def test_layers_are_never_guessed_and_the_advice_takes_them_all(file):
    deeper = LAYERS.replace("\n", "\tO\n").replace(
        "York\tI-org\tI-city\tO", "York\tI-org\tI-city\tB-x"
    )
    folder = file(LAYERS, "in/a.tsv").parent
    file(deeper, "in/b.tsv")
    with pytest.raises(SlotgaugeError, match=r"--columns 1,2\+ takes them all"):
        read_corpus(folder)
    assert [len(u.spans) for u in read_corpus(folder, columns="1,2+").utterances] == [2, 3]
    [repair] = read_corpus(folder, columns="1,2+3").repairs
    assert (repair.kind, repair.detail) == ("labels that were not used", "column 4")


def test_a_gap_is_read_and_one_of_white_space_is_none(file):
    file("left and right\nlung", "a.txt")
    standoff = "T1\tx 0 4;15 19\tleft lung\nT2\tx 9 14;15 19\tright lung\n"
    assert read_corpus(file(standoff, "a.ann")).utterances[0].spans == (
        Span(0, 4, "x", gaps=[(1, 3)]),
        Span(2, 4, "x"),
    )
    tokens = [{"surface": word} for word in WORDS]
    slurp = lines([{"tokens": tokens, "entities": [{"span": [3, 0], "type": "x"}]}])
    assert read_corpus(file(slurp)).utterances[0].spans == (Span(0, 4, "x", gaps=[(1, 3)]),)


def test_a_value_is_kept_unless_it_only_repeats_the_words(file):
    nlu = (
        "nlu:\n- intent: a\n  examples: |\n    - [NYC](city:New York) "
        '[Ur]{"entity": "city", "value": "Ur"} [two][{"entity": "n", "value": 2}, {"entity": "x"}]'
    )
    spans = read_corpus(file(nlu)).utterances[0].spans
    assert [(span.slot, span.value) for span in spans] == [
        ("city", "New York"),
        ("city", None),
        ("n", "2"),
        ("x", None),
    ]


@pytest.mark.parametrize(
    ("labelled", "value"),
    [
        ({"spans": [[2, 4, "city"]], "span_values": {"2-4": "NYC"}}, "NYC"),
        ({"spans": [{"start": 2, "end": 4, "label": "x", "value": {"to": True}}]}, '{"to": true}'),
        ({"spans": [[2, 4, "x"], {"start": 2, "end": 4, "label": "x", "value": "NYC"}]}, "NYC"),
    ],
)
def test_a_value_is_kept_in_any_shape(file, labelled, value):
    [utterance] = read_corpus(file(lines([{"tokens": WORDS, **labelled}]))).utterances
    assert [span.value for span in utterance.spans] == [value]


def test_whether_a_span_includes_its_end_is_never_guessed(file):
    content = lines([{"tokens": WORDS, "ner": [[0, 3, "org"], [0, 0, "x"]]}])
    with pytest.raises(SlotgaugeError, match=r"--keys offsets=words\+end"):
        read_corpus(file(content))
    [utterance] = read_corpus(file(content), keys="offsets=words+end").utterances
    assert utterance.spans == (Span(0, 4, "org"), Span(0, 1, "x"))


def test_an_empty_list_of_spans_does_not_hide_tags(file):
    records = [{"tokens": ["a"], "tags": tags, "entities": []} for tags in ([], ["B-x"])]
    assert [str(u) for u in read_corpus(file(lines(records))).utterances] == ["[a](x)"]


def test_a_long_text_is_not_cut_inside_any_span(file):
    text = "Go on. " * 60 + "See Aa. Bb now. " + "Go on. " * 3
    start = text.index("Aa")
    spans = [[start, start + 2, "a"], [start + 1, start + 6, "b"], [0, 2, "c"]]
    corpus = read_corpus(file(lines([{"text": text, "label": spans}])))
    [crossed] = [utterance for utterance in corpus.utterances if "Bb" in utterance.words]
    assert crossed.spans == (Span(1, 3, "a"), Span(2, 5, "b"))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"tokens": WORDS, "spans": [[8, 16, "city"]]}, "does not fit"),
        (
            {"tokens": WORDS, "spans": [{"start": 0, "end": 2, "label": "x", "text": "York"}]},
            "words 0 to 2 are not 'York'",
        ),
        (
            {"tokens": WORDS, "spans": [{"start": 1, "end": 3, "label": "x", "gaps": [[0, 1]]}]},
            "does not fit",
        ),
        (
            {"text": "a", "label": [[0, 1, f"x{n}"] for n in range(MAX_SPANS_ON_A_WORD + 1)]},
            "more spans overlap than the limit",
        ),
    ],
)
def test_spans_that_cannot_be_are_refused(file, record, cause):
    with pytest.raises(SlotgaugeError, match=f":2: .*{cause}"):
        read_corpus(file("\n" + json.dumps(record)))


@st.composite
def utterances(draw, with_gaps):
    words = ("go", "a-b", "#", "東", "U.S.", "I")
    spans = [span for span in draw(any_spans(len(words))) if with_gaps or not span.gaps]
    if spans:
        spans[-1] = spans[-1]._replace(value=draw(st.sampled_from([None, 'the "one"'])))
    return Utterance(words, tuple(spans), "ask")


@pytest.mark.parametrize("format", ["jsonl", "spans", "parquet", "columns"])
@settings(max_examples=30)
@given(data=st.data())
def test_every_span_that_is_written_is_read_back(format, data):
    written = data.draw(st.lists(utterances(with_gaps=format != "columns"), min_size=1, max_size=3))
    with tempfile.TemporaryDirectory() as folder:
        write(written, Path(folder, "out"), format)
        corpus = read_corpus(Path(folder, "out"))
    assert (labels(corpus.utterances), corpus.repairs) == (labels(written), ())
    assert labels(read_corpus(written).utterances) == labels(written)


@pytest.mark.parametrize(
    ("spans", "name"),
    [
        (NESTED.spans, "out.yml"),
        (NESTED.spans, "out"),
        ([Span(0, 4, "x", gaps=[(1, 3)])], "out.conll"),
        ([Span(2, 4, "city", value="NYC")], "out"),
    ],
)
def test_a_format_that_cannot_hold_the_spans_needs_flatten(tmp_path, spans, name):
    utterance, out = Utterance(tuple(WORDS), tuple(spans), "ask"), tmp_path / name
    write([utterance], tmp_path / "in.jsonl")
    with pytest.raises(SlotgaugeError, match=r"cannot hold the spans .* --flatten"):
        called("convert", tmp_path / "in.jsonl", out)
    assert not out.exists()
    called("convert", tmp_path / "in.jsonl", out, "--flatten")
    assert read_corpus(out).utterances[0].tags == utterance.tags


def test_rasa_holds_values_and_two_slots_on_the_same_words(tmp_path):
    spans = (Span(0, 1, "a", value="B"), Span(2, 4, "b"), Span(2, 4, "c", value="NYC"))
    write([utterance := Utterance(tuple(WORDS), spans, "ask")], tmp_path / "nlu.yml")
    assert labels(read_corpus(tmp_path / "nlu.yml").utterances) == labels([utterance])


@pytest.mark.parametrize("name", ["in.jsonl", "in.conll"])
def test_split_keeps_every_span(tmp_path, name):
    corpus = [said(f"w{n} [a{n} [b{n}](city)](org) c{n}") for n in range(30)]
    write(corpus, tmp_path / name)
    called("split", tmp_path / name, "--out", tmp_path / "out")
    parts = read_corpus(tmp_path / "out").utterances
    assert sorted(labels(parts)) == sorted(labels(corpus))
    assert {Path(u.origin.file).suffix for u in parts} == {Path(name).suffix}


@pytest.mark.parametrize(
    ("path", "columns", "sentences", "spans", "inner"),
    [
        ("litbank/tsv", "1,2+", 8562, 13912, 2143),
        ("danplus", "1,2+3", 5512, 5110, 216),
        ("genia", None, 3497, 9833, 1047),
        ("germeval2014", "2,3+4", 7300, 9579, 724),
    ],
)
def test_real_corpora_have_their_published_counts(
    shared, tmp_path, path, columns, sentences, spans, inner
):
    found = read_corpus(shared / "nested" / path, columns=columns).utterances
    assert len(found) == sentences
    assert sum(len(utterance.spans) for utterance in found) == spans
    assert sum(len(inner_spans(utterance.spans)) for utterance in found) == inner
    sample = found[::10]
    write(sample, tmp_path / "spans.jsonl", "spans")
    assert read_corpus(tmp_path / "spans.jsonl").utterances == sample
