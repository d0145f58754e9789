"""The names that files give to the three splits."""

import re
from pathlib import Path

_NAMES = {
    "train": ("train", "training"),
    "dev": ("dev", "devel", "development", "val", "valid", "validation", "testa"),
    "test": ("test", "testing", "testb"),
}
SPLIT_OF = {name: split for split, names in _NAMES.items() for name in names}


def split_named_by(path: Path) -> str | None:
    """Return the split of an entry such as `train.conll`, `valid/` or `test-00-of-02.parquet`."""
    named = {SPLIT_OF.get(part) for part in re.split(r"[^a-z]+", path.name.lower())} - {None}
    return named.pop() if len(named) == 1 and not path.name.startswith(".") else None
