"""Which convention a file's offsets follow, as its quotes and the edges of its words show.

The format's usual convention holds unless another makes whole the spans that it breaks. Where the
spans do not decide between two, the file is refused, and the user can name one.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import regex

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.countings import BEYOND_16_BITS, UNITS, Convention
from slotgauge._io.decoding.quotes import Fit, MarkedText, bare, misquotation
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.source import Source

# Under this key a record may name its file's convention, as `--keys offsets=` does.
OFFSETS_KEY = "offsets"
CHARACTERS = Convention()
_A_FEW = 3
_TEXTS_SAMPLED = 100
# Annotators cut a word now and then, so a convention may leave this share of spans broken.
_MOST_SHARE_BROKEN = 0.1
_PUNCTUATION = frozenset(".,;:!?。，、；：！？")
_HANGUL = regex.compile(r"\p{Hangul}")


def conventions_of(
    source: Source,
    texts: Sequence[MarkedText],
    usual: Convention = CHARACTERS,
    is_stated: bool = False,
) -> list[Convention]:
    """Return each text's convention. `usual` is the format's, and `is_stated` by some files."""
    marked = [text for text in texts if text.spans]
    named = _named_convention(source, texts)
    file = _File(source, marked, named or usual)
    convention = named or file.likeliest(is_stated)
    if convention != usual and marked:
        source.describe(f"offsets in {convention}")
    fits = file.usual_fits if convention == file.usual else file.fits(convention)
    its_own = iter(file.checked_against_quotes(convention, fits))
    conventions = [next(its_own) if text.spans else convention for text in texts]
    pairs = [pair for pair in zip(texts, conventions, strict=True) if pair[0].spans]
    if not (named or source.options.reference_offsets):
        _refuse_cuts(source, pairs, fits)
    if "slot" not in source.options.keys_by_role():
        _refuse_words_as_slots(source, pairs)
    for text, own in pairs:
        # Spans may as well count the words that a record lists as its characters.
        if own == file.usual or (text.words and own == Convention("words")):
            continue
        is_unquoted = any(span.quote is None for span in text.spans)
        if is_unquoted and not text.reads_alike(own, file.usual):
            source.repair(text.line, f"offsets read as {own}", text.text[:60])
    return conventions


class _File:
    """The texts of a file that have spans, and how those fit in the usual convention."""

    def __init__(self, source: Source, texts: Sequence[MarkedText], usual: Convention) -> None:
        self._source, self._texts, self.usual = source, texts, usual
        self.usual_fits = self.fits(usual)
        self._broken = sum(fit > Fit.WHOLE for fit in chain.from_iterable(self.usual_fits))
        self._count = sum(len(text.spans) for text in texts)

    def fits(self, convention: Convention) -> list[list[Fit]]:
        return [text.fits(convention) for text in self._texts]

    def likeliest(self, is_stated: bool) -> Convention:
        better = self._with_fewest_broken()
        best = next(iter(better), None)
        if best is not None and self._is_shown(best):
            for other in better[1:]:
                # No span can show that an end is not included, so that goes without saying.
                is_alike = other.unit == best.unit or (other.counts_words and best.counts_words)
                is_by_the_end = is_alike and other.includes_end != best.includes_end
                if not is_by_the_end and self._differ(best, other):
                    raise self._doubt(best, other)
            return best
        composed = self.usual._replace(unit="composed")
        if self._parts_a_letter() and self._count_broken(composed, self._broken) is not None:
            return composed
        for rival in () if is_stated else self._rivals():
            if self._count_broken(rival, self._broken) is not None and self._differ(
                self.usual, rival
            ):
                raise self._doubt(self.usual, rival)
        return self.usual

    def checked_against_quotes(
        self, convention: Convention, fits: Sequence[Sequence[Fit]]
    ) -> Iterator[Convention]:
        """Exports that were joined may differ in their unit, which a record's quotes then show."""
        for text, its_fits in zip(self._texts, fits, strict=True):
            if max(its_fits) < Fit.MISQUOTED:
                yield convention
                continue
            others = [convention._replace(unit=unit) for unit in UNITS]
            others = [one for one in others if not (one.counts_words or convention.counts_words)]
            own = next((one for one in others if max(text.fits(one)) is Fit.CONFIRMED), None)
            if own is None:
                self._refuse_misquotation(text, convention, its_fits)
            yield own or convention

    def _refuse_misquotation(
        self, text: MarkedText, convention: Convention, fits: Sequence[Fit]
    ) -> None:
        lines = text.lines or [text.line] * len(fits)
        for line, quoted, fit in zip(lines, text.spans, fits, strict=True):
            if fit < Fit.MISQUOTED or not quoted.quote:
                continue
            if not quoted.may_differ or (fit is Fit.MISQUOTED and self._has_no_synonyms):
                problem = misquotation(quoted, convention)
                if not self._source.options.is_prediction and quoted.key:
                    option = self._source.options.with_key("quote", "none")
                    problem += f" If {quoted.key!r} does not hold the span's words, give {option}."
                raise self._source.error(line, problem)

    @cached_property
    def _has_no_synonyms(self) -> bool:
        """Whether even the values that may differ from their spans are all words of the text."""
        return all(
            bare(quoted.quote) in bare(text.text or "".join(text.words))
            for text in self._texts
            for quoted in text.spans
            if quoted.quote and quoted.may_differ
        )

    def _with_fewest_broken(self) -> list[Convention]:
        """Return those that break fewer spans than the usual one, the plainest first."""
        found: list[Convention] = []
        most = self._broken - 1
        units = ["words"] if self.usual.counts_words else UNITS
        for includes_end in (self.usual.includes_end, not self.usual.includes_end):
            for convention in (Convention(unit, includes_end) for unit in units):
                is_another = convention != self.usual and most >= 0
                if is_another and (broken := self._count_broken(convention, most)) is not None:
                    found = [*found, convention] if broken == most else [convention]
                    most = broken
        return found

    def _count_broken(self, convention: Convention, most: int) -> int | None:
        """Return None as soon as there are more than `most`."""
        broken = 0
        for text, usual_fits in zip(self._texts, self.usual_fits, strict=True):
            fits = usual_fits if self._counts_as_usual(text, convention) else text.fits(convention)
            broken += sum(fit > Fit.WHOLE for fit in fits)
            if broken > most:
                return None
        return broken

    def _counts_as_usual(self, text: MarkedText, convention: Convention) -> bool:
        return not convention.counts_words and text.counting(convention) == text.counting(
            self.usual
        )

    def _is_shown(self, best: Convention) -> bool:
        """Whether the spans show that `best` is right. If they only suggest it, refuse the file."""
        mended, spoilt = self._mended_and_spoilt(best)
        is_clean = spoilt <= _MOST_SHARE_BROKEN * len(mended)
        if is_clean and any(now is Fit.CONFIRMED for _, now in mended):
            return True
        were, is_prediction = {was for was, _ in mended}, self._source.options.is_prediction
        if best.counts_words and not self.usual.counts_words:
            # Any offsets that are small enough fall on whole words if they count words.
            is_one_stray_space = self._count == 1 and Fit.CUT not in were
            may_be_chance = is_one_stray_space or all(len(t.text.split()) < 2 for t in self._texts)
            if 2 * len(mended) < self._count or (may_be_chance and not self._texts[0].words):
                return False
            is_clean &= len(mended) >= _A_FEW or all(text.words for text in self._texts)
        elif best.includes_end != self.usual.includes_end:
            adds_endings = self._would_add_endings(best)
            if self._count == 1 and Fit.CUT in were and (adds_endings or is_prediction):
                return False
            is_clean &= len(mended) > max(1, _MOST_SHARE_BROKEN * self._count)
            is_clean &= best.unit == "bytes" or not adds_endings
        if is_clean or (spoilt >= len(mended) and max(were) <= Fit.CUT):
            return is_clean
        raise self._doubt(self.usual, best)

    def _mended_and_spoilt(self, convention: Convention) -> tuple[list[tuple[Fit, Fit]], int]:
        """Return the two fits of each span that it mends, and count those that speak against it."""
        mended, spoilt = [], 0
        adds_the_end = convention.includes_end > self.usual.includes_end
        for text, usual_fits in zip(self._texts, self.usual_fits, strict=True):
            if self._counts_as_usual(text, convention):
                continue
            spans = zip(usual_fits, text.fits(convention), text.covered(convention), strict=True)
            for was, now, words in spans:
                if was > Fit.WHOLE >= now:
                    mended.append((was, now))
                elif now > Fit.WHOLE:
                    spoilt += was <= Fit.WHOLE or now >= Fit.CUT
                else:
                    spoilt += adds_the_end and now is Fit.WHOLE and words[-1] in _PUNCTUATION
        return mended, spoilt

    def _parts_a_letter(self) -> bool:
        """An annotator may cut a word, but not between a letter and its accent."""
        return any(
            len(unicodedata.normalize("NFC", text.text[edge - 1 : edge + 1])) == 1
            for text, fits in zip(self._texts, self.usual_fits, strict=True)
            if Fit.CUT in fits
            for span in text.counting(self.usual).spans(text.spans)
            for edge in span[:2]
            if 0 < edge < len(text.text)
        )

    def _would_add_endings(self, convention: Convention) -> bool:
        """A span may well leave out a Korean particle, or the s of a plural or a genitive."""
        lasts = [words[-1:] for text in self._texts for words in text.covered(convention)]
        if convention.includes_end and set(lasts) == {"s"}:
            return True
        has_empty_spans = Fit.EMPTY in chain.from_iterable(self.usual_fits)
        return not has_empty_spans and 2 * sum(map(bool, map(_HANGUL.match, lasts))) > self._count

    def _rivals(self) -> Iterator[Convention]:
        """Yield the conventions that are as likely as characters, if the spans fit them as well."""
        if self.usual.unit != "characters" or not self._texts:
            return
        if all(text.words for text in self._texts):
            yield self.usual._replace(unit="words")
        if any(BEYOND_16_BITS.search(text.text) for text in self._texts):
            yield self.usual._replace(unit="utf-16")

    def _differ(self, one: Convention, other: Convention) -> MarkedText | None:
        differing = (t for t in self._texts if not t.reads_alike(one, other))
        return next(differing, None)

    def _doubt(self, one: Convention, other: Convention) -> SlotgaugeError:
        text = self._differ(one, other) or self._texts[0]
        pairs = list(zip(text.covered(one), text.covered(other), strict=True))
        first, second = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
        remedies = " or ".join(_remedy(self._source, convention) for convention in (one, other))
        return self._source.error(
            text.line,
            f"the offsets may count {one}, which gives {first!r:.40}, or {other}, which gives "
            f"{second!r:.40}. Say which with {remedies}.",
        )


def _named_convention(source: Source, texts: Sequence[MarkedText]) -> Convention | None:
    name = source.options.offsets
    if name is None and (stating := next((text for text in texts if text.offsets), None)):
        name = stating.offsets
    if name is None:
        return None
    # One option serves all the files of a corpus, and some may have words alone.
    convention = Convention.named(name)
    return convention if convention.counts_words or any(text.text for text in texts) else None


def _remedy(source: Source, convention: Convention) -> str:
    """`--keys` is about the reference, so a prediction must say it in the file."""
    if source.options.is_prediction:
        return f'"{OFFSETS_KEY}": "{convention.name}" in a record'
    return source.options.with_key(OFFSETS_KEY, convention.name)


def _refuse_cuts(
    source: Source, texts: Sequence[tuple[MarkedText, Convention]], fits: Sequence[Sequence[Fit]]
) -> None:
    """A corpus's words would be cut at its labels, which gives every span's edges away.

    A system may cut words as it likes, if its quotes or its tags show that it means to.
    """
    count = sum(map(len, fits))
    may_cut = sum(fit is not Fit.WHOLE for fit in chain.from_iterable(fits))
    if count <= _A_FEW or 2 * may_cut <= count:
        return
    # Quoted spans have not been looked at for cuts, and in most files a sample shows none.
    sample = texts[:: len(texts) // _TEXTS_SAMPLED + 1]
    if not any(text.cutting(own) for text, own in sample):
        return
    cuts = [(text, own, quoted) for text, own in texts for quoted in text.cutting(own)]
    if source.options.is_prediction:
        cuts = [cut for cut in cuts if not (cut[2].quote or is_plainly_a_tag(cut[2].span.slot))]
    if 2 * len(cuts) > count:
        text, convention, quoted = cuts[0]
        [words] = text._replace(spans=[quoted]).covered(convention)
        cause = "their quotes agree" if quoted.quote else "no other way of counting mends them"
        raise source.error(
            text.line,
            f"{len(cuts)} of {count} spans cut a word, as {words!r:.40} does, and {cause}. Correct "
            "the offsets. If the cuts are meant, as before Korean particles, list each record's "
            f"`words`, or let the spans cut the words with {_remedy(source, convention)}.",
        )


def _refuse_words_as_slots(source: Source, texts: Sequence[tuple[MarkedText, Convention]]) -> None:
    spans = [
        (text.line, quoted.span.slot, words)
        for text, convention in texts[:_TEXTS_SAMPLED]
        for quoted, words in zip(text.spans, text.covered(convention), strict=True)
    ]
    own = [(line, slot) for line, slot, words in spans if bare(slot) == bare(words)]
    if 2 * len(own) > len(spans) and len({slot for _, slot in own}) > 1:
        line, slot = own[0]
        raise source.error(
            line,
            f"the spans' slots are their own words, as {slot!r:.40} is. Give each span a slot, or "
            f"name the key that holds it with {source.options.with_key('slot', 'NAME')}.",
        )
