"""What commit d9b32b3 stored still opens, and a program written for it still runs.

That commit made every file in released/d9b32b3 from the three .conll files and config.yaml there.
Never make them again with a later one.
"""

import json
import shutil

import openpyxl
import pandas as pd
import pytest
import typer

import slotgauge
from sheets import CORPUS, corrected
from slotgauge import Corpus, Results, SlotgaugeError
from slotgauge._cli.main import app
from slotgauge._grammar import grammar_file
from slotgauge._results.utterances import runs_of
from support import ROOT, called, said

RELEASED = ROOT / "tests/released/d9b32b3"
TABLES = sorted(path.stem for path in (RELEASED / "results").glob("*.tsv"))
READING = "--format --encoding --labels --columns"
FLAGS = {
    "": "--version",
    "audit": "--out --train --dev --test --name --models --preset --predictions --seeds --suspects "
    f"--encoder --grammar --cores -c --prediction-columns {READING}",
    "check": f"--train --dev --test --json {READING}",
    "score": f"--json --prediction-columns {READING}",
    "convert": f"--to --scheme --split {READING}",
    "init": "",
    "run": "--cores -c",
    "review export": "--out --top --corpus",
    "review apply": "--out --corpus --cores -c",
    "grammar learn": f"--out --schema --form --force {READING}",
    "grammar parse": "--form --json",
    "grammar export": "--out --format --language --force",
    "grammar schema": f"--out --force {READING}",
}
AS_COLUMNS = ("--format", "columns", "--encoding", "utf-8", "--labels", "O,B-x", "--columns", "1,2")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))
    return tmp_path / "released"


def has_the_columns_of(new, old):
    return set(new.columns) >= set(old.columns)


def test_its_results_open_whole():
    results = Results(RELEASED / "results")
    assert len(TABLES) == 14
    for name in TABLES:
        plain = pd.read_csv(RELEASED / f"results/{name}.tsv", sep="\t")
        assert results.table(name).astype(object).fillna("").to_numpy().tolist() == (
            plain.astype(object).fillna("").to_numpy().tolist()
        )
    test = slotgauge.read_corpus(RELEASED / "test.conll").utterances
    stored = results.corpus().split("test")
    assert [(u.words, u.spans, u.intent, u.line) for u in stored] == [
        (u.words, u.spans, u.intent, u.line) for u in test
    ]
    assert results.words().word.tolist() == [word for u in test for word in u.words]
    assert results.utterances().id.tolist() == [u.id for u in stored]
    assert set(results.suspects().utterance) == set(range(len(test)))
    [run] = runs_of(results.utterances(), "mine")
    assert run.spans == [u.spans for u in slotgauge.read_corpus(RELEASED / "mine.conll").utterances]
    assert results.table("intents").empty


def test_a_table_that_it_wrote_is_not_taken_to_be_empty_once_it_is_gone(folder):
    (folder / "results/tagging.tsv").unlink()
    with pytest.raises(SlotgaugeError, match=r"tagging\.tsv is missing"):
        Results("results").table("tagging")


@pytest.mark.workflow
def test_its_configuration_runs_in_its_results_folder_and_gives_its_columns_and_figures(folder):
    assert "Verdict on flights" in called("run", "config.yaml", "--cores", 2)
    old, new = Results(RELEASED / "results"), Results("results")
    assert not list(new.folder.glob("*.tsv"))
    assert all(has_the_columns_of(new.table(name), old.table(name)) for name in TABLES)
    for file in ("words", "suspects", "parses"):
        before, after = (
            pd.read_parquet(r.folder / f"corpora/flights/{file}.parquet") for r in (old, new)
        )
        assert has_the_columns_of(after, before)
    for name, columns in {"tagging": ["f1"], "indicators": ["i1", "i2"], "grammar": ["f1"]}.items():
        pd.testing.assert_frame_equal(new.table(name)[columns], old.table(name)[columns])
    hard = "corpora/flights/hard.jsonl"
    assert (new.folder / hard).read_text() == (old.folder / hard).read_text()
    assert new.manifest.keys() >= old.manifest.keys()
    del new.manifest["settings"]["settings"]["boost"]["reach"]  # it was no setting then
    assert new.manifest["settings"].items() >= old.manifest["settings"].items()
    for key in ("seeds", "checksums"):
        assert new.manifest[key] == old.manifest[key]
    for file in ("report.html", "summary.txt", "tables/tagging.md", "tables/tagging.tex"):
        assert "crf" in (new.folder / file).read_text()


@pytest.mark.workflow
def test_its_review_sheet_applies_to_its_results(folder):
    book = openpyxl.load_workbook("review.xlsx")
    book.active["E2"] = "accept"
    book.save("review.xlsx")
    called(
        "review", "apply", "results", "review.xlsx", "--out", "new", "--corpus", "flights", "-c", 2
    )
    changes = pd.read_csv("new/changes.tsv", sep="\t")
    assert list(changes)[:6] == ["split", "utterance", "line", "rows", "before", "after"]
    assert changes.before.tolist() == [book.active["B2"].value]
    assert book.active["D2"].value in changes.after[0]
    figures = pd.read_csv("new/before_after.tsv", sep="\t")
    assert list(figures) == ["measure", "old", "new", "change"]

    export = ("review", "export", "results", "--out", "again.xlsx", "--corpus", "flights")
    called(*export, "--top", 5, "--again")
    again, released = (
        openpyxl.load_workbook(p).active for p in ("again.xlsx", RELEASED / "review.xlsx")
    )
    assert [row[:9] for row in again.values] == [row[:9] for row in released.values]


def test_a_sheet_of_version_1_applies_wherever_its_text_is(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["utterance", "proposed", "decision", "correction", "key"])
    book.active.append(
        ["to [New](x) York", "[New York](x)", "accept", None, "v1:5aff82b7c99b:test:1:1-3"]
    )
    book.save(path := tmp_path / "s.xlsx")
    assert corrected(CORPUS, path)[1].after.tolist() == ["to [New York](x)"]
    moved = Corpus((CORPUS.utterances[1], said("other")))
    assert corrected(moved, path)[1].after.tolist() == ["to [New York](x)"]
    for others in (
        [said("other")] * 2,
        [CORPUS.utterances[1], said("other"), CORPUS.utterances[1]],
    ):
        with pytest.raises(SlotgaugeError, match="row 2: it is for another version of the corpus"):
            corrected(Corpus(tuple(others)), path)


def test_its_grammar_and_schema_open_whole(folder):
    grammar_file.save(grammar_file.load(folder / "grammar.yaml"), folder / "saved.yaml")
    assert (folder / "saved.yaml").read_text() == (folder / "grammar.yaml").read_text()
    parse = called(
        "grammar", "parse", "grammar.yaml", "a taxi in perth", "--form", "rules", "--json"
    )
    assert "transport" in parse
    export = ("grammar", "export", "grammar.yaml", "--format", "srgs", "--language", "en-GB")
    called(*export, "--out", "mine.conll", "--force")
    assert 'xml:lang="en-GB"' in (folder / "mine.conll").read_text()
    learn = ("grammar", "learn", "train.conll", "--schema", "schema.xml", "--form", "rules")
    assert "from 39 sentences" in called(*learn, "--out", "saved.yaml", "--force", *AS_COLUMNS)
    called("grammar", "schema", "train.conll", "--out", "schema.xml", "--force", *AS_COLUMNS)
    assert (folder / "schema.xml").read_text() == (RELEASED / "schema.xml").read_text()


@pytest.mark.parametrize("command", FLAGS)
def test_its_commands_take_its_flags(command):
    found = typer.main.get_command(app)
    for name in command.split():
        found = found.commands[name]
    assert {flag for option in found.params for flag in option.opts} >= set(FLAGS[command].split())


def test_a_program_that_uses_its_commands(folder):
    splits = ("--train", "train.conll", "--dev", "mine.conll", "--test", "test.conll")
    found = json.loads(called("check", *splits, "--json", *AS_COLUMNS))
    counts = {"utterances", "words", "spans", "slots", "intents"}
    assert found.keys() >= counts | {"format", "spans_by_slot", "repair_counts", "repairs"}
    assert found["splits"]["test"].keys() >= counts
    assert (found["duplicates"], len(found["conflicts"])) == (14, 2)
    assert found["conflicts"][0][0].keys() >= {"split", "line", "text"}
    against = {"also_in_training", "slots_missing_from_training", "unseen_word_share"}
    assert found["test_against_train"].keys() >= against

    score = ("score", "test.conll", "mine.conll", "--json", "--prediction-columns", "1,2")
    scores = json.loads(called(*score, *AS_COLUMNS))
    assert [scores[key] for key in ("correct", "predicted", "reference")] == [32, 32, 34]
    assert [scores["by_slot"]["day"][key] for key in ("precision", "recall")] == [100, 50]

    (folder / "mine.conll").rename("valid.conll")
    (folder / "mine").write_text((folder / "valid.conll").read_text())
    called(
        "convert",
        ".",
        "out.txt",
        "--to",
        "jsonl",
        "--scheme",
        "bioes",
        "--split",
        "test",
        *AS_COLUMNS,
    )
    assert json.loads((folder / "out.txt").read_text().split("\n")[0])["tags"][-1] == "S-city"
    assert "Wrote new.yaml" in called("init", "new.yaml")
    assert called("--version").startswith("slotgauge ")


@pytest.mark.workflow
def test_a_program_that_uses_its_api(folder):
    corpus = slotgauge.read_corpus(
        "test.conll", format="columns", encoding="utf-8", labels=None, columns="1,2"
    )
    span = slotgauge.Span(start=3, end=4, slot="vehicle")
    first = slotgauge.Utterance(
        corpus.utterances[0].words, (span, slotgauge.Span(5, 6, "city")), "transport", None, 4
    )
    assert (first, first.line, first.tags[3]) == (corpus.utterances[0], 4, "B-vehicle")
    assert str(first) == "is there a [taxi](vehicle) in [perth](city)"
    named = slotgauge.Utterance(words=("a",), spans=(), intent=None, split="dev", line=1)
    repair = slotgauge.Repair(kind="empty word", file="a", line=1, detail="")
    made = slotgauge.Corpus(utterances=(first, named), repairs=(repair,), format="columns")
    assert made.split(name="dev") == [named]

    scores = slotgauge.score(reference=corpus, predicted=slotgauge.read_corpus("mine.conll"))
    assert (scores.correct, scores.predicted, scores.reference) == (32, 32, 34)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx(
        (100, 3200 / 34, 3200 / 33)
    )
    words = slotgauge.cluster(reference=[first], predictions={"m": [["O"] * 6]})
    assert list(words) == ["utterance", "position", "word", "reference", "tag_m", "cluster"]
    with pytest.raises(slotgauge.SlotgaugeError):
        slotgauge.Results(folder="nowhere")

    results = slotgauge.audit(
        path=None,
        **{"out": "api", "train": "train.conll", "dev": "mine.conll", "test": "test.conll"},
        **{"name": "c", "models": [], "preset": "paper", "predictions": {"m": "mine.conll"}},
        **{"cores": 2, "folds": 2, "seeds": [3], "suspects": "all", "encoding": "utf-8"},
    )
    assert results.table(name="tagging").f1.tolist() == pytest.approx([scores.f1], abs=1e-3)
    assert (
        len(results.corpus(corpus="c").split("test"))
        == results.words(corpus="c").utterance.nunique()
    )
    assert len(results.suspects(corpus="c")) >= 13
    assert (results.folder.name, results.manifest["seeds"]) == ("api", [3])
