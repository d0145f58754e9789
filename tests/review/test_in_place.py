"""Editing a user's files where they are."""

import errno
import os
import resource
import threading
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

from slotgauge import SlotgaugeError
from slotgauge._io.writing import in_place
from slotgauge._io.writing.in_place import Replacement, locked, replace_contents
from support import called

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


@pytest.fixture
def files(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [file("old\n", name) for name in ("a", "b")]


def replace(paths, new=b"corrected\n"):
    replace_contents([Replacement(path, b"old\n", new) for path in paths])


def texts():
    return {path.name: path.read_text() for path in Path().iterdir()}


@needs_root
def test_a_file_keeps_its_owner_group_mode_and_attributes(files):
    os.chown(files[0], 1234, 5678)
    files[0].chmod(0o640)
    os.setxattr(files[0], "user.tag", b"mine")
    replace(files)
    status = files[0].stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (1234, 5678, 0o640)
    assert os.getxattr(files[0], "user.tag") == b"mine"
    assert texts() == dict.fromkeys("ab", "corrected\n")


@pytest.mark.parametrize("new", [b"", b"longer than it was\n"])
def test_links_still_name_the_same_file(files, new):
    Path("soft").symlink_to("a")
    Path("hard").hardlink_to("b")
    replace([Path("soft"), Path("hard"), Path("b")], new)
    assert texts() == dict.fromkeys(("a", "b", "soft", "hard"), new.decode())
    assert Path("soft").is_symlink()
    assert Path("hard").samefile("b")


@pytest.mark.parametrize("forbidden", ["chown", "mkdir", "link"])
def test_a_file_is_written_over_where_no_draft_can_stand_in(files, monkeypatch, forbidden):
    """As for a colleague's file, a read-only folder, and a disk without links."""

    def refuse(*arguments, **options):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, forbidden, refuse)
    before = files[0].stat().st_ino
    replace(files)
    assert texts() == dict.fromkeys("ab", "corrected\n")
    assert files[0].stat().st_ino == before


@contextmanager
def room_for(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("links", [[], ["link"]])
def test_no_file_changes_if_the_last_does_not_fit(files, links):
    for name in links:
        Path(name).hardlink_to("b")
    changes = [Replacement(files[0], b"old\n", b"new"), Replacement(files[1], b"old\n", b"x" * 999)]
    with pytest.raises(OSError, match="too large"), room_for(100):
        replace_contents(changes)
    assert texts() == dict.fromkeys(["a", "b", *links], "old\n")


def test_a_line_that_is_saved_at_the_last_moment_is_kept(files, monkeypatch):
    def after_a_save(draft, path, real=os.replace):
        if Path(draft).name == "b":
            with files[1].open("a") as file:
                file.write("remark\n")
        real(draft, path)

    monkeypatch.setattr(os, "replace", after_a_save)
    with pytest.raises(SlotgaugeError, match="b was changed by another program"):
        replace(files)
    assert texts() == {"a": "old\n", "b": "old\nremark\n"}


def test_of_many_at_once_one_succeeds(files):
    succeeded, refused, start = [], [], threading.Barrier(6)

    def attempt(number):
        start.wait()
        try:
            replace(files if number % 2 else files[::-1], str(number).encode())
            succeeded.append(str(number))
        except SlotgaugeError as error:
            refused.append(error)

    threads = [threading.Thread(target=attempt, args=[number]) for number in range(6)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert (len(succeeded), len(refused)) == (1, 5)
    assert texts() == dict.fromkeys("ab", succeeded[0])


def test_a_file_that_stays_locked_is_refused(files, monkeypatch):
    monkeypatch.setattr(in_place, "_SECONDS_TO_WAIT", 0)
    with locked(files[1]), pytest.raises(SlotgaugeError, match="b is locked by another program"):
        replace(files)
    replace(files)


def accepted(own, other, *options):
    called("agree", own, other, "--out", "s.csv", *options)
    pd.read_csv("s.csv").assign(decision="accept").to_csv("s.csv")
    return ("review", "apply", own, "s.csv", *options)


def test_a_read_only_file_is_refused_and_a_copy_can_be_made(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own, other = (file(f"to O\nUr B-{slot}\n", f"{slot}.conll") for slot in "xy")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # also for root
    command = accepted(own, other)
    with pytest.raises(SlotgaugeError, match=r"x\.conll is read-only.*--out"):
        called(*command, "--in-place")
    called(*command, "--out", "copy")
    assert "B-y" in Path("copy/corpus.conll").read_text()
    assert "B-x" in own.read_text()


def test_a_saved_text_goes_through_a_link_and_keeps_the_mode(files):
    files[0].chmod(0o600)
    Path("link").symlink_to("a")
    for name in ("link", "new"):
        in_place.save_text(Path(name), "saved")
    assert texts() == {"a": "saved", "link": "saved", "new": "saved", "b": "old\n"}
    assert files[0].stat().st_mode & 0o777 == 0o600
