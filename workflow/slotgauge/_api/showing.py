"""A result as text and as HTML: some sentences, the first rows of its tables, and its notes."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple
from unicodedata import category

Row = dict[str, Any]

_MOST_ROWS = 12
_WIDEST_IN_TEXT, _WIDEST_IN_HTML = 70, 300
_STYLES = {True: "text-align: left", False: "text-align: right; white-space: nowrap"}
_ENDS = ("_low", "_high")
_P_VALUES = ("p_value", "p_holm")


class Section(NamedTuple):
    """`name` is the attribute that has the whole table."""

    name: str
    rows: Sequence[Row]

    @property
    def caption(self) -> str:
        is_cut = len(self.rows) > _MOST_ROWS
        return f".{self.name}" + f" (the first {_MOST_ROWS} of {len(self.rows):,} rows)" * is_cut

    def columns(self, widest: int) -> dict[str, list[str]]:
        """An interval's ends stand in brackets after their figure."""
        rows = self.rows[:_MOST_ROWS]
        names = dict.fromkeys(name for row in rows for name in row)
        ends = {name + end for name in names for end in _ENDS}
        return {
            name: [_cut(figure(row, name), widest) for row in rows]
            for name in names
            if name not in ends
        }

    def is_text(self, column: str) -> bool:
        return not any(isinstance(row.get(column), int | float) for row in self.rows[:_MOST_ROWS])


def figure(row: Any, name: str) -> str:
    """Return one value of a mapping, with its interval if it has one."""
    value, low, high = (row.get(name + end) for end in ("", *_ENDS))
    if name in _P_VALUES and value is not None and value < 0.001:
        return "<0.001"
    digits = 3 if "kappa" in name or "auroc" in name or name in _P_VALUES else 1
    digits += name == "threshold"
    interval = f" ({low:z.{digits}f} to {high:z.{digits}f})" if None not in (low, high) else ""
    return _cell(value, digits) + interval


def _cell(value: object, digits: int) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(_cell(item, digits) for item in value)
    if isinstance(value, float):
        return f"{value:z.{digits}f}"
    return "-" if value is None else _printable(str(value))


def _cut(text: str, widest: int) -> str:
    return text if len(text) <= widest else text[: widest - 1] + "…"


def _printable(text: str) -> str:
    """A control character could command the terminal, and a lone surrogate cannot be encoded."""
    return "".join("\ufffd" if category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)


def as_text(summary: Iterable[str], sections: Sequence[Section], notes: Sequence[str]) -> str:
    blocks = [map(_printable, summary), *map(_text_table, sections), map(_printable, notes)]
    return "\n\n".join(filter(None, map("\n".join, blocks)))


def _text_table(section: Section) -> Iterator[str]:
    padded = []
    for name, cells in section.columns(_WIDEST_IN_TEXT).items():
        pad, width = (
            str.ljust if section.is_text(name) else str.rjust,
            max(map(len, [name, *cells])),
        )
        padded.append([pad(cell, width) for cell in (name, *cells)])
    yield section.caption
    yield from ("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def as_html(summary: Iterable[str], sections: Sequence[Section], notes: Sequence[str]) -> str:
    """The two classes stop a notebook from setting text between dollar signs as TeX."""
    parts = [_paragraph(summary), *map(_html_table, sections), _paragraph(notes)]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _paragraph(lines: Iterable[str]) -> str:
    text = "<br>".join(escape(_printable(line)) for line in lines)
    return text and f"<p>{text}</p>"


def _html_table(section: Section) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(styles, map(escape, cells), strict=True)
        inner = (
            f'<{tag} style="padding: 2px 8px; {style}">{text}</{tag}>' for style, text in pairs
        )
        return f"<tr>{''.join(inner)}</tr>"

    columns = section.columns(_WIDEST_IN_HTML)
    styles = [_STYLES[section.is_text(name)] for name in columns]
    body = "".join(row("td", cells) for cells in zip(*columns.values(), strict=True))
    return (
        f"<p><code>{escape(section.caption)}</code></p>"
        f'<table class="dataframe"><thead>{row("th", columns)}</thead><tbody>{body}</tbody></table>'
    )
