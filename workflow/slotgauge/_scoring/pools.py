"""Pools: the utterances whose values are compared together, since one answer covers them all."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from slotgauge._io.decoding.entries import UnplacedValue
from slotgauge._io.outputs.value_places import Listed, lists_each_once
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.normal_form import composed, with_straight_quotes
from slotgauge._model.outputs import SystemOutput, Value
from slotgauge._model.spans import Extent

Pool = list[int]  # the numbers of its utterances
Values = Sequence[Sequence[Value]]  # each utterance's

# A word in another utterance may well mean something else, so more of them are needed to show a
# habit than within one text.
_FEWEST_IN_OTHER_POOLS = 10
_MOST_SHARE_REPEATED = 0.1


def folded(text: str) -> str:
    """Return a value as it is compared: whatever its case, spacing and quotation marks."""
    return with_straight_quotes(composed(unspaced(text))).casefold()


def pools_of(reference: Sequence[Utterance], outputs: Iterable[SystemOutput]) -> list[Pool]:
    """Join the sentences of a long text, and utterances that a system answered in one row."""
    records = [u.origin and (u.origin.file, u.origin.record, u.split) for u in reference]
    rows = [output.rows for output in outputs if output.rows]
    pools = [[0]] if reference else []
    for before, number in pairwise(range(len(reference))):
        origin = reference[number].origin
        continues_a_text = origin and origin.start and records[before] == records[number]
        if continues_a_text or any(its[before] == its[number] for its in rows):
            pools[-1].append(number)
        else:
            pools.append([number])
    return pools


def by_document(reference: Sequence[Utterance], pools: Sequence[Pool]) -> list[Pool]:
    documents: dict[Hashable, Pool] = {}
    for pool in pools:
        documents.setdefault(reference[pool[0]].group or pool[0], []).extend(pool)
    return list(documents.values())


def lists_once_for_a_pool(
    reference: Sequence[Utterance], pools: Sequence[Pool], values: Values
) -> bool:
    """Only the answers and the text are looked at, and no label."""
    return lists_each_once(
        [
            Listed(listed, [unspaced(word) for n in pool for word in reference[n].words])
            for pool in pools
            if (listed := [UnplacedValue(*value) for number in pool for value in values[number]])
        ]
    )


def lists_once_for_a_document(
    reference: Sequence[Utterance], pools: Sequence[Pool], values: Values
) -> bool:
    """Whether values that are in several pools of a document are nearly always listed once."""
    pool_of = {number: pool[0] for pool in pools for number in pool}
    times = []
    for document in by_document(reference, pools):
        if pool_of[document[0]] != pool_of[document[-1]]:
            text = PoolText(reference, document)
            listed = Counter(folded(value.text) for n in document for value in values[n])
            times += [
                count
                for value, count in listed.items()
                if count > 1 or len({pool_of[number] for number, _ in text.places(value)}) > 1
            ]
    repeated = sum(count > 1 for count in times)
    return len(times) >= _FEWEST_IN_OTHER_POOLS and repeated <= _MOST_SHARE_REPEATED * len(times)


class PoolText:
    """A pool's words, folded and laid end to end."""

    def __init__(self, reference: Sequence[Utterance], pool: Pool) -> None:
        words = [folded(word) for number in pool for word in reference[number].words]
        positions = [(n, position) for n in pool for position in range(len(reference[n].words))]
        edges = list(accumulate(map(len, words), initial=0))
        self._text = "".join(words)
        self._starting_at = dict(zip(edges, positions, strict=False))
        self._ending_at = dict(zip(edges[1:], positions, strict=True))

    def __contains__(self, value: str) -> bool:
        return value in self._text

    def places(self, value: str) -> Iterator[tuple[int, Extent]]:
        """Yield each run of words that spells a folded value, after the number of its utterance."""
        at = -1
        while value and (at := self._text.find(value, at + 1)) >= 0:
            first, last = self._starting_at.get(at), self._ending_at.get(at + len(value))
            if first and last and first[0] == last[0]:
                yield first[0], (first[1], last[1] + 1)
