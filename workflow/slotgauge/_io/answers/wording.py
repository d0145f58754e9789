"""What some words of an answer are: a part of the text, a name, or a way to say "nothing"."""

import re
from functools import lru_cache

from slotgauge._io.decoding.text import tokenise
from slotgauge._model.normal_form import composed

# A value such as 5pm starts with a digit. A name that does so has an underscore: 2fa_code.
_NAME = re.compile(r"(?:[^\W\d]|\d\w*_)[\w./&#+:'-]*(?: [\w./&#+'-]+){0,4}(?<![.:])")
_NOTHING = re.compile(
    r"\W*(?:none|null|nil|nan|n/?a|empty|nothing|unknown|unspecified"
    r"|no[ _](?:entit(?:y|ies)|slots?)"
    r"|not[ _](?:found|mentioned|specified|provided|present|given|applicable|available))?\W*",
    re.IGNORECASE,
)


def is_in(words: str, text: str | None) -> bool:
    """Only whole words count: otherwise `ORG` would be in "George"."""
    return bool(text and words.strip()) and _spaced(words) in _spaced(text)


def is_all_of(words: str, text: str | None) -> bool:
    return bool(text) and _spaced(words) == _spaced(text)


def is_like_a_name(words: str) -> bool:
    """Whether a slot or an intent could be called so."""
    return len(words) <= 80 and bool(_NAME.fullmatch(words))


def means_nothing(words: str, text: str | None) -> bool:
    return len(words) < 40 and bool(_NOTHING.fullmatch(words)) and not is_in(words, text)


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return f" {' '.join(tokenise(composed(text).casefold()))} "
