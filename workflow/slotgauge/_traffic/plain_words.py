"""The form in which a corpus and its traffic are compared.

A corpus is often in lower case, cut into words or stripped of punctuation, and traffic never is.
That says nothing of what people ask for, so plain words have neither case nor punctuation.
"""

from unicodedata import normalize

import regex

from slotgauge._io.decoding.text import LONG_TEXT, tokenise
from slotgauge._model.corpus import Words
from slotgauge._model.normal_form import with_straight_quotes, without_strays

_PUNCTUATION = regex.compile(r"[\p{P}`]+")
# Corpora write `don't`, `do n't`, `don 't`, `don ' t` and `dont`.
_CONTRACTION = regex.compile(r"(?<=\w) ?(n) ?' ?(t)\b|(?<=\w) ?' ?(s|m|d|re|ve|ll)\b")


def plain_words(text: str) -> Words:
    """Return the same words however a text is cased, spaced and punctuated.

    Only the start of a long text counts. One of punctuation alone keeps it.
    """
    folded = without_strays(normalize("NFKC", text.replace("´", "'")).casefold())
    joined = _CONTRACTION.sub(r"\1\2\3", with_straight_quotes(folded))
    return tuple((tokenise(_PUNCTUATION.sub(" ", joined)) or tokenise(joined))[:LONG_TEXT])


def is_punctuation(word: str) -> bool:
    return bool(_PUNCTUATION.fullmatch(word))
