"""Moving up the kinds of suspect that earlier decisions found real, and moving down the others."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scipy.special import expit, logit

from slotgauge._review.questions import REJECT, Question

if TYPE_CHECKING:
    from slotgauge._review.entries import Decision

# A kind of suspect with few decisions should move little, so each gets this many average ones.
_PRIOR_DECISIONS = 4

_Kind = tuple[str, ...]


def reordered(questions: Sequence[Question], decisions: Sequence["Decision"]) -> list[Question]:
    shifts, moved = _shifts([one for one in decisions if one.question.proposed]), []
    for question in questions:
        shift = sum(shifts.get(kind, 0) for kind in _kinds(question.reason, question.proposed))
        score = float(expit(logit(question.score) + shift)) if shift else question.score
        moved.append(question._replace(score=score))
    return sorted(moved, key=lambda question: -(question.score or 0))


def _shifts(decisions: Sequence["Decision"]) -> dict[_Kind, float]:
    """Return, in log odds, how much oftener each kind of suspect was real than the others."""
    asked, real = Counter[_Kind](), Counter[_Kind]()
    for one in decisions:
        kinds = _kinds(one.question.reason, one.question.proposed)
        asked.update(kinds)
        real.update(kinds if one.choice != REJECT else ())
    usual = (sum(one.choice != REJECT for one in decisions) + 1) / (len(decisions) + 2)
    return {
        kind: logit((real[kind] + _PRIOR_DECISIONS * usual) / (count + _PRIOR_DECISIONS))
        - logit(usual)
        for kind, count in asked.items()
    }


def _kinds(reason: str, proposed: str) -> list[_Kind]:
    return [(reason,), (reason, proposed.casefold())]
