"""From rows of answers to passages. Only the reference's text and ids are looked at."""

from collections.abc import Iterator, Sequence
from itertools import product

from slotgauge._io.answers.answer import Answer, Claim
from slotgauge._io.answers.reading import read_answers
from slotgauge._io.decoding.countings import UNITS, Convention
from slotgauge._io.decoding.entries import AnnotatedText, Facts, UnplacedValue
from slotgauge._io.decoding.label_names import LabelNames
from slotgauge._io.decoding.offsets import OFFSETS_KEY, conventions_of
from slotgauge._io.decoding.quotes import Fit, MarkedText, Quoted, bare
from slotgauge._io.decoding.schemes import UNNAMED_SLOT, TagRow, decode
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.outputs.addressing import (
    Addresses,
    addresses_of,
    spans_by_text,
    texts_in_prompts,
)
from slotgauge._io.outputs.answer_keys import under
from slotgauge._io.outputs.passages import Passage, failed, passages_of, scores_on
from slotgauge._io.outputs.rows import Row, Rows
from slotgauge._io.outputs.stretches import NO_ROW, REPEATED_ID, text_of
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus, Repair, Utterance, offsets_in, unspaced
from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._model.tasks import tested

UNREADABLE = "answer that cannot be read, scored as empty"
_NO_ANSWER = Answer(failure="there is no answer")
_ROWS_SAMPLED = 200
# One way to number the rows must leave this many times fewer values out of their texts.
_CLEARLY_FEWER = 2


def passages_in(found: Rows, corpus: Corpus) -> tuple[list[Passage], bool]:
    """Return the passages, and whether their intents are from the answers."""
    parts = [tested(corpus) or corpus.utterances, corpus.utterances]
    if found.omits_empty_rows and found.rows[0].text:
        return _on_stretches(found, *spans_by_text(found.rows, parts))
    rows = _with_texts(found.rows, corpus.utterances)
    if 2 * sum(row.text is not None for row in rows) > len(rows):
        rows = [row for row in rows if unspaced(row.text or "")]
        return _passages(found, rows, [()] * len(rows))
    if not corpus.utterances:  # the file is to be its own reference
        problem = "no key holds the utterance. Name it with --keys text=NAME"
        raise found.source.error(rows[0].line, f"{problem}, or give the reference as another file.")
    way = _likeliest(found, addresses_of(rows, parts, str(found.source.path)))
    last = _last_for_each_stretch(found.source, rows, way)
    last = {s: row._replace(text=text_of(way.reference, s)) for s, row in last.items()}
    return _on_stretches(found, way.reference, last)


def _on_stretches(
    found: Rows, reference: Sequence[Utterance], last: dict[range, Row]
) -> tuple[list[Passage], bool]:
    rows = list(last.values())
    words = [[word for n in stretch for word in reference[n].words] for stretch in last]
    passages, has_intents = _passages(found, rows, words)
    by_start = {stretch.start: passage for stretch, passage in zip(last, passages, strict=True)}
    answered = {number for stretch in last for number in stretch}
    for number, u in enumerate(reference):
        if number not in answered:
            file, line = u.origin[:2] if u.origin else (str(found.source.path), number + 1)
            empty = failed(u.text, file, line, NO_ROW, u.text)
            by_start[number] = empty._replace(failure=None) if found.omits_empty_rows else empty
    return [
        by_start[start]._replace(split=reference[start].split, has_own_text=False)
        for start in sorted(by_start)
    ], has_intents


def _with_texts(rows: list[Row], reference: Sequence[Utterance]) -> list[Row]:
    """What looks like a row's text may be a prompt, with instructions around the utterance."""
    texts = [row.text for row in rows if row.text]
    if texts:
        whole = bare("".join(utterance.text for utterance in reference))
        sample = texts[:: len(texts) // _ROWS_SAMPLED + 1]
        if 2 * sum(bare(text) in whole for text in sample) >= len(sample):
            return rows
    prompts = [row.text or row.prompt for row in rows]
    if not all(prompts) or len(rows) == 1:
        return rows
    inner = texts_in_prompts([str(prompt) for prompt in prompts], reference)
    if not all(text and bare(text) in bare(str(p)) for text, p in zip(inner, prompts, strict=True)):
        return rows
    return [row._replace(text=text) for row, text in zip(rows, inner, strict=True)]


def _likeliest(found: Rows, ways: Sequence[Addresses]) -> Addresses:
    """Where ids can be read in several ways, the texts must show which holds the rows' values."""
    if len(ways) == 1:
        return ways[0]

    def absent(way: Addresses) -> int:
        placed = [(row, s) for row, s in zip(found.rows, way.stretches, strict=True) if s]
        pairs = [(row.answer, text_of(way.reference, s)) for row, s in placed[:_ROWS_SAMPLED]]
        return sum(
            bool(answer.failure) + sum(bare(c.quote or "") not in bare(text) for c in answer.claims)
            for answer, (_, text) in zip(_answers(found.source, pairs), pairs, strict=True)
        )

    counts = [absent(way) for way in ways]
    best, second, *_ = sorted(range(len(ways)), key=counts.__getitem__)
    if counts[second] > _CLEARLY_FEWER * counts[best]:
        return ways[best]
    raise found.source.error(
        found.rows[0].line,
        f"the rows may be matched {ways[best].how} or {ways[second].how}. Give the reference and "
        "the rows the same ids, or give each row its `text`.",
    )


def _last_for_each_stretch(source: Source, rows: Sequence[Row], way: Addresses) -> dict[range, Row]:
    last: dict[range, Row] = {}
    for row, stretch in zip(rows, way.stretches, strict=True):
        if stretch and (earlier := last.get(stretch)):
            repair = Repair(REPEATED_ID, earlier.file, earlier.line, earlier.ids[str(way.key)])
            source.diagnostics.repairs.append(repair)
        if stretch:
            last[stretch] = row
    return last


def _answers(source: Source, pairs: Sequence[tuple[object, str | None]]) -> list[Answer]:
    if any(isinstance(given, Answer) for given, _ in pairs):
        return [given if isinstance(given, Answer) else _NO_ANSWER for given, _ in pairs]
    keys = {role: key for role, key in source.keys.items() if role in ("slot", "start", "end")}
    keys |= {"quote": source.options.quote} if source.options.quote not in (None, "none") else {}
    return read_answers(pairs, keys, LabelNames(source).in_order())


def _passages(
    found: Rows, rows: Sequence[Row], words: Sequence[Sequence[str]]
) -> tuple[list[Passage], bool]:
    source = found.source
    tags = [tags_in(row.answer) for row in rows]
    if 2 * sum(map(bool, tags)) > len(rows):
        answers = list(_of_tags(source, rows, tags, words))
    elif found.has_answers:
        answers = _answers(source, [(row.answer, row.text) for row in rows])
    else:
        answers = [Answer()] * len(rows)
    has_intents = not (source.options.names_intents and "intent" in source.keys) and any(
        answer.intent for answer in answers
    )
    passages = []
    for row, answer, places in zip(rows, answers, _places(source, rows, answers), strict=True):
        facts = facts_of(source, row.record) if row.record else Facts()
        if row.record and (key := source.keys.get("intent")) and key not in row.record:
            facts = facts._replace(intent=str(under(row.record, key) or "") or None)
        facts = facts._replace(
            id=facts.id or next(iter(row.ids.values()), None),
            intent=answer.intent if has_intents else facts.intent,
        )
        passages.append(_passage(source, row, answer, places, facts))
    return passages, has_intents


def _passage(
    source: Source, row: Row, answer: Answer, places: Sequence[Span | None], facts: Facts
) -> Passage:
    text = row.text or ""
    if answer.failure:
        passage = failed(text, row.file, row.line, UNREADABLE, answer.failure)
        has_own_intent = facts.intent and "intent" in source.keys
        facts = facts._replace(intent=None) if not has_own_intent else facts
        return passage._replace(entry=passage.entry._replace(facts=facts))
    spans, values, strays, scores = [], [], [], []
    for claim, span in zip(answer.claims, places, strict=True):
        if _slot(claim) == OUTSIDE:  # a model may say so of words that are no span
            continue
        if span:
            spans.append(span)
            scores += [(span, claim.score)] if claim.score is not None else []
        elif claim.offsets:
            strays.append(UnplacedValue(_slot(claim), claim.quote or str(claim.offsets)))
        else:
            values.append(UnplacedValue(_slot(claim), claim.quote or claim.value or ""))
    [passage] = passages_of(source, [AnnotatedText(row.line, text, spans, facts, values=values)])
    return passage._replace(
        file=row.file,
        as_read=None,
        record=row.record,
        answer=answer,
        strays=strays,
        scores=scores_on(text, scores),
        lists_once=all(claim.is_a_key for claim in answer.claims),
        has_scored_values=any(c.score is not None and not c.offsets for c in answer.claims),
    )


def _slot(claim: Claim) -> str:
    return claim.slot.strip() or UNNAMED_SLOT


def tags_in(answer: object) -> list[str]:
    is_a_list = isinstance(answer, list) and all(type(tag) in (str, int) for tag in answer)
    line = " ".join(map(str, answer)) if is_a_list else answer  # type: ignore[call-overload]
    return str(line).split() if is_a_string_of_tags(line) else []


def _of_tags(
    source: Source, rows: Sequence[Row], tags: Sequence[list[str]], words: Sequence[Sequence[str]]
) -> Iterator[Answer]:
    """A file's tags are decoded together, since only together do they show their scheme."""
    names, fitting = LabelNames(source), dict[int, TagRow]()
    for number, (row, its_tags, own_words) in enumerate(zip(rows, tags, words, strict=True)):
        for cut in (own_words, str(row.text).split()):
            if len(cut) == len(its_tags) > 0:
                named = names.named(its_tags, row.line)
                fitting.setdefault(number, TagRow(cut, [named], [row.line] * len(cut)))
    decoded = dict(zip(fitting, decode(source, list(fitting.values())), strict=True))
    for number, row in enumerate(rows):
        if number not in decoded:
            count = len(words[number] or str(row.text).split())
            yield Answer(failure=f"it has {len(tags[number])} tags for {count} words")
            continue
        entry = decoded[number]
        at = offsets_in(str(row.text), entry.words)
        extents = ((s.slot, (at[s.start][0], at[s.end - 1][1])) for s in entry.spans)
        yield Answer(
            tuple(Claim(slot, offsets=extent, is_aligned=True) for slot, extent in extents)
        )


def _places(
    source: Source, rows: Sequence[Row], answers: Sequence[Answer]
) -> Iterator[list[Span | None]]:
    """Yield each claim's span. It has none without offsets, or if they miss the words it quotes."""
    marked = [
        MarkedText(row.line, row.text or "", [*map(_quoted, filter(_is_counted, answer.claims))])
        for row, answer in zip(rows, answers, strict=True)
    ]
    convention = _convention(source, marked, rows)
    for text, answer in zip(marked, answers, strict=True):
        counted = zip(
            text.counting(convention).spans(text.spans), text.fits(convention), strict=True
        )
        places: list[Span | None] = []
        for claim in answer.claims:
            if _is_counted(claim):
                span, fit = next(counted)
                places.append(span if fit < Fit.EMPTY else None)
            else:
                places.append(claim.offsets and Span(*claim.offsets, _slot(claim)))
        yield places


def _is_counted(claim: Claim) -> bool:
    return claim.offsets is not None and not claim.is_aligned


def _quoted(claim: Claim) -> Quoted:
    start, end = claim.offsets or (0, 0)
    return Quoted(Span(start, end, _slot(claim), value=claim.value), claim.quote)


def _convention(source: Source, marked: Sequence[MarkedText], rows: Sequence[Row]) -> Convention:
    """Return how the offsets count, judged without the spans that are wrong however they count."""
    stated = next((row.record.get(OFFSETS_KEY) for row in rows if row.record), None)
    if isinstance(stated, str) and stated.partition("+")[0] in UNITS:
        return Convention.named(stated)
    sample = [text for text in marked if text.spans][: 5 * _ROWS_SAMPLED]
    if not sample:
        return Convention()
    if any(quoted.quote for text in sample for quoted in text.spans):
        return max(
            (Convention(unit, ends) for ends, unit in product((False, True), UNITS)),
            key=lambda one: sum(text.fits(one).count(Fit.CONFIRMED) for text in sample),
        )
    inside = [
        text._replace(
            spans=[q for q in text.spans if 0 <= q.span.start <= q.span.end <= len(text.text)]
        )
        for text in sample
    ]
    return conventions_of(source, inside)[0]
