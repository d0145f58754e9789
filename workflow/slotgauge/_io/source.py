"""What a reader is given: a file, how to read it, and where to say what it finds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.file import File
from slotgauge._io.containers.json_records import records_in
from slotgauge._io.containers.records import Record
from slotgauge._io.diagnostics import Diagnostics, LabelField
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._model.corpus import Repair

_MOST_PROBLEMS_IN_FULL, _MOST_PROBLEMS_LISTED = 20, 1000


@dataclass(frozen=True, eq=False)
class Source:
    """`keys` maps a role, such as `text`, to the key or column that was chosen for it."""

    file: File
    options: ReadOptions
    keys: Mapping[str, str]
    diagnostics: Diagnostics
    rows: Sequence[Record] | None = None  # the records, if a table holds them

    @classmethod
    def at(cls, path: Path, options: ReadOptions = AS_RECOGNISED) -> Self:
        file = File(path, options.encoding, options.contents)
        return cls(file, options, options.keys_by_role(), Diagnostics())

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def key(self) -> str | None:
        """The key or column that was chosen for the labels, if any."""
        return self.keys.get("labels")

    @property
    def records(self) -> Sequence[Record]:
        if self.rows is not None:
            return self.rows
        return records_in(self.file, with_class_names=not self.options.labels)

    @property
    def first_record(self) -> Record:
        return self.records[0] if self.records else Record.at(self.file, 1, {})

    def first_filled(self, key: str) -> object:
        """Return the first value under a key that is not empty, since an empty one has no shape."""
        return next((record[key] for record in self.records if record.get(key)), None)

    def naming(self, **keys: str | None) -> Self:
        """Return a copy with these keys chosen for these roles. None undoes a choice."""
        return replace(self, keys={role: key for role, key in {**self.keys, **keys}.items() if key})

    def beside(self, path: Path) -> Self:
        """Return another file of the same corpus, whose diagnostics join this one's."""
        return replace(self, file=self.file.beside(path))

    def error(self, line: int | None, problem: str) -> SlotgaugeError:
        return self.file.error(line, problem)

    def refuse_each(self, problems: Iterable[tuple[int, str]]) -> None:
        """If there are any, raise one error that has the line of each, so one edit mends all."""
        found = iter(problems)
        if listed := list(islice(found, _MOST_PROBLEMS_LISTED)):
            lines = [str(self.error(*problem)) for problem in listed[:_MOST_PROBLEMS_IN_FULL]]
            if rest := dict.fromkeys(line for line, _ in listed[_MOST_PROBLEMS_IN_FULL:]):
                ending = ", and more" if next(found, None) else ""
                lines.append(f"Also at lines {', '.join(map(str, rest))}{ending}.")
            raise SlotgaugeError("\n".join(lines))

    def repair(self, line: int, kind: str, detail: str) -> None:
        whole_characters = detail.encode(errors="replace").decode()
        self.diagnostics.repairs.append(Repair(kind, str(self.path), line, whole_characters))

    def warn(self, line: int, problem: str) -> None:
        self.diagnostics.warnings.append(f"{self.path}:{line}: {problem}")

    def describe(self, how: str) -> None:
        self.diagnostics.descriptions.append(how)

    def takes_labels_from(self, key: str, line: int = 1) -> str:
        """Note the key whose labels are read, and return it."""
        self.diagnostics.field_read = LabelField(key, line, key=key)
        return key
