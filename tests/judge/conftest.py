import shutil

import pytest

from slotgauge._workflow.stages import report
from support import ROOT


@pytest.fixture
def results(tmp_path, monkeypatch):
    """The current folder has an audit of `bot` and `news`. No page is written: it is slow."""
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/released/8c11968", tmp_path / "project"))
    monkeypatch.setattr(report, "run", lambda manifest, out: None)
    return tmp_path / "project/results"
