"""The checks that every member in members.yaml must pass."""

import ctypes
from dataclasses import replace
from functools import cache, cached_property, partial
from pkgutil import resolve_name

import numpy as np
import pytest

from slotgauge import Span, Utterance
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.vectors import SentenceVectors, Vectors
from slotgauge._members.protocol import Refittable, with_flat_spans
from slotgauge._members.registry import entries
from slotgauge._model.spans import are_flat
from slotgauge._model.tasks import word_count
from slotgauge._workflow.stages import stored_outputs
from support import ROOT, said
from tiny_models import save_model

DIFFERENT = [
    said("fly to [New York](to-city) on [null](день)", "book"),
    said('fly from [#](from-city) to [Oslo](to-city) " NA', "book"),
    said("[Oslo](to-city)", "NA"),
    said("thanks a lot", "спасибо"),
]
TRAIN = DIFFERENT * 10
UNSEEN = [said("to Bergen please"), said("fly"), said("on " * 9)]
TEST = [Utterance(utterance.words) for utterance in DIFFERENT + UNSEEN]
OVERLAPPING = [
    said("fly to [[New York](from-city) on](to-city) null", "book"),
    said("[[Oslo](from-city)](to-city)", "NA"),
    replace(DIFFERENT[3], spans=(Span(0, 2, "to-city"), Span(1, 3, "from-city"))),
    replace(DIFFERENT[1], spans=(Span(1, 5, "день", gaps=[(2, 4)]),), intent=None),
] * 10
SMALL = {"rounds": 30, "embedding": 16, "hidden": 16, "epochs": 30, "least_steps": 1}
MEMBERS = [(kind, name) for kind in ("taggers", "classifiers") for name in entries(kind)]


class Case:
    """A member, with settings that make it quick."""

    def __init__(self, kind, name, preset, checkpoint, table):
        self.kind, self.name, self.entry = kind, name, entries(kind)[name]
        self.cls, self.settings = resolve_name(self.entry.class_name), self.entry.settings(preset)
        rate = {"learning_rate": 0.005 if self.entry.pretrained else 0.03}
        epochs = {"epochs": 12} if self.entry.pretrained else {}
        self.settings |= {k: v for k, v in (SMALL | rate | epochs).items() if k in self.settings}
        self.settings.pop("model", None)
        if self.entry.vectors_of:
            self.settings.pop("layers", None)
            sentences = [utterance.words for utterance in TEST]
            self.settings["vectors"] = (
                Vectors(sentences, table)
                if kind == "taggers"
                else SentenceVectors(sentences, np.load(table))
            )
        elif self.entry.pretrained:
            self.settings |= {"checkpoint": checkpoint, "layers": 1}

    @cached_property
    def trained(self):
        return self.fitted(TRAIN)

    @cached_property
    def output(self):
        return self.trained.predict(TEST)

    def untrained(self, seed=1):
        return self.cls(**self.settings, seed=seed)

    def fitted(self, train, seed=1):
        ctypes.CDLL(None).srand(1)  # CRFsuite shuffles with C's generator, which a job starts anew
        member = self.untrained(seed)
        member.fit(train, [])
        return member

    def answers(self, output):
        return output.spans if self.kind == "taggers" else output.intents

    def probabilities(self, output):
        return output.tag_probabilities if self.kind == "taggers" else output.intent_probabilities

    def are_the_same(self, one, other):
        tables = (self.probabilities(output).table for output in (one, other))
        return self.answers(one) == self.answers(other) and np.array_equal(*tables)


@pytest.fixture(scope="module")
def case_of(tmp_path_factory):
    model = save_model(tmp_path_factory.mktemp("model"), "roberta", "bytes")
    table, words = tmp_path_factory.mktemp("vectors") / "table.npy", word_count(TEST)
    np.save(table, np.random.default_rng(0).normal(size=(words, 32)).astype(np.float16))
    return cache(partial(Case, checkpoint=find(str(model)), table=table))


@pytest.fixture(params=MEMBERS, ids="-".join)
def case(request, case_of):
    return case_of(*request.param, "fast")


@pytest.fixture(
    params=[(*member, "fast") for member in MEMBERS]
    + [(kind, name, "paper") for kind, name in MEMBERS if entries(kind)[name].fast],
    ids="-".join,
)
def of_any_preset(request, case_of):
    return case_of(*request.param)


def test_it_learns_odd_words_and_labels(of_any_preset):
    case = of_any_preset
    expected = [u.spans if case.kind == "taggers" else u.intent for u in DIFFERENT]
    assert case.answers(case.output)[: len(DIFFERENT)] == expected


def test_it_gives_only_its_own_kind_of_answer_with_probabilities(of_any_preset):
    case = of_any_preset
    output, (labels, table) = case.output, case.probabilities(case.output)
    assert len(case.answers(output)) == len(TEST)
    defaults = output._field_defaults
    assert sum(getattr(output, name) is not defaults[name] for name in defaults) == 2
    assert case.kind == "classifiers" or all(map(are_flat, output.spans))
    chosen = output.tags(TEST) if case.kind == "taggers" else output.intents
    assert table.shape == (len(chosen), len(set(labels)))
    assert set(chosen) <= set(labels)
    assert table.min() >= 0
    np.testing.assert_allclose(table.sum(axis=1), 1, atol=1e-4)


def test_its_output_can_be_stored(case, tmp_path):
    stored_outputs.save(case.output, tmp_path / "output.npz")
    assert case.answers(stored_outputs.load(tmp_path / "output.npz")) == case.answers(case.output)


def test_it_does_not_look_at_the_labels_of_what_it_is_asked(case):
    misleading = [replace(u, spans=(Span(0, 1, "день"),), intent="NA") for u in TEST]
    assert case.are_the_same(case.trained.predict(misleading), case.output)


def test_an_answer_does_not_depend_on_its_batch(of_any_preset):
    case = of_any_preset
    alone = [case.trained.predict([utterance]) for utterance in TEST]
    assert [case.answers(output)[0] for output in alone] == case.answers(case.output)
    labels, table = case.probabilities(case.output)
    rows = [
        [dict(zip(its_labels, row, strict=True)).get(label, 0) for label in labels]
        for its_labels, its_table in map(case.probabilities, alone)
        for row in its_table
    ]
    np.testing.assert_allclose(table, rows, atol=1e-5)


def test_the_seed_decides_the_result_if_its_entry_says_so(case):
    another_seed = case.fitted(TRAIN, seed=2).predict(TEST)
    assert case.are_the_same(another_seed, case.output) != case.entry.seeded
    if case.entry.seeded:
        assert case.are_the_same(case.fitted(TRAIN).predict(TEST), case.output)


def test_it_trains_on_spans_that_overlap_and_on_missing_intents(case):
    output = case.fitted(OVERLAPPING).predict(TEST)
    if (case.kind, case.name) == ("taggers", "encoder"):
        assert output.spans[0] == OVERLAPPING[0].spans
        assert output.spans[2] == OVERLAPPING[1].spans
    else:
        assert case.are_the_same(output, case.fitted(with_flat_spans(OVERLAPPING)).predict(TEST))


def test_a_fold_with_nothing_to_tell_apart_is_no_error(case):
    output = case.fitted([DIFFERENT[3]] * 3).predict(TEST)
    assert set(case.answers(output)) == {() if case.kind == "taggers" else "спасибо"}


@pytest.mark.parametrize("name", ["mlp", "bigru-crf", "encoder"])
def test_a_member_that_is_fitted_again_remembers_nothing(case_of, name):
    case = case_of("taggers", name, "fast")
    member, outputs = case.untrained(), []
    assert isinstance(member, Refittable)
    member.make_room_for(TRAIN + OVERLAPPING)
    for fold in (TRAIN[:4], OVERLAPPING[:4], TRAIN[:4]):
        member.fit(fold, [])
        outputs.append(member.predict(TEST))
    assert case.are_the_same(outputs[0], outputs[2])
    assert not case.are_the_same(outputs[0], outputs[1])


@pytest.mark.parametrize(("kind", "name"), MEMBERS)
def test_its_entry_names_an_environment(kind, name):
    assert (ROOT / "envs" / f"{entries(kind)[name].env}.yaml").is_file()
