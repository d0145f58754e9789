"""A verdict in words: a conclusion, five answers and any warnings, and then the details."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import NamedTuple

from slotgauge._measures.verdict.figures import Tables, rows_of
from slotgauge._measures.verdict.judging import Verdict, judge
from slotgauge._report import answers, cautions
from slotgauge._report.details import details
from slotgauge._report.hardest import comparison
from slotgauge._report.wording import nouns_for
from slotgauge._results.atlas import figures_of_others
from slotgauge._results.layout import DETAILS_HEADING

_WIDTH = 100
_LACKING = {
    "intents": "on intents",
    "this committee": "by this committee",
    "nested spans": "on spans that are not flat",
}


class WordedVerdict(NamedTuple):
    """`alerts` come before all else, since they put the rest in doubt."""

    alerts: list[str]
    worth: str
    flaws: str
    opening: str
    answers: list[answers.WordedAnswer]
    warnings: list[str]
    committee: str
    details: list[str]


def in_words(tables: Tables, left_out: Sequence[str]) -> tuple[list[str], dict[str, WordedVerdict]]:
    """Return the sentences that compare the corpora, and each one's verdict."""
    rows = {name: rows_of(tables, name) for name in tables["corpora"]["corpus"]}
    verdicts = {name: judge(rows[name], figures_of_others(name)) for name in rows}
    worded = {name: _worded(name, verdicts[name], rows[name]) for name in rows}
    return list(comparison(verdicts, left_out)), worded


def verdict_text(tables: Tables, left_out: Sequence[str] = ()) -> str:
    compared, verdicts = in_words(tables, left_out)
    first = [_wrapped(sentence) + "\n" for sentence in compared]
    first += [_summary(name, verdict) for name, verdict in verdicts.items()]
    rest = ["\n".join([name, *map(_bullet, one.details), ""]) for name, one in verdicts.items()]
    return "\n".join(first) + DETAILS_HEADING + "\n".join(rest)


def _worded(corpus: str, verdict: Verdict, rows: Tables) -> WordedVerdict:
    return WordedVerdict(
        alerts=list(cautions.alerts(verdict)),
        worth=answers.WORTH[verdict.worth],
        flaws=answers.flaws(verdict, rows),
        opening=answers.opening(corpus, verdict, rows),
        answers=answers.answers(verdict, rows),
        warnings=list(cautions.warnings(verdict, nouns_for(rows))),
        committee=" ".join(_committee(verdict, rows)),
        details=list(details(verdict, rows)),
    )


def _committee(verdict: Verdict, rows: Tables) -> Iterator[str]:
    yield f"Judged by {', '.join(verdict.systems)}."
    for row in rows["pretrained"].fillna("").query("why_left_out == ''").itertuples():
        revision = f" at revision {row.revision!s:.7}" if row.revision else ""
        reason = f", the model for {row.chosen_for!s}" if row.chosen_for else ""
        yield f"The member {row.member!s} uses {row.model!s}{revision}{reason}."
    if verdict.atlas_lacks:
        yield f"The atlas has no scores {_LACKING[verdict.atlas_lacks]} to compare these with."


def _summary(corpus: str, verdict: WordedVerdict) -> str:
    replies = [f"{one.question} {one.short}.\n{_indented(one.reason)}" for one in verdict.answers]
    paragraphs = [
        "\n".join([f"Verdict on {corpus}", *map(_bullet, verdict.alerts)]),
        _wrapped(verdict.opening),
        "\n".join(replies),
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
