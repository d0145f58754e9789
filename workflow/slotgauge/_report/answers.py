"""The words of the verdict's opening sentence and of its five answers."""

from typing import NamedTuple

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.answers import AtlasPlace
from slotgauge._measures.verdict.figures import WIDE_MARGIN, Headline
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._measures.verdict.next_steps import CostlyLabel, Step
from slotgauge._report import wording
from slotgauge._report.wording import MEASURES, counted, listed, nouns_for, percentage

WORTH = {
    "worth using": "Worth using",
    "with care": "Worth using with care",
    "solved": "Nearly solved",
    "too hard": "Too hard for this committee to judge",
}
_ROOM = {"little": "Little", "probably": "Probably", "much": "Yes, much", "some": "Yes, some"}
_SEPARATION = {
    "far apart": "Only if they are far apart",
    "not close": "Yes, unless they are close",
    "close": "Yes, even close ones",
}


class WordedAnswer(NamedTuple):
    """`short` is the answer in a word or two, and `reason` gives its figure."""

    question: str
    short: str
    reason: str
    is_a_concern: bool = False


def opening(name: str, verdict: Verdict, rows: Tables) -> str:
    headline, its_flaws = verdict.headline, flaws(verdict, rows)
    best = f"the best system has an {MEASURES[headline.measure]} of {headline.best.value:.1f}"
    also = its_flaws and f". Also, {its_flaws}"
    return {
        "worth using": f"{name} is worth using as a benchmark: {best}, so there is room to "
        "improve, and its test set can show it.",
        "with care": f"{name} is worth using with care: there is room to improve, but {its_flaws}.",
        "solved": f"{name} is nearly solved, and can show little more progress: {best}{also}.",
        "too hard": f"{name} is too hard for this committee to judge: {best}{also}.",
    }[verdict.worth]


def flaws(verdict: Verdict, rows: Tables) -> str:
    headline = verdict.headline
    phrases = (
        (headline.is_leaky, f"{headline.copied.value:.0f}% of its test set has {_a_copy(rows)}"),
        (headline.is_too_small, "its test set is too small to rank close systems"),
    )
    return ", and ".join(phrase for applies, phrase in phrases if applies)


def answers(verdict: Verdict, rows: Tables) -> list[WordedAnswer]:
    labels = nouns_for(rows).counted_by(verdict.headline)
    step = _step(verdict.first_step, verdict.headline)
    return [
        _room(verdict, labels),
        _separation(verdict),
        _leakage(verdict, rows),
        WordedAnswer("Can the labels be trusted?", *_trust(verdict, labels)),
        WordedAnswer("What should be done first?", *step),
    ]


def _room(verdict: Verdict, labels: str) -> WordedAnswer:
    headline, (grade, place) = verdict.headline, verdict.room
    reason = (
        f"Of the {headline.labels:,} {labels} in the test set, {percentage(headline.open)} are "
        f"missed by every system.{_place(place, 'more')} The best {MEASURES[headline.measure]} is "
        f"{headline.best.value:.1f}, by {headline.model}."
    )
    if grade == "probably":
        reason += " That is so low that a stronger system may well find most of them."
    for other in verdict.others:
        reason += f" The best {MEASURES[other.measure]} is {other.best.value:.1f}."
    return WordedAnswer("Is there room to improve?", _ROOM[grade], reason, headline.is_solved)


def _separation(verdict: Verdict) -> WordedAnswer:
    headline, answer = verdict.headline, verdict.separation
    interval = f"its 95% interval is {wording.interval(headline.best)}"
    place, score = _place(answer.place, "wider"), MEASURES[headline.measure]
    reason = f"The test set gives the best {score} a margin of {headline.margin:.1f} points"
    if answer.runs > 1:
        reason += f".{place} With the spread of that system's {answer.runs} runs, {interval}."
    else:
        reason += f": {interval}.{place}"
    if answer.pairs > 1:
        told = answer.pairs_told_apart
        reason += f" Of the {answer.pairs} pairs of systems here, it tells {told} apart."
    short = _SEPARATION[answer.grade]
    return WordedAnswer("Can it tell systems apart?", short, reason, headline.is_too_small)


def _leakage(verdict: Verdict, rows: Tables) -> WordedAnswer:
    headline, answer = verdict.headline, verdict.leakage
    reason = (
        f"{headline.copied.value:.1f}% of the {rows['corpora'].iloc[0]['test']:,} test "
        f"{nouns_for(rows).utterance}s have {_a_copy(rows)}.{_place(answer.place, 'more')}"
    )
    if answer.without_copies:
        reason += f" Without them, {wording.score_change(answer.without_copies)}."
    if answer.repeats:
        reason += (
            f" {answer.repeats:.1f}% repeat an earlier one exactly. The folds keep such copies "
            "together, but a random split would not."
        )
    if share := answer.in_shared_groups:
        reason += f" {share:.1f}% are from a document or dialogue that is partly there."
    short = answer.grade.capitalize()
    return WordedAnswer("Does training leak into test?", short, reason, headline.is_leaky)


def _trust(verdict: Verdict, labels: str) -> tuple[str, str]:
    headline, (grade, place) = verdict.headline, verdict.trust
    reason = (
        f"Of the {headline.agreed:,} {labels} on which the two best systems agree, "
        f"{percentage(headline.disputed)} are labelled otherwise.{_place(place, 'more')} "
        "Each is an error of the label, or of both systems."
    )
    too_weak = "The committee is too weak: its own errors would hide those of the labels."
    uneven = "Much of the corpus is not labelled as the rest is. The warnings say where."
    return {
        "uneven": ("It takes a review to know", uneven),
        "too weak": ("Cannot say", too_weak),
        "no agreement": ("Cannot say", "That takes two systems that agree on something."),
        "disputed": ("It takes a review to know", reason),
        "few agreed": ("Cannot say", f"{reason} But they agree on too few to go by."),
        "too wide": ("Cannot say", f"{reason} That interval is too wide to go by."),
        "probably": ("Probably", reason),
    }[grade]


def _step(step: Step, headline: Headline) -> tuple[str, str]:
    match step:
        case Step("split again"):
            return "Split it again", "`slotgauge split` makes splits that share no copies."
        case Step("vary the examples"):
            return "Collect more varied examples", (
                "So many are near copies of each other that no folds can keep them apart."
            )
        case Step("add a system"):
            return "Add a stronger system", "Give its output with `--predictions`, and audit again."
        case Step("review"):
            return "Review the labels", (
                "`slotgauge review export` lists the likeliest errors. With `--sample 200`, it "
                "draws a sample that measures how many there are."
            )
        case Step("enlarge the test", times=times):  # adding 0.05 rounds it up
            of_groups = " documents or dialogues" if headline.unit == "group" else ""
            return "Collect more test examples", (
                f"A margin of {WIDE_MARGIN} points takes about {times + 0.05:.1f} times as many"
                f"{of_groups}."
            )
        case Step("harden the test"):
            how = "`slotgauge split --unseen-values` keeps the test's values out of training."
            return (
                "Make the test harder",
                how if headline.is_on_spans else "Collect new test examples.",
            )
        case Step("add examples", absent=absent):
            return "Add training examples", f"Training has none of {listed(absent)}."
        case Step("drop a label", label=CostlyLabel() as label):
            return "Work on the commonest error", (
                f"The best system gives the label {label.name}, which neither training nor the "
                f"test set has. That costs it {label.at_stake:.1f} points."
            )
        case Step("mend an error", label=CostlyLabel() as label):
            return "Work on the commonest error", (
                f"Errors on {label.name} cost the best system {label.at_stake:.1f} points. "
                f"Training has {counted(label.train_examples, 'example')} of it, and it needs "
                f"{wording.remedy_for(label)}."
            )
    raise ValueError(f"{step} has no wording")


def _a_copy(rows: Tables) -> str:
    size = rows["corpora"].iloc[0]
    if size["cross_validated"]:
        return "a near copy in training"
    return f"a copy or a near copy in training{' or dev' if size['dev'] else ''}"


def _place(place: AtlasPlace | None, comparative: str) -> str:
    """Return a sentence that starts with a space, or nothing."""
    if place is None:
        return ""
    if not place.lower:
        return f" Of {place.corpora} corpora in the atlas, none has a lower figure."
    return f" That is {comparative} than in {place.lower} of {place.corpora} corpora in the atlas."
