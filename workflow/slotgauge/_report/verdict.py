"""The verdict: a conclusion, five answers and any warnings, and then the details."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import NamedTuple

from slotgauge._report.answers import Answer, Judge
from slotgauge._report.cautions import cautions, members_left_out
from slotgauge._report.details import details
from slotgauge._report.hardest import comparison
from slotgauge._report.wording import Tables, headlines, rows_of, systems_in
from slotgauge._results.atlas import PREFIXES
from slotgauge._results.layout import DETAILS_HEADING

_WIDTH = 100


class Verdict(NamedTuple):
    """`alerts` come before all else, since they put the rest in doubt."""

    alerts: list[str]
    worth: str
    flaws: str
    opening: str
    answers: list[Answer]
    warnings: list[str]
    committee: str
    details: list[str]


def verdict_on(corpus: str, rows: Tables) -> Verdict:
    """`rows` holds that corpus's rows of each table."""
    judge = Judge(corpus, rows)
    return Verdict(
        alerts=list(members_left_out(rows)),
        worth=judge.worth(),
        flaws=judge.flaws(),
        opening=judge.opening(),
        answers=judge.answers(),
        warnings=list(cautions(rows)),
        committee=" ".join(_committee(rows)),
        details=details(rows),
    )


def verdict_text(tables: Tables, left_out: Sequence[str] = ()) -> str:
    verdicts = {name: verdict_on(name, rows_of(tables, name)) for name in tables["corpora"].corpus}
    leads = [_wrapped(sentence) + "\n" for sentence in comparison(tables, left_out)]
    leads += [_lead(name, verdict) for name, verdict in verdicts.items()]
    rest = [
        "\n".join([name, *(_bullet(sentence) for sentence in verdict.details), ""])
        for name, verdict in verdicts.items()
    ]
    return "\n".join(leads) + DETAILS_HEADING + "\n".join(rest)


def _committee(rows: Tables) -> Iterator[str]:
    leading = headlines(rows)[0]
    yield f"Judged by {', '.join(systems_in(rows)['model'])}."
    for row in rows["pretrained"].fillna("").query("why_left_out == ''").itertuples():
        revision = f" at revision {row.revision!s:.7}" if row.revision else ""
        reason = f", the model for {row.chosen_for!s}" if row.chosen_for else ""
        yield f"The member {row.member!s} uses {row.model!s}{revision}{reason}."
    if leading["committee"] not in PREFIXES:
        lacking = "by this committee" if leading["measure"] == "f1" else "on intents"
        yield f"The atlas has no scores {lacking} to compare these with."


def _lead(corpus: str, verdict: Verdict) -> str:
    answers = [f"{one.question} {one.short}.\n{_indented(one.reason)}" for one in verdict.answers]
    paragraphs = [
        "\n".join([f"Verdict on {corpus}", *map(_bullet, verdict.alerts)]),
        _wrapped(verdict.opening),
        "\n".join(answers),
        "\n".join(_bullet(warning) for warning in verdict.warnings),
        _wrapped(verdict.committee),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _bullet(sentence: str) -> str:
    return _indented(sentence, first="- ")


def _indented(text: str, first: str = "  ") -> str:
    return _wrapped(text, first, "  ")


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    """A name such as bigru-crf stays on one line, so that it can be copied."""
    return fill(text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
