"""Finding label errors: slotgauge against cleanlab on the same probabilities, and two baselines.

python benchmarks/label_errors.py [real] [planted]
"""

import sys
from collections import Counter

import numpy as np
import pandas as pd
from cleanlab.token_classification.rank import get_label_quality_scores
from sklearn.metrics import average_precision_score

import slotgauge
from corpora import RESULTS, load
from corrected import PAIRS, WITHOUT_I2, audited
from planting import plant
from slotgauge._model.tasks import audit_jobs, tested
from slotgauge._report.markup import markdown
from slotgauge._workflow.stages.stored_outputs import load_by_member

PLANTED = ("massive", "mit-restaurant", "wnut17", "m2m")
SEEDS, TOP = (1, 2, 3), 50


def prediction_files(results):
    """Return each member's newest file for each job."""
    return {
        model: {
            job: max(results.folder.glob(f"work/*/{model}/seed*/{job}.*.npz"), key=_written)
            for job in audit_jobs(results.corpus())
        }
        for model in results.table("tagging").model
    }


def _written(file):
    return file.stat().st_mtime


def cleanlab_scores(test, members):
    """Score each sentence, high for suspect, by cleanlab's defaults on the members' mean."""
    tags = [tag for utterance in test for tag in utterance.tags]
    labels = sorted({*tags, *(label for member in members for label in member.labels)})
    mean = np.zeros((len(tags), len(labels)))
    for member in members:
        mean[:, [labels.index(label) for label in member.labels]] += member.table
    ends = np.cumsum([len(utterance.words) for utterance in test])[:-1]
    given = [part.tolist() for part in np.split(np.searchsorted(labels, tags), ends)]
    return -get_label_quality_scores(given, np.split(mean / mean.sum(1, keepdims=True), ends))[0]


def trigram_scores(corpus):
    """With no tagger: how often the same three words have another tag in the middle elsewhere."""

    def trigrams(utterance):
        words = ["", *(word.casefold() for word in utterance.words), ""]
        return list(
            zip(zip(words, words[1:], words[2:], strict=False), utterance.tags, strict=True)
        )

    tagged = Counter(pair for utterance in corpus.utterances for pair in trigrams(utterance))
    uses = Counter(trigram for trigram, _ in tagged.elements())
    return [
        max((uses[trigram] - tagged[trigram, tag]) / uses[trigram] for trigram, tag in trigrams(u))
        for u in tested(corpus)
    ]


def judged(utterance, corrected, start, end, tags):
    """Return whether a suspect's words were corrected, and whether just as it proposes."""
    is_real = utterance.tags[start:end] != corrected.tags[start:end]
    ends_there = not "".join(corrected.tags[end : end + 1]).startswith("I-")
    return is_real, is_real and ends_there and corrected.tags[start:end] == list(tags)


def compare(results, corrected):
    corpus, suspects = results.corpus(), results.suspects()
    test, f1 = tested(corpus), results.table("tagging").set_index("model").f1
    is_wrong = [a.spans != b.spans for a, b in zip(corrected, test, strict=True)]
    outputs = load_by_member(prediction_files(results), corpus, audit_jobs(corpus))
    members = {name: output.tag_probabilities for name, output in outputs.items()}
    rankings = {
        "slotgauge": suspects.groupby("utterance").score.max().reindex(range(len(test))).fillna(0),
        "cleanlab, best member": cleanlab_scores(test, [members[f1.idxmax()]]),
        "cleanlab, mean": cleanlab_scores(test, list(members.values())),
        "longest first": [len(utterance.words) for utterance in test],
        "trigrams": trigram_scores(corpus),
    }
    row = {name: 100 * average_precision_score(is_wrong, one) for name, one in rankings.items()}
    top = [
        judged(test[s.utterance], corrected[s.utterance], s.start, s.end, s.proposed_tags)
        for s in suspects.head(TOP).itertuples()
    ]
    real, exact = 100 * np.mean(top, axis=0)
    return {"wrong, %": 100 * np.mean(is_wrong), **row, "top 50 real": real, "exact": exact}


def planted_audit(name, seed):
    clean, out = load(name), RESULTS / "label-errors" / f"{name}-{seed}"
    noisy = plant(clean.utterances, seed)
    results = slotgauge.audit(noisy, out=out, preset="fast", intents=False, **WITHOUT_I2)
    return results, clean.split("test")


def real():
    table = pd.DataFrame({name: compare(*audited(name)) for name in PAIRS}).T
    print(markdown(table.rename_axis("corpus").reset_index()))
    reported = table.loc[[name for name, pair in PAIRS.items() if not pair.is_for_development]]
    ours, theirs = reported["slotgauge"], reported.filter(like="cleanlab").max(axis="columns")
    print(f"Ahead of the better cleanlab on {(ours > theirs).sum()} of {len(ours)}.")
    print(
        f"Means: {ours.mean():.1f}, {theirs.mean():.1f}. Mean ratio: {(ours / theirs).mean():.2f}"
    )


def planted():
    rows = {(name, seed): compare(*planted_audit(name, seed)) for name in PLANTED for seed in SEEDS}
    table = pd.DataFrame(rows).T.groupby(level=0, sort=False).mean()
    table.loc["mean"] = table.mean()
    print(markdown(table.rename_axis("corpus").reset_index()))


if __name__ == "__main__":
    for part in (real, planted):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
