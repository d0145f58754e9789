"""An answer that repeats the text with its spans marked in it."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._io.answers.aligning import Alignment
from slotgauge._io.answers.answer import Claim, Unreadable
from slotgauge._io.answers.logs import CUT_OFF
from slotgauge._io.answers.names import names_a_wrapper, names_an_intent, names_the_utterance
from slotgauge._io.answers.wording import is_in
from slotgauge._io.decoding.markup import NOTATIONS, Notation, markup_in, notation_of, unmarked
from slotgauge._model.spans import Span

_SLOT = r"(?P<slot>[^\W\d][\w. /&-]{0,80}?)"
_UP_TO_A_TAG = r"(?P<words>(?:[^<]|<(?![/\w][^<>]{0,200}>))++)"
_IN_BRACKETS = r"(?P<words>[^\[\]\n]++)"
_LAYOUT = r"p|b|i|em|strong|span|mark|div|br|html|body|pre|ul|li|h\d|!DOCTYPE"
_LAYOUT_TAG = re.compile(rf"</?(?:{_LAYOUT})(?: [^<>]*)?/?>")
_OPEN_AT_THE_END = re.compile(r"<(?!p>|br)[^\W\d][^<]*\Z")
_PARSE = re.compile(r"\[IN:(?P<intent>\S+)(?P<rest>.*)\]", re.DOTALL | re.IGNORECASE)
_LEAST_SHARE_REPEATED = 0.5
_LEAST_LIKENESS = 0.7
_SIGNS_OF_MARKS = "<[{(@#*|/_\u3010"


# A corpus's text could have these by chance. An answer is checked against its utterance.
_TAGS = (
    notation_of(
        '<span class="slot">words</span>',
        rf"<(?P<tag>\w+) (?:[^<>]{{0,200}}? )??(?:data-)?(?i:class|type|label|slot|entity|category"
        rf"|name)=(?P<quote>[\"']?)(?!entity[\"'] )(?:entity )?{_SLOT}"
        rf"(?P=quote)(?(quote)(?: [\w-]+=[^<>]*)?) ?>"
        rf"{_UP_TO_A_TAG}</(?P=tag)>",
    ),
    notation_of(
        "<slot>words</slot>",
        rf"<(?!(?:{_LAYOUT})>){_SLOT}(?: [\w-]+=[^<>]*)?>{_UP_TO_A_TAG}</(?i:(?P=slot))?>",
    ),
)
_OTHERS = (
    *(notation for notation in NOTATIONS if "</" not in notation.example),
    notation_of("[slot]words[/slot]", rf"\[{_SLOT}\]{_IN_BRACKETS}\[/(?P=slot)\]"),
    notation_of("[words] (slot)", rf"\[{_IN_BRACKETS}\] ?\({_SLOT}\)"),
    notation_of("[slot name: words]", rf"\[{_SLOT} ?[:|] ?{_IN_BRACKETS}\]"),
    notation_of("[words: slot name]", rf"\[(?P<words>[^\[\]\n]+?) ?[:|/] ?{_SLOT} ?\]"),
    notation_of("[words]_slot", rf"\[{_IN_BRACKETS}\][_/](?P<slot>\w+)"),
    notation_of("[words][slot]", rf"\[{_IN_BRACKETS}\]\[{_SLOT}\]"),
    notation_of("[slot words]", rf"\[(?:(?i:SL):)?(?P<slot>[^\W\d][\w.-]*) {_IN_BRACKETS}\]"),
)


class Marked(NamedTuple):
    """`repeated` is None if the answer only lists its marks, and does not repeat the text."""

    claims: tuple[Claim, ...]
    repeated: str | None
    intent: str | None = None


def marked_in(answer: str, text: str | None) -> Marked | None:
    """Read the answer in the notation that leaves it most like the text."""
    if "&lt;/" in answer and not next(markup_in(answer, _TAGS), None):
        answer = html.unescape(answer)
    intent = None
    if parse := _PARSE.fullmatch(answer):
        intent, answer = parse["intent"], parse["rest"].strip()
    readings = [
        _reading(_marked_lines(answer, notations, text), notations, text)
        for notations in (_TAGS, *([notation] for notation in _OTHERS))
        if next(markup_in(answer, notations), None)
    ]
    found = [reading for reading in readings if reading[1].claims or reading[1].intent]
    if not found:
        return Marked((), answer, intent) if intent else None
    _, best = max(found, key=lambda reading: reading[0])
    return best._replace(intent=intent or best.intent)


def repeats(answer: str, text: str | None) -> bool:
    """Whether an answer is the text with no mark, though perhaps a little altered.

    Signs that the text lacks may be marks in a notation that is not known here.
    """
    if text is None:
        return False
    answer = html.unescape(_LAYOUT_TAG.sub("", answer) if "<span " not in answer else answer)
    if any(answer.count(sign) > text.count(sign) for sign in _SIGNS_OF_MARKS):
        return False
    lines = {answer, answer.rpartition("\n")[2], answer.partition(": ")[2]}
    return any(Alignment(line, text).likeness >= _LEAST_LIKENESS for line in lines)


def _marked_lines(answer: str, notations: Sequence[Notation], text: str | None) -> str:
    """Other lines are prose, which may quote the text and would then draw the alignment away."""
    marks = [match.span() for one in notations for match in one.pattern.finditer(answer)]
    if text is None or "\n" in text.strip():
        return answer
    start = answer.rfind("\n", 0, min(start for start, _ in marks)) + 1
    end = answer.find("\n", max(end for _, end in marks))
    return answer[start : end if end >= 0 else None]


def _reading(answer: str, notations: Sequence[Notation], text: str | None) -> tuple[float, Marked]:
    copy, spans = unmarked(answer, notations)
    spans.sort(key=lambda span: (span.start, -span.end))
    intent = next((copy[s.start : s.end] for s in spans if names_an_intent(s.slot)), None)
    spans = [span for span in spans if span.start < span.end and not names_an_intent(span.slot)]
    spans = [span for span in spans if not _only_encloses(span, spans)]
    claims = [Claim(s.slot, html.unescape(copy[s.start : s.end]), value=s.value) for s in spans]
    if text is None:
        placed = [_placed(c, span[:2], copy) for c, span in zip(claims, spans, strict=True)]
        return 0, Marked(tuple(placed), copy, intent)
    alignment = Alignment(copy, text)
    if notations is _TAGS and _OPEN_AT_THE_END.search(copy) and alignment.share_of_text < 0.9:
        raise Unreadable(CUT_OFF)
    if alignment.likeness < 1 and _only_lists(copy, spans, text):
        is_plain = notations is _TAGS or not _outside(copy, spans).strip(" ,;\n-*")
        is_found = is_plain or any(is_in(str(claim.quote), text) for claim in claims)
        return alignment.likeness, Marked(tuple(claims) if is_found else (), None, intent)
    if alignment.likeness <= Alignment(answer, text).likeness and notations is not _TAGS:
        return 0, Marked((), None)  # the brackets are the utterance's own
    places = alignment.places([(span.start, span.end) for span in spans])
    placed = [_placed(claim, place, text) for claim, place in zip(claims, places, strict=True)]
    repeated = copy if _LAYOUT_TAG.search(text) else _LAYOUT_TAG.sub("", copy)
    return alignment.likeness, Marked(tuple(placed), repeated, intent)


def _only_encloses(span: Span, spans: Sequence[Span]) -> bool:
    """A tag such as `<entities>` stands around the marks, and is none itself."""
    is_a_frame = names_a_wrapper(span.slot) or names_the_utterance(span.slot)
    return is_a_frame and any(
        other.slot != span.slot and span.start <= other.start and other.end <= span.end
        for other in spans
    )


def _only_lists(copy: str, spans: Sequence[Span], text: str) -> bool:
    """With none of the text around its marks, an answer does not say where they are."""
    around = re.findall(r"\w+", _outside(copy, spans))
    found = sum(is_in(word, text) for word in around)
    if found and Alignment(copy, text).share_of_text >= _LEAST_SHARE_REPEATED:
        return False
    return found <= _LEAST_SHARE_REPEATED * len(around)


def _outside(copy: str, spans: Sequence[Span]) -> str:
    characters = list(copy)
    for span in spans:
        characters[span.start : span.end] = " " * (span.end - span.start)
    return "".join(characters)


def _placed(claim: Claim, place: tuple[int, int] | None, text: str) -> Claim:
    if place is None:
        return claim
    return claim._replace(quote=text[place[0] : place[1]], offsets=place, is_aligned=True)
