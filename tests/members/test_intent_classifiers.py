import numpy as np

from slotgauge._members.intents.sbert import SbertClassifier
from slotgauge._members.pretrained.vectors import SentenceVectors
from support import said


def test_sentence_vectors_classify_words_that_training_lacks():
    utterances = [said(chr(0x4E00 + n), "ab"[n % 2]) for n in range(60)]
    rows = np.random.default_rng(0).normal(size=(60, 8)) + 3 * (np.arange(60) % 2)[:, None]
    vectors = SentenceVectors([utterance.words for utterance in utterances], rows)
    member = SbertClassifier(10, 0.5, 2, vectors, seed=0)
    member.fit(utterances[:40], [])
    assert member.predict(utterances[40:]).intents == [u.intent for u in utterances[40:]]
