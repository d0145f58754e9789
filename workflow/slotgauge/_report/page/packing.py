"""A corpus's lists as the page's script reads them: compressed, and cut to a size that opens."""

import base64
import gzip
import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate, pairwise
from pathlib import PurePath
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._report.page import views
from slotgauge._report.page.audit import Audit
from slotgauge._report.page.lists import Item, lists
from slotgauge._scoring.scores import CORRECT, PREDICTED, REFERENCE

MOST_WORDS = 1_200_000  # over all corpora
_SPLITS_IN_ORDER = ("test", "dev", "train")


def packed(audit: Audit, most_words: int, needed: Collection[int] = ()) -> str:
    """Return base64 of gzipped JSON. The utterances that are `needed` are never left out.

    A row is [split, number, place, words, spans, intent, proposal]. A span is [slot, positions].
    """
    held = _held(audit, most_words, needed)
    row_of = {index: row for row, index in enumerate(held)}
    examples = audit.rows["plan_examples"].astype(object).fillna("").to_dict("records")
    its_lists = {name: _listing(items, row_of) for name, items in lists(audit).items()}
    steps = (Item(n, {"step": str(one["step"])}) for n, one in enumerate(examples))
    its_lists[views.PLAN] = _listing(steps, {n: len(held) + n for n in range(len(examples))})
    data = {
        "rows": [_row(audit.utterances[index], *audit.places[index]) for index in held]
        + list(map(_example_row, examples)),
        "lists": {name: listing for name, listing in its_lists.items() if listing["kinds"]},
        "held": len(held),
        "utterances": len(audit.utterances),
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def place(file: str | None, line: int) -> str:
    return f"{PurePath(file).name}:{line}" if file else ""


def _held(audit: Audit, most_words: int, needed: Collection[int]) -> list[int]:
    """Return the utterances in the order of every list: those on which most systems err lead."""
    erring = Counter[int]()
    for systems in audit.compared.values():
        for counts, *_ in systems.counts.values():
            is_wrong = 2 * counts[:, CORRECT] < counts[:, PREDICTED] + counts[:, REFERENCE]
            erring.update(audit.tested[number] for number in is_wrong.nonzero()[0].tolist())
    leaking = {index for pair in audit.leaks for index in pair}

    def order(index: int) -> tuple[int, int]:
        return _SPLITS_IN_ORDER.index(audit.places[index][0]), -erring[index]

    ordered = sorted(range(len(audit.utterances)), key=order)
    urgent = sorted(ordered, key=lambda i: (i not in needed, i not in leaking and not erring[i]))
    words = accumulate(len(audit.utterances[index].words) for index in urgent)
    kept = {index for index, so_far in zip(urgent, words, strict=True) if so_far <= most_words}
    return [index for index in ordered if index in kept or index in needed]


def _listing(items: Iterable[Item], row_of: Mapping[int, int]) -> dict[str, Any]:
    """Items with the same values of the filters are of one kind, which is stored once.

    A kind's `total` takes in the items that are left out, so that every count stays right.
    """
    numbers, totals, held = dict[Any, int](), Counter[int](), []
    for utterance, filters, words, other_words, other in items:
        kind = numbers.setdefault(tuple(filters.items()), len(numbers))
        totals[kind] += 1
        if utterance in row_of and (other is None or other in row_of):
            item = [row_of[utterance], kind, list(words), list(other_words)]
            held.append(item if other is None else [*item, row_of[other]])
    kinds = [
        {"total": totals[number], "filters": {k: [v] if isinstance(v, str) else v for k, v in its}}
        for its, number in numbers.items()
    ]
    return {"kinds": kinds, "items": sorted(held, key=lambda item: (item[0], item[2] or item[3]))}


def _row(utterance: Utterance, split: str, number: int) -> list[Any]:
    where = place(utterance.origin.file if utterance.origin else None, utterance.line)
    spans = [[span.slot, list(span.positions)] for span in utterance.spans]
    return [split, number, where, _spaced(utterance), spans, normal_intent(utterance.intent)]


def _spaced(utterance: Utterance) -> list[str]:
    """Return each word with the space that follows it in the text."""
    if utterance.text == " ".join(utterance.words):
        return [f"{word} " for word in utterance.words]
    starts = [start for start, _ in utterance.offsets]
    return [utterance.text[start:end] for start, end in pairwise([*starts, None])]


def _example_row(example: Mapping[Any, Any]) -> list[Any]:
    where = place(example["file"], example["line"])
    proposal = example["proposed"] or example["proposed_intent"]
    return [example["split"], None, where, [example["text"]], [], example["intent"], proposal]
