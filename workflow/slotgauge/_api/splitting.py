"""`split`: train, dev and test, with nothing leaking between them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._api.arguments import Data, Labels, PathName, read_options, refuse_existing
from slotgauge._api.result import Key, Result, Table, collected_notes
from slotgauge._checks.group_names import reused_names
from slotgauge._checks.leaks import PAIRS
from slotgauge._checks.splitting.bundles import open_slots
from slotgauge._checks.splitting.splits import SplitRules, splits_for
from slotgauge._checks.splitting.summary import summary
from slotgauge._errors import SlotgaugeError
from slotgauge._files import is_an_empty_folder, written_as_new
from slotgauge._io.dividing.files import write_splits
from slotgauge._io.in_memory import as_named_file, is_by_split, paths_in, read_given
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, repair_notes
from slotgauge._io.writing.checked import write
from slotgauge._io.writing.records import word_records
from slotgauge._model.corpus import SPLITS, Corpus, Utterance, slots_in

# The readers pass over a name that starts so.
LEFT_OUT = "_left-out.jsonl"
_WIDEST_USEFUL_GAP = 50
_RANGES = {"dev": (0, 0.45), "test": (0.01, 0.5), "gap": (0.01, 100)}


def _assignments(result: "Splits") -> Iterator[dict[str, Any]]:
    for u in result.corpus.utterances:
        place = {"file": u.origin.file, "record": u.origin.record} if u.origin else {}
        yield {
            "split": u.split,
            "text": u.text,
            "id": u.id,
            "group": u.group,
            "line": u.line,
        } | place


class Splits(Result):
    """New splits. `corpus` has every utterance in order, and one left out has no split."""

    splits = Table("share", "utterances", index="split")
    left_out = Key[int]()
    smaller_than_asked = Key[list[str]]()
    untested_labels = Key[list[str]]()
    unseen_value_share = Key[float | None]()
    slots_not_held_out = Key[list[str]]()
    power = Table("measure", "gap", "utterances_needed", "least_gap")
    out = Key[str | None]()
    not_written = Key[list[str]]()
    assignments = Table("split", "text", "id", "group", "file", "line", "record", rows=_assignments)
    corpus: Corpus

    _shown_tables = ("splits",)

    @property
    def train(self) -> list[Utterance]:
        return self.corpus.split("train")

    @property
    def dev(self) -> list[Utterance]:
        return self.corpus.split("dev")

    @property
    def test(self) -> list[Utterance]:
        return self.corpus.split("test")

    def _summary(self) -> Iterator[str]:
        return sentences(self)


def sentences(result: Splits) -> Iterator[str]:
    if result.smaller_than_asked:
        yield "Warning: a split is smaller than asked, as groups are large or too much would leak."
    if result.untested_labels:
        yield f"Warning: the test split has no example of {', '.join(result.untested_labels)}."
        yield "If the corpus was made from a few templates, try --allow-patterns."
    if result.left_out:
        place = f"in {LEFT_OUT} instead" if result.out else "in no split"
        yield f"{result.left_out:,} utterances of dev and test would leak. They are {place}."
    if (unseen := result.unseen_value_share) is not None:
        yield f"{unseen:.0f}% of the test spans have a value that training lacks."
    for row in result["power"]:
        least, size = row["least_gap"], result["splits"]["test"]["utterances"]
        power = f"detects about {least:.1f}" if least <= _WIDEST_USEFUL_GAP else "is far too small"
        yield (
            f"A gap of {row['gap']:g} points in {row['measure']} takes roughly "
            f"{row['utterances_needed']:,} test utterances to detect. "
            f"This split of {size:,} {power}."
        )
    if closed := result.slots_not_held_out:
        yield f"These slots have too few values to hold any out: {', '.join(closed)}."
    yield from result.not_written
    if result.out:
        yield f"Wrote {result.out}"


def split(
    corpus: Data,
    *,
    out: PathName | None = None,
    dev: float = 0.1,
    test: float = 0.1,
    seed: int = 1,
    unseen_values: bool = False,
    allow_patterns: bool = False,
    gap: float = 2.0,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: Labels = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Splits:
    """Make train, dev and test, balanced and without leaks, as `slotgauge split` does.

    `dev` and `test` are shares of 1. Nothing is written unless `out` names a new folder.
    """
    _require_in_range(seed, dev=dev, test=test, gap=gap)
    folder = None if out is None else _new_folder(Path(out))
    files, reading = _files(corpus, read_options(format, encoding, labels, columns, keys))
    whole = read(files, reading) if files else read_given(corpus, "corpus", reading)
    shares = {"train": 1 - dev - test, "dev": dev, "test": test}
    shares = {name: share for name, share in shares.items() if share}
    with collected_notes() as notes:
        notes += repair_notes(whole.repairs)
        if len(whole.utterances) < len(shares):
            name = files[0] if files else "The corpus"
            raise SlotgaugeError(f"{name} has too few utterances to split.")
        utterances = _with_groups_told_apart(whole.utterances)
        whole = replace(whole, utterances=utterances, folds=())
        held_out = open_slots(utterances) if unseen_values else []
        if unseen_values and not held_out:
            raise SlotgaugeError("--unseen-values needs a slot with at least 10 different values.")
        splits = splits_for(utterances, SplitRules(shares, seed, not allow_patterns, held_out))
        if empty := [name for name in shares if name not in splits]:
            raise SlotgaugeError(
                f"No {empty[0]} split can be made: the corpus has too few groups, or its "
                "utterances give each other away. Try --dev 0, --allow-patterns or "
                "`convert --drop-groups`."
            )
        not_written = _write(files, reading, whole, splits, folder) if folder else []
    closed = [slot for slot in slots_in(utterances) if unseen_values and slot not in held_out]
    found = summary(utterances, splits, shares, gap) | {"slots_not_held_out": closed}
    found |= {"out": folder and str(folder), "not_written": not_written}
    result = Splits(found, notes, whole.repairs)
    assigned = (replace(u, split=s) for u, s in zip(utterances, splits, strict=True))
    result.corpus = replace(whole, utterances=tuple(assigned))
    return result


def _require_in_range(seed: int, **given: float) -> None:
    for name, (least, most) in _RANGES.items():
        if not least <= given[name] <= most:
            raise SlotgaugeError(f"{name} is {given[name]}. Give a number from {least} to {most}.")
    if seed < 0:
        raise SlotgaugeError(f"seed is {seed}. Give 0 or more.")


def _new_folder(out: Path) -> Path:
    if not out.is_dir():
        refuse_existing(out)
    elif not is_an_empty_folder(out):
        raise SlotgaugeError(f"{out} is already there, and not empty. Name a new folder.")
    return out


def _files(data: Data, reading: ReadOptions) -> tuple[list[Path], ReadOptions]:
    """Records in memory stand as a file, so that their other fields are kept."""
    if isinstance(data, Corpus) or is_by_split(data) or paths_in(data):
        return paths_in(data), reading
    path, reading = as_named_file(data, "corpus", reading)
    return [path], reading


def _with_groups_told_apart(utterances: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """Where each old split numbers its groups afresh, one name stands for several groups."""
    by_split = {split: [u for u in utterances if u.split == split] for split in SPLITS}
    reused = set[str]().union(*(reused_names(by_split[a], by_split[b]) for a, b in PAIRS))
    return tuple(
        replace(u, group=f"{u.split}/{u.group}") if u.group in reused else u for u in utterances
    )


def _write(
    files: Sequence[Path],
    reading: ReadOptions,
    corpus: Corpus,
    splits: Sequence[str | None],
    out: Path,
) -> list[str]:
    """Return notes on what the new files lack."""
    parts = {
        name: [u for u, s in zip(corpus.utterances, splits, strict=True) if s == name]
        for name in (*SPLITS, None)
    }
    with written_as_new(out) as draft:
        draft.mkdir()
        notes = write_splits(files, corpus, splits, reading, draft) if files else []
        for name in (name for name in SPLITS if parts[name] and not files):
            write([replace(u, split=None) for u in parts[name]], draft / f"{name}.jsonl", "jsonl")
        _write_left_out(parts[None], draft)
    return notes


def _write_left_out(utterances: Sequence[Utterance], folder: Path) -> None:
    pairs = zip(word_records(utterances), utterances, strict=True)
    rows = (record | {"origin": str(utterance.origin)} for record, utterance in pairs)
    if lines := [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]:
        (folder / LEFT_OUT).write_text("".join(lines), encoding="utf-8")
