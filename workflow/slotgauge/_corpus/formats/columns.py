"""A word a line, and a blank line between utterances.

# intent = flight
to      O
Boston  B-city
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from slotgauge._corpus.cells import DELIMITERS, Row, rows_of
from slotgauge._corpus.formats.layout import Layout, find_layout
from slotgauge._corpus.model import Utterance
from slotgauge._corpus.schemes import Tagged, decode, looks_like_tag
from slotgauge._corpus.source import Source

_FIELD = re.compile(r"# ?(?P<key>[\w.-]+) ?[=:] (?P<value>.+)")
_DOCUMENT_START = "-DOCSTART-"
# Real corpora have one-word utterances, but never this many and nothing else.
_MOST_LONE_WORDS = 20


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[Utterance]:
    rows = rows_of(source, _delimiter(source))
    blocks = [list(block) for filled, block in groupby(rows, _is_content) if filled]
    if not blocks:
        return iter(())
    content = [row for block in blocks for row in block]
    layout = find_layout(source, [row for row in content if not _may_be_comment(row)] or content)
    parts = [_without_comments(block, layout) for block in blocks]
    parts = [(words, fields) for words, fields in parts if words]
    if all(len(words) > 1 and _is_intent(words[-1], layout) for words, _ in parts):
        parts = [(words[:-1], {**fields, "intent": words[-1].filled[0]}) for words, fields in parts]
    tagged = [_tagged(source, words, fields, layout) for words, fields in parts]
    _refuse_double_spacing(source, tagged)
    return decode(source, tagged)


def _delimiter(source: Source) -> str:
    content = (line.strip() for _, line in source.lines if line.strip(DELIMITERS + " "))
    lines = list(islice((line for line in content if not line.startswith("# ")), 1000))
    for delimiter in "\t ,;|":
        cut = [line.split(delimiter) for line in lines if delimiter in line]
        if delimiter == " ":  # `New York,B-city` and `to, O` have spaces too
            cut = [cells for cells in cut if not re.search(r"\w[,;|]", " ".join(cells[:-1])[-2:])]
        if 2 * len(cut) >= len(lines):
            return delimiter
    return "\t" if any("\t" in line for line in lines) else " "


def _is_content(row: Row) -> bool:
    return any(cell.strip() for cell in row.cells) and _DOCUMENT_START not in row.cells[:2]


def _may_be_comment(row: Row) -> bool:
    return row.cells[0].startswith("#")


def _is_intent(row: Row, layout: Layout) -> bool:
    return len(row.filled) == 1 and row.filled[0] not in layout.tags


def _without_comments(block: Sequence[Row], layout: Layout) -> tuple[list[Row], dict[str, str]]:
    words: list[Row] = []
    fields = {}
    for row in block:
        if not _may_be_comment(row):
            words.append(row)
        elif field := _FIELD.fullmatch(" ".join(row.filled)):
            if _has_tag(row, layout) and field["key"] not in ("text", "intent", "split"):
                words.append(row)
            fields[field["key"]] = field["value"]
        elif _has_tag(row, layout) or not _is_remark(row, after_words=bool(words)):
            words.append(row)
    return words, fields


def _has_tag(row: Row, layout: Layout) -> bool:
    if cells := layout.cells(row):
        return cells[layout.tag] in layout.tags or looks_like_tag(cells[layout.tag])
    is_hashtag, last = re.match(r"#\w", row.filled[0]), row.filled[-1]
    return bool(is_hashtag) and (last in layout.tags or last.startswith(("B-", "I-")))


def _is_remark(row: Row, after_words: bool) -> bool:
    """Tell a comment from a hashtag whose tag is missing or mistyped, which must be reported."""
    text = " ".join(row.filled)
    return text.count(" ") > 1 or (not after_words and bool(re.match(r"#+[-=]*(?: |$)", text)))


def _tagged(source: Source, rows: Sequence[Row], fields: dict[str, str], layout: Layout) -> Tagged:
    words, tags = zip(*(_word_and_tag(source, row, layout) for row in rows), strict=True)
    return Tagged(words, tags, [r.line for r in rows], fields.get("intent"), fields.get("split"))


def _word_and_tag(source: Source, row: Row, layout: Layout) -> tuple[str, str]:
    if cells := layout.cells(row):
        return cells[layout.word], cells[layout.tag]
    cells = row.filled
    if len(layout.used) == 2 and len(cells) > 2:
        tag = cells.pop(-layout.tag)
        if looks_like_tag(tag) and not layout.tags & set(cells):
            source.repair(row.line, "word with a space in it", " ".join(cells))
            return " ".join(cells), tag
    raise source.error(
        row.line,
        f"expected {len(layout.used)} columns but found {len(row.filled)}: "
        f"{' '.join(row.filled)!r:.60}. Give each word its tag; remove the line if it is a title.",
    )


def _refuse_double_spacing(source: Source, tagged: Sequence[Tagged]) -> None:
    if all(len(row.words) == 1 for row in tagged) and (
        len(tagged) > _MOST_LONE_WORDS
        or len({row.tags[0][:2] for row in tagged} & {"B-", "I-"}) > 1
    ):
        raise source.error(
            tagged[0].lines[0] + 1,
            "a blank line follows every word, so each would be an utterance. "
            "Keep blank lines only between utterances.",
        )
