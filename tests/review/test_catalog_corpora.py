"""Corrections to a corpus of the catalog."""

import json
import shutil
import subprocess

import pandas as pd
import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import Published
from support import DEMO, called

FILES = {split: {f"flights.{split}.conll": None} for split in ("train", "test")}


@pytest.fixture
def downloads(project, monkeypatch):
    """The project's audit becomes one of the catalog's `flights`, with one correction decided."""
    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("SLOTGAUGE_DATA", raising=False)
    source = Published("https://example.invalid/", "flights", "columns", {}, FILES)
    monkeypatch.setitem(catalog(), "flights", catalog()["atis"]._replace(source=source))
    path = project.folder / "results/manifest.json"
    manifest = json.loads(path.read_text())
    manifest["settings"]["corpora"]["flights"] = {}
    path.write_text(json.dumps(manifest))
    called("review", "export", "results", "--out", "sheet.csv", "--top", 1)
    pd.read_csv("sheet.csv", dtype=str).assign(decision="accept").to_csv("sheet.csv", index=False)
    return shutil.copytree(DEMO, project.folder / "data/downloads/flights")


def test_a_patch_gives_the_published_files_what_a_corrected_copy_has(downloads, tmp_path):
    told = called("review", "apply", "results", "sheet.csv", "--patch", tmp_path / "fix.patch")
    assert "of flights.test.conll.\nTo apply it, in your own copy of https://example.inv" in told
    own = shutil.copytree(DEMO, tmp_path / "own")
    subprocess.run(["git", "apply", "../fix.patch"], cwd=own, check=True)
    called("review", "apply", "results", "--out", tmp_path / "copy", "--no-audit")
    with pytest.raises(SlotgaugeError, match=r"not edited\. .* --patch"):
        called("review", "apply", "results", "--in-place")

    def spans(folder, name="flights.test.conll"):
        return [utterance.spans for utterance in read_corpus(folder / name).utterances]

    assert spans(own) == spans(tmp_path / "copy", "test.conll") != spans(downloads) == spans(DEMO)


def test_a_patch_needs_the_downloaded_files(downloads, monkeypatch):
    moved = downloads.parent.rename("elsewhere")
    with pytest.raises(SlotgaugeError, match="Set SLOTGAUGE_DATA"):
        called("review", "apply", "results", "sheet.csv", "--patch", "fix.patch")
    monkeypatch.setenv("SLOTGAUGE_DATA", str(moved))
    assert "Wrote a patch" in called("review", "apply", "results", "--patch", "fix.patch")
