"""The manual's pages agree with the code, and with the files that name them."""

import re
import runpy

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from slotgauge._config.configuration import Config, CorpusConfig
from slotgauge._io.formats.listing import FORMATS
from support import ROOT

DOCS = ROOT / "docs"


def test_the_generated_tables_are_current():
    renewed = runpy.run_path(DOCS / "generate.py")["renewed_pages"]()
    stale = [path.name for path, text in renewed.items() if path.read_text("utf-8") != text]
    assert stale == [], "Run `make docs`."


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("configuration.md", [*Config.model_fields, *CorpusConfig.model_fields]),
        ("formats.md", list(FORMATS)),
    ],
)
def test_every_name_is_on_its_page(page, names):
    text = (DOCS / page).read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_what_points_into_the_manual_finds_its_page_and_heading():
    """Sphinx checks the links within the manual."""
    files = [*ROOT.glob("*.md"), *ROOT.glob("*.yaml"), ROOT / "data/README.md"]
    files += [*ROOT.glob("workflow/**/*.py"), *ROOT.glob("benchmarks/*.py")]
    text = "".join(file.read_text("utf-8") for file in files)
    targets = set(re.findall(r"docs/([\w-]+\.md)(?:#([\w-]+))?", text))
    assert targets
    parser = MarkdownIt().use(anchors_plugin, max_level=3)
    for page, heading in targets:
        html = parser.render((DOCS / page).read_text("utf-8"))
        assert not heading or f'id="{heading}"' in html, f"{page} lacks #{heading}"
