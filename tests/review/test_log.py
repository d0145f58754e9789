"""The log's file, and the page's download."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from sheets import CORPUS, review_of
from slotgauge import SlotgaugeError
from slotgauge._review.questions import Question, Target

BLANK = review_of(CORPUS).blank(Question(Target(1, 1, 3), ""))


def entry(id_, **fields):
    return BLANK | {"id": id_, "choice": "accept", "spans": [[1, 3, "x"]], "intent": None} | fields


def ids(path):
    return [one.id for one in review_of(CORPUS, path).entries()]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "decisions.jsonl"


def test_writers_at_once_lose_nothing_and_repeat_nothing(log):
    def write(number):
        review_of(CORPUS, log).add([entry(f"own{number}"), entry("shared")])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert sorted(ids(log)) == [*(f"own{number}" for number in range(6)), "shared"]


def test_an_undo_is_a_later_entry_and_brings_back_the_decision_before(log):
    review = review_of(CORPUS, log)
    review.add([entry("a"), entry("b", choice="reject", spans=BLANK["utterance"]["spans"])])
    before = log.read_text()
    assert [one.id for one in review.decisions()] == ["b"]
    review.add([{"version": 1, "kind": "undo", "decision": "b"}, {"version": 1, "kind": "other"}])
    assert [one.id for one in review.decisions()] == ["a"]
    assert log.read_text().startswith(before)


@pytest.mark.parametrize(("cut", "kept"), [(1, ["a", "b", "c"]), (30, ["a", "c"])])
def test_a_last_line_that_was_cut_short_costs_no_other(log, cut, kept):
    review_of(CORPUS, log).add([entry("a"), entry("b")])
    log.write_bytes(log.read_bytes()[:-cut])
    review_of(CORPUS, log).add([entry("c")])
    assert ids(log) == kept


def test_a_damaged_line_is_named(log):
    log.write_text(f"{json.dumps(entry('a'))}\n<<<<<<< HEAD\n")
    with pytest.raises(SlotgaugeError, match=r"decisions\.jsonl:2: it is not a whole JSON object"):
        ids(log)


def test_a_log_that_is_a_link_is_not_followed(log, file):
    log.symlink_to(file("mine\n"))
    with pytest.raises(SlotgaugeError, match="is a link"):
        review_of(CORPUS, log)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "a later slotgauge"),
        ({"spans": [[1, 4, "x"]]}, "outside"),
        ({"spans": [[0, 2, "x", [[2, 3]]]]}, "gaps are not inside"),
        ({"spans": [[1, 3, "O"]]}, "O is none"),
        ({"spans": "x"}, "`spans` is wrong"),
        ({"choice": "right"}, "no choice"),
        ({"utterance": BLANK["utterance"] | {"words": ["a", "b", "c"]}}, "words have been edited"),
    ],
)
def test_an_impossible_entry_is_refused_and_blocks_no_other_in_a_download(log, file, fields, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        review_of(CORPUS, log).add([entry("a"), entry("b", **fields)])
    assert ids(log) == []
    lines = map(json.dumps, [entry("a"), entry("b", **fields)])
    download = file("\ufeff" + "\r\n\r\n".join(lines), "download.jsonl")
    [problem] = review_of(CORPUS, log).take_in(download).problems
    assert problem.startswith(f"{download}:3: ")
    assert ids(log) == ["a"]
