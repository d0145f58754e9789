"""What is left of a text if its spaces and punctuation do not count."""

import re
from unicodedata import normalize

import regex

# Marks that say something stay: a smiley, a number's sign and point, and such as # % & @ /.
_SPACING = re.compile(r" (?:(?<!\d )|(?!\d))")
_SILENT_MARKS = regex.compile(
    r"(?:[:;]-?[()]|[-.]\d|(?<=\d)[,:]\d)(*SKIP)(*FAIL)|[[\p{P}\p{Cf}`]--[#%&@*/\\]]", regex.V1
)


def wording(text: str) -> str:
    """Return a `copy_key` without its spaces and punctuation, and with plain forms of letters."""
    text = normalize("NFKC", text)
    if (letters := text.replace(" ", "")).isalpha():  # most texts, and several times as quick
        return letters
    plain = _SPACING.sub("", text)
    return plain if plain.isalnum() else _SILENT_MARKS.sub("", plain)
