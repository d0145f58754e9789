"""Tags that are mistyped: what they stand for where that is certain, and else what is wrong."""

import re

from slotgauge._model.normal_form import without_strays
from slotgauge._model.spans import OUTSIDE

# What a file writes where nobody has given a tag yet.
PLACEHOLDERS = frozenset({"", "_", "-", "--", "*", "?", "-1"})
JOINED = re.compile(r"[,;|/ ] ?(?:[BIES]-|O$)|^O[,;|/]")
# The Cyrillic, Greek and full-width letters that look like O, B and I.
_LOOKALIKES = str.maketrans("\u041e\u039f\uff2f\u0412\u0392\uff22\u0406\u0399\uff29", "OOOBBBIII")
_MISTYPED = re.compile(r"([BIESLU])(?:[.: \u2010-\u2015\u2212\uff0d]| ?[.:-]{1,2} ?)(\w.*)")


def respelled(tag: str) -> str:
    """Return a tag such as `B.city` as `B-city`, and any other without its stray characters."""
    tag = without_strays(tag)
    in_latin = tag[:1].translate(_LOOKALIKES) + tag[1:]
    if match := _MISTYPED.fullmatch(in_latin):
        return f"{match[1]}-{match[2]}"
    return OUTSIDE if in_latin == OUTSIDE else tag


def why_not_a_tag(tag: str, word: str) -> str:
    if tag in PLACEHOLDERS:
        return f"the word {word!r} has no tag. Give it one, or O, in each column of tags."
    if JOINED.search(tag):
        return f"the word {word!r} has several tags, {tag!r}. Keep one."
    if tag[2:] == OUTSIDE:
        return f"the tag {tag!r} names a slot O, which means no slot. Rename it."
    if tag == "-100":
        return (
            f"the tag -100, beside {word!r}, marks word pieces that training ignores, but no ## "
            "shows which words are pieces. Give the words and tags as they were before tokenising."
        )
    return (
        f"{tag!r}, beside the word {word!r}, is not a tag of this file's scheme. "
        "Write O, or a tag such as B-city; remove the line if it is a title."
    )
