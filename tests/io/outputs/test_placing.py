"""A prediction meets the reference by character, whatever its words and its order."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import slotgauge
from slotgauge import Utterance
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._model.corpus import Corpus
from slotgauge._model.spans import spans_of
from slotgauge._scoring.scores import score_output
from support import said


def records(**fields):
    rows = zip(*fields.values(), strict=True)
    return "".join(json.dumps(dict(zip(fields, row, strict=True))) + "\n" for row in rows)


def counts_for(file, reference, **fields):
    found = read_prediction(file(records(**fields)), Corpus(tuple(reference)), ReadOptions())
    scores = score_output(found.reference, found.output)
    return scores.correct, scores.predicted


def placed(file, texts, values):
    """Return each text with the values, given as `slot=words`, in their places."""
    reference = [Utterance(tuple(text.split())) for text in texts]
    labels = [
        [dict(zip(("slot", "value"), v.split("="), strict=True)) for v in its] for its in values
    ]
    path = file(records(text=texts, entities=labels))
    output = read_prediction(path, Corpus(tuple(reference)), ReadOptions()).output
    assert [[f"{slot}={text}" for slot, text in its] for its in output.values] == values
    return [
        str(Utterance(u.words, spans)) for u, spans in zip(reference, output.spans, strict=True)
    ]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["to=port ur", "from=Ur"], "Ur ? to [Port Ur](to) from [Ur](from)"),
        (["from=Ur", "to=Port Ur"], "[Ur](from) ? to [Port Ur](to) from Ur"),
        (["a=Ur", "b=Ur", "to=Port Ur"], "[Ur](a) ? to [Port Ur](to) from [Ur](b)"),
        (["to=Port U", "to=Lima"], "Ur ? to Port Ur from Ur"),
    ],
)
def test_a_value_takes_the_next_free_occurrence(file, values, expected):
    assert placed(file, ["Ur ? to Port Ur from Ur"], [values]) == [expected]


def test_a_system_that_never_repeats_a_value_means_each_occurrence(file):
    texts = [f"Ur {word} Ur ur" for word in ("and", "or", "to")]
    once, twice = ["x=Ur"], ["x=Ur", "x=Ur"]
    assert placed(file, texts, [once, once, once])[0] == "[Ur](x) and [Ur](x) ur"
    assert placed(file, texts, [once, once, twice])[0] == "[Ur](x) and Ur ur"


def test_values_may_lie_inside_other_spans(file):
    reference = [said("the [[New York](city) Times](paper)")]
    labels = [{"slot": "city", "value": "New York"}, {"slot": "paper", "value": "New York Times"}]
    labels.append({"slot": "city", "value": "York"})
    path = file(records(text=[reference[0].text], entities=[labels]))
    found = read_prediction(path, Corpus(tuple(reference)), ReadOptions())
    assert found.output.spans == [said("the [[New [York](city)](city) Times](paper)").spans]
    assert (found.output.strays, found.repairs) == ([()], [])


def test_copies_in_another_order_are_paired_by_id_or_else_noted(file):
    fields = {"text": ["Ur", "Ur", "hi"], "label": [[[0, 2, "x"]], [], []]}
    corpus = slotgauge.read_corpus(file(records(**fields, id=[1, 2, 3]), "reference"))
    backwards = {key: values[::-1] for key, values in fields.items()}
    assert counts_for(file, corpus.utterances, **backwards, id=[3, 2, 1]) == (1, 1)
    [note] = read_prediction(file(records(**backwards)), corpus, ReadOptions()).repairs
    assert "paired in order" in note.kind


def test_long_texts_in_another_order(file):
    texts = [f"{name} sleeps now. " * 60 for name in ("Ann", "Bob")]
    spans = [[[16 * n, 16 * n + 3, "name"] for n in range(60)]] * 2
    reference = slotgauge.read_corpus(
        file(records(text=texts, label=spans), "reference")
    ).utterances
    assert len(reference) == 120
    over_two_sentences = [[0, 19, "name"], *spans[0][2:]]
    found = counts_for(file, reference, text=texts[::-1], label=[over_two_sentences, spans[0]])
    assert found == (118, 119)


@st.composite
def tokenised(draw, text):
    """Cut a text anywhere, and tag the pieces at random."""
    cuts = sorted(draw(st.sets(st.integers(1, len(text) - 1))))
    words = [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    tags = [draw(st.sampled_from(["O", "B-x", "I-x", "B-y"])) for _ in words]
    return Utterance(tuple(words), spans_of(tags))


@given(st.data())
def test_any_two_tokenisations_in_any_order_score_as_sets_of_character_spans(data):
    texts = ["abcde", "fgh", "ijklmn"]
    reference, predicted = ([data.draw(tokenised(text)) for text in texts] for _ in range(2))
    right, found = (
        {("".join(u.words[s.start : s.end]), s.slot) for u in side for s in u.spans}
        for side in (reference, predicted)
    )
    random.Random(data.draw(st.integers(0, 5))).shuffle(predicted)
    scores = slotgauge.score(reference, predicted)
    counts = scores.correct, scores.predicted, scores.reference
    assert counts == (len(right & found), len(found), len(right))


def test_offsets_are_used_whatever_their_keys(file):
    swapped = [
        {"text": "Ur", "start_char": s, "end_char": s + 2, "label": x}
        for s, x in ((0, "b"), (6, "a"))
    ]
    assert counts_for(
        file, [said("[Ur](a) to [Ur](b)")], text=["Ur to Ur"], entities=[swapped]
    ) == (0, 2)
