"""Turning a file's answers into claims."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.answers.answer import Answer, Claim


def read_answers(
    pairs: Sequence[tuple[Any, str | None]],
    keys: Mapping[str, str] | None = None,
    tag_names: Sequence[str] = (),
) -> list[Answer]:
    """Read each answer, given with its utterance's text if that is known.

    `keys` may name a span's `slot`, `quote`, `start` and `end`. `tag_names` name `LABEL_n`.
    """
    return [_read(given, text or "") for given, text in pairs]


def _read(given: Any, text: str) -> Answer:
    if isinstance(given, str):
        try:
            given = json.loads(given.strip().removeprefix("```json").strip("`") or "[]")
        except ValueError:
            return Answer(failure="it is not JSON")
    if isinstance(given, dict):
        listed = [(k, v) for k, vs in given.items() for v in (vs if isinstance(vs, list) else [vs])]
        if all(isinstance(value, str) for _, value in listed):
            return Answer(tuple(Claim(slot, value) for slot, value in listed))
        given = [value for _, value in listed]
    try:
        return Answer(tuple(Claim(s.get("label") or s["type"], s["text"]) for s in given))
    except (AttributeError, KeyError, TypeError):
        return Answer(failure="its shape is not known")
