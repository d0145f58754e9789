"""Out of scope: messages that have none of a system's intents, and the answers that reject them.

An utterance with no intent in the reference is unlabelled, which is another thing.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import intent_counts, normal_intent, parts_of
from slotgauge._model.normal_form import normal_label
from slotgauge._model.outputs import SystemOutput

OUT_OF_SCOPE = "(rejected)"  # the name of the class, where a corpus has none for it
NO_USUAL_NAMES = "no"  # given as a name, it makes a corpus's `oos` or `None` a real intent

# Only letters and digits count in these names, in any case.
_USUAL = frozenset(
    {
        *("outofscope", "oos", "outofdomain", "ood", "nointent", "nomatch", "fallback"),
        "nlufallback",  # Rasa
        "none",  # LUIS and CLU
        *("defaultfallbackintent", "sysnomatchdefault"),  # Dialogflow ES and CX
        *("amazonfallbackintent", "fallbackintent"),  # Alexa and Lex
        "irrelevant",  # Watson
        "unresolvedintent",  # Oracle
    }
)
# A corpus may mean a real intent by these. An answer that the corpus lacks cannot.
_OF_ANSWERS = frozenset({"unknown", "unk", "other", "null", "nan", "na", "unsupported"})
_LARGE_SHARE, _FEWEST_IN_A_LARGE_LABEL = 0.1, 5


class Scope(NamedTuple):
    """`labels` are a corpus's names for out of scope, commonest first. They are one class.

    `intents` are its other names, and `named` are those that the user gave. Both are case-folded.
    """

    labels: tuple[str, ...] = ()
    intents: frozenset[str] = frozenset()
    named: frozenset[str] = frozenset()
    is_settled: bool = False  # whether the user has said that no other label is out of scope

    @classmethod
    def of(cls, utterances: Iterable[Utterance], named: Iterable[str] = ()) -> Self:
        given = frozenset(normal_label(name).casefold() for name in named)
        is_settled, given = NO_USUAL_NAMES in given, given - {NO_USUAL_NAMES}
        usual = () if is_settled else _USUAL
        counts = intent_counts(utterances)
        parts = {part for intent in counts for part in parts_of(intent)}
        out = {part for part in parts if part.casefold() in given or _letters(part) in usual}
        labels = [intent for intent, _ in counts.most_common() if out.issuperset(parts_of(intent))]
        intents = frozenset(part.casefold() for part in parts - out)
        return cls(tuple(labels), intents, given, is_settled)

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else OUT_OF_SCOPE

    def is_out(self, intent: str | None) -> bool:
        """Of several intents on one utterance, all must be out of scope."""
        return bool(intent) and all(map(self._is_a_name, parts_of(intent or "")))

    def merged(self, utterances: Sequence[Utterance]) -> Sequence[Utterance]:
        """Return the utterances with one label for all that are out of scope."""
        if not (others := self.labels[1:]):
            return utterances
        return [
            replace(u, intent=self.label) if normal_intent(u.intent) in others else u
            for u in utterances
        ]

    def answers(self, output: SystemOutput) -> SystemOutput:
        """Return the output with `label` for each rejection.

        An answer with no intent is one, if the corpus has such a class. A failure is none.
        """
        if not output.intents:
            return output
        rejections = {said for said in {*output.intents} if self.is_out(said)}
        rejections |= {None} if self.labels else set()
        pairs = zip(output.intents, output.failed or [False] * len(output.intents), strict=True)
        intents = [
            self.label if said in rejections and (said or not has_failed) else said
            for said, has_failed in pairs
        ]
        before = output.before_fallback and [
            self.label if self.is_out(first) else first or said
            for first, said in zip(output.before_fallback, intents, strict=True)
        ]
        return output._replace(intents=intents, before_fallback=before)

    def _is_a_name(self, name: str) -> bool:
        if name.casefold() in self.intents:
            return False
        is_usual = name == OUT_OF_SCOPE or _letters(name) in _USUAL | _OF_ANSWERS
        return is_usual or name.casefold() in self.named


NO_SCOPE = Scope()


def scope_of(corpus: Corpus) -> Scope:
    return Scope.of(corpus.utterances, corpus.out_of_scope)


def require_names_found(named: Iterable[str], intents: Collection[str]) -> None:
    """A misspelt name would leave its utterances in scope, with no sign of it."""
    found = {NO_USUAL_NAMES, *(part.casefold() for one in intents for part in parts_of(one))}
    for name in named:
        if normal_label(name).casefold() not in found:
            hint = suggest(name, sorted(intents)) if intents else "There are no intents."
            raise SlotgaugeError(f"--out-of-scope {name}: nothing has this intent. {hint}")


def large_unknown_labels(
    test: Iterable[Utterance], known: Collection[str | None], scope: Scope
) -> dict[str, int]:
    """Count the test's large labels that are not known. Each may mean out of scope."""
    counts = intent_counts(test)
    fewest = max(_LARGE_SHARE * counts.total(), _FEWEST_IN_A_LARGE_LABEL)
    parts = {part for intent in set(known) if intent for part in parts_of(intent)}
    return {
        intent: count
        for intent, count in counts.most_common()
        if count >= fewest and parts.isdisjoint(parts_of(intent)) and not scope.is_out(intent)
    }


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
