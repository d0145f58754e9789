"""Which of `doc.ents` and the span groups to read, and which documents have them."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence

from slotgauge._io.diagnostics import LabelField
from slotgauge._io.source import Source

ENTS = "ents"


def names_to_read(
    source: Source, documents: Sequence[Mapping[str, Iterable[Hashable]]]
) -> list[str]:
    """Take the group that has all the spans, if there is one."""
    held: dict[str, set[tuple[int, Hashable]]] = {}
    for number, groups in enumerate(documents):
        for name, spans in groups.items():
            held.setdefault(name, set()).update((number, span) for span in spans)
    everything = set().union(*held.values())
    whole = [name for name, spans in held.items() if spans == everything] if held else [ENTS]
    names = (source.key or next(iter(whole), "")).split("+")
    if held and not held.keys() >= {*names}:
        filled = [name for name in held if held[name]] or [*held]
        option = "--prediction-key " if source.options.is_prediction else "--keys labels="
        problem = f"it has spans in {' and '.join(filled)}. Name one, as in {option}{filled[0]}"
        raise source.error(None, f"{problem}, or all, as in {option}{'+'.join(filled)}.")
    source.describe(f"spans from {source.takes_labels_from('+'.join(names))}")
    taken = set().union(*(held.get(name, ()) for name in names))
    unread = [name for name, spans in held.items() if spans - taken]
    source.diagnostics.fields_unread += [LabelField(name, 1, key=name) for name in unread]
    return names


def is_annotated(
    source: Source, groups: Collection[str], names: Sequence[str], intent_is_enough: bool
) -> bool:
    """spaCy leaves out a group that nobody has set, and keeps one that was found to be empty."""
    return source.options.is_prediction or intent_is_enough or any(n in groups for n in names)
