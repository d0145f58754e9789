"""Corrections are written into Rasa's files in a form that Rasa reads as they were meant."""

import json
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites

BLOCK = "nlu:\n- intent: a\n  examples: |\n"
WITH_A_ROLE = BLOCK + '    - [Ur]{"entity": "city", "role": "to"} [x](a.b)\n'


@pytest.fixture
def corrected(file):
    """Change the utterance that starts with `go`, and return its file's new text."""

    def correct(content, name="nlu.yml", slot=None, intent="a"):
        files = [file(content, name), file(WITH_A_ROLE, "other.yml")]
        corpus = read_corpus(files)

        def changed(u):
            spans = tuple(span._replace(slot=slot or span.slot) for span in u.spans)
            return replace(u, spans=spans, intent=intent) if u.words[0] == "go" else u

        fixed = Corpus(tuple(map(changed, corpus.utterances)))
        [rewrite] = rewrites({"path": list(map(str, files))}, corpus, fixed)
        return rewrite.contents.decode()

    return correct


SLOTS = {
    "to.city": {"entity": "city", "role": "to"},
    "via.city": {"entity": "city", "role": "via"},
    "to.port": {"entity": "port", "role": "to"},
    "a.b": {"entity": "a.b"},
    "fromloc.name": {"entity": "fromloc.name"},
}


@pytest.mark.parametrize("slot", SLOTS)
def test_a_role_that_another_file_has(corrected, slot):
    label = json.dumps(SLOTS[slot]) if "role" in SLOTS[slot] else f"({slot})"
    for name, head in (("nlu.yml", BLOCK + "    "), ("nlu.md", "## intent:a\n")):
        assert corrected(f"{head}- go [Ur](x)\n", name, slot) == f"{head}- go [Ur]{label}\n"

    old = {"start": 3, "end": 5, "entity": "x"}
    data = {"common_examples": [{"text": "go Ur", "intent": "a", "entities": [old]}]}
    new = json.loads(corrected(json.dumps({"rasa_nlu_data": data}), "nlu.json", slot))
    assert new["rasa_nlu_data"]["common_examples"][0]["entities"] == [old | SLOTS[slot]]


@pytest.mark.parametrize("intent", ["404", "yes", "no", "null", "1e3", "a: b", "#", "1.0", "😀"])
def test_a_new_intent_is_quoted(corrected, intent):
    new = corrected(BLOCK + "    - stay\n    - go\n", intent=intent)
    assert new == f'{BLOCK}    - stay\n- intent: "{intent}"\n  examples: |\n    - go\n'


def test_a_file_with_escapes_stays_ascii(corrected):
    content = BLOCK + "    - caf\\u00e9\n    - go [Bogot\\u00e1](x)\n"
    assert corrected(content, slot="città") == content.replace("(x)", r"(citt\u00e0)")
    assert "- intent: caf\\u00e9\n" in corrected(content, intent="café")


def test_markup_that_rasa_drops_is_left_alone(corrected):
    content = BLOCK + "    - go a[0][1] [Ur](x)\n"
    assert corrected(content, slot="y") == content.replace("(x)", "(y)")


def test_examples_in_one_quoted_string_are_not_edited(corrected):
    with pytest.raises(SlotgaugeError, match="lines of its own"):
        corrected('nlu:\n- intent: a\n  examples: "- go [Ur](x)\\n- stay"\n', slot="y")
