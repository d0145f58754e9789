"""The plan, tested as a classifier: plant a cause in a real corpus, and see what comes first.

python benchmarks/advice.py [development]

The rules' thresholds were chosen on the development corpora. Trained outputs are
kept, so a change of a rule trains little again.
"""

import sys
from collections import Counter
from dataclasses import replace

import pandas as pd

from causes import CAUSES, plant
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.planning import MOST_STEPS, every_step
from slotgauge._model.tasks import tested
from slotgauge._scoring.comparison import Comparison
from slotgauge._stats.units import units_of
from small_audits import answers, measures_of, prepared, sample

DEVELOPMENT = "snips hwu64 mit-restaurant rasa wikigold facebook-en multidogo-fastfood atis", (1,)
REPORTED = (
    "massive mit-movie-eng facebook-es leyzer-pl multidogo-airline hinglish-top bc5cdr idner",
    (3, 4),
)
# A person supplies these labels or examples, so following the step gives the untouched corpus.
DONE_BY_HAND = ("few examples", "unseen label", "conflicts", "unlabelled stretch")


def audited(utterances):
    corpus = prepared(utterances)
    test, compared = tested(corpus), []
    for measure in measures_of(corpus):
        systems = {member: [output] for member, output in answers(corpus, measure).items()}
        compared.append(Comparison(test, systems, measure, units_of(test)))
    return Case(corpus, compared, {})


def names(step, cause, planted):
    return step.kind == cause and (not planted.labels or step.labels[0] in planted.labels)


def followed(step, planted, untouched):
    """Take every proposal unread. Only an intent's new name comes from the truth."""
    if step.kind in DONE_BY_HAND:
        return untouched
    proposals = {id(one.utterance): one.proposed for one in step.examples}
    changed = [new for u in planted.utterances if (new := proposals.get(id(u), u))]
    if step.kind not in ("twin intents", "mixed intent"):
        return changed
    pairs = Counter((u.intent, true.intent) for u, true in zip(changed, untouched, strict=True))
    meant = dict(pair for pair, _ in reversed(pairs.most_common()))
    return [replace(u, intent=meant[u.intent]) for u in changed]


def best_score(case, measure, untouched=None):
    """Return the score that the audit gives or, on the `untouched` labels, the true one."""
    [systems] = [one for one in case.compared if one.measure == measure]
    if untouched:
        rows = {u.words: row for row, u in enumerate(case.test)}
        order = [rows[u.words] for u in untouched.test]
        votes = {name: [output.part(order)] for name, output in systems.votes.items()}
        systems = Comparison(untouched.test, votes, measure, units_of(untouched.test))
    return max(row[measure] for row in systems.scores())


def effect(measure, before, after, untouched):
    """A cause in training costs true points, and one in the test set makes the score false."""
    true = [best_score(one, measure, untouched) for one in (before, after)]
    shown = [best_score(one, measure) for one in (before, after)]
    gain, truer = true[1] - true[0], abs(shown[0] - true[0]) - abs(shown[1] - true[1])
    return {"gain": gain, "truer": truer, "helped": float(gain + truer > 0)}


def is_costliest(case, planted):
    """The simplest advice: look at the label that the best system misses most."""
    if not planted.labels:
        return None
    shares = {
        label: missed / task.tested.total()
        for task in case.tasks
        for label, missed in task.missed.items()
        if label
    }
    return float(max(shares, key=shares.get, default=None) in planted.labels)


def trials(name, seed):
    utterances = sample(name, seed)
    untouched = audited(utterances)
    told = every_step(untouched)
    print(f"{name} {seed}, untouched:", "; ".join(one.title for one in told), flush=True)
    for cause in CAUSES:
        if not (planted := plant(cause, utterances, f"{name} {seed}")):
            continue
        case = audited(planted.utterances)
        plan = every_step(case)[:MOST_STEPS]
        step = next((one for one in plan if names(one, cause, planted)), None)
        row = {"corpus": name, "seed": seed, "cause": cause, "in_plan": bool(step)}
        row["first"] = bool(step) and step is plan[0]
        row["untouched_told"] = any(names(one, cause, planted) for one in told)
        row["of_any_label"] = any(one.kind == cause for one in told)
        row["costliest"] = is_costliest(case, planted)
        row["said"] = plan[0].title if plan else ""
        if step:
            after = audited(followed(step, planted, utterances))
            row |= effect(step.measure, case, after, untouched)
        if step and step.kind == "few examples":
            row["foreseen"] = step.points
        yield row


def summary(rows):
    shares = ["first", "in_plan", "costliest", "untouched_told", "of_any_label", "helped"]
    medians = rows[["gain", "truer"]].median()
    return pd.Series({"trials": len(rows), **100 * rows[shares].astype(float).mean(), **medians})


def report(rows):
    print(rows.loc[~rows["first"], ["corpus", "seed", "cause", "in_plan", "said"]].to_string())
    for key in ("corpus", "cause"):
        print(rows.groupby(key, sort=False).apply(summary).round(1).to_string(), end="\n\n")
    print(summary(rows).round(1).to_string())
    print(f"Always the commonest cause: {100 * rows['cause'].value_counts(True).max():.1f}")
    gains = rows.dropna(subset="foreseen").assign(none=0)
    errors = gains[["none", "foreseen"]].sub(gains["gain"], axis="index")
    print("Errors in the gain from more examples:", errors.agg(["count", "mean"]), sep="\n")
    print(errors.abs().mean())


if __name__ == "__main__":
    corpora, seeds = DEVELOPMENT if sys.argv[1:] == ["development"] else REPORTED
    report(pd.DataFrame(row for n in seeds for name in corpora.split() for row in trials(name, n)))
