"""Leaks between splits."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge import Utterance, read_corpus, score
from slotgauge._checks.leaks import NEAR, find_leaks
from slotgauge._io.writing.checked import write
from stages import audit
from support import DEMO, called, said

TWEET = "the mayor opened a new bridge over the river on Friday , and crowds came to see it"
WORDS = st.lists(st.sampled_from("ab"), min_size=1, max_size=10).map(tuple)


def are_one_word_apart(one, other):
    """By enumeration."""
    one, other = sorted([one, other], key=len)
    if len(one) == len(other):
        return len(one) >= 8 and sum(map(str.__ne__, one, other)) == 1
    return len(one) >= 4 and one in [other[:n] + other[n + 1 :] for n in range(len(other))]


@settings(max_examples=200)
@given(st.lists(WORDS, max_size=12), st.lists(WORDS, max_size=12))
def test_near_copies_are_those_that_enumeration_finds(later, earlier):
    leaks = find_leaks(list(map(Utterance, later)), list(map(Utterance, earlier)))
    expected = {
        number: "exact" if words in earlier else NEAR
        for number, words in enumerate(later)
        if words in earlier or any(are_one_word_apart(words, other) for other in earlier)
    }
    assert {leak.number: leak.kind for leak in leaks} == expected
    for kind, number, source in leaks:
        assert are_one_word_apart(later[number], source.words) == (kind == NEAR)


@pytest.mark.parametrize(
    ("later", "earlier", "kinds"),
    [
        ("Hello THERE", "hello there", ["exact"]),
        ("good bye !", "goodbye", ["near"]),
        (f"RT @ann : {TWEET}", f"{TWEET} #news", ["near"]),
        ("fly to [New York](city)", "fly to [Oslo](city)", ["pattern"]),
        ("fly to [Lima](city)", "fly to [Oslo](airport)", []),
        ("read [[New York](city) Times](paper) now", "read [Le Monde](paper) now", ["pattern"]),
        ("read [[New York](city) Times](paper) now", "read [Le Monde](paper) later", []),
        ("[Lima](city) .", "[Oslo](city) .", []),
        ("play some jazz", "play some rock", []),
        ("?", "!", []),
        ("set 1.5", "set 15", []),
    ],
)
def test_kinds(later, earlier, kinds):
    assert [leak.kind for leak in find_leaks([said(later)], [said(earlier)])] == kinds


@pytest.mark.parametrize(("ids", "shared"), [("cd", [0]), ("ab", [])])
def test_a_group_is_shared_unless_each_split_numbers_its_own(ids, shared):
    earlier = [replace(said(t), group=g, id=i) for t, g, i in zip("wx", "12", "ab", strict=True)]
    later = [replace(said(t), group=g, id=i) for t, g, i in zip("yz", "13", ids, strict=True)]
    assert [leak.number for leak in find_leaks(later, earlier)] == shared


def test_check_compares_dev_with_test_and_gives_both_lines(file):
    texts = {"train": ["x y"], "dev": ["a b", "p q r s t"], "test": ["p q r s t u", "x y", "a b"]}
    options = []
    for split, lines in texts.items():
        blocks = ["".join(f"{word} B-x\n" for word in line.split()) for line in lines]
        options += [f"--{split}", file("\n".join(blocks), f"{split}.conll")]
    found = json.loads(called("check", *options, "--json"))
    assert found["leaks"] == {"exact": 2, "near": 1, "pattern": 0, "group": 0}
    near = found["leaks_by_pair"][1]["found"][1]
    assert (near["line"], near["other_line"], near["other_file"]) == (1, 4, str(options[3]))
    assert "Leaks from dev into test: 1 exact, 1 near" in called("check", *options)


@pytest.mark.slow
def test_an_audit_scores_each_system_without_the_leaks(tmp_path):
    train, test = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
    corpus = [replace(u, split="train") for u in train] + [replace(u, split="test") for u in test]
    output = [replace(u, spans=u.spans[: number % 3]) for number, u in enumerate(test)]
    write(output, path := tmp_path / "mine.jsonl")
    results = audit(corpus, [], tmp_path, with_page=False, predictions={"mine": str(path)})
    leaked = set(results.table("leaks").query("kind in ['exact', 'near']").utterance)
    assert 0 < len(leaked) < len(test)
    kept = [[u for n, u in enumerate(side) if n not in leaked] for side in (test, output)]
    [row] = results.table("leak_scores").itertuples()
    assert row.without_copies == pytest.approx(score(*kept).f1, abs=1e-3)
    verdict = " ".join((tmp_path / "verdict.txt").read_text().split())
    assert f"goes from {row.whole_test:.1f} to {row.without_copies:.1f}" in verdict
    assert "Its intents were not audited: no system gives them" in verdict
