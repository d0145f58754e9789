"""Answers in the files that hold them."""

import csv
import json

import pytest

import slotgauge
from slotgauge._io.answers.reading import read_answers
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.records import at_path
from support import called


def test_a_cell_may_hold_several_lines_of_json(tmp_path):
    reference, output = tmp_path / "reference.jsonl", tmp_path / "output.csv"
    reference.write_text('{"text": "Lyon to Porto", "label": [[0, 4, "from"], [8, 13, "to"]]}\n')
    answer = f"```json\n{json.dumps([{'text': 'Lyon', 'type': 'from'}], indent=2)}\n```"
    with output.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "prediction"), ("Lyon to Porto", answer)])
    result = slotgauge.score(reference, output)
    assert (result.correct, result.predicted, result.reference) == (1, 1, 2)


@pytest.mark.parametrize(
    ("path", "expected"),
    [("a.b[0].c", 1), ("a.b[-1]", 2), ("a.b.1", 2), ("x.y", 3), ("saved.k[0]", 4)],
)
def test_a_path_leads_into_a_record(path, expected):
    record = {"a": {"b": [{"c": 1}, 2]}, "x.y": 3, "saved": "{'k': (4,)}"}
    assert at_path(record, path) == expected
    with pytest.raises(LookupError):
        at_path(record, f"{path}.none")


def test_a_cell_is_read_but_never_run():
    assert parsed_cell("[{'score': np.float32(0.5), 'at': (1, 2)}]") == [
        {"score": 0.5, "at": [1, 2]}
    ]
    assert parsed_cell("[print('x')]") == "[print('x')]"


def test_real_lines_give_what_their_authors_parsed(shared):
    folder = shared / "outputs" / "llm-ccner-values"
    parsed, raw = (
        json.loads((folder / f"random_3_{name}_output.json").read_text())
        for name in ("parsed", "raw")
    )
    pairs = [
        (one["raw_output"], row["gold_sent_str"]) for one, row in zip(raw, parsed, strict=True)
    ]
    # The authors' script also made spans of blank lines, echoed sentences and "no entities".
    assert [[(c.quote, c.slot) for c in answer.claims] for answer in read_answers(pairs)] == [
        [(words, slot) for words, slot in row["predicted_spans"] if slot.startswith("CLIMATE")]
        for row in parsed
    ]


def test_the_advice_for_two_possible_slots_works(tmp_path):
    reference, output = tmp_path / "reference.jsonl", tmp_path / "output.jsonl"
    reference.write_text('{"text": "Lyon to Porto", "label": [[0, 4, "from"], [8, 13, "to"]]}\n')
    spans = [{"text": "Lyon", "type": "place", "label": "from"}]
    output.write_text(json.dumps({"text": "Lyon to Porto", "output": json.dumps(spans)}))
    with pytest.raises(slotgauge.SlotgaugeError, match="--keys slot=NAME"):
        called("score", reference, output)
    assert "66.67" in called("score", reference, output, "--keys", "slot=label")
