"""`review ask` and `review answers`: a judge by way of files."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._errors import SlotgaugeError

_AuditFolder = Annotated[Path, Argument(help="The folder of an audit.")]
_MOST_PROBLEMS_SHOWN = 20


def ask(
    results: _AuditFolder,
    out: Annotated[Path, Option(help="The .jsonl file to write. It must not exist.")],
    top: Annotated[int, Option(min=1, help="How many utterances to ask about.")] = 200,
    guidelines: options.Guidelines = None,
    batch: Annotated[
        str | None, Option(metavar="MODEL", help="Write requests in OpenAI's batch format.")
    ] = None,
    corpus: options.CorpusName = None,
) -> None:
    """Write questions about the likeliest label errors, for a model or a colleague to answer."""
    from slotgauge._judge.questions import size_in_words
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._workflow.driving import answering

    options.refuse_existing(out)
    audit = Results(results)
    questions = answering.ask(audit, chosen_corpus(audit, corpus), out, top, guidelines, batch)
    print(f"Wrote {size_in_words(questions)} to {out}. Nothing was sent.")
    if batch:
        print("Give the batch's output file to `review answers`.")
    else:
        print("Give each `prompt` to a model, or add `wrong` (0 to 1) to each line yourself.")
        print("Then run `review answers`.")


def answers(
    results: _AuditFolder,
    file: Annotated[Path, Argument(help="JSON Lines: id, or split and utterance; and wrong.")],
    corpus: options.CorpusName = None,
    encoding: Annotated[str, Option(help="The file's encoding.")] = "utf-8",
) -> None:
    """Take a judge's answers into the ranking of suspects. None of your files is changed."""
    from slotgauge._results.folder import Results, chosen_corpus
    from slotgauge._workflow.driving.answering import take_answers

    taken = take_answers(results, chosen_corpus(Results(results), corpus), file, encoding)
    for problem in taken.problems[:_MOST_PROBLEMS_SHOWN]:
        print(problem, file=sys.stderr)
    if more := len(taken.problems[_MOST_PROBLEMS_SHOWN:]):
        print(f"{more} more lines have problems.", file=sys.stderr)
    if not taken.new + taken.known:
        remedy = "Mend the lines above." if taken.problems else "Give each line a `wrong`."
        raise SlotgaugeError(f"{file} has no answer that can be used. {remedy}")
    counts = {
        "Answers taken": taken.new + taken.known,
        "  the same as before": taken.known,
        "  with a correction": taken.corrections,
        "  about no suspect, so kept but not ranked": taken.unsuspected,
        "Questions left unanswered": taken.unanswered,
        "Lines with a problem": len(taken.problems),
    }
    print(*(f"{what}: {count}" for what, count in counts.items() if count), sep="\n")
    print("The suspects are ranked again. Review them with `review open` or `review export`.")
