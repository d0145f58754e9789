"""Train one tagger on one task, and tag that task's test utterances."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from slotgauge._corpus import store
from slotgauge._corpus.tasks import all_tasks
from slotgauge._stages import predictions
from slotgauge._taggers.protocol import Tagger


def run(corpus: Path, task: str, model: dict[str, Any], seed: int, out: Path) -> None:
    loaded = store.load(corpus)
    train, dev, test = all_tasks(loaded)[task].utterances(loaded)
    tagger: Tagger = resolve_name(model["class"])(**model["settings"], seed=seed)
    tagger.fit(train, dev)
    predictions.save(tagger.predict([utterance.words for utterance in test]), out)
