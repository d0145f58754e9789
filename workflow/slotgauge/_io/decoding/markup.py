"""Spans that are marked within their text, in the notations that people and tools write."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from slotgauge._io.limits import MAX_NESTING
from slotgauge._model.spans import Span

_SLOT = r"(?P<slot>[^\W\d][\w.-]{0,80})"
_LAST_SLOT = r"(?P<slot>[A-Za-z](?:[.-]?[A-Za-z0-9_]){0,80})"  # no bracket closes it
_SPACED_SLOT = r"(?P<slot>[^\W\d][\w. -]{0,80})"
_IN_BRACKETS, _IN_BRACES = r"(?P<words>[^\[\]\n]+)", r"(?P<words>[^{}\"\n]+)"
_NO_CODE = r"(?<![A-Za-z0-9_])"  # as in `table[key](x)`
_NO_LINK = r"(?![\w.-]+\.(?:com|org|net|io|html?|md|pdf|png|jpg)\)|(?:https?|mailto|tel|ftp):)"
_NO_PARSE = r"(?!(?i:IN|SL):)"  # TOP's brackets name the slot after the colon
_HTML_OR_SLOT = "code|font|table|head|body|script|style"
_NO_HTML = (
    rf"(?!(?i:{_HTML_OR_SLOT}|[abipqsu]|em|strong|span|div|li|[uo]l|h\d|pre|su[bp]|t[dhr]|html"
    r"|blockquote|del|ins|mark|small|tt|speak)>)"
)
_NO_CONTROL = r"(?!(?i:a|button|input|select|textarea|script|style|[uo]l) )"
_ATTRIBUTES = r"""(?: [\w-]+=["'][^"'<>]*["']){0,8}"""


class Notation(NamedTuple):
    """Ordinary text may also look like a notation that `is_common_in_prose`."""

    example: str
    pattern: re.Pattern[str]
    is_common_in_prose: bool = False

    def is_shown_by(self, text: str) -> bool:
        """A title may open with two tags, as in `[Bug][Android] It crashes`."""
        return bool(self.pattern.search(text, 1 if self is _TWO_BRACKETS else 0))


def notation_of(example: str, pattern: str, is_common_in_prose: bool = False) -> Notation:
    return Notation(example, re.compile(pattern), is_common_in_prose)


ELEMENT = notation_of("<slot>words</slot>", rf"<{_NO_HTML}{_SLOT}>(?P<words>[^<>]+)</(?P=slot)>")
# These names are HTML's too, so they are slots only in a file that has other elements.
ELEMENT_LIKE_HTML = notation_of(
    ELEMENT.example, rf"<(?P<slot>(?i:{_HTML_OR_SLOT}))>(?P<words>[^<>]+)</(?P=slot)>"
)
_TWO_BRACKETS = notation_of(
    "[words][slot]", rf"(?<![\]A-Za-z0-9_])\[{_IN_BRACKETS}\]\[{_SLOT}\]", True
)
NOTATIONS = (
    notation_of(
        "[words](slot)",
        rf"{_NO_CODE}\[{_IN_BRACKETS}\]\({_NO_LINK}{_SPACED_SLOT}(?::(?P<value>[^()\n]+))?\)",
    ),
    notation_of('[words]{"entity": "slot"}', rf'\[{_IN_BRACKETS}\](?P<json>\{{ *"[^{{}}]*\}})'),
    notation_of("(words)[slot]", rf"{_NO_CODE}\((?P<words>[^()\n]+)\)\[{_SLOT}\]"),
    notation_of("[words]<slot>", rf"{_NO_CODE}\[{_IN_BRACKETS}\]<{_NO_HTML}{_SLOT}>"),
    notation_of("[words]{slot}", rf"{_NO_CODE}\[{_IN_BRACKETS}\]\{{{_SLOT}\}}"),
    notation_of("{words}(slot)", rf"{_NO_CODE}\{{{_IN_BRACES}\}}[(\[]{_SLOT}[)\]]"),
    notation_of("@slot{words}", rf"{_NO_CODE}@{_SLOT}\{{{_IN_BRACES}\}}"),
    notation_of("[slot : words]", rf"\[{_SPACED_SLOT} : {_IN_BRACKETS}\]"),
    ELEMENT,
    notation_of("<e:slot>words</e>", rf"<(?P<tag>\w+)[:=]{_SLOT}>(?P<words>[^<>]+)</(?P=tag)>"),
    notation_of(
        '<entity type="slot">words</entity>',
        rf"<{_NO_CONTROL}(?P<tag>\w+){_ATTRIBUTES}? (?i:(?:data-)?(?:type|label|name|slot|entity))="
        rf"[\"']{_SPACED_SLOT}[\"']{_ATTRIBUTES} ?>(?P<words>[^<>]+)</(?P=tag)>",
    ),
    notation_of("<START:slot> words <END>", rf"<START:{_SLOT}>(?P<words>[^<>]+)<END>"),
    notation_of("[slot: words]", rf"\[{_NO_PARSE}{_SLOT}[:=](?!//){_IN_BRACKETS}\]", True),
    notation_of("{slot: words}", rf"\{{@?{_SLOT} ?[:=]{_IN_BRACES}\}}", True),
    notation_of("{words|slot}", rf"\{{(?P<words>[^{{}}|\n]+)\| ?{_SLOT}\}}", True),
    notation_of("[[words|slot]]", rf"\[\[(?P<words>[^\[\]|\n]+)\| ?{_SLOT} ?\]\]", True),
    notation_of("[words|slot]", rf"\[(?P<words>[^\[\]|\n]+)\| ?{_SLOT} ?\]", True),
    _TWO_BRACKETS,
    notation_of("[words]_slot", rf"{_NO_CODE}\[{_IN_BRACKETS}\][_@/]{_LAST_SLOT}", True),
    notation_of(
        "[words]SLOT", rf"{_NO_CODE}\[{_IN_BRACKETS}\](?P<slot>[A-Z][A-Z_]{{2,40}})\b", True
    ),
    notation_of("[SLOT words]", rf"\[(?P<slot>[A-Z][A-Z_]{{2,40}}) {_IN_BRACKETS}\]", True),
    notation_of(
        '<span class="slot">words</span>',
        rf"<(?P<tag>span|mark) class=[\"']{_SLOT}[\"']>(?P<words>[^<>]+)</(?P=tag)>",
        True,
    ),
)
_PLAIN = [notation for notation in NOTATIONS if not notation.is_common_in_prose]
_TAGGED_WORD = re.compile(r"(?<!\S)[^\s/]+[/|:]B-[^\W\d][\w.-]*(?!\S)")
# These are never read as spans: a transcript's `[background noise]` looks the same.
_DOUBTFUL = re.compile(
    rf"\[{_NO_PARSE}[^\W\d][\w.-]{{0,80}} [^\[\]\n]+\]|\[[^\[\]\n]+\][A-Za-z][\w.-]+"
    r"|(?<!\S)@[^\W\d][\w.-]{0,80}[:=]\S+"
)
_LEAST_SHARE_IF_DOUBTFUL = 0.2


def may_have_markup(text: str) -> bool:
    return "]" in text or ">" in text or "}" in text


def labels_left_in(text: str) -> list[str]:
    """Return what is plainly a label in a text that is read as words: markup, or `Oslo/B-city`."""
    found = [match[0] for match in markup_in(text, _PLAIN)] if may_have_markup(text) else []
    return found + (_TAGGED_WORD.findall(text)[:1] if "B-" in text else [])


def doubtful_markup(texts: Sequence[str]) -> dict[int, str]:
    """Return the likes of `[city Oslo]` by the number of their text, if many texts have them."""
    matches = (_DOUBTFUL.search(text) if "]" in text or "@" in text else None for text in texts)
    found = {number: match[0] for number, match in enumerate(matches) if match}
    return found if len(found) > _LEAST_SHARE_IF_DOUBTFUL * len(texts) else {}


def markup_in(text: str, notations: Sequence[Notation]) -> Iterator[re.Match[str]]:
    """Yield the first match of each notation."""
    found = (notation.pattern.search(text) for notation in notations)
    return filter(None, found if may_have_markup(text) else ())


def unmarked(text: str, notations: Sequence[Notation]) -> tuple[str, list[Span]]:
    """Return the text without its markup, and the spans. The innermost are taken out first."""
    origins, spans = list(range(len(text) + 1)), list[Span]()  # counted in the text as given
    for _ in range(MAX_NESTING):
        if not (first := next(markup_in(text, notations), None)):
            break
        kept, position = [], 0
        for match in first.re.finditer(text):
            start = match.end("words") - len(match["words"].lstrip())
            end = max(start, match.start("words") + len(match["words"].rstrip()))
            slot, value = _label_of(match)
            spans.append(Span(origins[start], origins[end], slot, value=value))
            kept += [slice(position, match.start()), slice(start, end)]
            position = match.end()
        kept.append(slice(position, None))
        text = "".join(text[part] for part in kept)
        origins = [origin for part in kept for origin in origins[part]]
    return text, [
        span.mapped(lambda start, end: (bisect_left(origins, start), bisect_left(origins, end)))
        for span in reversed(spans)
    ]


def _label_of(match: re.Match[str]) -> tuple[str, str | None]:
    """Return the slot, which is empty if the markup names none, and any canonical value."""
    parts = match.groupdict()
    if "json" not in parts:
        return parts["slot"].strip(), parts.get("value")
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        entity = json.loads(parts["json"])
        slot = ".".join(filter(None, [entity.get("role"), entity["entity"]]))
        return slot, str(entity["value"]) if "value" in entity else None
    return "", None
