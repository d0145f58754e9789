"""The utterances that a judge may be asked about, and the ids that tie answers to them.

An id is a checksum of an utterance's words and labels, and a number that tells its copies apart.
So an answer follows its utterance through edits elsewhere, and lapses when the utterance changes.
"""

import re
from collections import Counter

from slotgauge._files import value_sha256
from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.intents import spellings
from slotgauge._model.spans import are_flat
from slotgauge._model.tasks import places

ID = re.compile(r"u[0-9a-f]{16}-\d+")


class Subjects:
    """`ids` and `places` have an item for each utterance. The rest is what a correction may use."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.places = corpus, places(corpus)
        self.ids = [""] * len(self.places)
        copies = Counter[str]()
        # Test comes first, so that a copy that is added to training takes no answer from it.
        for index in sorted(range(len(self.ids)), key=lambda n: self.places[n][0] != "test"):
            checksum = _checksum(corpus.utterances[index])
            copies[checksum] += 1
            self.ids[index] = f"u{checksum}-{copies[checksum]}"
        self.index_of = {id_: index for index, id_ in enumerate(self.ids)}
        self.index_at = {place: index for index, place in enumerate(self.places)}
        self.slots = slots_in(corpus.utterances)
        self.intents = spellings(corpus.utterances)
        self.is_flat = all(are_flat(utterance.spans) for utterance in corpus.utterances)


def _checksum(utterance: Utterance) -> str:
    spans = sorted((*span, span.gaps) for span in utterance.spans)
    return value_sha256([utterance.words, spans, utterance.intent])[:16]
