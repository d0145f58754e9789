"""Files with missing or mistyped tags, stray lines, or spaces in their words."""

from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.spans import Span
from support import repairs_by_line, shown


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
        "1\tto{0}\tner=O\n2\tOslo{0}\tner=B-x\n\n1\tin{0}\t_".format("\t_" * 7),
    ],
)
def test_an_unannotated_utterance_is_left_out(file, content):
    corpus = read_corpus(file(content))
    assert shown(corpus) == ["to [Oslo](x)"]
    assert repairs_by_line(corpus) == [(4, "utterance with no tags, left out")]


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
    assert repairs_by_line(corpus) == [(2, "word with a space in it")]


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
    assert repairs_by_line(corpus) == [(1, "mistyped tag, mended"), (3, "mistyped tag, mended")]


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
    mended = [line for line, kind in repairs_by_line(corpus) if kind == "mistyped tag, mended"]
    assert mended == [13481, 31219, 32781, 41133, 41135, 41136, 41528]
