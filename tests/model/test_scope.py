"""Which labels and answers mean out of scope."""

import pytest

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import Scope


def labelled(*intents):
    return [Utterance(("hi",), intent=intent) for intent in intents]


@pytest.mark.parametrize(
    "name", ["Out-Of-Scope", "nlu_fallback", "OOS", "None", "Default Fallback Intent", "Irrelevant"]
)
def test_usual_names_are_known_however_they_are_spelt(name):
    assert Scope.of(labelled("book", name)).labels == (name,)


@pytest.mark.parametrize("name", ["other", "unknown", "chitchat", "no", "out_of_stock", "oos#book"])
def test_a_name_that_may_be_a_real_intent_is_one(name):
    scope = Scope.of(labelled("book", name, None))
    assert (scope.labels, scope.is_out(name), scope.is_out(None)) == ((), False, False)


def test_several_names_are_one_class_under_the_commonest():
    corpus = labelled("oos", "Other", "Other", "book", None)
    merged = Scope.of(corpus, ["other"]).merged(corpus)
    assert [u.intent for u in merged] == ["Other", "Other", "Other", "book", None]


def test_no_makes_a_usual_name_a_real_intent_but_not_a_systems_fallback():
    scope = Scope.of(labelled("oos", "junk"), ["no", "junk"])
    said = scope.answers(SystemOutput(intents=["oos", "nlu_fallback", "unknown"]))
    assert said.intents == ["oos", "junk", "junk"]


def test_no_answer_is_a_rejection_unless_it_failed():
    output = SystemOutput(intents=[None, None], failed=[False, True])
    assert Scope.of(labelled("oos")).answers(output).intents == ["oos", None]
