"""The clues to whether labels are wrong at all, whatever the right ones may be.

An error is counted once, at the word where it starts: a labelled span is wrong, or else an
unlabelled word starts a span that was missed. So the risks of an utterance's words add up.
"""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from slotgauge._members.context import Integers
from slotgauge._model.spans import OUTSIDE, Span, flat_view, slot_of
from slotgauge._suspects.calibration import Floats
from slotgauge._suspects.spans.phrases import PhraseLabels
from slotgauge._suspects.spans.words import JudgedWords

_LEAST_OF_A_SPAN, _LEAST_OF_A_WORD = 1e-4, 1e-5  # smaller probabilities tell nothing more
_LEAST_SHARE = 0.01


def wrong_span_clues(words: JudgedWords, ignored: Collection[str]) -> pd.DataFrame:
    """Return a row for each span of the flat view, indexed by its first word."""
    spans = [
        (number, span)
        for number, utterance in enumerate(words.utterances)
        for span in flat_view(utterance.spans)
        if span.slot not in ignored
    ]
    if not spans:
        return pd.DataFrame()
    believed, inside = words.believed, _SpanWords(words, spans)
    tags = np.array(words.labels)
    slots = pd.factorize(np.array(list(map(slot_of, words.labels))))[0][believed.candidates]
    is_outside = (tags == OUTSIDE)[believed.candidates]
    opens, goes_on = (np.char.startswith(tags, p)[believed.candidates] for p in ("B-", "I-"))

    def doubt(chances: Floats) -> Floats:
        longer = inside.after(_sum(chances, goes_on))
        return np.maximum(inside.greatest(1 - chances[:, 0]), longer)

    best = np.exp(believed.best)
    other_slot = inside.mean(_sum(best, (slots != slots[:, :1]) & ~is_outside))
    outside, going_on = _sum(best, is_outside), _sum(best, goes_on)
    other_edges = [
        going_on[inside.first_words],
        inside.after(going_on),
        inside.greatest(_sum(best, opens) * goes_on[:, 0]),
        inside.greatest(outside) + inside.greatest(-outside),
    ]
    chances = {
        "calibrated_doubt": doubt(np.exp(believed.calibrated)),
        "best_doubt": doubt(best),
        "best_other_slot": other_slot,
        "best_other_span": np.max([other_slot, *other_edges], axis=0),
    }
    answers = [member.spans or [()] * len(words.utterances) for member in words.part.members]
    finds = np.array([[span in its[number] for number, span in spans] for its in answers])
    clues = {name: _log_odds(chance, _LEAST_OF_A_SPAN) for name, chance in chances.items()}
    clues |= {"finders": finds.mean(axis=0), "best_finds": finds[believed.best_member]}
    phrases = PhraseLabels(words.witnesses, ignored)
    clues["other_slot_elsewhere"] = np.array(
        [phrases.share_with_another_slot(words.utterances[number], span) for number, span in spans]
    )
    return pd.DataFrame(clues, inside.first_words, dtype=np.float32)


def missed_span_clues(words: JudgedWords, ignored: Collection[str]) -> pd.DataFrame:
    """Return a row for each word that is in no span, indexed by that word."""
    believed = words.believed
    rows = np.flatnonzero(believed.candidates[:, 0] == words.labels.index(OUTSIDE))
    opens = np.array([tag[:2] == "B-" and slot_of(tag) not in ignored for tag in words.labels])
    views = {
        "calibrated": believed.calibrated,
        "committee": believed.committee,
        "best": believed.best,
    }
    clues = {
        f"{name}_opens": _log_odds(
            _sum(np.exp(view[rows]), opens[believed.candidates[rows]]), _LEAST_OF_A_WORD
        )
        for name, view in views.items()
    }
    phrases = PhraseLabels(words.witnesses, ignored)
    shares = np.concatenate(list(map(phrases.shares_labelled, words.utterances)))
    clues["labelled_elsewhere"] = np.log1p(shares[rows] / _LEAST_SHARE)
    return pd.DataFrame(clues, rows, dtype=np.float32)


class _SpanWords:
    """Sums up, for each span, a value that each word has."""

    def __init__(self, words: JudgedWords, spans: Sequence[tuple[int, Span]]) -> None:
        numbers, starts, ends = np.transpose([(n, span.start, span.end) for n, span in spans])
        firsts, self._lengths = words.firsts, ends - starts
        self.first_words: Integers = firsts[numbers] + starts
        self._next_words = firsts[numbers] + ends
        self._has_next = self._next_words < firsts[numbers + 1]
        self._starts = np.cumsum(self._lengths) - self._lengths
        shifts = np.repeat(self.first_words - self._starts, self._lengths)
        self._rows = shifts + np.arange(len(shifts))

    def greatest(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values[self._rows], self._starts)

    def mean(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self._rows], self._starts) / self._lengths

    def after(self, values: Floats) -> Floats:
        return values.take(self._next_words, mode="clip") * self._has_next


def _sum(chances: Floats, is_counted: np.ndarray) -> Floats:
    return chances.sum(axis=1, where=is_counted)


def _log_odds(chances: Floats, least: float) -> Floats:
    chances = chances.clip(0, 1)
    return np.log((chances + least) / (1 - chances + least))
