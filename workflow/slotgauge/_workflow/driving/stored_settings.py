"""What an audit's stored settings would run, fetch or send. Anyone may have made that audit."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._config.configuration import CLASS_NAME
from slotgauge._members.registry import AUTOMATIC


class Request(NamedTuple):
    """Something that needs the user's say, and the `name` by which `--allow` gives it."""

    name: str
    action: str


def requests_of(settings: Mapping[str, Any]) -> Iterator[Request]:
    if address := settings.get("judge"):
        files = [corpus.get("guidelines") for corpus in settings["corpora"].values()]
        sent = ", ".join(["utterances", *map(repr, filter(None, files))])
        yield Request(address, f"send {sent} and any key in SLOTGAUGE_JUDGE_KEY to {address!r}")
    for own in _own_taggers(settings).values():
        folder, its_settings = Path(own.get("folder", ".")), own.get("settings")
        name = own["class"] if folder.resolve() == Path.cwd() else str(folder / own["class"])
        action = f"run the class {own['class']!r} from {str(folder.absolute())!r}"
        yield Request(name, action + (f" with {json.dumps(its_settings)}" if its_settings else ""))
    for model in {member.get("model") for member in settings.get("settings", {}).values()}:
        if model not in (None, AUTOMATIC):
            from slotgauge._members.pretrained.hub import is_on_this_machine  # slow to import

            if not is_on_this_machine(model):
                yield Request(model, f"download the model {model!r}")


def with_classes_given(settings: Mapping[str, Any], allowed: Collection[str]) -> dict[str, Any]:
    """A class that the user names is found as for `--models`, and not where the audit says."""
    taggers = {
        name: own | {"folder": "."} if own["class"] in allowed else own
        for name, own in _own_taggers(settings).items()
    }
    return {**settings, "taggers": taggers}


def _own_taggers(settings: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Return those that are in the committee."""
    models = settings.get("models")
    classes = {name: {"class": name} for name in models or () if re.fullmatch(CLASS_NAME, name)}
    taggers = classes | settings.get("taggers", {})
    return {name: own for name, own in taggers.items() if models is None or name in models}
