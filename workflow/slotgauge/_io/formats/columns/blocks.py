"""The utterances of a file in columns: their rows, their comments and their documents."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress, count, pairwise
from typing import NamedTuple

from slotgauge._io.decoding.entries import UNNAMED_GROUP, Facts
from slotgauge._io.decoding.malformed import respelled
from slotgauge._io.decoding.pieces import IGNORED_TAGS
from slotgauge._io.decoding.schemes import looks_like_tag
from slotgauge._io.fields.roles import VALUES_KEY
from slotgauge._io.fields.several_intents import intent_fields, joined
from slotgauge._io.fields.statuses import keeps_tagged
from slotgauge._io.formats.columns.layout import Layout
from slotgauge._io.formats.columns.lines import Line, Lines
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source

_COMMENT = re.compile(r"# ?(?P<key>newdoc id|[\w.-]+) ?[=:](?P<space> ?)(?P<value>.+)")
_DOCUMENT_KEYS = ("newdoc id", "doc_id", "document_id", "dialogue_id", "conversation_id")
_ID_KEYS = ("sent_id", "sentence_id", "utterance_id", "id")
_OTHER_KEYS = ("text", "intent", "split", "group", "columns", VALUES_KEY)
_KNOWN_KEYS = (*_ID_KEYS, *_DOCUMENT_KEYS, *_OTHER_KEYS)


class Block(NamedTuple):
    """An utterance's lines and the number of each."""

    lines: Sequence[Line]
    numbers: Sequence[int]
    facts: Facts
    comments: Mapping[str, str] = {}
    intent_line: int | None = None
    intent_key: str | None = None  # of the comment that has the intent
    comment_lines: Mapping[str, int] = {}

    def part(self, start: int, stop: int) -> "Block":
        return self._replace(lines=self.lines[start:stop], numbers=self.numbers[start:stop])


def blocks_of(source: Source, file: Lines, layout: Layout) -> list[Block]:
    without_content = {line for line in file.different if not line.is_content}
    comments = {line for line in file.different if line.may_be_comment}
    # In a file that marks documents, what comes before the first mark is one too.
    has_marks = any(line.opens_a_document for line in without_content)
    facts = Facts(group=f"{UNNAMED_GROUP}0" if has_marks else None)
    breaks = compress(count(), map(without_content.__contains__, file.lines))
    blocks: list[Block] = []
    for above, below in pairwise([-1, *breaks, len(file.lines)]):
        if above >= 0 and file.lines[above].opens_a_document:
            facts = Facts(group=f"{UNNAMED_GROUP}{file.numbers[above]}")
        block = Block(file.lines[above + 1 : below], file.numbers[above + 1 : below], facts)
        if comments and not comments.isdisjoint(block.lines):
            block = _with_comments_read(block, layout)
            facts = Facts(group=_first_of(block.comments, _DOCUMENT_KEYS) or facts.group)
        if above >= 0 and file.lines[above].is_invisible:
            kind = "line of invisible characters, read as blank"
            source.repair(file.numbers[above], kind, ascii("".join(file.lines[above].cells)))
        if block.lines and (not block.comments or _is_kept(source, block, layout)):
            blocks.append(block)
            source.file.require_at_most(MAX_UTTERANCES, len(blocks), "utterances", block.numbers[0])
    blocks = _rejoined(source, blocks) if layout.word else blocks
    blocks = _with_intents_of_comments(source, blocks) if comments else blocks
    if len({block.facts.group for block in blocks}) == len(blocks):
        blocks = [part for block in blocks for part in _parted_by_number(block, layout)]
    if all(_ends_with_an_intent(block.lines, layout) for block in blocks):
        return [_with_last_row_as_intent(block) for block in blocks]
    return blocks


def _with_comments_read(block: Block, layout: Layout) -> Block:
    words: list[Line] = []
    numbers, comments, comment_lines = [], dict[str, str](), dict[str, int]()
    for line, number in zip(block.lines, block.numbers, strict=True):
        comment = _COMMENT.fullmatch(" ".join(line.filled)) if line.may_be_comment else None
        key = comment["key"] if comment else ""
        is_known = key in _KNOWN_KEYS or "intent" in key.lower()
        if not line.may_be_comment:
            is_a_word = True
        elif comment and (comment["space"] or is_known):
            is_a_word = not (is_known and comment["space"]) and _has_tag(line, layout)
            if not is_a_word:
                value, is_a_further = comment["value"], key in comments and "intent" in key.lower()
                comments[key] = str(joined([comments[key], value])) if is_a_further else value
                comment_lines.setdefault(key, number)
        else:
            is_a_word = _has_tag(line, layout) or not _is_remark(line, after_words=bool(words))
        if is_a_word:
            words.append(line)
            numbers.append(number)
    facts = Facts(
        split=comments.get("split"),
        id=_first_of(comments, _ID_KEYS),
        group=comments.get("group", _first_of(comments, _DOCUMENT_KEYS) or block.facts.group),
    )
    return Block(words, numbers, facts, comments, comment_lines=comment_lines)


def _is_kept(source: Source, block: Block, layout: Layout) -> bool:
    tags = (cells[layout.tag] for cells in map(layout.cells, block.lines) if cells)
    return keeps_tagged(source, block.numbers[0], block.comments, tags)


def _with_intents_of_comments(source: Source, blocks: list[Block]) -> list[Block]:
    names = list(dict.fromkeys(key for block in blocks for key in block.comments))
    line = blocks[0].numbers[0] if blocks else 1
    keys = intent_fields(source, line, names, lambda key: (b.comments.get(key, "") for b in blocks))
    if not keys:
        return blocks
    return [
        block._replace(
            facts=block.facts._replace(intent=joined(map(block.comments.get, keys))),
            intent_line=block.comment_lines.get(keys[0]),
            intent_key=keys[0],
        )
        for block in blocks
    ]


def _rejoined(source: Source, blocks: list[Block]) -> list[Block]:
    """If words are numbered from 1, a blank line that the numbers run across is a stray one."""

    def goes_on(above: Block, block: Block) -> bool:
        last, first = above.lines[-1].cells[0], block.lines[0].cells[0]
        counts_on = first != "1" and last.isdecimal() and first == str(int(last[:9]) + 1)
        return counts_on and not block.comments and block.facts.group == above.facts.group

    stray = {n for n, pair in enumerate(pairwise(blocks), start=1) if goes_on(*pair)}
    if not stray or sum(block.lines[0].cells[0] == "1" for block in blocks) <= 2 * len(stray):
        return blocks
    whole: list[Block] = []
    for number, block in enumerate(blocks):
        if number in stray:
            source.repair(block.numbers[0] - 1, "blank line inside an utterance, left out", "")
            above = whole.pop()
            lines, numbers = [*above.lines, *block.lines], [*above.numbers, *block.numbers]
            whole.append(above._replace(lines=lines, numbers=numbers))
        else:
            whole.append(block)
    return whole


def _parted_by_number(block: Block, layout: Layout) -> list[Block]:
    """With no blank lines, a first column may number the sentences, or the words of each."""
    numbers = [row.filled[0] for row in block.lines]
    if layout.used[0] >= min(layout.word, layout.tag) or not all(map(str.isdecimal, numbers)):
        return [block]
    steps = list(pairwise(numbers))
    if any(above == below != numbers[0] for above, below in steps) or numbers[1:2] == numbers[:1]:
        starts = [n for n, (above, below) in enumerate(steps, start=1) if above != below]
    else:
        starts = [n for n, number in enumerate(numbers) if n and number == numbers[0]]
    facts = block.facts._replace(id=None) if starts else block.facts
    ends = pairwise([0, *starts, len(numbers)])
    return [block.part(start, end)._replace(facts=facts) for start, end in ends]


def _first_of(comments: Mapping[str, str], keys: Sequence[str]) -> str | None:
    return next((comments[key] for key in keys if key in comments), None)


def _ends_with_an_intent(lines: Sequence[Line], layout: Layout) -> bool:
    last = lines[-1].filled
    return len(lines) > 1 and len(last) == 1 and last[0] not in layout.tags


def _with_last_row_as_intent(block: Block) -> Block:
    facts = block.facts._replace(intent=block.lines[-1].filled[0])
    return Block(block.lines[:-1], block.numbers[:-1], facts, block.comments, block.numbers[-1])


def _has_tag(row: Line, layout: Layout) -> bool:
    if cells := layout.cells(row):
        tag = cells[layout.tag]
        is_a_piece = tag in IGNORED_TAGS and cells[0].startswith("##")
        return tag in layout.tags or looks_like_tag(respelled(tag)) or is_a_piece
    is_hashtag, last = re.match(r"#\w", row.filled[0]), row.filled[-1]
    return bool(is_hashtag) and (last in layout.tags or last.startswith(("B-", "I-")))


def _is_remark(row: Line, after_words: bool) -> bool:
    """Tell a comment from a hashtag whose tag is missing or mistyped, which must be reported."""
    text = " ".join(row.filled)
    return text.count(" ") > 1 or (not after_words and bool(re.match(r"#+[-=]*(?: |$)", text)))
