"""`python -P launch.py LOG STAGE --option value ...` calls that stage's `run`.

The options are `run`'s parameters. Those that are neither paths nor text are given as JSON.
"""

import argparse
import contextlib
import gc
import importlib.util
import inspect
import json
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def main(log_file: str, stage: str, *arguments: str) -> int:
    # A short job would spend much of its time looking for garbage among modules and words.
    # Young objects must still be swept often: a parse leaves large arrays in a cycle.
    gc.set_threshold(5_000, 10, 1000)
    _configure_libraries()
    _import_own_package()
    from slotgauge._errors import SlotgaugeError

    log = _logger(log_file)
    try:
        run = importlib.import_module(f"slotgauge._workflow.stages.{stage}").run
        run(**_parse(run, list(arguments)))
    except (SlotgaugeError, OSError) as error:
        log.error("error: %s", error)
        return 1
    except MemoryError:
        log.error("error: it ran out of memory. Allow it more, or use a smaller corpus.")
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        log.exception("error: %s: %s", type(error).__name__, error)
        return 1
    gc.freeze()  # Python would otherwise search every object for garbage as it exits.
    return 0


def _configure_libraries() -> None:
    # Snakemake limits the threads of BLAS and OpenMP, but not of these.
    threads = os.environ.get("OMP_NUM_THREADS", "1")
    for name in ("NUMBA_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS"):
        os.environ[name] = threads
    os.environ["KERAS_BACKEND"] = "tensorflow"
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # it gains these networks nothing
    os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")  # jobs share a GPU


def _import_own_package() -> None:
    """Putting its folder on the path would also lend a conda environment the host's packages."""
    spec = importlib.util.spec_from_file_location(
        "slotgauge", Path(__file__).parents[2] / "__init__.py"
    )
    assert spec is not None
    assert spec.loader is not None
    sys.modules["slotgauge"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["slotgauge"])


def _logger(log_file: str) -> logging.Logger:
    """Messages go to the job's log, and as events to the command that started the run."""
    from slotgauge._events import job_of, send

    def also_send(record: logging.LogRecord) -> bool:
        is_error = record.levelno >= logging.ERROR
        text = record.getMessage().removeprefix("error: ")
        with contextlib.suppress(OSError):  # the log still has it
            send("cause" if is_error else "said", log=log_file, text=text)
        return True

    handler = logging.StreamHandler()
    defaults = {"job": job_of(log_file)}
    handler.setFormatter(logging.Formatter("[%(job)s] %(message)s", defaults=defaults))
    handler.addFilter(also_send)
    log = logging.getLogger("slotgauge")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    return log


def _parse(run: Callable[..., None], arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name, parameter in inspect.signature(run).parameters.items():
        kind, flag = parameter.annotation, "--" + name.replace("_", "-")
        if kind == list[Path]:
            parser.add_argument(flag, required=True, type=Path, nargs="*")
        else:
            convert = kind if kind in (Path, str) else json.loads
            parser.add_argument(flag, required=True, type=convert)
    return vars(parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
