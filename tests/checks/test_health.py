"""The counts that `check` gives."""

import json

from slotgauge._io.writing.checked import write
from support import called, said


def test_spans_inside_longer_ones_are_counted_by_split(tmp_path):
    train = [said("[[a](x) [b](x)](y)", split="train"), said("[[c](x)](y)", split="train")]
    write([*train, said("[d](x)", split="test")], path := tmp_path / "c.jsonl")
    found = json.loads(called("check", path, "--json"))
    assert (found["spans"], found["nested"]) == (6, 2)
    by_split = {
        name: (one["nested"], one["spans_by_slot"]) for name, one in found["by_split"].items()
    }
    assert by_split == {"train": (2, {"x": 3, "y": 2}), "test": (0, {"x": 1})}
    rows = [line.split() for line in called("check", path).splitlines()]
    assert ["utterances", "words", "spans", "nested", "slots", "intents"] in rows
    assert ["all", "3", "4", "6", "2", "2", "0"] in rows
