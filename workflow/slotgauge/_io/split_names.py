"""The names that files give to the three splits."""

import re
from pathlib import Path

_NAMES = {
    "train": ("train", "training"),
    "dev": ("dev", "devel", "development", "val", "valid", "validation", "testa"),
    "test": ("test", "testing", "testb"),
}
SPLIT_OF = {name: split for split, names in _NAMES.items() for name in names}
_HELD_OUT = re.compile(r"test(?!i[mf])|eval|h[eo]ld(?:out)?$|unseen", re.IGNORECASE)


def split_named_by(path: Path) -> str | None:
    """Return the split of an entry such as `train.conll`, `valid/` or `test-00-of-02.parquet`."""
    named = {SPLIT_OF.get(word) for word in _words(path.name)} - {None}
    return named.pop() if len(named) == 1 and not path.name.startswith(".") else None


def is_just_a_split(name: str) -> bool:
    """`test_nlu.yml` and `tests` are, but `train_booking.yml` is not."""
    words = _words(name.partition(".")[0]) - {"nlu", ""}
    return name.lower() == "tests" or (len(words) == 1 and words <= SPLIT_OF.keys())


def may_be_held_out(path: Path) -> bool:
    """Whether its name suggests a test set, in words that are too loose to make it one."""
    return any(map(_HELD_OUT.match, _words(path.name))) or split_named_by(path) == "dev"


def _words(name: str) -> set[str]:
    """`testset` and `trainData` name a split as `test_set` and `train_data` do."""
    return {re.sub(r"(?:data)?(?:set)?$", "", word) for word in re.split(r"[^a-z]+", name.lower())}
