"""The demo, with all four real taggers, finds what was planted in it."""

import subprocess
import sys

import pandas as pd
import pytest
import yaml

from support import DEMO, Project, table


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo") / "project")
    project.config = yaml.safe_load((DEMO / "config.yaml").read_text())
    project.config |= {"results": "results", "intents": False}
    del project.config["corpora"]["synthetic-music"]
    project.config["corpora"]["synthetic-flights"]["grammar"] = False  # tests/released runs it
    project.jobs = project.run("--", "results/corpora/synthetic-flights/manifest.json")
    return project


@pytest.fixture(scope="module")
def words(demo):
    words = pd.read_parquet(demo.folder / "results/corpora/synthetic-flights/words.parquet")
    faults = table(DEMO / "faults.tsv").query("corpus == 'synthetic-flights'")
    return words.merge(faults, how="left", on=["utterance", "position"])


def test_all_four_taggers_learn(demo):
    scores = demo.table("corpora/synthetic-flights/tagging").set_index("model").f1
    assert list(scores.index) == ["boost", "mlp", "crf", "bigru-crf"]
    assert scores.between(85, 99).all()


def test_the_classifiers_folds_share_one_job(demo):
    classifying = {job.rpartition("/")[2] for job in demo.jobs if "/classify/" in job}
    assert classifying == {"fold1-10"}


def test_planted_faults_land_in_their_clusters(words):
    shares = pd.crosstab(words.fault, words.cluster, normalize="index")
    shares = shares.reindex(columns=["AC", "AE"], fill_value=0)
    assert shares.loc["wrong label", "AE"] >= 0.9
    assert shares.loc["unseen name", "AC"] <= 0.2
    assert shares.loc["ambiguity", "AC"] <= 0.7
    clean = words.groupby("utterance").fault.transform("count") == 0
    assert words[clean].cluster.eq("AC").mean() > 0.99


def test_the_bundled_corpora_are_what_the_generator_writes(tmp_path):
    subprocess.run([sys.executable, DEMO / "generate.py", tmp_path], check=True)
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(written) == 5
    assert written == {name: (DEMO / name).read_bytes() for name in written}
