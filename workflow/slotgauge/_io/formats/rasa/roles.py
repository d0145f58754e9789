"""Whether a slot such as `to.city` is an entity with a role, by what the corpus's files say."""

from collections.abc import Iterable

from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.formats.rasa.markup import Entity
from slotgauge._io.formats.rasa.training_data import FORMATS, entities_in, texts_in
from slotgauge._model.normal_form import normal_label


class Roles:
    def __init__(self, reads: Iterable[FileRead]) -> None:
        self._by_slot = {
            normal_label(span.slot): (entity.get("role") or None, entity["entity"])
            for read in reads
            if read.format in FORMATS
            for entry in texts_in(read)
            if entry.spans
            for span, entity in entities_in(read, entry)
        }

    def fields_for(self, slot: str) -> Entity:
        """A new slot has a role if the corpus has either that role or that entity."""
        role, dot, name = slot.partition(".")
        is_split = dot and any(role == r or name == entity for r, entity in self._by_slot.values())
        its_role, entity = self._by_slot.get(normal_label(slot)) or (
            (role, name) if is_split else (None, slot)
        )
        return {"entity": entity, "role": its_role}
