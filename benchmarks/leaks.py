"""Near copies: how many planted ones are found, and a sample of those in the corpora as they are.

python benchmarks/leaks.py
"""

import random
import time
from dataclasses import replace

from corpora import load
from slotgauge._checks.leaks import EXACT, NEAR, find_leaks

CORPORA = ("atis", "snips", "massive", "m2m", "mit-restaurant", "tweebank", "wnut17", "hwu64")
PLANTED, SAMPLE, FEWEST_WORDS = 300, 50, 8
OPENING = tuple(f"opening{number}" for number in range(12))


def one_word_apart(utterance, vocabulary, rng):
    words, place = list(utterance.words), rng.randrange(len(utterance.words))
    dropped, added = rng.choice([(0, 1), (1, 0), (1, 1)])
    words[place : place + dropped] = rng.choices(vocabulary, k=added)
    return replace(utterance, words=tuple(words), spans=())


def behind_an_opening(train, vocabulary):
    """Return how many copies are found when all utterances open alike, and two words differ."""
    rng = random.Random(1)
    opened = [replace(u, words=OPENING + u.words, spans=()) for u in train]
    long_enough = [u for u in opened if len(u.words) >= len(OPENING) + FEWEST_WORDS]
    copies = []
    for utterance in rng.sample(long_enough, PLANTED):
        words = list(utterance.words)
        for place in rng.sample(range(len(OPENING), len(words)), 2):
            words[place] = rng.choice(vocabulary)
        copies.append(replace(utterance, words=tuple(words)))
    return len(find_leaks(copies, opened))


if __name__ == "__main__":
    rng, unplanted = random.Random(1), []
    for name in CORPORA:
        corpus = load(name)
        train, test = corpus.split("train"), corpus.split("test")
        vocabulary = sorted({word for utterance in train for word in utterance.words})
        long_enough = [u for u in train if len(u.words) >= FEWEST_WORDS]
        copies = [one_word_apart(u, vocabulary, rng) for u in rng.sample(long_enough, PLANTED)]
        kinds = [leak.kind for leak in find_leaks(copies, train)]
        started = time.process_time()
        near = [leak for leak in find_leaks(test, train) if leak.kind == NEAR]
        print(
            f"{name}: {kinds.count(NEAR)} of {PLANTED} planted are near and {kinds.count(EXACT)} "
            f"exact; {len(near)} near in its test split, in {time.process_time() - started:.1f} s"
        )
        print(f"{name}: {behind_an_opening(train, vocabulary)} of {PLANTED} behind an opening")
        unplanted += [(name, test[leak.number].text, leak.source.text) for leak in near]
    for name, text, other in rng.sample(unplanted, SAMPLE):
        print(f"{name}: {text} | {other}")
