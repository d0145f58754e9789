"""Each refusal's remedy works. An option is taken from the message, and an edit is made as told."""

import gzip
import json
import re
import shlex
from typing import NamedTuple

import pytest

from slotgauge import SlotgaugeError, read_corpus
from support import called

TO_OSLO = ["to [Oslo](city)"]
GOES = ["to Oslo => go"]
BOTH_LAYERS = ["[to [Oslo](city)](way)"]
WEBANNO = "#FORMAT=WebAnno TSV 3.3\n#T_SP=my.Slot|name\n"
RASA = "nlu:\n- intent: go\n  examples: |\n    - "
# An option, and its value if the message gives one.
OPTION = re.compile(r"(--[a-z-]+)(?: ('[^']+'|(?!with |or |and )[^\s-]\S*?)[.,;)]?(?=\s|$))?")


def conllu(*misc):
    rows = enumerate(zip(("to", "Oslo"), misc, strict=True), start=1)
    return "".join(f"{n}\t{word}" + "\t_" * 7 + f"\t{items}\n" for n, (word, items) in rows)


def line(**fields):
    return json.dumps(fields) + "\n"


class Advice(NamedTuple):
    """`nth` picks one of the message's options. `filled` are the values that only a user knows."""

    content: str | bytes
    expected: list[str]
    nth: int = 0
    filled: tuple[str, ...] = ()
    given: tuple[tuple[str, str], ...] = ()


TWO_COLUMNS = "1 to O B-way\n2 Oslo B-city I-way\n"
TWO_INTENTS = "text,intent,gold intent\nto Oslo,go,go\nto Ulm,stay,go\n"
TWO_ITEMS = conllu("ner=O|outer=B-way", "ner=B-city|outer=I-way")
ADVISED = {
    "the first column of tags": Advice(TWO_COLUMNS, TO_OSLO),
    "layers": Advice(TWO_COLUMNS, BOTH_LAYERS, 1),
    "layers before another column": Advice(TWO_COLUMNS.replace("\n", " _\n"), BOTH_LAYERS, 1),
    "layers under a comment": Advice("# text = to Oslo\n" + TWO_COLUMNS, BOTH_LAYERS, 1),
    "layers after chunks": Advice("to B-PP O B-way\nOslo B-NP B-city I-way\n", BOTH_LAYERS, 1),
    "tags before the word": Advice("O B-way to\nB-city I-way Oslo\n", BOTH_LAYERS, 1),
    "numbers in columns": Advice("to 0\nOslo 1\n", TO_OSLO, 0, ("O,B-city",)),
    "numbers in a table": Advice("word,tag\nto,0\nOslo,1\n", TO_OSLO, 0, ("O,B-city",)),
    "numbers in rows": Advice("text,tags\nto Oslo,0 1\n", TO_OSLO, 0, ("O,B-city",)),
    "numbers in lists": Advice(line(tokens=["to", "Oslo"], tags=[0, 1]), TO_OSLO, 0, ("O,B-city",)),
    "numbered pieces": Advice(
        line(tokens=["to", "Os", "##lo"], tags=[0, 1, -100]), TO_OSLO, 0, ("O,B-city",)
    ),
    "a header in German": Advice("Satz,Absicht\nto Oslo,go\n", GOES, 1, ("Satz", "Absicht")),
    "bare names in lines": Advice("to/O Oslo/city\n", TO_OSLO, 2, ("tagged-lines",)),
    "a class": Advice("text,class\nto Oslo,go\n", GOES, 0, ("class",)),
    "a span under other names": Advice(
        "text,von,bis,Art\nto Oslo,3,7,city\n", TO_OSLO, 1, ("von", "bis", "Art")
    ),
    "rows with other names": Advice(
        "a,b\nto Oslo,go\n", GOES, 0, ("a", "b"), (("format", "rows"),)
    ),
    "a table with other names": Advice(
        "a,b\nto,O\nOslo,B-city\n", TO_OSLO, 0, ("a", "b"), (("format", "table"),)
    ),
    "two columns of tags in rows": Advice("text,my tags,hers\nto Oslo,O B-city,O O\n", TO_OSLO),
    "two parses": Advice("a,b\n[IN:go to Oslo ],[IN:go nach Oslo ]\n", GOES),
    "one of two intents": Advice(TWO_INTENTS, [*GOES, "to Ulm => stay"]),
    "both intents": Advice(TWO_INTENTS, [*GOES, "to Ulm => go#stay"], 1),
    "both intents in JSON": Advice(
        line(text="a", intent="x", gold_intent="x") + line(text="b", intent="y", gold_intent="x"),
        ["a => x", "b => x#y"],
        1,
    ),
    "both intents in comments": Advice(
        "# intent = x\n# intent2 = x\na O\nb O\n\n# intent = y\n# intent2 = x\nc O\n",
        ["a b => x", "c => x#y"],
        1,
    ),
    "both intents in a table": Advice(
        "word,tag,intent,intent2\na,O,x,x\n\nb,O,y,x\n", ["a => x", "b => x#y"], 1
    ),
    "two marked texts": Advice("text,a 1,b\nto Oslo,to [Oslo](city),[to](x) Oslo\n", TO_OSLO),
    "two slots for a span": Advice("text,start,end,label,type\nto Oslo,3,7,city,x\n", TO_OSLO),
    "one item of MISC": Advice(TWO_ITEMS, TO_OSLO),
    "both items of MISC": Advice(TWO_ITEMS, BOTH_LAYERS, 1),
    "bare names in MISC": Advice(conllu("_", "Slot=city"), TO_OSLO, 0, ("Slot",)),
    "two layers of WebAnno": Advice(
        WEBANNO + "#T_SP=my.Role|name\n1-1\t0-2\tto\t_\tx\n1-2\t3-7\tOslo\tcity\t_\n", TO_OSLO
    ),
    "Windows-1252": Advice("à O\nOslo B-city\n".encode("cp1252"), ["à [Oslo](city)"]),
    "UTF-16": Advice("to O\nOslo B-city\n".encode("utf-16"), TO_OSLO, 1),
    "UTF-16, little end": Advice("to O\nOslo B-city\n".encode("utf-16-le"), TO_OSLO),
    "UTF-16, big end": Advice("to O\nOslo B-city\n".encode("utf-16-be"), TO_OSLO, 1),
}


def shown(corpus):
    return [f"{u} => {u.intent}" if u.intent else str(u) for u in corpus.utterances]


def refusal_of(function, *arguments, **options):
    with pytest.raises(SlotgaugeError) as refusal:
        function(*arguments, **options)
    return str(refusal.value)


@pytest.mark.parametrize("case", ADVISED)
def test_an_advised_option(file, case):
    content, expected, nth, filled, given = ADVISED[case]
    message = refusal_of(read_corpus, path := file(content), **dict(given))
    option, value = OPTION.findall(message)[nth]
    [value] = shlex.split(value or "NAME")
    value = value.replace("NAME", "{}").format(*filled)
    assert shown(read_corpus(path, **dict(given), **{option[2:]: value})) == expected


@pytest.mark.parametrize(
    ("record", "keys", "expected"),
    [
        ({"a": "to Oslo", "b": "go"}, {"text": "a", "intent": "b"}, GOES),
        ({"a": "to Oslo", "b": [[3, 7, "city"]]}, {"text": "a", "labels": "b"}, TO_OSLO),
        ({"a": "to Oslo", "b": "O B-city"}, {"text": "a", "labels": "b"}, TO_OSLO),
        ({"a": ["to", "Oslo"], "b": ["O", "B-city"]}, {"words": "a", "labels": "b"}, TO_OSLO),
        ({"a": ["to", "Oslo"], "b": [[1, 2, "city"]]}, {"words": "a", "labels": "b"}, TO_OSLO),
    ],
)
def test_naming_the_keys_of_unknown_records(file, record, keys, expected):
    path = file(line(**record))
    assert set(re.findall(r"(\w+)=NAME", refusal_of(read_corpus, path))) >= keys.keys()
    named = ",".join(f"{role}={key}" for role, key in keys.items())
    assert shown(read_corpus(path, keys=named)) == expected


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (line(text="to Oslo", label=[[0, 7, "way"], [3, 7, "city"]]), "a.yml", None),
        (
            "".join(line(text="to Oslo", label=[[3, 7, "city"]], doc_id=d) for d in "aabb"),
            "seq",
            TO_OSLO * 4,
        ),
    ],
)
def test_an_option_that_convert_advises(file, tmp_path, content, name, expected):
    arguments = ["convert", file(content.replace("{", '{"intent": "go", ')), tmp_path / name]
    [*_, (option, _)] = OPTION.findall(refusal_of(called, *arguments))
    called(*arguments, option)
    found = [str(u) for u in read_corpus(tmp_path / name).utterances]
    assert found == (expected or ["[to Oslo](way)"])


def test_naming_the_splits_of_a_folder(file, tmp_path):
    paths = {"--train": file("a B-x\n", "train.conll"), "--test": file("b B-x\n", "eval.conll")}
    options = re.findall(r"--\w+", refusal_of(read_corpus, tmp_path))
    named = [part for option in options if option in paths for part in (option, paths[option])]
    assert json.loads(called("check", *named, "--json"))["utterances"] == 2


def test_a_file_of_label_names_beside_the_corpus(file):
    path = file(line(tokens=["to", "Oslo"], tags=[0, 1]))
    [name] = re.findall(r"Put a (\S+) beside", refusal_of(read_corpus, path))
    file(json.dumps({"O": 0, "B-city": 1}), name)
    assert shown(read_corpus(path)) == TO_OSLO


def test_unpacking_an_archive(file):
    packed = gzip.compress(b"to O\nOslo B-city\n")
    assert "Unpack it" in refusal_of(read_corpus, file(packed))
    assert shown(read_corpus(file(gzip.decompress(packed)))) == TO_OSLO


# What the message says to do, the file with a gap, what fills it before and after, and the result.
EDITS = [
    ("Give each word its tag", "to O\nOslo{}\nnow O\n", "", " B-city", ["to [Oslo](city) now"]),
    ("remove the line if it is a title", "{}to O\nOslo B-city\n", "My corpus\n", "", TO_OSLO),
    ("Give it one, or O", "to\t{}\nOslo\tB-city\n\na\tO\n", "_", "O", [*TO_OSLO, "a"]),
    (
        "every line with tabs",
        "a{0}a{0}O\nb{0}b{0}O\nc d{0}c d{0}B-x\n",
        " ",
        "\t",
        ["a b [c d](x)"],
    ),
    ("needs a header, such as text,intent", "{}to Oslo,go\n", "", "text,intent\n", GOES),
    ("Keep one", "to\tO\nOslo\tB-city{}\n", ",B-town", "", TO_OSLO),
    ("Write O, or a tag", "to {}\nOslo B-city\n\na O\n", "0", "O", [*TO_OSLO, "a"]),
    ("Rename it", "to O\nOslo B-{}\n", "O", "city", TO_OSLO),
    ("blank lines only between", "New B-x\n{}Ulm I-x\n", "\n", "", ["[New Ulm](x)"]),
    ("with its words", "1 {0}O\n2 {0}B-x\n3 {0}O\n4 {0}O\n", "", "a ", ["a [a](x) a a"]),
    ("Remove it", "to{} O\nOslo B-city\n", "\0", "", TO_OSLO),
    ('alone, it is """"', "word,tag\n{},O\nOslo,B-city\n", '"', '""""', ['" [Oslo](city)']),
    ("quote a word", "word,tag\n{},O\nOslo,B-city\n", ",", '","', [", [Oslo](city)"]),
    ("Quote a cell", "text,intent\n{},go\n", "to, Oslo", '"to, Oslo"', ["to , Oslo => go"]),
    ("Rename one", "text,intent,{}\nto Oslo,go,1\n", "intent", "n", GOES),
    ("an id of its own", "id,word,tag\n1,a,O\n1,b,O\n3,c,O\n{},d,O\n", 1, 4, ["a b", "c", "d"]),
    ("# between", "word,tag,intent\na,O,x#y\nb,O,{}\n", "y", "x#y", ["a b => x#y"]),
    (
        "Give each word one tag",
        "text,tags\nto Oslo,{}B-city\na b,O O\n",
        "",
        "O ",
        [*TO_OSLO, "a b"],
    ),
    ("Write train", "text,intent,split\nto Oslo,go,{}\n", "tr", "train", GOES),
    ("Fill its cells", "text,start,end,label\nab,0,2,x\nab,0,{},y\n", "", 2, ["[[ab](y)](x)"]),
    ("nothing left open", "text\n[a](x)\nto [Oslo](city{}\n", "", ")", ["[a](x)", *TO_OSLO]),
    ("Swap them", "text\n{}\n", "[x](A) [x](B)", "[A](x) [B](x)", ["[A](x) [B](x)"]),
    ("Mend it", "text,parse\nto Oslo,[IN:go to Oslo{}\n", "", " ]", GOES),
    ("Write it as word:O", "a:O b:O c:O d:O\ne{} f:O\n", "", ":O", ["a b c d", "e f"]),
    ("Give each one tag", "BOS to Oslo EOS\tO O {}go\n", "", "O ", GOES),
    ("Line the tags up", "BOS to Oslo EOS\tO O {}\n", "O B-city", "B-city O", TO_OSLO),
    (
        "Part them with tabs",
        "# global.columns = ID FORM LEMMA NE\n1\ta{}B-x\n",
        " a ",
        "\ta\t",
        ["[a](x)"],
    ),
    ("Export the file again", WEBANNO + "1-1\t0-4\tOslo{}\n", "", "\tx", ["[Oslo](x)"]),
    ("Write [words](slot)", RASA + "to [Oslo](city{}\n", "", ")", [f"{TO_OSLO[0]} => go"]),
    ("Keep one", '{{"text": "to Oslo", {}"intent": "go"}}', '"intent": "a", ', "", GOES),
    ("Correct", '{{"text": "to Oslo", "label": [[3, {}, "city"]]}}', 70, 7, TO_OSLO),
]


@pytest.mark.parametrize(("advice", "content", "wrong", "right", "expected"), EDITS)
def test_an_advised_edit(file, advice, content, wrong, right, expected):
    assert advice in refusal_of(read_corpus, file(content.format(wrong)))
    assert shown(read_corpus(file(content.format(right)))) == expected
