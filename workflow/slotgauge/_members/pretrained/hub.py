"""Finding a pretrained model: in a folder, in the hub's cache, or else by downloading it."""

import contextlib
import io
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError
from tqdm import tqdm

from slotgauge._errors import SlotgaugeError
from slotgauge._members.pretrained.checkpoint import Checkpoint
from slotgauge._progress import Progress

_WEIGHTS = ["model.safetensors", "model-*.safetensors"]
_SMALL_FILES = [
    *("config.json", "model.safetensors.index.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.*", "merges.txt", "*.model"),
]
_TOKENISERS = ("tokenizer.json", "vocab.*", "*.model")
_CONVERTER = "SFconvertbot"  # the hub's own account
_SECONDS_TO_ANSWER = 15


class Unavailable(SlotgaugeError):
    """The model is not on this machine, and could not be downloaded."""


def find(model: str) -> Checkpoint:
    """`model` is a folder, a hub name, or `NAME@REVISION`. A cached copy is never updated."""
    if Path(model).is_dir():
        checkpoint = Checkpoint(model, Path(model))
    else:
        name, _, revision = model.partition("@")
        folder = _cached(name, revision or None) or _downloaded(name, revision or None)
        checkpoint = Checkpoint(name, folder, revision=folder.name)
    checkpoint.require_usable()
    if not checkpoint.has_weights:
        raise checkpoint.error(
            "it has no model.safetensors. Other formats are pickles, which are never loaded."
        )
    return checkpoint


def _cached(name: str, revision: str | None) -> Path | None:
    try:
        config = huggingface_hub.try_to_load_from_cache(name, "config.json", revision=revision)
    except HFValidationError as error:
        raise SlotgaugeError(f"the encoder {name!r} is no folder and no hub name.") from error
    folder = Path(config).parent if isinstance(config, str) else None
    # Another program may have fetched the weights alone.
    has_tokeniser = folder and any(any(folder.glob(file)) for file in _TOKENISERS)
    return folder if folder and has_tokeniser and Checkpoint(name, folder).has_weights else None


def _downloaded(name: str, revision: str | None) -> Path:
    """The weights come last, so a folder that has them is whole."""
    with _failures_explained(name):
        folder = Path(
            huggingface_hub.snapshot_download(
                name,
                revision=revision,
                allow_patterns=_SMALL_FILES,
                etag_timeout=_SECONDS_TO_ANSWER,
                tqdm_class=_Silent,
            )
        )
    Checkpoint(name, folder).require_usable()
    with _failures_explained(name):
        files = huggingface_hub.snapshot_download(
            name, revision=folder.name, allow_patterns=_WEIGHTS, dry_run=True, tqdm_class=_Silent
        )
        if not files and not revision and (converted := _conversion_of(name)):
            return _cached(name, converted) or _downloaded(name, converted)
        megabytes = sum(file.file_size or 0 for file in files if file.will_download) / 1e6
        logging.getLogger(__name__).info(
            "note: downloading %s, %.0f MB. It is kept for later audits.", name, megabytes
        )
        for file in files:
            huggingface_hub.hf_hub_download(
                name, file.filename, revision=folder.name, tqdm_class=_InMegabytes
            )
    return folder


def _conversion_of(name: str) -> str | None:
    """An older model's safetensors are in a pull request that the hub itself made."""
    requests = huggingface_hub.get_repo_discussions(
        name, author=_CONVERTER, discussion_type="pull_request", discussion_status="open"
    )
    return next((request.git_reference for request in requests), None)


@contextlib.contextmanager
def _failures_explained(name: str) -> Iterator[None]:
    try:
        yield
    except SlotgaugeError:
        raise
    except LocalEntryNotFoundError as error:
        raise Unavailable(f"{name} is not cached, and the model hub cannot be reached") from error
    except Exception as error:  # the network, the hub and the disk share no class of error
        cause = " ".join(str(error).split()) or type(error).__name__
        raise Unavailable(f"{name} could not be downloaded ({cause:.160})") from error


class _Silent(tqdm):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        options.pop("name", None)  # the hub's own bars take one
        super().__init__(*arguments, **(options | {"file": io.StringIO(), "disable": False}))


class _InMegabytes(_Silent):
    """Turns the hub's progress bar into lines for the job's log and the display."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._progress = Progress("megabyte", round((self.total or 0) / 1e6), seconds_apart=2)

    def update(self, n: float | None = 1) -> None:
        super().update(n)
        self._progress.report(round(self.n / 1e6))
