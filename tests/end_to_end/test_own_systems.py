"""Users' own systems: their runs and their classes."""

import numpy as np
import pytest

import slotgauge
from slotgauge import read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._results.utterances import runs_of
from support import DEMO, called

TEST = DEMO / "flights.test.conll"
TAGGER = """
import lexicon

class Lookup:
    def __init__(self, seed):
        self.tags, self.fallback = {}, open("fallback.txt").read()

    def fit(self, train, dev):
        assert not self.tags, "an object was fitted to a second fold"
        self.tags = {lexicon.key(w): tag for u in train for w, tag in zip(u.words, u.tags)}

    def predict(self, utterances):
        assert not any(u.spans or u.intent for u in utterances), "it was shown the answers"
        return [[self.tags.get(lexicon.key(w), self.fallback) for w in u.words] for u in utterances]
"""


def missing_every(step, path):
    """Write a run that finds nothing in every so-manieth utterance."""
    utterances = read_corpus(TEST).utterances
    write([u if n % step else slotgauge.Utterance(u.words) for n, u in enumerate(utterances)], path)
    return path


def test_runs_and_a_class_in_an_audit(tmp_path, file, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file("O", "fallback.txt"), file(TAGGER, "mine.py"), file("key = str.lower\n", "lexicon.py")
    runs = [missing_every(step, tmp_path / f"{step}.conll") for step in (2, 4, 8)]
    options = [option for run in runs for option in ("--predictions", f"seeds={run}")]
    called("audit", TEST, "--models", "mine:Lookup", "--no-intents", *options, "--out", "out")
    verdict = (tmp_path / "out/verdict.txt").read_text()
    assert "both systems" in verdict
    assert "seeds has 3 runs" in " ".join(verdict.split())
    assert len(list(tmp_path.glob("out/work/*/mine:Lookup/seed1/*.npz"))) == 1  # for five folds

    results = slotgauge.Results("out")
    scores, each = (
        results.table("tagging").set_index("model"),
        [slotgauge.score(TEST, r).f1 for r in runs],
    )
    assert scores.f1["mine:Lookup"] > 50
    expected = [3, np.mean(each), np.std(each, ddof=1)]
    assert scores.loc["seeds", ["runs", "f1", "f1_sd"]].tolist() == pytest.approx(expected, 1e-5)
    assert results.words().tag_seeds.tolist() == [
        t for u in read_corpus(runs[1]).utterances for t in u.tags
    ]
    stored = runs_of(results.utterances(), "seeds")
    assert [one.spans for one in stored] == [
        [u.spans for u in read_corpus(run).utterances] for run in runs
    ]
