"""Users' own systems: their runs, their probabilities and their classes."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import slotgauge
from slotgauge import Prediction, SlotgaugeError, read_corpus
from slotgauge._config.validation import complete
from slotgauge._io.writing.checked import write
from slotgauge._members.taggers.checking import checked
from slotgauge._model.answers import Answer
from slotgauge._model.runs import Run, voting_run
from slotgauge._model.spans import Span
from slotgauge._results.utterances import stored_runs
from slotgauge._scoring import systems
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
    stored = stored_runs(results.words(), results.utterances(), "seeds")
    assert stored == [[Answer(u.spans) for u in read_corpus(run).utterances] for run in runs]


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


def test_the_run_that_votes_is_the_one_nearest_to_the_others():
    rng = np.random.default_rng(0)
    for _ in range(50):
        found = rng.random((rng.integers(1, 6), 12)) < 0.5
        runs = [Run([Answer((Span(0, 1, "x"),) * int(has)) for has in row]) for row in found]
        distances = (found[:, None] != found[None]).sum(axis=(1, 2))
        assert voting_run(runs) is runs[distances.argmin()]


def counts_at(recalls, draws):
    """Runs that each find the spans whose difficulty is below their recall."""
    return [
        np.column_stack([draws < r, draws < r, np.ones(len(draws))]).astype(int) for r in recalls
    ]


def test_on_a_huge_test_set_the_test_over_runs_is_welchs(monkeypatch):
    monkeypatch.setattr(systems, "paired_p_value", lambda *arguments: 0)
    draws = np.linspace(0, 1, 400_000)
    runs = {"a": counts_at([0.8, 0.9, 0.86, 0.7], draws), "b": counts_at([0.75, 0.6, 0.7], draws)}
    [row] = systems.compare_systems(runs, np.random.default_rng(0))
    welch = stats.ttest_ind(*(systems._f1_of_each(one) for one in runs.values()), equal_var=False)
    assert row["p_value"] == pytest.approx(welch.pvalue, rel=0.01)
    assert [row["gap_low"], row["gap_high"]] == pytest.approx(
        list(welch.confidence_interval()), abs=0.02
    )


def test_luck_in_the_seeds_is_seldom_called_a_lead(monkeypatch):
    monkeypatch.setattr("slotgauge._stats.resampling.SHUFFLES", 199)
    rng, with_runs, first_alone = np.random.default_rng(1), [], []
    for _ in range(200):
        draws = rng.random(1000)
        runs = {name: counts_at(rng.normal(0.8, 0.03, 3), draws) for name in "ab"}
        with_runs.append(systems.compare_systems(runs, rng)[0]["significant"])
        firsts = {name: its_runs[:1] for name, its_runs in runs.items()}
        first_alone.append(systems.compare_systems(firsts, rng)[0]["significant"])
    print(
        f"equal systems told apart: {np.mean(with_runs):.1%}, by one run {np.mean(first_alone):.1%}"
    )
    assert np.mean(with_runs) <= 0.07 < 0.5 < np.mean(first_alone)


def test_score_compares_systems(tmp_path):
    weak, *strong = (missing_every(step, tmp_path / f"lr={step}.conll") for step in (2, 20, 30))
    arguments = ["score", TEST, weak, *(f"strong={path}" for path in strong)]
    found = json.loads(called(*arguments, "--json"))
    f1 = [slotgauge.score(TEST, path).f1 for path in (weak, *strong)]
    table = pd.DataFrame(found["systems"])
    assert table[["model", "runs"]].to_numpy().tolist() == [["strong", 2], [str(weak), 1]]
    assert table.f1.tolist() == pytest.approx([np.mean(f1[1:]), f1[0]])
    [comparison] = found["comparisons"]
    assert comparison["significant"]
    assert f"strong leads {weak} by {comparison['gap']:.2f}" in called(*arguments)
    with pytest.raises(SlotgaugeError, match="given twice"):
        called("score", TEST, f"a={weak}", f"a={weak}")
