"""A review is a list of decisions, however they were collected."""

from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._model.corpus import Utterance
from slotgauge._review.row_keys import Target

CHOICES = ACCEPT, REJECT, CORRECT = ("accept", "reject", "correct")
# These are for a whole utterance that was drawn for a sample, which comes with no proposal.
SAMPLE_CHOICES = RIGHT, WRONG = ("right", "wrong")
FOR_THE_GROUP = " all"


class Decision(NamedTuple):
    """What a reviewer said. With a `new_intent`, the `choice` may be empty."""

    source: str  # what it was collected in
    row: int
    key: str
    target: Target
    shown: Utterance  # as the reviewer saw it; the target counts its words
    choice: str
    proposed: str
    correction: str
    new_intent: str = ""
    reason: str = ""  # why it was asked
    is_an_annotators: bool = False  # whether `proposed` is an annotator's own label

    @property
    def lacks_a_correction(self) -> bool:
        return self.choice == WRONG and not self.new_intent


def refusal(source: object, row: int, problem: str) -> SlotgaugeError:
    return SlotgaugeError(f"{source}, row {row}: {problem}")
