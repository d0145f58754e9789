"""A grammar: a schema, and the phrases that fill the placeholders of its templates."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from slotgauge._io.decoding.text import tokenise

FORMS = ("weighted", "rules")
FRAME_KINDS, SLOT_KINDS = ("carrier", "head", "filler", "closing"), ("before", "after")
KINDS = (*FRAME_KINDS, *SLOT_KINDS, "values")
# The owner of the carrier and the closing, which all commands share.
COMMANDS = "(commands)"
START, END = "(start)", "(end)"
# No phrase, value or nested entity is longer than this many tokens.
LONGEST = 30
# A stoplist stands in for the paper's rule that a head be a noun.
_NOT_HEADS = """
    a about all also am an and any are at available be by can could d do does find for from get
    give have hello hi i id im in information interested is it just kind kinds know let like list
    ll looking m may me my need now of okay on please re s see show so some tell that the there
    this to type types us ve want we what whats which will wish with would you your
"""
_STOPLIST = frozenset(_NOT_HEADS.split())


class Placeholder(NamedTuple):
    """One of `KINDS`, of a command, an entity, a slot or a type."""

    kind: str
    owner: str


@dataclass
class Frame:
    """A command or, if it has a `type` by which slots refer to it, an entity."""

    name: str
    slots: dict[str, str]  # each slot's type
    type: str | None = None

    def key(self, slot: str) -> str:
        """Commands share what is learned of a slot of the same name. An entity has its own."""
        return f"{self.name}/{slot}" if self.type else slot

    def placeholder(self, kind: str) -> Placeholder:
        is_shared = kind in ("carrier", "closing") and not self.type
        return Placeholder(kind, COMMANDS if is_shared else self.name)


@dataclass
class ValueType:
    library: str | None = None
    open: bool = True  # whether the weighted form may take values that are not listed


@dataclass
class Grammar:
    """Before learning it is the skeleton, with only the values that the schema lists.

    A phrase is its tokens with spaces between. The count of "" says how often there was none.
    """

    frames: dict[str, Frame]
    types: dict[str, ValueType]
    form: str = "weighted"
    phrases: dict[Placeholder, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    order: dict[str, Counter[tuple[str, str]]] = field(default_factory=lambda: defaultdict(Counter))
    command_cues: dict[str, dict[str, float]] = field(default_factory=dict)
    slot_cues: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def commands(self) -> list[Frame]:
        return [frame for frame in self.frames.values() if not frame.type]

    @property
    def slots(self) -> list[tuple[str, str]]:
        """Each slot's key and type."""
        frames = self.frames.values()
        return list(dict.fromkeys((f.key(s), type) for f in frames for s, type in f.slots.items()))

    def entities(self, type: str) -> list[Frame]:
        return [frame for frame in self.frames.values() if frame.type == type]

    def counts(self, placeholder: Placeholder) -> Counter[str]:
        return self.phrases.get(placeholder) or Counter()

    def examples(self, frame: Frame) -> int:
        return self.counts(frame.placeholder("head")).total()


def tokens_of(text: str) -> list[str]:
    """A token is in lower case, and has no punctuation within it as a corpus's word may."""
    return tokenise(text.lower().replace("’", "'"))


def may_be_head(token: str) -> bool:
    return token.isalnum() and token not in _STOPLIST
