"""The fields of a file that could hold labels, and what their names say of them."""

import re
import shlex
from functools import lru_cache
from typing import NamedTuple

_PLAINLY_A_PREDICTION = re.compile(r"pred(?!icate)|^hyp(?!h|er)|^guess", re.IGNORECASE)
# Data for tuning a language model also calls its reference an output.
_PERHAPS_A_PREDICTION = re.compile(r"^system(?!_acts|_utterance)|^output", re.IGNORECASE)
_REFERENCE = re.compile(
    r"gold|truth|true|(?<![a-z])(?:ref|reference|target|expected|correct)(?![a-z])"
    r"|^(?:(?:ner|ne|slot|bio|iob)[ _-]?)?(?:tags?|labels?)$"
    r"|^(?:ner|bio|iob|slots?|entity|entities|spans|annotations|completions|annot_utt|seq\.out)$",
    re.IGNORECASE,
)
_ABOUT_A_PREDICTION = re.compile(
    r"intent(?!.*slot)(?<!slot_intent)|score|conf|probab|logit|(?<![a-z])(?:probs?|correct|ok|time)$",
    re.IGNORECASE,
)
_ANOTHER_ANNOTATION = re.compile(
    r"(?<![a-z])(?:[ux]?pos|chunks?|lemmas?|id|offsets?|mask)(?![a-z])"
    r"|^(?:text|sentence|utt|tokens?|words?|value|scenario|action|domain|langs?|locale"
    r"|input_ids|word_ids|token_type_ids|system_acts|system_utterance)$",
    re.IGNORECASE,
)
# Under these keys a record names the columns of its probabilities.
LABEL_ORDER_KEYS = ("label_names", "label_list", "classes", "id2label")


class LabelField(NamedTuple):
    """A column, a key or a file. `columns` or `key` is the setting that makes a reader take it.

    A field `is_certain` if it plainly holds labels, rather than merely having their shape.
    """

    name: str
    line: int
    is_certain: bool = True
    columns: str | None = None
    key: str | None = None

    @property
    def option(self) -> str | None:
        if self.columns:
            return f"--prediction-columns {self.columns}"
        return f"--prediction-key {shlex.quote(self.key)}" if self.key else None

    def __str__(self) -> str:
        return f"column {self.name}" if self.columns and self.name.isdecimal() else repr(self.name)


@lru_cache(maxsize=1024)
def names_a_prediction(name: str) -> bool:
    is_perhaps_one = bool(_PERHAPS_A_PREDICTION.search(name)) and not names_something_else(name)
    return plainly_names_a_prediction(name) or is_perhaps_one


@lru_cache(maxsize=1024)
def plainly_names_a_prediction(name: str) -> bool:
    return bool(_PLAINLY_A_PREDICTION.search(name)) and not _ABOUT_A_PREDICTION.search(name)


def names_a_reference(name: str) -> bool:
    return bool(_REFERENCE.search(name)) and not plainly_names_a_prediction(name)


@lru_cache(maxsize=1024)
def names_something_else(name: str) -> bool:
    """Whether a name suggests no slot labels, as `pos` and `pred_intent` do. Tags overrule it."""
    is_another = _ANOTHER_ANNOTATION.search(name) and not _PLAINLY_A_PREDICTION.search(name)
    return bool(is_another or _ABOUT_A_PREDICTION.search(name))
