from pathlib import Path

import pytest

from slotgauge._workflow.driving.naming import name_for


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/srv/my-bot/data", "my-bot"),
        ("/srv/my-bot/data/nlu.yml", "my-bot"),
        ("/srv/my-bot/Data/raw/training_data.json", "my-bot"),
        ("/srv/wnut/dataset/test/seq.in", "wnut"),
        ("/srv/data/flights.test.conll", "flights"),
        ("/srv/my-bot/bank-data.csv", "bank-data"),
        ("/srv/my-bot/dinner.csv", "dinner"),
        ("/data/train.conll", "data"),
        ("/train.conll", "corpus"),
        ("/srv/someone/data/nlu.yml", "nlu"),  # that is the home folder
    ],
)
def test_a_corpus_takes_the_nearest_name_that_says_something(tmp_path, monkeypatch, path, name):
    monkeypatch.setenv("HOME", "/srv/someone")
    assert name_for(Path(path), tmp_path) == name


def test_an_audit_keeps_the_name_under_which_it_has_the_corpus(tmp_path):
    (tmp_path / "corpora/other").mkdir(parents=True)
    assert name_for(Path("/srv/my-bot/data"), tmp_path) == "my-bot"
    (tmp_path / "corpora/data").mkdir()
    assert name_for(Path("/srv/my-bot/data"), tmp_path) == "data"
    (tmp_path / "corpora/my-bot").mkdir()
    assert name_for(Path("/srv/my-bot/data"), tmp_path) == "my-bot"
