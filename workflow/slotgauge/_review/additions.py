"""What a log's labelled messages add to a corpus as it is now."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from slotgauge._checks.conflicts import spans_in_letters
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._model.tasks import has_own_splits
from slotgauge._review.entries import Entry, Labelling, Undo, applied_in
from slotgauge._review.messages import held_out, id_of, leaks


class Additions(NamedTuple):
    pending: Sequence[Labelling] = ()
    done: Sequence[Labelling] = ()  # training has them
    reverted: Sequence[Labelling] = ()  # they were added once, and the corpus lacks them
    stale: Sequence[tuple[Labelling, str]] = ()  # each with why it cannot be added


def latest_labellings(entries: Sequence[Entry]) -> dict[str, Labelling]:
    """Return the one that holds for each message, by the message's id and oldest first."""
    undone = {entry.decision for entry in entries if isinstance(entry, Undo)}
    latest: dict[str, Labelling] = {}
    for one in entries:
        if isinstance(one, Labelling) and one.id not in undone:
            latest.pop(one.message, None)
            latest[one.message] = one
    return latest


def with_text_left_out(entries: Sequence[Entry]) -> set[str]:
    """Return the ids of the earlier labellings of each message that is now left out."""
    left_out = _left_out(entries)
    labelled = (one for one in entries if isinstance(one, Labelling) and one.utterance)
    return {one.id for one in labelled if one.message in left_out}


def kept_though_left_out(corpus: Corpus, entries: Sequence[Entry]) -> list[Utterance]:
    """A message may have been added before a reviewer left it out."""
    left_out = _left_out(entries)
    return [one for one in corpus.utterances if left_out and id_of(one.text) in left_out]


def additions_to(
    corpus: Corpus, entries: Sequence[Entry], chosen: Collection[str] | None = None
) -> Additions:
    """Add the `chosen` ones, even if they were added once, or else all that never were."""
    applied = applied_in(entries)
    labelled = [one for one in latest_labellings(entries).values() if one.utterance]
    wanted = [one for one in labelled if chosen is None or one.id in chosen]
    if not wanted:
        return Additions()
    copies, apart = defaultdict(list), set(map(id, held_out(corpus)))
    for utterance in corpus.utterances:
        copies[id_of(utterance.text)].append(utterance)
    leaking = leaks([one.after for one in wanted], corpus)
    pending, done, reverted, stale = [], [], [], []
    for number, one in enumerate(wanted):
        same = copies[id_of(one.after.text)]
        trained = [copy for copy in same if id(copy) not in apart]
        if (same and one.id in applied) or _labels(one.after) in map(_labels, trained):
            done.append(one)
        elif one.id in applied and chosen is None:
            reverted.append(one)
        elif trained:
            problem = f"the corpus has it with other labels, at {trained[0].origin}."
            stale.append((one, f"{problem} If those are wrong, mend them there."))
        elif source := leaking.get(number):
            problem = f"the {source.split} split has it, or nearly the same, at {source.origin}."
            stale.append((one, f"{problem} In training it would be a leak."))
        else:
            pending.append(one)
    return Additions(pending, done, reverted, stale)


def with_additions(corpus: Corpus, added: Sequence[Utterance]) -> Corpus:
    """They come last, so that every other utterance keeps its index."""
    split = "train" if has_own_splits(corpus) else corpus.utterances[0].split
    new = (replace(utterance, split=split) for utterance in added)
    return replace(corpus, utterances=(*corpus.utterances, *new))


def _left_out(entries: Sequence[Entry]) -> set[str]:
    return {message for message, one in latest_labellings(entries).items() if not one.utterance}


def _labels(utterance: Utterance) -> object:
    return spans_in_letters(utterance), normal_intent(utterance.intent)
