"""A sampled review: drawing it, and what its decisions say of the whole test set."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import value_sha256
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput, Systems
from slotgauge._model.tasks import tested, tested_indices
from slotgauge._review.claims import claims_by_utterance
from slotgauge._review.entries import Decision
from slotgauge._review.marks import checksum_of_test_set
from slotgauge._review.questions import RIGHT, WRONG, Draw, Question, Target
from slotgauge._review.replay import Step, replay_on, with_corrections
from slotgauge._review.sheets.reading import at_row
from slotgauge._scoring.matcher import AS_RECOGNISED, Matcher, Rules
from slotgauge._scoring.scores import counts_by_utterance, total
from slotgauge._stats.noise import Corrected, Sample, corrected_f1, share_wrong
from slotgauge._stats.resampling import Counts
from slotgauge._stats.sampling import draw, stratum_of_each_turn, stratum_sizes
from slotgauge._suspects.judged import by_the_committee

_FEWEST_DECISIONS = 20


def suspicion_of_each(population: int, suspects: Sequence[pd.DataFrame]) -> np.ndarray:
    """Return the sum of the scores of each test utterance's suspects."""
    sums = np.zeros(population)
    for table in map(by_the_committee, suspects):
        of_test = table[table["split"] == "test"]
        np.add.at(sums, of_test["utterance"].to_numpy(int), of_test["score"].to_numpy(float))
    return sums


def sampled(
    corpus: Corpus, suspects: Sequence[pd.DataFrame], size: int, seed: int
) -> list[Question]:
    """No proposal is shown, since it would lead the reviewer."""
    indices = tested_indices(corpus)
    drawn = draw(suspicion_of_each(len(indices), suspects), size, np.random.default_rng(seed))
    questions, name = [], checksum_of_test_set(corpus) + value_sha256(list(map(int, drawn)))[:4]
    for turn, number in enumerate(drawn, start=1):
        length = len(corpus.utterances[indices[number]].words)
        target = Target(indices[number], 0, length, Draw(turn, len(drawn), name))
        questions.append(Question(target, now="", rank=turn))
    return questions


def latest(corpus: Corpus, decisions: Sequence[Decision]) -> list[Decision]:
    """Return the decisions on the sample of this test set that was last worked on."""
    test_set = checksum_of_test_set(corpus)
    draws = [(one, one.question.draw) for one in decisions if one.question.draw]
    names = [its.sample for _, its in draws if its.sample.startswith(test_set)]
    return list({its.turn: one for one, its in draws if [its.sample] == names[-1:]}.values())


def estimate(
    corpus: Corpus,
    decisions: Sequence[Decision],
    systems: Systems,
    rules: Rules = AS_RECOGNISED,
) -> dict[str, Any]:
    """docs/review.md explains the keys that are returned.

    Rows after the last decision are as if never drawn. A row that was skipped may be a hard one,
    so the interval allows for all such rows to be wrong, and for all to be right.
    """
    if not decisions:
        raise SlotgaugeError(
            "No sample of this test set has been decided. Draw one with `review export --sample`."
        )
    by_turn, population = _by_turn(corpus, decisions), len(tested(corpus))
    source = decisions[0].row.name if decisions[0].row else "The sample"
    reached, size = max(by_turn), _draw_of(decisions[0]).size
    strata = stratum_of_each_turn(population, reached)
    if len(strata) < reached:
        raise _refusal(by_turn[reached], "its key has been changed.")
    sample = Sample(strata, stratum_sizes(population))
    is_decided = np.isin(np.arange(1, reached + 1), list(by_turn))
    of_decided = Sample(strata[is_decided], sample.sizes)
    if not is_decided.all() and all(one.choice != RIGHT for one in decisions):
        raise SlotgaugeError(
            f"{source}: only wrong rows are marked, and an empty row is not taken to "
            "be right. Write right in each that is."
        )
    if len(by_turn) < min(_FEWEST_DECISIONS, population) or not of_decided.has_every_stratum:
        raise SlotgaugeError(
            f"{source}: its {len(by_turn)} decisions are too few for an estimate, or "
            f"too uneven. Mark each row of `rank` 1 to {_FEWEST_DECISIONS} right or wrong."
        )
    in_turn = [by_turn[turn] for turn in sorted(by_turn)]
    test = tested_indices(corpus)
    indices = [test[one.utterance.number] for one in in_turn]
    corrected = {
        index: replay_on(corpus.utterances[index], [Step(one, *claims_by_utterance(one)[0])])[0]
        for index, one in zip(indices, in_turn, strict=True)
    }
    fixed = with_corrections(corpus, corrected)
    is_wrong = np.zeros(reached, bool)
    is_wrong[is_decided] = [one.choice == WRONG or one.changes_labels for one in in_turn]
    found = {
        "wrong": share_wrong(of_decided, is_wrong[is_decided]).value,
        "wrong_low": share_wrong(sample, is_wrong).low,
        "wrong_high": share_wrong(sample, is_wrong | ~is_decided).high,
        "utterances": population,
        "drawn": size,
        "decided": len(by_turn),
        "skipped": reached - len(by_turn),
        "found_wrong": int(is_wrong.sum()),
        "uncorrected": sum(one.lacks_a_correction for one in in_turn),
    }
    if found["skipped"] or found["uncorrected"] or not systems:
        return found
    return found | _effects(corpus, fixed, indices, sample, systems, rules)


def _draw_of(decision: Decision) -> Draw:
    if decision.question.draw is None:
        problem = "it is a suspect, and suspects are no fair sample. Export a sheet with --sample."
        raise _refusal(decision, problem)
    return decision.question.draw


def _by_turn(corpus: Corpus, decisions: Sequence[Decision]) -> dict[int, Decision]:
    by_turn, by_number = dict[int, Decision](), dict[int, Decision]()
    test_set, population = checksum_of_test_set(corpus), len(tested(corpus))
    for one in decisions:
        turn, size, sample = _draw_of(one)
        if not sample.startswith(test_set) or not 0 <= one.utterance.number < population:
            problem = "the test set has changed since this sample was drawn. Draw a new one."
            raise _refusal(one, problem)
        others = by_turn.setdefault(turn, one), by_number.setdefault(one.utterance.number, one)
        is_alike = (size, sample) == _draw_of(decisions[0])[1:] and 0 < turn <= size
        if any(other is not one for other in others) or not is_alike:
            problem = "it repeats a row, or is from another sample. Give one sample, each row once."
            raise _refusal(one, problem)
    return by_turn


def _refusal(decision: Decision, problem: str) -> SlotgaugeError:
    if decision.row:
        return SlotgaugeError(at_row(decision.row.name, decision.row.number, problem))
    return SlotgaugeError(f"{decision.utterance.file}:{decision.utterance.line}: {problem}")


def _effects(
    corpus: Corpus,
    fixed: Corpus,
    indices: Sequence[int],
    sample: Sample,
    systems: Systems,
    rules: Rules,
) -> dict[str, Any]:
    """Today's counts are known for the whole test set, so only their changes are estimated."""
    test, rows = tested(corpus), np.searchsorted(tested_indices(corpus), indices).tolist()
    before, after = ([one.utterances[index] for index in indices] for one in (corpus, fixed))
    is_wrong = np.array(
        [set(one.spans) != set(other.spans) for one, other in zip(before, after, strict=True)]
    )

    now, once_fixed = (Matcher(tested(one), systems, rules) for one in (corpus, fixed))

    def counts(matcher: Matcher, run: SystemOutput) -> Counts:
        return counts_by_utterance(matcher.reference, matcher.matched(run).output)

    def mean_f1(runs: Sequence[SystemOutput]) -> Corrected:
        each = []
        for run in runs:
            todays = counts(now, run)
            changes = (counts(once_fixed, run) - todays)[rows]
            each.append(corrected_f1(todays.sum(axis=0), changes, sample))
        return Corrected(*(np.mean(field, axis=0) for field in zip(*each, strict=True)))

    today = {s: mean(total(counts(now, run)).f1 for run in runs) for s, runs in systems.items()}
    later = {s: mean_f1(systems[s]) for s in sorted(today, key=lambda system: -today[system])}
    leads = {
        (one, other): later[one].minus(later[other]).interval(sample, is_wrong, least=-100)
        for one, other in pairwise(later)
    }
    # F1 is symmetric, so today's labels may play the system and the corrected ones the reference.
    perfect = mean_f1([SystemOutput.of_labels(test)])
    return perfect.interval(sample, is_wrong).columns("perfect_f1") | {
        "systems": [
            {"model": system, "f1": today[system]}
            | figure.interval(sample, is_wrong).columns("corrected_f1")
            for system, figure in later.items()
        ],
        "leads": [
            {"model": one, "other": other, **lead.columns("gap")}
            for (one, other), lead in leads.items()
        ],
        "order_survives": all(lead.value >= 0 for lead in leads.values()),
    }
