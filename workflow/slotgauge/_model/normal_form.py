"""The one form in which texts and labels are compared, however a file spells them."""

import re
import unicodedata
from functools import lru_cache

_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_JOINERS = "\u200c\u200d"
# Control characters other than white space, and Unicode's default ignorable code points.
_INVISIBLE = (
    "\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# Persian, the Indic scripts and emoji are spelled with joiners between their own characters.
_JOINED = rf"[^\x00-\u05ff\s{_JOINERS}]"
_STRAY = re.compile(
    rf"(?!(?<={_JOINED})\ufe0f)[{_INVISIBLE}]|(?<!{_JOINED})[{_JOINERS}]|[{_JOINERS}](?!{_JOINED})"
)
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}{_JOINERS}]")


def composed(text: str) -> str:
    """Return it in Unicode's form NFC, in which a letter and its accent are one character."""
    return unicodedata.normalize("NFC", text)


def with_straight_quotes(text: str) -> str:
    """A model that copies a text may change the style of its apostrophes and quotation marks."""
    return text if text.isascii() else text.translate(_STRAIGHT_QUOTES)


@lru_cache(maxsize=4096)
def without_strays(label: str) -> str:
    """Return a label without the invisible characters that are no part of its spelling."""
    return " ".join(_STRAY.sub("", label).split())


@lru_cache(maxsize=4096)
def normal_label(label: str) -> str:
    """Return the same name for each spelling of a slot or an intent."""
    return composed(" ".join(_ANY_INVISIBLE.sub("", label).split()))
