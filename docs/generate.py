"""Rewrite the manual's tables that come from the code: the result columns and the settings."""

import re
from pathlib import Path

from slotgauge._members.registry import entries
from slotgauge._results.tables import TABLES

DOCS = Path(__file__).parent


def result_tables():
    yield ("Table", "What it holds", "Columns")
    yield ("---",) * 3
    for name, table in sorted(TABLES.items()):
        columns = table.columns.split()
        with_interval = {c for c in columns if {f"{c}_low", f"{c}_high"} <= set(columns)}
        ends = {f"{column}_{end}" for column in with_interval for end in ("low", "high")}
        shown = [f"`{c}`" + "±" * (c in with_interval) for c in columns if c not in ends]
        yield (f"`{name}`", table.caption, ", ".join(shown))


def settings():
    yield ("Member", "Under `paper`", "What `fast` changes", "What `standard` then changes")
    yield ("---",) * 4
    for kind, suffix in (("taggers", ""), ("classifiers", ", for intents")):
        for name, entry in entries(kind).items():
            if entry.paper:
                yield (
                    f"`{name}`{suffix}",
                    *map(_listed, (entry.paper, entry.fast, entry.standard)),
                )


def _listed(values):
    spelt = {key: str(v).lower() if isinstance(v, bool) else v for key, v in values.items()}
    return ", ".join(f"`{key}` {value}" for key, value in spelt.items())


def renewed_pages():
    """Return the text that each page with such a table should have."""
    return {
        DOCS / "results.md": _renewed("results.md", "tables", result_tables()),
        DOCS / "members.md": _renewed("members.md", "settings", settings()),
    }


def _renewed(page, block, rows):
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    between = rf"(?s)(?<=<!-- generated: {block} -->\n).*?(?=<!-- end -->)"
    return re.sub(between, lambda _: table, (DOCS / page).read_text("utf-8"))


if __name__ == "__main__":
    for path, text in renewed_pages().items():
        path.write_text(text, "utf-8")
