"""What a log's decisions make of a corpus as it is now.

Each utterance's decisions are gone through in order. One whose words still have the labels that the
reviewer saw is made, and one whose outcome is there already is done. Any other is left out.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._review.claims import Claim, Labels, cuts_a_word, labels_of, relabelled
from slotgauge._review.entries import Decision, Snapshot
from slotgauge._review.marks import Marks, text_of
from slotgauge._review.questions import ASKED_AGAIN


class State(Enum):
    PENDING = auto()  # it is not in the corpus, and can be made
    DONE = auto()  # the corpus needs no change for it
    OVERRULED = auto()  # by a later decision on the same words
    REVERTED = auto()  # it was applied, and the corpus has the old labels again
    CHANGED = auto()  # its words now have labels that the reviewer did not see
    GONE = auto()
    AMBIGUOUS = auto()  # it could be about several copies of its text
    CUTS_A_WORD = auto()


STALE = (State.CHANGED, State.GONE, State.AMBIGUOUS, State.CUTS_A_WORD)


class Step(NamedTuple):
    """A decision's claims on one utterance. They are None if its words cannot take them."""

    decision: Decision
    snapshot: Snapshot
    claims: Sequence[Claim] | None
    is_undone: bool = False
    was_applied: bool = False

    @property
    def changes_labels(self) -> bool:
        return self.claims is None or any(claim.changed for claim in self.claims)


class Outcome(NamedTuple):
    """`open_claims` are those that no later decision has overruled."""

    step: Step
    state: State
    utterance: int | None  # its index in the corpus, if it was found
    open_claims: Sequence[Claim] = ()


class Replay(NamedTuple):
    corrected: dict[int, Utterance]  # those that change, by their indices
    outcomes: list[Outcome]


def replay(
    corpus: Corpus, marks: Marks, steps: Sequence[Step], chosen: Collection[str] | None = None
) -> Replay:
    """Make the `chosen` decisions, even if they were applied once, or else all that never were."""
    by_index, outcomes = defaultdict[int, list[Step]](list), []
    for number, step in enumerate(steps):
        if (index := marks.find(step.snapshot.mark)) is not None:
            by_index[index].append(step)
        elif _is_wanted(step, chosen):
            state = _state_of_a_lost_step(corpus, marks, step, steps[number + 1 :])
            outcomes.append(Outcome(step, state, None, step.claims or ()))
    corrected = {}
    for index, its_steps in sorted(by_index.items()):
        after, its_outcomes = replay_on(corpus.utterances[index], its_steps, chosen)
        outcomes += [outcome._replace(utterance=index) for outcome in its_outcomes]
        if after != corpus.utterances[index]:
            corrected[index] = after
    return Replay(corrected, outcomes)


def replay_on(
    utterance: Utterance, steps: Sequence[Step], chosen: Collection[str] | None = None
) -> tuple[Utterance, list[Outcome]]:
    labels = at_first = labels_of(utterance)
    outcomes = []
    for number, step in enumerate(steps):
        later = [one for other in steps[number + 1 :] if not other.is_undone for one in _of(other)]
        claims = [claim for claim in _of(step) if not _is_overruled(claim, later)]
        # Where a later decision builds on this one, the corpus may have gone on to its outcome.
        last_words = [claim for claim in claims if not any(map(claim.clashes, later))]
        if _is_wanted(step, chosen):
            earlier = [claim for other in steps[:number] for claim in _of(other)]
            made, state = _made(utterance, labels, claims, last_words, earlier)
            if step.claims is None or (step.claims and not claims):
                state = State.OVERRULED if step.claims else State.CUTS_A_WORD
            if state in STALE and (step.was_applied or not step.changes_labels):
                state = State.DONE
            labels = made
            outcomes.append(Outcome(step, state, None, claims))
        elif step.was_applied and not step.is_undone:
            is_back = any(claim.changed and claim.fits(at_first) for claim in last_words)
            outcomes.append(Outcome(step, State.REVERTED if is_back else State.DONE, None, claims))
    if set(labels) != set(at_first):
        return relabelled(utterance, labels), outcomes
    return utterance, [
        o._replace(state=State.DONE) if o.state == State.PENDING else o for o in outcomes
    ]


def with_corrections(corpus: Corpus, corrected: Mapping[int, Utterance]) -> Corpus:
    utterances = (corrected.get(index, one) for index, one in enumerate(corpus.utterances))
    return replace(corpus, utterances=tuple(utterances), repairs=())


def _of(step: Step) -> Sequence[Claim]:
    return step.claims or ()


def _is_wanted(step: Step, chosen: Collection[str] | None) -> bool:
    if step.is_undone:
        return False
    return not step.was_applied if chosen is None else step.decision.id in chosen


def _is_overruled(claim: Claim, later: Sequence[Claim]) -> bool:
    """Whether the next decision that differs from it was made without its outcome in view."""
    differing = (one for one in later if claim.clashes(one) and not claim.holds(one.decided))
    following = next(differing, None)
    return following is not None and not claim.holds(following.shown)


def _made(
    utterance: Utterance,
    labels: Labels,
    claims: Sequence[Claim],
    last_words: Sequence[Claim],
    earlier: Sequence[Claim],
) -> tuple[Labels, State]:
    """Make all the claims or none."""
    made = labels
    for claim in claims:
        if claim.holds(made):
            continue
        if (start := next(filter(claim.fits, _rewound(made, claim, earlier)), None)) is not None:
            made = claim.made(start)
        elif claim in last_words:
            return labels, State.CHANGED
    if cuts_a_word(utterance, made):
        return labels, State.CUTS_A_WORD
    return made, State.DONE if set(made) == set(labels) else State.PENDING


def _rewound(labels: Labels, claim: Claim, earlier: Sequence[Claim]) -> Iterator[Labels]:
    """Yield the labels, and then what they were before each earlier decision on the same words.

    So a reviewer may change their mind after a decision has been applied.
    """
    yield labels
    for other in reversed(earlier):
        if other.changed and other.clashes(claim) and other.holds(labels):
            yield (labels := other.taken_back(labels))


def _state_of_a_lost_step(corpus: Corpus, marks: Marks, step: Step, later: Sequence[Step]) -> State:
    if step.was_applied or not step.changes_labels:
        return State.DONE
    copies = [labels_of(corpus.utterances[index]) for index in marks.copies(step.snapshot.mark)]
    if not copies:
        return State.GONE
    if step.claims and all(claim.holds(copy) for copy in copies for claim in step.claims):
        return State.DONE
    answers = (
        claim
        for other in later
        if other.decision.question.reason == ASKED_AGAIN and not other.is_undone
        if text_of(other.snapshot.shown) == text_of(step.snapshot.shown)
        for claim in _of(other)
    )
    is_answered = any(answer.clashes(claim) for answer in answers for claim in _of(step))
    return State.OVERRULED if is_answered else State.AMBIGUOUS
