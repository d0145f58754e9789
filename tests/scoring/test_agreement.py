"""`agree`, against scikit-learn and seqeval."""

import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score
from sklearn.metrics import cohen_kappa_score

from slotgauge import SlotgaugeError, Utterance, read_corpus
from slotgauge._model.spans import spans_of
from slotgauge._scoring.agreement import agreement, items_of
from support import called, slotgauge

TAGS = st.sampled_from(["O", "O", "B-a", "I-a", "B-b"])
TEXTS = {"fly to New York": [(7, 15), (7, 10)], "Oslo now": [(0, 4), (0, 4)]}


def flat(utterances):
    return [tag for utterance in utterances for tag in utterance.tags]


@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=6), min_size=3))
def test_kappa_and_f1_are_the_peers(sentences):
    one, other = (
        [
            Utterance((f"w{n}",) * len(pairs), spans_of([pair[side] for pair in pairs]))
            for n, pairs in enumerate(sentences)
        ]
        for side in (0, 1)
    )
    found = agreement(items_of({"a": one, "b": other[::-1]}), "ab")
    if len({*flat(one), *flat(other)}) == 1:
        assert found["kappa"] is None
        return
    assert found["kappa"] == pytest.approx(cohen_kappa_score(flat(one), flat(other)))
    assert found["kappa_low"] <= found["kappa"] <= found["kappa_high"]
    peer = f1_score([u.tags for u in one], [u.tags for u in other], zero_division=0)
    assert found["f1"] == pytest.approx(100 * peer)


def test_three_annotators_get_the_kappa_of_fleiss_in_any_order():
    said = {"a": "xxyyx", "b": "xyyyy", "c": "xxxyx"}
    versions = {
        name: [Utterance((f"w{n}",), spans_of([f"B-{slot}"])) for n, slot in enumerate(slots)]
        for name, slots in said.items()
    }
    # Of 15 pairs of labels 9 agree, and 8 of the 15 labels are x.
    by_chance = (8 / 15) ** 2 + (7 / 15) ** 2
    for order in ("abc", "bca", "cab"):
        found = agreement(items_of(versions), order)
        assert found["kappa"] == pytest.approx((9 / 15 - by_chance) / (1 - by_chance))
        assert found["by_slot"]["x"]["kappa"] == pytest.approx(found["kappa"])


def test_two_annotators_of_barner(shared, tmp_path):
    files = [shared / f"corrected/barner-wiki/annotator{n}.original.conll" for n in (1, 2)]
    found = json.loads(called("agree", *files, "--json", "--out", sheet := tmp_path / "s.csv"))
    one, other = (read_corpus(file).utterances for file in files)
    assert found["kappa"] == pytest.approx(cohen_kappa_score(flat(one), flat(other)))
    is_person = [[tag.endswith("-PER") for tag in flat(side)] for side in (one, other)]
    assert found["by_slot"]["PER"]["kappa"] == pytest.approx(cohen_kappa_score(*is_person))
    pd.read_csv(sheet, dtype=str).assign(decision="accept").to_csv(sheet)
    (copy := tmp_path / "one.conll").write_bytes(files[0].read_bytes())
    called("review", "apply", copy, sheet, "--in-place")
    assert flat(read_corpus(copy).utterances) == flat(other)


@pytest.mark.slow
def test_kappas_interval_covers():
    rng, covered = np.random.default_rng(0), []
    for _ in range(300):
        tags = rng.choice(["O", "B-a"], (60, 5))
        slips = rng.random((60, 5)) < rng.choice([0, 0.2], (60, 1))  # kappa is 1 - 2 * 0.1
        sides = {"a": tags, "b": np.where(slips, np.where(tags == "O", "B-a", "O"), tags)}
        versions = {
            name: [Utterance((f"w{n}",) * 5, spans_of(row.tolist())) for n, row in enumerate(side)]
            for name, side in sides.items()
        }
        found = agreement(items_of(versions), "ab")
        covered.append(found["kappa_low"] <= 0.8 <= found["kappa_high"])
    assert 0.93 <= np.mean(covered) <= 0.99


def test_a_slot_that_each_used_once_has_a_wide_interval():
    one, other = (
        [Utterance((f"w{n}",), spans_of(["B-a" if n == place else "O"])) for n in range(300)]
        for place in (0, 1)
    )
    found = agreement(items_of({"a": one, "b": other}), "ab")
    assert found["kappa"] == pytest.approx(cohen_kappa_score(flat(one), flat(other)))
    assert (found["kappa_low"], found["kappa_high"]) == (-1, 1)


def regions(start, end):
    return [{"start": start, "end": end, "labels": ["city"]}]


def label_studio(file):
    tasks = [
        {
            "id": number,
            "data": {"text": text},
            "annotations": [
                {"completed_by": who, "result": [{"value": regions(*span)[0]}]}
                for who, span in zip([1, {"id": 2, "email": "b@example.org"}], spans, strict=True)
            ],
        }
        for number, (text, spans) in enumerate(TEXTS.items())
    ]
    return file(json.dumps(tasks, indent=1), "export.json")


def minimal_rows():
    return [
        {
            "id": n,
            "text": text,
            "annotator": who,
            "annotation_id": 2 * n + who,
            "label": regions(*span),
        }
        for n, (text, spans) in enumerate(TEXTS.items(), start=1)
        for who, span in enumerate(spans, start=1)
    ]


def label_studio_minimal(file):
    return file(json.dumps(minimal_rows()), "export.json")


def label_studio_csv(file):
    rows = pd.DataFrame(minimal_rows())
    return file(rows.assign(label=rows.label.map(json.dumps)).to_csv(index=False), "export.csv")


def doccano_users(file):
    lines = [
        {
            "text": text,
            "annotations": [
                {"label": "city", "start_offset": start, "end_offset": end, "user": who}
                for who, (start, end) in enumerate(spans, start=1)
            ],
        }
        for text, spans in TEXTS.items()
    ]
    return file("\n".join(map(json.dumps, lines)), "all.jsonl")


def doccano_zip(file):
    with zipfile.ZipFile(path := file("", "export.zip"), "w") as archive:
        for who in (0, 1):
            lines = ({"text": t, "label": [[*spans[who], "city"]]} for t, spans in TEXTS.items())
            archive.writestr(f"user{who}.jsonl", "\n".join(map(json.dumps, lines)))
        archive.writestr("unknown.jsonl", json.dumps({"text": "Oslo now", "label": []}))
        unread = ({"text": text, "label": []} for text in TEXTS)
        archive.writestr("admin.jsonl", "\n".join(map(json.dumps, unread)))
    return path


@pytest.mark.parametrize(
    "export", [label_studio, label_studio_minimal, label_studio_csv, doccano_users, doccano_zip]
)
def test_one_export_holds_several_annotators(file, export):
    found = json.loads(called("agree", export(file), "--json"))
    assert (len(found["annotators"]), found["utterances"], found["f1"]) == (2, 2, 50)
    assert [(row["kind"], row["example"]) for row in found["disagreements"]] == [
        ("boundary", "New York")
    ]


def test_a_dispute_is_settled_in_the_export(file, tmp_path):
    path, sheet = label_studio(file), tmp_path / "s.csv"
    assert "span F1" in called("agree", path, "--out", sheet)
    pd.read_csv(sheet).assign(decision="accept").to_csv(sheet)
    called("review", "apply", path, sheet, "--in-place")
    assert json.loads(called("agree", path, "--json"))["f1"] == 100


def test_an_annotator_who_stopped_halfway_is_noted(file, tmp_path):
    one, other = (
        file("".join(f"w{n} {'B-a' if n < read else 'O'}\n\n" for n in range(6)), f"{read}.conll")
        for read in (6, 3)
    )
    [note] = slotgauge("agree", one.name, other.name, cwd=tmp_path).stderr.splitlines()
    assert note.startswith("note: 3.conll has no label in 3 of the 6 utterances")


def test_another_annotators_labels_go_into_the_file_as_they_are_written(file, tmp_path):
    one = file("text,intent\nhi,greet\nhi and bye,greet\nhelp,greet\n", "a.csv")
    other = file("text,intent\nhi,greet\nhi and bye,greet+bye\nhelp,help\n", "b.csv")
    called("agree", one, other, "--out", sheet := tmp_path / "s.csv")
    pd.read_csv(sheet).assign(decision="accept").to_csv(sheet)
    called("review", "apply", one, sheet, "--in-place")
    assert one.read_text() == other.read_text()


def test_a_folder_may_have_any_name(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile(doccano_zip(file)) as archive:
        archive.extractall("annotator files")
    called("agree", "annotator files", "--out", "s.csv")
    pd.read_csv("s.csv").assign(decision="accept").to_csv("s.csv")
    called("review", "apply", "annotator files/user0.jsonl", "s.csv", "--in-place")
    assert json.loads(called("agree", "annotator files", "--json"))["f1"] == 100


def test_three_annotators_of_intents(file):
    answers = {"a": "xxyy", "b": "xxyx", "c": "xxy"}
    files = [
        file("text,intent\n" + "".join(f"say {n},{i}\n" for n, i in enumerate(said)), f"{who}.csv")
        for who, said in answers.items()
    ]
    found = json.loads(called("agree", *files, "--json"))
    assert [pair["intent_agreement"] for pair in found["pairs"]] == [75, 100, 100]
    assert found["pairs"][0]["intent_kappa"] == pytest.approx(
        cohen_kappa_score([*"xxyy"], [*"xxyx"])
    )
    assert "agree on 90.0% of intents" in called("agree", *files)


def test_one_annotator_or_no_shared_text_is_refused(file):
    one, other = file("to O\nOslo B-city\n", "a.conll"), file("to O\nLima B-city\n", "b.conll")
    with pytest.raises(SlotgaugeError, match="fewer than two annotators"):
        called("agree", one)
    with pytest.raises(SlotgaugeError, match="utterance in common"):
        called("agree", one, other)


def test_copies_are_paired_by_their_ids(file):
    rows = [{"id": n, "text": "Oslo now", "label": [[0, 4, slot]]} for n, slot in enumerate("cd")]
    one, other = file(json.dumps(rows), "a.json"), file(json.dumps(rows[::-1]), "b.json")
    assert json.loads(called("agree", one, other, "--json"))["f1"] == 100


@pytest.mark.parametrize("ids", [("ab", "ab", None), ("ab", "xy", "ab"), ("ab", "xy", "ab", "xy")])
def test_annotators_whose_ids_are_of_another_kind_are_still_compared(file, ids):
    rows = [{"text": text, "label": [[0, 4, "city"]]} for text in ("Oslo now", "Lima soon")]
    versions = [[r | {"id": own[n]} if own else r for n, r in enumerate(rows)] for own in ids]
    files = [file(json.dumps(version), f"{n}.json") for n, version in enumerate(versions)]
    found = json.loads(called("agree", *files, "--json"))
    assert (found["utterances"], found["labelled_once"]) == (2, 0)
    assert len(found["pairs"]) == len(ids) * (len(ids) - 1) / 2


def test_the_sheet_has_the_disputes_of_files_with_different_ids(file, tmp_path):
    rows = [{"id": slot, "text": "Oslo now", "label": [[0, 4, slot]]} for slot in ("city", "name")]
    files = [file(json.dumps([row]), f"{row['id']}.json") for row in rows]
    called("agree", *files, "--out", tmp_path / "sheet.csv")
    assert len(pd.read_csv(tmp_path / "sheet.csv")) == 1


def test_a_dispute_is_about_its_own_task(file, tmp_path):
    rows = [
        {
            "id": task,
            "text": "Oslo now",
            "annotator": who,
            "label": [regions(0, 4)[0] | {"labels": [s]}],
        }
        for task, who, s in [(1, 1, "c"), (1, 2, "c"), (2, 1, "c"), (2, 2, "d")]
    ]
    called("agree", file("\n".join(map(json.dumps, rows)), "e.json"), "--out", tmp_path / "s.csv")
    assert pd.read_csv(tmp_path / "s.csv").line.tolist() == [3]


def test_the_order_of_annotators_who_cut_words_differently_does_not_matter(file):
    one, other = (
        file("San B-c\nJose's I-c\nair O\n", "a"),
        file("San B-c\nJose I-c\n's O\nair O\n", "b"),
    )
    kappas = [
        json.loads(called("agree", *two, "--json"))["kappa"] for two in ((one, other), (other, one))
    ]
    assert kappas == pytest.approx([cohen_kappa_score([*"BIIO"], [*"BIOO"])] * 2)


@pytest.mark.parametrize("read", [range(25), range(35, 60), range(15, 45)])
def test_the_ends_that_an_annotator_never_read_do_not_count(file, tmp_path, read):
    def labels(name, has_span):
        return file(
            "".join(f"to O\nw{n} {'B-a' if has_span(n) else 'O'}\n\n" for n in range(60)), name
        )

    whole = labels("a.conll", lambda n: True)
    part = labels("b.conll", lambda n: n in read and n != read[5])
    for files in ((whole, part), (part, whole)):
        sheet = tmp_path / f"{files[0].stem}.csv"
        found = json.loads(called("agree", *files, "--json", "--out", sheet))
        assert found["utterances"] == len(read)
        assert found["f1"] == pytest.approx(200 * (len(read) - 1) / (2 * len(read) - 1))
        assert len(pd.read_csv(sheet)) == 1


def test_an_annotator_who_seldom_labels_is_not_taken_to_have_stopped(file):
    one, other = (
        file(
            "".join(f"to O\nw{n} {'O' if n % step else 'B-a'}\n\n" for n in range(60)),
            f"{step}.conll",
        )
        for step in (1, 15)
    )
    assert json.loads(called("agree", one, other, "--json"))["utterances"] == 60


def test_perfect_agreement_on_few_spans_is_not_certain():
    words = [
        Utterance((f"w{n}",) * 9, spans_of([*"OOOOOO", "B-a", "I-a", "I-a"])) for n in range(10)
    ]
    found = agreement(items_of({"a": words, "b": words}), "ab")
    assert (found["kappa"], found["kappa_high"]) == (1, 1)
    assert 0.5 < found["kappa_low"] < 0.8
