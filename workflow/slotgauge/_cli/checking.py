"""`check`: read a corpus, and say what is in it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from typer import Exit, Option

from slotgauge._api.arguments import as_keywords
from slotgauge._cli import options, printing
from slotgauge._cli.check_labels import counts_by_label, label_findings
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._model.intents import normal_intent

_EXAMPLES_SHOWN = 3
_UNREADABLE = 2  # a gate's status, since 1 stands for its findings
_LEAKS = {
    "exact": "exact",
    "near": "near",
    "pattern": "with only other values",
    "group": "in a group of the same name",
}


@options.reads_a_corpus
def check(
    files: options.CorpusFiles = None,
    train: options.Train = None,
    dev: options.Dev = None,
    test: options.Test = None,
    as_json: options.AsJson = False,
    fail_on: Annotated[
        list[str] | None,
        Option(
            metavar="KINDS",
            help="Exit with 1 for any of: leaks, conflicts, repairs, unknown-labels, rare-labels, "
            "warnings, or `all` of those; patterns, shift, unlabelled. An unreadable file then "
            "gives 2.",
        ),
    ] = None,
    baseline: Annotated[
        list[str] | None,
        Option(metavar="OLD", help="An earlier corpus or a git revision. Only new findings fail."),
    ] = None,
    hook: Annotated[
        bool,
        Option("--hook", help="Take the baseline from the commit or the range being checked."),
    ] = False,
    output: Annotated[
        Literal["text", "json", "markdown", "github"] | None,
        Option(help="List the findings in this form, each with its file and line."),
    ] = None,
    out_of_scope: options.OutOfScope = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Print a corpus's counts, the repairs made in reading it, and what harms it as a benchmark."""
    from slotgauge._api import checking
    from slotgauge._cli import gate

    given = {"corpus": files, "train": train, "dev": dev, "test": test, "baseline": baseline}
    keywords: dict[str, Any] = as_keywords(reading) | {
        name: value or None for name, value in given.items()
    }
    is_a_gate = bool(fail_on or baseline or hook)
    try:
        result = checking.check(**keywords, fail_on=fail_on, hook=hook, out_of_scope=out_of_scope)
    except (SlotgaugeError, OSError) as error:
        if not is_a_gate:
            raise
        printing.tell([printing.error_text(error)])
        raise Exit(_UNREADABLE) from error

    if not (is_a_gate or as_json or output):
        found = result.overview()
        warnings = (f"Warning: {warning}" for warning in found["warnings"])
        lines = [
            *result.doubts,
            *_counts(found),
            "",
            *_repairs(found),
            "",
            *_harms(found),
            *label_findings(found),
            *warnings,
        ]
        print(*map(gate.one_line, lines), sep="\n")
        return
    printing.tell(map(gate.one_line, [*result.doubts, *result.notes]))
    if as_json or output == "json":
        print(result.to_json())
    else:
        print(*gate.SHOWN_AS[output or "text"](result.listed, result.summary), sep="\n")
    if not result.passed:
        raise Exit(1)


def _counts(found: dict[str, Any]) -> Iterator[str]:
    keys = ["utterances", "words", "spans", *["nested"] * bool(found["nested"]), "slots", "intents"]
    yield f"Format: {found['format']}"
    yield from (f"Read: {how}" for how in found["read_as"])
    if example := found["example"]:
        intent = f" (intent {example['intent']})" if example["intent"] else ""
        yield f"Example, from {example['place']}: {example['text']:.200}{intent}"
    yield " " * 5 + "".join(f"{key:>12}" for key in keys)
    for name, counts in {**found["splits"], "all": found}.items():
        yield f"{name:5}" + "".join(f"{counts[key]:12}" for key in keys)
    if found["groups"]:
        yield f"Groups (documents, dialogues or long texts): {found['groups']}"
    yield from counts_by_label(found)


def _repairs(found: dict[str, Any]) -> Iterator[str]:
    yield f"Repairs: {len(found['repairs'])}"
    for kind, count in found["repair_counts"].items():
        yield f"  {kind}: {count}{' (--json lists all)' * (count > _EXAMPLES_SHOWN)}"
        for repair in [r for r in found["repairs"] if r["kind"] == kind][:_EXAMPLES_SHOWN]:
            yield f"    {repair['file']}:{repair['line']}: {repair['detail']!r:.70}"


def _harms(found: dict[str, Any]) -> Iterator[str]:
    if against := found["test_against_train"]:
        missing = against["slots_missing_from_training"]
        size = found["splits"]["test"]["utterances"]
        yield f"Test utterances also in training: {against['also_in_training']} of {size}"
        yield f"Test words unseen in training: {against['unseen_word_share']:.1f}%"
        yield f"Slots missing from training: {', '.join(missing) or 'none'}"
        if found["intents"]:
            missing = against["intents_missing_from_training"]
            yield f"Intents missing from training: {', '.join(missing) or 'none'}"
        if labels := found["out_of_scope"]:
            count = sum(found["by_split"]["test"]["utterances_by_intent"].get(n, 0) for n in labels)
            yield f"Test utterances out of scope ({', '.join(labels)}): {count} of {size}"
    elif not found["leaks_by_pair"]:
        yield "There is no training and test split to compare. Give --train and --test for that."
    in_splits = sum(counts["utterances"] for counts in found["splits"].values())
    if found["leaks_by_pair"] and (outside := found["utterances"] - in_splits):
        yield f"Utterances in no split, which were not compared: {outside}"
    for pair in found["leaks_by_pair"]:
        yield from _leaks(pair)
    yield f"Utterances that repeat an earlier one: {found['duplicates']}"
    conflicts = found["conflicts"]
    yield f"Texts labelled in more than one way: {len(conflicts)}{_more(len(conflicts))}"
    of_intents = [
        w for w in conflicts if len({normal_intent(way["intent"]) for way in w} - {None}) > 1
    ]
    if found["intents"]:
        yield f"Of these, under more than one intent: {len(of_intents)}"
    others = [ways for ways in conflicts[: 2 * _EXAMPLES_SHOWN] if ways not in of_intents]
    for ways in of_intents[:_EXAMPLES_SHOWN] + others[:_EXAMPLES_SHOWN]:
        for way in ways:
            intent = f" (intent {way['intent']})" if way["intent"] else ""
            where = way["split"] or way["file"]
            yield f"  {where}, line {way['line']}: {way['text']:.200}{intent}"


def _leaks(pair: dict[str, Any]) -> Iterator[str]:
    counts = ", ".join(f"{pair[kind]} {name}" for kind, name in _LEAKS.items() if pair[kind])
    more = _more(sum(pair[kind] for kind in _LEAKS))
    yield f"Leaks from {pair['other_split']} into {pair['split']}: {counts or 'none'}{more}"
    for kind in _LEAKS:
        if leak := next((leak for leak in pair["found"] if leak["kind"] == kind), None):
            yield f"  {kind:8}{leak['file']}:{leak['line']}: {leak['text']:.120}"
            yield f"  {'':8}{leak['other_file']}:{leak['other_line']}: {leak['other_text']:.120}"


def _more(count: int) -> str:
    return " (--json lists all)" if count > 1 else ""
