"""New utterances go into the user's training files, written like the others."""

import random
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.configured import read_configured
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span
from slotgauge._review.patch import unified_diff
from slotgauge._review.writing_back import replace_all
from support import said
from written_corpora import CORPUS, SAVED_AS, as_saved, files_of

FORMATS = {name: files for name, files in files_of(CORPUS).items() if name != "brat"}


def message(text, intent, *spans):
    return Utterance(tuple(tokenise(text)), tuple(Span(*one) for one in spans), intent, text=text)


MESSAGES = [
    message("Book Port Elna, for Monday!", "fly", (1, 3, "city"), (5, 6, "day")),
    message('a 5" box: 1; 2\nor not?', "ask"),
    message("東京へ行く", "buy", (0, 2, "city")),
    message("=1+1 # why", "buy"),
    message("yes", "ask"),
]


def labels(utterances):
    return Counter((one.words, one.spans, one.intent) for one in utterances)


def add(entry, added, change=lambda utterance: utterance):
    corpus = read_configured(entry)
    fixed = Corpus(tuple(map(change, corpus.utterances)))
    return rewrites(entry, corpus, fixed, added), fixed.utterances


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("format", FORMATS)
def test_messages_are_added_along_with_corrections(file, tmp_path, monkeypatch, format, saved):
    monkeypatch.chdir(tmp_path)
    for name, content in as_saved(FORMATS[format], saved).items():
        folder = file(content, f"data/{name}").parent
    wrong = random.Random(f"{format} {saved}").sample(CORPUS, 2)
    found, fixed = add(
        {"path": str(folder)},
        MESSAGES,
        lambda u: replace(u, spans=(), intent="ask") if u in wrong else u,
    )
    if format == "Parquet":
        replace_all(found)
    else:
        patch = unified_diff(found)
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, check=True)
    assert labels(read_corpus(folder).utterances) == labels([*fixed, *MESSAGES])


@pytest.mark.parametrize(
    "format",
    ["suffixes", "rows", "tagged lines", "bos-eos", "token lists", "numbered tags", "MASSIVE"],
)
def test_the_file_is_as_if_it_had_always_held_them(file, format):
    new = [said("six [Rio Alto](city) now", "ask"), said("seven", "fly")]
    for name, content in FORMATS[format].items():
        folder = file(content, f"data/{name}").parent
    replace_all(add({"path": str(folder)}, new)[0])
    assert contents(folder) == as_saved(files_of([*CORPUS, *new])[format], "plain")


def test_a_rasa_example_joins_its_intent_or_starts_a_new_one(file):
    opening = "nlu:\n- intent: fly\n  examples: |\n    - to [Oslo](city)\n"
    ending = "- intent: ask\n  examples: |\n    - why\n"
    path = file(f"{opening}{ending}- synonym: Oslo\n  examples: |\n    - OSL\n", "nlu.yml")
    [found], _ = add({"path": str(path)}, [said("to [Ur](city)", "fly"), said("thanks", "thank")])
    assert found.contents.decode() == (
        f"{opening}    - to [Ur](city)\n{ending}- intent: thank\n  examples: |\n    - thanks\n"
        "- synonym: Oslo\n  examples: |\n    - OSL\n"
    )


def test_they_go_to_training_with_an_id_of_their_own_and_no_other_records_fields(file):
    rows = "id,text,intent,split,author\n7,hello,greet,train,A\n9,bye,leave,test,B\n"
    [found], _ = add({"path": str(file(rows, "a.csv"))}, [message("hi, you", "leave")])
    assert found.contents.decode() == f'{rows}10,"hi, you",leave,train,\n'


def test_of_two_splits_only_the_training_file_changes(file):
    entry = {split: str(file(f"{split}\tO\nOslo\tB-city\n", split)) for split in ("train", "test")}
    [found], _ = add(entry, [said("to [Ur](city)")])
    assert found.file.path.name == "train"
    assert found.contents == b"train\tO\nOslo\tB-city\n\nto\tO\nUr\tB-city\n"


def test_nothing_is_added_to_a_test_split(file):
    path = file("text,intent,split\nhello,greet,test\nbye,leave,test\n", "a.csv")
    with pytest.raises(SlotgaugeError, match="no training file"):
        add({"path": str(path)}, [message("hi", "greet")])


@pytest.mark.parametrize(
    ("added", "problem"),
    [
        (message("see [this](link)", "ask"), "would read as something else"),
        (message("no intent", None), "has no intent"),
        (message("word " * 2000, "ask"), "several utterances"),
    ],
)
def test_what_the_file_cannot_hold_is_refused(file, added, problem):
    path = file(FORMATS["Rasa"]["a.yml"], "a.yml")
    with pytest.raises(SlotgaugeError, match=problem):
        add({"path": str(path)}, [added])


@pytest.mark.parametrize(
    "name", ["rasa-project", "xsid/en.test.conll", "line-aligned", "doccano.jsonl"]
)
def test_real_files(shared, tmp_path, name):
    source, copy = shared / "formats" / name, tmp_path / name.replace("/", "-")
    (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
    for path in (copy, *copy.rglob("*")):
        path.chmod(0o700)
    like = next(one for one in read_corpus(copy).utterances if one.spans)
    new = message("Fly to New York, please", like.intent, (2, 4, like.spans[0].slot))
    found, old = add({"path": str(copy)}, [new])
    replace_all(found)
    assert labels(read_corpus(copy).utterances) == labels([*old, new])
