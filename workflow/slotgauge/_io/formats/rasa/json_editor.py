"""Correcting an example of Rasa's JSON, as any record is corrected but with the corpus's roles."""

from functools import partial

from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.in_records import Fields, correct_intent, place_of
from slotgauge._io.editing.json_text import object_edit
from slotgauge._io.formats.rasa.roles import Roles
from slotgauge._io.formats.spans.editor import correct_spans


def edit(change: Change, roles: Roles) -> Edit:
    return object_edit(change, partial(_correct, roles))


def _correct(roles: Roles, fields: Fields, change: Change) -> None:
    if change.new_intent is not None:
        correct_intent(fields, change)
    if not change.changes_spans:
        return
    key = place_of(change).key
    before = [dict(entity) for entity in fields.get(key) or []]
    correct_spans(fields, change)
    for entity in (entity for entity in fields[key] if entity not in before):
        entity |= roles.fields_for(".".join(filter(None, [entity.get("role"), entity["entity"]])))
        if entity["role"] is None:
            del entity["role"]
