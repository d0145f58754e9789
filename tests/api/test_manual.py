"""The examples of docs/api.md, and what a type checker needs."""

import re

from hatchling.builders.wheel import WheelBuilder

import slotgauge
from support import ROOT

MANUAL = (ROOT / "docs" / "api.md").read_text()


def test_the_examples_print_what_their_comments_say(monkeypatch):
    """The audit is left to test_api.py, since it starts Snakemake."""
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
    code = "".join(block for block in blocks if "slotgauge.audit(" not in block)
    printed = []
    exec(code, {"print": lambda *values: printed.append(" ".join(map(str, values)))})
    calls = [line for line in code.splitlines() if line.startswith("print(")]
    promised = [call.partition("  # ")[2] for call in calls]
    pairs = [pair for pair in zip(printed, promised, strict=True) if pair[1]]
    assert pairs
    assert [got for got, _ in pairs] == [said for _, said in pairs]


def test_every_public_name_is_in_the_manual():
    assert [name for name in slotgauge.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []


def test_the_wheel_says_that_it_has_types():
    """`make lint` checks the types themselves, with typed_script.py."""
    files = WheelBuilder(str(ROOT)).recurse_included_files()
    assert "slotgauge/py.typed" in {file.distribution_path for file in files}
