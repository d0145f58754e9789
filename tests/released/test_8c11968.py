"""What commit 8c11968 stored still opens, and its sheets still apply.

That commit made results/, the sheets, the estimates, the schema and the grammar in released/8c11968
from the corpora and config.yaml there. A script filled the sheets in, and made the paths in
.reviews.json relative. Never make them again with a later commit.

It read `news` without its inner spans, and `bot` without its canonical values.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

from sheets import corrected
from slotgauge import Corpus, Results, SlotgaugeError, read_corpus
from slotgauge._cli.main import app
from slotgauge._config.validation import complete
from slotgauge._grammar import grammar_file
from slotgauge._results import upgrade
from slotgauge._results.tables import TABLES
from slotgauge._results.utterances import runs_of
from slotgauge._review.review import Review
from slotgauge._workflow.driving import reaudit
from slotgauge._workflow.lifecycle.ownership import Ownership
from support import ROOT, called, table

RELEASED = ROOT / "tests/released/8c11968"
SHEETS = {"news": "news.xlsx", "bot": "bot.csv"}
# The lines that each filled sheet takes out of its test file, and those that it puts in.
CREDIT, NYC = (
    '[credit card]{{"entity": "{}", "value": "credit"}}'.format,
    '[NYC]{"entity": "city", "value": "New York"}',
)
CHANGED_LINES = {
    "news": (
        {
            "T51\tPER 620 634\tNew York Times",
            "T53\tORG 644 660\tthe Bank of Lima",
            "T58\tORG 737 745\tOslobank",
        },
        {
            "T51\tORG 620 634\tNew York Times",
            "T53\tORG 648 660\tBank of Lima",
            "T58\tPER 737 745\tOslobank",
            "T63\tLOC 702 707\tPerth",
        },
    ),
    "bot": (
        {
            f"    - show the balance of my {CREDIT('city')} now",
            f"    - is there a branch near Oslo for my {CREDIT('account')}",
        },
        {
            f"    - show the balance of my {CREDIT('account')} now",
            f"    - is there a branch near [Oslo](city) for my {CREDIT('account')}",
        },
    ),
}
TEST_FILES = {"news": "news/test.ann", "bot": "bot/test.yml"}


@pytest.fixture(scope="module")
def audited_again(tmp_path_factory):
    folder = shutil.copytree(RELEASED, tmp_path_factory.mktemp("again") / "released")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        called("run", "config.yaml", "--cores", 2)
    return folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))
    return tmp_path / "released"


@pytest.fixture(params=["as released", pytest.param("audited again", marks=pytest.mark.workflow)])
def either_folder(request, tmp_path, monkeypatch):
    source = (
        RELEASED if request.param == "as released" else request.getfixturevalue("audited_again")
    )
    monkeypatch.chdir(shutil.copytree(source, tmp_path / "either"))
    return tmp_path / "either"


@pytest.mark.parametrize("inner", ["", "corpora/bot"])
def test_its_results_open_whole(inner):
    results = Results(RELEASED / "results" / inner)
    files = list(results.folder.glob("*.tsv"))
    assert len(files) > 20
    for file in files:
        opened, plain = results.table(file.stem), table(file)
        pd.testing.assert_frame_equal(opened, plain, check_dtype=False)
    test = read_corpus(RELEASED / "bot/test.yml").utterances
    stored = results.corpus("bot").split("test")
    assert [(u.text, u.spans, u.intent, u.id) for u in stored] == [
        (u.text, u.spans, u.intent, u.id) for u in test
    ]
    assert results.words("bot").word.tolist() == [word for u in test for word in u.words]
    assert len(results.intent_suspects("bot")) == results.suspects("bot").utterance.nunique() == 21
    runs = runs_of(results.utterances("bot"), "mine")
    assert len(runs) == 2
    for number, run in enumerate(runs, start=1):
        lines = (RELEASED / f"bot-run{number}.jsonl").read_text().splitlines()
        given = list(map(json.loads, lines))
        assert run.intents == [row["intent"] for row in given]
        assert [len(a) + len(b) for a, b in zip(run.spans, run.strays, strict=True)] == [
            len(row["label"]) for row in given
        ]


def test_its_settings_for_encoder_become_ones_that_an_audit_takes(folder):
    manifest = Results("results").manifest
    manifest["settings"]["models"].append("encoder")
    manifest["settings"]["settings"]["encoder"] = {"layers": 2, "patience": 5, "epochs": 1234}
    encoder = complete(upgrade.settings(manifest))[0].settings["encoder"]
    assert encoder.layers == 2
    assert encoder.epochs != 1234


def test_its_members_are_trained_again_as_they_were_or_not_compared(folder):
    results = Results("results")
    results.manifest["settings"] |= {"preset": "standard", "models": ["boost", "mlp", "encoder"]}
    stored = {"boost": {"window": 5}, "mlp": {"epochs": 50, "patience": 4}, "encoder": {}}
    name = next(iter(SHEETS))
    assert "I1" in reaudit._figures(results, name)
    results.manifest["settings"]["settings"] = stored
    settings = complete(upgrade.settings(results.manifest))[0].settings
    assert (settings["boost"].reach, settings["mlp"].decay) == (50, False)
    assert "I1" not in reaudit._figures(results, name)


def test_its_receipts_tell_its_files_from_the_users(folder):
    config, _ = complete(yaml.safe_load(Path("config.yaml").read_text()))
    Ownership(Path("results"), config).check()
    Path("results/summary.txt").write_text("my notes")
    with pytest.raises(SlotgaugeError, match=r"summary\.txt is not slotgauge's"):
        Ownership(Path("results"), config).check()


@pytest.mark.parametrize("inner", ["", "corpora/bot"])
def test_a_table_that_it_wrote_is_not_taken_to_be_empty_once_it_is_gone(folder, inner):
    Path("results", inner, "errors.tsv").unlink()
    with pytest.raises(SlotgaugeError, match=r"errors\.tsv is missing"):
        Results(Path("results", inner)).table("errors")


@pytest.mark.parametrize("has_receipts", [True, False])
def test_a_new_run_moves_its_tables_and_none_of_the_users(folder, has_receipts):
    results = Path("results")
    shutil.copy(results / "leaks.tsv", results / "plan.tsv")  # it wrote no table of that name
    if has_receipts:
        (results / "errors.tsv").write_text("corpus\tmodel\nnews\tmine\n")
    else:
        shutil.rmtree(results / ".written")
    before = {name: Results(results).table(name) for name in TABLES}
    ownership = Ownership(results, complete(yaml.safe_load(Path("config.yaml").read_text()))[0])
    ownership.claim()
    ownership.move_earlier_tables()
    left = {path.stem for path in results.glob("*.tsv")}
    assert left == ({"plan", "errors"} if has_receipts else {"plan"})
    assert all(Results(results).table(name).equals(rows) for name, rows in before.items())
    assert before["plan"].empty
    ownership.check()


@pytest.mark.workflow
def test_a_new_audit_leaves_none_of_its_tables_behind(audited_again):
    results = audited_again / "results"
    assert not [*results.glob("*.tsv"), *results.rglob("grammar*.tsv")]
    assert [path.parent.name for path in sorted(results.rglob("intents.tsv"))] == ["bot", "tables"]


@pytest.mark.parametrize("name", SHEETS)
def test_its_sheet_changes_only_what_was_decided(either_folder, name):
    called("review", "apply", "results", SHEETS[name], "--corpus", name, "--in-place")
    before, after = (
        set((root / TEST_FILES[name]).read_text().splitlines()) for root in (RELEASED, Path())
    )
    assert (before - after, after - before) == CHANGED_LINES[name]
    if name == "bot":
        assert Path("bot/test.yml").read_text().endswith(f"find me a branch in {NYC} today\n")


@pytest.mark.parametrize("name", SHEETS)
def test_its_decisions_are_not_asked_again(either_folder, name):
    def asked(file, *options):
        called("review", "export", "results", "--corpus", name, "--out", file, *options)
        return {key.split(":", 3)[3] for key in pd.read_csv(file).key}

    decided = {"news": {"20:4-5", "18:4-7"}, "bot": {"20:5-6", "9:5-7", "10:intent", "0:intent"}}
    Path(SHEETS[name]).unlink()
    assert decided[name] <= asked("all.csv", "--again") - asked("rest.csv")


def test_what_it_remembered_as_accepted_is_still_pending_without_its_sheets(folder):
    for sheet in ("bot.csv", "bot-sample.xlsx"):
        Path(sheet).unlink()
    called("review", "apply", "results", "--corpus", "bot", "--in-place")
    before, after = (
        set((root / "bot/test.yml").read_text().splitlines()) for root in (RELEASED, Path())
    )
    assert (before - after, after - before) == CHANGED_LINES["bot"]


def test_applying_its_sheet_again_adds_no_decision(folder):
    def log_after(patch):
        called("review", "apply", "results", "bot.csv", "--corpus", "bot", "--patch", patch)
        return Path("results/decisions.jsonl").read_text()

    assert log_after("one.patch") == log_after("two.patch")


@pytest.mark.parametrize("sheet", ["news-sample.csv", "bot-sample.xlsx"])
def test_its_sample_gives_its_estimate(folder, sheet):
    name = sheet.partition("-")[0]
    found = called("review", "estimate", "results", sheet, "--corpus", name, "--json")
    earlier = json.loads(Path(f"{name}-estimate.json").read_text())
    kept = earlier.keys() - {"order_certainty", "best_certainty"}  # the changelog has their step
    assert {key: json.loads(found)[key] for key in kept} == {key: earlier[key] for key in kept}


@pytest.mark.workflow
def test_its_sample_counts_inner_spans_after_a_new_audit(audited_again):
    results, sheet = audited_again / "results", audited_again / "news-sample.csv"
    found = json.loads(called("review", "estimate", results, sheet, "--corpus", "news", "--json"))
    assert found["wrong"] == pytest.approx(100 * 3 / 23)
    # The file has 62 spans. The sheet changes two of them, and adds one.
    assert found["perfect_f1"] == pytest.approx(200 * 60 / (62 + 63))


@pytest.mark.workflow
def test_a_new_audit_still_puts_the_same_wrong_labels_first(audited_again):
    old, new = Results(RELEASED / "results"), Results(audited_again / "results")
    for suspects, planted in ((Results.suspects, 2), (Results.intent_suspects, 1)):
        before, now = (suspects(results, "bot").head(planted) for results in (old, new))
        assert set(zip(now.utterance, now.proposed, strict=True)) == set(
            zip(before.utterance, before.proposed, strict=True)
        )


@pytest.mark.workflow
def test_after_a_new_audit_inner_spans_are_shown_and_corrected(
    audited_again, tmp_path, monkeypatch
):
    monkeypatch.chdir(shutil.copytree(audited_again, tmp_path / "again"))
    assert "[[New York](LOC) Times](PER)" in Path("results/report.html").read_text()
    called("review", "export", "results", "--corpus", "news", "--again", "--out", "s.csv")
    row = pd.read_csv("s.csv").query("now == '[[New York](LOC) Times](PER)'")
    assert row.proposed.tolist() == ["[[New York](LOC) Times](ORG)"]
    row.assign(correction="[[New York](ORG) Times](PER)").to_csv("s.csv")
    called("review", "apply", "results", "s.csv", "--corpus", "news", "--in-place")
    before = (RELEASED / "news/test.ann").read_text()
    assert Path("news/test.ann").read_text() == before.replace("T52\tLOC", "T52\tORG") != before


@pytest.mark.workflow
def test_a_corrected_copy_has_the_spans_that_its_audit_never_saw(folder):
    arguments = ["review", "apply", "results", "news.xlsx", "--corpus", "news", "--out", "new"]
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert "an earlier slotgauge made this audit" in done.stderr
    assert list(map(str, Results("new/audit").corpus().split("test")[18:])) == [
        "[Ann Lee](PER) joined the [[New York](LOC) Times](ORG) today .",
        "the [Bank of [Lima](LOC)](ORG) hired [Bo Chan](PER) today .",
        "[Eva Ruiz](PER) lives in [Perth](LOC) today .",
        "[Ivo Berg](PER) joined the [[Oslo](LOC) bank](PER) .",
        "[Bo Chan](PER) lives in [North](LOC#1) or [South [Lima](LOC#1)](LOC) .",
    ]


def test_the_corpus_for_a_copy_has_the_values_that_its_audit_never_saw(folder):
    review = Review.of_audit(Results("results"), "bot")
    review.take_in(Path("bot.csv"))
    fixed = review.plan_for_a_copy(will_be_audited=False).corrected
    [renamed] = fixed.split("test")[9].spans
    assert (renamed.slot, renamed.value) == ("account", "credit")


@pytest.mark.parametrize("name", SHEETS)
def test_no_copy_is_made_without_the_files_that_hold_what_its_audit_lacks(folder, name):
    for path in Path(name).iterdir():
        path.unlink()
    with pytest.raises(SlotgaugeError, match="has changed since the audit"):
        called("review", "apply", "results", SHEETS[name], "--corpus", name, "--out", "new")


def test_its_sheet_of_disputes_keeps_the_inner_spans(folder):
    called("review", "apply", "first.jsonl", "disputes.csv", "--in-place")
    assert list(map(str, read_corpus("first.jsonl").utterances)) == [
        "the [[New York](LOC) Times](ORG) said so",
        "[Ann Lee](PER) left the [Bank of [Lima](LOC)](ORG)",
    ]
    assert "nothing was written" in called(
        "review", "apply", "first.jsonl", "disputes.csv", "--in-place"
    )


def test_its_row_keeps_a_span_that_its_utterance_has_gained():
    first, second = read_corpus(RELEASED / "first.jsonl").utterances
    further = replace(first, spans=(*first.spans, first.spans[0]._replace(start=4, end=5)))
    _, changes = corrected(Corpus((second, further)), RELEASED / "disputes.csv")
    assert "the [[New York](LOC) Times](ORG) [said](PER) so" in changes.after.tolist()


def test_its_row_may_not_change_a_piece_of_a_span_with_a_gap(folder):
    rows = pd.read_csv("news-sample.csv", dtype=str)
    row = rows[rows.number == "22"]
    without_north = row.utterance.str.replace("[North](LOC)", "North")
    row.assign(decision="wrong", correction=without_north).to_csv("gap.csv")
    with pytest.raises(SlotgaugeError, match=r"row 2: .* its labels have changed"):
        called("review", "apply", "results", "gap.csv", "--corpus", "news", "--in-place")


def test_its_grammar_and_schema_open_whole(folder):
    grammar_file.save(grammar_file.load(Path("grammar.yaml")), Path("saved.yaml"))
    assert Path("saved.yaml").read_text() == Path("grammar.yaml").read_text()
    called("grammar", "learn", "bot/train.yml", "--schema", "schema.xml", "--out", "learnt.yaml")
    assert Path("learnt.yaml").read_text() == Path("grammar.yaml").read_text()
