"""A verdict in words: a conclusion, five answers and any warnings, and then the details."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from textwrap import TextWrapper
from typing import NamedTuple

from slotgauge._measures.phrases import counted, joined
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._measures.verdict.judging import Hardest, Verdict, hardest, judge
from slotgauge._measures.verdict.public_corpora import copy_of
from slotgauge._report import answers, traffic
from slotgauge._report.details import details
from slotgauge._report.plan import WordedStep, worded_plan
from slotgauge._report.public_corpora import on_the_atlas, sources
from slotgauge._report.wording import Nouns, nouns_for
from slotgauge._results.atlas import figures_of_others
from slotgauge._results.layout import DETAILS_HEADING

_WIDTH, _IN_A_STEP = 100, " " * 5
# Users' text is quoted, and must not command the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_CODE, _NO_BREAK = re.compile(r"`(?:slotgauge |--)[^`]*`"), "\x00"
_LABELS = {"f1": "labelled spans", "accuracy": "intents"}


class WordedVerdict(NamedTuple):
    """`alerts` come before all else, since they put the rest in doubt.

    The page never folds them away, nor the `warnings`.
    """

    alerts: list[str]
    worth: str
    opening: str
    answers: list[answers.WordedAnswer]
    plan: list[WordedStep]
    warnings: list[str]
    committee: str
    privacy: str
    details: list[str]
    judged: Verdict


def in_words(tables: Tables, left_out: Sequence[str]) -> tuple[list[str], dict[str, WordedVerdict]]:
    """Return the sentences that compare the corpora, and each one's verdict."""
    rows = {name: tables_of(tables, name) for name in tables["corpora"]["corpus"]}
    verdicts = {name: judge(rows[name], figures_of_others(copy_of(rows[name]))) for name in rows}
    worded = {name: _worded(name, verdicts[name], rows[name]) for name in rows}
    return list(_comparison(verdicts, left_out)), worded


def verdict_text(tables: Tables, left_out: Sequence[str] = ()) -> str:
    compared, verdicts = in_words(tables, left_out)
    first = [_wrapped(sentence) + "\n" for sentence in compared]
    first += [_summary(name, verdict) for name, verdict in verdicts.items()]
    rest = [_in_detail(name, verdict) for name, verdict in verdicts.items()]
    return _CONTROL.sub("\ufffd", "\n".join(first) + DETAILS_HEADING + "\n".join(rest))


def _worded(corpus: str, verdict: Verdict, rows: Tables) -> WordedVerdict:
    return WordedVerdict(
        alerts=list(_alerts(verdict)),
        worth=answers.WORTH[verdict.worth],
        opening=answers.opening(corpus, verdict, rows),
        answers=answers.answers(verdict, rows),
        plan=list(worded_plan(rows)),
        warnings=[
            *_scoring(verdict, rows),
            *_uneven(verdict),
            *_warnings(verdict, nouns_for(rows)),
        ],
        committee=" ".join(_committee(verdict, rows)),
        privacy=traffic.where_messages_are(corpus, rows),
        details=[*details(verdict, rows), *sources(verdict), *traffic.details(rows)],
        judged=verdict,
    )


def _committee(verdict: Verdict, rows: Tables) -> Iterator[str]:
    yield f"Judged by {', '.join(verdict.systems)}."
    for row in rows["pretrained"].fillna("").query("why_left_out == ''").itertuples():
        revision = f" at revision {row.revision!s:.7}" if row.revision else ""
        reason = f", the model for {row.chosen_for!s}" if row.chosen_for else ""
        yield f"The member {row.member!s} uses {row.model!s}{revision}{reason}."
    yield from on_the_atlas(verdict)


def _summary(corpus: str, verdict: WordedVerdict) -> str:
    """The terminal has the plan's first step in full, and only the titles of the others."""
    replies: list[str] = []
    for one in verdict.answers:
        replies += filter(None, [f"{one.question} {one.short}.", _indented(one.reason)])
    for number, step in enumerate(verdict.plan, start=1):
        replies += _step(number, step) if number == 1 else [_heading(number, step)]
    paragraphs = [
        "\n".join([f"Verdict on {corpus}", *map(_bullet, verdict.alerts)]),
        _wrapped(verdict.opening),
        "\n".join(replies),
        "\n".join(_bullet(warning) for warning in verdict.warnings),
        _wrapped(verdict.committee),
        _wrapped(verdict.privacy),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _in_detail(corpus: str, verdict: WordedVerdict) -> str:
    steps = [line for n, step in enumerate(verdict.plan[1:], start=2) for line in _step(n, step)]
    plan = ["The rest of the plan:", *steps] if steps else []
    return "\n".join([corpus, *map(_bullet, verdict.details), *plan, ""])


def _heading(number: int, step: WordedStep) -> str:
    stakes = f" (at stake: {step.stakes})" if step.stakes else ""
    return _wrapped(f"{step.title}{stakes}.", f"  {number}. ", _IN_A_STEP)


def _step(number: int, step: WordedStep) -> list[str]:
    """A command is never wrapped, so that it can be copied."""
    lines = [
        _heading(number, step),
        _wrapped(f"{step.evidence} {step.action} {step.more}", _IN_A_STEP, _IN_A_STEP),
        *(_wrapped("  ".join(one), f"{_IN_A_STEP}  ", 2 * _IN_A_STEP) for one in step.examples),
    ]
    return [*lines, f"{_IN_A_STEP}{step.command}"] if step.command else lines


def _bullet(sentence: str) -> str:
    return _indented(sentence, first="- ")


def _indented(text: str, first: str = "  ") -> str:
    return _wrapped(text, first, "  ")


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    """A name such as bigru-crf, an option or an address stays whole, so that it can be copied."""
    text = _CODE.sub(lambda code: code[0].replace(" ", _NO_BREAK), text)
    wrapper = TextWrapper(_WIDTH, first, rest, break_on_hyphens=False)
    wrapper.break_long_words = "<https://" not in text
    lines = wrapper.fill(text)
    return lines.replace(_NO_BREAK, " ")


def _alerts(verdict: Verdict) -> Iterator[str]:
    for member, why in verdict.cautions.members_left_out.items():
        option = "--sentence-model" if member == "sbert" else "--encoder"
        yield (
            f"The pretrained member {member} was left out: {why}. The others "
            "are much weaker on a small corpus, so this verdict may blame the corpus for their "
            f"errors. Run the same command with a network, or give a model's folder with {option}."
        )


def _scoring(verdict: Verdict, rows: Tables) -> Iterator[str]:
    cautions, nouns = verdict.cautions, nouns_for(rows)
    if cautions.scored_by:
        once = ", and counts once however often it is repeated" * (cautions.scored_by != "values")
        yield (
            "All systems were scored by values, not by spans: an answer is right if it has the "
            f"right label and words, wherever they stand{once}. Compare these scores only with "
            "others by values."
        )
    for system, failed in cautions.failed_answers.items():
        yield (
            f"{system} has no answer that can be read for {failed:,} of the "
            f"{rows['corpora'].iloc[0]['test']:,} test {nouns.utterance}s. Each such failure is "
            "scored as an empty answer."
        )


def _uneven(verdict: Verdict) -> Iterator[str]:
    shares, phrases, stretches, _ = verdict.unevenness
    if shares:
        yield (
            f"The splits differ in their labels by more than chance: {shares[0]}. So scores also "
            f"measure a change of topic or of labelling.{_others(shares, 'label_shift')}"
        )
    if phrases:
        yield (
            f"The splits label a phrase in different ways: {phrases[0]}. A system that follows "
            f"one is marked wrong by the other.{_others(phrases, 'label_shift')}"
        )
    if stretches:
        first = stretches[0]
        yield (
            f"A long stretch may never have been labelled: from {PurePath(first.file).name}:"
            f"{first.line}, {first}.{_others(stretches, 'unlabelled')}"
        )


def _others(found: Sequence[object], table: str) -> str:
    others = len(found) - 1
    return f" tables/{table}.tsv lists {others:,} more like this." if others else ""


def _warnings(verdict: Verdict, nouns: Nouns) -> Iterator[str]:
    task, cautions = verdict.tasks[0], verdict.cautions
    if cautions.why_spans_left_out:
        yield f"Only its intents were audited, because {cautions.why_spans_left_out}"
    if cautions.few_spans is not None:
        spans = counted(cautions.few_spans, "labelled span")
        yield f"The test set has only {spans}, so these answers are about its intents."
    if flat := cautions.flat_view:
        inside = f"the corpus has {counted(flat.nested, 'span')} inside a longer one"
        yield (
            f"Its spans are not flat: {inside if flat.nested else 'some overlap or have gaps'}. "
            "The paper's members and the word clusters (I1, I2) use the flat view, which leaves "
            f"out {flat.left_out:,} of the test set's {flat.spans:,} spans. Every figure on spans "
            "counts all of them."
        )
    if repeated := cautions.repeated_values:
        yield (
            f"{repeated.share:.0f}% of the unsolved {nouns.slot} words belong to just "
            f'{counted(repeated.values, "repeated value")}, such as "{repeated.example}". '
            "The intervals count each repeat as new evidence, so with other values the figures "
            "could move further than they say."
        )
    if cautions.has_few_units:
        units = "groups" if task.unit == "group" else f"different {nouns.utterance}s"
        yield (
            f"The test set has few {units}: by their {nouns.counted_by(task)}, its "
            f"{task.basis.units:,} are worth {task.basis.effective_units:.0f} of equal size. The "
            f"intervals allow for that, but not for kinds of {task.unit} that it lacks."
        )
    if cautions.why_intents_left_out:
        yield f"Its intents were not audited: {cautions.why_intents_left_out}"
    if cautions.is_cross_validated:
        sentence = "The corpus has no test split, so cross-validation stands in for one."
        if given := cautions.flattered_systems:
            sentence += f" That does not cover {given}: a system trained on this file is flattered."
        yield sentence


def _comparison(verdicts: Mapping[str, Verdict], left_out: Sequence[str]) -> Iterator[str]:
    if left_out:
        yield f"Left out, as their audits failed: {', '.join(left_out)}."
    orders = hardest(verdicts)
    for order in orders:
        if len(order.corpora) > 1:
            among = f"Of {joined(order.corpora)}, " if len(orders) > 1 else ""
            yield among + _order_in_words(order, verdicts)
    if len(orders) > 1:
        yield (
            "The corpora were not all judged by the same systems on the same task. Compare only "
            "those that were."
        )


def _order_in_words(order: Hardest, verdicts: Mapping[str, Verdict]) -> str:
    top, is_tied = verdicts[order.hardest[0]].tasks[0], len(order.hardest) > 1
    place, its = ("are equally hard", "their") if is_tied else ("is the hardest", "its")
    sentence = (
        f"{joined(order.hardest)} {place}: {top.basis.open.value:.1f}% of {its} "
        f"{_LABELS[top.measure]} are missed by every system."
    )
    tasks = {name: verdicts[name].tasks[0] for name in order.corpora}
    if rest := [f"{name} ({tasks[name].basis.open.value:.1f}%)" for name in order.rest]:
        sentence += f" Then come{'s' if len(rest) == 1 else ''} {', '.join(rest)}."
    if order.within_chance:
        sentence += f" {its.capitalize()} lead over {joined(order.within_chance)} could be chance."
    if any(task.leaves_out_many_copies for task in tasks.values()):
        sentence += " Copies in the test sets are left out."
    return sentence
