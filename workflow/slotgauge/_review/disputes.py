"""What annotators disagree on, as questions about the corpus that is to be corrected."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import spellings
from slotgauge._model.written_text import spans_within
from slotgauge._review.questions import Question, Target, stretch, with_proposal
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
            target, now = Target(index, start, end), stretch(utterance, start, end)
            for question, name in _question(target, now, said):
                kept = set(utterance.spans).difference(spans_within(utterance.spans, start, end))
                theirs = spans_within(spans[name], start, end)
                questions.append(with_proposal(corpus, question, [*theirs, *sorted(kept)]))
        for name, version in versions.items():
            if version.strays:
                note = f"{name}: a span that ends inside a word ({', '.join(version.strays)})"
                whole = Target(index, 0, length)
                questions.append(
                    Question(whole, stretch(utterance, 0, length), "", _REASON, evidence=[note])
                )
        intents = {name: written[one.intent] for name, one in versions.items() if one.intent}
        now = written.get(own.intent or "", "")
        questions += (question for question, _ in _question(Target(index), now, intents))
    return questions


def _question(target: Target, now: str, said: Mapping[str, str]) -> Iterator[tuple[Question, str]]:
    """Yield it, if anyone differs, with an annotator whose label it proposes."""
    for proposed, _ in Counter(text for text in said.values() if text != now).most_common(1):
        evidence = [f"{name}: {text}" for name, text in said.items()]
        name = next(name for name, text in said.items() if text == proposed)
        yield Question(target, now, proposed, _REASON, evidence=evidence), name
