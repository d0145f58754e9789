"""Outputs that spell the reference's text in another way."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from slotgauge._io.decoding.entries import AnnotatedText, AnnotatedWords, UnplacedValue
from slotgauge._io.outputs.passages import Passage
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.spans import Extent

_MOST_SHARE_OF_OTHER_WORDS = 0.1
_LEAST_LIKENESS_OF_A_WORD = 0.6
_LONGEST_ABBREVIATION = 2
_LONGEST_COMPARED = 2000  # characters
_PLACEHOLDER = re.compile(r"[<\[_-].+[>\]_-]|UNK|NUM|(?:DIGIT)+|@USER|HTTPURL|URL")


def respelt(
    reference: Sequence[Utterance], passages: Sequence[Passage]
) -> tuple[list[Passage], list[Repair]] | None:
    """Give the passages the reference's words, if each has as many and nearly all are alike."""
    if len(reference) != len(passages) or not all(
        isinstance(p.entry, AnnotatedWords) and len(p.entry.words) == len(u.words)
        for u, p in zip(reference, passages, strict=True)
    ):
        return None
    texts, repairs, others = {u.words for u in reference}, [], 0
    replaced = 0
    for u, passage in zip(reference, passages, strict=True):
        pairs = enumerate(zip(passage.words, u.words, strict=True))
        changes = [(n, given, own) for n, (given, own) in pairs if given != own]
        if any(not _is_a_spelling(*change[1:], 1) for change in changes) and (
            tuple(passage.words) in texts
        ):
            return None  # the rows are in another order
        for position, given, own in changes:
            if not _is_a_spelling(given, own, _LEAST_LIKENESS_OF_A_WORD):
                others += 1
                # A normaliser writes out abbreviations and symbols, as `you` for `u`.
                replaced += own.isalpha() and len(own) > _LONGEST_ABBREVIATION
            kind, line = (
                "word spelt otherwise, matched by its place",
                passage.line_of_word(position),
            )
            repairs.append(Repair(kind, passage.file, line, f"{given} for {own}"))
    words = sum(len(u.words) for u in reference)
    if others > _MOST_SHARE_OF_OTHER_WORDS * words or 2 * replaced > len(repairs):
        return None
    return [
        p
        if tuple(p.words) == u.words
        else p._replace(entry=p.entry._replace(words=u.words), as_read=None)
        for u, p in zip(reference, passages, strict=True)
    ], repairs


def likeness(given: str, own: str) -> float:
    """From 0 to 1. A text that was cut short, as at a model's limit, is fairly alike."""
    given, own = _plain(given[:_LONGEST_COMPARED]), _plain(own[:_LONGEST_COMPARED])
    ratio = SequenceMatcher(None, given, own, autojunk=False).ratio()
    return max(ratio, _LEAST_LIKENESS_OF_A_WORD * own.startswith(given))


def is_the_start_of(given: str, own: str) -> bool:
    return _plain(own).startswith(_plain(given))


def aligned(passage: Passage, text: str) -> Passage:
    """Move a passage to another spelling of its text. A span whose edge is lost is a stray."""
    given, own = passage.characters, unspaced(text)
    starts, ends = dict[int, int](), dict[int, int]()
    blocks = SequenceMatcher(None, _lower(given), _lower(own), len(own) > _LONGEST_COMPARED)
    for _, a, a_end, b, b_end in blocks.get_opcodes():
        if a_end - a == b_end - b:
            starts.update(zip(range(a, a_end), range(b, b_end), strict=True))
            ends.update(zip(range(a + 1, a_end + 1), range(b + 1, b_end + 1), strict=True))
        elif a < a_end and b < b_end:
            starts[a], ends[a_end] = b, b_end

    def moved(start: int, end: int) -> Extent:
        return starts[start], ends[end]

    spans, strays = [], list(passage.strays)
    for span in passage.spans:
        if all(start in starts and end in ends for start, end in span.pieces):
            spans.append(span.mapped(moved))
        else:
            strays.append(UnplacedValue(span.slot, given[span.start : span.end]))
    line, facts = passage.entry.line, passage.entry.facts
    entry = AnnotatedText(line, text, spans, facts, values=passage.values)
    return passage._replace(entry=entry, strays=strays, as_read=None, scores=())


def _is_a_spelling(given: str, own: str, least_likeness: float) -> bool:
    if _PLACEHOLDER.fullmatch(given) or _plain(given) == _plain(own):
        return True
    return SequenceMatcher(None, _plain(given), _plain(own)).ratio() >= least_likeness


def _plain(text: str) -> str:
    """Systems often drop case and accents, and write every digit as 0."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.sub(r"\d", "0", "".join(c for c in letters if not unicodedata.combining(c)))


def _lower(text: str) -> list[str]:
    """Each character is lowered on its own, so that none moves."""
    return [character.lower() for character in text]
