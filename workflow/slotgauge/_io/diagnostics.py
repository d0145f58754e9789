"""What reading a file finds besides its utterances."""

import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

from slotgauge._model.corpus import Repair


def keys_option(role: str, *names: str) -> str:
    """Return the option that gives these fields a role, as it is typed in a shell."""
    return "--keys " + shlex.quote(f"{role}={'+'.join(names)}")


class LabelField(NamedTuple):
    """A column, a key or a file. `columns` or `key` is the setting that makes a reader take it.

    A field `is_certain` if it plainly holds labels, rather than merely having their shape.
    """

    name: str
    line: int
    is_certain: bool = True
    columns: str | None = None
    key: str | None = None

    @property
    def option(self) -> str | None:
        if self.columns:
            return f"--prediction-columns {self.columns}"
        return f"--prediction-key {shlex.quote(self.key)}" if self.key else None

    def __str__(self) -> str:
        return f"column {self.name}" if self.columns and self.name.isdecimal() else repr(self.name)


@dataclass
class Diagnostics:
    """`descriptions` say which columns or keys were taken, for `check` to show."""

    repairs: list[Repair] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    descriptions: list[str] = field(default_factory=list)
    field_read: LabelField | None = None
    fields_unread: list[LabelField] = field(default_factory=list)  # that could hold labels too
