"""`review export` and `review estimate`. `review apply` is in `applying`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from slotgauge._cli import applying, judging, options, printing, review_page
from slotgauge._errors import SlotgaugeError

if TYPE_CHECKING:
    from slotgauge._review.review import Review

app = Typer(
    no_args_is_help=True, help="Review suspect labels, correct them, and measure the noise."
)

AuditFolder = Annotated[Path, Argument(help="The folder of an audit.")]

_USUAL_ROWS = 200
_MOST_NOTES = 5


app.command("open")(review_page.open_page)


@app.command()
def export(
    results: AuditFolder,
    out: Annotated[Path, Option(help="The .xlsx or .csv file to write. It must not exist.")],
    top: Annotated[
        int | None, Option(min=1, help=f"How many rows to take. Default: {_USUAL_ROWS}.")
    ] = None,
    sample: Annotated[
        int | None, Option(min=20, help="Draw so many test utterances at random, for `estimate`.")
    ] = None,
    seed: Annotated[int, Option(min=0, help="The seed of the sample.")] = 1,
    traffic: Annotated[
        bool, Option("--traffic", help="Take the traffic's messages to label next, not suspects.")
    ] = False,
    after: Annotated[
        Path | None, Option(metavar="AUDIT", help="Also leave out what was decided for this audit.")
    ] = None,
    again: Annotated[bool, Option("--again", help="Take no notice of earlier decisions.")] = False,
    corpus: options.CorpusName = None,
) -> None:
    """Write the likeliest label errors to a sheet, or a random sample, or messages to label."""
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._review import asking
    from slotgauge._review.review import Review
    from slotgauge._review.sample import sampled
    from slotgauge._review.sheets import exporting

    if sample and (top or traffic):
        raise SlotgaugeError(f"Give {'--top' if top else '--traffic'} or --sample, not both.")
    options.refuse_existing(out)
    exporting.require_a_sheets_name(out)
    audit = Results(results)
    name = chosen_corpus(audit, corpus)
    review = Review.of_audit(audit, name)
    if after:
        earlier = Results(after)
        is_alone = len(earlier.manifest["settings"]["corpora"]) == 1
        review.take_over(
            Review.of_audit(earlier, chosen_corpus(earlier, None if is_alone else name))
        )
    if sample:
        suspects = [audit.suspects(name), audit.intent_suspects(name)]
        questions = sampled(review.corpus, suspects, sample, seed)
        exporting.export(review.blanks, questions, out)
        print(f"Wrote {len(questions)} utterances to {out}. From the top, mark each `right` or")
        print("`wrong` under `decision`. Then run `review estimate`.")
    elif traffic:
        _tell_of_unused(review.take_in_sheets())
        _export_messages(review, top or _USUAL_ROWS, again, out)
    else:
        _tell_of_unused(review.take_in_sheets())
        warnings = asking.weak_committees(audit, name)
        questions = asking.likeliest(audit, name, top or _USUAL_ROWS, None if again else review)
        exporting.export(review.blanks, questions, out, warnings)
        if review.decisions() and not again:
            warnings.append(f"{len(review.decisions())} earlier decisions are not asked again.")
        if review.is_outdated and not again:
            warnings.append("The files have changed since the audit. Audit again for new suspects.")
        done = f"Wrote {len(questions)} suspects to {out}."
        print(*warnings, f"{done} Fill in `decision`, then run `review apply`.", sep="\n")
    review.note_export(out)
    printing.tell(applying.notes_on(review))


def _export_messages(review: "Review", most: int, again: bool, out: Path) -> None:
    from slotgauge._review.messages import to_label
    from slotgauge._review.sheets import exporting

    assert review.audit
    if review.audit.traffic(review.name).empty:
        raise SlotgaugeError("This audit has no traffic. Audit again with --traffic FILE.")
    decided = {} if again else review.decided_messages()
    if not (messages := to_label(review.audit, review.name, review.present, most, decided)):
        raise SlotgaugeError("No message is left to label: each is decided, or in the corpus.")
    exporting.export_messages(messages, out)
    print(f"Wrote {len(messages)} of your users' messages to {out}.")
    print("Fill in `decision`, then run `review apply` to add them to your training files.")


def _tell_of_unused(problems: list[str]) -> None:
    more = [f"{len(problems) - _MOST_NOTES} more rows."] * (len(problems) > _MOST_NOTES)
    printing.tell(
        f"note: not used from an earlier sheet: {one}" for one in problems[:_MOST_NOTES] + more
    )


app.command()(applying.apply)
app.command()(judging.ask)
app.command()(judging.answers)


@app.command()
def estimate(
    results: AuditFolder,
    sheet: Annotated[
        Path | None,
        Argument(help="The filled sample, or the page's download. Default: the latest sample."),
    ] = None,
    as_json: options.AsJson = False,
    corpus: options.CorpusName = None,
    allow_new_labels: options.AllowNewLabels = False,
    sheet_encoding: options.SheetEncoding = "utf-8",
) -> None:
    """Say how much of the test set is wrong, from a reviewed sample of it."""
    from slotgauge._results.folder import Results, chosen_corpus, rows_of
    from slotgauge._results.utterances import runs_of
    from slotgauge._review import sample
    from slotgauge._review.log import is_a_download
    from slotgauge._review.review import Review
    from slotgauge._workflow.stages.scoring_rules import rules_of_audit

    audit = Results(results)
    name = chosen_corpus(audit, corpus)
    review = Review.of_audit(audit, name)
    audited, utterances = review.corpus, audit.utterances(name)
    if sheet is None:
        _tell_of_unused(review.take_in_sheets(allow_new_labels))
        decisions = sample.latest(audited, review.decisions())
    else:
        taken = review.take_in(sheet, sheet_encoding, allow_new_labels)
        if taken.problems:  # an estimate without them could be biased
            raise SlotgaugeError("\n".join(taken.problems))
        if not (decisions := taken.decisions):
            raise SlotgaugeError(f"{sheet}: no row has a decision. Write right or wrong in each.")
        decisions = sample.latest(audited, decisions) if is_a_download(sheet) else decisions
    taggers = rows_of(audit, "tagging", name)["model"]
    systems = {tagger: runs_of(utterances, tagger) for tagger in taggers}
    rules = rules_of_audit(audited, audit.manifest["settings"]["corpora"][name])
    found = sample.estimate(audited, decisions, systems, rules)
    print(json.dumps(found, indent=2) if as_json else "\n".join(_estimate_lines(found)))


def _estimate_lines(found: Mapping[str, Any]) -> Iterator[str]:
    yield (
        f"Of the {found['utterances']:,} test utterances, {found['wrong']:.1f}% have a wrong label "
        f"(95% interval {found['wrong_low']:.1f} to {found['wrong_high']:.1f})."
    )
    yield (
        f"This rests on {found['decided']} of the {found['drawn']} rows, of which "
        f"{found['found_wrong']} are wrong. Suspect utterances were drawn more often, so they "
        "weigh less."
    )
    if found["skipped"]:
        yield (
            f"{found['skipped']} rows were skipped, and the share leaves them out. They may be the "
            "hard ones, so trust the interval, which allows for all of them to be wrong, or all "
            "right. Decide them to narrow it."
        )
    elif found["uncorrected"]:
        yield f"For what this does to scores, correct the other {found['uncorrected']} wrong rows."
    if "systems" in found:
        yield from _effect_lines(found)


def _effect_lines(found: Mapping[str, Any]) -> Iterator[str]:
    yield (
        f"A perfect system would score an F1 of {found['perfect_f1']:.1f} against today's labels "
        f"({found['perfect_f1_low']:.1f} to {found['perfect_f1_high']:.1f})."
    )
    yield "\n  F1 today  if corrected    95% interval  system"
    for row in found["systems"]:
        interval = f"{row['corrected_f1_low']:.1f} to {row['corrected_f1_high']:.1f}"
        yield f"{row['f1']:10.1f}{row['corrected_f1']:14.1f}{interval:>16}  {row['model']}"
    yield from ["", "If the labels were corrected:"] if found["leads"] else []
    for row in found["leads"]:
        is_settled = row["gap_low"] > 0 or row["gap_high"] < 0
        outcome = "stays" if row["gap"] >= 0 else "changes"
        reading = f"so their order {outcome}" if is_settled else "so their order is not settled"
        yield (
            f"{row['model']} would lead {row['other']} by {row['gap']:.1f} "
            f"({row['gap_low']:.1f} to {row['gap_high']:.1f}), {reading}."
        )
