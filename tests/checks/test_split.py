"""`split`."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._checks.leaks import leaks_by_pair
from slotgauge._checks.splitting import balancing
from slotgauge._checks.splitting.splits import SplitRules, spans_to_detect, splits_for
from slotgauge._io.writing.checked import write
from support import DEMO, called, said

SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
REAL = {
    "corpora/wikigold": "columns",
    "corpora/m2m/sim-M/dev.json": "m2m",
    "corpora/uner-zh": "conllu",
    "corpora/atis/atis.test.w-intent.iob": "bos-eos",
    "formats/rasa-project": "rasa",
    "formats/rasa-nlu.yml": "rasa",
    "formats/doccano.jsonl": "doccano",
    "formats/line-aligned": "seq",
    "formats/token-lists": "token-lists",
    "formats/massive-ja-JP.jsonl": "massive",
}


@pytest.fixture
def _short_search(monkeypatch):
    """Only the balance of labels needs the whole search."""
    monkeypatch.setattr(balancing, "_ROUNDS", 200)


short_search = pytest.mark.usefixtures("_short_search")


def essence(utterances):
    return Counter((u.words, u.spans, u.intent) for u in utterances)


@pytest.mark.parametrize("name", REAL)
@short_search
def test_a_real_corpus_keeps_its_format_and_all_it_has_and_leaks_nothing(shared, tmp_path, name):
    source, out = shared / name, tmp_path / "out"
    called("split", source, "--out", out)
    before, after = read_corpus(source), read_corpus(out)
    left_out = [u for path in out.glob("_left*") for u in read_corpus(path).utterances]
    assert after.format == before.format
    assert essence([*after.utterances, *left_out]) == essence(before.utterances)
    assert list(leaks_by_pair(after).values()) == [[], [], []]
    assert len(after.split("test")) / len(after.utterances) == pytest.approx(0.1, abs=0.03)
    assert {repair.kind for repair in after.repairs} <= {repair.kind for repair in before.repairs}


def documents():
    rng = np.random.default_rng(0)
    return [
        replace(said(f"w{d}-{n} [v{d}-{n}](s{(d + rng.geometric(0.6)) % 6})"), group=f"d{d}")
        for d in range(80)
        for n in range(rng.integers(1, 12))
    ]


def imbalance(utterances, splits):
    """How far each slot's share in each split is from the split's due."""
    spans = Counter((u.spans[0].slot, split) for u, split in zip(utterances, splits, strict=True))
    totals = Counter(u.spans[0].slot for u in utterances)
    return sum(
        abs(spans[slot, s] / totals[slot] - due) for slot in totals for s, due in SHARES.items()
    )


def test_groups_stay_whole_and_slots_are_better_balanced_than_by_chance():
    utterances, rng = documents(), np.random.default_rng(1)
    splits = splits_for(utterances, SplitRules(SHARES, seed=1))
    assert len(set(zip([u.group for u in utterances], splits, strict=True))) == 80
    by_group = (rng.permutation(["train"] * 64 + ["dev", "test"] * 8) for _ in range(200))
    random = [
        imbalance(utterances, [one[int(u.group[1:])] for u in utterances]) for one in by_group
    ]
    assert imbalance(utterances, splits) < min(random)


@short_search
def test_the_seed_decides_the_splits():
    first, again, other = (splits_for(documents(), SplitRules(SHARES, seed)) for seed in (1, 1, 2))
    assert first == again != other


@short_search
def test_files_that_each_open_with_a_mark_are_not_kept_whole(file, tmp_path):
    for split in SHARES:
        rows = "".join(f"{split}{n} O\nv{split}{n} B-x\n\n" for n in range(20))
        file(f"-DOCSTART- O\n\n{rows}", f"old/{split}.conll")
    called("split", tmp_path / "old", "--out", tmp_path / "new")
    utterances = read_corpus(tmp_path / "new").utterances
    sizes = {("train", None): 48, ("dev", None): 6, ("test", None): 6}
    assert Counter((u.split, u.group) for u in utterances) == sizes


def test_inner_spans_are_balanced_too():
    texts = [
        f"w{n} [[a{n}](inner) b](outer)" if n < 30 else f"w{n} [a{n} b](outer)" for n in range(300)
    ]
    splits = splits_for(list(map(said, texts)), SplitRules(SHARES, seed=1))
    assert Counter(splits[:30]) == {"train": 24, "dev": 3, "test": 3}


@short_search
def test_unseen_values_are_not_in_training(tmp_path):
    utterances = [said(f"w{n} [name{n % 60}](person) [day{n % 2}](day)") for n in range(240)]
    write(utterances, source := tmp_path / "c.conll")
    output = called("split", source, "--out", tmp_path / "out", "--unseen-values")
    corpus = read_corpus(tmp_path / "out")
    train, dev, test = ({u.words[1] for u in corpus.split(split)} for split in SHARES)
    assert (len(corpus.utterances), len(test), train & (dev | test)) == (240, 6, set())
    assert "too few values to hold any out: day" in output


@short_search
def test_what_else_a_file_holds_is_kept(file, tmp_path):
    examples = [
        {"text": f"say w{n}", "intent": "ab"[n % 2], "note": n, "split": "train"} for n in range(30)
    ]
    data = {"rasa_nlu_data": {"common_examples": examples, "entity_synonyms": [{"value": "NY"}]}}
    called("split", file(json.dumps(data), "nlu.json"), "--out", tmp_path / "out", "--dev", 0)
    test = json.loads((tmp_path / "out/test.json").read_text())["rasa_nlu_data"]
    assert test["entity_synonyms"] == [{"value": "NY"}]
    assert [one | {"split": "train"} in examples for one in test["common_examples"]] == [True] * 3
    assert {one["split"] for one in test["common_examples"]} == {"test"}


def test_the_size_that_it_asks_for_detects_the_gap_four_times_in_five():
    """Two systems differ on a tenth of the utterances, and one leads by 2 points."""
    size, rng = spans_to_detect(2, [said("a", "x")]), np.random.default_rng(0)
    wins, losses, _ = rng.multinomial(size, [0.06, 0.04, 0.9], 4000).T
    assert np.mean((wins - losses) / np.sqrt(wins + losses) > 1.96) == pytest.approx(0.8, abs=0.03)


@short_search
def test_nothing_is_overwritten_and_a_corpus_of_copies_is_refused(file, tmp_path):
    with pytest.raises(SlotgaugeError, match="already there"):
        called("split", DEMO / "flights.test.conll", "--out", file("mine", "out/x").parent)
    with pytest.raises(SlotgaugeError, match="give each other away"):
        called("split", file("to O\nOslo B-city\n\n" * 30), "--out", tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@short_search
def test_a_column_of_splits_names_the_new_ones(tmp_path, suffix):
    rows = [(["x", f"w{n}"], ["B-a", "O"], ["train", "test"][n % 2]) for n in range(40)]
    table = pd.DataFrame(rows, columns=["tokens", "ner_tags", "split"])
    getattr(table, f"to_{suffix}")(source := tmp_path / f"c.{suffix}", index=False)
    called("split", source, "--out", tmp_path / "out")
    for split in SHARES:
        assert set(getattr(pd, f"read_{suffix}")(tmp_path / f"out/{split}.{suffix}").split) == {
            split
        }


@pytest.mark.slow
def test_slots_stay_in_proportion_where_many_utterances_are_left_out(shared):
    """Each dialogue has nearly every slot, so even random splits are well balanced here."""
    utterances = read_corpus(shared / "corpora/m2m/sim-M").utterances
    splits = splits_for(utterances, SplitRules(SHARES, seed=1))
    spans = [(s.slot, split) for u, split in zip(utterances, splits, strict=True) for s in u.spans]
    counts = pd.DataFrame(spans).dropna().value_counts().unstack()
    gaps = (counts / counts.sum()).sub(counts.sum(axis=1) / counts.sum().sum(), axis=0)
    assert 100 * gaps.abs().mean().mean() < 0.18  # 95% of random splits by group are above this


@short_search
def test_the_size_is_told_for_slots_and_for_intents(tmp_path):
    utterances = [said(f"w{n} [v](x)" if n < 10 else f"w{n}", "ab"[n % 2]) for n in range(100)]
    write(utterances, source := tmp_path / "c.jsonl")
    output = called("split", source, "--out", tmp_path / "out")
    assert "F1 takes roughly 19,600 test utterances to detect. This split of 10 is far" in output
    assert "intent accuracy takes roughly 1,960 test utterances to detect." in output
    assert "This split of 10 detects about 28.0." in output


@pytest.mark.parametrize("name", ["flights", "music"])
def test_a_corpus_made_from_a_few_templates_is_not_thrown_away(name):
    utterances = read_corpus(DEMO / f"{name}.train.conll").utterances
    sizes = Counter(splits_for(utterances, SplitRules(SHARES, seed=1)))
    assert sizes[None] == 0
    assert sizes["train"] / len(utterances) == pytest.approx(0.8, abs=0.06)
    assert min(sizes["dev"], sizes["test"]) / len(utterances) > 0.05


@short_search
def test_a_common_label_that_the_test_lacks_is_told(tmp_path):
    utterances = [said(f"w{slot} [v{n}](s{slot})") for slot in range(10) for n in range(50)]
    write([replace(u, group=u.spans[0].slot) for u in utterances], source := tmp_path / "c.jsonl")
    output = called("split", source, "--out", tmp_path / "out")
    tested = {u.spans[0].slot for u in read_corpus(tmp_path / "out").split("test")}
    others = ", ".join(sorted({f"s{slot}" for slot in range(10)} - tested))
    assert f"the test split has no example of {others}." in output
