"""Whether a corpus is in English, which decides the pretrained model that it gets."""

from collections import Counter
from collections.abc import Iterable

from slotgauge._model.corpus import Utterance

# Common in English prose and commands, and rare in other languages.
_FUNCTION_WORDS = (
    "the of and with from that this these you your my what which how when where who it its are "
    "were be been have has had would could should not for by about there they she his"
)
_LEAST_SHARE = 0.06  # in public corpora it is 10 to 24% in English, and under 3% in other languages


def is_english(utterances: Iterable[Utterance]) -> bool:
    counts = Counter(word.casefold() for utterance in utterances for word in utterance.words)
    return sum(counts[word] for word in _FUNCTION_WORDS.split()) >= _LEAST_SHARE * counts.total()
