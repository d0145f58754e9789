"""A corpus's keys on scoring: `prepare` checks them and plans with them, and `measure` obeys."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from slotgauge._io.options import as_list
from slotgauge._model.corpus import SPLITS, Corpus
from slotgauge._model.outputs import Systems
from slotgauge._model.scope import NO_USUAL_NAMES, require_names_found, scope_of
from slotgauge._model.tasks import tested
from slotgauge._scoring.matcher import SPANS, VALUES, Matcher, Rules
from slotgauge._scoring.naming import Naming, slots_of_reference, without_slots


def in_the_corpus_names(
    corpus: Corpus, systems: Systems, entry: Mapping[str, Any]
) -> tuple[Systems, Naming]:
    """An ignored slot that the corpus lacks is dropped here, so that it casts no vote."""
    outputs = [run for runs in systems.values() for run in runs]
    renames, ignore = entry.get("map", {}), entry.get("ignore", ())
    naming = Naming(corpus.utterances, outputs, renames, ignore, corpus.out_of_scope)
    if not entry.get("traffic"):  # whose live answers may be the only ones with such a name
        require_names_found(corpus.out_of_scope, naming.intents_found)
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


def keys_for_a_copy(corpus: Corpus, systems: Systems, entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keys with which a copy of an audited corpus is scored as the corpus was."""
    rules = rules_of_audit(corpus, entry)
    matcher, synonyms = Matcher(tested(corpus), systems, rules), dict[str, list[str]]()
    keys: dict[str, Any] = {
        "ignore": sorted(rules.ignore) or None,
        "out_of_scope": _names_for_a_copy(corpus) or None,
        "threshold": entry.get("threshold"),
    }
    if matcher.by == SPANS:
        return keys | {"by": rules.by}
    for text, value in sorted(set(map(tuple, rules.synonyms()))):
        synonyms.setdefault(value, []).append(text)
    return keys | {"by": VALUES, "distinct": matcher.asked_distinct, "synonyms": synonyms or None}


def _names_for_a_copy(corpus: Corpus) -> list[str]:
    """A name that only a system gave has been replaced in its answers."""
    own = {NO_USUAL_NAMES, *(label.casefold() for label in scope_of(corpus).labels)}
    return [name for name in corpus.out_of_scope if name.casefold() in own]


def rules_in(plan: Mapping[str, Any]) -> Rules:
    planned = plan["rules"]
    return Rules(**planned | {"synonyms": lambda: planned["synonyms"]})


def _synonyms(corpus: Corpus, entry: Mapping[str, Any]) -> list[tuple[str, str]]:
    from slotgauge._scoring.synonyms import synonyms_of  # slow: it imports every reader

    paths = [Path(path) for key in ("path", *SPLITS) for path in as_list(entry.get(key))]
    listed = [(text, value) for value, its in entry.get("synonyms", {}).items() for text in its]
    return listed + synonyms_of(corpus, paths, entry.get("encoding", "utf-8"))
