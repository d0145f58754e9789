"""Fetching a public corpus into the cache, verifying it, and reading it."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pooch
import requests
import tenacity

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, written_atomically
from slotgauge._io.catalog.published import WHOLE, Checksums, Published
from slotgauge._io.decoding.identity import identified
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_splits, read_whole
from slotgauge._model.corpus import Corpus, Utterance


class DownloadError(SlotgaugeError):
    pass


def fetch(source: Published, cache: Path) -> dict[str, list[Path]]:
    """Return each split's files. One that is already there and right is not touched."""
    folder = cache / source.folder
    wanted = source.downloads
    missing = [name for name, sha256 in wanted.items() if not _is_there(folder / name, sha256)]
    for done, name in enumerate(missing):
        try:
            _download(source, name, wanted[name], folder / name)
        except (OSError, ValueError, SlotgaugeError) as error:
            raise DownloadError(_how_to_supply(source, missing[done:], folder, error)) from error
    for archive in source.archive or ():
        _unpack(folder / archive, source.checksums)
    for split, files in source.files.items():
        if None in files.values():
            _verify_count(source, split, folder)
    return {split: [folder / name for name in files] for split, files in source.files.items()}


def read_published(source: Published, cache: Path) -> Corpus:
    files, options = fetch(source, cache), _options(source)
    corpus = read_whole(files[WHOLE], options) if WHOLE in files else read_splits(files, options)
    if not source.has_position_digits:
        return corpus
    return replace(corpus, utterances=identified(list(map(_without_digits, corpus.utterances))))


def _options(source: Published) -> ReadOptions:
    return ReadOptions(source.format, keys=source.keys, columns=source.columns)


def _without_digits(utterance: Utterance) -> Utterance:
    words = tuple(re.sub(r"(?<=.)[0-9]+$", "", word) for word in utterance.words)
    return replace(utterance, words=words, id=None)


def _is_there(path: Path, sha256: str | None) -> bool:
    return path.is_file() and sha256 in (None, file_sha256(path))


def _may_pass(error: BaseException) -> bool:
    """A lost connection, a busy server or a damaged transfer may pass. A missing file will not."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in (408, 429) or error.response.status_code >= 500
    return isinstance(error, requests.RequestException | ValueError)


@tenacity.retry(
    retry=tenacity.retry_if_exception(_may_pass),
    stop=tenacity.stop_after_attempt(4),
    wait=tenacity.wait_exponential(multiplier=0.5),
    reraise=True,
)
def _retrieve(url: str, sha256: str | None, path: Path) -> None:
    pooch.retrieve(url, sha256, path.name, path.parent)


def _download(source: Published, name: str, sha256: str | None, path: Path) -> None:
    pooch.get_logger().setLevel("WARNING")
    with written_atomically(path) as scratch:
        _retrieve(source.url + name, sha256, scratch)
        if sha256 is None:
            read(scratch, _options(source))
        _set_aside(path)


def _unpack(archive: Path, members: Checksums) -> None:
    for name, sha256 in members.items():
        if not _is_there(path := archive.parent / name, sha256):
            with zipfile.ZipFile(archive) as packed, written_atomically(path) as scratch:
                scratch.write_bytes(packed.read(name))
                _set_aside(path)


def _set_aside(path: Path) -> None:
    if path.exists():  # its owner may have edited it
        path.replace(path.with_name(f"{path.name}.was-{file_sha256(path)[:8]}"))


def _how_to_supply(source: Published, names: list[str], folder: Path, error: Exception) -> str:
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        cause = "its server cannot be reached"
    else:
        cause = str(error) if isinstance(error, OSError) else "it is not the expected file"
    lines = [f"could not download {names[0]} ({cause:.200}). Fetch these by hand, and run again:"]
    for name in names:
        state = ", where the copy has other bytes" if (folder / name).exists() else ""
        lines.append(f"  {source.url}{name}\n    to {(folder / name).absolute()}{state}")
    return "\n".join(lines)


def _verify_count(source: Published, split: str, folder: Path) -> None:
    files = source.files[split]
    found = sum(len(read(folder / name, _options(source)).utterances) for name in files)
    if found != source.utterances[split]:
        name = next(name for name, sha256 in files.items() if sha256 is None)
        raise SlotgaugeError(
            f"the {split} split has {found} utterances, not {source.utterances[split]}. "
            f"Fetch {source.url}{name} by hand and put it at {folder / name}"
        )
