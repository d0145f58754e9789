"""A corpus's keys on scoring: `prepare` checks them and plans with them, and `measure` obeys."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from slotgauge._io.options import as_list
from slotgauge._model.corpus import SPLITS, Corpus
from slotgauge._model.outputs import Systems
from slotgauge._model.tasks import tested
from slotgauge._scoring.matcher import VALUES, Matcher, Rules
from slotgauge._scoring.naming import Naming, slots_of_reference, without_slots
from slotgauge._scoring.synonyms import synonyms_of


def in_the_corpus_names(
    corpus: Corpus, systems: Systems, entry: Mapping[str, Any]
) -> tuple[Systems, Naming]:
    """An ignored slot that the corpus lacks is dropped here, so that it casts no vote."""
    outputs = [run for runs in systems.values() for run in runs]
    naming = Naming(corpus.utterances, outputs, entry.get("map", {}), entry.get("ignore", ()))
    foreign = naming.ignored - slots_of_reference(corpus.utterances)
    return {
        name: [without_slots(naming.applied(run), foreign) for run in runs]
        for name, runs in systems.items()
    }, naming


def planned_rules(
    corpus: Corpus, systems: Systems, entry: Mapping[str, Any], naming: Naming
) -> tuple[dict[str, Any], list[str]]:
    """Return the rules as JSON, and notes on those that were recognised."""
    chosen: dict[str, Any] = {"by": entry.get("by"), "distinct": entry.get("distinct")}
    matcher = Matcher(tested(corpus), systems, Rules(**chosen))
    synonyms = _synonyms(corpus, entry) if matcher.by == VALUES else []
    return chosen | {"ignore": sorted(naming.ignored), "synonyms": synonyms}, matcher.notes


def rules_of_audit(corpus: Corpus, entry: Mapping[str, Any]) -> Rules:
    """Return the rules of a finished audit, whose systems already have the corpus's names."""
    own = {slot.casefold() for slot in slots_of_reference(corpus.utterances)}
    ignore = [name for name in entry.get("ignore", ()) if name.casefold() in own]
    ignored = Naming(corpus.utterances, [], ignore=ignore).ignored
    return Rules(entry.get("by"), entry.get("distinct"), ignored, partial(_synonyms, corpus, entry))


def rules_in(plan: Mapping[str, Any]) -> Rules:
    planned = plan["rules"]
    return Rules(**planned | {"synonyms": lambda: planned["synonyms"]})


def _synonyms(corpus: Corpus, entry: Mapping[str, Any]) -> list[tuple[str, str]]:
    paths = [Path(path) for key in ("path", *SPLITS) for path in as_list(entry.get(key))]
    return synonyms_of(corpus, paths, entry.get("encoding", "utf-8"))
