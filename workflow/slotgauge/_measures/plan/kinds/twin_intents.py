"""Two intents whose examples cannot be told apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.intent_texts import IntentTexts
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.step import LEAST_POINTS, Example, Step

KIND = "twin intents"
FEWEST_TEXTS, FEWEST_CONFUSIONS = 10, 3
LEAST_CONFUSED = 0.4  # confusions either way, for each test utterance of the smaller intent
MOST_TOLD_APART = 0.68  # as the area under the ROC curve, where chance has 0.5


def steps(case: Case) -> Iterator[Step]:
    if not (task := case.on_intents):
        return
    texts = case.intent_texts
    sizes = {intent: len(sample) for intent, sample in texts.samples.items()}
    pairs = Counter(tuple(sorted([str(one.right), str(one.said)])) for one in task.unexplained)
    for pair, confusions in pairs.most_common():
        fewest = max(FEWEST_CONFUSIONS, LEAST_CONFUSED * min(task.tested[one] for one in pair))
        if confusions < fewest or min(sizes.get(one, 0) for one in pair) < FEWEST_TEXTS:
            continue
        smaller, larger = sorted(pair, key=lambda intent: len(texts.utterances[intent]))
        if (told_apart := _told_apart(texts, smaller, larger)) <= MOST_TOLD_APART:
            step = _step(task, texts, smaller, larger, confusions, told_apart)
            if (step.points or 0) >= LEAST_POINTS:
                yield step


def _told_apart(texts: IntentTexts, one: str, other: str) -> float:
    """Cross-validate a classifier that has only these two to learn, from every split."""
    # These take a second to import, and most corpora have no such pair.
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    ours, theirs = texts.samples[one], texts.samples[other]
    labels = [True] * len(ours) + [False] * len(theirs)
    scores = cross_val_predict(
        LogisticRegression(C=10, class_weight="balanced"),
        texts.vectors([*ours, *theirs]),
        labels,
        cv=StratifiedKFold(shuffle=True, random_state=0),
        method="decision_function",
    )
    return float(roc_auc_score(labels, scores))


def _step(
    task: Mistakes, texts: IntentTexts, smaller: str, larger: str, confusions: int, told: float
) -> Step:
    name = texts.utterances[larger][0].intent
    return Step(
        KIND,
        f"Merge {smaller} into {larger}",
        f"The best system takes one for the other in {confusions:,} of their "
        f"{task.tested[smaller] + task.tested[larger]:,} test examples. A classifier for these two "
        f"alone sorts an example of each rightly {told:.0%} of the time, where a coin gets 50%.",
        "Give them one name. If they do differ, write down how, and relabel both by that rule.",
        [Example(u, replace(u, intent=name)) for u in texts.utterances[smaller]],
        [smaller, larger],
        task.measure,
        task.explain(lambda mistake: {mistake.right, mistake.said} == {smaller, larger}),
    )
