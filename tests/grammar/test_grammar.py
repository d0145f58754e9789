"""Learning and parsing."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from slotgauge._grammar.alignment import Unlabelled, align
from slotgauge._grammar.annotations import read_annotations
from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.examples import read_examples
from slotgauge._grammar.experiments import evaluate, trials
from slotgauge._grammar.learner import learn, uncovered
from slotgauge._grammar.library import matches
from slotgauge._grammar.model import FORMS, Frame, Grammar, Placeholder, tokens_of
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.phrase_models import PhraseModels
from slotgauge._grammar.schema_file import read_schema
from slotgauge._grammar.skeleton import network, placeholders_of
from slotgauge._grammar.trees import tree_of
from slotgauge._grammar.viterbi import longest_phrases, search
from slotgauge._grammar.written import WrittenParser
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.options import ReadOptions
from support import said


def trees(*examples):
    return [tree_of(said(text, intent)) for intent, text in examples]


def paths(grammar, sentence, form):
    return [
        "/".join(path) for path in Parser(grammar, form).parse(tuple(tokenise(sentence))).paths()
    ]


@pytest.mark.parametrize("form", FORMS)
def test_the_papers_sentence_parses_to_its_nested_tree(calendar, form):
    tree = Parser(calendar, form).parse(tuple(tokenise("invite Ed to the meeting with Alex")))
    assert tree.as_xml() == (
        '<AddAttendee text="invite Ed to the meeting with Alex">\n'
        '  <People text="Ed"/>\n'
        '  <ApptByAttributes slot="ExistingAppt" text="the meeting with Alex">\n'
        '    <People text="Alex"/>\n'
        "  </ApptByAttributes>\n"
        "</AddAttendee>"
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("cancel Ed's call", ["CancelAppt/ExistingAppt/People/ed"]),
        ("um cancel uh the meeting on March 3rd", ["CancelAppt/ExistingAppt/Date/march 3rd"]),
        (
            "book a call at 10:30 for two hours",
            ["NewAppt/StartTime/10 : 30", "NewAppt/Duration/two hours"],
        ),
        ("?", []),
    ],
)
def test_modifiers_noise_and_library_values(calendar, form, sentence, expected):
    assert paths(calendar, sentence, form) == expected


def test_only_the_weighted_form_takes_an_unlisted_value(calendar):
    sentence = "invite Noor to the meeting"
    assert "AddAttendee/People/noor" in paths(calendar, sentence, "weighted")
    assert "AddAttendee/People/noor" not in paths(calendar, sentence, "rules")


@pytest.mark.parametrize("form", FORMS)
def test_an_entity_may_contain_itself(file, form):
    schema = read_schema(
        file(
            '<schema><command name="Call"><slot type="Person"/></command>'
            '<entity name="Person"><slot type="Person" name="Of"/></entity></schema>'
        )
    )
    example = '<Call text="call the boss of my friend"><Person text="the boss of my friend">'
    example += '<Of text="my friend"/></Person></Call>'
    grammar = learn(schema, read_annotations(File(file(example)), schema))
    sentence = "call my friend of the boss of my friend"
    assert paths(grammar, sentence, form) == ["Call/Person/Of/Of/my friend"]


def test_the_learner_warns_of_what_no_example_covers(calendar):
    assert uncovered(calendar) == ["no example covers the slot ApptByAttributes/EndTime"]
    examples = trees(("a", "go [x](s)"), ("b", "stop"))
    assert uncovered(learn(derive_schema(examples), examples[:1])) == [
        "no example covers the command b"
    ]


@pytest.mark.parametrize("form", FORMS)
def test_a_corpus_in_which_every_word_is_a_value(form):
    examples = trees(("a", "[x](s)"), ("a", "[y](t) [x](s)"))
    assert paths(learn(derive_schema(examples), examples), "y x", form) == ["a/t/y", "a/s/x"]


def test_a_derived_schema_sorts_intents_and_finds_types():
    schema = derive_schema(trees(("b#a", "[oslo](to.city) [5 pm](at)"), ("a+b", "[noon](at)")))
    assert schema.frames == {"a#b": Frame("a#b", {"at": "at", "to.city": "city"})}
    assert {name: type.library for name, type in schema.types.items()} == {
        "at": "time",
        "city": None,
    }


def test_a_corpus_gives_its_flat_view():
    nested, flat = trees(
        ("a", "to [[New York](city) Zoo](place)"), ("a", "to [New York Zoo](place)")
    )
    assert nested == flat


def test_alignment_gives_a_word_to_the_placeholder_that_explains_it_everywhere():
    before, filler = Placeholder("before", "x"), Placeholder("filler", "c")
    runs = Counter(
        Unlabelled(("to",), (Placeholder("after", name), filler._replace(owner=name), before), None)
        for name in "abcd"
    )
    assert {placeholder for placeholder, phrase, _ in align(runs) if phrase} == {before}


def test_phrase_probabilities_sum_to_at_most_one_and_follow_the_counts():
    models = PhraseModels([Counter({"a b": 3, "a": 1, "": 2})])
    phrases = [p for length in range(1, 8) for p in product("ab", repeat=length)]
    guessed = sum(np.exp(models.as_new_phrases(p, len(p))[0, 0, -1]) for p in phrases)
    listed = {phrase: np.exp(models.listed[phrase][0][1]) for phrase in ("a b", "a")}
    assert listed["a b"] == pytest.approx(3 * listed["a"])
    assert 0.95 < np.exp(models.empty[0]) + sum(listed.values()) + guessed <= 1


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_best_of_all_ways_to_fill_the_template(seed):
    frame, rng, words = Frame("c", {"x": "t", "y": "t"}), np.random.default_rng(seed), 3
    rows = {p: row for row, p in enumerate(placeholders_of(Grammar({"c": frame}, {})))}
    values = {("x", "t"): len(rows), ("y", "t"): len(rows) + 1}
    table, order = rng.normal(size=(len(rows) + 2, words + 1, words + 1)), rng.normal(size=(3, 3))

    def best(steps, start=0):
        if not steps:
            return 0 if start == words else -np.inf
        (row, shortest), *rest = steps
        lengths = range(shortest, words - start + 1)
        return max((table[row, start, n] + best(rest, start + n) for n in lengths), default=-np.inf)

    def score(slots, head):
        steps = [(rows[frame.placeholder("carrier")], 0)]
        for place, slot in enumerate([*slots, None]):
            steps += [
                (rows[frame.placeholder("head" if place == head else "filler")], int(place == head))
            ]
            if slot:
                steps += [
                    (rows["before", slot], 0),
                    (values[slot, "t"], 1),
                    (rows["after", slot], 0),
                ]
        states = [0, *(1 + "xy".index(slot) for slot in slots), 0]
        steps += [(rows[frame.placeholder("closing")], 0)]
        return best(steps) + order[states[:-1], states[1:]].sum() - (head is None)

    sequences = [slots for count in range(words + 1) for slots in product("xy", repeat=count)]
    expected = max(score(s, head) for s in sequences for head in [None, *range(len(s) + 1)])
    chart = search(
        network(frame, rows, values, order, headless=-1, skip=-np.inf),
        table,
        longest_phrases(table),
        0,
        words,
    )
    assert chart.score[-1, -1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rule", "accepted", "rejected"),
    [
        ("date", "tomorrow|next Friday|July 4th, 2026|the first of May|12/25/2026", "may|next"),
        ("time", "5|five thirty pm|10:45|quarter past six|noon|7am|6 o'clock|9 p.m.", "25:00|pm"),
        ("duration", "half an hour|90 minutes|two hours and ten minutes", "two|hours"),
        ("number", "zero|twenty-one|two thousand and five|1,200.5|three point one", "one one|and"),
        ("price", "$4.99|ten dollars and five cents|a pound", "ten|dollars"),
        ("percentage", "5%|twelve point five per cent", "5|percent"),
        ("address", "221b Baker Street|12 north 5th Ave., Springfield, IL 62704", "Baker Street"),
    ],
)
def test_the_library(rule, accepted, rejected):
    texts = f"{accepted}|{rejected}".split("|")
    assert [t for t in texts if matches(rule, " ".join(tokens_of(t)))] == accepted.split("|")


def test_joint_error_counts_a_substitution_once_and_every_slot_of_a_wrong_topic():
    reference = [said(text, "a") for text in ("[p](x) [q](y)", "[p](x) [q](y)", "[p](x) q")]
    parses = trees(("a", "[p](x) [q](z)"), ("b", "[p](x) [q](y)"), ("a", "[p](x) [q](y)"))
    expected = {"topic_error": 100 / 3, "joint_error": 100 * (1 + 2 + 1) / 5, "f1": 800 / 11}
    assert evaluate(reference, parses) == pytest.approx(expected)


def test_an_inner_span_that_a_parse_lacks_is_an_error():
    figures = evaluate([said("[[p](y) q](x)", "a")], trees(("a", "[p q](x)")))
    assert figures == pytest.approx({"topic_error": 0, "joint_error": 50, "f1": 200 / 3})


def test_an_utterance_with_no_intent_is_no_command(file):
    corpus = file("text,intent\nturn it on,on\nturn it off,off\nhm,\n", "corpus.csv")
    schema, learned_from, repairs = read_examples(corpus, None, ReadOptions())
    assert {command.name for command in schema.commands} == {"on", "off"}
    assert len(learned_from) == 2
    assert [(repair.line, repair.detail) for repair in repairs] == [(4, "hm")]


def test_the_written_baseline_takes_slots_in_any_order():
    parser = WrittenParser(trees(("atis_flight", "[oslo](city_name) [lima](city_name)")))
    [expected] = trees(
        (
            "atis_airfare",
            "well to [lima](toloc.city_name) the fare from [oslo](fromloc.city_name) "
            "arriving at [5 pm](arrive_time.time)",
        )
    )
    assert parser.parse(expected.words) == expected


def test_removing_a_topic_is_warned_of_and_three_sentences_restore_it():
    test = [said("fly to [oslo](city)", "go")] * 20 + [said("price of [tea](item)", "pay")] * 8
    removed, restored = (
        list(trials(variant, list(map(tree_of, test)), test, [], seed=1))[-1][0]
        for variant in ("topics-removed", "topics-restored")
    )
    assert (removed["train_size"], removed["warnings"]) == (20, 2)
    assert removed["topic_error"] == pytest.approx(100 * 8 / 28)
    assert (restored["train_size"], restored["warnings"], restored["topic_error"]) == (23, 0, 0)
