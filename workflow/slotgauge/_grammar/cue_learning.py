"""Learning the weights of cues. Parsing does not need this, nor its slow imports."""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

Cues = dict[str, dict[str, float]]

_SMALLEST_KEPT = 0.02


def learn_cues(
    examples: Sequence[Iterable[str]], labels: Sequence[str], balanced: bool = False
) -> Cues:
    """With `balanced`, a rare label weighs as much as a common one."""
    if len(set(labels)) < 2:
        return {}
    vectoriser = CountVectorizer(analyzer=list, binary=True)
    machine = LinearSVC(fit_intercept=False, dual=True, tol=0.05, max_iter=10**5, random_state=0)
    if balanced:
        machine.set_params(C=0.5, class_weight="balanced")
    weights = machine.fit(vectoriser.fit_transform(examples), labels).coef_
    weights = np.vstack([-weights, weights]) if len(machine.classes_) == 2 else weights
    names = vectoriser.get_feature_names_out()
    cues = {}
    for label, row in zip(machine.classes_, weights, strict=True):
        order = np.argsort(-row, kind="stable")
        kept = order[abs(row[order]) >= _SMALLEST_KEPT]
        rounded = [round(weight, 2) for weight in row[kept].tolist()]
        cues[str(label)] = dict(zip(names[kept], rounded, strict=True))
    return cues
