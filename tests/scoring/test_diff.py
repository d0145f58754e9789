"""`diff`, between corpora and between audits."""

import json
import random
from dataclasses import replace

import pytest

from slotgauge import read_corpus, score
from slotgauge._io.writing.checked import write
from slotgauge._scoring.changes import changes
from slotgauge._scoring.versions import matched
from stages import audit
from support import DEMO, called, said

# The counts of utterances that differ are those of the folder's README.
PAIRS = {"idner/test": 239, "crossner/literature": 189, "weibo/dev": 74, "uner-en-pud/test": 134}


def counts(found):
    kinds = ("added", "removed", "relabelled", "reworded", "moved")
    return {kind: found[kind] for kind in kinds if found[kind]}


@pytest.mark.parametrize("pair", PAIRS)
def test_real_corrections_are_counted_whatever_the_order_and_format(shared, tmp_path, pair):
    old, new = (shared / f"corrected/{pair}.{side}.conll" for side in ("original", "corrected"))
    shuffled = list(read_corpus(new).utterances)
    random.Random(1).shuffle(shuffled)
    write(shuffled, converted := tmp_path / "new.jsonl", "spans")
    for version in (new, converted):
        assert counts(json.loads(called("diff", old, version, "--json"))) == {
            "relabelled": PAIRS[pair]
        }


def with_id(text, id_):
    return replace(said(text), id=id_)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([said("do n't [go](x)")], [said("don't [g o](x)")], {}),
        ([said("[a](x)"), said("a")], [said("a"), said("[a](x)")], {}),
        ([said("a", "p+q")], [said("a", "q#p")], {}),
        ([said("a", "p")], [said("a", "q")], {"relabelled": 1}),
        ([said("a")], [said("a"), said("a")], {"added": 1}),
        ([said("a")], [said("b")], {"added": 1, "removed": 1}),
        ([said("a", split="train")], [said("[a](x)", split="test")], {"relabelled": 1, "moved": 1}),
        ([said("a")], [said("a", split="test")], {}),
        ([with_id("to [Oslo](x)", "1")], [with_id("go to [Oslo](x)", "1")], {"reworded": 1}),
        ([with_id("a", "1"), with_id("b", "2")], [with_id("b", "1")], {"removed": 1}),
        (
            [with_id("[a](x)", "1"), with_id("a", "2")],
            [with_id("a", "1"), with_id("[a](x)", "2")],
            {"relabelled": 2},
        ),
    ],
)
def test_kinds_of_change(old, new, expected):
    assert counts(changes(matched(old, new))) == expected


def test_a_long_text_is_the_same_whether_or_not_a_reader_splits_it(tmp_path):
    utterances = [said(" ".join(f"[Name{n}](x) went home ." for n in range(60)))]
    write(utterances, whole := tmp_path / "a.conll")
    spans = [[*utterances[0].offsets[start], "x"] for start, _, _ in utterances[0].spans]
    (split := tmp_path / "b.jsonl").write_text(
        json.dumps({"text": utterances[0].text, "label": spans})
    )
    assert len(read_corpus(split).utterances) > 1
    assert counts(json.loads(called("diff", whole, split, "--json"))) == {}


def test_new_vanished_and_renamed_labels():
    old = [said(f"[w{n}](town) [v](day)", "go") for n in range(5)]
    new = [said(f"[w{n}](city) [v]({'time' if n == 0 else 'day'})", "travel") for n in range(5)]
    found = changes(matched(old, [*new, said("[x](day)", "travel")]))
    assert (found["new_slots"], found["vanished_slots"]) == (["city", "time"], ["town"])
    renames = [(row["old"], row["new"]) for row in found["renames"]]
    assert renames == [("town", "city"), ("go", "travel")]
    day = {"old": 5, "new": 5, "added": 1, "removed": 0, "gained": 0, "lost": 1}
    assert found["by_slot"]["day"] == day


@pytest.mark.slow
def test_two_audits_are_compared_on_what_they_share(tmp_path):
    train, test = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
    test = list({u.text: u for u in test}.values())
    relabelled = [replace(test[50], spans=test[50].spans[1:]), *test[51:]]
    weak = [replace(u, spans=u.spans[:1]) for u in test]
    for name, reference, output in (
        ("old", test, weak),
        ("new", relabelled[::-1], test[50:][::-1]),
    ):
        write(output, path := tmp_path / name / "mine.conll")
        corpus = [replace(u, split="train") for u in train] + [
            replace(u, split="test") for u in reference
        ]
        audit(corpus, [], tmp_path / name, with_page=False, predictions={"mine": str(path)})
    found = json.loads(called("diff", tmp_path / "old", tmp_path / "new", "--json"))
    assert (counts(found), found["shared_test_utterances"]) == (
        {"removed": 50, "relabelled": 1},
        len(relabelled),
    )
    [row] = [row for row in found["systems"] if row["measure"] == "f1"]
    expected = score(relabelled, weak[50:]).f1, score(relabelled, test[50:]).f1
    assert (row["old"], row["new"]) == pytest.approx(expected)
    assert 0 < row["change_low"] < row["change"] < row["change_high"]
    start, end, _ = test[50].spans[0]
    assert found["new_suspects"][0]["text"] == " ".join(test[50].words[start:end])
    assert "mine (F1)" in called("diff", tmp_path / "old", tmp_path / "new")


def test_two_audits_are_compared_without_an_ignored_slot(tmp_path):
    train, test = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
    corpus = [replace(u, split="train") for u in train[:100]]
    corpus += [replace(u, split="test") for u in test[:60]]
    cityless = [replace(u, spans=tuple(s for s in u.spans if s.slot != "city")) for u in test[:60]]
    assert score(test[:60], cityless).f1 < 100
    write(cityless, path := tmp_path / "mine.conll")
    keys = {"predictions": {"mine": str(path)}, "ignore": ["city"]}
    audit(corpus, [], tmp_path, with_page=False, **keys)
    [row] = json.loads(called("diff", tmp_path, tmp_path, "--json"))["systems"][:1]
    assert (row["measure"], row["old"], row["new"]) == ("f1", 100, 100)
