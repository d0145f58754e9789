from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from slotgauge import Corpus, Utterance
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.spans import Span, spans_of
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.intents.ranking import find_intent_suspects
from slotgauge._suspects.spans.edits import INCONSISTENT, possible_edits
from slotgauge._suspects.spans.evidence import Evidence
from slotgauge._suspects.spans.phrases import PhraseLabels
from slotgauge._suspects.spans.ranking import find_suspects
from support import DEMO, any_spans, said, table

LABELS = ["B-city", "O"]


def suspects(train, test, p_city, unseen=()):
    """One member, who gives each word the probability of being a city that `p_city` lists."""
    corpus = Corpus(
        (*(said(t, split="train") for t in train), *(said(t, split="test") for t in test))
    )
    words = [word for utterance in corpus.split("test") for word in utterance.words]
    p = np.array([p_city.get(word, 0.001) for word in words])
    tags, probabilities = [LABELS[int(x < 0.5)] for x in p], np.column_stack([p, 1 - p])
    member = SystemOutput.of_tags(corpus.split("test"), tags, Probabilities(LABELS, probabilities))
    indices = range(len(train), len(corpus.utterances))
    part = HeldOut(indices, [member], np.isin(words, list(unseen)), range(len(corpus.utterances)))
    return find_suspects(corpus, [part])


def test_an_unseen_name_ranks_below_a_wrong_label_that_the_taggers_doubt_as_much():
    names = [f"name{number}" for number in range(40)]
    test = ["off to oslo", *(f"to [{name}](city)" for name in names), *["to [oslo](city)"] * 20]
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
    found = suspects(labelled * 5, ["off to city0", *labelled[1:]], dict.fromkeys(cities, 0.4))
    assert found.loc[0, ["utterance", "reason"]].tolist() == [0, INCONSISTENT]


def test_a_system_that_repeats_the_labels_does_not_hide_their_errors():
    test = [said(f"to [town{n}](city)") for n in range(30)] + [said("to oslo")]
    of_towns = [0.2, *np.linspace(0.8, 0.99, 29), 0.999]
    p = np.column_stack([np.full(31, 0.001), of_towns]).ravel()
    tags = [LABELS[int(x < 0.5)] for x in p]
    tagger = SystemOutput.of_tags(test, tags, Probabilities(LABELS, np.column_stack([p, 1 - p])))
    given = [tag for utterance in test for tag in utterance.tags]
    copier = SystemOutput.of_tags(test, given, Probabilities.certain(given))
    part = HeldOut(range(31), [tagger, copier], np.zeros(62, bool), range(31))
    assert find_suspects(Corpus(tuple(test)), [part]).utterance[0] == 30


def test_a_word_is_no_witness_in_its_own_case():
    evidence = Evidence([said("[a](city) b"), said("A b"), said("a")], LABELS)
    same_word = next(evidence.votes(np.arange(5), np.tile([0, 1], (5, 1))))
    assert same_word.tolist() == [[0, 2], [0, 1], [1, 1], [0, 1], [1, 1]]


def test_a_phrase_is_weighed_by_the_share_of_its_uses_that_are_labelled():
    texts = ["[New York](city)", "[new york](city) [to](x)", "[new york](state)", "to new york"]
    utterances = [said(text) for text in (*texts, "to new", "to [york](name)")]
    phrases = PhraseLabels(utterances, ignored=["name"])
    assert phrases.shares_labelled(utterances[3]) == [1 / 4, 3 / 4, 0]
    assert phrases.shares_labelled(utterances[4]) == [1 / 4, 0]
    state = utterances[2]
    assert phrases.share_with_another_slot(state, state.spans[0]) == pytest.approx(2 / 3)


@given(any_spans(5), any_spans(5))
def test_no_edit_adds_a_span_that_is_there_or_changes_a_piece_of_one(spans, others):
    utterance = Utterance(tuple("abcde"), tuple(spans))
    odds = [dict.fromkeys(["O", "B-x", "I-x", "B-y", "I-y"], -1.0)] * 5
    guesses = [span for span in (*spans, *others) if not span.gaps]
    whole = {(span.start, span.end, span.slot) for span in spans if not span.gaps}
    edits = possible_edits(utterance, odds, guesses)
    assert edits or any(span.gaps for span in spans)
    for start, end, tags, *_ in edits:
        assert not whole & {(start + s, start + e, slot) for s, e, slot in spans_of(tags)}
        assert whole >= {tuple(span) for span in spans_of(utterance.tags) if start <= span[0] < end}


def test_a_member_that_finds_only_the_inner_span_does_not_have_it_proposed():
    test = ["off to [[oslo](city) west](city)", *["to [oslo](city)"] * 20]
    found = suspects(["to [oslo](city)"] * 5, test, {"oslo": 0.99})
    assert "B-city O" not in found.query("utterance == 0").proposed.tolist()
    flat = suspects(
        ["to [oslo](city)"] * 5, ["off to [oslo west](city)", *test[1:]], {"oslo": 0.99}
    )
    assert flat.loc[0, ["utterance", "proposed"]].tolist() == [0, "B-city O"]


def test_there_are_no_suspects_if_only_spans_with_gaps_are_in_doubt():
    gapped = Utterance(tuple("abc"), (Span(0, 3, "city", [(1, 2)]),))
    table = np.array([[0.9, 0.1], [0, 1], [0.9, 0.1]])
    member = SystemOutput([gapped.spans], tag_probabilities=Probabilities(LABELS, table))
    found = find_suspects(Corpus((gapped,)), [HeldOut([0], [member], np.zeros(3, bool), [0])])
    assert found.empty


def test_an_utterances_slots_speak_against_its_intent_where_classifiers_cannot():
    utterances = [said(f"[w{n}]({'xy'[n % 2]})", "ab"[n % 2]) for n in range(300)]
    utterances[7] = replace(utterances[7], intent="a")
    unsure = SystemOutput(intent_probabilities=Probabilities(["a", "b"], np.full((300, 2), 0.5)))
    part = HeldOut(range(300), [unsure], np.zeros(300, bool), range(300))
    first = find_intent_suspects(Corpus(tuple(utterances)), [part]).iloc[0]
    assert (first.utterance, first.reference, first.proposed) == (7, "a", "b")


@pytest.mark.workflow
def test_suspects_all_finds_a_wrong_label_in_training(project):
    path = project.folder / "data/demo/flights.train.conll"
    path.write_text(path.read_text().replace("monday\tB-day", "monday\tO", 1))
    number = path.read_text().split("monday\tO")[0].count("# intent") - 1
    project.config |= {"suspects": "all", "models": ["crf"]}
    project.run(suspects := "results/corpora/flights/suspects.parquet")
    found = pd.read_parquet(project.folder / suspects)
    first = found[(found.split == "train") & found.conflict.isna()].iloc[0]
    assert (first.utterance, first.text, first.proposed) == (number, "monday", "B-day")
    wrong = table(DEMO / "faults.tsv").query(
        "corpus == 'synthetic-flights' and fault == 'wrong label'"
    )
    assert set(wrong.utterance) <= set(found[found.split == "test"].head(15).utterance)


def nested_suspects(odd_one, ignored=()):
    """The member finds the town in each bank's name. So did the annotators, but for `odd_one`."""
    right = [said(f"w{n} [bank of [town{n % 20}](city)](org) [x{n}](who)") for n in range(200)]
    corpus = Corpus((said(odd_one), *right[1:]))
    tags = Probabilities.certain([tag for utterance in right for tag in utterance.tags])
    member = SystemOutput([utterance.spans for utterance in right], tag_probabilities=tags)
    part = HeldOut(range(200), [member], np.zeros(1000, bool), range(200))
    return find_suspects(corpus, [part], ignored=ignored)


@pytest.mark.parametrize(
    ("inside", "reason", "text", "slots"),
    [
        ("bank of town0", "missing span", "town0", ["city"]),
        ("bank of [town0](who)", "wrong slot", "town0", ["city"]),
        ("bank [of](city) [town0](city)", "spurious span", "of", []),
    ],
)
def test_an_inner_span_can_be_a_suspect(inside, reason, text, slots):
    first = nested_suspects(f"w0 [{inside}](org) [x0](who)").iloc[0]
    assert (first.utterance, first.reason, first.text) == (0, reason, text)
    assert [span["slot"] for span in first.proposed_spans] == slots


def test_a_proposal_for_an_outer_span_keeps_the_inner_one():
    first = nested_suspects("w0 [bank of [town0](city)](who) [x0](who)").iloc[0]
    assert [tuple(span.values()) for span in first.proposed_spans] == [
        (1, 4, "org"),
        (3, 4, "city"),
    ]


def test_an_ignored_slot_is_no_suspect():
    odd_one = "w0 [bank of town0](org) x0"
    assert set(nested_suspects(odd_one).text[:2]) == {"town0", "x0"}
    found = nested_suspects(odd_one, ignored=["city", "who"])
    assert not (found.reference + found.proposed).str.contains("city|who").any()


def test_out_of_scope_is_doubted_only_where_the_classifiers_are_sure_of_an_intent():
    """Training has no message that is out of scope. Two of the test's have the wrong label."""
    truth = ["a", "b", "oos", "oos"] * 50
    labels = ["oos", "b", "a", *truth[3:]]
    of_a = np.array([0.99, 0.01, 0.99, 0.01] * 50)
    member = SystemOutput(
        intent_probabilities=Probabilities(["a", "b"], np.column_stack([of_a, 1 - of_a])),
        confidences=[0.05 if intent == "oos" else 0.95 for intent in truth],
    )
    corpus = Corpus(tuple(said(f"w{number}", label) for number, label in enumerate(labels)))
    found = find_intent_suspects(corpus, [HeldOut(range(200), [member], np.zeros(0), range(200))])
    assert sorted(zip(found.utterance[:2], found.proposed[:2], strict=True)) == [
        (0, "a"),
        (2, "oos"),
    ]
    assert found.score[2] < found.score[1] / 10


def test_an_utterances_doubts_add_up_in_its_first_suspect():
    test = ["[a](city) x x", "[a](city) [b](city) [c](city)", *["to [oslo](city)"] * 20]
    found = suspects(["to [oslo](city)"], test, {"oslo": 0.99} | dict.fromkeys("abc", 0.05))
    scores = found.groupby("utterance").score.max()
    assert scores[1] > 2 * scores[0] > 4 * scores[2]
    assert found.query("utterance == 1").score[1:].max() < scores[1] / 2
