import sys
from pathlib import Path

# The rules and the package beside them belong together, whatever else is installed.
sys.path.insert(0, str(Path(str(workflow.current_basedir)).parent))

from slotgauge._errors import SlotgaugeError
from slotgauge._wiring.jobs import shell_prefix
from slotgauge._wiring.run import Run

try:
    run = Run(config, checkpoints)
except SlotgaugeError as error:
    sys.exit(str(error))

shell.prefix(shell_prefix(bool(workflow.deployment_settings.deployment_method)))


wildcard_constraints:
    corpus="[^/]+",
    model="[^/]+",
    task="[^/]+",
    seed=r"\d+",
    fold=r"\d+",
    unit="word|utterance",
