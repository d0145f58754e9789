"""Checking a Rasa project's intents and entities against its domain."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

import yaml

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.file import File
from slotgauge._io.containers.yaml_nodes import compose, fields_of, line_of
from slotgauge._model.corpus import Utterance
from slotgauge._model.normal_form import normal_label

# Rasa adds these to every domain.
BUILT_IN_INTENTS = ("restart", "back", "out_of_scope", "session_start", "nlu_fallback")
_LIKENESS_OF_A_SLIP = 0.8


def unknown_labels(domain: Sequence[Path], utterances: Sequence[Utterance]) -> Iterator[str]:
    """Yield a warning for each intent or entity that the domain does not list."""
    try:
        intents, entities = _listed(domain, "intents"), _listed(domain, "entities")
    except SlotgaugeError as error:
        yield f"The domain could not be read, so no label was checked against it. {error}"
        return
    told, where = set(), domain[0].name if len(domain) == 1 else "the domain"
    for utterance in utterances:
        intent = _missing_intent(utterance.intent or "", intents)
        unknown = [("intent", intent, intents)] if intent else []
        for slot in (span.slot for span in utterance.spans):
            # An entity with a role is named role.entity.
            if slot not in entities and slot.partition(".")[2] not in entities:
                unknown.append(("entity", slot, entities))
        for kind, name, known in unknown:
            if (kind, name) not in told:
                told.add((kind, name))
                hint = suggest(name, known) if known else "Add it there."
                problem = f"the {kind} {name!r} is not in {where}"
                yield f"{utterance.origin}: {problem}. {hint:.150}"


def unused_intents(domain: Sequence[Path], training: Sequence[Utterance]) -> Iterator[str]:
    """Yield a warning for each intent of the domain that has no example."""
    try:
        intents = _listed(domain, "intents")
    except SlotgaugeError:  # `unknown_labels` tells of it
        return
    names = {utterance.intent or "" for utterance in training}
    used = {part for name in names for part in (name, name.partition("/")[0], *name.split("+"))}
    for intent, place in intents.items():
        if intent not in used and intent not in BUILT_IN_INTENTS:
            yield f"{place}: the intent {intent!r} has no example in training."


def is_about_an_unknown_label(problem: str) -> bool:
    return bool(re.match(r"the (intent|entity) .+ (is not in|has no example in) ", problem))


def _missing_intent(name: str, listed: Collection[str]) -> str | None:
    """Return the name that the domain lacks, if any. A multi-intent, `a+b`, needs its own entry.

    Rasa itself adds the `faq` of a retrieval intent `faq/hours`, so only a slip of one is missing.
    """
    intent, _, response = name.partition("/")
    if intent in listed or intent in BUILT_IN_INTENTS:
        return None
    if response and not get_close_matches(intent, listed, cutoff=_LIKENESS_OF_A_SLIP):
        return None
    return intent


def _listed(domain: Sequence[Path], key: str) -> dict[str, str]:
    """Return each name with its place. An item is a name, or a name with settings under it."""
    places = {}
    for file in map(File, domain):
        root = compose(file)
        # Like Rasa, pass over other YAML in a domain's folder.
        is_other_yaml = root is None or (len(domain) > 1 and not isinstance(root, yaml.MappingNode))
        listed = None if is_other_yaml else fields_of(file, root).get(key)
        for item in listed.value if isinstance(listed, yaml.SequenceNode) else []:
            is_a_name = isinstance(item, yaml.ScalarNode)
            for name in [item.value] if is_a_name else fields_of(file, item):
                places[normal_label(name)] = f"{file.path}:{line_of(item)}"
    return places
