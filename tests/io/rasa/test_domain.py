"""Which labels a Rasa project's domain must list. The answers are those of Rasa 3.6."""

import pytest

from slotgauge import read_corpus


@pytest.fixture
def complaints(file, tmp_path):
    def about(*intents, saying="is not in"):
        blocks = (f"- intent: {intent}\n  examples: |\n    - to [Ur](city)\n" for intent in intents)
        file("nlu:\n" + "".join(blocks), "data/nlu.yml")
        warnings = read_corpus(tmp_path).warnings
        return [warning.partition(": ")[2] for warning in warnings if saying in warning]

    return about


def test_built_in_intents_need_no_entry(file, complaints):
    file("intents: [greet]\nentities: [city]\n", "domain.yml")
    assert complaints("restart", "back", "out_of_scope", "session_start", "nlu_fallback") == []
    [complaint] = complaints("out_of_scop")
    assert complaint.startswith("the intent 'out_of_scop' is not in domain.yml.")


def test_a_retrieval_intent_needs_no_entry_unless_it_looks_like_a_slip(file, complaints):
    file("intents: [chitchat]\nentities: [city]\n", "domain.yml")
    assert complaints("chitchat/name", "faq/hours", "out_of_scope/other") == []
    assert complaints("chitcat/name") == [
        "the intent 'chitcat' is not in domain.yml. Did you mean 'chitchat'?"
    ]


def test_a_multi_intent_needs_an_entry_of_its_own(file, complaints):
    file("intents: [greet, pay, greet+pay]\nentities: [city]\n", "domain.yml")
    assert complaints("greet+pay") == []
    assert "'pay+greet' is not in" in complaints("pay+greet")[0]


def test_a_domain_in_several_files(file, complaints):
    file("intents:\n- greet\n", "domain/a.yml")
    file("intents:\n- pay:\n    use_entities: []\nentities:\n- city\n", "domain/more/b.yaml")
    file("", "domain/empty.yml")
    file("- a list\n", "domain/notes.yml")
    assert complaints("greet", "pay", "back") == []
    assert complaints("gret") == ["the intent 'gret' is not in the domain. Did you mean 'greet'?"]


def test_an_intent_of_the_domain_needs_an_example(file, complaints, tmp_path):
    file("intents: [greet, faq, pay, restart]\nentities: [city]\n", "domain.yml")
    assert complaints("faq/hours", "greet+pay", saying="no example") == []
    assert complaints("faq/hours", "greet", saying="no example") == [
        "the intent 'pay' has no example in training."
    ]
    other = file("nlu:\n- intent: pay\n  examples: |\n    - to [Ur](city)\n", "data/pay.yml")
    assert read_corpus(other).warnings == read_corpus(tmp_path).warnings == ()
    other.unlink()
    file("nlu:\n- intent: pay\n  examples: |\n    - to [Ur](city)\n", "tests/test_nlu.yml")
    assert len(read_corpus(tmp_path).warnings) == 1
