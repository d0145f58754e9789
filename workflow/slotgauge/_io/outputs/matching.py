"""Finding each passage of an output in the reference, by its text."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.outputs.passages import Passage
from slotgauge._model.corpus import Repair, Utterance, unspaced

_REMEDY = "Give each utterance of the reference once, with its text unchanged."


class Match(NamedTuple):
    """`starts` has each passage's place among the reference's characters, laid end to end."""

    starts: list[int]
    repairs: list[Repair]


class _Stretch(NamedTuple):
    """Utterances of the reference that one passage may be about, by their first and last number."""

    first: int
    last: int


def match(reference: Sequence[Utterance], passages: Sequence[Passage], file: str) -> Match:
    """Passages may cut the text anywhere if they keep its order. If not, they are matched whole."""
    texts = [unspaced(utterance.text) for utterance in reference]
    if "".join(texts) == "".join(passage.characters for passage in passages):
        lengths = (len(passage.characters) for passage in passages)
        return Match(list(accumulate(lengths, initial=0))[:-1], [])

    waiting: dict[str, deque[_Stretch]] = defaultdict(deque)
    for stretch in _stretches(reference, texts, {passage.characters for passage in passages}):
        waiting["".join(texts[stretch.first : stretch.last + 1])].append(stretch)
    repairs = _copies_in_doubt(reference, passages, waiting)
    found = _pair(reference, passages, waiting)
    missing = min((stretch for left in waiting.values() for stretch in left), default=None)
    extra = next((p for p, stretch in zip(passages, found, strict=True) if not stretch), None)
    if missing or extra:
        raise _mismatch(reference, missing, extra, file)
    starts = list(accumulate(map(len, texts), initial=0))
    return Match([starts[stretch.first] for stretch in found if stretch], repairs)


def _stretches(reference: Sequence[Utterance], texts: list[str], given: set[str]) -> list[_Stretch]:
    """A long text is one stretch if the output has it whole. Otherwise each sentence is one."""

    def record_of(number: int) -> object:
        origin = reference[number].origin
        return (origin.file, origin.record) if origin else number

    stretches = []
    for _, run in groupby(range(len(reference)), record_of):
        numbers = list(run)
        if "".join(texts[number] for number in numbers) in given:
            stretches.append(_Stretch(numbers[0], numbers[-1]))
        else:
            stretches += [_Stretch(number, number) for number in numbers]
    return stretches


def _pair(
    reference: Sequence[Utterance], passages: Sequence[Passage], waiting: dict[str, deque[_Stretch]]
) -> list[_Stretch | None]:
    """Take a stretch from `waiting` for each passage. Copies are paired by id, or else in order."""
    by_id = {
        (text, reference[stretch.first].id): stretch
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


def _copies_in_doubt(
    reference: Sequence[Utterance], passages: Sequence[Passage], waiting: dict[str, deque[_Stretch]]
) -> list[Repair]:
    """The pairing of copies matters only where both sides label them in more than one way."""
    copies: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        copies[passage.characters].append(passage)
    repairs = []
    for text, given in copies.items():
        if len(given) == 1:
            continue
        originals = [reference[stretch.first] for stretch in waiting.get(text, ())]
        answers = {(frozenset(p.spans), tuple(p.values), p.intent) for p in given}
        have_ids = {passage.id for passage in given} == {original.id for original in originals}
        if (
            len(answers) > 1
            and len({(frozenset(u.spans), u.intent) for u in originals}) > 1
            and not have_ids
        ):
            kind = "copies with other labels and no ids, paired in order"
            repairs.append(Repair(kind, given[0].file, given[0].entry.line, originals[0].text))
    return repairs


def _mismatch(
    reference: Sequence[Utterance], missing: _Stretch | None, extra: Passage | None, file: str
) -> SlotgaugeError:
    if missing and extra:
        return _first_difference(reference, missing.first, extra)
    if extra:
        text = " ".join(extra.words)
        problem = f"the reference does not have {text!r:.60}, or has fewer copies of it."
        return SlotgaugeError(f"{extra.file}:{extra.entry.line}: {problem} {_REMEDY}")
    assert missing is not None
    utterance = reference[missing.first]
    where = f" ({utterance.origin})" if utterance.origin else ""
    problem = f"it has nothing for utterance {missing.first + 1}{where}, {utterance.text!r:.60}."
    return SlotgaugeError(f"{file}: {problem} {_REMEDY}")


def _first_difference(
    reference: Sequence[Utterance], number: int, given: Passage
) -> SlotgaugeError:
    pairs = enumerate(zip_longest(reference[number].words, given.words))
    position, expected, word = next((n, a, b) for n, (a, b) in pairs if a != b)
    line = given.line_of_word(position)
    return SlotgaugeError(
        f"{given.file}:{line}: word {position + 1} of utterance {number + 1} is {_shown(word)}, "
        f"but in the reference it is {_shown(expected)}. {_REMEDY}"
    )


def _shown(word: str | None) -> str:
    return "missing" if word is None else repr(word)
