"""A correction to any span reaches the user's file, and leaves the other spans as they were."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import lines, table
from slotgauge import Corpus, SlotgaugeError, Span, Utterance, read_corpus
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.spans import tags_of
from support import any_spans, said

WORDS = ("a", "b", "c", "d", "e")
TEXT, DEPTH = " ".join(WORDS), 5


def in_characters(span):
    return span.mapped(lambda start, end: (2 * start, 2 * end - 1))


def objects(spans):
    return [{"start": s.start, "end": s.end, "label": s.slot, "gaps": s.gaps} for s in spans]


def layers(spans):
    """Each span has a layer to itself."""
    return [tags_of(spans[n : n + 1], len(WORDS)) for n in range(DEPTH)]


def regions(spans):
    by_extent = {}
    for start, end, slot in map(in_characters, spans):
        by_extent.setdefault((start, end), []).append(slot)
    return [{"start": start, "end": end, "labels": its} for (start, end), its in by_extent.items()]


def standoff(spans):
    return "".join(
        f"T{n}\t{span.slot} {';'.join(f'{a} {b}' for a, b in in_characters(span).pieces)}\n"
        for n, span in enumerate(spans)
    )


# For each format: its file's name, its content given the spans, and how to read it.
WITH_GAPS = {
    "brat": ("a.ann", standoff, {}),
    "characters": (
        "a.jsonl",
        lambda s: lines([{"text": TEXT, "spans": objects(map(in_characters, s))}]),
        {},
    ),
    "words": ("a.jsonl", lambda s: lines([{"tokens": WORDS, "word_spans": objects(s)}]), {}),
}
WITHOUT_GAPS = {
    "GLiNER": (
        "a.json",
        lambda s: lines([{"tokenized_text": WORDS, "ner": [[a, b - 1, x] for a, b, x in s]}]),
        {},
    ),
    "Label Studio": ("a.json", lambda s: lines([{"text": TEXT, "label": regions(s)}]), {}),
    "columns": (
        "a.tsv",
        lambda s: "".join("\t".join(row) + "\n" for row in zip(WORDS, *layers(s), strict=True)),
        {"columns": "1,2+"},
    ),
    "table": (
        "a.csv",
        lambda s: table(["word", *"vwxyz"], zip(WORDS, *layers(s), strict=True)),
        {"keys": "labels=v+w+x+y+z"},
    ),
    "token lists": (
        "a.jsonl",
        lambda s: lines([{"tokens": WORDS, **dict(zip("vwxyz", layers(s), strict=True))}]),
        {"keys": "labels=v+w+x+y+z"},
    ),
}


def corrected(path, change, **options):
    corpus = read_corpus(path, **options)
    fixed = Corpus(tuple(map(change, corpus.utterances)))
    for rewrite in rewrites({"path": str(path), **options}, corpus, fixed):
        rewrite.file.path.write_bytes(rewrite.contents)
    return path.read_text()


def to(text):
    return lambda utterance: replace(utterance, spans=said(text).spans)


@pytest.mark.parametrize("format", [*WITH_GAPS, *WITHOUT_GAPS])
@settings(max_examples=25)
@given(old=any_spans(len(WORDS)), new=any_spans(len(WORDS)), kept=st.integers(0, 3))
def test_any_spans_become_any_others(format, old, new, kept):
    name, content, options = (WITH_GAPS | WITHOUT_GAPS)[format]
    if format in WITHOUT_GAPS:
        old, new = ([span for span in spans if not span.gaps] for spans in (old, new))
    old = old or [Span(0, 1, "x")]
    wanted = Utterance(WORDS, tuple(old[:kept] + new)[:DEPTH] or (Span(1, 2, "y"),))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_text(TEXT)
        (path := Path(folder, name)).write_text(content(old))
        corrected(path, lambda _: wanted, **options)
        assert read_corpus(path, **options).utterances == (wanted,)


def test_an_inner_span_keeps_its_name_in_brat(file):
    file("Bank of New\nYork", "a.txt")
    path = file(
        "T7\torg 0 11;12 16\tBank of New York\nT9\tx 8 11\tNew\n#1\tNote T9\tsure?\n", "a.ann"
    )
    assert corrected(path, to("[Bank of [New York](city)](org)")) == (
        "T7\torg 0 11;12 16\tBank of New York\nT9\tcity 8 11;12 16\tNew York\n#1\tNote T9\tsure?\n"
    )


def test_a_span_keeps_its_layer_and_one_with_no_room_is_refused(file):
    path, layered = file("a O B-org\nb B-x I-org\nc O I-org\n"), {"columns": "1,2+3"}
    assert corrected(path, to("[a [b c](y)](org)"), **layered) == (
        "a O B-org\nb B-y I-org\nc I-y I-org\n"
    )
    with pytest.raises(SlotgaugeError, match=r"need 3 layers of tags\. The file has 2"):
        corrected(path, to("[a [b [c](z)](y)](org)"), **layered)


@pytest.mark.parametrize(
    "content",
    [
        "nlu:\n- intent: x\n  examples: |\n    - [a b](org)\n",
        lines([{"utt": "a b", "annot_utt": "[org : a b]"}]),
        "a B-org\nb I-org\n",
    ],
)
def test_a_flat_format_refuses_an_inner_span(file, content):
    with pytest.raises(SlotgaugeError, match=r"overlap.* --out"):
        corrected(file(content), to("[a [b](city)](org)"))


def test_one_of_two_labels_on_the_same_words_is_corrected_in_rasa(file):
    entities = [{"entity": "a", "value": "NYC", "group": "1"}, {"entity": "b"}]
    nlu = "nlu:\n- intent: x\n  examples: |\n    - to [Gotham]{}\n"
    path = file(nlu.format(json.dumps(entities)))
    entities[1]["entity"] = "c"
    assert corrected(path, to("to [[Gotham](c)](a)")) == nlu.format(json.dumps(entities))
    assert corrected(path, to("to [Gotham](a)")) == nlu.format(json.dumps(entities[0]))


def test_a_value_passes_to_no_other_span_and_one_that_cannot_be_written_is_refused(file):
    path = file('# columns = 1,2+3\n# span_values = {"0-1 a": "NYC"}\nGotham\tB-a\tB-b\n')
    assert [span.value for span in read_corpus(path).utterances[0].spans] == ["NYC", None]
    corrected(path, to("[Gotham](b)"))
    assert [span.value for span in read_corpus(path).utterances[0].spans] == [None]
    with pytest.raises(SlotgaugeError, match="the canonical value 'LA' cannot be written"):
        corrected(path, lambda u: replace(u, spans=(Span(0, 1, "b", value="LA"),)))


def test_a_new_value_is_written_into_the_comment_that_has_the_values(file):
    path = file('# span_values = {"0-1": "NYC"}\nGotham\tB-a\n')
    written = corrected(path, lambda u: replace(u, spans=(Span(0, 1, "b", value="LA"),)))
    assert written == '# span_values = {"0-1": "LA"}\nGotham\tB-b\n'
