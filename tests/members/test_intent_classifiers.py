import numpy as np

from slotgauge._members.intents.encoder import EncoderClassifier
from slotgauge._members.pretrained.vectors import Vectors
from support import said


def test_the_encoders_vectors_classify_words_that_training_lacks():
    utterances = [said(chr(0x4E00 + n), "ab"[n % 2]) for n in range(60)]
    rows = np.random.default_rng(0).normal(size=(60, 8)) + 3 * (np.arange(60) % 2)[:, None]
    vectors = Vectors([utterance.words for utterance in utterances], rows)
    member = EncoderClassifier(1, 40, 0.5, 3.5, vectors, seed=0)
    member.fit(utterances[:40], [])
    assert member.predict(utterances[40:]).intents == [u.intent for u in utterances[40:]]
