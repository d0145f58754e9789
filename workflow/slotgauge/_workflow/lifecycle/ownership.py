"""A run writes only over what slotgauge wrote, and never over one of its inputs.

Each result leaves a receipt as it is written: an empty file that is named after its checksum. A
file with no receipt belongs to the user. A place for logs or cached work has one receipt in all.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from slotgauge._config.configuration import Config
from slotgauge._errors import SlotgaugeError
from slotgauge._files import RECEIPTS, file_sha256, leave_receipt, read_json, value_sha256
from slotgauge._io.discovery.folders import files_read
from slotgauge._results import layout, upgrade
from slotgauge._results.tables import CORPUS_TABLES, TABLES
from slotgauge._workflow.lifecycle.trust import TOKEN

COMPARED = "work/.compared"
_SCRATCH_FOLDERS = ("work", "logs", "benchmarks")
_SCRATCH_FILES = (
    *(TOKEN, COMPARED, layout.TRAFFIC_WORK, "logs/.traffic", "benchmarks/.traffic"),
    *("logs/tables.log", "logs/report.log", "benchmarks/tables.tsv", "benchmarks/report.tsv"),
)
_REMEDY = "Move it, or choose another folder for the results."


class Ownership:
    """The paths that a configuration's run writes."""

    def __init__(self, folder: Path, config: Config, more_files: Sequence[str] = ()) -> None:
        self._folder, self._config = folder, config
        self._files = [*_result_files(config.corpora), *more_files]
        self._scratch = list(_scratch_paths(config.corpora))

    def check(self) -> None:
        """Refuse to go on if the run would replace anything of the user's. Nothing is written."""
        inputs, receipts = self._inputs_by_place(), _receipts(self._folder)
        for name in (*self._files, *self._scratch):
            path = self._folder / name
            if not _is_taken(path):
                continue
            if file := inputs.get(path.resolve()):
                raise SlotgaugeError(
                    f"{file} is an input, and the run would write over it. {_REMEDY}"
                )
            if self._receipt_for(name) not in receipts:
                raise SlotgaugeError(
                    f"{path} is not slotgauge's, or has changed since slotgauge wrote it, and the "
                    f"run would write there. {_REMEDY}"
                )

    def claim(self) -> None:
        """Check, and take the places for logs and cached work. The folder's lock must be held."""
        self.check()
        found = set() if (self._folder / RECEIPTS).exists() else _implied_receipts(self._folder)
        for receipt in found.union(map(value_sha256, self._scratch)):
            leave_receipt(self._folder, receipt)

    def move_earlier_tables(self) -> None:
        """Move an earlier release's tables to today's place, where they open until replaced."""
        place, receipts = self._folder / layout.TABLES_FOLDER, _receipts(self._folder)
        for file in upgrade.tables_at_the_top(own_manifest(self._folder), self._folder):
            path = self._folder / file
            is_ours = not path.is_symlink() and self._receipt_for(file) in receipts
            if is_ours and not (place / file).exists():
                place.mkdir(exist_ok=True)
                path.rename(place / file)

    def _receipt_for(self, name: str) -> str | None:
        if name in self._scratch:
            return value_sha256(name)
        return file_sha256(self._folder / name) if (self._folder / name).is_file() else None

    def _inputs_by_place(self) -> dict[Path, Path]:
        """Return each input under its real path, and under every folder that holds it."""
        paths = [path for corpus in self._config.corpora.values() for path in corpus.paths]
        paths += [Path(one.traffic) for one in self._config.corpora.values() if one.traffic]
        files = [file for path in paths for file in files_read(path) if file.exists()]
        return {
            place: file for file in files for place in (file.resolve(), *file.resolve().parents)
        }


def claim_to_rewrite(folder: Path, corpora: Iterable[str]) -> None:
    """Refuse to write a finished audit's results again if the user has changed one of them."""
    receipts = _receipts(folder)
    for path in filter(_is_taken, (folder / name for name in _result_files(corpora))):
        if not (path.is_file() and file_sha256(path) in receipts):
            raise SlotgaugeError(
                f"{path} has changed since slotgauge wrote it, and may be written again. Move it."
            )
    for receipt in receipts:  # they may only have been implied
        leave_receipt(folder, receipt)


def _receipts(folder: Path) -> set[str]:
    if not (folder / RECEIPTS).exists():
        return _implied_receipts(folder)
    return {path.name for path in (folder / RECEIPTS).iterdir()}


def _result_files(corpora: Iterable[str]) -> Iterator[str]:
    yield from (layout.SUMMARY, layout.VERDICT, layout.MANIFEST, layout.PAGE)
    yield from (*layout.table_files(TABLES), *layout.PAPER_FILES, layout.PAPER_SLOTS)
    yield from layout.figure_files(None)
    for corpus in corpora:
        yield from (*layout.figure_files(corpus), layout.review_page(corpus))
        yield from (f"{layout.corpus_folder(corpus)}/{file}" for file in layout.CORPUS_FILES)
        yield from layout.table_files(CORPUS_TABLES, corpus)


def _scratch_paths(corpora: Iterable[str]) -> Iterator[str]:
    yield from _SCRATCH_FILES
    for corpus in corpora:
        yield from (f"{folder}/{layout.folder_name(corpus)}" for folder in _SCRATCH_FOLDERS)


def _is_taken(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists() or path.is_symlink()


def _implied_receipts(folder: Path) -> set[str]:
    """Work out the receipts of a folder that has none, such as a copy without hidden files."""
    manifest = own_manifest(folder)
    finished = list(manifest.get("files", ()))
    started = [unquote(log.parent.name) for log in folder.glob("logs/*/prepare.log")]
    if not (finished or upgrade.has_begun_a_run(folder)):
        return set()
    prepared = [
        c for c in started if (folder / "work" / layout.folder_name(c) / "plan.json").exists()
    ]
    names = set(_result_files(finished + prepared)) - set(_tables_not_written(folder, manifest))
    files = [name for name in names if upgrade.could_have_written(manifest, name)]
    files += upgrade.tables_at_the_top(manifest, folder)
    if not finished:
        files = [name for name in files if name.startswith("corpora/")]
    if _is_an_audits_configuration(folder / layout.AUDIT_CONFIG):
        files.append(layout.AUDIT_CONFIG)
    checksums = {file_sha256(folder / name) for name in files if (folder / name).is_file()}
    return checksums.union(map(value_sha256, _scratch_paths(finished + started)))


def _tables_not_written(folder: Path, manifest: dict[str, Any]) -> Iterator[str]:
    """A file in the place of a table that the audit lacks is the user's."""
    if manifest:
        yield from layout.table_files(TABLES.keys() - upgrade.tables_written(manifest, folder))
    for corpus in manifest.get("files", ()):
        own = folder / layout.corpus_folder(corpus)
        with suppress(OSError, ValueError, KeyError):  # a later run did not finish this corpus
            written = upgrade.tables_written(read_json(own / layout.MANIFEST), own)
            yield from layout.table_files(TABLES.keys() - written, corpus)


def own_manifest(folder: Path) -> dict[str, Any]:
    """Return the manifest of the last run that finished in the folder, or else an empty one."""
    try:
        manifest = read_json(folder / layout.MANIFEST)
        is_of_a_run = "slotgauge" in manifest["packages"] and "is_corpus_folder" not in manifest
    except (OSError, ValueError, KeyError, TypeError):  # there is none, or it is someone else's
        return {}
    return manifest if is_of_a_run else {}


def _is_an_audits_configuration(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    return content.startswith(b"version: 1\ncorpora:\n") and b"\nresults: .\n" in content
