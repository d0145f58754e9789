"""Which utterances a row with no text is about: by its prompt, its id, or its place in the file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.outputs.rows import FILE_NAME, Row
from slotgauge._io.outputs.stretches import own_id, records_of, runs_of_equals, text_of
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.normal_form import composed

# Rows with these come back in any order.
_NEVER_IN_ORDER = ("custom_id", "key", FILE_NAME)
_NUMBERED = re.compile(r"(?P<prefix>\D*)(?P<number>\d{1,9})")


class Addresses(NamedTuple):
    """One way to read the rows: the stretch of `reference` that each is about, and by which key."""

    reference: Sequence[Utterance]
    stretches: list[range | None]
    key: str | None
    how: str


def addresses_of(
    rows: Sequence[Row], parts: Sequence[Sequence[Utterance]], file: str
) -> list[Addresses]:
    """Return each way that finds every row a place, in the first of the `parts` that has one."""
    keys = list(dict.fromkeys(key for row in rows for key in row.ids))
    for ways in (_by_id, _by_number):
        for part in parts:
            found = [way for key in keys for way in ways(rows, key, part)]
            if whole := [way for way in found if _places_all(way, rows)]:
                return list({tuple(way.stretches): way for way in reversed(whole)}.values())[::-1]
        for way in found if ways is _by_id else ():
            if 2 * sum(map(bool, way.stretches)) > len(rows):
                raise _unknown_id(rows, way)
    if unordered := [key for key in keys if key in _NEVER_IN_ORDER]:
        row = next(row for row in rows if unordered[0] in row.ids)
        raise SlotgaugeError(
            f"{row.file}:{row.line}: the {unordered[0]} {row.ids[unordered[0]]!r:.60} and the "
            "others are neither the reference's ids nor its rows' numbers. Give the reference the "
            "same ids, or give each row its `text`."
        )
    for part in parts:
        for stretches in _units(part):
            if len(stretches) == len(rows):
                return [Addresses(part, list(stretches), None, "in order")]
    raise SlotgaugeError(
        f"{file}: it has {len(rows):,} rows with no text and no id of the reference's, which has "
        f"{len(records_of(parts[0])):,}. Give each row its `text` or its `id`, or name their keys "
        "with --keys text=NAME or --keys id=NAME. Or give one row for each utterance, in order."
    )


def spans_by_text(
    rows: Sequence[Row], parts: Sequence[Sequence[Utterance]]
) -> tuple[Sequence[Utterance], dict[range, Row]]:
    """Join rows that have a span each and repeat their text. Return the part that they are on."""
    by_text = defaultdict(list)
    for row in rows:
        by_text[unspaced(composed(row.text or ""))].append(row)
    for part in parts:
        for stretches in _units(part):
            copies = defaultdict(list)
            for stretch in stretches:
                copies[unspaced(text_of(part, stretch))].append(stretch)
            if copies.keys() >= by_text.keys():
                shares = (_shared_out(its, copies[text], part) for text, its in by_text.items())
                return part, {
                    stretch: its[0]._replace(answer=[span for row in its for span in row.answer])
                    for share in shares
                    for stretch, its in share.items()
                    if its
                }
    known = {unspaced(text_of(p, stretch)) for p in parts for its in _units(p) for stretch in its}
    row = next((its[0] for text, its in by_text.items() if text not in known), rows[0])
    raise SlotgaugeError(
        f"{row.file}:{row.line}: the reference has no utterance {row.text!r:.60}. Check that it is "
        "the right reference, or give each row its utterance's `id` in place of its text."
    )


def _shared_out(
    rows: list[Row], copies: Sequence[range], reference: Sequence[Utterance]
) -> dict[range, list[Row]]:
    """Copies of a text take their rows by id, or else must all have the same spans."""
    if len(copies) == 1:
        return {copies[0]: rows}
    ids = {own_id(reference[copy.start]): copy for copy in copies}
    for key in rows[0].ids:
        if len(ids) == len(copies) and all(row.ids.get(key, "") in ids for row in rows):
            return {copy: [r for r in rows if r.ids[key] == id_] for id_, copy in ids.items()}
    own = rows[: len(rows) // len(copies)]
    if [row.answer for row in own] * len(copies) != [row.answer for row in rows]:
        raise SlotgaugeError(
            f"{rows[0].file}:{rows[0].line}: the reference has {rows[0].text!r:.60} {len(copies)} "
            "times, and the rows do not say which is meant. Give the reference and the rows the "
            "same `id`."
        )
    return dict.fromkeys(copies, own)


def texts_in_prompts(prompts: Sequence[str], reference: Sequence[Utterance]) -> list[str | None]:
    """Return the text that each prompt has between the instructions that all of them share."""
    texts = [text_of(reference, record) for record in records_of(reference)]
    by_middle = dict(zip(_middles(texts), texts, strict=True))
    return [by_middle.get(middle) for middle in _middles(prompts)]


def _middles(texts: Sequence[str]) -> list[str]:
    texts = [unspaced(composed(text)) for text in texts]
    start = len(_shared_start(texts))
    end = len(_shared_start([text[start:][::-1] for text in texts]))
    return [text[start : len(text) - end] for text in texts]


def _shared_start(texts: Sequence[str]) -> str:
    pairs = zip(min(texts, default=""), max(texts, default=""), strict=False)
    return "".join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _units(reference: Sequence[Utterance]) -> Iterator[list[range]]:
    yield records_of(reference)
    yield runs_of_equals(range(len(reference)))
    if all(utterance.group for utterance in reference):
        yield runs_of_equals(utterance.group for utterance in reference)


def _by_id(rows: Sequence[Row], key: str, reference: Sequence[Utterance]) -> Iterator[Addresses]:
    """An id may be the reference's own, after a prefix such as `request-`."""
    ids = [composed(row.ids.get(key, "")) for row in rows]
    shared = _shared_start(list(filter(None, ids)))
    cuts = {0, *(m.end() for m in re.finditer(r"[-_:/ ]", shared)), len(re.split(r"\d", shared)[0])}
    names: list[Callable[[Utterance], str | None]] = [
        own_id,
        lambda u: u.id,
        lambda u: u.group,
        lambda u: u.origin and Path(u.origin.file).stem,
    ]
    for name_of in names[::-1] if key == FILE_NAME else names:
        known = _stretches_named([name_of(utterance) for utterance in reference])
        ways = [
            Addresses(reference, [known.get(id_[cut:]) for id_ in ids], key, f"by {key!r}")
            for cut in sorted(cuts)
        ]
        best = max(ways, key=lambda way: sum(map(bool, way.stretches)))
        is_exact = best is ways[0]
        if _places_all(best, rows):
            yield best
            # `request-3` may as well be the third row as the one whose id is 3.
            yield from () if is_exact else _by_number(rows, key, reference)
            return
        if is_exact:
            yield best


def _stretches_named(names: Sequence[str | None]) -> dict[str, range]:
    """A name that comes again elsewhere, as in another split, names nothing."""
    runs = [(names[run.start], run) for run in runs_of_equals(names)]
    uses = Counter(name for name, _ in runs)
    return {name: run for name, run in runs if name and uses[name] == 1}


def _by_number(
    rows: Sequence[Row], key: str, reference: Sequence[Utterance]
) -> Iterator[Addresses]:
    ids = [row.ids.get(key, "") for row in rows]
    matches = [_NUMBERED.fullmatch(id_) for id_ in ids]
    if len({match["prefix"] for match in matches if match}) != 1:
        return
    numbers = [int(match["number"]) if match else -1 for match in matches]
    if (
        2 * len(set(numbers)) <= len(rows) - 1
        and len(set(numbers)) < len(records_of(reference)) / 2
    ):
        return  # it numbers something else, such as a run
    for first in (0, 1):
        known = dict(enumerate(records_of(reference), start=first))
        yield Addresses(reference, [*map(known.get, numbers)], key, f"counted from {first}")


def _places_all(way: Addresses, rows: Sequence[Row]) -> bool:
    """A row that has lost its id, as an error may, needs no place."""
    placed = [bool(s) for s, row in zip(way.stretches, rows, strict=True) if way.key in row.ids]
    return all(placed) and 2 * len(placed) >= len(rows)


def _unknown_id(rows: Sequence[Row], way: Addresses) -> SlotgaugeError:
    row = next(r for r, s in zip(rows, way.stretches, strict=True) if not s and way.key in r.ids)
    return SlotgaugeError(
        f"{row.file}:{row.line}: the reference has no utterance with the id "
        f"{row.ids[str(way.key)]!r:.60}. Check that it is the right reference, or remove the row."
    )
