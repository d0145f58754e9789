"""The configuration: defaults under the user's, checked before any work."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from slotgauge._corpus.catalog import MEDIA, MEDIA_FOLDER, catalog
from slotgauge._corpus.formats import FORMATS, lists_names
from slotgauge._errors import SlotgaugeError, suggest


@cache
def packaged(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes()))


def read_config(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise SlotgaugeError(f"{path} does not exist. `slotgauge init` writes a configuration.")
    try:
        with path.open("rb") as file:
            given = yaml.safe_load(file)
    except (yaml.YAMLError, RecursionError) as error:
        raise SlotgaugeError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(given, dict):
        raise SlotgaugeError(f"{path} should hold keys such as `corpora:`.")
    return given


def complete(given: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Return the whole configuration, with every model's settings, and notes for the user."""
    config = packaged("defaults") | dict(given)
    if error := best_match(Draft202012Validator(packaged("schema")).iter_errors(config)):
        raise _refusal(error.absolute_path, _explained(error))
    _require_known(config["models"], packaged("models"), "models")
    _require_known(config["settings"], packaged("models"), "settings")
    for model, settings in config["settings"].items():
        _require_known(settings, packaged("models")[model]["paper"], "settings", model)
    config["settings"] = {model: _settings(config, model) for model in config["models"]}

    corpora, notes = {}, []
    for name, entry in config["corpora"].items():
        if entry is False:
            continue
        entry = dict(entry) if isinstance(entry, Mapping) else {}
        if name == MEDIA and is_from_catalog(entry):
            if not any(MEDIA_FOLDER.glob("*")):
                notes.append(f"MEDIA is left out: it is licensed, and {MEDIA_FOLDER}/ has no copy.")
                continue
            entry["path"] = str(MEDIA_FOLDER)
        _check_corpus(name, entry, config["models"])
        # A user's own file under one of these names may well have no intents.
        corpora[name] = {"grammar": name in ("atis", "snips") and is_from_catalog(entry), **entry}
    if not corpora:
        raise _refusal(["corpora"], " ".join([*notes, "There is no corpus to audit. List one."]))
    return config | {"corpora": corpora}, notes


def is_from_catalog(entry: Mapping[str, Any]) -> bool:
    return "train" not in entry and "path" not in entry


def path_keys(entry: Mapping[str, Any]) -> list[str]:
    keys = [key for key in ("train", "dev", "test", "path") if key in entry]
    return [*keys, "labels"] if "labels" in entry and not lists_names(entry["labels"]) else keys


def paths_in(entry: Mapping[str, Any]) -> list[Path]:
    own = [entry[key] for key in path_keys(entry)]
    return [Path(path) for path in (*own, *entry.get("predictions", {}).values())]


def _settings(config: Mapping[str, Any], model: str) -> dict[str, Any]:
    presets = packaged("models")[model]
    return {**presets["paper"], **presets[config["preset"]], **config["settings"].get(model, {})}


def _check_corpus(name: str, entry: Mapping[str, Any], models: list[str]) -> None:
    place = ["corpora", name]
    if is_from_catalog(entry):
        if name not in catalog():
            hint = suggest(name, [*catalog(), MEDIA])
            raise _refusal(
                place, f"not in the catalog. {hint} Or give `train` and `test`, or `path`."
            )
        if unused := entry.keys() & {"format", "encoding", "labels", "columns"}:
            raise _refusal(place, f"{min(unused)!r} has no effect without `train` or `path`.")
    if "train" in entry and "path" in entry:
        raise _refusal(place, "give either `path`, or `train` and `test`.")
    if "format" in entry:
        _require_known([entry["format"]], FORMATS, *place, "format")
    if missing := next((path for path in paths_in(entry) if not path.exists()), None):
        raise _refusal(place, f"{missing} does not exist. Check the path.")
    systems = entry.get("predictions", {})
    if twice := systems.keys() & set(models):
        raise _refusal(place, f"{min(twice)!r} names both a model and predictions. Rename those.")
    if not systems and not models:
        raise _refusal(place, "the committee is empty. List a model, or give predictions.")


def _require_known(names: Iterable[str], known: Iterable[str], *place: str) -> None:
    for name in names:
        if name not in known:
            raise _refusal(place, f"{name!r} is unknown. {suggest(str(name), known)}")


def _explained(error: ValidationError) -> str:
    schema: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties":
        key = next(key for key in instance if key not in schema["properties"])
        return f"the key {key!r} is unknown. {suggest(str(key), schema['properties'])}"
    if "description" in schema and error.path:
        return f"{instance!r} should be {schema['description']}."
    return f"{error.message}."


def _refusal(place: Iterable[str | int], problem: str) -> SlotgaugeError:
    where = ".".join(map(str, place))
    return SlotgaugeError(f"Configuration{', ' if where else ''}{where}: {problem}")
