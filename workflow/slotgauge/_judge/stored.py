"""The answers that an audit's folder keeps. They are filed by id, and so outlive a new audit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._io.answers.answer import Unreadable
from slotgauge._judge.answers import checked
from slotgauge._judge.subjects import Subjects
from slotgauge._suspects.judged import Answer, Place

VERSION = 1


def load(path: Path, part: str) -> dict[str, Any]:
    """Return one part of a stored file, which need not exist."""
    if not path.exists():
        return {}
    try:
        stored = read_json(path)
        if stored["version"] > VERSION:
            raise SlotgaugeError(f"{path} was written by a later slotgauge. Upgrade to read it.")
        return dict(stored[part])
    except (ValueError, KeyError, TypeError) as error:
        raise SlotgaugeError(f"{path} is damaged. Remove it to start afresh.") from error


def save(path: Path, **parts: object) -> None:
    write_json(path, {"version": VERSION, **parts}, indent=1)


def standing(path: Path, subjects: Subjects) -> dict[Place, Answer]:
    """Return the stored answers whose utterances still have the same words and labels."""
    answers: Mapping[str, Any] = load(path, "answers")
    try:
        return {
            subjects.places[index]: checked(fields, subjects, index).answer
            for id_, fields in answers.items()
            if (index := subjects.index_of.get(id_)) is not None
        }
    except (Unreadable, KeyError, AttributeError) as error:
        raise SlotgaugeError(f"{path} is damaged. Remove it to start afresh.") from error
