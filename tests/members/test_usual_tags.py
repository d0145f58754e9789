"""Usual tags, against plain counting."""

from collections import Counter

import numpy as np
import pytest

from slotgauge import Span, Utterance
from slotgauge._members.taggers.usual_tags import TrainingTags
from support import said

TAGS = ["B-a", "B-b", "I-a", "I-b", "O"]
WORDS = ["Oslo", "oslo", "Osloite", "to", "into", "sprinto", "a"]


def random_utterances(rng, count, words):
    def one():
        length = int(rng.integers(1, 6))
        start, end = sorted(rng.choice(length + 1, 2, replace=False).tolist())
        span = Span(start, end, str(rng.choice(["a", "b"])))
        return Utterance(tuple(rng.choice(words, length).tolist()), (span,))

    return [one() for _ in range(count)]


def traits(utterance):
    words = [None, *(word.casefold() for word in utterance.words), None]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        yield word, word[:3], word[-3:], before, after, (before, word), (word, after)


def counted(train, utterances):
    """Return the tags and the shares. Of equally common tags, the first is taken."""
    seen = [one for u in train for one in zip(traits(u), u.tags, strict=True)]
    tags, shares = [], []
    for its in (its for utterance in utterances for its in traits(utterance)):
        counts = [Counter(t for other, t in seen if other[n] == its[n]) for n in range(len(its))]
        tags.append([TAGS.index(max(TAGS, key=one.__getitem__)) for one in counts])
        shares.append([max(one.values(), default=0) / (one.total() + 1) for one in counts])
    return tags, shares


@pytest.mark.parametrize("seed", range(5))
def test_a_usual_tag_is_the_commonest_tag_of_the_words_that_resemble_it(seed):
    rng = np.random.default_rng(seed)
    train, new = (
        random_utterances(rng, 30, WORDS),
        random_utterances(rng, 20, [*WORDS, "Oslx", "q"]),
    )
    found, (tags, shares) = TrainingTags(train, TAGS).usual_for(new), counted(train, new)
    assert found.tags.tolist() == tags
    np.testing.assert_allclose(found.shares, shares, rtol=1e-6)


@pytest.mark.parametrize("size", [1, 2, 7, 25])
def test_a_training_word_takes_its_usual_tags_from_the_other_parts(size):
    train = random_utterances(np.random.default_rng(size), size, WORDS)
    others = [[u for n, u in enumerate(train) if n % 5 != part] for part in range(5)]
    tags, shares = zip(*(counted(others[n % 5], [u]) for n, u in enumerate(train)), strict=True)
    found = TrainingTags(train, TAGS).usual_in_training()
    assert found.tags.tolist() == np.concatenate(tags).tolist()
    np.testing.assert_allclose(found.shares, np.concatenate(shares), rtol=1e-6)


def test_a_name_that_only_neighbouring_utterances_repeat_has_no_usual_tag_in_training():
    train = [said(f"[name{number // 20}](a)") for number in range(500)]
    assert not TrainingTags(train, TAGS).usual_in_training().shares[:, 0].any()


def test_the_labels_of_the_utterances_to_be_tagged_play_no_part():
    rng = np.random.default_rng(0)
    known, new = (
        TrainingTags(random_utterances(rng, 30, WORDS), TAGS),
        random_utterances(rng, 9, WORDS),
    )
    unlabelled = [Utterance(utterance.words) for utterance in new]
    np.testing.assert_array_equal(known.usual_for(new), known.usual_for(unlabelled))
