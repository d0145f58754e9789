"""Bring a corpus's predictions together, and put each test word in a cluster."""

from pathlib import Path

import pandas as pd

from slotgauge._analysis.clusters import cluster_words
from slotgauge._analysis.familiarity import describe
from slotgauge._corpus import store
from slotgauge._corpus.tasks import audit_tasks, tested, word_order
from slotgauge._files import read_json, whole
from slotgauge._stages.predictions import load_members


def run(corpus: Path, outside: Path, models: list[str], predictions: list[Path], out: Path) -> None:
    loaded = store.load(corpus)
    tasks = list(audit_tasks(loaded).values())
    order = word_order(loaded, tasks)
    members = load_members(predictions, len(tasks), order)
    tags = {model: member.tags for model, member in zip(models, members, strict=True)}
    words = cluster_words(tested(loaded), tags | read_json(outside))
    facts = pd.concat(describe(*task.utterances(loaded)[::2]) for task in tasks)
    with whole(out) as scratch:
        words.join(facts.iloc[order].reset_index(drop=True)).to_parquet(scratch)
