"""Users' own systems: their runs, their probabilities and their classes."""

import numpy as np
import pytest

import slotgauge
from slotgauge import Prediction, SlotgaugeError, read_corpus
from slotgauge._config.validation import complete
from slotgauge._io.writing.checked import write
from slotgauge._members.taggers.checking import checked
from slotgauge._results.utterances import runs_of
from slotgauge._workflow.wiring import fingerprints
from slotgauge._workflow.wiring.committee import Committee
from support import DEMO, called, said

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
    called("audit", TEST, "--models", "mine:Lookup", *options, "--out", "out")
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


def test_a_users_code_counts_with_what_it_imports_and_the_files_that_it_names(tmp_path, file):
    hashes = []
    for number, (lexicon, names) in enumerate(
        [("x = 1", "a"), ("x = 1  # one", "a"), ("x = 2", "a"), ("x = 2", "b")]
    ):
        file(TAGGER, f"{number}/mine.py"), file(names, f"{number}/names.txt")
        file(f"{lexicon}\nFILE = 'names.txt'\n", f"{number}/lexicon.py")
        hashes.append(fingerprints.users_code_hash("mine", str(tmp_path / str(number))))
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_an_installed_package_is_hashed_though_a_plain_folder_has_its_name(
    tmp_path, file, monkeypatch
):
    hashes = []
    for number in range(2):
        module = file(
            f"x = {number}\nfrom ..beyond import y", f"{number}/mytag/src/mytag/__init__.py"
        )
        monkeypatch.syspath_prepend(module.parent.parent)
        hashes.append(fingerprints.users_code_hash("mytag", str(tmp_path / str(number))))
    assert hashes[0] != hashes[1]


@pytest.mark.parametrize("keys", [{"files": ["model"]}, {"settings": {"weights": "model/w.bin"}}])
def test_new_weights_count_as_new_code(tmp_path, file, keys):
    codes = []
    for number, weights in enumerate("aab"):
        file("", f"{number}/mine.py"), file(weights, f"{number}/model/w.bin")
        tagger = {"class": "mine:T", "folder": str(tmp_path / str(number)), **keys}
        config, _ = complete({"corpora": {"atis": {}}, "taggers": {"mine": tagger}})
        codes.append(Committee(config).tagger("mine")["code"])
    assert codes[0] == codes[1] != codes[2]


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (None, "None, not a Prediction"),
        ([], "0 lists of tags for 1 utterances"),
        ([["O"]], "for the 2 words"),
        ([["O", "city"]], "the tag 'city'"),
        (Prediction(["O"], ["O"], np.ones((1, 1))), "1 tags for 2 words"),
        (Prediction(["O", "B-x"], ["O"], np.ones((2, 1))), "do not list each"),
        (Prediction(["O", "O"], ["O", "B-x"], np.ones((2, 1))), r"shape \(2, 1\)"),
        (Prediction(["O", "O"], ["O", "B-x"], np.ones((2, 2))), "do not sum to 1"),
        (Prediction(["O", "O"], ["O"], np.full((2, 1), np.nan)), "do not sum to 1"),
    ],
)
def test_a_taggers_mistake_is_named(output, message):
    with pytest.raises(SlotgaugeError, match=message):
        checked(output, [said("to Oslo")])
