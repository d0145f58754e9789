"""The words of the verdict's advice: the slots and intents to work on, more data, and leaks."""

from collections.abc import Iterator, Mapping

from slotgauge._checks.leaks import EXACT, GROUP, NEAR, PATTERN
from slotgauge._measures.verdict.figures import Tables
from slotgauge._measures.verdict.findings import Findings
from slotgauge._measures.verdict.next_steps import Advice
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._report.wording import MEASURES, counted, listed, nouns_for, remedy_for, score_change

_LEAKS = {
    EXACT: "an exact copy",
    NEAR: "a near copy",
    PATTERN: "the same words around other values",
    GROUP: "a group of the same name",
}


def advice(rows: Tables, advice_by_kind: Mapping[str, Advice]) -> Iterator[str]:
    for kind, (model, absent, scarce, costliest) in advice_by_kind.items():
        thing, score = (nouns_for(rows).slot_name, "F1") if kind == "slot" else (kind, "accuracy")
        if absent:
            yield (
                f"Training has no example of {counted(len(absent), f'test {thing}')}, which no "
                f"trained system can get right: {listed(absent)}."
            )
        if each := [
            f"{label.name} ({label.at_stake:.1f} points, {label.train_examples:,} in training) "
            f"needs {remedy_for(label)}"
            for label in costliest
        ]:
            yield f"The {thing}s that cost {model} most {score}: {'; '.join(each)}."
        if scarce:
            some = counted(len(scarce), thing)
            yield f"Training has under {FEW_EXAMPLES} examples of {some}: {listed(scarce)}."


def more_data(findings: Findings) -> Iterator[str]:
    for measure, model, gain, would_help in findings.more_data:
        if gain is None:
            yield "The training split is too small for a learning curve."
            return
        yield (
            f"The second half of the training data changed the {MEASURES[measure]} of {model} by "
            f"{gain.value:+.1f} (95% interval {gain.low:+.1f} to {gain.high:+.1f}), so more data "
            f"{'would probably' if would_help else 'may not'} help."
        )


def leaks(rows: Tables, findings: Findings) -> Iterator[str]:
    size = rows["corpora"].iloc[0]
    tested = counted(size["test"], f"test {nouns_for(rows).utterance}")
    for split, counts, flatters_systems in findings.leaks:
        where = "the other folds" if size["cross_validated"] else f"the {split} split"
        kinds = [f"{name} for {counts[kind]:,}" for kind, name in _LEAKS.items() if kind in counts]
        sentence = f"Of {tested}, there is in {where} {', '.join(kinds)}."
        if flatters_systems:
            share = counts[EXACT] / size["test"]
            sentence += f" So {share:.0%} are also in training, which flatters systems."
        yield sentence
    if changes := "; ".join(map(score_change, findings.without_copies)):
        yield f"Without the copies, {changes}. leaks.tsv lists them."
