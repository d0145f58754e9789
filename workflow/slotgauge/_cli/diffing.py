"""`diff`: what changed between two versions of a corpus, or between their audits."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from slotgauge._api.arguments import as_keywords
from slotgauge._cli import options, printing
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

Found = Mapping[str, Any]

_SHOWN = 10
_COLUMNS = ("old", "new", "added", "removed", "gained", "lost")


@options.reads_a_corpus
def diff(
    old: Annotated[Path, Argument(help="A corpus's file or folder, or the folder of its audit.")],
    new: Annotated[Path, Argument(help="The same, for the later version.")],
    unit: options.Unit = None,
    as_json: options.AsJson = False,
    corpus: options.CorpusName = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Tell what was added, removed, relabelled or moved between two versions of a corpus."""
    from slotgauge._api import diffing
    from slotgauge._cli.gate import one_line

    result = diffing.diff(old, new, unit=unit, corpus=corpus, **as_keywords(reading))
    printing.show(result, as_json, map(one_line, "\n".join(_lines(result)).split("\n")))


def _lines(found: Found) -> Iterator[str]:
    kinds = ("added", "removed", "relabelled", "reworded", "moved", "unchanged")
    yield "Utterances: " + ", ".join(f"{found[kind]:,} {kind}" for kind in kinds)
    for move in found["moves"]:
        yield f"Moved from {move['from']} to {move['to']}: {move['utterances']:,}"
    for key in ("new_slots", "vanished_slots", "new_intents", "vanished_intents"):
        if found[key]:
            yield f"{key.replace('_', ' ').capitalize()}: {', '.join(found[key])}"
    for row in found["renames"]:
        uses = f"{row['uses']:,} of {row['of']:,} uses"
        yield f"Likely renamed: the {row['kind']} {row['old']} to {row['new']} ({uses})"
    for kind in ("slot", "intent"):
        yield from _by_label(found[f"by_{kind}"], kind)
    yield from _examples(found["changes"])
    if "systems" in found:
        yield from _audits(found)


def _by_label(rows: Found, kind: str) -> Iterator[str]:
    changed = {label: row for label, row in rows.items() if any(row[c] for c in _COLUMNS[2:])}
    if changed:
        yield "\n" + "".join(f"{column:>9}" for column in _COLUMNS) + f"  {kind}"
    for label, row in changed.items():
        yield "".join(f"{row[column]:9}" for column in _COLUMNS) + f"  {label}"


def _examples(listed: list[Found]) -> Iterator[str]:
    for change in listed[:_SHOWN]:
        last = change["new"] or change["old"]
        yield f"\n{last['file']}:{last['line']}: {' and '.join(change['kinds'])}"
        for sign, side in (("-", change["old"]), ("+", change["new"])):
            if side:
                split = "moved" in change["kinds"] and side["split"]
                facts = [*side.get("values", ()), side["intent"], split]
                yield f"  {sign} {side['text']:.300}" + "".join(f" ({one})" for one in facts if one)
    if len(listed) > _SHOWN:
        yield f"\nThese are {_SHOWN} of {len(listed):,} changes. --json lists all."


def _audits(found: Found) -> Iterator[str]:
    shared = found["shared_test_utterances"]
    yield f"\nBoth audits test {shared:,} of the same utterances."
    if found["systems"]:
        yield "Against their new labels:\n      old      new   change     95% interval  system"
    for row in found["systems"]:
        interval = f"{row['change_low']:+.1f} to {row['change_high']:+.1f}"
        name = f"{row['model']} ({'F1' if row['measure'] == 'f1' else 'intent accuracy'})"
        yield f"{row['old']:9.1f}{row['new']:9.1f}{row['change']:+9.1f}{interval:>17}  {name}"
    suspects = found["new_suspects"]
    more = f" These are the first {_SHOWN}; --json lists all." if len(suspects) > _SHOWN else ""
    yield f"\nNew among the top suspects: {len(suspects)}.{more}"
    for row in suspects[:_SHOWN]:
        proposal = f"{row['reference']}, but perhaps {row['proposed']}"
        yield f'  {row["file"]}:{row["line"]}: "{row["text"]:.80}" is {proposal}'
