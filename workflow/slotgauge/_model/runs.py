"""A shim for the stages of suspects, which should import these from `outputs`."""

from slotgauge._model import outputs
from slotgauge._model.outputs import with_spans as with_spans


def with_intents(systems: outputs.Systems) -> dict[str, list[list[str | None]]]:
    found = outputs.with_intents(systems)
    return {name: [list(run.intents or ()) for run in runs] for name, runs in found.items()}
