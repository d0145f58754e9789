"""Compare a corpus with its traffic, and rank the messages to label."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._files import read_json, write_json
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._model.scope import OUT_OF_SCOPE
from slotgauge._results import stored_corpus, stored_traffic
from slotgauge._traffic.study import study
from slotgauge._workflow.stages.plain_sentences import plain_sentences

_LEFT_OUT = ("other_turns", "empty", "payloads", "too_long")


def run(
    corpus: Path, messages: Path, vectors: list[Path], settings: dict[str, Any], out: Path
) -> None:
    """`vectors` are the corpus's and then the traffic's, or none. `out` gets the tables' rows."""
    read = read_json(messages)
    lines = pd.DataFrame(read.pop("lines")).astype({"live_intent": "str", "live_confidence": float})
    lines["words"] = lines["words"].map(tuple)
    if settings["threshold"] is not None:
        lines.loc[lines["live_confidence"] < settings["threshold"], "live_intent"] = OUT_OF_SCOPE
    pretrained = None
    if vectors:
        sentences = plain_sentences("corpus", corpus) + plain_sentences("traffic", messages)
        pretrained = SentenceVectors(sentences, np.concatenate([np.load(p) for p in vectors]))

    found = study(stored_corpus.load(corpus), lines, pretrained, settings["unit"])
    stored_traffic.save(found.messages, found.topics, corpus.parent)
    about = {"read_as": read["read_as"], "compared_by": settings["model"] or "character n-grams"}
    left_out = {reason: read["left_out"].get(reason, 0) for reason in _LEFT_OUT}
    tables = {
        "traffic": pd.DataFrame([found.figures | about | left_out]),
        "traffic_labels": found.labels,
        "traffic_live": found.live,
    }
    write_json(
        out, {name: json.loads(table.to_json(orient="records")) for name, table in tables.items()}
    )
