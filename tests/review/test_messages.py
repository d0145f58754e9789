"""From a sheet of the traffic's messages to the user's training files."""

import csv
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assistants import CSV_TEST, CSV_TRAIN, RASA, audit_csv, audit_rasa, restored
from sheets import edit
from slotgauge import SlotgaugeError, read_corpus
from slotgauge._cli.main import app
from slotgauge._review.plan import _as_many_as_fit
from support import called, table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects")
    with pytest.MonkeyPatch.context() as patch:
        for name, audit in (("rasa", audit_rasa), ("csv", audit_csv)):
            (folder / name).mkdir()
            patch.chdir(folder / name)
            audit()
    return folder


@pytest.fixture
def enter(projects, monkeypatch):
    return lambda name: monkeypatch.chdir(restored(projects / name))


def exported(name, *options):
    called("review", "export", "audit", "--traffic", "--out", name, *options)
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)) if name.endswith(".csv") else None


def filling(cells_by_message):
    def change(rows):
        for text, cells in cells_by_message.items():
            [row] = [row for row in rows if text in row["utterance"]]
            row.update(cells)

    return change


def fill_csv(name, cells_by_message):
    rows = exported(name)
    filling(cells_by_message)(rows)
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def asked(name):
    return {row["utterance"] for row in exported(name)}


def applied(*arguments):
    """Return the exit status, and all that was printed."""
    done = CliRunner().invoke(app, ["review", "apply", "audit", *arguments], catch_exceptions=False)
    return done.exit_code, done.output


def test_a_workbook_adds_messages_to_a_rasa_project_once(enter):
    enter("rasa")
    exported("next.xlsx")
    decided = {
        "Riga": {"decision": "accept"},
        "snow": {"correction": "Any snow in [San José](city)?", "new intent": "weather"},
        "refund": {"new intent": "refund", "correction": "O"},
        "joke": {"decision": "Out of scope"},
        "4111": {"decision": "leave out"},
        "hotel": {"decision": "skip"},
    }
    edit("next.xlsx", filling(decided))
    status, output = applied("next.xlsx", "--patch", "first.patch")
    assert (status, "the intent 'refund' is new" in output) == (3, True)
    status, output = applied("next.xlsx", "--patch", "all.patch", "--allow-new-labels")
    assert (status, "refund (1)" in output) == (0, True)
    subprocess.run(["git", "apply", "all.patch"], check=True)

    text = Path("data/nlu.yml").read_text(encoding="utf-8")
    book, weather = RASA.split("- intent: weather")
    book += "    - fly to [Riga](city) today\n"
    weather += "    - Any snow in [San José](city)?\n"
    assert text.startswith(f"{book}- intent: weather{weather}")
    assert set(text.removeprefix(f"{book}- intent: weather{weather}").split("- intent: ")) == {
        "",
        "refund\n  examples: |\n    - I want a refund\n",
        "out_of_scope\n  examples: |\n    - tell me a joke\n",
    }
    assert "4111" not in Path("audit/decisions.jsonl").read_text(encoding="utf-8")

    assert asked("before.csv") == {"a [hotel](link)"}
    audit_rasa(["I WANT A REFUND!", "my card is 4111", "something new"])
    assert asked("after.csv") == {"something new"}
    for sheet in (["next.xlsx"], []):
        assert applied(*sheet, "--in-place")[0] == 0
        assert Path("data/nlu.yml").read_text(encoding="utf-8") == text


def test_messages_go_to_training_and_copies_of_the_test_set_do_not(enter):
    enter("csv")
    assert asked("all.csv") == {"where is my parcel", '\'=cancel, "now"', "thanks a lot for that"}
    decided = {"parcel": {"decision": "accept"}, "=cancel": {"intent": "track"}}
    fill_csv("next.csv", decided | {"thanks": {"decision": "out of scope"}})
    Path("data/test.csv").write_text(test := f"{CSV_TEST}Thanks a lot for that one,oos\n")
    status, output = applied("--patch", "fix.patch")
    assert status == 3
    assert "the test split has it, or nearly the same, at " in output
    subprocess.run(["git", "apply", "fix.patch"], check=True)

    new = Path("data/train.csv").read_text().removeprefix(CSV_TRAIN).splitlines()
    assert sorted(new) == ['"=cancel, ""now""",track', "where is my parcel,track"]
    assert Path("data/test.csv").read_text() == test
    assert applied("--in-place", "--drop-stale")[0] == 0
    assert len(read_corpus("data/train.csv").utterances) == CSV_TRAIN.count("\n") + 1


def test_a_message_that_is_left_out_later_is_erased_from_the_log(enter):
    enter("csv")
    fill_csv("next.csv", {"parcel": {"decision": "accept"}, "=cancel": {"intent": "track"}})
    applied("next.csv", "--in-place")
    assert "where is my parcel" in Path("audit/decisions.jsonl").read_text()
    Path("next.csv").write_text(Path("next.csv").read_text().replace("accept", "leave out"))
    status, output = applied("next.csv", "--in-place")
    log = Path("audit/decisions.jsonl").read_text()
    assert (status, "parcel" in log, "=cancel" in log) == (0, False, True)
    line = Path("data/train.csv").read_text().splitlines().index("where is my parcel,track") + 1
    assert f"train.csv:{line} has a message that you have left out" in output
    assert asked("again.csv") == {"thanks a lot for that"}


def test_out_of_scope_takes_the_corpus_own_name_in_a_copy(enter):
    enter("csv")
    fill_csv("next.csv", {"thanks": {"decision": "out of scope"}})
    called("review", "apply", "audit", "--out", "copy", "--no-audit")
    *old, new = read_corpus("copy/train.jsonl").utterances
    assert (len(old), new.text, new.intent) == (8, "thanks a lot for that", "oos")
    assert table("copy/changes.tsv")[["split", "utterance"]].to_numpy().tolist() == [["train", 8]]
    assert Path("data/train.csv").read_text() == CSV_TRAIN


def test_a_message_that_is_taken_out_again_is_asked_again_and_not_added(enter):
    enter("csv")
    fill_csv("next.csv", {"parcel": {"decision": "accept"}})
    assert "Added 1 utterance in data/train.csv" in applied("--in-place")[1]
    Path("data/train.csv").write_text(CSV_TRAIN)
    assert "no longer in the files (1)" in applied("--in-place")[1]
    assert Path("data/train.csv").read_text() == CSV_TRAIN
    assert "where is my parcel" in asked("again.csv")


def test_labels_that_the_files_have_since_are_not_overwritten(enter):
    enter("csv")
    fill_csv("next.csv", {"parcel": {"decision": "accept"}})
    Path("data/train.csv").write_text(f"{CSV_TRAIN}Where is my parcel?,cancel\n")
    with pytest.raises(SlotgaugeError, match=r"with other labels, at \S*train.csv:10"):
        applied("--in-place")


def test_one_that_the_file_cannot_hold_blocks_no_other(enter):
    enter("rasa")
    fill_csv("next.csv", {"link": {"decision": "out of scope"}, "Riga": {"decision": "accept"}})
    status, output = applied("--in-place")
    assert (status, "would read as something else" in output) == (3, True)
    assert Path("data/nlu.yml").read_text().count("\n") == RASA.count("\n") + 1


def test_two_that_fail_for_one_cause_block_no_other():
    def attempt(some):
        if {0, 9} & some.keys():
            raise SlotgaugeError("no room")
        return sorted(some)

    refused = {0: "no room", 9: "no room"}
    assert _as_many_as_fit(attempt, dict.fromkeys(range(10))) == (list(range(1, 9)), refused)


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"decision": "reject"}, "'reject' is unknown"),
        ({"decision": "correct"}, "needs a `correction`"),
        ({"decision": "accept", "utterance": "fly to Ryga today"}, "do not match"),
        ({"correction": "weather"}, "write an intent under `new intent`"),
        ({"correction": "fly to [Riga](town) today"}, "the slot 'town' is new"),
        ({"intent": "weather", "new intent": "book"}, "two intents"),
        ({"intent": ""}, "has no intent"),
        ({"decision": "out of scope", "new intent": "book"}, "Keep one"),
    ],
)
def test_a_mistake_in_a_row_is_named(enter, cells, problem):
    enter("rasa")
    fill_csv("next.csv", {"Riga": cells})
    with pytest.raises(SlotgaugeError, match=rf"next.csv, row \d: .*{problem}"):
        applied("next.csv", "--in-place")
