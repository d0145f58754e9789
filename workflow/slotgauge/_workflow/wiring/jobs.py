"""How a rule starts a stage."""

import shlex
import sys

from slotgauge._code_hashes import PACKAGE
from slotgauge._files import RESULTS_FOLDER

# Otherwise glibc hands freed arrays back at once, and every step of training faults them in again.
# It reads these only as a process starts.
_MEMORY = (f"MALLOC_MMAP_THRESHOLD_={32 * 2**20}", f"MALLOC_TRIM_THRESHOLD_={256 * 2**20}")


def launcher(results: str, python: str = sys.executable) -> list[str]:
    """Return the command that takes `LOG STAGE OPTION...`."""
    launch = str(PACKAGE / "_workflow/stages/launch.py")
    return ["env", *_MEMORY, f"{RESULTS_FOLDER}={results}", python, "-P", "-X", "utf8", launch]


def shell_prefix(results: str, in_own_environment: bool) -> str:
    """Define `stage LOG NAME OPTION...`, which runs a stage and copies its output to the log."""
    # Outside an activated environment, `python` would not be the one that runs Snakemake.
    launch = shlex.join(launcher(results, "python" if in_own_environment else sys.executable))
    prefix = f'set -euo pipefail; stage() {{ {launch} "$@" 2>&1 | tee "$1"; }};'
    return prefix.replace("{", "{{").replace("}", "}}")
