"""Sphinx's settings. The pages are plain Markdown, so that they read as well in the repository."""

import re

project = "slotgauge"
extensions = ["myst_parser"]
myst_heading_anchors = 3
highlight_language = "text"
html_theme = "furo"
html_title = "slotgauge"
html_show_copyright = False
html_copy_source = False


def _add_contents(app, page, source):
    """Make the sidebar from the lists of links on the first page."""
    if page != "index":
        return
    for section in source[0].split("\n## ")[1:]:
        if pages := re.findall(r"^- \[.+?\]\((.+?)\.md\)", section, re.MULTILINE):
            options = [":hidden:", f":caption: {section.splitlines()[0]}", ""]
            source[0] += "\n".join(["", "```{toctree}", *options, *pages, "```", ""])


def setup(app):
    app.connect("source-read", _add_contents)
