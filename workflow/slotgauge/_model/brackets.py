"""Labels as a person reads and types them: `to [New York](city)`."""

import re
from collections.abc import Sequence

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, spans_of, tags_of


def printable(text: str) -> str:
    """A spreadsheet cannot hold control characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text)


def write_brackets(words: Sequence[str], tags: Sequence[str]) -> str:
    return printable(str(Utterance(tuple(words), spans_of(tags))))


def read_brackets(text: str, words: Sequence[str]) -> list[str] | None:
    """Return the tags, or None unless the text is just these words with brackets added."""
    spans, opened, rest = [], None, text.strip()
    for position, word in enumerate(map(printable, words)):
        match = re.match(rf"(\[ *)??{re.escape(word)}(?: *\]\((.+?)\))?(?: +|\Z)", rest)
        if not match or (match[1] and opened is not None):
            return None
        opened, rest = position if match[1] else opened, rest[match.end() :]
        if match[2]:
            if opened is None:
                return None
            spans.append(Span(opened, position + 1, match[2].strip()))
            opened = None
    return None if rest or opened is not None else tags_of(spans, len(words))
