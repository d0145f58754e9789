"""All that the kinds of step may look at."""

import shlex
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._io.options import AS_RECOGNISED, READING_KEYS, as_list
from slotgauge._measures.basis import bases
from slotgauge._measures.leak_tables import LeakTables
from slotgauge._measures.plan.expected_spans import Expected, expected_spans
from slotgauge._measures.plan.intent_texts import IntentTexts
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._model.corpus import SPLITS, Corpus
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import has_own_splits, tested
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import ACCURACY, F1


class Case:
    """`entry` is the corpus's in the configuration.

    `on_spans` and `on_intents` are None for a task that was not audited.
    """

    def __init__(
        self, corpus: Corpus, compared: Sequence[Comparison], entry: Mapping[str, Any]
    ) -> None:
        self.corpus, self.compared, self._entry = corpus, compared, entry
        self.checked, self.leaks = CheckedCorpus(corpus), LeakTables(corpus)
        self.test, self.scope = tested(corpus), scope_of(corpus)
        self.train = corpus.split("train") if has_own_splits(corpus) else self.test
        self.bases = bases(compared, self.leaks.is_copied())
        self.tasks = list(map(Mistakes, self.bases))
        by_measure = {task.measure: task for task in self.tasks}
        self.on_spans, self.on_intents = by_measure.get(F1), by_measure.get(ACCURACY)

    @cached_property
    def expected_spans(self) -> list[Expected]:
        return expected_spans(self.corpus, self.on_spans.part if self.on_spans else None)

    @cached_property
    def intent_texts(self) -> IntentTexts:
        return IntentTexts([u for u in self.corpus.utterances if not self.scope.is_out(u.intent)])

    def command(self, name: str, *options: str, by_split: bool = True) -> str | None:
        """Return a command on the corpus's own files. One from the catalog has none."""
        files = list(as_list(self._entry.get("path")))
        for split in SPLITS:
            for path in as_list(self._entry.get(split)):
                files += [f"--{split}", path] if by_split else [path]
        reading = [
            f"--{key}={self._entry[key]}"
            for key in sorted(READING_KEYS & self._entry.keys())
            if self._entry[key] != getattr(AS_RECOGNISED, key)
        ]
        return shlex.join(["slotgauge", name, *files, *reading, *options]) if files else None
