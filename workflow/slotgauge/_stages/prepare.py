"""Read a corpus into the normal form, refuse it if it cannot be audited, and plan its jobs."""

import logging
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from slotgauge._corpus import store
from slotgauge._corpus.alignment import aligned
from slotgauge._corpus.catalog import cache_folder, catalog
from slotgauge._corpus.download import fetch
from slotgauge._corpus.fitness import require_auditable
from slotgauge._corpus.model import SPLITS, Corpus
from slotgauge._corpus.reading import read, read_splits, repair_notes
from slotgauge._corpus.tasks import audit_tasks, sentences_of, tested, training_tasks
from slotgauge._errors import SlotgaugeError
from slotgauge._files import checksums, value_sha256, write_json


def run(name: str, request: dict[str, Any], corpus: Path, outside: Path, plan: Path) -> None:
    entry = request["entry"]
    try:
        loaded, sha256 = _load(name, entry)
        require_auditable(loaded, request["folds"], request["suspects"] == "all")
        if entry["grammar"] and not any(utterance.intent for utterance in loaded.utterances):
            raise SlotgaugeError("it has no intents, which the grammar experiment needs.")
        tags = {
            system: _outside_tags(loaded, Path(path), entry)
            for system, path in entry.get("predictions", {}).items()
        }
    except SlotgaugeError as error:
        raise SlotgaugeError(f"corpus {unquote(name)}: {error}") from error
    _tell_of_repairs(loaded)
    store.save(loaded, corpus)
    write_json(outside, tags, indent=None)
    write_json(plan, _plan(loaded) | {"sha256": sha256 | request["sha256"]})
    if not entry["grammar"]:
        corpus.with_name("parses.parquet").unlink(missing_ok=True)  # no job would renew them


def _load(name: str, entry: dict[str, Any]) -> tuple[Corpus, dict[str, str]]:
    options = {
        key: entry[key] for key in ("format", "encoding", "labels", "columns") if key in entry
    }
    if "path" in entry:
        return read(Path(entry["path"]), **options), {}
    if "train" in entry:
        return read_splits({s: [Path(entry[s])] for s in SPLITS if s in entry}, **options), {}
    files = fetch(catalog()[name], cache_folder())
    sha256 = checksums(path for paths in files.values() for path in paths)
    in_cache = {str(Path(path).relative_to(cache_folder())): sha for path, sha in sha256.items()}
    return read_splits(files, format=catalog()[name].format), in_cache


def _outside_tags(corpus: Corpus, path: Path, entry: dict[str, Any]) -> list[str]:
    options = {key: entry[key] for key in ("encoding", "labels") if key in entry}
    output = read(path, columns=entry.get("prediction_columns"), is_prediction=True, **options)
    _tell_of_repairs(output)
    return [tag for utterance in aligned(tested(corpus), output, path) for tag in utterance.tags]


def _tell_of_repairs(corpus: Corpus) -> None:
    for note in repair_notes(corpus):
        logging.getLogger(__name__).info("%s", note)


def _plan(corpus: Corpus) -> dict[str, Any]:
    """What the rules need to know of the data: its tasks, and its size for memory requests."""
    return {
        "audit": {name: task.digest(corpus) for name, task in audit_tasks(corpus).items()},
        "training": {name: task.digest(corpus) for name, task in training_tasks(corpus).items()},
        "sentences": value_sha256(sentences_of(corpus)),
        "words": sum(len(utterance.words) for utterance in corpus.utterances),
        "tags": len({tag for utterance in corpus.utterances for tag in utterance.tags}),
    }
