"""The served page's queue of messages to label. The offline file never has it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import parts_of, spellings
from slotgauge._review.blanks import VERSION, words_and_labels
from slotgauge._review.entries import Labelling
from slotgauge._review.messages import Message, held_out, label_for_out_of_scope, to_label
from slotgauge._review.page.cards import Cards, Json, labels
from slotgauge._review.review import Review
from slotgauge._suspects.table import Phrase

_MOST_OPEN = 1000  # as many as the audit chooses to be unlike each other
_PRECEDENTS = 3


class Traffic:
    """The page knows a message by its rank. One that was decided stays until it is added."""

    name = "traffic"

    def __init__(self, review: Review, cards: Cards) -> None:
        assert review.audit
        self._review, self._cards = review, cards
        most = _MOST_OPEN + len(review.decided_messages())
        messages = to_label(review.audit, review.name, review.present, most)
        self._messages = {message.rank: message for message in messages}
        self._ranks = {message.id: message.rank for message in messages}
        self._out_of_scope = label_for_out_of_scope(review.corpus)

    def description(self) -> Json:
        return {"name": self.name, "size": len(self._messages), "notes": []}

    def state(self) -> Json:
        applied = self._review.applied()
        own = [
            one for one in self._review.decided_messages().values() if one.message in self._ranks
        ]
        decided = {self._ranks[one.message]: self._decided(one, one.id in applied) for one in own}
        still_open = [rank for rank in self._messages if rank not in decided]
        return {"open": still_open, "decided": list(decided.values()), "notes": []}

    def cards(self, numbers: Sequence[int]) -> list[Json]:
        rules = {"intents": self._intents(), "takesNewIntents": True}
        rules |= {"outOfScope": self._out_of_scope}
        known = (self._messages[number] for number in numbers if number in self._messages)
        return [self._card(message) | {"rules": rules} for message in known]

    def _decided(self, labelling: Labelling, is_applied: bool) -> Json:
        proposal = self._messages[rank := self._ranks[labelling.message]].proposal
        after = labelling.after if labelling.utterance else proposal
        return {
            "id": labelling.id,
            "choice": labelling.choice,
            "isApplied": is_applied,
            "card": rank,
            "before": labels(proposal.spans, proposal.intent),
            "after": labels(after.spans, after.intent),
        }

    def _card(self, message: Message) -> Json:
        proposal, live = message.proposal, message.live_intent
        proposed = labels(proposal.spans, proposal.intent)
        answer = {"names": ["the live model"], "labels": labels(proposal.spans, live)}
        sent = "once" if message.times_sent == 1 else f"{message.times_sent:,} times"
        notes = ["It is unlike anything in training."] if message.is_unfamiliar else []
        notes += [f"Topic {message.topic}"] if message.topic else []
        return {
            "number": message.rank,
            "blank": {
                **{"version": VERSION, "kind": "labelling", "corpus": self._review.name},
                **{"message": message.id, "utterance": words_and_labels(proposal)},
                "question": {"about": "message"},
            },
            "reason": "Are these proposed labels right?",
            "place": f"line {message.line} of the traffic, sent {sent}",
            "labels": proposed,
            "proposal": proposed,
            "group": [],
            "answers": [answer] if live and proposal.intent else [],
            "precedents": [self._cards.example(Phrase(index)) for index in self._nearest(proposal)],
            "notes": notes,
        }

    def _intents(self) -> list[str]:
        """An intent that the reviewer has named is offered from then on."""
        named = [one.after for one in self._review.decided_messages().values() if one.utterance]
        intents = {*self._own_intents, *spellings(named).values()}
        return sorted(intents.union(*map(parts_of, intents)))

    @cached_property
    def _own_intents(self) -> set[str]:
        return set(spellings(self._review.corpus.utterances).values())

    def _nearest(self, message: Utterance) -> list[int]:
        indices, vectoriser, vectors = self._training
        similarities = (vectors @ vectoriser.transform([message.text]).T).toarray().ravel()
        best = (-similarities).argsort(kind="stable")[:_PRECEDENTS]
        return [indices[row] for row in best if similarities[row] > 0]

    @cached_property
    def _training(self) -> tuple[list[int], Any, Any]:
        """scikit-learn is slow to import, and no other queue needs it."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        corpus = self._review.corpus
        apart = set(map(id, held_out(corpus)))
        by_text = {u.text: n for n, u in enumerate(corpus.utterances) if id(u) not in apart}
        vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True)
        return list(by_text.values()), vectoriser, vectoriser.fit_transform(by_text)
