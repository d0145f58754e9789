"""The served page's queues of questions: suspects, a random sample, and annotators' disputes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from slotgauge._errors import SlotgaugeError
from slotgauge._review import asking, sample
from slotgauge._review.blanks import SAMPLE
from slotgauge._review.entries import Decision, Entry
from slotgauge._review.page.cards import Cards, Json, labels
from slotgauge._review.questions import Question, Target, decision_of
from slotgauge._review.replay import STALE, State, replay_on
from slotgauge._review.review import Review
from slotgauge._review.standing import Standing

_ORDERED_PER_DECISION = 2000  # questions


class Queue:
    """Questions that are asked in a fixed order. The page knows each by a number."""

    def __init__(
        self, name: str, review: Review, cards: Cards, questions: Sequence[Question]
    ) -> None:
        self.name, self._review, self._cards, self._given = name, review, cards, questions
        self._questions: list[Question] = []
        self._numbers: dict[tuple[Target, str], int] = {}
        self._groups = defaultdict[object, list[int]](list)
        self._by_target = defaultdict[Target, list[int]](list)
        self._state: tuple[int, Json] | None = None
        self._ordered_at = 0  # the length of the log then
        for question in questions:
            self._number_of(question)

    def description(self) -> Json:
        return {"name": self.name, "size": len(self._given), "notes": []}

    def state(self) -> Json:
        """Return the decisions, oldest first, and the numbers of the open cards, in order."""
        entries = self._review.log.entries()
        if not self._state or self._state[0] != len(entries):  # the log only grows
            standing = self._review.standing()
            state: Json = {"open": self._open_cards(entries, standing)}
            state |= {"decided": list(self._decided(standing))}
            self._state = len(entries), state | self._findings()
        return self._state[1]

    def cards(self, numbers: Sequence[int]) -> list[Json]:
        """A number that is not known is left out. It may come from an address that was typed."""
        decided = {decision["card"]: decision["id"] for decision in self.state()["decided"]}
        known = [number for number in numbers if 0 <= number < len(self._questions)]
        questions = [self._questions[number] for number in known]
        shown = self._labels_now(questions, [decided.get(number) for number in known])
        return [
            self._cards.of(question)
            | {"number": number, "labels": its, "group": self._group_of(question)}
            for number, question, its in zip(known, questions, shown, strict=True)
        ]

    def _open_cards(self, entries: Sequence[Entry], standing: Standing) -> list[int]:
        """A long queue is put in order only every few decisions, so that no key has to wait."""
        since = entries[self._ordered_at :]
        is_due = len(since) * _ORDERED_PER_DECISION >= len(self._given)
        if is_due or not self._state or not all(isinstance(one, Decision) for one in since):
            self._ordered_at = len(entries)
            return list(map(self._number_of, self._open()))
        return [n for n in self._state[1]["open"] if not standing.answer(self._questions[n])]

    def _open(self) -> list[Question]:
        return self._review.open_questions(self._given)

    def _findings(self) -> Json:
        return {"notes": []}

    def _is_its_own(self, decision: Decision) -> bool:
        return decision.question.about != SAMPLE

    def _number_of(self, question: Question) -> int:
        """A question may be new: the judge has won trust, or a decision must be made again."""
        key = question.target, question.proposed
        if key not in self._numbers:
            self._numbers[key] = number = len(self._questions)
            self._questions.append(question)
            self._group_of(question).append(number)
            self._by_target[question.target].append(number)
        return self._numbers[key]

    def _group_of(self, question: Question) -> list[int]:
        if not question.proposed:
            return []
        return self._groups[decision_of(self._review.corpus, question)]

    def _decided(self, standing: Standing) -> Iterator[Json]:
        outcomes = standing.outcomes
        void = {one.step.decision.id for one in outcomes if one.state in (*STALE, State.REVERTED)}
        applied = self._review.applied()
        for one in filter(self._is_its_own, self._review.decisions()):
            if one.id not in void:
                yield {
                    "id": one.id,
                    "choice": one.choice,
                    "isApplied": one.id in applied and one.changes_labels,
                    "card": self._card_of(one),
                    "before": labels(one.shown.spans, one.shown.intent),
                    "after": labels(one.after.spans, one.after.intent),
                }

    def _card_of(self, decision: Decision) -> int | None:
        """A decision has none if it answers a question of an earlier audit."""
        index, asked = self._review.blanks.marks.find(decision.utterance.mark), decision.question
        if index is None or self._review.corpus.utterances[index].words != decision.shown.words:
            return None
        numbers = self._by_target.get(Target(index, asked.start, asked.end, asked.draw), [])
        return max(
            numbers, key=lambda n: self._questions[n].proposed == asked.proposed, default=None
        )

    def _labels_now(
        self, questions: Sequence[Question], own_ids: Sequence[str | None]
    ) -> Iterator[Json]:
        """Yield each utterance's labels, with every decision made but the one on its own card."""
        steps = defaultdict(list)
        for step in self._review.steps():
            steps[self._review.blanks.marks.find(step.snapshot.mark)].append(step)
        for question, own in zip(questions, own_ids, strict=True):
            index = question.target.utterance
            others = [step for step in steps[index] if step.decision.id != own]
            chosen = {step.decision.id for step in others}
            now, _ = replay_on(self._review.corpus.utterances[index], others, chosen)
            yield labels(now.spans, now.intent)


class Suspects(Queue):
    """The order of those that remain follows what the decisions so far have taught."""

    def __init__(self, review: Review, cards: Cards) -> None:
        assert review.audit
        self._suspects = asking.Suspects(review.audit, review.name)
        self._warnings = asking.weak_committees(review.audit, review.name)
        super().__init__("suspects", review, cards, self._suspects.ranked(None))

    def _open(self) -> list[Question]:
        return self._suspects.ranked(self._review)

    def _findings(self) -> Json:
        trust = self._suspects.trust(self._review)
        return {"notes": self._warnings + ([asking.trust_in_words(trust)] if trust else [])}


class Sample(Queue):
    """Its estimate is of the labels as they were audited, so they are what it shows."""

    def __init__(self, review: Review, cards: Cards, size: int, seed: int) -> None:
        assert review.audit
        tables = [review.audit.suspects(review.name), review.audit.intent_suspects(review.name)]
        super().__init__("sample", review, cards, sample.sampled(review.corpus, tables, size, seed))
        self._draws = {question.target.draw for question in self._given}

    def _open(self) -> list[Question]:
        return [question for question in super()._open() if question.target.draw]

    def _is_its_own(self, decision: Decision) -> bool:
        return decision.question.draw in self._draws

    def _labels_now(
        self, questions: Sequence[Question], own_ids: Sequence[str | None]
    ) -> Iterator[Json]:
        audited = (self._review.corpus.utterances[one.target.utterance] for one in questions)
        return (labels(utterance.spans, utterance.intent) for utterance in audited)

    def _findings(self) -> Json:
        corpus, decisions = self._review.corpus, self._review.decisions()
        own = list(filter(self._is_its_own, decisions))
        try:
            found = sample.estimate(corpus, sample.latest(corpus, own), systems={})
        except SlotgaugeError:
            return {"notes": ["An estimate appears once the first 20 are decided. Skip none."]}
        skipped = f"You skipped {found['skipped']}. Decide them to narrow the interval."
        return {"estimate": found, "notes": [skipped] if found["skipped"] else []}
