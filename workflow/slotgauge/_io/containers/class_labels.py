"""The names that Hugging Face's `datasets` gives to the numbers of a `ClassLabel`."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import yaml

from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.containers.file import File
from slotgauge._io.containers.yaml_nodes import require_within_limits

# A class's names in order, or else those inside each field of an object. Lists do not show here,
# since `datasets` may store a list of objects as an object of lists.
Names = list[str] | dict[str, "Names"]

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*---\s*?\n(.*?)\n---\s*?(?:\n|\Z)", re.DOTALL)
_WRAPPERS_IN_A_CARD = ("dtype", "sequence", "list", "large_list", "struct")
_DEEPEST = 3


def class_names(file: File, schema: Any) -> dict[str, Names]:
    """Return them by column, from the file's own metadata or else from a file that describes it."""
    info = json.loads((schema.metadata or {}).get(b"huggingface", b"{}")).get("info", {})
    if info.get("features"):
        return _in_fields(info["features"], _in_json)
    for path in (path for path in descriptions_of(file.path) if path.is_file()):
        other = File(path, contents=file.contents)
        if path.suffix == ".json":
            return _in_fields(json.loads(other.text).get("features") or {}, _in_json)
        if names := _in_card(other, file.path, schema.names):
            return names
    return {}


def descriptions_of(path: Path) -> Iterator[Path]:
    """Yield the files that may name this one's classes. A repository's README is at its root."""
    yield path.with_name("dataset_info.json")
    yield from (folder / "README.md" for folder in path.absolute().parents[: _DEEPEST + 1])


def mapped(value: Any, names: Names | None, convert: Callable[[Any, list[str]], Any]) -> Any:
    """Return a value with each class in it converted, given that class's names."""
    if not names or value is None:
        return value
    if isinstance(value, list):
        return [mapped(item, names, convert) for item in value]
    if isinstance(names, list):
        return convert(value, names)
    if isinstance(value, dict):
        return {key: mapped(inner, names.get(key), convert) for key, inner in value.items()}
    return value


def name_of(number: Any, names: list[str]) -> Any:
    """A negative number has no name: -1 stands for no label, and -100 for a word piece."""
    if type(number) is not int or number < 0:
        return number
    if number >= len(names):
        raise IndexError(f"the class {number} is not among the {len(names)} that have names")
    return names[number]


def _in_fields(fields: dict[str, Any], names_in: Callable[[Any], Names]) -> dict[str, Names]:
    return {key: names for key, feature in fields.items() if (names := names_in(feature))}


def _in_json(feature: Any) -> Names:
    """A list has its item under `feature`, or in `datasets` 2.21 perhaps under `dtype`."""
    match feature:
        case {"names": [str(), *_] as names}:
            return list(names)
        case [item] | {"dtype": item, "_type": str()}:
            return _in_json(item)
        case {"feature": item, **rest} if not any(isinstance(one, dict) for one in rest.values()):
            return _in_json(item)
        case dict():
            return _in_fields(feature, _in_json)
    return {}


def _in_card(card: File, path: Path, columns: Sequence[str]) -> dict[str, Names]:
    """A card may describe several configurations. One counts if it has just these columns."""
    if not (header := _HEADER.match(card.data)) or b"class_label" not in header[1]:
        return {}
    try:
        require_within_limits(card, header[1])
        fields = yaml.load(header[1], yaml.CBaseLoader)  # it leaves a name such as `no` as text
        infos = fields.get("dataset_info", [])
        described = {
            info.get("config_name", "default"): _by_name(info.get("features", []))
            for info in as_items(infos)
        }
        names = {
            configuration: _in_fields(features, _in_yaml)
            for configuration, features in described.items()
            if features.keys() == {*columns}
        }
        own = _configurations_of(path.absolute().relative_to(card.path.parent), fields)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise card.error(1, "the features in this header cannot be read. Mend them.") from error
    first, *others = [names[name] for name in names if name in own] or [*names.values()] or [{}]
    if any(other != first for other in others):
        problem = f"{' and '.join(names)} name their classes differently. Which is {path.name}?"
        raise card.error(1, f"{problem} Put it in a folder that is named after its configuration.")
    return first


def _configurations_of(path: Path, card: dict[str, Any]) -> set[str]:
    """The card may list each one's files. Otherwise a folder is named after it."""
    listed = {
        configuration["config_name"]
        for configuration in card.get("configs", [])
        for files in as_items(configuration.get("data_files", []))
        for pattern in as_items(files["path"] if isinstance(files, dict) else files)
        if fnmatch(path.as_posix(), pattern)
    }
    return listed or {*path.parts}


def _in_yaml(feature: Any) -> Names:
    match feature:
        case {"class_label": {"names": dict(names)}}:
            return [names[str(number)] for number in range(len(names))]
        case {"class_label": {"names": list(names)}}:
            return names
        case list():
            return _in_fields(_by_name(feature), _in_yaml)
        case dict():
            return next(
                (_in_yaml(feature[key]) for key in _WRAPPERS_IN_A_CARD if key in feature), {}
            )
    return {}


def _by_name(features: list[Any]) -> dict[str, Any]:
    return {feature["name"]: feature for feature in features}
