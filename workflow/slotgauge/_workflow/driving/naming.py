"""The name of a corpus that was given none."""

import re
from collections.abc import Iterator
from pathlib import Path

from slotgauge._io.split_names import SPLIT_OF
from slotgauge._results.layout import corpus_folder

_LONGEST = 60
_GENERIC = re.compile(
    r"(?:all|annotat(?:ed|ions?)|corp(?:us|ora)|(?:train(?:ing)?|test)?data(?:sets?)?|entities"
    r"|examples|exports?|files|inputs?|intents|label(?:s|l?ed)|ner|nlu|processed|raw|sentences"
    r"|splits|tests|utterances|-)+",
    re.IGNORECASE,
)


def name_for(path: Path, out: Path) -> str:
    """Take the nearest name that says something, so that `my-bot/data/nlu.yml` is `my-bot`.

    A name that `out` already has for the corpus stays, since reviews and trained work go by it.
    """
    names = list(_names_along(path))
    telling = [name for name in names if not _GENERIC.fullmatch(name)][:1]
    choices = [*telling, *names[:1], "corpus"]
    earlier = (name for name in choices[:2] if (out / corpus_folder(name)).is_dir())
    return next(earlier, choices[0])


def _names_along(path: Path) -> Iterator[str]:
    """Yield the file's name and then its folders', less any word for a split.

    A home folder is named after a person, so it is taken only if nothing came before it.
    """
    has_one = False
    for place in (Path(path.name.partition(".")[0]), *path.resolve().parents):
        if has_one and place == Path.home():
            return
        parts = re.findall(r"[^\W_]+", re.sub(r"(train|test)(ing)?$|-\d+-of-\d+", "", place.name))
        if kept := [part for part in parts if part.lower() not in (*SPLIT_OF, "seq")]:
            has_one = True
            yield "-".join(kept)[:_LONGEST]
