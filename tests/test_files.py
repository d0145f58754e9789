"""An output is there whole or not at all, whatever stops its writing."""

import errno
import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from slotgauge._api import splitting
from slotgauge._files import STOP_SIGNALS, HeldSignals, written_as_new, written_atomically
from support import DEMO, called

CORPUS = DEMO / "flights.test.conll"
# Calls that change the disk. A command is stopped at each of them in turn.
STEPS = ("mkdir", "rename", "replace", "link", "fsync")


def tree(folder):
    return {
        str(path.relative_to(folder)): path.is_file()
        and path.suffix != ".xlsx"
        and path.read_bytes()
        for path in folder.rglob("*")
    }


def ctrl_c_twice(call):
    result = call()
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGINT)
    return result


def a_full_disk(call):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def stopped_at(step, stop, arguments):
    """Run a command, and return whether it got as far as that step."""
    steps = itertools.count(1)

    def counted(real):
        def call(*given, **named):
            is_due = next(steps) == step
            return stop(lambda: real(*given, **named)) if is_due else real(*given, **named)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in STEPS:
            patch.setattr(os, name, counted(getattr(os, name)))
        try:
            called(*arguments)
        except (AssertionError, OSError):  # `called` asserts that the status is 0
            return True
    return next(steps) > step


@pytest.mark.parametrize("stop", [ctrl_c_twice, a_full_disk])
@pytest.mark.parametrize(
    "command",
    [
        "split a --out new --dev 0",
        "split a --out empty --dev 0",
        "convert a new.jsonl",
        "convert a seq",
        "agree a b --out new.xlsx",
        "review apply a s.csv --patch new.patch",
        "review apply a s.csv --out new",
        "review apply a s.csv --in-place",
    ],
)
def test_a_command_that_is_stopped_at_any_step_leaves_all_or_nothing(
    tmp_path, file, monkeypatch, command, stop
):
    def start_in(name):
        for corpus, slot in (("a", "x"), ("b", "y")):
            for split in ("train", "test"):
                rows = (f"{split}{n} O\nv{n} B-{slot}\n\n" for n in range(6))
                file("".join(rows), f"{name}/{corpus}/{split}.conll")
        (tmp_path / name / "empty").mkdir()
        monkeypatch.chdir(tmp_path / name)
        if "apply" in command:
            if not (sheet := tmp_path / "s.csv").exists():
                called("agree", "a", "b", "--out", sheet)
            Path("s.csv").write_text(sheet.read_text().replace(",,,annot", ",accept,,annot"))
        return tree(Path())

    # The search for good splits would take most of this test's time.
    monkeypatch.setattr(splitting, "splits_for", lambda given, _: [u.split for u in given])
    nothing = start_in("whole")
    called(*command.split())
    everything, outcomes = tree(Path()), []
    for step in itertools.count(1):
        start_in(str(step))
        if not stopped_at(step, stop, command.split()):
            break
        outcomes.append(tree(Path()))
    assert nothing in outcomes
    assert all(outcome in (nothing, everything) for outcome in outcomes)


@pytest.mark.parametrize("number", STOP_SIGNALS)
def test_a_program_with_no_handler_cleans_up_and_then_ends_by_the_signal(tmp_path, number):
    code = (
        "import pathlib, sys; from slotgauge._files import written_atomically\n"
        "with written_atomically(pathlib.Path('made/for/it')) as draft:\n"
        "    draft.write_text('half'); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        **pipes,
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait() == -number
    assert tree(tmp_path) == {}


def test_an_ignored_signal_and_a_programs_own_handler_stop_nothing(tmp_path):
    heard = []
    for handler in (signal.SIG_IGN, lambda number, frame: heard.append(number)):
        usual = signal.signal(signal.SIGHUP, handler)
        with written_atomically(tmp_path / "a") as draft:
            signal.raise_signal(signal.SIGHUP)
            draft.write_text("whole")
        assert signal.signal(signal.SIGHUP, usual) == handler
        assert tree(tmp_path) == {"a": b"whole"}
    assert heard == [signal.SIGHUP]


def test_a_held_signal_takes_effect_after_the_block():
    done = []

    def work():
        with HeldSignals():
            signal.raise_signal(signal.SIGINT)
            done.append("all")

    with pytest.raises(KeyboardInterrupt):
        work()
    assert done == ["all"]


@pytest.mark.parametrize("inner", ["", "train.conll"])
def test_what_appears_meanwhile_is_not_replaced(tmp_path, file, inner):
    def write():
        with written_as_new(tmp_path / "out") as draft:
            (draft / inner).parent.mkdir(exist_ok=True)
            (draft / inner).write_text("ours")
            file("theirs", Path("out", inner))

    with pytest.raises(FileExistsError, match="written there meanwhile"):
        write()
    assert [data for data in tree(tmp_path).values() if data] == [b"theirs"]


def test_the_longest_name_and_the_current_folder_can_be_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    called("split", CORPUS, "--out", ".", "--allow-patterns", "--dev", 0)
    called("convert", CORPUS, longest := "x" * 249 + ".jsonl")
    assert {"train.conll", "test.conll", longest} <= {path.name for path in Path().iterdir()}
