"""The folds of cross-validation: even, with groups whole, and with no copy on both sides."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge import Corpus, SlotgaugeError, Utterance, read_corpus
from slotgauge._checks.leaks import EXACT, NEAR, find_leaks
from slotgauge._checks.splitting.folds import with_folds
from slotgauge._files import value_sha256
from slotgauge._model.tasks import audit_tasks, training_tasks
from slotgauge._results import stored_corpus, stored_folds, upgrade
from support import DEMO, said

MUSIC = read_corpus(DEMO / "music.test.conll").utterances


def folded(utterances):
    return with_folds(Corpus(tuple(utterances)))


def parts(utterances):
    corpus = folded(utterances)
    return [task.utterances(corpus) for task in audit_tasks(corpus).values()]


def copies_across(utterances):
    leaks = [leak for train, _, test in parts(utterances) for leak in find_leaks(test, train)]
    return [leak for leak in leaks if leak.kind in (EXACT, NEAR)]


def sentence(seed, length=14, group=None):
    return Utterance(
        tuple(f"w{n}" for n in random.Random(seed).sample(range(999), length)), group=group
    )


def documents(sizes):
    return [sentence(f"{d} {n}", 6, f"d{d}") for d, size in enumerate(sizes) for n in range(size)]


@settings(max_examples=30)
@given(st.lists(st.text("abcdefghijklAB", min_size=1, max_size=4), min_size=2, max_size=25))
def test_a_group_is_tested_in_one_fold_that_trains_on_no_copy_of_it(groups):
    utterances = [Utterance((c,), group=str(n)) for n, text in enumerate(groups) for c in text]
    tasks = parts(utterances)
    assert sorted(id(u) for task in tasks for u in task.test) == sorted(map(id, utterances))
    assert sum(len({u.group for u in task.test}) for task in tasks) == len(groups)
    for train, _, test in tasks:
        assert not {u.group for u in train} & {u.group for u in test}
        assert not {u.text.lower() for u in train} & {u.text.lower() for u in test}


@settings(max_examples=30)
@given(st.lists(st.sampled_from("abcdefgABC"), max_size=40).map(lambda words: [*words, "y", "z"]))
def test_exact_copies_in_no_group_share_a_fold(words):
    for train, _, test in parts(map(said, words)):
        assert len(train) + len(test) == len(words)
        assert not {u.text.lower() for u in train} & {u.text.lower() for u in test}


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ([10] * 17, [30, 30, 30, 40, 40]),
        ([10] * 6, [10, 10, 10, 10, 20]),
        ([30, 20, 10], [10, 20, 30]),
        ([100] + [5] * 8, [10, 10, 10, 10, 100]),
        ([20] * 3 + [1] * 40, [20] * 5),
        ([1] * 12, [2, 2, 2, 3, 3]),
    ],
)
def test_folds_are_as_even_as_the_groups_allow(sizes, expected):
    assert sorted(len(task.test) for task in parts(documents(sizes))) == expected


def test_a_sentence_in_every_document_joins_none_and_is_never_learnt():
    stock = [said(text) for text in ("thank you", "that is all for today")]
    utterances = documents([8] * 20) + [replace(u, group=f"d{d}") for d in range(20) for u in stock]
    assert [(len(train), len(test)) for train, _, test in parts(utterances)] == [(128, 40)] * 5


@pytest.mark.parametrize(
    "variant",
    [
        lambda words, n: (*words, f"last{n}"),
        lambda words, n: words[:n] + words[n + 1 :],
        lambda words, n: (*words, "!?."[n]),
    ],
)
def test_near_copies_share_a_fold(variant):
    utterances = [Utterance(variant(sentence(s).words, n)) for s in range(30) for n in range(3)]
    assert [(len(train), len(test)) for train, _, test in parts(utterances)] == [(72, 18)] * 5
    assert not copies_across(utterances)


def test_long_texts_that_are_mostly_alike_are_kept_from_training():
    texts = [sentence(seed, 30) for seed in range(30)]
    retweets = [Utterance(("RT", "@me", *u.words[:-1], "wow")) for u in texts]
    assert not copies_across(texts + retweets)


def test_a_chain_of_near_copies_is_cut_and_loses_little():
    words, chain = list(sentence(0).words), []
    for step in range(100):
        words[step % len(words)] = f"new{step}"
        chain.append(Utterance(tuple(words)))
    assert all(15 <= len(test) <= 25 and len(train) > 60 for train, _, test in parts(chain))
    assert not copies_across(chain)


def test_one_template_is_still_learnt_from():
    template = [Utterance((*sentence(0).words, f"town{n}")) for n in range(50)]
    assert [(len(train), len(test)) for train, _, test in parts(template)] == [(40, 10)] * 5


def test_a_mark_at_the_top_of_each_file_makes_no_folds(file):
    body = "-DOCSTART- O\n\n" + "".join(f"to O\nw{n} B-x\n\n" for n in range(40))
    corpus = read_corpus([file(body, f"{split}.conll") for split in ("train", "dev", "test")])
    assert [len(task.test) for task in training_tasks(with_folds(corpus)).values()] == [16] * 5


def test_labels_and_the_names_of_groups_change_no_fold():
    assert folded(MUSIC).folds == folded(Utterance(u.words) for u in MUSIC).folds
    grouped = documents(range(3, 20))
    assert folded(grouped).folds == folded(replace(u, group=u.group * 2) for u in grouped).folds


def test_adding_and_reordering_examples_moves_few_others():
    def places(utterances):
        return {(u.words, n) for n, task in enumerate(parts(utterances)) for u in task.test}

    utterances = [sentence(seed) for seed in range(500)]
    assert places(utterances) == places(utterances[::-1])
    assert len(places(utterances) - places([*utterances, *map(sentence, "abcde")])) <= 10


def test_folds_are_stored_and_earlier_audits_keep_theirs(tmp_path):
    stored_corpus.save(corpus := folded(MUSIC), path := tmp_path / "corpus.json")
    stored = json.loads(path.read_text())
    assert upgrade.corpus(stored).folds == corpus.folds
    del stored["folds"]
    for number, fold in enumerate(upgrade.corpus(stored | {"version": 3}).folds):
        texts = {" ".join(MUSIC[index].words).casefold() for index in fold.test}
        assert {int(value_sha256(text), 16) % 5 for text in texts} == {number}


def test_a_file_of_folds_fits_only_its_own_corpus(tmp_path):
    stored_folds.save(corpus := folded(MUSIC), path := tmp_path / "folds.json")
    assert stored_folds.with_folds_in(path, Corpus(MUSIC)).folds == corpus.folds
    with pytest.raises(SlotgaugeError, match="another corpus"):
        stored_folds.with_folds_in(path, Corpus(MUSIC[1:]))
    path.write_text("[1]")
    with pytest.raises(SlotgaugeError, match="holds no folds"):
        stored_folds.with_folds_in(path, Corpus(MUSIC))
