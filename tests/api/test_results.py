"""Each function's result against its command's JSON, and how a result is shown."""

import json
import re
from html.parser import HTMLParser

import pandas as pd
import pytest
from pydantic import TypeAdapter

import slotgauge
from slotgauge import SlotgaugeError
from slotgauge._api.result import Key
from support import called, said

CITIES = [
    "Oslo",
    "Lima",
    "Perth",
    "Cairo",
    "Quito",
    "Rome",
    "Bern",
    "Kiev",
    "Baku",
    "Doha",
    "Riga",
    "Suva",
]
MARKUP = "<b>$x$</b>&amp;"


def record(city, slot="city", intent="fly", before="to "):
    span = [len(before), len(before) + len(city), slot]
    return {"text": f"{before}{city}", "entities": [span], "intent": intent}


def version(last_slot="city", last_intent="fly"):
    rows = [record(city, before=f"{'go ' * n}to ") for n, city in enumerate(CITIES)]
    return [*rows, record("Oslo", "day", "book"), record("Paris", last_slot, last_intent)]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    damaged = [*version(), record("Nice ", before="see ")]
    contents = {"a": version(), "b": version("town", "book"), "train": damaged}
    for name, rows in contents.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return {name: str(folder / f"{name}.jsonl") for name in contents}


def both_ways(command, a, b, train, out):
    """Return the command's arguments, and the call of its function."""
    return {
        "score": (
            ["score", a, b, "--train", train, "--unit", "utterance"],
            lambda: slotgauge.score(a, b, train=train, unit="utterance"),
        ),
        "compare": (["score", a, a, b], lambda: slotgauge.compare(a, {a: a, b: b})),
        "check": (
            ["check", "--train", train, "--test", b],
            lambda: slotgauge.check(train=train, test=b),
        ),
        "agree": (["agree", a, b, train], lambda: slotgauge.agree(a, b, train)),
        "diff": (["diff", train, b], lambda: slotgauge.diff(train, b)),
        "split": (
            ["split", train, "--test", "0.3", "--allow-patterns", "--out", out],
            lambda: slotgauge.split(train, test=0.3, allow_patterns=True, out=out),
        ),
    }[command]


def assert_is_in(frame, rows):
    if isinstance(rows, dict):
        assert list(frame.index) == list(rows)
        rows = list(rows.values())
    rows = [row for item in rows for row in (item if isinstance(item, list) else [item])]
    for shown, row in zip(frame.to_dict("records"), rows, strict=True):
        for column, value in row.items():
            if isinstance(value, str | int | float):
                assert shown[column] == value


@pytest.mark.parametrize("command", ["score", "compare", "check", "agree", "diff", "split"])
def test_every_key_of_the_json_is_in_the_result(command, files, tmp_path, capsys):
    arguments, function = both_ways(command, **files, out=tmp_path / "out")
    printed = json.loads(called(*arguments, "--json"))
    if command == "split":
        (tmp_path / "out").rename(tmp_path / "first")
    result = function()
    assert capsys.readouterr() == ("", "")
    assert dict(result) == result.to_dict() == json.loads(result.to_json()) == printed
    for key, value in printed.items():
        attribute, declared = getattr(result, key), getattr(type(result), key, None)
        if isinstance(attribute, pd.DataFrame):
            assert_is_in(attribute, value)
        elif key == "repairs":
            assert [repair._asdict() for repair in attribute] == value != []
        else:
            assert isinstance(declared, Key)
            [kind] = declared.__orig_class__.__args__
            assert TypeAdapter(kind).validate_python(attribute, strict=True) == value
    assert not re.search(r"\bNone\b|\bnan\b|object at", repr(result))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "function",
    [
        lambda old, new: slotgauge.score(old, new),
        lambda old, new: slotgauge.compare(old, {MARKUP: old, "new": new}),
        lambda old, new: slotgauge.check(new),
        lambda old, new: slotgauge.agree(old, new),
        lambda old, new: slotgauge.diff(old, new),
    ],
)
def test_a_users_text_stays_text_in_a_notebook(function):
    result = function(version(), version(MARKUP))
    page = Page(result._repr_html_())
    assert MARKUP in page.text
    assert page.tags <= {"div", "p", "br", "code", "table", "thead", "tbody", "tr", "th", "td"}
    assert MARKUP in repr(result)


def test_a_long_table_is_cut_and_a_control_character_is_not_shown():
    result = slotgauge.diff([said("\x1b[2J hello")], version())
    assert ".changes (the first 12 of 15 rows)" in repr(result)
    assert "\x1b" not in repr(slotgauge.diff([said("\x1b[2J hello")], []))
    assert len(result.changes) == 15


def test_an_empty_table_has_its_columns():
    same = slotgauge.diff(version(), version())
    assert same.changes.query("old_text != new_text").empty
    assert same.renames["uses"].sum() == 0


def test_changing_what_a_result_gave_does_not_change_the_result():
    result = slotgauge.diff(version(), version("town"))
    before = result.to_json()
    result.changes["kinds"][0].clear()
    result.to_dict()["by_slot"].clear()
    result.new_slots.clear()
    assert result.to_json() == before


def test_notes_and_repairs_are_kept_and_not_printed(capsys):
    result = slotgauge.agree({"ann": version(), "bo": [*version(), record("Nice ")]})
    assert [(repair.file, repair.line) for repair in result.repairs] == [("<bo>", 15)]
    assert "only one annotator has it" in result.notes[-1]
    assert capsys.readouterr() == ("", "")


def test_an_error_carries_the_notes_that_explain_it():
    export = [row | {"annotator": "ann"} for row in version()]
    export += [{"text": row["text"], "entities": [], "annotator": "bo"} for row in version()]
    with pytest.raises(SlotgaugeError, match="fewer than two") as raised:
        slotgauge.agree(export)
    assert raised.value.__notes__ == ["note: annotator bo labelled nothing, and is left out."]
