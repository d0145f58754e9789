"""The messages of an audit's traffic that are worth labelling, each with its proposal."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from slotgauge._checks.leaks import KINDS_OF_COPY, find_leaks
from slotgauge._files import value_sha256
from slotgauge._io.decoding.text import LONG_TEXT, tokenise
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import spellings
from slotgauge._model.scope import scope_of
from slotgauge._model.spans import Span
from slotgauge._model.tasks import has_own_splits
from slotgauge._results.folder import Results
from slotgauge._traffic.plain_words import plain_words

_NAME_FOR_OUT_OF_SCOPE = "out_of_scope"  # an audit knows it with no option
_ROWS_AT_ONCE = 2000


class Message(NamedTuple):
    """`proposal` is its words, with the labels that the audit proposes."""

    id: str
    proposal: Utterance
    rank: int
    line: int
    times_sent: int
    is_unfamiliar: bool
    topic: str  # its number and its telling words, if it has one
    live_intent: str | None


def id_of(text: str) -> str:
    """A message stays the same in another case, or with other spaces and punctuation."""
    return value_sha256(plain_words(text))[:16]


def as_an_utterance(text: str) -> Utterance:
    """Return it on one line, as a cell and a training file can hold it."""
    line = " ".join(printable(" ".join(text.splitlines())).split())
    return Utterance(tuple(tokenise(line)), text=line)


def label_for_out_of_scope(corpus: Corpus) -> str | None:
    """Return None if the corpus has no intents."""
    scope, intents = scope_of(corpus), spellings(corpus.utterances)
    return intents.get(scope.label, _NAME_FOR_OUT_OF_SCOPE) if intents else None


def held_out(corpus: Corpus) -> list[Utterance]:
    """Return the utterances that training must not give away."""
    return [*corpus.split("test"), *corpus.split("dev")] if has_own_splits(corpus) else []


def leaks(messages: Sequence[Utterance], corpus: Corpus) -> dict[int, Utterance]:
    """Return, by a message's place in the list, the held-out utterance that it is a copy of."""
    if not (messages and (others := held_out(corpus))):
        return {}
    by_id = {id_of(one.text): one for one in reversed(others)}
    same = {n: by_id[id_] for n, one in enumerate(messages) if (id_ := id_of(one.text)) in by_id}
    found = find_leaks(messages, others)
    return {leak.number: leak.source for leak in found if leak.kind in KINDS_OF_COPY} | same


def to_label(
    audit: Results, name: str, corpus: Corpus, most: int, decided: Collection[str] = ()
) -> list[Message]:
    """Return the first that could be added to `corpus`, other than those `decided`."""
    known = {id_of(utterance.text) for utterance in corpus.utterances}.union(decided)
    messages = (one for one in _in_order(audit, name) if one.id not in known)
    found: list[Message] = []
    while len(found) < most and (batch := list(islice(messages, _ROWS_AT_ONCE))):
        leaking = leaks([one.proposal for one in batch], corpus)
        found += (one for number, one in enumerate(batch) if number not in leaking)
    return found[:most]


def _in_order(audit: Results, name: str) -> Iterator[Message]:
    topics = audit.traffic_topics(name).fillna("").to_dict("records")
    names = {row["topic"]: f"{row['topic']}: {row['words']}".rstrip(": ") for row in topics}
    for row in audit.traffic(name).to_dict("records"):
        proposal = _proposal(row)
        if 0 < len(proposal.words) <= LONG_TEXT:  # a longer one would be read back as several
            live_intent = None if pd.isna(row["live_intent"]) else row["live_intent"]
            yield Message(
                id_of(proposal.text),
                proposal,
                *(row["rank"], row["line"], row["count"], row["is_unfamiliar"]),
                names.get(row["topic"], ""),
                live_intent,
            )


def _proposal(row: Mapping[Hashable, Any]) -> Utterance:
    """The table counts spans in the characters of the text as it was sent."""
    text, plain = row["text"], as_an_utterance(row["text"])

    def words_before(offset: int) -> int:
        return len(as_an_utterance(text[:offset]).words)

    spans = (
        Span(words_before(s["start"]), words_before(s["end"]), s["slot"]) for s in row["spans"]
    )
    intent = None if pd.isna(row["intent"]) else row["intent"]
    filled = tuple(span for span in spans if span.start < span.end)
    return Utterance(plain.words, filled, intent, text=plain.text).in_normal_form()
