"""`review open`: the review page, served to the user's own browser."""

import gc
import shlex
import sys
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from slotgauge._cli import options, permission
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

if TYPE_CHECKING:
    from slotgauge._review.page.server import Page


@options.reads_a_corpus
def open_page(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="AUDIT",
            help="The folder of an audit or, to settle disputes, the files that `agree` takes.",
        ),
    ],
    port: Annotated[int, Option(min=0, max=65535, help="Default: any that is free.")] = 0,
    browser: Annotated[bool, Option(help="Whether to open the page, or only name it.")] = True,
    sample: Annotated[int, Option(min=20, help="The size of the random sample.")] = 200,
    seed: Annotated[int, Option(min=0, help="The seed of the sample.")] = 1,
    allow: Annotated[
        list[str] | None,
        Option(metavar="FOLDER", help="Edit files in this folder, if the audit asks to."),
    ] = None,
    allow_new_labels: options.AllowNewLabels = False,
    corpus: options.CorpusName = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Review labels in your browser, one at a time, and apply the corrections to your files."""
    from slotgauge._review.page.server import Server

    first = sources[0]
    if len(sources) == 1 and (options.is_an_audit(first) or not first.exists()):
        page = _of_an_audit(first, corpus, sample, seed, allow or [], allow_new_labels)
    else:
        page = _of_annotators(sources, reading, allow_new_labels)
    log = page.review.log
    if log.is_read_only:
        raise SlotgaugeError(f"{log.path} cannot be written. Review a copy of its folder.")
    server = Server(page, port)

    print(f"The review is at {server.address}")
    print(f"Each decision is saved at once in {log.path}. Stop with Ctrl-C.", flush=True)
    if browser:  # a browser in the terminal would not return
        threading.Thread(
            target=webbrowser.open, args=[server.single_use_address], daemon=True
        ).start()
    gc.freeze()
    gc.enable()  # unlike other commands, this one may run for hours
    server.run()


def _of_an_audit(
    folder: Path, corpus: str | None, size: int, seed: int, allowed: list[str], takes_new: bool
) -> "Page":
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._review.page.cards import Cards
    from slotgauge._review.page.changes import Changes
    from slotgauge._review.page.editing_rules import editing_rules
    from slotgauge._review.page.evidence import Evidence
    from slotgauge._review.page.queues import Sample, Suspects
    from slotgauge._review.page.server import Page
    from slotgauge._review.page.traffic import Traffic
    from slotgauge._review.review import Review

    audit = Results(folder)
    review = Review.of_audit(audit, chosen_corpus(audit, corpus))
    for problem in review.take_in_sheets():
        print(f"note: not used from an earlier sheet: {problem}", file=sys.stderr)
    evidence = Evidence.of_audit(audit, review.name, review.corpus)
    cards = Cards(review.blanks, evidence, seeks_precedents=True)
    queues = [Suspects(review, cards), Sample(review, cards, size, seed)]
    traffic = [] if audit.traffic(review.name).empty else [Traffic(review, cards)]
    reading = audit.manifest["settings"]["corpora"][review.name]
    rules = editing_rules(review.corpus, reading, takes_new)
    changes = Changes(review, partial(_require_to_edit, folder, allowed))
    return Page(review, review.name, [*queues, *traffic], rules, changes)


def _of_annotators(files: list[Path], reading: ReadOptions, takes_new: bool) -> "Page":
    from slotgauge._api.agreeing import to_settle
    from slotgauge._io.options import READING_KEYS
    from slotgauge._review.disputes import about_disputes
    from slotgauge._review.log import log_beside
    from slotgauge._review.page.cards import Cards
    from slotgauge._review.page.changes import Changes
    from slotgauge._review.page.editing_rules import editing_rules
    from slotgauge._review.page.evidence import Evidence
    from slotgauge._review.page.queues import Queue
    from slotgauge._review.page.server import Page
    from slotgauge._review.review import Review

    path, annotators = to_settle(files, reading)
    entry = {"path": str(path), **{key: getattr(reading, key) for key in READING_KEYS}}
    review = Review.of_files(entry, log_beside(path))
    evidence = Evidence.of_annotators(review.corpus, annotators)
    cards = Cards(review.blanks, evidence, seeks_precedents=True)
    queue = Queue("disputes", review, cards, about_disputes(review.corpus, annotators))
    rules = editing_rules(review.corpus, entry, takes_new, [*chain(*annotators.values())])
    changes = Changes(review, lambda files: None)  # the user has just named the file
    return Page(review, path.name, [queue], rules, changes)


def _require_to_edit(audit: Path, allowed: list[str], files: Sequence[Path]) -> None:
    """Nobody is watching the terminal, so nothing is asked there."""
    if requests := sorted(set(permission.requests_to_edit(audit, files, allowed))):
        actions = ", and to ".join(request.action for request in requests)
        flags = shlex.join(word for request in requests for word in ("--allow", request.name))
        raise SlotgaugeError(
            f"{audit} asks to {actions}. To permit it, run `review open` again with {flags}."
        )
