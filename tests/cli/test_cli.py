"""`check`, `score` and `convert`, as they are typed."""

import json

import pytest

from slotgauge import SlotgaugeError
from support import called, slotgauge

TRAIN = "to O\nOslo B-city\n\nto O\nLima B-city\n"
TEST = "to O\nOslo O\n\nat O\nnoon I-time\n\nto O\nLima B-city\n"


def test_check(file, tmp_path):
    file(TRAIN, "a.conll")
    file(TEST, "b.conll")
    assert slotgauge("check", "--train", "a.conll", "--test", "b.conll", cwd=tmp_path).stdout == (
        "Format: columns\n"
        "Read: words from column 1, tags from column 2\n"
        "Example, from a.conll:1: to [Oslo](city)\n"
        "       utterances       words       spans       slots     intents\n"
        "train           2           4           2           1           0\n"
        "test            3           6           2           2           0\n"
        "all             5          10           4           2           0\n"
        "Spans by slot    train     test      all\n"
        "  city               2        1        3\n"
        "  time               0        1        1\n\n"
        "Repairs: 1\n"
        "  span opened by I-: 1\n"
        "    b.conll:5: 'noon'\n\n"
        "Test utterances also in training: 2 of 3\n"
        "Test words unseen in training: 33.3%\n"
        "Slots missing from training: time\n"
        "Leaks from train into test: 2 exact (--json lists all)\n"
        "  exact   b.conll:1: to Oslo\n"
        "          a.conll:1: to [Oslo](city)\n"
        "Utterances that repeat an earlier one: 2\n"
        "Texts labelled in more than one way: 1\n"
        "  train, line 1: to [Oslo](city)\n"
        "  test, line 1: to Oslo\n"
        "Labels that shift between splits: 0\n"
        "Long stretches with no label: 0\n"
    )


@pytest.mark.parametrize(("content", "expected"), [(TEST, [3, 6, 2, 2]), ("", [0, 0, 0, 0])])
def test_check_as_json(file, content, expected):
    found = json.loads(called("check", file(content), "--json"))
    assert [found[key] for key in ("utterances", "words", "spans", "slots")] == expected


def test_score_takes_the_last_of_conllevals_columns(file):
    predicted = file("to O O\nOslo B-city B-city\n\nto O B-x\nLima B-city B-x\n", "out")
    found = json.loads(called("score", file(TRAIN), predicted, "--json"))
    assert [found[key] for key in ("precision", "recall", "f1")] == pytest.approx([100 / 3, 50, 40])
    assert found["by_slot"]["city"]["precision"] == 100


def test_score_refuses_an_empty_reference(file):
    assert "nothing to score" in slotgauge("score", file(""), file("", "out"), fails=True).stderr


def test_convert_never_overwrites(file, tmp_path):
    called("convert", file(TRAIN), tmp_path / "x.jsonl", "--scheme", "bioes")
    assert '"tags": ["O", "S-city"]' in (tmp_path / "x.jsonl").read_text()
    assert (
        "already there" in slotgauge("convert", file(TEST), tmp_path / "x.jsonl", fails=True).stderr
    )


@pytest.mark.parametrize(
    "arguments", [["x.xml"], ["x.CSV"], ["x.conll.gz"], ["x.jsonl", "--to", "columns"]]
)
def test_convert_refuses_an_extension_that_names_another_format(file, tmp_path, arguments):
    with pytest.raises(SlotgaugeError, match=r"\.\w+ names "):
        called("convert", file(TRAIN), tmp_path / arguments[0], *arguments[1:])
    assert not (tmp_path / arguments[0]).exists()


def test_force_does_not_replace_an_input(file):
    path = file("# intent = fly\n" + TRAIN)
    with pytest.raises(SlotgaugeError, match="is an input"):
        called("grammar", "learn", path, "--out", path, "--force")


def test_check_warns_of_an_empty_file(file):
    empty = file(" \n", "b.conll")
    warning = f"{empty} has no utterances. Check the file."
    assert f"Warning: {warning}" in called("check", empty)
    found = json.loads(called("check", "--train", file(TRAIN), "--test", empty, "--json"))
    assert found["warnings"] == [warning]


@pytest.mark.parametrize(
    ("slots", "expected"),
    [
        (["City", "city", '"city"'], "differ only in case or quotes"),
        (["city"] * 5 + ["ctiy"], ":16: the rare slot 'ctiy' (1) is one letter from 'city' (5)"),
        (["city"] * 5 + ["cty"], "the rare slot 'cty'"),
        (["day1"] * 5 + ["day2", "date"], None),
        ([], "has no spans"),
    ],
)
def test_check_warns_of_doubtful_slots(file, slots, expected):
    path = file("".join(f"to O\nx B-{slot}\n\n" for slot in slots) + "hi O\nthere O\n")
    warnings = json.loads(called("check", path, "--json"))["warnings"]
    assert [expected in warning for warning in warnings] == [True] * bool(expected)


def test_a_corpus_of_intents_needs_no_spans(file):
    path = file("text,intent\nhello,greet\nbye,leave\n", "bot.csv")
    assert json.loads(called("check", path, "--json"))["warnings"] == []


def test_check_says_when_it_split_long_texts(file):
    path = file(json.dumps({"text": "It is long. " * 50, "label": []}))
    assert "long text, split into sentences: 1" in called("check", path)


def test_a_repeated_option_adds_files(file):
    files = ("--train", file(TRAIN, "a"), "--train", file(TEST, "b"), "--test", file(TRAIN, "c"))
    assert json.loads(called("check", *files, "--json"))["splits"]["train"]["utterances"] == 5


@pytest.mark.parametrize("command", ["", "audit", "check", "review apply"])
def test_help_shows_no_value_after_a_flag(command):
    shown = called(*command.split(), "--help")
    assert "--help" in shown
    assert "bool" not in shown.lower()
