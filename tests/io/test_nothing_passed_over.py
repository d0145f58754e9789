"""Whatever looks like data in a folder is read, or is named."""

import json

import pyarrow as pa
import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io.discovery.folders import contents_of
from support import called

TAGS = "to O\nOslo B-city\n"
RECORD = '{"text": "to Oslo", "label": [[3, 7, "city"]]}\n'
NLU = "nlu:\n- intent: fly\n  examples: |\n    - to [Oslo](city)\n"
RASA_JSON = json.dumps({"rasa_nlu_data": {"common_examples": [{"text": "hi", "intent": "fly"}]}})
CONTENTS = {
    "README.md": f"An example:\n\n```\n{NLU}```\n",
    "README.txt": TAGS,
    "LICENSE": "Anyone may use it.\n",
    "requirements.txt": "numpy\n",
    "notes.txt": "Ask Anna about it.\n",
    "cities.txt": "Oslo\nLima\n",
    "labels.txt": "O 0\nB-city 1\n",
    "labels.json": '["O", "B-city"]',
    "settings.json": '{"port": 80}',
    "domain.yml": "intents: [fly]\nentities: [city]\n",
    "config.yml": "language: en\n",
    "endpoints.yml": "nlu_server:\n  url: here\n",
    "stories.yml": "stories:\n- story: a\n  steps:\n  - intent: fly\n",
    "test_stories.yml": "stories:\n- story: a\n  steps:\n  - intent: fly\n",
    "lookups.yml": "nlu:\n- lookup: city\n  examples: |\n    - Oslo\n",
    "headless.yml": NLU.removeprefix("nlu:\n"),
    "state.json": RECORD,
    "seq.in": "to Oslo\n",
    "seq.out": "O B-city\n",
}
BY_SUFFIX = {"yml": NLU, "md": "## intent:fly\n- hi\n", "json": RASA_JSON, "jsonl": RECORD}


@pytest.fixture
def folder(file, tmp_path):
    def make(names):
        for name in names.split():
            usual = BY_SUFFIX.get(name.rpartition(".")[2], TAGS)
            file(CONTENTS.get(name.rpartition("/")[2], usual), name)
        return tmp_path

    return make


@pytest.mark.parametrize(
    ("read", "named", "no_data"),
    [
        ("cities.conll states.conll licenses.conll labels.conll _more.conll", "", "README.txt"),
        ("a.txt citations.txt label.txt", "", "labels.txt LICENSE requirements.txt README.md"),
        ("a.jsonl labels.jsonl changelog.jsonl", "", "labels.json _left-out.jsonl"),
        ("state.json", "", "labels.json"),
        ("a.conll x/b.conll x/y/z/z/z/c.CONLL", "x/d.jsonl", "x/notes.txt x/plot.png"),
        ("a.conll", "old/b.conll _x/c.conll anna/a.conll cut/train.conll cut/test.conll", ""),
        ("a.conll", ".b.conll a.conll.bak a.conll~", "._a.conll .git/a.conll __MACOSX/a.conll"),
        ("a.conll", "", "env/pyvenv.cfg env/a.conll audit/.written/x audit/hard.conll"),
        ("a.conll kept/b.conll", "", "kept/.lock"),
        ("train.txt test.txt", "extra.jsonl more.xlsx x/y/z.txt nlu.yml", "config.yml"),
        ("train/a.txt train/x/y/b.txt test/p/c.txt test/q/d.txt", "", ""),
        ("data/train.txt data/test.txt", "extra.conll other/a.jsonl", "requirements.txt"),
        ("a/b/c/d/e/train.txt a/b/c/d/e/test.txt", "", ""),
        ("a.conll", "systems/bot/data/nlu.yml", "systems/bot/domain.yml"),
        (
            "data/nlu.yml data/_common.yml data/old.json data/old.md data/a/b/c/d/e/far.yml",
            "data/more.jsonl data/headless.yml data/.hidden.yml drafts/a/b/new.yml",
            "domain.yml config.yml endpoints.yml data/stories.yml data/cities.txt settings.json "
            "README.md tests/test_stories.yml",
        ),
    ],
)
def test_what_is_read_and_what_is_named(folder, read, named, no_data):
    root = folder(f"{read} {named} {no_data}")
    parts, unread = contents_of(root)
    assert {part.path for part in parts} == {root / name for name in read.split()}
    assert set(unread) == {root / name for name in named.split()}
    assert len(read_corpus(root).utterances) == len(parts)


def test_a_seq_folder_names_what_else_it_holds(folder):
    root = folder("seq.in seq.out more/seq.in more/seq.out extra.conll notes.txt")
    assert contents_of(root) == ([(root, None)], [root / "extra.conll", root / "more"])


def test_every_unread_file_is_named_by_other_commands_too(folder):
    root = folder("a/train.txt a/test.txt a/one.txt a/old/two.txt")
    said = called("convert", root / "a", root / "all.jsonl")
    assert f"not read (2): {root / 'a/old/two.txt'}, {root / 'a/one.txt'}" in said


def test_links(folder):
    root = folder("a.conll")
    (root / "again").symlink_to(root)
    assert len(read_corpus(root).utterances) == 1
    (root / "b.conll").symlink_to(root / "not fetched")
    with pytest.raises(SlotgaugeError, match=r"b\.conll: No such file"):
        read_corpus(root)


def test_save_to_disk_lists_its_own_files(file, tmp_path):
    table = pa.table({"tokens": [["to", "Oslo"]], "ner_tags": [["O", "B-city"]]})
    file("{}", "dataset_info.json")
    for name in ("data-00000-of-00001", "cache-1c80317fa3b1799d", "dataset"):
        with pa.ipc.new_stream(tmp_path / f"{name}.arrow", table.schema) as stream:
            stream.write(table)
    file('{"_data_files": [{"filename": "data-00000-of-00001.arrow"}]}', "state.json")
    corpus = read_corpus(tmp_path)
    assert (len(corpus.utterances), [r.detail for r in corpus.repairs]) == (1, ["dataset.arrow"])
    (tmp_path / "data-00000-of-00001.arrow").unlink()
    with pytest.raises(SlotgaugeError, match="No such file"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    ("train", "test", "others"),
    [
        ("data/nlu.yml data/lookups.yml", "tests/test_nlu.yml", "tests/test_stories.yml"),
        ("data/nlu.yml data/test_nlu.yml data/tests/a.yml", "tests/nlu/a.yml", ""),
        ("data/nlu.json", "test/test_data.json", ""),
        ("data/nlu.md", "test_set.md evaluation/a.md", ""),
        ("nlu.yml test_result.yml", "tests/a.yml", ""),
        ("data/train/a.yml", "data/test/a.yml tests/b.yml", ""),
        ("bot/data/nlu.yml", "bot/tests/a.yml", "bot/domain.yml"),
        (
            "data/nlu.yml",
            "tests/test_nlu.yml",
            "train_test_split/training_data.yml train_test_split/test_data.yml",
        ),
    ],
)
def test_a_rasa_projects_splits(folder, train, test, others):
    root = folder(f"domain.yml {train} {test} {others}")
    splits = {"train": train, "test": test}
    expected = {(root / name, split) for split in splits for name in splits[split].split()}
    assert set(contents_of(root).parts) == expected
    assert not [warning for warning in read_corpus(root).warnings if "no spans" not in warning]


def test_the_parts_of_a_rasa_project_may_be_named(folder):
    root = folder("domain.yml data/nlu.yml data/test.yml tests/a.yml")

    def splits(*names):
        return [u.split for u in read_corpus([root / name for name in names]).utterances]

    assert splits("data") == [None, None]
    assert splits("data", "tests") == ["train", "train", "test"]
    assert splits("tests/a.yml", "data/nlu.yml") == ["train", "test"]


@pytest.mark.parametrize(("files", "groups"), [(3, 0), (10, 10)])
def test_many_files_of_tagged_words_are_a_document_each(file, tmp_path, files, groups):
    for number in range(files):
        file(f"{TAGS}\n{number}th O\n", f"book{number}.conll")
    assert json.loads(called("check", tmp_path, "--json"))["groups"] == groups


def test_a_split_whose_records_were_all_left_out_says_why(file, tmp_path):
    train = file(RECORD, "train.jsonl")
    file('{"text": "to Lima", "spans": [], "answer": "reject"}\n', "test.jsonl")
    with pytest.raises(SlotgaugeError, match=r"test split is empty: .*left out \(1\)\. Name only"):
        read_corpus(tmp_path)
    assert len(read_corpus(train).utterances) == 1
