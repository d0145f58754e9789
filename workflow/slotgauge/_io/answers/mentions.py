"""Walking through one answer, to collect all that may be a span or an intent.

Which part of a mention is its slot, and which its words, is left for `roles` to settle.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Claim, Unreadable
from slotgauge._io.answers.inline import Marked, marked_in
from slotgauge._io.answers.logs import Call, reply_in
from slotgauge._io.answers.objects import Mention, Shape, is_a_pair, of_object, offsets_in, words_of
from slotgauge._io.answers.strings import Prose, contents_of
from slotgauge._io.answers.wording import is_all_of, is_in
from slotgauge._io.decoding.markup import may_have_markup
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.limits import MAX_NESTING

Path = tuple[str, ...]


@dataclass
class Findings:
    """All that one answer holds."""

    text: str | None
    keys: Mapping[str, str]
    mentions: list[Mention] = field(default_factory=list)
    marked: list[Claim] = field(default_factory=list)
    repeated: str | None = None
    intents: list[str] = field(default_factory=list)
    ranking: dict[str, float] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    prose: Prose | None = None
    has_structure: bool = False
    failure: str | None = None

    def add(self, value: Any, path: Path = (), is_listed: bool = False) -> None:
        """`path` has the keys that the value stands under."""
        if len(path) > MAX_NESTING:
            raise Unreadable("it is nested too deeply")
        if isinstance(value, Prose):
            self.prose = value
        elif isinstance(value, Marked):
            self.marked += value.claims
            self.repeated, self.has_structure = value.repeated, True
            self.intents += filter(None, [value.intent])
        elif not is_listed and _is_bare(path) and (reply := reply_in(value)):
            if reply.failure:
                raise Unreadable(reply.failure)
            self.calls += reply.calls
            if not reply.calls:
                self.add(reply.text, path)
        elif isinstance(value, list | tuple):
            self.has_structure = True
            self._add_list(value, path)
        elif isinstance(value, Mapping):
            self.has_structure |= not value
            self._add_object(value, path, is_listed)
        else:
            self._add_scalar(value, path)

    def add_arguments(self, arguments: Any, is_an_intent: bool) -> None:
        """The arguments of a call that is an intent are slots, whatever their names."""
        while isinstance(arguments, str):
            arguments = contents_of(arguments or "{}", None)
        if isinstance(arguments, Prose) and not arguments.means_nothing:
            raise Unreadable("the arguments of its call are not JSON")
        first, self.has_structure = len(self.mentions), True
        if is_an_intent and isinstance(arguments, Mapping):
            for key, value in arguments.items():
                self._add_argument(value, (key,))
        else:
            self.add(arguments)
        for number in range(first, len(self.mentions)) if is_an_intent else ():
            self.mentions[number] = self.mentions[number]._replace(is_an_argument=True)

    def _add_argument(self, value: Any, path: Path) -> None:
        if isinstance(value, list) and not any(isinstance(one, list | Mapping) for one in value):
            for item in value:
                self._add_entry(item, path)
        elif isinstance(value, list | Mapping):
            self.add(value, path)
        else:
            self._add_entry(value, path)

    def _add_scalar(self, value: Any, path: Path) -> None:
        if not isinstance(value, str):
            if not path and words_of(value):
                self.prose = Prose(words_of(value))
            elif not path:
                raise Unreadable("there is no answer")
            else:
                self._add_entry(value, path)
        elif not path or self._is_an_answer(value, path[-1]):
            self.add(contents_of(value, self.text), path)
        elif may_have_markup(value) and self._has_marks(value):
            self.add(marked_in(value, self.text))
        elif not (names.names_the_utterance(path[-1]) and is_all_of(value, self.text)):
            self._add_entry(value, path)

    def _is_an_answer(self, value: str, key: str) -> bool:
        if is_in(value, self.text):
            return False
        return names.names_a_wrapper(key) or value.startswith(('["', "['", "[{", '{"', "{'", "[]"))

    def _has_marks(self, value: str) -> bool:
        marked = marked_in(value, self.text)
        return marked is not None and marked.repeated is not None

    def _add_entry(self, value: Any, path: Path) -> None:
        self.has_structure = True
        fields = {"key": path[-1], "value": words_of(value)}
        self.mentions.append(Mention(Shape.ENTRY, fields, path[:-1]))

    def _add_list(self, items: Sequence[Any], path: Path) -> None:
        if items and all(isinstance(item, str) for item in items):
            self._add_strings(items, path)
        elif self._are_two_columns(items):
            self._add_list(list(zip(*items, strict=True)), path)
        elif _is_bare(path) and _is_a_tuple(items):
            self._add_tuple(items, path)
        else:
            for item in items:
                if isinstance(item, list | tuple) and self._is_one_mention(item, path):
                    self._add_tuple(item, path)
                elif item is not None:
                    self.add(item, path, is_listed=True)

    def _add_strings(self, items: Sequence[str], path: Path) -> None:
        if all(map(is_plainly_a_tag, items)) and (_is_bare(path) or names.names_a_slot(path[-1])):
            self._add_tags(items)
        elif path and names.names_the_utterance(path[-1]) and is_all_of(" ".join(items), self.text):
            return
        elif not _is_bare(path):
            for item in items:
                self._add_entry(item, path)
        else:
            contents = [contents_of(item, self.text) for item in items]
            if not path and any(
                isinstance(one, Prose) and not one.means_nothing for one in contents
            ):
                raise Unreadable("it lists words with no slots")
            for item, one in zip(items, contents, strict=True):
                if isinstance(one, Prose | Marked) and path and not marked_in(item, self.text):
                    self._add_entry(item, path)
                else:
                    self.add(one, path)

    def _add_tags(self, tags: Sequence[str]) -> None:
        text = self.text or ""
        cuts = [words for words in (text.split(), tokenise(text)) if len(words) == len(tags)]
        if not cuts:
            raise Unreadable(f"it has {len(tags)} tags for {len(text.split())} words")
        for word, tag in zip(cuts[0], tags, strict=True):
            self.mentions.append(Mention(Shape.OBJECT, {"token": word, "tag": tag}, is_listed=True))

    def _are_two_columns(self, items: Sequence[Any]) -> bool:
        """`[["Lyon", "Porto"], ["city", "city"]]` is not two pairs."""
        if len(items) != 2 or not all(isinstance(item, list) and len(item) > 1 for item in items):
            return False
        if len(items[0]) != len(items[1]) or {type(one) for item in items for one in item} != {str}:
            return False
        found = sorted(sum(is_in(one, self.text) for one in item) for item in items)
        return found == [0, len(items[0])]

    def _is_one_mention(self, item: Sequence[Any], path: Path) -> bool:
        if isinstance(item, Marked | Prose):
            return False
        are_words = all(isinstance(one, str) for one in item) and len(item) > 1
        if are_words and all(map(is_plainly_a_tag, item)):
            return False
        return are_words or _is_a_tuple(item) or (is_a_pair(item) and not _is_bare(path))

    def _add_tuple(self, item: Sequence[Any], path: Path) -> None:
        parts = [part for one in item for part in (one if is_a_pair(one) else [one])]
        words = [part or "" for part in parts if isinstance(part, str | None)]
        numbers = [part for part in parts if type(part) is int]
        score = next((part for part in parts if isinstance(part, float)), None)
        offsets = (numbers[0], numbers[1]) if len(numbers) > 1 else None
        if len(words) == len(numbers) == 1:
            words = [words_of(part) for part in parts if not isinstance(part, float)]
        fields = {str(position): one for position, one in enumerate(words)}
        self.mentions.append(Mention(Shape.TUPLE, fields, path, offsets, score, is_listed=True))

    def _add_object(self, given: Mapping[str, Any], path: Path, is_listed: bool) -> None:
        if _is_bare(path) and (call := _call_in(given)):
            self.calls.append(call)
            return
        if self._is_a_ranking(given, path):
            self.ranking |= given
            return
        rest = {key: value for key, value in given.items() if not self._took_intent(key, value)}
        columns = {} if offsets_in(given, self.keys) else _columns_in(rest, self.text)
        may_be_a_span = len(rest) == len(given) and not columns
        if may_be_a_span and (mentions := of_object(given, path, is_listed, self.text, self.keys)):
            self.has_structure = True
            self.mentions += mentions
            return
        if self._is_an_error(rest):
            raise Unreadable(f"it reports an error ({rest['error']!s:.60})")
        for row in zip(*columns.values(), strict=True):
            self._add_object(dict(zip(columns, row, strict=True)), path, is_listed=True)
        for key, value in rest.items():
            is_a_remark = names.names_a_remark(key) and isinstance(value, Mapping)
            if key not in columns and not is_a_remark and key != "text_tokens":
                self.add(value, (*path, key))

    def _is_an_error(self, given: Mapping[str, Any]) -> bool:
        error = given.get("error")
        has_spans = any(value for key, value in given.items() if names.names_a_wrapper(key))
        return bool(error) and not has_spans and not is_in(words_of(error), self.text)

    def _is_a_ranking(self, given: Mapping[str, Any], path: Path) -> bool:
        kinds = set(map(type, given.values()))
        if float not in kinds or not kinds <= {int, float} or any(map(names.names_a_remark, given)):
            return False
        if path and not (names.names_a_ranking(path[-1]) or path[-1].startswith(("pred", "out"))):
            return False
        numbers = given.values()
        is_said = any(is_in(words_of(number), self.text) for number in numbers)
        are_fractions = all(-math.inf < number <= 1 for number in numbers)
        return are_fractions and (not is_said or (len(given) > 1 and abs(sum(numbers) - 1) < 0.02))

    def _took_intent(self, key: str, value: Any) -> bool:
        is_an_intent = names.names_an_intent(key)
        if (is_an_intent or names.names_a_ranking(key)) and (ranking := _ranking_in(value)):
            self.ranking |= ranking
            return True
        if not is_an_intent:
            return False
        self.has_structure = True
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, Mapping):
                name = next((k for k in ("name", "intent", "label", "displayName") if k in one), "")
                self.add({k: one[k] for k in one if names.names_a_wrapper(k)})
                one = one.get(name)
            self.intents += filter(None, [words_of(one)])
        return True


def _is_bare(path: Path) -> bool:
    """Whether the last key, if there is one, could not be a slot."""
    return not path or names.names_a_wrapper(path[-1])


def _is_a_tuple(items: Sequence[Any]) -> bool:
    """Words with offsets or a score, such as `[3, 7, "city"]`."""
    kinds = {type(item) for item in items if not is_a_pair(item)}
    is_mixed = len(kinds) > 1 or any(map(is_a_pair, items))
    return len(items) <= 6 and str in kinds and is_mixed and kinds <= {str, int, float, type(None)}


def _call_in(given: Mapping[str, Any]) -> Call | None:
    for key in ("function", "function_call", "functionCall"):
        if isinstance(given.get(key), Mapping) and (call := _call_in(given[key])):
            return call
    tools = [given[key] for key in given if names.names_a_tool(key) and isinstance(given[key], str)]
    for key, value in given.items() if tools else ():
        is_encoded = isinstance(value, str) and value.lstrip().startswith("{")
        if names.names_arguments(key) and (isinstance(value, Mapping | None) or is_encoded):
            return Call(tools[0], value or {})
    return None


def _ranking_in(value: Any) -> dict[str, float]:
    """Read `{"book": 0.8}` or `[{"name": "book", "confidence": 0.8}]`. Anything else is empty."""
    if isinstance(value, Mapping):
        return dict(value) if {*map(type, value.values())} <= {int, float} else {}
    ranking = {}
    for item in value if isinstance(value, list) else ():
        parts = list(item.values()) if isinstance(item, Mapping) else item
        match parts:
            case [str(name), float(score)] | [float(score), str(name)]:
                ranking[name] = score
            case _:
                return {}
    return ranking


def _columns_in(given: Mapping[str, Any], text: str | None) -> dict[str, Sequence[Any]]:
    """Return the lists that run in parallel, such as `words` and `labels`."""
    lists = {
        key: value
        for key, value in given.items()
        if isinstance(value, list) and not any(isinstance(item, Mapping) for item in value)
    }
    named = [key for key in lists if names.names_a_slot(key) and lists[key]]
    lengths = {len(value) for value in lists.values()}
    if len(lists) < 2 or lengths == {0}:
        return {}
    if not named:
        # The texts of the whole file will show whether these are two slots after all.
        found = sorted(any(is_in(words_of(one), text) for one in items) for items in lists.values())
        return dict(lists) if len(lengths) == 1 and found == [False, True] else {}
    length = len(lists[named[0]])
    others = [key for key in lists if key not in named and names.names_a_part_of_a_span(key)]
    if any(len(lists[key]) != length for key in others):
        raise Unreadable(f"its lists {others[0]!r} and {named[0]!r} differ in length")
    columns = {key: value for key, value in lists.items() if len(value) == length}
    return dict(columns) if len(columns) > 1 and (others or len(lengths) == 1) else {}
