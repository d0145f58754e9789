"""Which files an audit writes, and what `Results.table` gives for a table that it leaves out."""

import json
import shutil

import pandas as pd
import pytest

from slotgauge import Results, SlotgaugeError, read_corpus
from slotgauge._config.validation import complete
from slotgauge._results.tables import CORPUS_TABLES, TABLES
from slotgauge._workflow.lifecycle.ownership import Ownership
from stages import audit
from support import said

FOLDERS = {"": "tables", "corpora/c": "corpora/c"}  # a manifest's folder, and that of its tables
ONLY_INTENTS = [
    said(f"{intent} {split}{number} please", intent, split)
    for intent in ("fly", "play")
    for split in ("train", "test")
    for number in range(10)
]


@pytest.fixture
def copy(nested, tmp_path):
    return shutil.copytree(nested.folder, tmp_path / "copy")


def written(folder):
    return {path.stem for path in folder.iterdir()} & TABLES.keys()


@pytest.mark.parametrize("place", FOLDERS.values())
def test_a_table_is_written_if_it_applies_even_if_it_found_nothing(nested, place):
    names = written(nested.folder / place)
    assert {"tagging", "slots", "unlabelled"} <= names
    assert nested.table("unlabelled").empty
    assert not names & {"intents", "rejection", "traffic", "grammar", "spread", "ranking"}


def test_a_table_that_does_not_apply_is_like_a_file_with_only_its_header(nested, tmp_path):
    for name in TABLES.keys() - written(nested.folder / "tables"):
        TABLES[name].write(pd.DataFrame(), tmp_path)
        pd.testing.assert_frame_equal(nested.table(name), TABLES[name].read(tmp_path))


@pytest.mark.parametrize(("inner", "place"), FOLDERS.items())
def test_a_table_that_is_cut_short_or_lost_is_an_error(copy, inner, place):
    path = copy / place / "tagging.tsv"
    path.write_text(path.read_text().splitlines()[0])
    with pytest.raises(SlotgaugeError, match=r"tagging\.tsv has changed"):
        Results(copy / inner).table("tagging")
    path.unlink()
    with pytest.raises(SlotgaugeError, match=r"tagging\.tsv is missing"):
        Results(copy / inner).table("tagging")


def test_an_audit_of_intents_leaves_nothing_on_spans_where_there_was(copy):
    assert (copy / "paper/slots.tex").exists()
    (copy / "source.jsonl").unlink()
    results = audit(ONLY_INTENTS, [], copy, ["linear"])
    for place in FOLDERS.values():
        assert "intents" in written(copy / place)
        assert not written(copy / place) & {"tagging", "slots", "indicators", "remedies"}
    assert results.table("tagging").empty
    assert not (copy / "paper/slots.tex").exists()


@pytest.mark.parametrize("place", FOLDERS.values())
def test_with_no_receipts_a_file_named_like_an_absent_table_is_the_users(copy, place):
    ownership = Ownership(copy, complete({"corpora": {"c": {"path": __file__}}})[0])
    ownership.check()
    (copy / place / "intents.tsv").write_text("my notes")
    with pytest.raises(SlotgaugeError, match=r"intents\.tsv is not slotgauge's"):
        ownership.check()


def test_a_users_copy_of_a_table_stays_beside_the_report(copy):
    ownership = Ownership(copy, complete({"corpora": {"c": {"path": __file__}}})[0])
    ownership.claim()
    (copy / "tables/tagging.tsv").rename(copy / "tagging.tsv")
    ownership.move_earlier_tables()
    assert (copy / "tagging.tsv").exists()


def test_a_folder_of_version_2_opens_whole(nested, copy):
    """It had every table in a corpus's folder, and those of the run at the top."""
    for name in CORPUS_TABLES.keys() - written(copy / "corpora/c"):
        TABLES[name].write(pd.DataFrame(), copy / "corpora/c")
    TABLES["ranking"].write(pd.DataFrame(), copy)
    for path in list(copy.glob("tables/*.tsv")):
        path.rename(copy / path.name)
    for inner in FOLDERS:
        manifest = json.loads((path := copy / inner / "manifest.json").read_text())
        del manifest["tables"]
        path.write_text(json.dumps(manifest | {"format_version": 2}))
        for name in CORPUS_TABLES:
            pd.testing.assert_frame_equal(Results(copy / inner).table(name), nested.table(name))
        pd.testing.assert_frame_equal(Results(copy / inner).utterances(), nested.utterances())
    for inner in FOLDERS:
        (copy / inner / "slots.tsv").unlink()
        with pytest.raises(SlotgaugeError, match=r"slots\.tsv is missing"):
            Results(copy / inner).table("slots")


def test_the_hard_subset_is_a_corpus_of_the_utterances_with_an_nc_word(flights):
    words = flights.words()
    chosen = words[words.cluster.eq("NC").groupby(words.utterance).transform("any")]
    hard = read_corpus(flights.folder / "corpora/c/hard.jsonl").utterances
    assert [tag for utterance in hard for tag in utterance.tags] == chosen.reference.tolist() != []


def test_snakemakes_own_report_has_captions(project):
    project.run("--report", "snakemake.html")
    assert "each test word is sorted" in (project.folder / "snakemake.html").read_text()
