import numpy as np
import pandas as pd

from slotgauge import Corpus
from slotgauge._members.taggers.protocol import Prediction
from slotgauge._suspects.clues import HeldOut
from slotgauge._suspects.edits import INCONSISTENT
from slotgauge._suspects.evidence import Evidence
from slotgauge._suspects.ranking import find_suspects
from support import DEMO, said, table

LABELS = ["B-city", "O"]


def suspects(train, test, p_city, unseen=()):
    """One member, who gives each word the probability of being a city that `p_city` lists."""
    corpus = Corpus(
        (*(said(t, split="train") for t in train), *(said(t, split="test") for t in test))
    )
    words = [word for utterance in corpus.split("test") for word in utterance.words]
    p = np.array([p_city.get(word, 0.001) for word in words])
    member = Prediction([LABELS[int(x < 0.5)] for x in p], LABELS, np.column_stack([p, 1 - p]))
    indices = range(len(train), len(corpus.utterances))
    part = HeldOut(indices, [member], np.isin(words, list(unseen)), range(len(corpus.utterances)))
    return find_suspects(corpus, [part])


def test_an_unseen_name_ranks_below_a_wrong_label_that_the_taggers_doubt_as_much():
    names = [f"name{number}" for number in range(40)]
    test = ["to oslo", *(f"to [{name}](city)" for name in names), *["to [oslo](city)"] * 20]
    found = suspects(
        ["to [oslo](city)"] * 5, test, {"oslo": 0.99} | dict.fromkeys(names, 0.01), names
    )
    first, second = found.head(2).itertuples()
    assert (first.utterance, first.reference, first.proposed) == (0, "O", "B-city")
    assert list(first.similar) == ["to [oslo](city)"]
    assert second.score < first.score / 10
    assert set(found.utterance) == set(range(len(test))), "the tail reaches every utterance"


def test_the_corpus_can_object_where_the_taggers_do_not():
    cities = [f"city{number}" for number in range(60)]
    labelled = [f"to [{city}](city)" for city in cities]
    found = suspects(labelled * 5, ["to city0", *labelled[1:]], dict.fromkeys(cities, 0.4))
    assert found.loc[0, ["utterance", "reason"]].tolist() == [0, INCONSISTENT]


def test_a_word_is_no_witness_in_its_own_case():
    evidence = Evidence([said("[a](city) b"), said("A b"), said("a")], LABELS)
    same_word = next(evidence.votes(np.arange(5), np.tile([0, 1], (5, 1))))
    assert same_word.tolist() == [[0, 2], [0, 1], [1, 1], [0, 1], [1, 1]]


def test_suspects_all_finds_a_wrong_label_in_training(project):
    path = project.folder / "data/demo/flights.train.conll"
    path.write_text(path.read_text().replace("monday\tB-day", "monday\tO", 1))
    number = path.read_text().split("monday\tO")[0].count("# intent") - 1
    project.config |= {"suspects": "all", "models": ["crf"]}
    project.run()
    found = pd.read_parquet(project.folder / "results/corpora/flights/suspects.parquet")
    first = found[found.split == "train"].iloc[0]
    assert (first.utterance, first.text, first.proposed) == (number, "monday", "B-day")
    wrong = table(DEMO / "faults.tsv").query(
        "corpus == 'synthetic-flights' and fault == 'wrong label'"
    )
    assert set(wrong.utterance) <= set(found[found.split == "test"].head(15).utterance)
