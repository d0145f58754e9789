"""The words of the verdict's opening sentence and of its answers."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from slotgauge._measures.phrases import audit_with_out_of_scope, counted, joined
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.answers import TrustGrade, splits_with_copies
from slotgauge._measures.verdict.figures import WIDE_MARGIN, Task
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._measures.verdict.traffic import real_use
from slotgauge._report import traffic, wording
from slotgauge._report.public_corpora import place, published_score
from slotgauge._report.wording import MEASURES, nouns_for, percentage
from slotgauge._scoring.rejection import IN_SCOPE

WORTH = {
    "worth using": "Worth using",
    "with care": "Worth using with care",
    "solved": "Nearly solved",
    "too hard": "Too hard for this committee to judge",
    "unseen": "Cannot be judged as it stands",
    "all copies": "Cannot be judged as it stands",
}
_CANNOT_SAY = "Cannot say"
_ROOM = {"little": "Little", "probably": "Probably", "much": "Yes, much", "some": "Yes, some"}
_SEPARATION = {
    "far apart": "Only if they are far apart",
    "not close": "Yes, unless they are close",
    "close": "Yes, even close ones",
}
_TRUST = {
    "flawed": "Not all of them",
    "disputed": "It takes a review to know",
    "mostly": "Mostly",
    "probably": "Probably",
}
# Shifts have warnings of their own, and rare labels are among the details.
_FINDINGS = {
    "conflicts": ("text", " with conflicting labels"),
    "unknown-labels": ("unknown label", ""),
    "unlabelled": ("long run", " with no labels"),
    "warnings": ("warning", ""),
    "repairs": ("repair", " made in reading"),
}


class WordedAnswer(NamedTuple):
    """`short` is the answer in a word or two, and `reason` gives its figure."""

    question: str
    short: str
    reason: str
    is_a_concern: bool = False


def opening(name: str, verdict: Verdict, rows: Tables) -> str:
    task, its_flaws = verdict.decisive, flaws(verdict, rows)
    best = joined([f"the best {MEASURES[one.measure]} is {_score(one)}" for one in verdict.tasks])
    if any(one.leaves_out_many_copies for one in verdict.tasks):
        best = f"without the copies in its test set, {best}"
    if (last := verdict.tasks[-1]).has_only_rejection_left:
        best += f" and {last.whole.best.value:.1f} with it"
    also = its_flaws and f". Also, {its_flaws}"
    return {
        "worth using": f"{name} is worth using as a benchmark: {best}, so there is room to "
        "improve, and its test set can show it.",
        "with care": f"{name} is worth using with care: {best}, so there is room to improve. But "
        f"{its_flaws}.",
        "solved": f"{name} is nearly solved, and can show little more progress: {best}{also}.",
        "too hard": f"{name} is too hard for this committee to judge: {best}{also}.",
        "unseen": f"{name} cannot be judged as it stands: {_unseen(task, rows)}",
        "all copies": f"{name} cannot be judged as it stands: every labelled test "
        f"{nouns_for(rows).utterance} has {_a_copy(rows)}.",
    }[verdict.worth]


def flaws(verdict: Verdict, rows: Tables) -> str:
    first, too_hard = verdict.tasks[0], [task for task in verdict.tasks if task.is_too_hard]
    labels = joined([nouns_for(rows).counted_by(task) for task in too_hard])
    use = real_use(rows)
    phrases = (
        (use and use.is_a_concern, "its test set is unlike real use"),
        (first.is_leaky, f"{first.copied.value:.0f}% of its test set has {_a_copy(rows)}"),
        (verdict.trust.grade == "flawed", "its labels are not consistent"),
        (verdict.separation == "far apart", "its test set is too small to rank close systems"),
        (
            too_hard and verdict.worth == "with care",
            f"its {labels} are too hard for this committee",
        ),
    )
    found = [phrase for applies, phrase in phrases if applies]
    return ", and ".join(filter(None, [", ".join(found[:-1]), *found[-1:]]))


def answers(verdict: Verdict, rows: Tables) -> list[WordedAnswer]:
    return [
        _room(verdict, rows),
        _separation(verdict),
        _leakage(verdict, rows),
        _trust(verdict, rows),
        *_real_use(rows),
        WordedAnswer("What should be done first?", *_first_step(verdict, rows)),
    ]


def _score(task: Task) -> str:
    return f"{task.basis.best.value:.1f}{' in scope before rejection' * task.is_in_scope}"


def _unseen(task: Task, rows: Tables) -> str:
    sentence = (
        f"{task.unseen:.0f}% of the {nouns_for(rows).counted_by(task)} in its test set have a "
        f"label that training lacks, above all {task.unseen_label}. No trained system can give it."
    )
    if task.may_be_out_of_scope:
        sentence += f" If it means out of scope, {audit_with_out_of_scope(task.unseen_label)}."
    return sentence


def _room(verdict: Verdict, rows: Tables) -> WordedAnswer:
    sentences = []
    for task in verdict.tasks:
        basis, labels = task.basis, nouns_for(rows).counted_by(task)
        part = " without its copies" * task.leaves_out_copies
        sentences += [
            f"Of the {basis.labels:,} {'in-scope ' * task.is_in_scope}{labels} in the test "
            f"set{part}, {percentage(basis.open)} are missed by every system.",
            *place(verdict, task, "open", "more"),
            f"The best {MEASURES[task.measure]} is {_score(task)}, by {basis.model}.",
        ]
        if task.lacks_labels:
            sentences.append(f"But training lacks the labels of {task.unseen:.0f}% of them.")
        elif task.is_too_hard:
            sentences.append("That is so low that these systems, or the labels, may be at fault.")
        sentences += published_score(verdict, task)
    sentences += _rejection(rows["rejection"]) if verdict.tasks[-1].is_in_scope else ()
    sentences += [f"The best {MEASURES[t.measure]} is {_score(t)}." for t in verdict.minor_tasks]
    short, is_a_concern = _ROOM.get(verdict.room, _CANNOT_SAY), verdict.room == "little"
    return WordedAnswer("Is there room to improve?", short, " ".join(sentences), is_a_concern)


def _rejection(scores: pd.DataFrame) -> Iterator[str]:
    if not scores["out_of_scope_utterances"].gt(0).any():
        return
    best = best_of(scores, "accuracy")
    yield f"Of the whole test set, {best['always_reject']:.0f}% is out of scope."
    baseline = max((best["always_reject"], "everything"), (best["never_reject"], "nothing"))
    rejects = f"It rejects {best['out_of_scope_recall']:.0f}% of what is out of scope"
    if pd.notna(precision := best["out_of_scope_precision"]):
        rejects += f", and {precision:.0f}% of what it rejects is so"
    score = f"{best['accuracy']:.1f}, by {best['model']}"
    yield f"With rejection, the best accuracy is {score}, with {best[IN_SCOPE]:.1f} in scope."
    yield f"{rejects}."
    yield "Rejecting {1} would score {0:.1f}.".format(*baseline)


def _separation(verdict: Verdict) -> WordedAnswer:
    sentences = []
    for task in verdict.tasks:
        basis, interval = task.basis, f"its 95% interval is {wording.interval(task.basis.best)}"
        test_set = "Without its copies, the" if task.leaves_out_many_copies else "The"
        margin = (
            f"{test_set} test set gives the best {MEASURES[task.measure]}"
            f"{' in scope' * task.is_in_scope} a margin of {basis.margin:.1f} points"
        )
        placed = place(verdict, task, "margin", "wider")
        if task.runs > 1:
            spread = f"With the spread of that system's {task.runs:.0f} runs, {interval}."
            sentences += [f"{margin}.", *placed, spread]
        else:
            sentences += [f"{margin}: {interval}.", *placed]
        if task.pairs > 1:
            told = int(task.pairs_told_apart) or "none"
            sentences.append(f"Of the {task.pairs:.0f} pairs of systems, it tells {told} apart.")
    if is_too_small := verdict.separation == "far apart":
        things = "documents or dialogues" if verdict.tasks[0].unit == "group" else "test examples"
        times = verdict.times_larger + 0.05  # this rounds it up
        sentences.append(
            f"A margin of {WIDE_MARGIN} takes about {times:.1f} times as many {things}."
        )
    short = _SEPARATION.get(verdict.separation, _CANNOT_SAY)
    return WordedAnswer("Can it tell systems apart?", short, " ".join(sentences), is_too_small)


def _leakage(verdict: Verdict, rows: Tables) -> WordedAnswer:
    first, answer = verdict.tasks[0], verdict.leakage
    sentences = [
        f"{first.copied.value:.1f}% of the {rows['corpora'].iloc[0]['test']:,} test "
        f"{nouns_for(rows).utterance}s have {_a_copy(rows)}.",
        *place(verdict, first, "copied", "more"),
    ]
    if changes := "; ".join(map(wording.score_change, answer.without_copies)):
        overall = ", rejection included" * any(task.is_in_scope for task in verdict.tasks)
        sentences.append(f"Without them{overall}, {changes}.")
    elif any(task.leaves_out_copies for task in verdict.tasks):
        sentences.append("The other answers leave those copies out.")
    if answer.repeats:
        sentences.append(
            f"{answer.repeats:.1f}% repeat an earlier one exactly. The folds keep such copies "
            "together, but a random split would not."
        )
    if share := answer.in_shared_groups:
        sentences.append(f"{share:.1f}% are from a document or dialogue that is partly there.")
    short = answer.grade.capitalize()
    if answer.grade != "no" and answer.is_only_through_dev:
        short += ", through dev"
    return WordedAnswer("Does training leak into test?", short, " ".join(sentences), first.is_leaky)


def _real_use(rows: Tables) -> list[WordedAnswer]:
    use = real_use(rows)
    return [WordedAnswer(traffic.QUESTION, *traffic.answer(use), use.is_a_concern)] if use else []


def _trust(verdict: Verdict, rows: Tables) -> WordedAnswer:
    answer, sentences = verdict.trust, []
    if verdict.unevenness.is_large:
        sentences.append("Much of the corpus is not labelled as the rest is.")
    if steps := list(map(str, answer.steps)):
        sentences.append(f"See step{'s' * (len(steps) > 1)} {joined(steps)} of the plan.")
    if found := [
        counted(answer.findings[kind], thing) + rest
        for kind, (thing, rest) in _FINDINGS.items()
        if kind in answer.findings
    ]:
        sentences.append(f"`slotgauge check` finds {joined(found)}.")
    for task, grade in zip(verdict.tasks, answer.by_task, strict=True):
        sentences += _agreement(verdict, task, grade, nouns_for(rows).counted_by(task))
    if "disputed" in answer.by_task:
        sentences.append(
            "Each is an error of the label, or of both systems: `slotgauge review open` shows the "
            "likeliest errors, and a random sample that measures how many there are."
        )
    short, is_a_concern = _TRUST.get(answer.grade, _CANNOT_SAY), answer.grade == "flawed"
    return WordedAnswer("Can the labels be trusted?", short, " ".join(sentences), is_a_concern)


def _agreement(verdict: Verdict, task: Task, grade: TrustGrade, labels: str) -> Iterator[str]:
    why_not = {
        "all copies": "they may have learnt the test set by heart",
        "unseen": "training lacks many of the labels",
        "too weak": "the committee is too weak, and its own errors would hide those of the labels",
        "no agreement": "that takes two systems that agree on something",
    }
    if grade in why_not:
        yield f"The systems cannot check the {labels}: {why_not[grade]}."
        return
    yield (
        f"Of the {task.basis.agreed:,} {labels} on which the two best systems agree, "
        f"{percentage(task.basis.disputed)} are labelled otherwise."
    )
    yield from place(verdict, task, "disputed", "more")
    if grade == "few agreed":
        yield "But they agree on too few to go by."
    if grade == "too wide":
        yield "That interval is too wide to go by."


def _first_step(verdict: Verdict, rows: Tables) -> tuple[str, str]:
    """The plan's steps are shown under this answer, and give its reason."""
    nothing = "No fault that the plan looks for was found."
    match verdict.first_step:
        case "the plan":
            return rows["plan"]["title"].iloc[0], ""
        case "add a system":
            how = "Give its output with `--predictions`, and audit again."
            return "Add a stronger system", f"{nothing} {how}"
        case "review":
            return "Review the likeliest errors", f"{nothing} Single labels may still be wrong."
        case "enlarge the test":
            return "Collect more test examples", nothing
        case "harden the test":
            how = "`slotgauge split --unseen-values` keeps the test's values out of training."
            how = how if verdict.tasks[0].is_on_spans else "Collect new test examples."
            return "Make the test harder", f"{nothing} {how}"
    return "Nothing stands out", nothing


def _a_copy(rows: Tables) -> str:
    size = rows["corpora"].iloc[0]
    if size["cross_validated"]:
        return "a near copy in training"
    splits = splits_with_copies(rows) or (["train", "dev"] if size["dev"] else ["train"])
    names = ("training" if split == "train" else split for split in splits)
    return f"a copy or a near copy in {' or '.join(names)}"
