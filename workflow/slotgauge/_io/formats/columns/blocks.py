"""The utterances of a file in columns: their rows, their comments and their documents."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from slotgauge._io.decoding.entries import UNNAMED_GROUP, Facts
from slotgauge._io.decoding.schemes import looks_like_tag
from slotgauge._io.fields.roles import VALUES_KEY
from slotgauge._io.formats.columns.layout import Layout
from slotgauge._io.formats.columns.lines import Line, Lines
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source

_COMMENT = re.compile(r"# ?(?P<key>newdoc id|[\w.-]+) ?[=:] (?P<value>.+)")
_DOCUMENT_KEYS = ("newdoc id", "doc_id", "document_id", "dialogue_id", "conversation_id")
_ID_KEYS = ("sent_id", "sentence_id", "utterance_id", "id")
_KNOWN_KEYS = (
    "text",
    "intent",
    "split",
    "group",
    "columns",
    VALUES_KEY,
    *_ID_KEYS,
    *_DOCUMENT_KEYS,
)


class Block(NamedTuple):
    rows: Lines
    comments: dict[str, str]
    facts: Facts
    intent_line: int | None = None
    has_intent_in_a_comment: bool = False


def blocks_of(source: Source, file: Lines, layout: Layout) -> list[Block]:
    # In a file that marks documents, what comes before the first mark is one too.
    document = (
        f"{UNNAMED_GROUP}0" if any(line.opens_a_document for line in set(file.lines)) else None
    )
    blocks: list[Block] = []
    for run in _runs(file):
        if not run.lines[0].is_content:
            marks = [number for line, number in zip(*run, strict=True) if line.opens_a_document]
            document = f"{UNNAMED_GROUP}{marks[-1]}" if marks else document
            continue
        if any(map(attrgetter("may_be_comment"), run.lines)):
            block = _block_with_comments(run, layout, document, source.keys.get("intent", "intent"))
            document = _first_of(block.comments, _DOCUMENT_KEYS) or document
        else:
            block = Block(run, {}, Facts(group=document))
        if block.rows.lines:
            blocks.append(block)
            source.file.require_at_most(
                MAX_UTTERANCES, len(blocks), "utterances", block.rows.numbers[0]
            )
    if len({block.facts.group for block in blocks}) == len(blocks):
        blocks = [part for block in blocks for part in _parted_by_number(block, layout)]
    if all(_ends_with_an_intent(block.rows.lines, layout) for block in blocks):
        return [_with_last_row_as_intent(block) for block in blocks]
    return blocks


def _runs(file: Lines) -> Iterator[Lines]:
    """Yield the runs of lines that have content, and the runs between them."""
    start = 0
    for _, run in groupby(file.lines, attrgetter("is_content")):
        lines = list(run)
        yield Lines(lines, file.numbers[start : start + len(lines)])
        start += len(lines)


def _block_with_comments(
    run: Lines, layout: Layout, document: str | None, intent_key: str
) -> Block:
    words, comments = _words_and_comments(run, layout)
    facts = Facts(
        intent=comments.get(intent_key),
        split=comments.get("split"),
        id=_first_of(comments, _ID_KEYS),
        group=comments.get("group", _first_of(comments, _DOCUMENT_KEYS) or document),
    )
    intent_lines = (number for line, number in zip(*run, strict=True) if _names_the_intent(line))
    intent_line = next(intent_lines, None) if facts.intent else None
    return Block(words, comments, facts, intent_line, has_intent_in_a_comment=True)


def _names_the_intent(row: Line) -> bool:
    comment = _COMMENT.fullmatch(" ".join(row.filled))
    return bool(comment and comment["key"] == "intent")


def _parted_by_number(block: Block, layout: Layout) -> list[Block]:
    """With no blank lines, a first column may number the sentences, or the words of each."""
    numbers = [row.filled[0] for row in block.rows.lines]
    if layout.used[0] >= min(layout.word, layout.tag) or not all(map(str.isdecimal, numbers)):
        return [block]
    steps = list(pairwise(numbers))
    if any(above == below != numbers[0] for above, below in steps) or numbers[1:2] == numbers[:1]:
        starts = [n for n, (above, below) in enumerate(steps, start=1) if above != below]
    else:
        starts = [n for n, number in enumerate(numbers) if n and number == numbers[0]]
    facts = block.facts._replace(id=None) if starts else block.facts
    ends = pairwise([0, *starts, len(numbers)])
    return [block._replace(rows=block.rows.part(start, end), facts=facts) for start, end in ends]


def _first_of(comments: dict[str, str], keys: Sequence[str]) -> str | None:
    return next((comments[key] for key in keys if key in comments), None)


def _ends_with_an_intent(lines: Sequence[Line], layout: Layout) -> bool:
    last = lines[-1].filled
    return len(lines) > 1 and len(last) == 1 and last[0] not in layout.tags


def _with_last_row_as_intent(block: Block) -> Block:
    lines, numbers = block.rows
    facts = block.facts._replace(intent=lines[-1].filled[0])
    return Block(block.rows.part(0, -1), block.comments, facts, numbers[-1])


def _words_and_comments(run: Lines, layout: Layout) -> tuple[Lines, dict[str, str]]:
    words: list[Line] = []
    numbers, comments = [], {}
    for line, number in zip(*run, strict=True):
        if not line.may_be_comment:
            is_a_word = True
        elif comment := _COMMENT.fullmatch(" ".join(line.filled)):
            is_a_word = _has_tag(line, layout) and comment["key"] not in _KNOWN_KEYS
            comments[comment["key"]] = comment["value"]
        else:
            is_a_word = _has_tag(line, layout) or not _is_remark(line, after_words=bool(words))
        if is_a_word:
            words.append(line)
            numbers.append(number)
    return Lines(words, numbers), comments


def _has_tag(row: Line, layout: Layout) -> bool:
    if cells := layout.cells(row):
        return cells[layout.tag] in layout.tags or looks_like_tag(cells[layout.tag])
    is_hashtag, last = re.match(r"#\w", row.filled[0]), row.filled[-1]
    return bool(is_hashtag) and (last in layout.tags or last.startswith(("B-", "I-")))


def _is_remark(row: Line, after_words: bool) -> bool:
    """Tell a comment from a hashtag whose tag is missing or mistyped, which must be reported."""
    text = " ".join(row.filled)
    return text.count(" ") > 1 or (not after_words and bool(re.match(r"#+[-=]*(?: |$)", text)))
