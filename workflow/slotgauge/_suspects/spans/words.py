"""The held-out words, laid end to end, with what the committee and the corpus believe of them."""

from typing import NamedTuple

import numpy as np

from slotgauge._members.context import Integers
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import OUTSIDE
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.beliefs import Beliefs, beliefs
from slotgauge._suspects.spans.evidence import Evidence


class JudgedWords(NamedTuple):
    """`rows` are their places among the witnesses' words. `labels` are the tags, by number."""

    part: HeldOut
    utterances: list[Utterance]
    witnesses: list[Utterance]
    labels: list[str]
    evidence: Evidence
    rows: Integers
    believed: Beliefs

    @property
    def firsts(self) -> Integers:
        """The number of each utterance's first word, and then the count of all words."""
        return np.cumsum([0, *(len(utterance.words) for utterance in self.utterances)])


def judged_words(corpus: Corpus, part: HeldOut) -> JudgedWords:
    part = part._replace(members=[member for member in part.members if member.tag_probabilities])
    witnesses = [corpus.utterances[index] for index in part.witnesses]
    given = {tag for utterance in witnesses for tag in utterance.tags}
    tables = [member.tag_probabilities for member in part.members if member.tag_probabilities]
    labels = sorted(given.union([OUTSIDE], *(table.labels for table in tables)))
    evidence, is_judged = Evidence(witnesses, labels), np.isin(part.witnesses, part.utterances)
    rows = np.flatnonzero(np.repeat(is_judged, [len(u.words) for u in witnesses]))
    believed = beliefs(tables, labels, evidence, rows, part.unseen)
    utterances = [corpus.utterances[index] for index in part.utterances]
    return JudgedWords(part, utterances, witnesses, labels, evidence, rows, believed)
