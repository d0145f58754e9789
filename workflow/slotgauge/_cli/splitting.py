"""`split`: train, dev and test, with nothing leaking between them."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._errors import SlotgaugeError
from slotgauge._files import is_an_empty_folder, written_as_new
from slotgauge._io.dividing.files import write_splits
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.reading import read, repair_notes
from slotgauge._io.writing.records import word_records
from slotgauge._model.corpus import SPLITS, Utterance, slots_in

# The readers pass over a name that starts so.
LEFT_OUT = "_left-out.jsonl"
_WIDEST_USEFUL_GAP = 50
_FEWEST_DUE = 5  # a test split may fairly lack a rarer label


@options.reads_a_corpus
def split(
    files: Annotated[list[Path], Argument(help="The corpus. Any splits that it has are undone.")],
    out: Annotated[Path, Option(help="A new folder, which can then be audited.")],
    dev: Annotated[float, Option(min=0, max=0.45, help="The share for dev, or 0 for none.")] = 0.1,
    test: Annotated[float, Option(min=0.01, max=0.5, help="The share for test.")] = 0.1,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same splits.")] = 1,
    unseen_values: Annotated[
        bool, Option("--unseen-values", help="Keep dev's and test's slot values out of training.")
    ] = False,
    allow_patterns: Annotated[
        bool, Option("--allow-patterns", help="Let splits share wording around other values.")
    ] = False,
    gap: Annotated[
        float, Option(min=0.01, max=100, help="Say how large a test set would detect this F1 gap.")
    ] = 2.0,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Make train, dev and test in the corpus's own format, balanced and without leaks."""
    from slotgauge._checks.splitting.bundles import open_slots
    from slotgauge._checks.splitting.splits import Rules, splits_for

    if not out.is_dir():
        options.refuse_existing(out)
    elif not is_an_empty_folder(out):
        raise SlotgaugeError(f"{out} is already there, and not empty. Name a new folder.")
    corpus = read(files, reading)
    for note in repair_notes(corpus.repairs):
        print(note, file=sys.stderr)
    shares = {
        name: n for name, n in {"train": 1 - dev - test, "dev": dev, "test": test}.items() if n
    }
    if len(corpus.utterances) < len(shares):
        raise SlotgaugeError(f"{files[0]} has too few utterances to split.")
    utterances = _with_groups_told_apart(corpus.utterances)
    held_out = open_slots(utterances) if unseen_values else []
    if unseen_values and not held_out:
        raise SlotgaugeError("--unseen-values needs a slot with at least 10 different values.")
    splits = splits_for(utterances, Rules(shares, seed, not allow_patterns, held_out))
    if empty := [name for name in shares if name not in splits]:
        raise SlotgaugeError(
            f"No {empty[0]} split can be made: the corpus has too few groups, or its utterances "
            "give each other away. Try --dev 0, --allow-patterns or `convert --drop-groups`."
        )

    with written_as_new(out) as draft:
        draft.mkdir()
        notes = write_splits(files, replace(corpus, utterances=utterances), splits, reading, draft)
        _write_left_out([u for u, s in zip(utterances, splits, strict=True) if not s], draft)
    print(*_summary(utterances, splits, shares), *_on_size(utterances, splits, gap), sep="\n")
    if closed := [slot for slot in slots_in(utterances) if unseen_values and slot not in held_out]:
        print(f"These slots have too few values to hold any out: {', '.join(closed)}.")
    print(*notes, f"Wrote {out}", sep="\n")


def _with_groups_told_apart(utterances: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """Where each old split numbers its groups afresh, one name stands for several groups."""
    from slotgauge._checks.group_names import reused_names
    from slotgauge._checks.leaks import PAIRS

    by_split = {split: [u for u in utterances if u.split == split] for split in SPLITS}
    reused = set[str]().union(*(reused_names(by_split[a], by_split[b]) for a, b in PAIRS))
    return tuple(
        replace(u, group=f"{u.split}/{u.group}") if u.group in reused else u for u in utterances
    )


def _write_left_out(utterances: Sequence[Utterance], folder: Path) -> None:

    pairs = zip(word_records(utterances), utterances, strict=True)
    rows = (record | {"origin": str(utterance.origin)} for record, utterance in pairs)
    if lines := [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]:
        (folder / LEFT_OUT).write_text("".join(lines), encoding="utf-8")


def _summary(
    utterances: Sequence[Utterance], splits: Sequence[str | None], shares: dict[str, float]
) -> Iterator[str]:
    from slotgauge._checks.health import counts
    from slotgauge._checks.splitting.bundles import values_in

    parts = {
        name: [u for u, s in zip(utterances, splits, strict=True) if s == name] for name in shares
    }
    columns, kept = ("utterances", "spans", "slots", "intents"), len(splits) - splits.count(None)
    yield "       share" + "".join(f"{column:>12}" for column in columns)
    for name, part in parts.items():
        figures = counts(part)
        yield f"{name:5}{len(part) / kept:7.1%}" + "".join(f"{figures[c]:12}" for c in columns)
    if any(len(part) < 0.8 * shares[name] * kept for name, part in parts.items()):
        yield "Warning: a split is smaller than asked, as groups are large or too much would leak."
    if untested := _common_but_untested(utterances, parts["test"], shares["test"]):
        yield f"Warning: the test split has no example of {', '.join(untested)}."
        yield "If the corpus was made from a few templates, try --allow-patterns."
    if left_out := splits.count(None):
        yield f"{left_out:,} utterances of dev and test would leak. They are in {LEFT_OUT} instead."
    slots = slots_in(utterances)
    seen = {value for utterance in parts["train"] for value in values_in(utterance, slots)}
    if unseen := [value not in seen for u in parts["test"] for value in values_in(u, slots)]:
        yield f"{sum(unseen) / len(unseen):.0%} of the test spans have a value that training lacks."


def _common_but_untested(
    utterances: Sequence[Utterance], test: Sequence[Utterance], share: float
) -> list[str]:
    def labels_in(part: Sequence[Utterance]) -> Counter[str]:
        slots = Counter(span.slot for utterance in part for span in utterance.spans)
        return slots + Counter(utterance.intent for utterance in part if utterance.intent)

    common = {label for label, n in labels_in(utterances).items() if n * share >= _FEWEST_DUE}
    return sorted(common - labels_in(test).keys())


def _on_size(
    utterances: Sequence[Utterance], splits: Sequence[str | None], gap: float
) -> Iterator[str]:
    from slotgauge._checks.splitting.splits import spans_to_detect
    from slotgauge._model.intents import intent_counts

    test = [u for u, split in zip(utterances, splits, strict=True) if split == "test"]
    needs = {}
    if any(utterance.spans for utterance in utterances):
        # Leaving utterances out can make spans denser in the test split than in the corpus.
        like = test if any(utterance.spans for utterance in test) else utterances
        spans_in_each = sum(len(utterance.spans) for utterance in like) / len(like)
        needs["F1"] = round(spans_to_detect(gap, utterances) / spans_in_each)
    if len(intent_counts(utterances)) > 1:
        needs["intent accuracy"] = spans_to_detect(gap, [replace(u, spans=()) for u in utterances])
    for measure, needed in needs.items():
        least = gap * (needed / len(test)) ** 0.5
        power = f"detects about {least:.1f}" if least <= _WIDEST_USEFUL_GAP else "is far too small"
        yield (
            f"A gap of {gap:g} points in {measure} takes roughly {needed:,} test utterances to "
            f"detect. This split of {len(test):,} {power}."
        )
