"""Choose a member's pretrained model and get it. The output names it, or says why there is none."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.hub_errors import Unavailable
from slotgauge._members.registry import AUTOMATIC, SENTENCE_MEMBER


class _Choice(NamedTuple):
    model: str
    layers: int
    chosen_for: str | None = None


_ALL_LAYERS = 1000
# A multilingual model's first layers know less of any one language, so it needs more of them.
ENGLISH = _Choice("FacebookAI/roberta-base", 4, "English")
_MULTILINGUAL = _Choice("FacebookAI/xlm-roberta-base", 8, "other languages")
_LAYERS_OF_ANY_OTHER = 6
ENGLISH_SENTENCES = _Choice("sentence-transformers/all-MiniLM-L6-v2", _ALL_LAYERS, "English")
_MULTILINGUAL_SENTENCES = _Choice(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", _ALL_LAYERS, "other languages"
)


def run(member: str, plan: Path, request: dict[str, Any], out: Path) -> None:
    log = logging.getLogger(__name__)
    chosen = _chosen(member, request["model"], read_json(plan)["is_english"])
    if request.get("layers", AUTOMATIC) != AUTOMATIC:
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


def _chosen(member: str, model: str, is_english: bool) -> _Choice:
    is_for_sentences = member == SENTENCE_MEMBER
    if model != AUTOMATIC:
        return _Choice(model, _ALL_LAYERS if is_for_sentences else _LAYERS_OF_ANY_OTHER)
    if is_for_sentences:
        return ENGLISH_SENTENCES if is_english else _MULTILINGUAL_SENTENCES
    return ENGLISH if is_english else _MULTILINGUAL
