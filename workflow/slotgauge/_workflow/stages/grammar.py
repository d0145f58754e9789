"""Run one variant of the grammar experiment on one corpus."""

from pathlib import Path

from slotgauge._files import write_json
from slotgauge._grammar.experiments import trials
from slotgauge._grammar.trees import tree_of
from slotgauge._model.spans import tags_of
from slotgauge._model.tasks import audit_tasks, has_own_splits
from slotgauge._results import stored_corpus


def run(corpus: Path, variant: str, topics: list[str], seed: int, out: Path) -> None:
    """A corpus without a test split is tested on its first fold.

    An utterance with no intent has no topic to learn or to get right, so it is left out.
    """
    loaded = stored_corpus.load(corpus)
    task = next(iter(audit_tasks(loaded).values()))
    parts = task.utterances(loaded)
    train = [tree_of(utterance) for utterance in parts.train if utterance.intent]
    numbers = range(len(parts.test)) if has_own_splits(loaded) else task.test
    test = {number: u for number, u in zip(numbers, parts.test, strict=True) if u.intent}
    rows, parses = [], []
    for row, trees in trials(variant, train, list(test.values()), topics, seed):
        rows.append(row)
        if variant == "standard" and row["train_size"] == len(train):
            parses += [
                {
                    "form": row["form"],
                    "utterance": number,
                    "reference_topic": tree_of(right).root.name,
                    "topic": found.root.name,
                    "reference_tags": right.tags,
                    "tags": tags_of(found.spans, len(found.words)),
                }
                for (number, right), found in zip(test.items(), trees, strict=True)
            ]
    write_json(out, {"rows": rows, "parses": parses}, indent=None)
