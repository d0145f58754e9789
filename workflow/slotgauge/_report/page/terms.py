"""A readable heading for each column that the page shows, and what it means."""

from collections.abc import Iterable

from slotgauge._measures.words.clusters import CLUSTERS

# A column that is not listed here needs no explanation, and its name is its heading.
_TERMS = {
    "model": ("System", ""),
    "other": ("Compared with", ""),
    "f1": ("F1", "the harmonic mean of precision and recall"),
    "precision": ("Precision", "the share of a system's answers that are right"),
    "recall": ("Recall", "the share of the labels that it finds"),
    "macro_f1": ("Macro F1", "the mean of each label's F1, so that rare labels count as much"),
    "max_f1": ("Best F1", "the highest span F1 of any system"),
    "open": ("Open", "the share of labelled spans that no system finds"),
    "i1": ("I1", "the share of labelled words that some system gets wrong"),
    "i2": ("I2", "the share of all words whose cluster a classifier cannot tell from the corpus"),
    "i2_grouped": ("I2, grouped", "the same, when the classifier has seen nothing of the text"),
    "i2_always_ac": ("I2, baseline", 'the same for always answering "solved"'),
    "rank": ("Rank by I2", "1 is the least predictable; corpora that may be equal share a rank"),
    "detectable_gap": ("Detectable gap", "the true gap that a test finds four times in five"),
    "gap": ("Gap", "how many points the first is above the second"),
    "gap_low": ("Gap, low", "the low end of its interval, which excludes 0 if the gap is found"),
    "gap_high": ("Gap, high", "the high end"),
    "confidence": ("Confidence", "of that interval: 95%, or more to allow for the number of tests"),
    "standard_error": ("Standard error", "how far the gap would vary with the test sample"),
    "p_holm": ("p", "the chance of so large a gap by luck, corrected for the number of tests"),
    "significant": ("More than chance", "p is under 0.05"),
    "test_in_training": ("Test in training", "test examples whose very words are in training"),
    "vocabulary": ("Vocabulary", "different words"),
    "slots": ("Labels", "different slots or entity types"),
    "repairs": ("Repairs", "changes that reading the files took; `slotgauge check` lists them"),
    "layers": ("Layers", "how many of the model's first layers are used"),
    "change": ("Change", "in I1, without that system"),
    "rescues": ("Rescues", "the share of the words that all others miss which it gets right"),
    "sd": ("SD", "the standard deviation"),
    "cluster": ("Cluster", "; ".join(f"{name} is {said}" for name, said in CLUSTERS.items())),
    "in_train": ("In training", ""),
    "not_found": ("Not found", "labelled so, but the system gave something else or nothing"),
    "wrongly_given": ("Wrongly given", "the system gave this label in error: its false positives"),
    "wrong_both": ("Both wrong", ""),
    "inner_not_found": ("Inner, not found", "labelled spans that lie inside a longer one"),
    "source": ("Copy is in", ""),
    "leak": (
        "Leak",
        "a near copy differs by a word or so, and a pattern has the same words around other values",
    ),
    "at_stake": (
        "Points lost",
        "the points of F1 that the system would gain with no error on this label",
    ),
    "random_gap": ("Gap, random", "the same on random subsets of this size"),
    "separation": ("Separation", "the two systems' difference in errors, in standard errors"),
    "random_separation": ("Separation, random", "the same on random subsets"),
    "beats_random": ("Beats random", "the share of random subsets that separate them less"),
    "missed": ("Missed", "a labelled span that the system did not find"),
    "spurious": ("Spurious", "a span of the system's where there is no label"),
    "wrong_slot": ("Wrong label", "the right words under another label"),
    "wrong_boundary": ("Wrong boundary", "the right label over other words"),
    "scheme": (
        "Matching",
        "strict needs the words and the label, exact only the words, type the label and some "
        "overlap, and partial gives half a point for an overlap",
    ),
    "accuracy": ("Accuracy", "the share of utterances with the right intent"),
    "frame_accuracy": ("Frame accuracy", "the intent and all the spans of that tagger are right"),
    "commonest": ("Baseline", "the accuracy of always giving the commonest intent"),
    "accuracy_before_rejection": (
        "In scope, before",
        "accuracy on the utterances in scope, with no threshold",
    ),
    "in_scope_accuracy": ("In scope, after", "the same when a rejection counts as an error"),
    "out_of_scope_recall": ("Recall", "the share of what is out of scope that is rejected"),
    "out_of_scope_precision": ("Precision", "the share of what is rejected that is out of scope"),
    "out_of_scope_auroc": (
        "AUROC",
        "the chance that it is surer of an utterance in scope than of one outside; 0.5 is luck",
    ),
    "never_reject": ("Never reject", "its accuracy if it rejected nothing"),
    "always_reject": ("Always reject", "the accuracy of rejecting everything"),
    "without_copies": ("Without copies", "test examples with an exact or a near copy are left out"),
    "without_any": ("Without any", "so are those with any other leak"),
}

# What puts a word or an intent in each cluster.
CLUSTER_RULES = {
    "AC": "All systems agree, and are correct.",
    "NC": "They do not agree, and some are correct.",
    "NE": "They do not agree, and all err.",
    "AE": "All agree on the same error.",
}
# The lines of the grammar's charts.
LEGENDS = {
    "written": "a grammar written for ATIS, which learns nothing",
    "rules": "the learned grammar, taking the parse that covers most words",
    "weighted": "the learned grammar, taking the likeliest parse",
    "topics-removed": "trained without some of the intents",
    "topics-restored": "the same, with three sentences of each of those put back",
}

# Each factor of breakdown.tsv, where it is "no" and where it is "yes".
_TRAITS = {
    "unseen_word": ("word seen in training", "new word"),
    "unseen_value": ("value seen in training", "new value"),
    "ambiguous_in_training": ("at most one label in training", "several labels in training"),
    "in_training": ("new text", "text seen in training"),
}


def trait(factor: str, value: str) -> str:
    if factor == "span_length":
        return f"span of {value} word{'s' * (value != '1')}"
    return _TRAITS[factor][value == "yes"]


def heading(column: str) -> str:
    return _TERMS[column][0] if column in _TERMS else column.replace("_", " ").capitalize()


def explained(columns: Iterable[str]) -> list[tuple[str, str]]:
    return [_TERMS[column] for column in columns if column in _TERMS and _TERMS[column][1]]
