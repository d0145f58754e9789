"""A shim for run.py, until it builds a `Training` of the kind "classifiers"."""

from typing import Any

from slotgauge._workflow.wiring.training import Training


def IntentTraining(config: Any, training: Training, plan: Any) -> Training:
    return Training(config, training._checkpoints, plan, "classifiers")
