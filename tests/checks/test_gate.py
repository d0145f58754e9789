"""`check` as a gate, and its pre-commit hook."""

import json
import shlex
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from slotgauge._cli.main import app
from support import DEMO, ROOT, called

NLU = """nlu:
- intent: greet
  examples: |
    - hi
    - hey
- intent: bye
  examples: |
    - bye
    - hey
"""
HOSTILE = "`@all`<b>%0A\x1b[2J"


def check(*arguments):
    done = CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)
    return done.exit_code, done.stdout or done.stderr


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def splits(file):
    train = file("to O\nOslo B-city\n\n" * 5 + f"{HOSTILE} B-city\n", "train.conll")
    test = file(f"by O\nair I-way\n\n{HOSTILE} O\n\nto O\nLima B-city\n", "a,b.conll")
    return ["--train", train, "--test", test]


@pytest.mark.parametrize(
    ("kinds", "lines"),
    [
        ("leaks", [4]),
        ("patterns", [6]),
        ("conflicts", [4, 16]),
        ("repairs", [2]),
        ("unknown", [1]),
        ("rare-labels,warnings", []),
    ],
)
def test_each_kind_fails_at_its_line(splits, kinds, lines):
    status, output = check(*splits, "--fail-on", kinds, "--json")
    assert (status, [one["line"] for one in json.loads(output)["findings"]]) == (bool(lines), lines)


def test_the_status_is_0_without_flags_and_2_for_a_gate_that_cannot_read(splits, file):
    assert check(*splits)[0] == check(*splits, "--output", "markdown")[0] == 0
    assert check(file("{", "broken.json"), "--fail-on", "all")[0] == 2
    assert check(*splits, "--fail-on", "leeks") == (
        2,
        "Error: --fail-on: 'leeks' is unknown. Did you mean 'leaks'?\n",
    )


def test_users_words_stay_text(splits):
    for output in ("text", "markdown", "github"):
        assert "\x1b" not in check(*splits, "--fail-on", "leaks", "--output", output)[1]
    assert '`` "`@all`<b>' in check(*splits, "--fail-on", "leaks", "--output", "markdown")[1]
    annotation, _ = check(*splits, "--fail-on", "leaks", "--output", "github")[1].splitlines()
    assert 'a%2Cb.conll,line=4,title=leaks::"`@all`<b>%250A' in annotation


def test_a_shortened_list_says_so():
    same = DEMO / "flights.test.conll"
    status, output = check("--train", same, "--test", same, "--fail-on", "leaks")
    assert (status, len(output.splitlines())) == (1, 51)
    assert output.endswith(
        "200 findings: leaks 200. Only the first 50 are listed; --json lists all.\n"
    )


def test_only_what_a_baseline_lacks_fails(file):
    old = file(NLU, "old.yml")
    assert (
        check(file(NLU.replace("- hi\n", "- hello\n    - hi\n"), "new.yml"), "--baseline", old)[0]
        == 0
    )
    status, output = check(file(NLU + "    - hi\n", "new.yml"), "--baseline", old)
    assert status == 1
    assert 'new.yml:10: conflicts: "hi" (bye) is "hi" (greet)' in output
    assert "hey" not in output


def test_the_hook_passes_a_harmless_commit_and_stops_a_conflict(file, tmp_path):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    command = shlex.join([sys.executable, "-m", *hook["entry"].split(), *hook["args"]])
    nlu, _ = file(NLU, "data/nlu.yml"), file("intents: [greet]\n", "domain.yml")
    git(tmp_path, "init")
    assert check(tmp_path, "--baseline", "HEAD")[0] == 1, "before the first commit, all is new"
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "start")
    file(f"#!/bin/sh\n{command}\n", ".git/hooks/pre-commit").chmod(0o755)
    nlu.write_text(NLU + "    - see you\n")
    assert git(tmp_path, "commit", "-am", "harmless").returncode == 0
    nlu.write_text(NLU + "    - see you\n    - hi\n")
    stopped = git(tmp_path, "commit", "-am", "conflict")
    assert stopped.returncode == 1
    assert "data/nlu.yml:11: conflicts" in stopped.stderr
    status, output = check(tmp_path, "--baseline=--no-such")
    assert (status, "neither a file nor a git revision" in output) == (2, True)


def test_these_commands_need_only_the_light_requirements(tmp_path):
    pins = (ROOT / "requirements-light.txt").read_text().splitlines()[1:]
    assert set(pins) <= set((ROOT / "constraints.txt").read_text().splitlines())
    code = f"""
import sys
from importlib.metadata import packages_distributions
at_the_start = set(sys.modules)
from slotgauge._cli.main import app
corpus = {str(DEMO / "flights.test.conll")!r}
for command, *rest in (["check", "--json"], ["diff", corpus], ["split", "--out", "s"]):
    app([command, corpus, *rest], standalone_mode=False)
owners, loaded = packages_distributions(), set(sys.modules) - at_the_start
print(*{{owner for name in loaded for owner in owners.get(name, ())}}, file=sys.stderr)
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    used = {name.lower().replace("_", "-") for name in done.stderr.splitlines()[-1].split()} - {
        "slotgauge"
    }
    assert "numpy" in used
    assert used <= {pin.partition("==")[0].lower().replace("_", "-") for pin in pins}


def committed(folder):
    for command in (["init"], ["add", "."], ["commit", "-m", "start"]):
        git(folder, *command)


def new_lines(*arguments):
    status, output = check(
        *arguments, "--baseline", "HEAD", "--json", "--fail-on", "conflicts,unknown"
    )
    lines = [one["line"] for one in json.loads(output)["findings"]]
    assert status == bool(lines)
    return lines


@pytest.mark.parametrize(
    ("old", "new", "given"),
    [
        ("bot/data/nlu.yml", "bot/data/chat é.yml", "bot/data/chat é.yml"),
        ("bot/data/nlu.yml", "bot/data/chat.yml", "bot"),
        ("bot", "training-v1.1", "training-v1.1"),
        ("bot", "assistant", "assistant/data"),
        ("bot", "assistant", "assistant/data/nlu.yml"),
        ("bot/domain.yml", "bot/domain.yaml", "bot/data"),
    ],
)
def test_a_move_brings_no_new_finding_and_hides_none(file, tmp_path, old, new, given):
    file(NLU, "bot/data/nlu.yml")
    file("intents: [greet]\n", "bot/domain.yml")
    committed(tmp_path)
    git(tmp_path, "mv", old, new)
    staged = git(tmp_path, "status", "--short").stdout
    assert new_lines(tmp_path / given) == []
    assert git(tmp_path, "status", "--short").stdout == staged
    [nlu] = tmp_path.glob("*/data/*.yml")
    nlu.write_text(NLU + "    - hi\n")
    assert new_lines(tmp_path / given) == [4, 10]


def test_a_file_that_joins_the_corpus_does_not_excuse_itself(file, tmp_path):
    kept = file("nlu:\n- intent: thank\n  examples: |\n    - ta\n", "data/kept.yml")
    file(NLU, "drafts/more.yml")
    committed(tmp_path)
    git(tmp_path, "mv", "drafts/more.yml", "data")
    assert new_lines(kept, tmp_path / "data/more.yml") == new_lines(tmp_path / "data") == [5, 9]


def test_a_baseline_has_the_files_that_its_reader_opens(file, tmp_path):
    corpus = file('{"tokens": ["a"], "tags": [0]}\n{"tokens": ["a"], "tags": [1]}\n', "c.json")
    file('{"O": 0, "B-x": 1}', "label.json")
    committed(tmp_path)
    assert new_lines(corpus) == []


def test_a_gate_that_could_never_fail_is_refused(file, tmp_path, monkeypatch):
    file(NLU, "data/nlu.yml")
    file(NLU, "release/nlu.yml")
    committed(tmp_path)
    git(tmp_path, "branch", "release")
    monkeypatch.chdir(tmp_path)
    for arguments, problem in (
        (["data", "--baseline", ""], "is empty"),
        (["data/nlu.yml", "--baseline", "data"], "the corpus itself"),
        (["data", "--baseline", "release"], "both a path and a git revision"),
        (["data", "--fail-on", "leaks"], "need two splits"),
        ([file("nlu:\n", "none.yml"), "--fail-on", "conflicts"], "no utterances"),
    ):
        status, output = check(*arguments)
        assert (status, problem in output) == (2, True)
    for baseline in ("./release", "release~0"):
        assert check("data", "--baseline", baseline)[0] == 0


def test_a_domain_that_cannot_be_read_fails_at_its_line(file, tmp_path):
    file(NLU, "data/nlu.yml")
    domain = file("intents:\n- greet\n- bye: a: b\n", "domain.yml")
    status, output = check(tmp_path, "--fail-on", "unknown-labels", "--json")
    [finding] = json.loads(output)["findings"]
    assert (status, finding["file"], finding["line"]) == (1, str(domain), 3)


def test_an_annotation_names_its_file_from_the_top_of_the_workspace(file, tmp_path, monkeypatch):
    monkeypatch.chdir(file(NLU, "bot/nlu.yml").parent)
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert check("nlu.yml", "--output", "github")[1].startswith("::error file=bot/nlu.yml,line=4,")


def test_the_plain_summary_and_diff_send_no_command_to_the_terminal(splits):
    for output in (check(*splits)[1], called("diff", splits[1], splits[3])):
        assert "%0A\ufffd[2J" in output
