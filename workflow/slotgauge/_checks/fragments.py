"""Scraps of text that are the same in unrelated documents, and so are no copies of one another."""

from collections.abc import Sequence

from slotgauge._model.corpus import Utterance

_FEWEST_WORDS = 4


def says_nothing(utterance: Utterance) -> bool:
    """Whether it has no label, letter or digit, as a lone quotation mark has none."""
    return not (utterance.spans or utterance.intent or _has_letters(utterance.text))


def are_fragments(utterances: Sequence[Utterance]) -> list[bool]:
    """A long text is cut into sentences, of which some are only `"`, `2.` or `Yes, sir.`"""
    cut = {(u.origin.file, u.origin.record) for u in utterances if u.origin and u.origin.start}

    def is_a_scrap(u: Utterance) -> bool:
        was_cut = u.origin is not None and (u.origin.file, u.origin.record) in cut
        return was_cut and not u.spans and sum(map(_has_letters, u.words)) < _FEWEST_WORDS

    return [says_nothing(u) or (bool(cut) and is_a_scrap(u)) for u in utterances]


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))
