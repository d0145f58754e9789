"""Finding label errors: slotgauge against cleanlab on the same probabilities, and two baselines.

python benchmarks/label_errors.py [report] [development] [CORPUS ...] [--stored]
"""

import sys
from collections import Counter

import numpy as np
import pandas as pd
from cleanlab.token_classification.rank import get_label_quality_scores
from sklearn.metrics import average_precision_score

from corrected import PAIRS, audit_of, corrections
from slotgauge._model.tasks import places
from slotgauge._report.markup import markdown
from stored import held_out_probabilities, scores_by_utterance, span_suspects

TOP, ASKED = 50, 200  # spans that a reviewer reads, and utterances that a judge is asked about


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


def trigram_scores(corpus, judged):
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
        for u in judged
    ]


def outcome(utterance, corrected, start, end, tags):
    """Return whether a suspect's words were corrected, and whether just as it proposes."""
    is_real = utterance.tags[start:end] != corrected.tags[start:end]
    ends_there = not "".join(corrected.tags[end : end + 1]).startswith("I-")
    return is_real, is_real and ends_there and corrected.tags[start:end] == list(tags)


def compare(name, split):
    results = audit_of(name)
    corpus, suspects = results.corpus(), span_suspects(results)
    pairs = zip(corpus.utterances, places(corpus), strict=True)
    judged = [utterance for utterance, place in pairs if place[0] == split]
    corrected = corrections(name, corpus)[split]
    is_wrong = np.array([a.spans != b.spans for a, b in zip(corrected, judged, strict=True)])
    members = held_out_probabilities(results, split)
    best = results.table("tagging").set_index("model").f1.idxmax()
    rankings = {
        "slotgauge": scores_by_utterance(suspects, split, len(judged)),
        "cleanlab, best member": cleanlab_scores(judged, [members[best]]),
        "cleanlab, mean": cleanlab_scores(judged, list(members.values())),
        "longest first": [len(utterance.words) for utterance in judged],
        "trigrams": trigram_scores(corpus, judged),
    }
    row = {name: 100 * average_precision_score(is_wrong, one) for name, one in rankings.items()}
    row["ratio"] = ratio_to_cleanlab(is_wrong, rankings, slice(None))
    # Copies that differ are certain errors, but a corrected version often still has them.
    row["ratio, conflicts aside"] = ratio_to_cleanlab(is_wrong, rankings, rankings["slotgauge"] < 1)
    top = [
        outcome(judged[s.utterance], corrected[s.utterance], s.start, s.end, s.proposed_tags)
        for s in suspects[suspects.split == split].head(TOP).itertuples()
    ]
    row["top 50 real"], row["exact"] = 100 * np.mean(top, axis=0)
    recalls = {name: recall(is_wrong, one) for name, one in rankings.items()}
    row["recall at 200"] = recalls["slotgauge"]
    row["cleanlab's recall"] = max(recalls["cleanlab, best member"], recalls["cleanlab, mean"])
    row["recall of longest"] = recalls["longest first"]
    return {"corpus": name, "split": split, "wrong, %": 100 * is_wrong.mean(), **row}


def ratio_to_cleanlab(is_wrong, rankings, kept):
    ours, *theirs = (
        average_precision_score(is_wrong[kept], rankings[name][kept])
        for name in ("slotgauge", "cleanlab, best member", "cleanlab, mean")
    )
    return ours / max(theirs)


def recall(is_wrong, scores):
    first = np.argsort(-np.asarray(scores), kind="stable")[:ASKED]
    return 100 * is_wrong[first].sum() / is_wrong.sum()


def show(rows):
    table = pd.DataFrame(rows)
    ratios = table.filter(like="ratio")
    print(markdown(table.assign(**ratios.map("{:.2f}".format))))


def chosen_pairs():
    return [pair for pair in PAIRS.items() if pair[0] in sys.argv] or PAIRS.items()


def report():
    show(compare(name, split) for name, pair in chosen_pairs() for split in pair.reported_on)


def development():
    show(compare(name, split) for name, pair in chosen_pairs() for split in pair.developed_on)


if __name__ == "__main__":
    parts = (report, development)
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        part()
