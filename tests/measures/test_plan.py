"""Each kind of step, on a small corpus that has its cause. benchmarks/advice.py has real ones."""

import random
import shlex
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from slotgauge import read_corpus
from slotgauge._cli.main import app
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.plan_tables import plan_tables
from slotgauge._measures.plan.planning import every_step
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import scope_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._stats.units import units_of
from support import said

WORDINGS = {
    "fly": "please book a flight to [{}](city)",
    "play": "please put on music by [{}](artist)",
    "rain": "please will it rain in [{}](city)",
    "wake": "please wake us up at [{}](time)",
}


def sound():
    """Each intent has 40 utterances in training and 20 in test, and none is a copy."""
    rng = random.Random(0)

    def word():
        return "".join(rng.choices("abcdefghij", k=7))

    return [
        said(f"{text.format(f'{intent}{number % 4}')} {word()} {word()}", intent, split)
        for split, size in (("train", 40), ("test", 20))
        for number in range(size)
        for intent, text in WORDINGS.items()
    ]


def case_of(utterances, answers=None, entry=None, **more):
    """Two systems answer alike: with the labels of `answers`, or else of the test set."""
    corpus = Corpus(tuple(utterances), **more)
    test = corpus.split("test")
    output = SystemOutput.of_labels([u for u in answers or test if u.split == "test"])
    systems, units = {"a": [output], "b": [output]}, units_of(test)
    compared = [Comparison(test, systems, "f1", units)]
    if any(u.intent for u in test):
        compared.append(Comparison(test, systems, "accuracy", units, scope=scope_of(corpus)))
    return Case(corpus, compared, entry or {})


def changed(utterances, where, **changes):
    return [replace(u, **changes) if where(n, u) else u for n, u in enumerate(utterances)]


def followed(step, utterances):
    proposals = {id(one.utterance): one.proposed for one in step.examples}
    return [proposals.get(id(u), u) for u in utterances]


def test_a_sound_corpus_has_no_step():
    assert every_step(case_of(sound())) == []


def test_missed_spans_are_proposed_in_every_split():
    planted = changed(sound(), lambda n, u: u.intent == "play" and n // 4 % 5 < 2, spans=())
    [step] = every_step(case_of(planted, sound()))
    assert (step.kind, step.labels) == ("missed spans", ["artist"])
    assert step.points == pytest.approx(100 - 200 * 72 / (72 + 80))
    assert followed(step, planted) == sound()


def test_a_bare_stretch_names_the_slot_that_it_lacks():
    in_order = sorted(sound(), key=lambda u: (u.split == "test", u.intent != "play"))
    planted = changed(in_order, lambda n, _: n < 25, spans=())
    step = every_step(case_of(planted))[0]
    assert (step.kind, step.labels, len(step.examples)) == ("unlabelled stretch", ["artist"], 25)


def test_a_bare_stretch_in_which_the_systems_find_nothing_has_no_step():
    bare = [said(f"nothing{n} here{n}", "fly", "test") for n in range(30)]
    case = case_of(sound() + bare)
    assert (len(case.checked.stretches), every_step(case)) == (1, [])
    named = [said(f"[nothing{n}](city) here{n}", "fly", "test") for n in range(30)]
    assert every_step(case_of(sound() + bare, sound() + named))[0].kind == "unlabelled stretch"


def test_a_misspelt_slot_is_renamed_and_is_no_unseen_label_too():
    planted = sound()
    planted[0] = replace(planted[0], spans=(planted[0].spans[0]._replace(slot="City"),))
    [step] = every_step(case_of(planted))
    assert step.title == "Rename City to city"
    assert followed(step, planted) == sound()


def test_twin_intents_are_merged_and_others_that_a_system_confuses_are_not():
    planted = changed(sound(), lambda n, u: u.intent == "fly" and n % 3 == 0, intent="book")
    [step] = every_step(case_of(planted, sound()))
    assert (step.title, step.points) == ("Merge book into fly", pytest.approx(100 * 6 / 80))
    assert followed(step, planted) == sound()
    confused = changed(sound(), lambda _, u: u.intent == "rain", intent="fly")
    assert every_step(case_of(sound(), confused)) == []


def test_a_mixed_intent_is_split_where_its_parts_meet():
    utterances = [u for n, u in enumerate(sound()) if u.intent != "wake" or n % 3]
    # Each part must be more like another intent than like its fellow.
    also = {"play": ("rain", "loud", "now"), "wake": ("book", "flight", "to")}
    utterances = [replace(u, words=u.words + also.get(u.intent, ())) for u in utterances]
    planted = changed(utterances, lambda _, u: u.intent == "wake", intent="play")
    [step] = every_step(case_of(planted))
    assert step.title == "Split play in two"
    assert [u.intent for u in followed(step, planted)] == [
        u.intent.replace("wake", "play_other") for u in utterances
    ]


def test_the_gain_from_more_examples_follows_a_power_law():
    planted = [u for n, u in enumerate(sound()) if u.intent != "rain" or not 16 < n < 160]
    answers = changed(planted, lambda _, u: u.intent == "rain", intent="fly")
    [step] = every_step(case_of(planted, answers))
    assert step.title == "Add examples of rain"
    assert "about 27 of rain" in step.action  # a quarter of the 124, as in the test set
    assert step.points == pytest.approx(25 * (1 - (4 / 31) ** 0.4))


def test_a_large_unseen_intent_may_be_out_of_scope():
    planted = changed(sound(), lambda _, u: (u.intent, u.split) == ("fly", "test"), intent="no way")
    [step] = every_step(case_of(planted, sound()))
    assert (step.kind, step.points) == ("unseen label", 25)
    assert "`--out-of-scope 'no way'`" in step.action
    assert every_step(case_of(planted)) == []  # a system from elsewhere knows the label
    known = case_of(planted, sound(), out_of_scope=("no way",))
    assert every_step(known) == []
    assert plan_tables(known, [])["basis"][["labels", "best"]].iloc[1].tolist() == [60, 100]


def test_a_shifted_phrase_is_not_also_a_missed_span():
    texts = {"train": "to [NA](place) {}", "test": "at NA [rain0](city) {}"}
    more = [said(texts[split].format(n), "fly", split) for split in texts for n in range(30)]
    answers = sound() + [
        said(f"at [NA](place) [rain0](city) {n}", "fly", "test") for n in range(30)
    ]
    planted = sound() + more
    [step] = [one for one in every_step(case_of(planted, answers)) if one.measure == "f1"]
    assert (step.kind, step.labels) == ("shifted phrase", ["NA"])
    assert followed(step, planted)[-30:] == answers[-30:]


def test_the_plan_has_the_five_steps_with_most_at_stake():
    planted = changed(sound(), lambda n, u: u.intent == "play" and n // 4 % 5 < 2, spans=())
    planted = changed(planted, lambda n, u: u.intent == "fly" and n % 3 == 0, intent="book")
    extra = [said("hm [x](new)", "hum", "test"), replace(planted[2], intent="wake")]
    answers = [*sound(), said("hm x", "fly", "test")]
    case = case_of(planted + extra, answers, warnings=("a/b.yml:3: odd.",))
    steps = every_step(case)
    assert (len(steps), steps[-1].evidence) == (6, "It is: b.yml:3: odd.")
    plan = plan_tables(case, steps)["plan"]
    assert plan.kind.tolist() == [
        "twin intents",
        "missed spans",
        *["unseen label"] * 2,
        "conflicts",
    ]
    assert plan.points.is_monotonic_decreasing


def test_its_commands_work_in_a_shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train = sound()[:160]
    parts = {"train": [*train, replace(train[0], spans=())], "test": sound()[160:] + train[1:41]}
    entry, utterances = {"columns": "2,3", "encoding": "utf-16"}, []
    for split, part in parts.items():
        path = tmp_path / f"it's $HOME {split}.txt"
        blocks = (
            "".join(f"x {w} {t}\n" for w, t in zip(u.words, u.tags, strict=True)) for u in part
        )
        path.write_text("\n".join(blocks), encoding="utf-16")
        utterances += [replace(u, split=split) for u in read_corpus(path, **entry).utterances]
    entry |= {split: str(tmp_path / f"it's $HOME {split}.txt") for split in parts}
    case = case_of(utterances, entry=entry)
    steps = {step.kind: step for step in every_step(case)}
    assert len(steps["copies"].examples) == 40
    done = {kind: CliRunner().invoke(app, shlex.split(s.command)[1:]) for kind, s in steps.items()}
    assert (done["copies"].exit_code, done["conflicts"].exit_code) == (0, 1), done["copies"].output
    assert "conflicts 2" in done["conflicts"].output
    assert len(list((tmp_path / "new-splits").iterdir())) >= 3
    rows = plan_tables(case, [steps["conflicts"]])["plan_examples"]
    assert rows[["file", "line"]].to_numpy().tolist() == [[entry["train"], n] for n in (1, 1441)]
