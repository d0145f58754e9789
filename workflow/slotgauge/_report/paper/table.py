"""A table in blocks, each under its own headings, as LaTeX and as Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._report.markup import latex_text, markdown_text

DAGGER = "†"
_LAST_USUAL_LETTER = "\u017f"  # of Latin Extended-A, which the usual fonts have
# Box 0 has the table. It shrinks to the column, and then to what its caption leaves of the page.
_FITTED = r"""\providecommand{\resizebox}[3]{#3}%
\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
\sbox2{\parbox[b]{\linewidth}{\normalsize\slotgaugecaption}}%
\edef\slotgaugeroom{\the\dimexpr\textheight-\ht2-4\baselineskip}%
\ifdim\slotgaugeroom<0.4\textheight\edef\slotgaugeroom{\the\dimexpr0.4\textheight}\fi
\ifdim\ht0>\slotgaugeroom\sbox0{\resizebox{!}{\slotgaugeroom}{\usebox0}}\fi
\usebox0\endgroup"""
_USAGE = r"""% Needs booktabs, and graphicx to shrink if it is too large. Use it as in:
% \begin{table}\centering\small\input{FILE}\caption{\slotgaugecaption}\end{table}"""
# The setting is global, since LuaTeX misses a letter only when it writes out the page.
_ON_OTHER_SCRIPTS = r"""% Other scripts than Latin need XeLaTeX or LuaLaTeX, and a font for them.
% The next line makes a letter that a font lacks an error, where it would be left out.
\global\tracinglostchars=3\relax"""


class Cell(NamedTuple):
    text: str
    is_bold: bool = False
    has_dagger: bool = False
    is_indented: bool = False


Row = Sequence[Cell | str]


class Block(NamedTuple):
    """Rows under `headings`, in `parts` that are set apart. The first column has their names."""

    headings: Sequence[str]
    parts: Sequence[Sequence[Row]]
    corpus: str = ""  # given on a corpus's first block, if the table has several corpora


class Table(NamedTuple):
    blocks: Sequence[Block]
    caption: Sequence[str]  # its sentences


def stacked(tables: dict[str, Table]) -> Table:
    """Put the corpora's tables below one another, under the sentences of all their captions."""
    blocks = [
        block._replace(corpus="" if number else corpus)
        for corpus, table in tables.items()
        for number, block in enumerate(table.blocks)
    ]
    caption = []
    for sentence in dict.fromkeys(one for table in tables.values() for one in table.caption):
        corpora = [corpus for corpus, table in tables.items() if sentence in table.caption]
        is_of_all = len(corpora) == len(tables)
        caption.append(sentence if is_of_all else f"{sentence[:-1]} ({', '.join(corpora)}).")
    return Table(blocks, caption)


def as_latex(table: Table) -> str:
    """Return a `tabular` for the author's own float, and its caption as a macro."""
    width = max((len(block.headings) for block in table.blocks), default=1)

    def line(row: Row) -> str:
        name, *cells = map(_in_latex, row)
        return " & ".join([name, *[""] * (width - len(row)), *cells]) + r" \\"

    lines = []
    for number, block in enumerate(table.blocks):
        lines += [r"\midrule"] if number else []
        if block.corpus:
            title = _in_latex(Cell(block.corpus, is_bold=True))
            lines.append(rf"\multicolumn{{{width}}}{{@{{}}l}}{{{title}}} \\")
        lines.append(line(block.headings))
        for place, part in enumerate(block.parts):
            lines += [r"\addlinespace" if place else r"\midrule", *map(line, part)]
    caption = latex_text(" ".join(table.caption)).replace(DAGGER, r"$\dagger$")
    document = [
        _USAGE,
        rf"\gdef\slotgaugecaption{{{caption}}}%",
        r"\begingroup\setlength{\tabcolsep}{4pt}%",
        *([_ON_OTHER_SCRIPTS] if max("".join([*lines, caption])) > _LAST_USUAL_LETTER else []),
        rf"\sbox0{{\begin{{tabular}}[b]{{@{{}}l{'r' * (width - 1)}@{{}}}}",
        *(r"\toprule", *lines, r"\bottomrule"),
        r"\end{tabular}}" + _FITTED,
    ]
    return "\n".join(document) + "\n"


def as_markdown(table: Table) -> str:
    """Each block becomes a table of its own."""
    lines = []
    for block in table.blocks:
        rule = ["---", *["---:"] * (len(block.headings) - 1)]
        rows = [map(_in_markdown, row) for part in block.parts for row in part]
        cells = [map(markdown_text, block.headings), rule, *rows]
        lines += [*(f"| {' | '.join(row)} |" for row in cells), ""]
    return "\n".join([*lines, markdown_text(" ".join(table.caption)), ""])


def _in_latex(cell: Cell | str) -> str:
    if isinstance(cell, str):
        return latex_text(cell)
    text = rf"\textbf{{{latex_text(cell.text)}}}" if cell.is_bold else latex_text(cell.text)
    # The dagger takes no room, so that the digits stay in line.
    return r"\quad " * cell.is_indented + text + r"\rlap{$^\dagger$}" * cell.has_dagger


def _in_markdown(cell: Cell | str) -> str:
    if isinstance(cell, str):
        return markdown_text(cell)
    text = f"**{markdown_text(cell.text)}**" if cell.is_bold else markdown_text(cell.text)
    return "&emsp;" * cell.is_indented + text + DAGGER * cell.has_dagger
