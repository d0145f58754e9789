"""Run one variant of the grammar experiment on one corpus."""

from pathlib import Path

from slotgauge._files import write_json
from slotgauge._grammar.experiments import trials
from slotgauge._grammar.trees import tree_of
from slotgauge._model.spans import tags_of
from slotgauge._model.tasks import audit_tasks, has_own_splits
from slotgauge._results import stored_corpus


def run(corpus: Path, variant: str, topics: list[str], seed: int, out: Path) -> None:
    """A corpus without a test split is tested on its first fold."""
    loaded = stored_corpus.load(corpus)
    task = next(iter(audit_tasks(loaded).values()))
    train, _, test = (list(map(tree_of, part)) for part in task.utterances(loaded))
    numbers = range(len(test)) if has_own_splits(loaded) else task.test
    rows, parses = [], []
    for row, trees in trials(variant, train, test, topics, seed):
        rows.append(row)
        if variant == "standard" and row["train_size"] == len(train):
            parses += [
                {
                    "form": row["form"],
                    "utterance": number,
                    "reference_topic": right.root.name,
                    "topic": found.root.name,
                    "reference_tags": tags_of(right.spans, len(right.words)),
                    "tags": tags_of(found.spans, len(found.words)),
                }
                for number, right, found in zip(numbers, test, trees, strict=True)
            ]
    write_json(out, {"rows": rows, "parses": parses}, indent=None)
