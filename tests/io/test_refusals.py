"""Bad input is refused with its file, line and cause."""

import gzip
import json
import pickle

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io import limits
from stages import audit
from support import said, slotgauge

RASA = "nlu:\n- intent: a\n  examples: |\n    - fine\n"
REFUSED = {
    "not UTF-8": (b"a O\nh\xf4tel B-x\n", 2, "--encoding"),
    "UTF-16": ("a O\n".encode("utf-16-le"), 1, "UTF-16"),
    "missing tag": ("a O\nb\nc B-x\nd O\n", 2, "expected 2 columns but found 1"),
    "hashtag with no tag": ("a O\n#tag\nc B-x\n", 2, "expected 2 columns"),
    "title": ("My corpus\na O\nb B-x\n", 1, "if it is a title"),
    "joined tags": ("a\tO\nb\tB-x,B-y\n", 2, "several tags"),
    "zero for O": ("a O\nb 0\nc B-x\n", 2, "'0', beside the word 'b', is not a tag"),
    "two tag columns": ("a O O\nb B-x B-y\n", 1, "--columns 1,2"),
    "double spacing": ("a O\n\nb B-x\n\nc I-x\n", 2, "a blank line follows every word"),
    "prose": ("Dear reader, here\nis some text\n", 1, "no column holds tags"),
    "stray quote": ('word,tag\n",O\nb,B-x\n', 2, "not valid CSV"),
    "unquoted comma": ("word,tag\n,,O\n", 2, "3 cells"),
    "sorted rows": ("id,word,tag\n1,a,O\n1,b,O\n3,c,O\n1,d,O\n", 5, "starts again"),
    "short tags": ('\n{"tokens": ["a", "b"], "tags": ["O"]}', 2, "2 words but 1 tags"),
    "unnamed numbers": ('{"tokens": ["a"], "tags": [1]}', 1, "--labels"),
    "null word": ('{"tokens": [null], "tags": ["O"]}', 1, "should be text"),
    "cut JSON": ('{"text": "a", "label": []}\n{"text": "b', 2, "not valid JSON"),
    "key twice": ('{"text": "a", "label": [], "label": []}', 1, "given twice"),
    "unknown JSON": ('{"question": "a"}', 1, "no known format"),
    "span past the end": ('{"text": "a", "label": [[0, 5, "x"]]}', 1, "does not fit"),
    "classification": ('{"text": "a", "label": ["happy"]}', 1, "expected a span"),
    "a class that is not named intent": ("text,label\nhi there,greet\n", 1, "--keys intent=NAME"),
    "a misplaced quote": (
        '{"text": "a b", "spans": [{"start": 0, "end": 1, "text": "b", "label": "x"}]}',
        1,
        "are not 'b'",
    ),
    "a short row of tags": ("text,tags\na b,O B-x\nc d,O\ne f,O O\n", 3, "2 words but 1 tags"),
    "a cut list of words": (
        "tokens,tags\n['a'],['O']\n['b' 'c',['O' 'O']\n",
        3,
        "not a whole list",
    ),
    "a third speaker": (
        '{"turns": [{"speaker": "AGENT", "utterance": "a", "frames": []}]}',
        1,
        "USER or SYSTEM",
    ),
    "a missing cell before a last tab": (
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=my.Slot|name\n1-1\t0-4\tcity\t\n",
        3,
        "its offsets, its text",
    ),
    "two parses": ("en,de\n[IN:A a ],[IN:A b ]\n", 1, "--keys labels=en"),
    "an open parse": ("text,parse\na b,[IN:A a [SL:B b ]\n", 2, "expected a parse"),
    "word pieces": ('{"tokens": ["a", "##b"], "tags": [0, -100]}', 1, "word pieces"),
    "a word with no tag": ("a:O b:B-x c:O d:O\ne:O f:O g\n", 2, "'g' has no tag"),
    "PubTator": ("12|t|A title\n12|a|An abstract\n", 1, "this is PubTator"),
    "XML": ('<?xml version="1.0"?>\n<collection>\n<source/>', 1, "this is BioC XML"),
    "Rasa's stories": ("version: '3.1'\nstories:\n- story: a\n", 1, "a Rasa file with no `nlu:`"),
    "unknown split": ('{"tokens": ["a"], "tags": ["O"], "split": "x"}', 1, "split 'x'"),
    "BOS counts": ("BOS a EOS\tO O x\nBOS a b EOS\tO O x\n", 2, "but 3 tags"),
    "open annotation": (RASA + "    - to [Oslo](city\n", 5, "not closed"),
    "bad annotation": (RASA + "    - [Oslo]{entity: city}\n", 5, "not valid JSON"),
    "bad YAML": (RASA + "  oops\n- intent: b\n", 6, "not valid YAML"),
    "long utterance": ("a O\n" * (limits.MAX_UTTERANCE_WORDS + 1), 1, "over the limit"),
    "many slots": ("".join(f"a O\nb B-s{n}\n\n" for n in range(600)), 1501, "limit of 500"),
    "deep JSON": ('{"text": "a",\n"x": ' + "[" * 100_000, 2, "nesting"),
    "deep YAML": (RASA + "x: " + "[" * 500, 5, "nesting"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal(file, case):
    content, line, cause = REFUSED[case]
    path = file(content)
    with pytest.raises(SlotgaugeError) as refusal:
        read_corpus(path)
    assert str(refusal.value).startswith(f"{path}:{line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "name"),
    [(gzip.compress(b"a O"), "a gzip archive"), (pickle.dumps([]), "a Python pickle")],
    ids=["gzip", "pickle"],  # gzip's bytes hold the time, and all workers must collect the same ids
)
def test_a_binary_format_that_is_not_read_is_named(file, content, name):
    with pytest.raises(SlotgaugeError, match=f"this is {name}"):
        read_corpus(file(content))


def test_parquet_whose_schema_contradicts_its_columns(tmp_path):
    pq.write_table(pa.table({"tokens": [["a"]], "tags": [["O"]]}), path := tmp_path / "x.parquet")
    optional, required = b"%\x02\x18\x07element", b"%\x00\x18\x07element"
    path.write_bytes(path.read_bytes().replace(optional, required))
    assert "not valid Parquet" in slotgauge("check", path, fails=True).stderr


def test_a_file_over_the_limit(file):
    path = file("")
    with path.open("wb") as large:
        large.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(SlotgaugeError, match="over the limit of 64 MiB"):
        read_corpus(path)


def test_seq_files_of_different_lengths(file, tmp_path):
    file("a\nb\n", "seq.in")
    file("O\n", "seq.out")
    with pytest.raises(SlotgaugeError, match=r"seq\.out:2: 1 lines, but seq\.in has 2"):
        read_corpus(tmp_path)


def test_a_folder_with_a_split_of_no_known_name(file, tmp_path):
    file("a B-x\n", "train.conll")
    file("a B-x\n", "eval.conll")
    with pytest.raises(SlotgaugeError, match=r"which split is eval\.conll"):
        read_corpus(tmp_path)


def test_label_studio_offsets_that_miss_their_text(file):
    value = {"start": 0, "end": 2, "text": "Oslo", "labels": ["x"]}
    task = {"data": {"text": "to Oslo"}, "annotations": [{"result": [{"value": value}]}]}
    with pytest.raises(SlotgaugeError, match="are not 'Oslo'"):
        read_corpus(file(json.dumps([task])))


def some(count, split, template="[w{}](x)"):
    return [said(template.format(number), split=split) for number in range(count)]


@pytest.mark.parametrize(
    ("utterances", "cause"),
    [
        ([], "no utterances"),
        (some(20, None, "w{}"), "no slots"),
        (some(20, "train") + some(20, "dev"), "test split is empty"),
        (some(20, "train", "w{}") + some(20, "test"), "train split has no slots"),
        (some(20, "train") + some(9, "test") * 2, "too small for 10 folds: it has 9"),
        (some(20, "train") + some(20, None), "names no split"),
        (some(1, None) + some(20, None, "v{}"), "too few labelled utterances"),
    ],
)
def test_a_corpus_that_cannot_be_audited(tmp_path, utterances, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        audit(utterances, ["crf"], tmp_path, folds=10)
