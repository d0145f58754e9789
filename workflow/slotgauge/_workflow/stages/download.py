"""Choose a member's pretrained model and get it. The output names it, or says why there is none."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_json
from slotgauge._members.pretrained.checkpoint import ALL_LAYERS
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.hub_errors import Unavailable
from slotgauge._members.registry import AUTOMATIC, SENTENCE_MEMBER, automatic


class _Choice(NamedTuple):
    model: str
    layers: int
    chosen_for: str | None = None


def run(member: str, plan: Path, request: dict[str, Any], out: Path) -> None:
    log = logging.getLogger(__name__)
    chosen = chosen_model(member, request["model"], read_json(plan))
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


def chosen_model(member: str, model: str, plan: dict[str, Any]) -> _Choice:
    rules, is_for_sentences = automatic(), member == SENTENCE_MEMBER
    if model != AUTOMATIC:
        return _Choice(model, ALL_LAYERS if is_for_sentences else rules["layers_of_a_named_model"])
    language = "English" if plan["is_english"] else "other languages"
    usual = rules[language]
    if is_for_sentences:
        return _Choice(usual["for_sentences"], ALL_LAYERS, language)
    size = "small" if plan["words"] <= rules["most_words_of_a_small_corpus"] else "large"
    return _Choice(usual["for_words"], usual["layers"][size], language)
