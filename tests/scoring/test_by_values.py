"""Scoring by values, against counters of plain pairs and against enumeration."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgauge import SlotgaugeError, Span, Utterance, compare, read_corpus, score
from support import ROOT, any_spans, called, said

RASA = ROOT.parent / "shared/formats/rasa-nlu.yml"
WORDS = st.lists(st.sampled_from(["a", "A", "b", "ab"]), min_size=4, max_size=4)
SIDES = st.lists(st.tuples(WORDS, any_spans(4), any_spans(4)), min_size=1, max_size=4)


def pairs_of(utterance):
    return [(s.slot, " ".join(utterance.words[n] for n in s.positions)) for s in utterance.spans]


def answers(utterances, listed=None):
    return [
        {"text": u.text, "entities": [{"entity": slot, "value": value} for slot, value in its]}
        for u, its in zip(utterances, listed or map(pairs_of, utterances), strict=True)
    ]


def plain(utterances):
    return Counter(
        (n, slot, text.replace(" ", "").lower())
        for n, utterance in enumerate(utterances)
        for slot, text in pairs_of(utterance)
    )


def sides(rows):
    return (
        [Utterance((*row[0], f"u{n}"), tuple(row[side])) for n, row in enumerate(rows)]
        for side in (1, 2)
    )


def counts(card):
    return card["correct"], card["predicted"], card["reference"]


@given(SIDES, st.sampled_from(["no", "utterance"]))
def test_every_figure_is_that_of_counters(rows, distinct):
    reference, predicted = sides(rows)
    right, found = (plain(s) if distinct == "no" else Counter(set(plain(s))) for s in sides(rows))
    scores = score(reference, predicted, by="values", distinct=distinct)
    assert counts(scores) == ((right & found).total(), found.total(), right.total())
    for slot, figures in scores["by_slot"].items():
        own = (
            Counter(k for k in one.elements() if k[1] == slot)
            for one in (right & found, found, right)
        )
        assert counts(figures) == tuple(one.total() for one in own)
    paired = sum(count for kind, count in scores.errors.items() if kind.startswith("wrong"))
    assert paired + scores.errors["missed"] == (right - found).total()
    assert paired + scores.errors["spurious"] == (found - right).total()
    assert Counter(row["kind"] for row in scores._error_rows()) == +Counter(scores.errors)


@given(SIDES.filter(lambda rows: any(row[2] for row in rows)))
def test_a_system_ties_with_itself_written_without_offsets(rows):
    reference, predicted = sides(rows)
    predicted = [replace(u, spans=tuple(s for s in u.spans if not s.gaps)) for u in predicted]
    found = compare(reference, {"spans": predicted, "values": answers(predicted)})
    one, other = (row | {"model": None} for row in found["systems"])
    assert one == other
    assert [(row["gap"], row["p_value"]) for row in found["comparisons"]] == [(0, 1)]


def test_the_way_of_matching_is_said_and_can_be_chosen(file):
    texts = [f"not Lyon street {n} but [Lyon](city)" for n in range(2)]
    reference = list(map(said, texts))
    early = [replace(u, spans=(Span(1, 2, "city"),)) for u in reference]
    systems = {"offsets": early, "values": answers(early)}
    found = compare(reference, systems)
    assert (found.matched_by, found.systems["f1"].tolist()) == ("values", [100, 100])
    assert "values gives values with no offsets" in found.notes[0]
    assert compare(reference, systems, by="spans").systems["f1"].tolist() == [0, 0]
    assert (score(reference, early).matched_by, score(reference, early).f1) == ("spans", 0)
    assert score(reference, early, by="values").f1 == 100
    with pytest.raises(SlotgaugeError, match="leave out --by spans"):
        score(reference, early, by="spans", distinct="document")
    with pytest.raises(SlotgaugeError, match="no values to match"):
        score([["B-city"]], [["B-city"]], by="values")
    right = file("to O\nLyon B-city\n")
    output = file(json.dumps({"text": "to Lyon", "slots": {"city": "LYON"}}), "out.jsonl")
    assert "Matched by values" in called("score", right, output)
    assert "Matched by values" in called("score", right, output, right)


def test_the_kinds_of_error_go_by_the_values():
    reference = [said("York or [New York](city) on [Monday](day) at [noon](time) for [Al](name)")]
    listed = [[("city", "york"), ("time", "Monday"), ("city", "Paris"), ("name", "al")]]
    scores = score(reference, answers(reference, listed))
    kinds = {"missed": 1, "spurious": 1, "wrong_slot": 1, "wrong_boundary": 1, "wrong_both": 0}
    assert (scores.errors, scores.not_in_text) == (kinds, 1)
    assert score(reference, answers(reference, listed), by="spans").not_in_text == 1


THRICE = [said(f"[Ann](who) met [Bo{n}](who) and [Ann](who) left") for n in range(6)]


def test_a_system_that_lists_each_value_once_is_recognised():
    once = answers(THRICE, [pairs_of(u)[:2] for u in THRICE])
    found = compare(THRICE, {"once": once, "offsets": THRICE})
    assert (found.distinct, found.systems["f1"].tolist()) == ("utterance", [100, 100])
    assert counts(found.details["offsets"]) == (12, 12, 12)
    assert counts(score(THRICE, once, distinct="no")) == (12, 12, 18)


def test_a_map_from_value_to_slot_lists_once_however_small_the_file():
    assert score(THRICE[:1], ['{"Ann": "who", "Bo0": "who"}']).recall == 100
    assert score(THRICE[:1], ['[["Ann", "who"], ["Bo0", "who"]]']).reference == 3


def test_one_answer_for_several_utterances_is_pooled():
    reference = [said("Lyon is far"), said("We reach [Lyon](city)")]
    answer = {"text": "Lyon is far We reach Lyon", "entities": [{"type": "city", "text": "Lyon"}]}
    assert score(reference, [answer]).f1 == 100


def test_a_system_that_misses_some_repeats_is_not_excused():
    listed = [pairs_of(u)[: 2 + n % 2] for n, u in enumerate(THRICE)]
    scores = score(THRICE, answers(THRICE, listed))
    assert (scores.distinct, counts(scores)) == (None, (15, 15, 18))


def test_the_sentences_of_a_long_text_are_pooled():
    text = "Lyon is far. " + "So it goes on and on. " * 40 + "We reach Lyon at last."
    at = text.rindex("Lyon")
    reference = read_corpus([{"text": text, "label": [[at, at + 4, "city"]]}])
    assert len(reference.utterances) > 1
    assert score(reference, [{"text": text, "slots": {"city": "Lyon"}}]).f1 == 100


def test_a_system_that_lists_each_value_once_for_a_document():
    reference = [
        replace(said(f"[Ann{n}](who) {verb}"), group=f"d{n}")
        for n in range(12)
        for verb in ("came", "left")
    ]
    once = answers(reference, [pairs_of(u)[: 1 - n % 2] for n, u in enumerate(reference)])
    scores = score(reference, once)
    assert (scores.distinct, counts(scores)) == ("document", (12, 12, 12))
    assert counts(score(reference, once, distinct="utterance")) == (12, 12, 24)
    assert counts(score(reference, answers(reference))) == (24, 24, 24)


def test_a_reference_of_values_counts_those_that_it_lists():
    listed = (("city", "Lyon"), ("city", "Lugdunum"))
    reference = [replace(said("[Lyon](city) oh [Lyon](city)"), values=listed)]
    assert counts(score(reference, [said("Lyon oh [Lyon](city)")])) == (1, 1, 2)
    assert score(reference, answers(reference, [listed])).f1 == 100


@pytest.mark.parametrize("seed", range(40))
def test_canonical_values_are_matched_as_well_as_any_assignment(seed):
    rng = random.Random(seed)
    words, canonical, listed = (rng.choices("abcd", k=5) for _ in range(3))
    spans = tuple(Span(n, n + 1, "x", value=value) for n, value in enumerate(canonical))
    reference = [Utterance(tuple(words), spans)]
    best = max(
        sum(value in pair for value, *pair in zip(order, words, canonical, strict=True))
        for order in permutations(listed)
    )
    output = answers(reference, [[("x", value) for value in listed]])
    assert counts(score(reference, output, distinct="no")) == (best, 5, 5)


@pytest.mark.parametrize(
    ("words", "value", "is_right"),
    [
        ("2", 2, True),
        ("2", 2.0, True),
        ("1,200", 1200, True),
        ("50.50", 50.5, True),
        ("07", 7, True),
        ("٣", 3, True),
        ("20", 2, False),
        ("1,2", 12, False),
        ("7", "007", False),
    ],
)
def test_a_number_meets_its_spelling_in_digits(words, value, is_right):
    reference = [said(f"pay [{words}](amount)")]
    assert (
        score(reference, [{"text": reference[0].text, "slots": {"amount": value}}]).correct
        == is_right
    )


def test_synonyms_come_from_any_file_of_a_rasa_project(file):
    file("intents:\n- pay\nentities:\n- account\n", "bot/domain.yml")
    file("nlu:\n- synonym: credit\n  examples: |\n    - Credit Card\n", "bot/data/words.yml")
    examples = "nlu:\n- intent: pay\n  examples: |\n"
    file(examples + "    - my [nest egg](account:savings)\n", "bot/data/nlu.yml")
    lines = ["[credit card](account)", "[nest egg](account)", "a [credit card](account:debit)"]
    test = file(examples + "".join(f"    - {line}\n" for line in lines), "bot/tests/nlu.yml")
    utterances = read_corpus(test).utterances
    listed = [[("account", value)] for value in ("credit", "savings", "credit")]
    for reference in (test, test.parent.parent, read_corpus(test)):
        scores = score(reference, answers(utterances, listed))
        assert (counts(scores), scores.error_list["line"].tolist()[:1]) == ((2, 3, 3), [6])


@pytest.mark.skipif(not RASA.exists(), reason="it needs ../shared")
def test_a_real_rasa_file_answered_in_canonical_values():
    import yaml

    blocks = [block for block in yaml.safe_load(RASA.read_text())["nlu"] if "synonym" in block]
    synonyms = {
        line[2:].lower(): block["synonym"]
        for block in blocks
        for line in block["examples"].splitlines()
    }
    utterances = read_corpus(RASA).utterances
    listed = [
        [
            (span.slot, span.value or synonyms.get(text.lower(), text))
            for span, (_, text) in zip(u.spans, pairs_of(u), strict=True)
        ]
        for u in utterances
    ]
    scores = score(RASA, answers(utterances, listed))
    assert (scores.f1, scores.not_in_text) == (100, 0)
    assert score(RASA, answers(utterances, listed), by="spans").f1 < 70
