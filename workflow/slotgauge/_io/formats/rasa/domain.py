"""Checking a Rasa project's intents and entities against its domain."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.file import File
from slotgauge._io.containers.yaml_nodes import compose, fields_of
from slotgauge._model.corpus import Utterance


def unknown_labels(domain: Sequence[Path], utterances: Sequence[Utterance]) -> Iterator[str]:
    """Yield a warning for each intent or entity that the domain does not list."""
    try:
        intents, entities = _listed(domain, "intents"), _listed(domain, "entities")
    except SlotgaugeError as error:
        yield f"The domain could not be read, so no label was checked against it. {error}"
        return
    told = set()
    for utterance in utterances:
        # A retrieval intent is written faq/hours, and an entity with a role role.entity.
        intent = (utterance.intent or "").partition("/")[0]
        unknown = [("intent", intent, intents)] if intent and intent not in intents else []
        for slot in (span.slot for span in utterance.spans):
            if slot not in entities and slot.partition(".")[2] not in entities:
                unknown.append(("entity", slot, entities))
        for kind, name, known in unknown:
            if (kind, name) not in told:
                told.add((kind, name))
                hint = suggest(name, known) if known else "Add it there."
                problem = f"the {kind} {name!r} is not in {domain[0].name}"
                yield f"{utterance.origin}: {problem}. {hint:.150}"


def is_about_an_unknown_label(problem: str) -> bool:
    return bool(re.match(r"the (intent|entity) .+ is not in ", problem))


def _listed(domain: Sequence[Path], key: str) -> list[str]:
    """An item is a name, or a name with settings under it."""
    names = []
    for file in map(File, domain):
        root = compose(file)
        listed = fields_of(file, root).get(key) if root else None
        for item in listed.value if isinstance(listed, yaml.SequenceNode) else []:
            is_a_name = isinstance(item, yaml.ScalarNode)
            names += [item.value] if is_a_name else list(fields_of(file, item))
    return names
