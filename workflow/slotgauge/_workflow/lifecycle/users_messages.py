"""Removing users' messages from a results folder, once the audit no longer has that traffic."""

from collections.abc import Iterator
from pathlib import Path

from slotgauge._config.configuration import Config
from slotgauge._files import RECEIPTS, file_sha256
from slotgauge._results import layout
from slotgauge._workflow.wiring.traffic import traffic_keys

_KEY = "[0-9a-f]" * 12


def remove_unused_messages(folder: Path, config: Config) -> None:
    """The folder may be anyone's, so no link is followed out of it."""
    for path in list(_unused(folder, config)):
        if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
            path.unlink()


def _unused(folder: Path, config: Config) -> Iterator[Path]:
    keys = traffic_keys(config)
    for read in (folder / layout.TRAFFIC_WORK).glob(_KEY):
        if read.name not in keys.values():
            yield from (read / "messages.json", *read.glob(f"vectors.{_KEY}.npy"))
    in_use = {Path(one.traffic).resolve() for one in config.corpora.values() if one.traffic}
    saved = folder.glob(f"{layout.INPUTS}/traffic-{_KEY}????.jsonl")
    yield from (path for path in saved if path.resolve() not in in_use)
    for own in folder.glob("corpora/*"):
        results = [own / layout.TRAFFIC, own / layout.TRAFFIC_TOPICS]
        if own.name not in keys and any(map(Path.exists, results)):
            # The page goes too, in case the run fails before it writes another.
            yield from (p for p in (*results, folder / layout.PAGE) if _has_receipt(folder, p))


def _has_receipt(folder: Path, path: Path) -> bool:
    return path.is_file() and (folder / RECEIPTS / file_sha256(path)).exists()
