"""Choose a member's pretrained model and get it. The output names it, or says why there is none."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.hub_errors import Unavailable
from slotgauge._members.registry import AUTOMATIC


class _Choice(NamedTuple):
    model: str
    layers: int
    chosen_for: str | None = None


# A multilingual model's first layers know less of any one language, so it needs more of them.
ENGLISH = _Choice("FacebookAI/roberta-base", 4, "English")
_MULTILINGUAL = _Choice("FacebookAI/xlm-roberta-base", 8, "other languages")
_LAYERS_OF_ANY_OTHER = 6


def run(member: str, plan: Path, request: dict[str, Any], out: Path) -> None:
    log = logging.getLogger(__name__)
    if request["model"] == AUTOMATIC:
        chosen = ENGLISH if read_json(plan)["is_english"] else _MULTILINGUAL
    else:
        chosen = _Choice(request["model"], _LAYERS_OF_ANY_OTHER)
    if request["layers"] != AUTOMATIC:
        chosen = chosen._replace(layers=request["layers"])
    choice = chosen._asdict() | {"attempt": request["attempt"]}
    try:
        checkpoint = find(chosen.model)
    except Unavailable as error:
        if not request["optional"]:
            raise SlotgaugeError(f"{error}. Or give a folder that holds the model.") from error
        log.info("note: going on without `%s`: %s.", member, error)
        write_json(out, choice | {"revision": None, "why_left_out": str(error)})
        return
    reason = f", the model for {chosen.chosen_for}" if chosen.chosen_for else ""
    log.info("note: `%s` uses %s%s.", member, checkpoint.name, reason)
    choice["layers"] = min(chosen.layers, checkpoint.config.get("num_hidden_layers", chosen.layers))
    choice |= {"model": checkpoint.name, "revision": checkpoint.revision, "why_left_out": None}
    write_json(out, choice | {"is_of_berts_family": checkpoint.is_of_berts_family})
