"""Starting Snakemake, and following the events of its run."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import IO

from slotgauge._code_hashes import PACKAGE
from slotgauge._config.configuration import Config
from slotgauge._errors import SlotgaugeError
from slotgauge._events import EVENTS_FILE
from slotgauge._io.catalog.published import DATA_FOLDER, cache_folder
from slotgauge._workflow.driving.caches import with_writable_caches
from slotgauge._workflow.driving.following import Follower, Watcher
from slotgauge._workflow.lifecycle.lock import HELD_LOCK, lock
from slotgauge._workflow.lifecycle.ownership import Ownership

# A wheel carries the workflow inside the package; in a checkout it lies around it.
ROOT = PACKAGE / "_bundle" if (PACKAGE / "_bundle").is_dir() else PACKAGE.parent.parent

_PROFILE = "SNAKEMAKE_PROFILE"
_SECONDS_BETWEEN_READS = 0.1
_LAST_LINES_SHOWN = 6


def command(config: Path, cores: int | None, options: Sequence[str] = ()) -> list[str]:
    options = _with_bundled_profile(options)
    # A cluster's profile caps what one job asks for. This machine's count must not replace that.
    is_left_to_profile = cores is None and _profile_sets_cores(options)
    return [
        *(sys.executable, "-P", "-m", "snakemake", *options),
        *("--snakefile", str(ROOT / "workflow/Snakefile")),
        *("--workflow-profile", str(ROOT / "profiles/default")),
        *("--configfile", str(config.resolve())),
        *(() if is_left_to_profile else ("--cores", str(cores or "all"))),
    ]


def _with_bundled_profile(options: Sequence[str]) -> list[str]:
    """The profile named `slurm` is the one in the package. A user's own is given by its path."""
    slurm = str(ROOT / "profiles/slurm")
    return [
        option.replace("slurm", slurm)
        if option == "--profile=slurm" or (before, option) == ("--profile", "slurm")
        else option
        for before, option in pairwise(["", *options])
    ]


def _profile_sets_cores(options: list[str]) -> bool:
    is_named = any(option.startswith("--pro") for option in options)  # it may be abbreviated
    if not is_named and _PROFILE not in os.environ:
        return False  # importing Snakemake takes about a second
    from snakemake.cli import get_argument_parser

    named = get_argument_parser().parse_args(options).profile or []
    profiles = [name for name in named if name != "none"]
    return get_argument_parser(profiles).parse_args(options).cores is not None


@contextmanager
def claimed(results: Path, config: Config, more_files: Sequence[str] = ()) -> Iterator[IO[str]]:
    """Yield the lock on a results folder in which the run would replace nothing of the user's."""
    with lock(results) as held:
        Ownership(results, config, more_files).claim()
        yield held


def run_watched(
    config: Path, cores: int | None, folder: Path, held_lock: IO[str], watcher: Watcher
) -> None:
    """Run the workflow in `folder`. If it fails, raise an error that gives each cause."""
    (folder / ".snakemake").mkdir(exist_ok=True)
    with (
        tempfile.NamedTemporaryFile(
            dir=folder.absolute() / ".snakemake", suffix=".jsonl"
        ) as events,
        tempfile.TemporaryFile() as output,
    ):
        variables = {EVENTS_FILE: events.name, HELD_LOCK: str(held_lock.fileno())}
        variables |= _paths_made_absolute()
        follower = Follower(events, folder, watcher)
        with subprocess.Popen(
            [*command(config, cores), "--logger", "slotgauge"],
            cwd=folder,
            env=with_writable_caches(os.environ, folder) | variables,
            pass_fds=[held_lock.fileno()],
            stdout=output,
            stderr=subprocess.STDOUT,
        ) as process:
            _follow(process, follower)
        if process.returncode:
            output.seek(0)
            last_lines = output.read().decode(errors="replace").splitlines()[-_LAST_LINES_SHOWN:]
            raise SlotgaugeError("\n".join(follower.causes() or last_lines))


def _paths_made_absolute() -> dict[str, str]:
    """Snakemake starts in the results folder, whose files must not pass for code or a profile."""
    variables = {}
    if os.environ.get(DATA_FOLDER):
        variables[DATA_FOLDER] = str(cache_folder().absolute())
    if folders := os.environ.get("PYTHONPATH"):
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders.split(os.pathsep)))
    if (profile := os.environ.get(_PROFILE)) and profile != "none":
        from snakemake.cli import get_profile_dir

        if not (found := get_profile_dir(profile)):
            raise SlotgaugeError(f"{_PROFILE} names {profile!r}, which is no profile. Unset it.")
        variables[_PROFILE] = str(found[1].absolute())
    return variables


def _follow(process: "subprocess.Popen[bytes]", follower: Follower) -> None:
    try:
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_READS)
            follower.catch_up()
    except KeyboardInterrupt:
        process.send_signal(signal.SIGINT)
        process.wait()
        raise
