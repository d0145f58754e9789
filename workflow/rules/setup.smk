import gc
import sys
from pathlib import Path

# Otherwise a sixth of each start goes on searching modules and syntax trees for garbage.
gc.freeze()
gc.set_threshold(50_000)

# The rules and the package beside them belong together, whatever else is installed.
sys.path.insert(0, str(Path(str(workflow.current_basedir)).parent))

from slotgauge._errors import SlotgaugeError
from slotgauge._results import layout
from slotgauge._results.tables import TABLES, USUAL_TABLES
from slotgauge._config.validation import complete
from slotgauge._workflow.wiring.fingerprints import stage_code
from slotgauge._workflow.wiring.jobs import shell_prefix
from slotgauge._workflow.lifecycle.hooks import Lifecycle
from slotgauge._workflow.lifecycle.ownership import COMPARED
from slotgauge._workflow.wiring.rules import GRAMMAR_VARIANTS, Wiring, as_input, as_json, by_name
from slotgauge._workflow.wiring.resources import FIRST, FOR_THE_VERDICT

try:
    checked, notes = complete(config)
    wiring, lifecycle = Wiring(checked, checkpoints), Lifecycle(checked)
    # Options such as --delete-all-output never reach `onstart`.
    if workflow.is_main_process:
        lifecycle.check()
except SlotgaugeError as error:
    sys.exit(str(error))

if workflow.is_main_process:
    for note in notes:
        logger.warning(note)


training, intent_training = wiring.training, wiring.intent_training
fetching, traffic = wiring.fetching, wiring.traffic
TRUSTED_SINCE = lifecycle.trust.marker()

shell.prefix(shell_prefix(checked.results, bool(workflow.deployment_settings.deployment_method)))


wildcard_constraints:
    corpus="[^/]+",
    model="[^/]+",
    job="[^/.]+",
    key="[0-9a-f]+",
    traffic="[0-9a-f]+",
    seed=r"\d+",
    variant="|".join(GRAMMAR_VARIANTS),
    share=r"\d+(?:-\d+)?",


onstart:
    # Under the default rate limit, each finished job wakes the scheduler every second from then on.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
    try:
        lifecycle.start()
    except SlotgaugeError as error:
        raise WorkflowError(str(error)) from None


onsuccess:
    print(lifecycle.succeed(), end="")


onerror:
    lifecycle.fail(workflow)
