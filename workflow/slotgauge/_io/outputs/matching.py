"""Finding each passage of an output in the reference, by its text."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.outputs.passages import Passage, failed, has_same_words
from slotgauge._io.outputs.respelling import aligned, is_the_start_of, likeness, respelt
from slotgauge._io.outputs.stretches import NO_ROW, REPEATED_ID, own_id, records_of, text_of
from slotgauge._model.corpus import Repair, Utterance, unspaced

_REMEDY = "Give each utterance of the reference once, with its text unchanged."
_LEAST_LIKENESS = 0.6
_LIKENESS_OF_ONE_TEXT = 0.9


class Match(NamedTuple):
    """The passages spell the reference's text in its order, with a failed one for what is missing.

    `starts` has each one's place among the reference's characters, laid end to end.
    """

    passages: Sequence[Passage]
    repairs: list[Repair]

    @property
    def starts(self) -> list[int]:
        return list(accumulate((len(p.characters) for p in self.passages), initial=0))[:-1]


def match(reference: Sequence[Utterance], passages: Sequence[Passage], file: str) -> Match:
    """Passages may cut the text anywhere if they keep its order. If not, they are matched whole."""
    if has_same_words(reference, passages):
        return Match(passages, [])
    texts = [unspaced(utterance.text) for utterance in reference]
    if "".join(texts) == "".join(passage.characters for passage in passages):
        return Match(passages, [])
    if same_words := respelt(reference, passages):
        return Match(*same_words)

    waiting: dict[str, deque[range]] = defaultdict(deque)
    for stretch in _stretches(reference, texts, {passage.characters for passage in passages}):
        waiting["".join(texts[stretch.start : stretch.stop])].append(stretch)
    passages, repairs = _last_of_each_id(reference, passages, waiting)
    repairs += _copies_in_doubt(reference, passages, waiting)
    pairs = list(zip(_pair(reference, passages, waiting), passages, strict=True))
    found = {stretch: passage for stretch, passage in pairs if stretch}
    missing = sorted((one for left in waiting.values() for one in left), key=lambda s: s.start)
    extra = [passage for stretch, passage in pairs if not stretch]
    if len(extra) > len(missing):
        raise _mismatch(reference, missing, extra)
    altered = list(_altered(reference, missing, extra))
    # A language model may reword a text, but a tagger's other words are of another corpus.
    cut_short = {
        id(passage)
        for stretch, passage, _ in altered
        if is_the_start_of(passage.characters, unspaced(text_of(reference, stretch)))
    }
    if any(isinstance(p.entry, AnnotatedWords) and id(p) not in cut_short for p in extra):
        raise _mismatch(reference, missing, extra)
    same_texts = len(found) + sum(alike >= _LIKENESS_OF_ONE_TEXT for _, _, alike in altered)
    if extra and 2 * same_texts < len(passages):
        raise _mismatch(reference, missing, extra)
    for stretch, passage, _ in altered:
        found[stretch] = aligned(passage, text_of(reference, stretch))
        kind = "text that differs from the reference's, aligned with it"
        repairs.append(Repair(kind, passage.file, passage.entry.line, " ".join(passage.words)))
    used = {id(passage) for _, passage, _ in altered}
    kind = "row whose text is not the reference's, left out"
    repairs += [
        Repair(kind, p.file, p.entry.line, " ".join(p.words)) for p in extra if id(p) not in used
    ]
    for stretch in (stretch for stretch in missing if stretch not in found):
        first = reference[stretch.start]
        where, line = first.origin[:2] if first.origin else (file, stretch.start + 1)
        found[stretch] = failed(text_of(reference, stretch), where, line, NO_ROW, first.text)
    return Match([found[stretch] for stretch in sorted(found, key=lambda s: s.start)], repairs)


def _stretches(reference: Sequence[Utterance], texts: list[str], given: set[str]) -> list[range]:
    """A long text is one stretch, unless the output has its sentences and not the whole."""
    stretches = []
    for record in records_of(reference):
        its = texts[record.start : record.stop]
        if "".join(its) in given or given.isdisjoint(its):
            stretches.append(record)
        else:
            stretches += [range(number, number + 1) for number in record]
    return stretches


def _last_of_each_id(
    reference: Sequence[Utterance], passages: Sequence[Passage], waiting: dict[str, deque[range]]
) -> tuple[list[Passage], list[Repair]]:
    """A row that was tried again has its id and its text again. So may a copy in the reference."""
    kept, repairs, seen = [], [], Counter[tuple[str, str]]()
    for passage in reversed(passages):
        if passage.id:
            ids = [own_id(reference[s.start]) for s in waiting.get(passage.characters, ())]
            seen[passage.id, passage.characters] += 1
            if seen[passage.id, passage.characters] > (ids.count(passage.id) or len(ids) or 1):
                repairs.append(Repair(REPEATED_ID, passage.file, passage.entry.line, passage.id))
                continue
        kept.append(passage)
    return kept[::-1], repairs


def _pair(
    reference: Sequence[Utterance], passages: Sequence[Passage], waiting: dict[str, deque[range]]
) -> list[range | None]:
    """Take a stretch from `waiting` for each passage. Copies are paired by id, or else in order."""
    by_id = {
        (text, reference[stretch.start].id): stretch
        for text, stretches in waiting.items()
        for stretch in stretches
    }
    found = [by_id.pop((p.characters, p.id), None) if p.id else None for p in passages]
    taken = set(found)
    for text, stretches in waiting.items():
        waiting[text] = deque(stretch for stretch in stretches if stretch not in taken)
    for number, passage in enumerate(passages):
        if not found[number] and waiting.get(passage.characters):
            found[number] = waiting[passage.characters].popleft()
    return found


def _altered(
    reference: Sequence[Utterance], missing: Sequence[range], extra: Sequence[Passage]
) -> Iterator[tuple[range, Passage, float]]:
    """Pair what is left by id or, if as many are left of each, in order. Texts must be alike."""
    by_id = {own_id(reference[stretch.start]): stretch for stretch in missing}
    have_ids = all(passage.id and passage.id in by_id for passage in extra)
    if not have_ids and len(missing) != len(extra):
        return
    for in_order, passage in zip(missing, extra, strict=False):
        if stretch := by_id.pop(passage.id, None) if have_ids else in_order:
            alike = likeness(passage.characters, unspaced(text_of(reference, stretch)))
            if alike >= _LEAST_LIKENESS:
                yield stretch, passage, alike


def _copies_in_doubt(
    reference: Sequence[Utterance], passages: Sequence[Passage], waiting: dict[str, deque[range]]
) -> list[Repair]:
    """The pairing of copies matters only where both sides label them in more than one way."""
    copies: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        copies[passage.characters].append(passage)
    repairs = []
    for text, given in copies.items():
        if len(given) == 1:
            continue
        originals = [reference[stretch.start] for stretch in waiting.get(text, ())]
        answers = {(frozenset(p.spans), tuple(p.values), p.intent) for p in given}
        have_ids = {passage.id for passage in given} <= {original.id for original in originals}
        if (
            len(answers) > 1
            and len({(frozenset(u.spans), u.intent) for u in originals}) > 1
            and not have_ids
        ):
            kind = "copies with other labels and no ids, paired in order"
            repairs.append(Repair(kind, given[0].file, given[0].entry.line, originals[0].text))
    return repairs


def _mismatch(
    reference: Sequence[Utterance], missing: Sequence[range], extra: Sequence[Passage]
) -> SlotgaugeError:
    given = extra[0]
    if not missing:
        text = " ".join(given.words)
        problem = f"the reference does not have {text!r:.60}, or has fewer copies of it."
        return SlotgaugeError(f"{given.file}:{given.entry.line}: {problem} {_REMEDY}")
    number = missing[0].start
    words = [word for n in missing[0] for word in reference[n].words]
    pairs = enumerate(zip_longest(words, given.words))
    position, expected, word = next((n, a, b) for n, (a, b) in pairs if a != b)
    return SlotgaugeError(
        f"{given.file}:{given.line_of_word(position)}: word {position + 1} of utterance "
        f"{number + 1} is {_shown(word)}, but in the reference it is {_shown(expected)}. {_REMEDY}"
    )


def _shown(word: str | None) -> str:
    return "missing" if word is None else repr(word)
