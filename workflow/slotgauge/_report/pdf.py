"""Saving a chart as PDF, with a glyph for each letter of users' labels, whatever their script."""

import io
import logging
import warnings
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

_REGULAR = 400


class _Font(NamedTuple):
    family: str
    letters: frozenset[str]
    is_truetype: bool


def as_pdf(figure: Figure) -> bytes:
    """This changes the figure's text, so save any other format first."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure.draw_without_rendering()  # which gives the ticks their text
    texts, fonts = figure.findobj(Text), [_font("sans-serif")]
    missing = {letter for text in texts for letter in text.get_text() if not letter.isspace()}
    missing -= fonts[0].letters
    while missing and (font := _font_with_most(missing)):
        fonts.append(font)
        missing -= font.letters
    for text in texts:
        text.set_fontfamily([font.family for font in fonts])
    if missing:
        _write_as_code_points(figure, missing)
    # Many publishers refuse Type 3, but Type 42 can hold only TrueType outlines.
    font_type = 42 if all(font.is_truetype for font in fonts) else 3
    pdf = io.BytesIO()
    with mpl.rc_context({"pdf.fonttype": font_type}):
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None}, bbox_inches="tight")
    return pdf.getvalue()


def _font_with_most(letters: set[str]) -> _Font | None:
    def merit(font: _Font) -> tuple[int, bool, bool]:
        return len(letters & font.letters), font.is_truetype, "Sans" in font.family

    fonts = [font for font in map(_font, _families_with_any(letters)) if letters & font.letters]
    return max(fonts, key=merit, default=None)


def _families_with_any(letters: set[str]) -> list[str]:
    families = set()
    for entry in _installed():
        font = font_manager.get_font(font_manager.FontPath(entry.fname, entry.index))
        if any(font.get_char_index(ord(letter)) for letter in letters):
            families.add(entry.name)
    return sorted(families)


@cache
def _installed() -> list[font_manager.FontEntry]:
    """Matplotlib's own list lacks the fonts that were installed after its first use."""
    manager, files = font_manager.fontManager, set(font_manager.findSystemFonts())
    for file in sorted(files - {entry.fname for entry in manager.ttflist}):
        with suppress(OSError, RuntimeError):  # as for a font of bitmaps
            manager.addfont(file)
    files.add(str(font_manager.findfont("DejaVu Sans")))  # it comes with Matplotlib
    return [
        entry
        for entry in manager.ttflist
        if entry.fname in files
        and (entry.style, entry.weight) == ("normal", _REGULAR)
        and "LastResort" not in entry.name.replace(" ", "")  # it has a box for every letter
    ]


@cache
def _font(family: str) -> _Font:
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
    # Only a font with TrueType outlines has points to count.
    limits = font.get_sfnt_table("maxp")
    is_truetype = limits is not None and limits["maxPoints"] > 0
    return _Font(family, frozenset(map(chr, font.get_charmap())), is_truetype)


def _write_as_code_points(figure: Figure, letters: set[str]) -> None:
    codes = {ord(letter): f"<U+{ord(letter):04X}>" for letter in letters}
    for axes in figure.axes:  # a tick takes its text from its axis at each drawing
        labels = [label.get_text() for label in axes.get_yticklabels()]
        if letters.intersection("".join(labels)):
            axes.set_yticks(axes.get_yticks(), [label.translate(codes) for label in labels])
    for text in figure.findobj(Text):
        text.set_text(text.get_text().translate(codes))
    logging.getLogger(__name__).info(
        "warning: no font here has the letter %s, so a PDF in figures/ has %s in its place. "
        "Install a font for its script, such as Noto Sans, delete report.html and run again.",
        *(min(letters), codes[ord(min(letters))]),
    )
