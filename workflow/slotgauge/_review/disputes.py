"""What annotators disagree on, as questions about the corpus that is to be corrected."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import spellings
from slotgauge._review.questions import Question, stretch
from slotgauge._review.row_keys import Target
from slotgauge._scoring.agreement import disputes, items_of

_REASON = "annotators differ"
_OWN = "\0"  # stands for the corpus itself among the annotators


def about_disputes(corpus: Corpus, annotators: Mapping[str, Sequence[Utterance]]) -> list[Question]:
    """`corpus` is one annotator's version. The proposal is the commonest of the others'."""
    items = items_of({_OWN: corpus.utterances, **annotators}, keep_words=True)
    questions: list[Question] = []
    # Joined intents are compared in one form, but must go back into the file in its own.
    written = spellings(chain(*annotators.values())) | spellings(corpus.utterances)
    for index, (utterance, versions) in enumerate(items[: len(corpus.utterances)]):
        own = versions.pop(_OWN)
        if len(versions) < 2:
            continue
        length = len(utterance.words)
        spans = {name: version.spans for name, version in versions.items()}
        for words in disputes([own.spans, *spans.values()]):
            start, end = words.start, words.stop
            said = {name: stretch(utterance, start, end, its) for name, its in spans.items()}
            questions += _question(Target(index, start, end), stretch(utterance, start, end), said)
        for name, version in versions.items():
            if version.strays:
                note = f"{name}: a span that ends inside a word ({', '.join(version.strays)})"
                whole = Target(index, 0, length)
                questions.append(Question(whole, str(utterance), "", _REASON, evidence=[note]))
        intents = {name: written[one.intent] for name, one in versions.items() if one.intent}
        questions += _question(Target(index), written.get(own.intent or "", ""), intents)
    return questions


def _question(target: Target, now: str, said: Mapping[str, str]) -> Iterator[Question]:
    for proposed, _ in Counter(text for text in said.values() if text != now).most_common(1):
        evidence = [f"{name}: {text}" for name, text in said.items()]
        yield Question(target, now, proposed, _REASON, evidence=evidence)
