"""An answer that lists its spans in lines, such as `Oslo (city)` or `city: Oslo`.

The lines become the JSON values that say the same, and are then read as those are.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.embedded import whole_value
from slotgauge._io.answers.wording import is_in, is_like_a_name, means_nothing
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._model.spans import OUTSIDE

_BULLET = re.compile(r"^\s*(?:[-*•+]|\d{1,3}[.)]|#+)\s+|\*\*|`")
_LEAD = re.compile(r"(?P<name>[\w ]{1,30}):\s*(?P<rest>.*)")
_SENTENCE_LEAD = re.compile(
    r"[\w ]{0,40}\b(?:entit(?:y|ies)|slots?) [\w ]{0,40}?\b(?:are|is)\b:? ?"
)
_IN_BRACKETS = re.compile(
    r"(?P<a>.*?\S)\s*[(\[](?P<b>[^()\[\]]+)[)\]](?:[.,;]|:\s.*|\s[-\u2013]\s.*)?"
)
_TUPLE = re.compile(r"[(\[](?P<a>.+),\s*(?P<b>[^,]+)[)\]],?")
_SEPARATORS = (": ", "\t", "\uff1a", "->", "→", "=>", "|", "=", " - ", " \u2013 ", " \u2014 ", ":")
_NEXT_ENTRY = re.compile(
    r"(?<=[)\]])(?:,? and|[,;])\s+|[,;|]\s*(?=[^\W\d][\w .-]{0,40}(?:: |=))|;\s+"
)
_NEXT_VALUE = re.compile(r",\s+|\s*[;、\uff0c|]\s*")
_MARK_BEFORE_WORDS = re.compile(r"\w[)\]] \w")
_NARROW_BRACKETS = str.maketrans("\uff08\uff09\u3010\u3011", "()[]")
_RULE_OF_A_TABLE = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+\s*:?-*:?")
_JUDGED = re.compile(r"(?P<words>[^|]+)\| *(?P<verdict>(?i:true|false)) *\|(?P<rest>.+)")
_MOST_WORDS_OF_A_VALUE = 12


def listed_in(answer: str, text: str | None) -> list[Any] | None:
    """Return None if no line is an entry."""
    lines = [line.strip() for line in answer.splitlines() if line.strip()]
    if tagged := _tagged_words(lines):
        return tagged
    if table := _table(lines):
        return table
    if judged := [match for line in lines if (match := _JUDGED.fullmatch(_BULLET.sub("", line)))]:
        return [pair for match in judged if (pair := _judged_pair(match))] or [{}]
    entries = list(_entries(lines, text))
    pairs = [pair for entry in entries if isinstance(entry, dict) for pair in entry.items()]
    return as_objects(pairs) or entries or None


def as_objects(pairs: Sequence[tuple[str, Any]]) -> list[dict[str, Any]]:
    """Read `Entity: Oslo`, `Type: city` as the fields of one span, and not as two slots."""
    keys = {key for key, _ in pairs if not names.names_a_remark(key)} - {"start", "end"}
    keys = {key for key in keys if not names.names_an_intent(key)}
    if len(keys) < 2 or not all(map(names.names_a_part_of_a_span, keys)):
        return []
    objects: list[dict[str, Any]] = [{}]
    for key, value in pairs:
        if key in objects[-1] or names.names_an_intent(key):
            objects.append({})
        objects[-1][key] = (
            int(value) if key in ("start", "end") and str(value).isdecimal() else value
        )
        if names.names_an_intent(key):
            objects.append({})
    return objects


def are_tags(tags: Sequence[str]) -> bool:
    """Tags that are bare names, such as `LOC`, are known by an `O` among them."""
    are_bare = OUTSIDE in tags and all(is_like_a_name(tag) and " " not in tag for tag in tags)
    return all(map(is_plainly_a_tag, tags)) or (are_bare and 3 * tags.count(OUTSIDE) >= len(tags))


def _tagged_words(lines: Sequence[str]) -> list[Any] | None:
    """Read a word and its tag on each line, `Oslo/B-city`, or tags alone."""
    tokens = [token.strip(",") for line in lines for token in line.split()]
    by_line = [line.rsplit(maxsplit=1) for line in lines if not line.endswith(":")]
    for pairs in ([token.rsplit("/", 1) for token in tokens], by_line):
        are_pairs = all(len(pair) == 2 for pair in pairs)
        has_words = not are_tags([pair[0].partition(" ")[0] for pair in pairs])
        if are_pairs and has_words and are_tags([tag for _, tag in pairs]):
            return [[word.removesuffix(" -").rstrip(":") or word, tag] for word, tag in pairs]
    return tokens if are_tags(tokens) else None


def _judged_pair(line: re.Match[str]) -> list[str] | None:
    """PromptNER ends its reason with the slot in brackets, and spaCy puts the slot before it."""
    if line["verdict"].lower() == "false":
        return None
    slot, has_a_reason, _ = line["rest"].partition("|")
    bracketed = None if has_a_reason else re.search(r"\(([^()]+)\)\.?$", slot)
    return [_bare(line["words"]), bracketed[1] if bracketed else slot.strip()]


def _table(lines: Sequence[str]) -> list[Any] | None:
    rule = next((n for n, line in enumerate(lines) if _RULE_OF_A_TABLE.fullmatch(line)), 0)
    if not rule or "|" not in lines[rule - 1]:
        return None
    header, _, *rows = (
        [_bare(_BULLET.sub("", cell)) for cell in line.strip("|").split("|")]
        for line in lines[rule - 1 :]
        if "|" in line
    )
    return [dict(zip(header, row, strict=False)) for row in rows] or [{}]


def _entries(lines: Sequence[str], text: str | None) -> Iterator[Any]:
    heading = None
    for given in lines:
        line = _BULLET.sub("", given).strip()
        line = line if is_in(line, text) else line.translate(_NARROW_BRACKETS)
        lead = _LEAD.fullmatch(line)
        if lead and names.names_a_wrapper(lead["name"]) and _is_a_list(lead["rest"], text):
            line, heading = lead["rest"], None
        elif sentence := _SENTENCE_LEAD.match(line):
            line = line if is_in(sentence[0], text) else line[sentence.end() :] or ":"
        is_a_title = given.startswith("#") or (
            given.strip("*").isidentifier() and not is_in(line, text)
        )
        if line.endswith(":") or is_a_title:
            name = line.removesuffix(":").strip()
            heading = name if is_like_a_name(name) and not names.names_a_wrapper(name) else None
        elif heading and (is_in(line, text) or (line != given and not _entry(line, text))):
            yield {heading: _bare(line)}
        elif not is_in(line, text):
            parts = [_entry(part, text) for part in _NEXT_ENTRY.split(line)]
            yield from filter(None, parts if all(parts) else [_entry(line, text)])


def _is_a_list(rest: str, text: str | None) -> bool:
    """`Entity: Oslo, Type: city` is not a list that follows the heading "Entity"."""
    return not rest or bool(_entry(_NEXT_ENTRY.split(rest)[0], text))


def _entry(line: str, text: str | None) -> Any:
    """Of the ways to cut a line in two, take one that has a side in the text."""
    cuts: list[tuple[str, str, bool]] = []
    if " <> " in line:  # NuNER's lines end with a description
        return line.split(" <> ")[:2]
    if match := _TUPLE.fullmatch(line) or _IN_BRACKETS.fullmatch(line):
        cuts.append((_bare(match["a"]), _bare(match["b"]), False))
    for separator in (one for one in _SEPARATORS if one in line):
        for before, _, after in (line.partition(separator), line.rpartition(separator)):
            cuts.append((_bare(before), _bare(after), True))
    before, _, after = line.rpartition(",")
    if after.isupper() or (is_in(before, text) and len(after.split()) == 1):
        cuts.append((_bare(before), _bare(after), False))
    cuts = [cut for cut in cuts if cut[0] and cut[1]]
    for a, b, is_keyed in cuts:
        if is_keyed and is_like_a_name(a) and (values := _values(b, text)) is not None:
            return {a: values}
        if (is_in(a, text) and is_like_a_name(b)) or (is_in(b, text) and is_like_a_name(a)):
            return {a: b} if is_keyed else [a, b]
    for a, b, is_keyed in cuts:
        if (is_like_a_name(a) and _could_be_a_value(b)) or (
            is_like_a_name(b) and _could_be_a_value(a)
        ):
            return {a: b} if is_keyed else [a, b]
    return None


def _values(words: str, text: str | None) -> Any:
    """Return the value, or the several values, if the text shows that these words are such."""
    if is_in(words, text) or means_nothing(words, text):
        return words
    with suppress(ValueError):
        if words.startswith(("[", "{")):
            return whole_value(words)
    parts = list(map(_bare, _NEXT_VALUE.split(words.strip("[]").removesuffix("."))))
    return parts if any(is_in(part, text) for part in parts) else None


def _could_be_a_value(words: str) -> bool:
    is_a_sentence = words.endswith((".", "!", "?")) and len(words.split()) > 3
    has_other_marks = bool(_MARK_BEFORE_WORDS.search(words))
    return not (is_a_sentence or has_other_marks) and len(words.split()) <= _MOST_WORDS_OF_A_VALUE


def _bare(words: str) -> str:
    words = words.strip()
    is_quoted = len(words) > 1 and words[0] in "\"'\u201c" and words[-1] in "\"'\u201d"
    return words[1:-1] if is_quoted and words[0] not in words[1:-1] else words
