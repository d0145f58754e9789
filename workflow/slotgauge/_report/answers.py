"""The verdict's opening sentence and its five answers, by the rules that docs/verdict.md gives."""

from typing import NamedTuple

import pandas as pd

from slotgauge._checks.leaks import GROUP
from slotgauge._measures.committee_strength import LEAST_SCORES
from slotgauge._measures.words.advice import ABSENT
from slotgauge._report.next_steps import remedy_for, without_copies
from slotgauge._report.wording import (
    MEASURES,
    Tables,
    best_of,
    counted,
    headlines,
    labels_in,
    listed,
    nouns_for,
    percentage,
    systems_in,
)
from slotgauge._results.atlas import PREFIXES, figures_of_others

NEARLY_SOLVED = 95  # the best score
MUCH_OPEN = 15
NARROW_MARGIN, WIDE_MARGIN = 1.0, 2.5
SOME_COPIED, MUCH_COPIED = 1, 10
MUCH_DISPUTED = 5
FAR_TOO_DISPUTED = 10  # an interval that reaches this is no ground for trust
LEAST_AGREED = 0.6  # of the test set's labels; a weak second system agrees only on the easy ones
FEWEST_IN_THE_ATLAS = 10  # for a place among them to mean anything

WORTH_USING, WITH_CARE = "Worth using", "Worth using with care"
SOLVED, UNJUDGED = "Nearly solved", "Too hard for this committee to judge"


class Answer(NamedTuple):
    """`short` is the answer in a word or two, and `reason` gives its figure."""

    question: str
    short: str
    reason: str
    is_a_concern: bool = False


class Judge:
    def __init__(self, name: str, rows: Tables) -> None:
        self._name, self._rows = name, rows
        self._figures, *self._other_figures = headlines(rows)
        figures, self._nouns = self._figures, nouns_for(rows)
        self._on_spans = figures["measure"] == "f1"
        self._labels, self._size = labels_in(rows), rows["corpora"].iloc[0]
        self._score = MEASURES[figures["measure"]]
        self._is_solved = figures["best"] >= NEARLY_SOLVED
        self._is_too_weak = figures["best"] < LEAST_SCORES[figures["measure"]]
        self._is_too_small = figures["margin"] > WIDE_MARGIN
        self._is_leaky = figures["copied"] >= MUCH_COPIED
        self._is_disputed = figures["disputed"] >= MUCH_DISPUTED and not self._is_too_weak

    def worth(self) -> str:
        if self._is_too_weak or self._is_solved:
            return UNJUDGED if self._is_too_weak else SOLVED
        return WITH_CARE if self.flaws() else WORTH_USING

    def opening(self) -> str:
        name, figures, flaws = self._name, self._figures, self.flaws()
        best = f"the best system has an {self._score} of {figures['best']:.1f}"
        but, also = (f", but {flaws}", f". Also, {flaws}") if flaws else ("", "")
        return {
            WORTH_USING: f"{name} is worth using as a benchmark: {best}, so there is room to "
            "improve, and its test set can show it.",
            WITH_CARE: f"{name} is worth using with care: there is room to improve{but}.",
            SOLVED: f"{name} is nearly solved, and can show little more progress: {best}{also}.",
            UNJUDGED: f"{name} is too hard for this committee to judge: {best}{also}.",
        }[self.worth()]

    def answers(self) -> list[Answer]:
        return [self._room(), self._separation(), self._leaks(), self._trust(), self._first_step()]

    def flaws(self) -> str:
        copied = f"{self._figures['copied']:.0f}% of its test set has {self._a_copy()}"
        flaws = (
            (self._is_leaky, copied),
            (self._is_too_small, "its test set is too small to rank close systems"),
        )
        return ", and ".join(flaw for is_there, flaw in flaws if is_there)

    def _a_copy(self) -> str:
        if self._size["cross_validated"]:
            return "a near copy in another fold"
        return f"a copy or a near copy in training{' or dev' if self._size['dev'] else ''}"

    def _room(self) -> Answer:
        figures = self._figures
        reason = (
            f"Of the {figures['labels']:,} {self._labels} in the test set, "
            f"{percentage(figures, 'open')} are missed by every system."
            f"{self._place('open', 'more')} The best {self._score} is {figures['best']:.1f}, by "
            f"{figures['model']}."
        )
        short = "Yes, much" if figures["open"] >= MUCH_OPEN else "Yes, some"
        if self._is_too_weak:
            short = "Probably"
            reason += " That is so low that a stronger system may well find most of them."
        for other in self._other_figures:
            reason += f" The best {MEASURES[other['measure']]} is {other['best']:.1f}."
        question = "Is there room to improve?"
        return Answer(question, "Little" if self._is_solved else short, reason, self._is_solved)

    def _separation(self) -> Answer:
        figures, margin = self._figures, self._figures["margin"]
        short = "Yes, even close ones" if margin <= NARROW_MARGIN else "Yes, unless they are close"
        if self._is_too_small:
            short = "Only if they are far apart"
        interval = f"95% interval is {figures['best_low']:.1f} to {figures['best_high']:.1f}"
        reason = f"The test set gives the best {self._score} a margin of {margin:.1f} points"
        place = self._place("margin", "wider")
        if (runs := best_of(systems_in(self._rows), figures["measure"])["runs"]) > 1:
            reason += f".{place} With the spread of that system's {runs} runs, its {interval}."
        else:
            reason += f": its {interval}.{place}"
        pairs = self._rows["comparisons" if self._on_spans else "intent_comparisons"]
        if len(pairs) > 1:
            told = pairs["significant"].astype(bool).sum()
            reason += f" Of the {len(pairs)} pairs of systems here, it tells {told} apart."
        return Answer("Can it tell systems apart?", short, reason, self._is_too_small)

    def _leaks(self) -> Answer:
        figures, size, leaks = self._figures, self._size, self._rows["leaks"]
        place = "" if size["cross_validated"] else self._place("copied", "more")
        reason = (
            f"{figures['copied']:.1f}% of the {size['test']:,} test {self._nouns.utterance}s have "
            f"{self._a_copy()}.{place}"
        )
        change = without_copies(self._rows, figures["measure"])
        if figures["copied"] >= SOME_COPIED and change:
            reason += f" Without them, {change}."
        repeats = 100 * size["test_repeats"] / size["test"] if size["cross_validated"] else 0
        if repeats:
            reason += (
                f" {repeats:.1f}% repeat an earlier one exactly. The folds keep such copies "
                "together, but a random split would not."
            )
        shared = leaks.query("split == 'test' and kind == @GROUP", local_dict={"GROUP": GROUP})
        if in_groups := 100 * shared["utterance"].nunique() / size["test"]:
            reason += f" {in_groups:.1f}% are from a document or dialogue that is partly there."
        short = "A little" if max(figures["copied"], in_groups, repeats) >= SOME_COPIED else "No"
        question = "Does training leak into test?"
        return Answer(question, "Yes" if self._is_leaky else short, reason, self._is_leaky)

    def _trust(self) -> Answer:
        question, figures = "Can the labels be trusted?", self._figures
        if self._is_too_weak:
            reason = "The committee is too weak: its own errors would hide those of the labels."
            return Answer(question, "Cannot say", reason)
        if pd.isna(figures["disputed"]):
            return Answer(question, "Cannot say", "That takes two systems that agree on something.")
        reason = (
            f"Of the {figures['agreed']:,} {self._labels} on which the two best systems agree, "
            f"{percentage(figures, 'disputed')} are labelled otherwise."
            f"{self._place('disputed', 'more')} Each is an error of the label, or of both systems."
        )
        if self._is_disputed:
            return Answer(question, "It takes a review to know", reason)
        if figures["agreed"] < LEAST_AGREED * figures["labels"]:
            return Answer(question, "Cannot say", f"{reason} But they agree on too few to go by.")
        if figures["disputed_high"] >= FAR_TOO_DISPUTED:
            return Answer(question, "Cannot say", f"{reason} That interval is too wide to go by.")
        return Answer(question, "Probably", reason)

    def _first_step(self) -> Answer:
        return Answer("What should be done first?", *self._most_pressing())

    def _most_pressing(self) -> tuple[str, str]:
        advice = self._rows["advice"]
        advice = advice[advice["kind"] == ("slot" if self._on_spans else "intent")]
        absent = advice.loc[advice["remedy"].eq(ABSENT) & advice["test_examples"].gt(0), "name"]
        if self._is_leaky:
            return "Split it again", "`slotgauge split` makes splits that share no copies."
        if self._is_too_weak:
            return "Add a stronger system", "Give its output with `--predictions`, and audit again."
        if self._is_disputed:
            return "Review the labels", (
                "`slotgauge review export` lists the likeliest errors. With `--sample 200`, it "
                "draws a sample that measures how many there are."
            )
        if self._is_too_small:
            times = (self._figures["margin"] / WIDE_MARGIN) ** 2
            return "Collect more test examples", (
                f"A margin of {WIDE_MARGIN} points takes about {times + 0.05:.1f} times as many."
            )
        if self._is_solved:
            how = "`slotgauge split --unseen-values` keeps the test's values out of training."
            return "Make the test harder", how if self._on_spans else "Collect new test examples."
        if len(absent):
            return "Add training examples", f"Training has none of {listed(absent.tolist())}."
        return "Work on the commonest error", self._costliest_error(advice)

    def _costliest_error(self, advice: pd.DataFrame) -> str:
        if self._on_spans:
            slots = self._rows["slots"]
            worst = best_of(slots[slots["model"] == self._figures["model"]], "at_stake")
            if not worst["train_spans"] + worst["test_spans"]:
                return (
                    f"The best system gives the label {worst['slot']}, which neither training nor "
                    f"the test set has. That costs it {worst['at_stake']:.1f} points."
                )
        worst = best_of(advice, "at_stake")
        return (
            f"Errors on {worst['name']} cost the best system {worst['at_stake']:.1f} points. "
            f"Training has {counted(worst['train_examples'], 'example')} of it, and it needs "
            f"{remedy_for(worst)}."
        )

    def _place(self, figure: str, comparative: str) -> str:
        """Return a sentence that starts with a space. Only like committees are compared."""
        prefix = "" if figure == "copied" else PREFIXES.get(self._figures["committee"])
        others = [] if prefix is None else figures_of_others(prefix + figure, self._name)
        if len(others) < FEWEST_IN_THE_ATLAS:
            return ""
        lower = sum(other < round(self._figures[figure], 2) for other in others)
        if not lower:
            return f" Of {len(others)} corpora in the atlas, none has a lower figure."
        return f" That is {comparative} than in {lower} of {len(others)} corpora in the atlas."
