"""The public class `Grammar`."""

from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._grammar import grammar_file, learner, model
from slotgauge._grammar.examples import read_examples
from slotgauge._grammar.parsing import LEAST_CONFIDENCE, Parse, TextParser
from slotgauge._grammar.schema_file import read_schema
from slotgauge._io.options import ReadOptions


class Grammar:
    """A semantic grammar. Get one from `Grammar.learn` or `Grammar.load`."""

    def __init__(self, grammar: model.Grammar) -> None:
        self._grammar, self._parser = grammar, TextParser(grammar)

    def __repr__(self) -> str:
        return f"<Grammar: {len(self.commands)} commands, {len(self._grammar.slots)} slots>"

    @classmethod
    def learn(
        cls,
        examples: Any,
        *,
        schema: str | PathLike[str] | None = None,
        form: Literal["weighted", "rules"] = "weighted",
    ) -> Self:
        """Learn from XML annotations and their schema, or from any corpus with intents."""
        if form not in model.FORMS:
            raise SlotgaugeError(f"The form {form!r} is unknown. {suggest(form, model.FORMS)}")
        skeleton = read_schema(Path(schema)) if schema else None
        found = read_examples(examples, skeleton, ReadOptions())
        return cls(learner.learn(found.schema, found.trees, form))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls(grammar_file.load(Path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        grammar_file.save(self._grammar, Path(path))

    @property
    def commands(self) -> list[str]:
        return [command.name for command in self._grammar.commands]

    @property
    def warnings(self) -> list[str]:
        """A sentence for each command, entity and slot that no example covers."""
        return learner.uncovered(self._grammar)

    def parse(self, text: str, *, min_confidence: float = LEAST_CONFIDENCE) -> Parse:
        """Below `min_confidence`, the parse has no command and no slots."""
        return self._parser.parse(text, min_confidence).parse
