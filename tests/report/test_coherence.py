"""Whatever its figures, a verdict's words agree with them and with each other."""

import random
import re
from dataclasses import replace

import pandas as pd
import pytest

from changed_tables import changed_tables
from slotgauge import read_corpus
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._measures.verdict.judging import judge
from slotgauge._report import answers
from slotgauge._report.verdict import verdict_text
from slotgauge._results.tables import TABLES
from stages import audit
from support import DEMO

pytestmark = pytest.mark.slow

SCORE = r"best (F1|intent accuracy) is (\d+\.\d)"


def audited(out, change=lambda test, _: test, **entry):
    train, test = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
    parts = {"train": train[:80], "test": change(test[:80], train[:80])}
    utterances = [replace(u, split=split) for split in parts for u in parts[split]]
    return audit(utterances, ["crf"], out, ["linear"], with_page=False, **entry)


def lead_of(results):
    return " ".join((results.folder / "verdict.txt").read_text().partition("Details")[0].split())


@pytest.fixture(scope="module")
def leaky(tmp_path_factory):
    """Nine tenths of the test set are copies."""
    return audited(tmp_path_factory.mktemp("leaky"), lambda test, train: [*train * 9, *test])


def drawn(rows, rng):
    """Return the tables with figures on either side of each threshold, with or without steps."""

    def figures(name, **choices):
        values = {key: rng.choices(its, k=2) for key, its in choices.items()}
        table = rows[name].assign(**values)
        return table.assign(disputed_low=0, disputed_high=table.disputed + rng.choice([1, 9]))

    usual = {"best": [40, 65, 85, 94, 96, 99], "open": [1, 20], "margin": [0.5, 2, 4]}
    usual |= {"disputed": [1, 2, 8, float("nan")], "agreed": [20, 190, 190]}
    steps = {
        "title": "Mend it",
        "kind": "conflicts",
        "measure": "f1",
        "step": 1,
        "points": rng.choice([0.2, 3]),
    }
    conflicts = {"kind": "conflicts", "findings": 2}
    return rows | {
        "headline": figures("headline", **usual, labels=[300]).assign(copied=rng.choice([2, 91])),
        "basis": figures("basis", **usual, labels=[200], unseen=[0, 0, 0, 0, 5, 42]),
        "plan": pd.DataFrame([steps | {"doubts_labels": rng.random() < 0.5}])[: rng.randrange(2)],
        "findings": pd.DataFrame([conflicts])[: rng.randrange(2)],
    }


def test_no_verdict_contradicts_its_figures(leaky):
    tables, rng = tables_of({name: leaky.table(name) for name in TABLES}, "c"), random.Random(0)
    seen = set()
    for _ in range(120):
        rows = drawn(tables, rng)
        verdict, basis = judge(rows, {}), rows["basis"]
        opening = answers.opening("c", verdict, rows)
        room, apart, leak, trust, *_, first = answers.answers(verdict, rows)
        seen |= {verdict.worth, trust.short}
        assert not re.search(r"\b(nan|None)\b", " ".join([room.reason, apart.reason, trust.reason]))
        scores = {name: float(score) for name, score in re.findall(SCORE, room.reason)}
        assert [*scores.values()] == basis.best.tolist()
        if basis.unseen.max() >= 10:
            assert "training lacks" in opening
            assert (room.short, first.short != "Add a stronger system") == ("Cannot say", True)
        else:
            assert re.findall(SCORE, opening) == re.findall(SCORE, room.reason)
            assert (
                ("nearly solved" in opening) == (basis.best.min() >= 95) == (room.short == "Little")
            )
        if "too hard" in opening or first.short == "Add a stronger system":
            assert min(scores.values()) < 60
        margins = [float(one) for one in re.findall(r"a margin of (\d+\.\d)", apart.reason)]
        assert (apart.short == "Only if they are far apart") == (max(margins) > 2.5)
        assert (apart.short == "Yes, even close ones") == (max(margins) <= 1)
        if "worth using as a benchmark" in opening:
            assert room.short.startswith("Yes")
            assert apart.short.startswith("Yes")
            assert leak.short != "Yes"
            assert trust.short != "Not all of them"
        if trust.short in ("Probably", "Mostly"):
            assert basis.disputed.lt(5).all()
            assert not rows["plan"].query("doubts_labels and points >= 1").size
        has_faults = len(rows["findings"]) or rows["plan"].doubts_labels.any()
        assert trust.short != ("Probably" if has_faults else "Mostly")
        assert ("conflicting labels" in trust.reason) == bool(len(rows["findings"]))
        assert (first.short == "Mend it") == bool(len(rows["plan"]))
    assert seen >= {"solved", "too hard", "unseen", "with care", "worth using", "Not all of them"}


def test_copies_do_not_make_a_corpus_solved(leaky):
    whole, basis, scores = (leaky.table(name) for name in ("headline", "basis", "leak_scores"))
    assert basis.best.tolist() == pytest.approx(scores.without_copies.tolist())
    assert basis.best[0] < 95 <= whole.best.min()
    text = lead_of(leaky)
    assert f"without the copies in its test set, the best F1 is {basis.best[0]:.1f}" in text
    assert "nearly solved" not in text
    assert "Remove the copies from the test set" in text


def test_a_test_set_of_copies_alone_is_not_judged(tmp_path):
    text = lead_of(audited(tmp_path, lambda _, train: train))
    assert "cannot be judged as it stands: every labelled test utterance has a copy" in text
    assert "first? Remove the copies" in text


def test_a_large_unseen_intent_comes_first_until_it_is_named_as_out_of_scope(tmp_path):
    def with_noise(test, _):
        noise = [replace(u, words=("\x1b[2J", f"z{n}"), spans=()) for n, u in enumerate(test)]
        return [*test, *(replace(u, intent="no node") for u in noise)]

    text = lead_of(audited(tmp_path / "plain", with_noise))
    opening = text.partition("Is there room")[0]
    assert "above all no node" in opening
    assert "`--out-of-scope 'no node'`" in opening
    assert "stronger system" not in text
    assert "\x1b" not in text
    named = audited(tmp_path / "named", with_noise, out_of_scope=["no node"])
    text, [rejection] = lead_of(named), named.table("rejection").itertuples()
    assert "cannot be judged" not in text
    assert f"intent accuracy is {named.table('basis').best[1]:.1f} in scope" in text
    assert f"It rejects {rejection.out_of_scope_recall:.0f}% of what is out of scope" in text
    assert "would score 50.0." in text
    for with_rejection, opening in ((80, "rejection and 80.0 with it"), (95, "nearly solved")):
        figures = {"headline": {"best": with_rejection}, "basis": {"best": 96}}
        assert opening in " ".join(verdict_text(changed_tables(named, **figures)).split())


def test_what_check_finds_in_a_projects_domain_reaches_the_verdict(tmp_path):
    (bot := tmp_path / "bot").joinpath("data").mkdir(parents=True)
    (bot / "domain.yml").write_text("intents:\n- hello\n- bye\n- refund\n")
    blocks = (
        f"- intent: {intent}\n  examples: |\n" + "".join(f"    - {intent} {n}\n" for n in range(12))
        for intent in ("hello", "bye")
    )
    (bot / "data/nlu.yml").write_text("nlu:\n" + "".join(blocks))
    results = audit(bot, [], tmp_path / "out", ["linear"], with_page=False)
    [step] = results.table("plan").query("kind == 'warnings'").itertuples()
    assert step.evidence == "It is: domain.yml:4: the intent 'refund' has no example in training."
    assert "`slotgauge check` finds 1 unknown label." in lead_of(results)
