"""Where libraries keep their caches when the home folder is read-only, as on some clusters."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def with_writable_caches(environment: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Snakemake, Numba, Matplotlib and the model hub all follow XDG_CACHE_HOME."""
    usual = Path(environment.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    if _is_writable(usual):
        return dict(environment)
    own = folder.absolute() / ".snakemake" / "cache"
    # Numba's cache is pickles, and the folder may have come from someone else.
    shutil.rmtree(own / "numba", ignore_errors=True)
    defaults = {"KERAS_HOME": str(own / "keras"), "MPLCONFIGDIR": str(own / "matplotlib")}
    if os.path.isdir(usual / "huggingface"):  # noqa: PTH112 (Path raises without permission)
        defaults["HF_HOME"] = str(usual / "huggingface")  # the models there can still be read
    # The user's own settings win over the defaults.
    return defaults | dict(environment) | {"XDG_CACHE_HOME": str(own)}


def _is_writable(folder: Path) -> bool:
    try:
        (folder / "snakemake").mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK) and os.access(folder / "snakemake", os.W_OK)
