"""A gate never passes without having looked, and its hook knows what to compare with."""

import subprocess

import pytest
import yaml
from typer.testing import CliRunner

from slotgauge._cli.main import app
from support import ROOT, called

FOUR_KINDS = "--fail-on leaks,conflicts,repairs,unknown-labels"
TAGS = "to O\nOslo B-city\n\n" * 5
RENT = "please pay the rent for this month"


def nlu(**examples):
    blocks = (
        f"- intent: {intent}\n  examples: |\n" + "".join(f"    - {text}\n" for text in texts)
        for intent, texts in examples.items()
    )
    return 'version: "3.1"\nnlu:\n' + "".join(blocks)


def check(arguments):
    done = CliRunner().invoke(app, ["check", *arguments.split()], catch_exceptions=False)
    return done.exit_code, done.output


def git(arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *identity, *arguments.split()], check=True, capture_output=True)


def hook(arguments=None):
    [listed] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    entry = listed["entry"].removeprefix("slotgauge check")
    return check(f"{entry} {arguments or ' '.join(listed['args'])}")


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("GIT_INDEX_FILE", "PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def bot(file):
    file("intents: [greet, pay]\n", "domain.yml")
    file(nlu(greet=["hello there"], pay=["settle my bill"]), "data/nlu.yml")
    file(nlu(pay=[RENT]), "tests/test_nlu.yml")
    for command in ("init -b main", "add .", "commit -m start"):
        git(command)


@pytest.mark.parametrize(
    ("names", "arguments", "cause"),
    [
        ("train.txt test.txt extra.txt", "train.txt test.txt extra.txt --fail-on all", "no split"),
        ("a.train a.test b", "b a.test a.train --fail-on patterns,conflicts", "no split"),
        ("a.txt b.txt", f". {FOUR_KINDS}", "need two splits"),
        ("a.txt", "--train a.txt --fail-on patterns,repairs", "need two splits"),
        ("train.txt eval.txt", "train.txt eval.txt --fail-on all", "may be a test set"),
        ("train.txt gold.txt", "train.txt gold.txt --fail-on all", "may be a test set"),
        ("all.txt test.txt", "all.txt test.txt --fail-on all", "may be a test set"),
        ("train/a.txt holdout/b.txt", ". --fail-on all", "may be a test set"),
        ("train.txt dev.txt eval/b.txt", ". --fail-on leaks", "may be a test set"),
        ("a.txt", "--train a.txt --test empty --fail-on conflicts", "test split is empty"),
        ("a.txt b.txt", "--train a.txt --dev b.txt --test empty --fail-on all", "is empty"),
    ],
)
def test_a_gate_that_cannot_see_a_split_is_refused(file, names, arguments, cause):
    for name in names.split() + ["empty"] * ("empty" in arguments):
        file("" if name == "empty" else TAGS, name)
    status, output = check(arguments)
    assert (status, cause in output) == (2, True)


def test_the_remedies_of_a_refused_gate_work(file):
    for name in ("train.txt", "test.txt", "extra.txt"):
        file(TAGS, name)
    status, output = check("--train train.txt --train extra.txt --test test.txt --fail-on all")
    assert (status, "leaks 5" in output) == (1, True)
    for kinds in ("conflicts,repairs,unknown-labels", "all"):
        assert check(f"train.txt --fail-on {kinds}")[0] == 0
    assert "extra.txt" in check(". --fail-on conflicts")[1]


@pytest.mark.parametrize(
    ("names", "arguments", "is_a_leak"),
    [
        ("trn.txt tst.txt", "trn.txt tst.txt", True),
        ("a.txt b.txt c.txt", ".", True),
        ("x/a.txt x/b.txt y/a.txt y/b.txt", "x y", True),
        ("train_a.txt train_b.txt", "train_a.txt train_b.txt", False),
        ("a.txt b.txt c.txt d.txt", ".", False),
    ],
)
def test_a_few_parts_that_name_no_split_are_compared(file, names, arguments, is_a_leak):
    for name in names.split():
        file(TAGS, name)
    status, output = check(f"{arguments} --fail-on all")
    assert (status, "is also in" in output) == (int(is_a_leak), is_a_leak)


def test_a_baseline_excuses_an_old_copy_between_two_files(file):
    for name in ("old/a.txt", "old/b.txt", "new/a.txt", "new/renamed.txt"):
        file(TAGS, name)
    assert check("new --baseline old")[0] == 0


def test_utterances_beside_only_a_training_split_are_refused(file):
    file("text,intent,split\nhi,greet,train\nhi,greet,\n", "all.csv")
    status, output = check("all.csv --fail-on all")
    assert (status, "all.csv:3 is in no split" in output) == (2, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("all.csv", "text,intent,Set\nhi,greet,TRAIN\nhi,greet,test\n"),
        (
            "all.csv",
            "sentence_id,word,tag,part\n1,a,O,train\n1,b,B-x,train\n2,a,O,val\n2,b,B-x,val\n",
        ),
        (
            "all.jsonl",
            '{"text": "hi", "intent": "greet", "fold": "train"}\n'
            '{"text": "hi", "intent": "greet", "fold": "valid"}\n',
        ),
    ],
)
def test_a_field_of_any_name_may_hold_the_splits(file, name, content):
    file(content, name)
    status, output = check(f"{name} --fail-on leaks")
    assert (status, "is also in train" in output) == (1, True)


def test_split_writes_the_new_splits_into_such_a_field(file, tmp_path):
    rows = (f"word{n},greet,{('train', 'test')[n % 2]}\n" for n in range(40))
    file("text,intent,set\n" + "".join(rows), "all.csv")
    called("split", "all.csv", "--out", "new")
    for split in ("train", "dev", "test"):
        lines = (tmp_path / f"new/{split}.csv").read_text().splitlines()
        assert {line.split(",")[2] for line in lines[1:]} == {split}


@pytest.mark.parametrize("content", ["a,train\nb,test\n", "a,train\nb,bus\n"])
def test_intents_are_not_taken_for_splits(file, content):
    file(f"text,intent\n{content}", "all.csv")
    assert "need two splits" in check("all.csv --fail-on leaks")[1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '[["to Oslo", {"entities": [[3, 7, "city"]]}]]'),
        ("a.json", '{"train": [["to Oslo", "fly"]]}'),
        ("a.csv", "text,intent_1,intent_2\nhi,greet,\n"),
        ("a.tsv", "#FORMAT=WebAnno TSV 3.3\n"),
    ],
)
def test_a_deeper_file_of_another_format_is_named(file, name, content):
    for split in ("train", "test"):
        file(TAGS, f"{split}.conll")
    file(content, f"more/{name}")
    assert f"not read: more/{name}" in check(". --fail-on repairs")[1]


def test_a_gate_on_labels_needs_labels_and_something_to_compare_them_with(file):
    file("to O\nOslo O\n", "bare.conll")
    file(nlu(greet=["hi"]), "nlu.yml")
    for kind in ("conflicts", "unknown-labels", "rare-labels"):
        assert check(f"bare.conll --fail-on {kind}")[0] == 2
    assert check("nlu.yml --fail-on unknown-labels")[0] == 2
    file("intents: [greet]\n", "domain.yml")
    assert check("nlu.yml --fail-on unknown-labels")[0] == 0


@pytest.mark.usefixtures("bot")
@pytest.mark.parametrize("copy", ["data/test_nlu.yml", "data/tests/test_nlu.yml", "data/_more.yml"])
def test_the_hook_stops_test_examples_that_are_copied_into_data(file, copy):
    ways = (None, f"data/ {FOUR_KINDS}", "data tests")
    assert [hook(arguments)[0] for arguments in ways] == [0, 0, 0]
    file(nlu(pay=[RENT]), copy)
    git("add .")
    for status, output in map(hook, ways):
        assert (status, RENT in output) == (1, True)


@pytest.mark.usefixtures("bot")
def test_the_hook_suits_a_project_with_no_tests_and_with_stray_outputs(file, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")  # as in a commit
    git("rm -r tests")
    assert "split of the baseline is gone" in hook("data")[1]
    git("commit -m drop")
    for name in ("training_data", "test_data"):
        file(nlu(pay=["settle my bill"]), f"train_test_split/{name}.yml")
    assert hook()[0] == hook(f"data {FOUR_KINDS}")[0] == 0
    git("rm domain.yml")
    assert "domain is gone" in hook()[1]


@pytest.mark.usefixtures("bot")
@pytest.mark.parametrize("content", ["", "nlu:\n", 'version: "3.1"\n# to do\n'])
def test_an_emptied_test_file_does_not_pass(file, content):
    file(content, "tests/test_nlu.yml")
    for status, output in (check(f"{path} {FOUR_KINDS}") for path in (".", "data")):
        assert (status, "the test split is empty" in output) == (2, True)


@pytest.mark.usefixtures("bot")
def test_the_hook_compares_with_where_the_change_started(file, monkeypatch):
    git("checkout -b change")
    file(nlu(pay=[RENT]), "data/more.yml")
    git("add .")
    git("commit -m leak")
    assert hook()[0] == 1, "as for --all-files"
    file(nlu(greet=["good day"]), "data/harmless.yml")
    git("add .")
    assert hook()[0] == hook("data")[0] == 0
    git("commit -m harmless")
    for start, end, status in (("main", "HEAD", 1), ("HEAD~", "HEAD", 0), ("main", "other", 2)):
        monkeypatch.setenv("PRE_COMMIT_FROM_REF", start)
        monkeypatch.setenv("PRE_COMMIT_TO_REF", end)
        assert hook()[0] == status


@pytest.mark.usefixtures("bot")
def test_deleting_an_intents_examples_is_a_finding_unless_the_domain_drops_it_too(file):
    file(nlu(pay=["settle my bill"]), "data/nlu.yml")
    for arguments in (".", "data", "data/nlu.yml --baseline HEAD"):
        status, output = check(f"{arguments} --fail-on unknown-labels")
        assert (status, "domain.yml:1: unknown-labels: the intent 'greet'" in output) == (1, True)
    file("intents: [pay]\n", "domain.yml")
    assert check(". --baseline HEAD --fail-on unknown-labels")[0] == 0


def test_with_no_domain_the_baseline_says_which_intents_there_were(file):
    file("text,intent\nhi,greet\nbye,leave\n", "old.csv")
    for rows, status in (("hi,greet", 1), ("hi,greet\nbye,farewell", 0)):
        file(f"text,intent\n{rows}\n", "new.csv")
        assert check("new.csv --baseline old.csv --fail-on unknown-labels")[0] == status


@pytest.mark.usefixtures("bot")
def test_a_baseline_does_not_excuse_a_domain_that_cannot_be_read(file):
    file("intents:\n- bye: a: b\n", "domain.yml")
    git("commit -am broken")
    assert check(". --baseline HEAD --fail-on unknown-labels")[0] == 1
