"""Finding a pretrained model: in a folder, in the hub's cache, or else by downloading it."""

import io
import logging
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub.errors import HFValidationError
from tqdm import tqdm

from slotgauge._errors import SlotgaugeError
from slotgauge._files import write_text
from slotgauge._members.pretrained.checkpoint import Checkpoint
from slotgauge._members.pretrained.hub_errors import from_the_hub
from slotgauge._progress import Progress

_WEIGHTS = ["model.safetensors", "model-*.safetensors"]
_SMALL_FILES = [
    *("config.json", "model.safetensors.index.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.*", "merges.txt", "*.model"),
]
_TOKENISERS = ("tokenizer.json", "vocab.*", "*.model")
_CONVERTER = "SFconvertbot"  # the hub's own account
_SECONDS_TO_ANSWER = 15
_NO_WEIGHTS = (
    "it has no model.safetensors. Other formats are pickles, which are never loaded. Give a folder "
    "in which it is saved as safetensors."
)


def find(model: str) -> Checkpoint:
    """`model` is a folder, a hub name, or `NAME@REVISION`. A cached copy is never updated."""
    if Path(model).is_dir():
        checkpoint = Checkpoint(model, Path(model))
    else:
        name, _, revision = model.partition("@")
        folder = _cached(name, revision) or from_the_hub(model, lambda: _downloaded(name, revision))
        checkpoint = Checkpoint(name, folder, revision=folder.name)
    checkpoint.require_usable()
    if not checkpoint.has_weights:
        raise checkpoint.error(_NO_WEIGHTS)
    return checkpoint


def is_on_this_machine(model: str) -> bool:
    name, _, revision = model.partition("@")
    return Path(model).is_dir() or _cached(name, revision) is not None


def _cached(name: str, revision: str) -> Path | None:
    try:
        config = huggingface_hub.try_to_load_from_cache(
            name, "config.json", revision=revision or None
        )
    except HFValidationError as error:
        raise SlotgaugeError(f"the encoder {name!r} is no folder and no hub name.") from error
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    if not Checkpoint(name, folder).has_weights:
        note = _note_of_conversion(folder)
        return _cached(name, note.read_text()) if note.is_file() else None
    # Another program may have fetched the weights alone.
    return folder if any(any(folder.glob(file)) for file in _TOKENISERS) else None


def _note_of_conversion(snapshot: Path) -> Path:
    """It is a ref in the hub's cache, so that it goes wherever the cache is copied."""
    return snapshot.parent.parent / "refs" / f"safetensors-of-{snapshot.name}"


def _downloaded(name: str, revision: str) -> Path:
    """The weights come last, so a folder that has them is whole."""
    folder = Path(
        huggingface_hub.snapshot_download(
            name,
            revision=revision or None,
            allow_patterns=_SMALL_FILES,
            etag_timeout=_SECONDS_TO_ANSWER,
            tqdm_class=_Silent,
        )
    )
    Checkpoint(name, folder).require_usable()
    files = huggingface_hub.snapshot_download(
        name, revision=folder.name, allow_patterns=_WEIGHTS, dry_run=True, tqdm_class=_Silent
    )
    if not files:
        commit = _conversion_of(Checkpoint(name, folder, revision=folder.name))
        converted = _cached(name, commit) or _downloaded(name, commit)
        write_text(_note_of_conversion(folder), commit)
        return converted
    megabytes = sum(file.file_size or 0 for file in files if file.will_download) / 1e6
    logging.getLogger(__name__).info(
        "note: downloading %s, %.0f MB. It is kept for later audits.", name, megabytes
    )
    for file in files:
        huggingface_hub.hf_hub_download(
            name, file.filename, revision=folder.name, tqdm_class=_InMegabytes
        )
    return folder


def _conversion_of(model: Checkpoint) -> str:
    """Return the commit in which the hub's own account adds safetensors to this very revision."""
    requests = huggingface_hub.get_repo_discussions(
        model.name, author=_CONVERTER, discussion_type="pull_request", discussion_status="open"
    )
    # A mirror may ignore the filters, and anyone can open a pull request.
    references = [
        request.git_reference
        for request in requests
        if request.author == _CONVERTER and request.status == "open" and request.git_reference
    ]
    for reference in references:
        newest, *earlier = huggingface_hub.list_repo_commits(model.name, revision=reference)
        if earlier and earlier[0].commit_id == model.revision:
            return newest.commit_id
    stale = (
        f" The hub's conversion is of another revision, and may have other weights. To take it "
        f"all the same, name {model.name}@{references[0]}."
        if references
        else ""
    )
    raise model.error(f"{_NO_WEIGHTS}{stale}")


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
