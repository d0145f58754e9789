"""What changed between two versions of a corpus, in the shape of `diff`'s JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from slotgauge._model.spans import Span
from slotgauge._scoring.versions import DiffEntry, Pairing

KINDS = ("added", "removed", "relabelled", "reworded", "moved")
COLUMNS = ("old", "new", "added", "removed", "gained", "lost")  # of the counts by label
# A label was renamed if this share of its uses in shared utterances now have one other name.
_MOST_USES = 0.8

Uses = list[tuple[object, str]]  # where each label stands in an utterance, and its name


def changes(pairing: Pairing) -> dict[str, Any]:
    """One utterance may be relabelled, reworded and moved at once."""
    listed = [_change(kinds, *pair) for pair in pairing.pairs if (kinds := list(_kinds(*pair)))]
    unchanged = len(pairing.pairs) - len(listed)
    listed += [_change(["added"], None, entry) for entry in pairing.added]
    listed += [_change(["removed"], entry, None) for entry in pairing.removed]
    counts = Counter(kind for change in listed for kind in change["kinds"])
    moves = Counter((old.split, new.split) for old, new in pairing.pairs if _has_moved(old, new))
    found: dict[str, Any] = {kind: counts[kind] for kind in KINDS} | {"unchanged": unchanged}
    found["moves"] = [{"from": a, "to": b, "utterances": n} for (a, b), n in moves.most_common()]
    found["renames"] = []
    for kind, uses_in in (("slot", _slot_uses), ("intent", _intent_uses)):
        by_label = found[f"by_{kind}"] = _by_label(pairing, uses_in)
        found[f"new_{kind}s"] = [label for label, row in by_label.items() if not row["old"]]
        found[f"vanished_{kind}s"] = [label for label, row in by_label.items() if not row["new"]]
        found["renames"] += [{"kind": kind, **row} for row in _renames(pairing.pairs, uses_in)]
    return found | {"changes": listed}


def _kinds(old: DiffEntry, new: DiffEntry) -> Iterator[str]:
    uses = (uses_in(old, new) for uses_in in (_slot_uses, _intent_uses, _value_uses))
    if any(Counter(before) != Counter(after) for before, after in uses):
        yield "relabelled"
    if old.characters != new.characters:
        yield "reworded"
    if _has_moved(old, new):
        yield "moved"


def _has_moved(old: DiffEntry, new: DiffEntry) -> bool:
    """A corpus that is split for the first time moves nothing."""
    return bool(old.split and new.split and old.split != new.split)


def _change(kinds: list[str], old: DiffEntry | None, new: DiffEntry | None) -> dict[str, Any]:
    def described(entry: DiffEntry) -> dict[str, Any]:
        first = entry.utterances[0]
        place = {"file": first.origin and first.origin.file, "line": first.line}
        labels = {"split": entry.split, "text": str(entry), "intent": first.intent}
        values = [f"{span.slot}={value}" for span, value in sorted(entry.valued)]
        return place | labels | ({"values": values} if values else {})

    return {"kinds": kinds, "old": old and described(old), "new": new and described(new)}


def _place(span: Span, entry: DiffEntry, versions: Sequence[DiffEntry]) -> object:
    """If the text has changed too, a span is known by its words and not by its offsets."""
    is_one_text = versions[0].characters == versions[-1].characters
    return (span[:2], span.gaps) if is_one_text else entry.text_of(span)


def _slot_uses(*entries: DiffEntry) -> list[Uses]:
    return [[(_place(span, e, entries), span.slot) for span in sorted(e.spans)] for e in entries]


def _value_uses(*entries: DiffEntry) -> list[Uses]:
    return [[((_place(s, e, entries), s.slot), value) for s, value in e.valued] for e in entries]


def _intent_uses(*entries: DiffEntry) -> list[Uses]:
    return [[(None, entry.intent)] if entry.intent else [] for entry in entries]


def _by_label(pairing: Pairing, uses_in: Callable[..., list[Uses]]) -> dict[str, dict[str, int]]:
    """`added` and `removed` came with whole utterances, `gained` and `lost` by relabelling."""
    rows: dict[str, Counter[str]] = defaultdict(Counter)

    def count(uses: Any, *columns: str) -> None:
        for _, label in uses:
            rows[label].update(columns)

    for entry in pairing.added:
        count(uses_in(entry)[0], "new", "added")
    for entry in pairing.removed:
        count(uses_in(entry)[0], "old", "removed")
    for pair in pairing.pairs:
        old, new = uses_in(*pair)
        count(old, "old")
        count(new, "new")
        if old != new:
            count((Counter(old) - Counter(new)).elements(), "lost")
            count((Counter(new) - Counter(old)).elements(), "gained")
    return {label: {column: rows[label][column] for column in COLUMNS} for label in sorted(rows)}


def _renames(
    pairs: Sequence[tuple[DiffEntry, DiffEntry]], uses_in: Callable[..., list[Uses]]
) -> Iterator[dict[str, Any]]:
    """A label that is merged into another counts too, unless it had just one use."""
    became: dict[str, Counter[str | None]] = defaultdict(Counter)
    for pair in (pair for pair in pairs if pair[0].characters == pair[1].characters):
        old, new = uses_in(*pair)
        kept = set(old) & set(new)  # the same words may have several labels
        new_label_at = dict(use for use in new if use not in kept)
        for place, label in old:
            became[label][label if (place, label) in kept else new_label_at.get(place)] += 1
    for label, names in became.items():
        [(name, uses)] = names.most_common(1)
        is_likely = uses >= _MOST_USES * names.total() and (uses > 1 or name not in became)
        if name not in (None, label) and is_likely:
            yield {"old": label, "new": name, "uses": uses, "of": names.total()}
