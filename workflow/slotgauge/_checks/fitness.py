"""What of a corpus can be audited, found out before any training."""

from slotgauge._errors import SlotgaugeError
from slotgauge._io.limits import MAX_INTENTS, MAX_SLOTS
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Corpus, slots_in
from slotgauge._model.intents import intent_counts
from slotgauge._model.tasks import (
    CROSS_VALIDATION_FOLDS,
    Task,
    audit_tasks,
    has_own_splits,
    tested,
    training_tasks,
)


def require_sound(corpus: Corpus) -> None:
    """Refuse a corpus of which nothing can be audited."""
    if not corpus.utterances:
        raise SlotgaugeError("it has no utterances. Check the file.")
    if len(slots_in(corpus.utterances)) > MAX_SLOTS:
        raise SlotgaugeError(f"it has more slots than the limit of {MAX_SLOTS}.")
    if not has_own_splits(corpus):
        return
    if unmarked := next((u for u in corpus.utterances if u.split is None), None):
        file = f" of {unmarked.origin.file}" if unmarked.origin else ""
        raise SlotgaugeError(
            f"the utterance on line {unmarked.line}{file} names no split, though others do. "
            "Give one to all of them, as --train and --test do, or to none."
        )
    for split in ("train", "test"):
        if not corpus.split(split):
            raise SlotgaugeError(f"its {split} split is empty. Give --train and --test files.")


def require_large_enough(corpus: Corpus, folds: int) -> None:
    """`folds` are those of the classifier behind I2."""
    distinct = len(set(map(copy_key, tested(corpus))))
    fewest = 2 if has_own_splits(corpus) else CROSS_VALIDATION_FOLDS
    if distinct < (needed := max(folds, fewest)):
        other_way = f", or set `folds: {distinct}` in a configuration" if distinct >= fewest else ""
        if has_own_splits(corpus):
            other_way += ", or name only the training data to cross-validate it"
        raise SlotgaugeError(
            f"its test split is too small for {needed} folds: it has {distinct} different "
            f"utterances. Add more{other_way}."
        )


def why_not_spans(corpus: Corpus, with_training_folds: bool) -> str | None:
    if not slots_in(corpus.utterances):
        return "it has no slots: every word is O. If it should have, check --columns or --format."
    for split in ("train", "test") if has_own_splits(corpus) else ():
        if not slots_in(corpus.split(split)):
            return f"its {split} split has no slots: every word is O. Label it."
    for task in _tasks(corpus, with_training_folds):
        if not slots_in(task.utterances(corpus).train):
            return "it has too few labelled utterances to cross-validate. Add more."
    return None


def why_not_intents(corpus: Corpus, with_training_folds: bool) -> str | None:
    if len(intents := intent_counts(corpus.utterances)) < 2:
        return "it has only one." if intents else "it has none."
    if len(intents) > MAX_INTENTS:
        return f"it has {len(intents):,} different ones, and the limit is {MAX_INTENTS:,}."
    if not intent_counts(tested(corpus)):
        return "its test split has none."
    for task in _tasks(corpus, with_training_folds):
        if not intent_counts(task.utterances(corpus).train):
            return "too few training utterances have one."
    return None


def _tasks(corpus: Corpus, with_training_folds: bool) -> list[Task]:
    further = training_tasks(corpus) if with_training_folds else {}
    return [*audit_tasks(corpus).values(), *further.values()]
