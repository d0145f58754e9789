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
        ("set 1 5", "set 15", []),
        ("“", "“", []),
        ("cafe\u0301", "CAFÉ", ["exact"]),
        ("¿ qué tal ?", "qué tal", ["near"]),
    ],
)
def test_kinds(later, earlier, kinds):
    assert [leak.kind for leak in find_leaks([said(later)], [said(earlier)])] == kinds


def rows(groups, ids, start):
    """Utterances that are unlike all others."""
    numbered = enumerate(zip(groups, ids, strict=False), start)
    return [Utterance((f"w{n}",), group=group, id=str(id_)) for n, (group, id_) in numbered]


def documents(names, size):
    return [str(name) for name in names for _ in range(size)]


@pytest.mark.parametrize(
    ("test", "train", "shared"),
    [
        (documents(["budget", "storm"], 4), documents(["budget", "vote"], 4), 4),
        (documents(["a-2021-03-01", "a-2021-03-02"], 4), documents(["a-2021-03-01"], 4), 4),
        (documents([0, 3, 7], 4), documents(range(9), 4), 12),
        (documents([7, 8, 9], 4), documents(range(9), 4), 8),
        (documents(range(9), 1), documents(range(9), 4), 9),
        (documents(range(9), 4), documents(range(9), 6), 36),
        (documents(range(3), 4), documents(range(9), 4), 0),
        (documents(["doc-1", "doc-2"], 3), documents([f"doc-{n}" for n in range(1, 12)], 4), 0),
        (documents(["1_00", "1_01", "2_00"], 4), documents(["1_00", "1_01", "2_00", "3_00"], 4), 0),
    ],
)
def test_a_group_is_shared_unless_each_split_numbers_its_own(test, train, shared):
    """Each split numbers its rows from 0."""
    assert len(find_leaks(rows(test, range(99), 0), rows(train, range(99), 100))) == shared


@pytest.mark.parametrize(
    ("test_ids", "train_ids", "shared"),
    [
        (["doc1-1", "doc2-1"], ["doc1-1", "doc2-1"], 0),
        (["doc1-2", "doc2-2"], ["doc1-1", "doc2-1"], 2),
        ([1, 3], [0, 2], 2),
    ],
)
def test_ids_show_whether_numbered_groups_are_the_same(test_ids, train_ids, shared):
    names = ["doc1", "doc2"]
    assert len(find_leaks(rows(names, test_ids, 0), rows(names, train_ids, 100))) == shared


def test_numbered_groups_are_the_same_if_they_share_more_than_a_stock_phrase():
    def dialogues(split, count):
        texts = (
            (group, text)
            for group in range(count)
            for text in ("thank you very much indeed", f"{split}{group} " * 12)
        )
        return [Utterance(tuple(text.split()), group=str(group)) for group, text in texts]

    def in_a_shared_group(test):
        return [leak.number for leak in find_leaks(test, train) if leak.kind == "group"]

    train, test = dialogues("a", 9), dialogues("b", 3)
    assert in_a_shared_group(test) == []
    test[3] = Utterance(("a1",) * 6 + ("b1",) * 6, group="1")
    assert in_a_shared_group(test) == [2, 3]


def test_dev_and_test_may_each_number_as_many_groups():
    dev = [replace(u, split="dev") for u in rows(documents(range(5), 4), range(99), 100)]
    assert find_leaks(rows(documents(range(5), 4), range(99), 0), dev) == []


def test_scraps_of_a_long_text_are_neither_leaks_nor_conflicts(file):
    def record(name, extra=""):
        text = " ".join(f"The {name}{n} met {name}{n}a today." for n in range(40))
        text += f' Why ? "\n\n2.\n\nYes, sir.\n\n* * *\n\n{extra}'
        return file(json.dumps({"text": text, "label": [], "intent": name}), f"{name}.jsonl")

    copied = "This one was copied."
    for extra, count in (("", 0), (copied, 1)):
        sides = ["--train", record("a", extra), "--test", record("b", extra)]
        found = json.loads(called("check", *sides, "--json"))
        assert sum(found["leaks"].values()) == len(found["conflicts"]) == count
        assert found["test_against_train"]["also_in_training"] == count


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
