"""`score`, `agree` and `diff` against plain sets, where spans nest, cross or have gaps."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgauge import Utterance, cluster, score
from slotgauge._model.spans import Span
from slotgauge._scoring.agreement import agreement, items_of
from slotgauge._scoring.changes import changes
from slotgauge._scoring.scores import Scores
from slotgauge._scoring.versions import matched
from support import any_spans, said

PAIRS = st.lists(st.tuples(any_spans(5), any_spans(5)), min_size=1, max_size=4)


def sides(pairs):
    return [
        [
            Utterance(tuple(f"{n}{c}" for c in "abcde"), tuple(pair[side]))
            for n, pair in enumerate(pairs)
        ]
        for side in (0, 1)
    ]


def plain(utterances):
    return {(n, frozenset(s.positions), s.slot) for n, u in enumerate(utterances) for s in u.spans}


def plain_scores(reference, predicted):
    right, found = plain(reference), plain(predicted)
    return Scores(len(right & found), len(found), len(right))


def cut_in_two(utterance):
    """The same text and spans, with each character a word."""
    ends = list(accumulate(map(len, utterance.words), initial=0))
    spans = [span.mapped(lambda start, end: (ends[start], ends[end])) for span in utterance.spans]
    return Utterance(tuple("".join(utterance.words)), tuple(spans))


def counts_of(card):
    return Scores(card.correct, card.predicted, card.reference)


@given(PAIRS)
def test_scores_are_those_of_sets_whatever_the_order_and_the_words(pairs):
    reference, predicted = sides(pairs)
    expected = plain_scores(reference, predicted)
    assert counts_of(score(reference, predicted)) == expected
    assert counts_of(score(reference, list(map(cut_in_two, predicted))[::-1])) == expected


@given(PAIRS)
def test_each_wrong_span_is_in_one_error_and_inner_recall_is_that_of_sets(pairs):
    reference, predicted = sides(pairs)
    right, found, card = plain(reference), plain(predicted), score(reference, predicted)
    errors = card["errors"]
    paired = errors["wrong_slot"] + errors["wrong_boundary"] + errors["wrong_both"]
    assert paired + errors["missed"] == len(right - found)
    assert paired + errors["spurious"] == len(found - right)
    unfound, false = ([span[:2] for span in one] for one in (right - found, found - right))
    assert errors["wrong_slot"] == sum(min(unfound.count(at), false.count(at)) for at in set(false))
    inner = {one for one in right if any(one[0] == n and one[1] < words for n, words, _ in right)}
    assert card.get("inner_spans", 0) == len(inner)
    if inner:
        assert card["inner_recall"] == pytest.approx(100 * len(inner & found) / len(inner))


@pytest.mark.parametrize(
    ("output", "kinds"),
    [
        ("[New York Times](ORG)", {"missed"}),
        ("[[New York](ORG) Times](ORG)", {"wrong_slot"}),
        ("New [York](LOC) Times", {"wrong_boundary", "missed"}),
        ("[[[New](LOC) York](LOC) Times](ORG)", {"spurious"}),
    ],
)
def test_an_error_is_paired_with_the_nearest_of_nested_spans(output, kinds):
    card = score([said("[[New York](LOC) Times](ORG)")], [said(output)])
    assert {kind for kind, count in card["errors"].items() if count} == kinds


@given(PAIRS)
def test_agreement_and_changes_are_those_of_sets(pairs):
    one, other = sides(pairs)
    expected, differing = plain_scores(one, other), {span[0] for span in plain(one) ^ plain(other)}
    found = agreement(items_of({"a": one, "b": other}), ["a", "b"])
    assert (found["f1"] or 0) == pytest.approx(expected.f1)
    assert bool(found["disagreements"]) == bool(differing)
    assert sum(row["spans"] for row in found["by_slot"].values()) == len(plain(one)) + len(
        plain(other)
    )
    changed = changes(matched(one, list(map(cut_in_two, other))[::-1]))
    assert (changed["relabelled"], changed["unchanged"]) == (
        len(differing),
        len(one) - len(differing),
    )
    assert sum(row["lost"] for row in changed["by_slot"].values()) == len(plain(one) - plain(other))


def test_the_order_of_two_spans_on_the_same_words_is_no_difference():
    one, other = [said("[[a](x)](y) b [c](x)")] * 2, [said("[[a](y)](x) b [c](x)")] * 2
    found = agreement(items_of({"a": one, "b": other}), ["a", "b"])
    assert (found["f1"], found["kappa"], found["outside_flat_view"]) == (100, 1, 4)
    changed = changes(matched(one, other))
    assert (changed["unchanged"], changed["renames"]) == (2, [])


def test_a_dispute_inside_a_shared_span_names_only_what_differs():
    texts = {"a": "[[New York](LOC) Times](ORG)", "b": "[[New York](GPE) Times](ORG)"}
    found = agreement(items_of({name: [said(text)] for name, text in texts.items()}), ["a", "b"])
    assert found["disagreements"] == [
        {"kind": "slot", "label": "LOC", "other_label": "GPE", "count": 1, "example": "New York"}
    ]


@pytest.mark.parametrize(("value", "relabelled"), [("New York", 1), ("NYC", 0), (None, 0)])
def test_a_new_canonical_value_is_a_change(value, relabelled):
    old, new = (Utterance(("to", "NYC"), (Span(1, 2, "city", value=v),)) for v in (None, value))
    found = changes(matched([old], [new]))
    assert found["relabelled"] == relabelled
    assert [one["new"]["values"] for one in found["changes"]] == [["city=New York"]] * relabelled


def test_clusters_take_the_flat_view():
    words = cluster(
        [said("[[a](x) b](y)")], {"flat": [said("[a b](y)")], "inner": [said("[a](x) b")]}
    )
    assert (words.tag_flat.tolist(), words.tag_inner.tolist()) == (["B-y", "I-y"], ["B-x", "O"])
    assert words.reference.tolist() == ["B-y", "I-y"]
