"""Compile the kernels once, before the tests. Each copy of the checkout would otherwise do it."""

from slotgauge import read_corpus
from slotgauge._members.registry import entries
from slotgauge._members.taggers.boost import BoostTagger
from slotgauge._members.taggers.grammar import GrammarTagger
from support import DEMO

utterances = read_corpus(DEMO / "flights.test.conll").utterances[:20]
for name, tagger_class in (("boost", BoostTagger), ("grammar", GrammarTagger)):
    tagger = tagger_class(**entries("taggers")[name].paper, seed=1)
    tagger.fit(utterances, [])
    tagger.predict(utterances)
