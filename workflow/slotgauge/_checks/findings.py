"""What `check` can fail on, each with its place, and which of it an earlier version lacked."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from slotgauge._checks.checked import CheckedCorpus
from slotgauge._checks.conflicts import spans_in_letters, text_of
from slotgauge._checks.leaks import EXACT, GROUP, NEAR, PATTERN, Leak, find_leaks, without_fragments
from slotgauge._checks.unnamed_splits import unnamed_splits
from slotgauge._io.formats.rasa.domain import is_about_an_unknown_label
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import normal_intent, parts_of

_FEWEST_EXAMPLES = 5
_UNREAD_DOMAIN = re.compile(
    r"(The domain could not be read.*?\.) (.+?)(?::(\d+))?: (.*)", re.DOTALL
)
_LEAKS = {
    EXACT: "is also in {split}, at {place}",
    NEAR: "is nearly {other} of {split}, at {place}",
    PATTERN: "differs only in its values from {other} of {split}, at {place}",
    GROUP: "is in the same group as {other} of {split}, at {place}",
}


class Finding(NamedTuple):
    """`identity` holds no place, so it stays the same when other lines change.

    A finding with no identity is never excused by an earlier one.
    """

    kind: str
    file: str
    line: int
    message: str
    identity: Hashable


def findings(checked: CheckedCorpus, kinds: Collection[str]) -> list[Finding]:
    finders = dict.fromkeys(finder for kind in kinds for finder in _FINDERS[kind])
    found = [one for finder in finders for one in finder(checked) if one.kind in kinds]
    return sorted(found, key=lambda one: (one.file, one.line, one.kind))


def new_among(found: Sequence[Finding], earlier: Sequence[Finding]) -> list[Finding]:
    """Each earlier finding excuses one like it, so a second copy of an old leak is new."""
    excuses = Counter((one.kind, one.identity) for one in earlier if one.identity is not None)
    new = []
    for one in found:
        excuses[one.kind, one.identity] -= 1
        if excuses[one.kind, one.identity] < 0:
            new.append(one)
    return new


def vanished_intents(corpus: Corpus, earlier: Corpus) -> Iterator[Finding]:
    """An intent was only renamed or merged if some of its texts are still there."""
    now, then = (one.split("train") or one.utterances for one in (corpus, earlier))
    gone = {u.intent for u in then if u.intent} - {u.intent for u in now}
    if not gone:
        return
    texts, intents = set(map(copy_key, now)), {normal_intent(u.intent) for u in now}
    gone -= {u.intent for u in then if copy_key(u) in texts or normal_intent(u.intent) in intents}
    for intent in sorted(gone):
        message = f"the intent {intent!r} has no example in training, though the baseline has."
        yield _at(now[0], "unknown-labels", message, None)._replace(line=1)


def _at(utterance: Utterance, kind: str, message: str, identity: Hashable) -> Finding:
    file = utterance.origin.file if utterance.origin else ""
    return Finding(kind, file, utterance.line, message, identity)


def _quoted(utterance: Utterance) -> str:
    text = str(utterance)
    return f'"{text:.120}{"…" if len(text) > 120 else ""}"'


def _leaks(checked: CheckedCorpus) -> Iterator[Finding]:
    compared: list[tuple[str, Sequence[Utterance], list[Leak]]] = [
        (earlier, checked.corpus.split(later), leaks)
        for (later, earlier), leaks in checked.leaks.items()
    ]
    for (earlier, theirs), (_, ours) in combinations(unnamed_splits(checked.corpus).items(), 2):
        compared.append((earlier, ours, without_fragments(find_leaks(ours, theirs), ours)))
    for earlier, utterances, leaks in compared:
        for kind, number, source in leaks:
            how = _LEAKS[kind].format(other=_quoted(source), split=earlier, place=source.origin)
            splits = (utterance := utterances[number]).split, source.split
            identity = splits, kind, copy_key(utterance)
            message = f"{_quoted(utterance)} {how}."
            yield _at(utterance, "patterns" if kind == PATTERN else "leaks", message, identity)


def _conflicts(checked: CheckedCorpus) -> Iterator[Finding]:
    """Each way of labelling a text is a finding, since any of them may be the new or wrong one."""

    def shown(utterance: Utterance) -> str:
        return _quoted(utterance) + (f" ({utterance.intent})" if utterance.intent else "")

    for ways in checked.conflicts:
        for way in ways:
            other = ways[1] if way is ways[0] else ways[0]
            message = f"{shown(way)} is {shown(other)} at {other.origin}."
            identity = text_of(way), spans_in_letters(way), normal_intent(way.intent)
            yield _at(way, "conflicts", message, identity)


def _repairs(checked: CheckedCorpus) -> Iterator[Finding]:
    """Two like repairs are told apart by the utterance in which each was made."""
    corpus, by_file = checked.corpus, defaultdict(list)
    for utterance in sorted(corpus.utterances, key=lambda utterance: utterance.line):
        by_file[utterance.origin and utterance.origin.file].append(utterance)
    for kind, file, line, detail in corpus.repairs:
        place = bisect_right(by_file[file], line, key=lambda utterance: utterance.line)
        is_inside = place and not kind.endswith(("left out", "not used", "not read"))
        text = copy_key(by_file[file][place - 1]) if is_inside else ""
        yield Finding("repairs", file, line, f"{kind}: {detail:.120}", (kind, detail, text))


def _warnings(checked: CheckedCorpus) -> Iterator[Finding]:
    """A slot that looks like a slip counts as unknown. An unread domain could hide any label."""
    corpus, doubts = checked.corpus, checked.doubtful_slots
    for warning in (*corpus.warnings, *doubts):
        if parts := _UNREAD_DOMAIN.fullmatch(warning):
            message = f"{parts[4]} {parts[1]}"
            yield Finding("unknown-labels", parts[2], int(parts[3] or 1), message, None)
        elif parts := re.fullmatch(r"(.+?):(\d+): (.*)", warning, re.DOTALL):
            is_unknown = warning in doubts or is_about_an_unknown_label(parts[3])
            identity = re.sub(
                r" \(\d+\)| is not in .*|\. (Did you mean|Choose from).*", "", parts[3]
            )
            kind = "unknown-labels" if is_unknown else "warnings"
            yield Finding(kind, parts[1], int(parts[2]), parts[3], identity)
        elif parts := re.match(r"(.+) (has no (?:spans|utterances)\..*)", warning):
            of_the_file = [u for u in corpus.utterances if u.origin and u.origin.file == parts[1]]
            if not any(utterance.intent for utterance in of_the_file):
                yield Finding("warnings", parts[1], 1, f"it {parts[2]}", parts[2])
        else:
            yield Finding("warnings", "", 1, warning, warning)


def _labels(checked: CheckedCorpus) -> Iterator[Finding]:
    """A system can reject with no example of it, so out of scope is never rare or unknown."""
    corpus = checked.corpus
    train = corpus.split("train") or corpus.utterances
    counts = Counter(label for utterance in train for label in _labels_of(utterance))
    where = "training" if corpus.split("train") else "the corpus"
    told = {("intent", label) for label in checked.scope.labels}
    for utterance in (*train, *corpus.utterances):
        for label in _labels_of(utterance):
            if counts[label] < _FEWEST_EXAMPLES and label not in told:
                told.add(label)
                kind = "rare-labels" if counts[label] else "unknown-labels"
                examples = {0: "no example", 1: "1 example"}.get(counts[label])
                count = examples or f"{counts[label]} examples"
                yield _at(
                    utterance, kind, f"the {label[0]} {label[1]!r} has {count} in {where}.", label
                )


def _labels_of(utterance: Utterance) -> list[tuple[str, str]]:
    intents = parts_of(utterance.intent) if utterance.intent else []
    return [("slot", span.slot) for span in utterance.spans] + [("intent", one) for one in intents]


def _shifts(checked: CheckedCorpus) -> Iterator[Finding]:
    for one in checked.shifts:
        identity = one.kind, one.label, one.phrase, one.split
        yield Finding("shift", one.file, one.line, f"{one}.", identity)


def _stretches(checked: CheckedCorpus) -> Iterator[Finding]:
    """Both ends of a stretch move as it is labelled, so any in the same split excuses it."""
    for one in checked.stretches:
        yield Finding("unlabelled", one.file, one.line, f"{one}.", (one.lacks, one.split))


_FINDERS: dict[str, list[Callable[[CheckedCorpus], Iterator[Finding]]]] = {
    "leaks": [_leaks],
    "patterns": [_leaks],
    "conflicts": [_conflicts],
    "repairs": [_repairs],
    "unknown-labels": [_warnings, _labels],
    "rare-labels": [_labels],
    "warnings": [_warnings],
    "shift": [_shifts],
    "unlabelled": [_stretches],
}
KINDS = tuple(_FINDERS)
