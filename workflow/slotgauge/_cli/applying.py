"""`review apply`: a review's corrections, taken to the user's files or to a copy."""

import os
import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from slotgauge._cli import options, permission, printing
from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals, written_as_new
from slotgauge._io.options import AS_RECOGNISED, READING_KEYS, ReadOptions
from slotgauge._measures.phrases import counted

if TYPE_CHECKING:
    from slotgauge._model.corpus import Utterance
    from slotgauge._results.folder import Results
    from slotgauge._review.entries import Decision
    from slotgauge._review.plan import Plan
    from slotgauge._review.published_files import PublishedFiles
    from slotgauge._review.review import Review

_SOME_WERE_LEFT_OUT = 3  # the exit status
_ON_STALE_DECISIONS = "To take back the decisions that no longer fit, add --drop-stale."


@options.reads_a_corpus
def apply(
    results: Annotated[
        Path, Argument(help="The folder of an audit or, for a sheet of `agree`, the corpus.")
    ],
    sheet: Annotated[
        Path | None,
        Argument(help="The filled sheet, or the page's download. Default: all pending decisions."),
    ] = None,
    out: Annotated[
        Path | None, Option(help="A new folder, for a corrected copy and its audit.")
    ] = None,
    patch: Annotated[
        Path | None, Option(help="A new file, for a diff of the corpus's files that git can apply.")
    ] = None,
    in_place: Annotated[bool, Option("--in-place", help="Edit your own files.")] = False,
    audits_the_copy: Annotated[
        bool, Option("--audit/--no-audit", help="With --out: whether to audit the copy.")
    ] = True,
    allow: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Run this module:Class, download this model, or edit files in this folder, "
            "if the audit asks to.",
        ),
    ] = None,
    drop_stale: Annotated[
        bool, Option("--drop-stale", help="Take back the decisions that no longer fit.")
    ] = False,
    allow_new_labels: options.AllowNewLabels = False,
    corpus: options.CorpusName = None,
    cores: options.Cores = None,
    sheet_encoding: options.SheetEncoding = "utf-8",
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Take a review's corrections and new messages to your files, or to a copy that is audited.

    It exits with 3 if it made some corrections but had to leave others out.
    """
    if (out is not None) + (patch is not None) + in_place != 1:
        raise SlotgaugeError("Give one of --patch FILE, --in-place and --out FOLDER.")
    if patch:
        options.refuse_existing(patch)
    review = _review_of(results, corpus, reading)
    chosen, problems = _taken_in(review, sheet, sheet_encoding, allow_new_labels)
    audit = review.audit if out and audits_the_copy else None
    published = _published_files(review) if patch else None
    of_the_files = partial(review.plan, files=published.entry if published else None)
    planned = partial(review.plan_for_a_copy, bool(audit)) if out else of_the_files
    plan = planned(chosen)
    if drop_stale and plan.stale:
        _take_back(review, plan)
        plan = planned(chosen)
    problems += plan.problems
    advice = [_ON_STALE_DECISIONS] if plan.stale and not sheet else []
    if problems and plan.changes.empty:
        raise SlotgaugeError("\n".join([*problems, " ".join(["Nothing was written.", *advice])]))

    if plan.changes.empty:
        print("No decision changes the corpus as it is now, so nothing was written.")
        review.note_applied([] if out else plan.done)
    elif out and audit:
        _copy_and_audit(review, audit, plan, out, allow or [], cores)
    elif out:
        _copy(plan, out)
    elif patch:
        _write_patch(plan, patch, published)
    else:
        if review.audit:
            files = [rewrite.file.path for rewrite in plan.rewrites]
            permission.require_to_edit(results, files, allow or [])
        with HeldSignals():  # corrections that have been made are also reported
            review.apply(plan)
            print(f"{_what_it_did(plan)} in {_files_of(plan)}. Audit again for new figures.")
    printing.tell(_new_labels(review, plan))
    printing.tell(notes_on(review, {*plan.done, *plan.blocked}))
    if problems:
        printing.tell([f"Left out ({len(problems)}):", *problems, *advice])
        raise Exit(_SOME_WERE_LEFT_OUT)


def notes_on(review: "Review", told_of: Collection[str] = ()) -> Iterator[str]:
    """Tell of the decisions that the user's files do not have, other than those `told_of`."""
    from slotgauge._review.additions import kept_though_left_out
    from slotgauge._review.replay import STALE, State

    if review.log.is_read_only:
        yield f"note: this review will not be remembered, since {review.log.path} is read-only."
    if not (review.log.path and _has_decided(review)):
        return
    outcomes = [o for o in review.standing().outcomes if o.step.decision.id not in told_of]
    command = "`review apply` with no sheet"
    for states, what in (
        ([State.PENDING], f"decided, but not applied yet ({{}}). {command} applies them."),
        (STALE, f"decided, but the corpus has changed under them ({{}}). {command} lists them."),
        ([State.REVERTED], "applied once, but no longer in the files ({}). They are asked again."),
    ):
        if ids := {one.step.decision.id for one in outcomes if one.state in states}:
            yield f"note: corrections that were {what.format(len(ids))}"
    pending, _, reverted, stale = review.additions()
    for labellings, what in (
        (pending, f"labelled, but not added yet ({{}}). {command} adds them."),
        ([one for one, _ in stale], f"labelled, but cannot be added ({{}}). {command} lists them."),
        (reverted, "added once, but are no longer in the files ({}). They are asked again."),
    ):
        if ids := {one.id for one in labellings}.difference(told_of):
            yield f"note: messages that were {what.format(len(ids))}"
    for kept in kept_though_left_out(review.present, review.entries()):
        yield f"note: {kept.origin} has a message that you have left out. Delete it there."


def _has_decided(review: "Review") -> bool:
    from slotgauge._review.additions import latest_labellings

    return bool(review.decisions() or latest_labellings(review.entries()))


def _new_labels(review: "Review", plan: "Plan") -> Iterator[str]:
    """One may be a typing error. An assistant may also have to list them, as in Rasa's domain."""
    from slotgauge._model.intents import intent_counts

    def slot_counts(utterances: Sequence["Utterance"]) -> Counter[str]:
        return Counter(span.slot for utterance in utterances for span in utterance.spans)

    for kind, counts_in in (("intents", intent_counts), ("slots", slot_counts)):
        counts, known = counts_in(plan.corrected.utterances), counts_in(review.corpus.utterances)
        if new := [f"{name} ({count})" for name, count in counts.items() if name not in known]:
            yield f"note: new {kind}, with their numbers of examples: {', '.join(new)}"


def _review_of(results: Path, name: str | None, reading: ReadOptions) -> "Review":
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._review.log import log_beside
    from slotgauge._review.review import Review

    if options.is_an_audit(results) or not results.exists():
        audit = Results(results)
        return Review.of_audit(audit, chosen_corpus(audit, name))
    entry = {"path": str(results), **{key: getattr(reading, key) for key in READING_KEYS}}
    return Review.of_files(entry, log if (log := log_beside(results)).exists() else None)


def _taken_in(
    review: "Review", sheet: Path | None, encoding: str, allow_new: bool
) -> tuple[set[str] | None, list[str]]:
    """Return the ids of a sheet's decisions, and what is wrong with its other rows."""
    from slotgauge._review.additions import latest_labellings
    from slotgauge._review.entries import Labelling

    if sheet is None:
        problems = review.take_in_sheets(allow_new)
        if not (problems or _has_decided(review)):
            raise SlotgaugeError(
                "Nothing has been decided yet. Give a filled sheet, or decide in `review open`."
            )
        return None, problems
    earlier = _overruled(review)
    taken = review.take_in(sheet, encoding, allow_new)
    chosen = {one.id for one in taken.answers}
    if not (taken.answers or taken.problems):
        raise SlotgaugeError(f"{sheet}: no row accepts or corrects anything. Fill in `decision`.")
    if left := [one for one in taken.decisions if one.lacks_a_correction]:
        problem = f"called wrong with no correction, left as it is ({len(left)})"
        printing.tell([f"note: {problem}, first {left[0].utterance.text[:60]!r}"])
    if lost := [one for k, one in _overruled(review).items() if k in chosen or k not in earlier]:
        problem = f"overruled by a later decision on the same words ({len(lost)})"
        printing.tell([f"note: {problem}, first {lost[0].utterance.text[:60]!r}"])
    latest = latest_labellings(review.entries())
    messages = (one for one in taken.answers if isinstance(one, Labelling))
    if overruled := [one for one in messages if latest.get(one.message, one).after != one.after]:
        printing.tell([f"note: messages that were decided in another way since ({len(overruled)})"])
    return chosen, taken.problems


def _overruled(review: "Review") -> dict[str, "Decision"]:
    from slotgauge._review.replay import State, replay

    steps = [step._replace(was_applied=False) for step in review.steps()]
    outcomes = replay(review.corpus, review.blanks.marks, steps).outcomes
    lost = (o.step for o in outcomes if o.state == State.OVERRULED and o.step.changes_labels)
    return {step.decision.id: step.decision for step in lost}


def _take_back(review: "Review", plan: "Plan") -> None:
    from slotgauge._review.entries import Undo

    review.add(Undo(corpus=review.name, decision=id_) for id_ in plan.stale)
    printing.tell(f"note: taken back: {text[:60]!r}" for text in plan.stale.values())


def _what_it_did(plan: "Plan") -> str:
    numbers = {"corrected": len(plan.changes) - plan.added, "added": plan.added}
    done = (f"{verb} {counted(number, 'utterance')}" for verb, number in numbers.items() if number)
    return " and ".join(done).capitalize()


def _allowed_settings(audit: "Results", name: str, allowed: list[str]) -> dict[str, Any]:
    from slotgauge._workflow.driving.reaudit import NO_AUDIT, same_committee
    from slotgauge._workflow.driving.stored_settings import requests_of, with_classes_given

    settings = with_classes_given(same_committee(audit, name), allowed)
    permission.require(audit.folder, requests_of(settings), allowed, NO_AUDIT)
    return settings


def _copy(plan: "Plan", out: Path) -> None:
    from slotgauge._workflow.driving.reaudit import write_copy

    with HeldSignals():
        write_copy(plan.corrected, plan.changes, out)
        print(f"{_what_it_did(plan)}. {_contents_of(out)}")


def _copy_and_audit(
    review: "Review",
    audit: "Results",
    plan: "Plan",
    out: Path,
    allowed: list[str],
    cores: int | None,
) -> None:
    from slotgauge._cli.display import progress
    from slotgauge._model.tasks import has_own_splits
    from slotgauge._results import upgrade
    from slotgauge._results.folder import Results
    from slotgauge._review.review import Review
    from slotgauge._workflow.driving import reaudit
    from slotgauge._workflow.driving.copy_folder import AUDIT

    name, (fixed, changes, *_) = review.name, plan
    settings = _allowed_settings(audit, name, allowed)
    with HeldSignals():
        with progress() as watcher:
            table = reaudit.apply(audit, name, settings, fixed, changes, out, cores, watcher)
        of_the_copy = Review.of_audit(Results(out / AUDIT), name)
        of_the_copy.take_over(review)
        of_the_copy.note_applied(plan.done)
    print(table.to_string(index=False, float_format="{:.2f}".format))
    print(f"\n{_what_it_did(plan)}. {_contents_of(out)}")
    if len(changes) > plan.added:
        print("The proposals came from these systems, so their gains overstate those of others.")
    if plan.added and not has_own_splits(fixed):
        print("Cross-validation also tests the new messages, so the two columns' test sets differ.")
    printing.tell(f"note: {caution}" for caution in upgrade.notes_on_comparing(audit.manifest))


def _contents_of(out: Path) -> str:
    return f"{out} has {', '.join(sorted(path.name for path in out.glob('[!.]*')))}."


def _published_files(review: "Review") -> "PublishedFiles | None":
    from slotgauge._review.published_files import published_files

    return published_files(review.audit, review.name) if review.audit else None


def _write_patch(plan: "Plan", patch: Path, published: "PublishedFiles | None") -> None:
    from slotgauge._review.patch import unified_diff

    folder = published.folder if published else Path()
    where = f", in your own copy of {published.url}" if published else ""
    diff, corrected = unified_diff(plan.rewrites, folder), counted(len(plan.changes), "utterance")
    with HeldSignals():
        with written_as_new(patch) as scratch:
            scratch.write_bytes(diff)
        print(f"Wrote a patch for {corrected} of {_files_of(plan, folder)}.")
        print(f"To apply it{where}: git apply {shlex.quote(str(patch))}")


def _files_of(plan: "Plan", folder: Path = Path()) -> str:
    return ", ".join(os.path.relpath(rewrite.file.path, folder) for rewrite in plan.rewrites)
