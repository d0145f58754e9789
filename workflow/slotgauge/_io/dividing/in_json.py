"""Part of a JSON or JSON Lines file, of any shape. Items of its lists are taken out."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from slotgauge._io.containers.json_records import json_values
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance


class JsonFile:
    """`read` takes other bytes for the file, and returns its utterances."""

    def __init__(self, source: Source, read: Callable[[bytes], Sequence[Utterance]]) -> None:
        self._source, self._values = source, [value for _, value in json_values(source.file)]
        # With each object on a line of its own, an utterance's line tells which items hold it.
        self._items_by_line: list[tuple[int, ...]] = []
        spread = "".join(
            piece for value in self._values for piece in self._spread(value, (id(value),))
        )
        lines = [utterance.line for utterance in read(spread.encode(source.file.encoding))]
        self._holders = [self._items_by_line[line - 2] for line in lines]

    def part(self, numbers: Sequence[int], split: str) -> bytes:
        """An item with no utterance, such as a synonym or the system's turn, is kept in all.

        A whole record with none, such as a task that nobody has labelled, stays with training.
        """
        kept = {item for number in numbers for item in self._holders[number]}
        dropped = {item for items in self._holders for item in items} - kept
        if split != "train":
            [first, *_] = self._values
            dropped |= set(map(id, first if isinstance(first, list) else self._values)) - kept
        values = [self._pruned(v, dropped, split) for v in self._values if id(v) not in dropped]
        is_one_a_line = self._source.file.text.strip().count("\n") < len(self._values)
        lines = (
            json.dumps(v, ensure_ascii=False, indent=None if is_one_a_line else 2) for v in values
        )
        return "".join(f"{line}\n" for line in lines).encode(
            self._source.file.encoding, "backslashreplace"
        )

    def _spread(self, value: Any, items: tuple[int, ...]) -> Iterator[str]:
        if isinstance(value, dict):
            self._items_by_line.append(items)
            yield "\n{"
            for number, (key, inner) in enumerate(value.items()):
                yield f"{',' * bool(number)}{json.dumps(key)}:"
                yield from self._spread(inner, items)
            yield "}"
        elif isinstance(value, list):
            if len(items) == 2 and isinstance(self._values[0], list):  # a text and its intent
                self._items_by_line.append(items)
                yield "\n"
            yield "["
            for number, item in enumerate(value):
                yield "," * bool(number)
                yield from self._spread(item, (*items, id(item)))
            yield "]"
        else:
            yield json.dumps(value)

    def _pruned(self, value: Any, dropped: set[int], split: str) -> Any:
        if isinstance(value, list):
            return [self._pruned(item, dropped, split) for item in value if id(item) not in dropped]
        if not isinstance(value, dict):
            return value
        naming = keys_for(self._source, "split", value)
        return {
            key: split
            if key in naming and isinstance(inner, str)
            else self._pruned(inner, dropped, split)
            for key, inner in value.items()
        }
