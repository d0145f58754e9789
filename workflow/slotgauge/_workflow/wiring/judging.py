"""What the rules `judge` and `answered` are given."""

from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config
from slotgauge._files import file_sha256
from slotgauge._results.layout import GIVEN_ANSWERS, JUDGED, folder_name
from slotgauge._workflow.wiring.checkpoints import attempt
from slotgauge._workflow.wiring.training import Wildcards

_USUAL_QUESTIONS, _USUAL_TIMEOUT = 200, 120


class Judging:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._guidelines = {folder_name(n): c.guidelines for n, c in config.corpora.items()}

    def judged(self, wildcards: Wildcards) -> list[str]:
        is_wanted = self._config.judge or self._guidelines[wildcards.corpus]
        return [str(self._output(wildcards))] if is_wanted else []

    def request(self, wildcards: Wildcards) -> dict[str, Any]:
        config, guidelines = self._config, self._guidelines[wildcards.corpus]
        judge = config.judge and {
            "address": config.judge,
            "model": config.judge_model,
            "questions": config.judge_questions or _USUAL_QUESTIONS,
            "timeout": config.judge_timeout or _USUAL_TIMEOUT,
        }
        return {
            "judge": judge,
            "guidelines": guidelines,
            "guidelines_sha256": guidelines and file_sha256(Path(guidelines)),
            "attempt": attempt(self._output(wildcards), "unanswered"),
        }

    def given(self, wildcards: Wildcards) -> str:
        return str(Path(self._config.results, "corpora", wildcards.corpus, GIVEN_ANSWERS))

    def given_sha256(self, wildcards: Wildcards) -> str:
        path = Path(self.given(wildcards))
        return file_sha256(path) if path.exists() else ""

    def _output(self, wildcards: Wildcards) -> Path:
        return Path(self._config.results, "work", wildcards.corpus, JUDGED)
