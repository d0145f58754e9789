"""Walking through one answer, to collect all that may be a span or an intent.

Which part of a mention is its slot, and which its words, is left for `roles` to settle.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Claim, Unreadable
from slotgauge._io.answers.columns import are_two_columns, columns_in
from slotgauge._io.answers.inline import Marked, marked_in, repeats
from slotgauge._io.answers.intents import (
    call_by_key,
    call_in,
    is_a_ranking,
    possible_call,
    ranking_in,
)
from slotgauge._io.answers.lines import are_tags
from slotgauge._io.answers.logs import Call, reply_in
from slotgauge._io.answers.objects import Mention, Shape, is_a_pair, of_object, offsets_in, words_of
from slotgauge._io.answers.strings import Prose, contents_of
from slotgauge._io.answers.wording import is_all_of, is_in, is_like_a_name
from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.decoding.text import tokenise
from slotgauge._io.limits import MAX_NESTING

_SIGN_OF_MARKUP = re.compile(r"[\]}>]|&gt;")

Path = tuple[str, ...]


@dataclass
class Findings:
    """All that one answer holds."""

    text: str | None
    keys: Mapping[str, str]
    has_tools_as_keys: bool = False
    possible_calls: list[Call] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    marked: list[Claim] = field(default_factory=list)
    repeated: str | None = None
    intents: list[str] = field(default_factory=list)
    ranking: dict[str, float] = field(default_factory=dict)
    confidences: list[Any] = field(default_factory=list)  # those that stand beside an intent
    calls: list[Call] = field(default_factory=list)
    prose: Prose | None = None
    has_structure: bool = False
    failure: str | None = None

    @contextmanager
    def may_fail(self) -> Iterator[None]:
        """Turn what cannot be read into this answer's failure, and go on to the next."""
        try:
            yield
        except (Unreadable, RecursionError) as error:
            is_too_deep = isinstance(error, RecursionError)
            self.failure = "it is nested too deeply" if is_too_deep else str(error)
            self.mentions, self.calls = [], []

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
        elif isinstance(value, Mapping) and not path and _only_wraps(value):
            [inner] = value.values()
            self.add(inner)
        elif isinstance(value, Mapping):
            self.has_structure |= not value
            self._add_object(value, path, is_listed)
        else:
            self._add_scalar(value, path)

    def add_arguments(self, arguments: Any, is_an_intent: bool) -> None:
        """The arguments of a call that is an intent are slots, whatever their names."""
        while isinstance(arguments, str):
            arguments = contents_of(arguments or "{}", None)
        if isinstance(arguments, Prose) and not arguments.has_no_span:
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
            contents = contents_of(value, self.text)
            is_prose = isinstance(contents, Prose) and not contents.has_no_span
            if is_prose and path and names.names_an_answer(path[-1]):
                # It is an entry if the file's other answers have a slot of this name.
                self.mentions.append(_entry(value, path))
            self.add(contents, path)
        elif self._has_marks(value):
            self.add(marked_in(value, self.text))
        elif not self._is_the_utterance(value, path[-1]):
            self._add_entry(value, path)

    def _is_an_answer(self, value: str, key: str) -> bool:
        if is_in(value, self.text):
            return False
        return names.names_a_wrapper(key) or value.startswith(('["', "['", "[{", '{"', "{'", "[]"))

    def _has_marks(self, value: str) -> bool:
        marked = marked_in(value, self.text) if _SIGN_OF_MARKUP.search(value) else None
        return marked is not None and marked.repeated is not None

    def _add_entry(self, value: Any, path: Path) -> None:
        self.has_structure = True
        self.mentions.append(_entry(value, path))

    def _add_list(self, items: Sequence[Any], path: Path) -> None:
        if items and all(isinstance(item, str) for item in items):
            self._add_strings(items, path)
        elif items and _is_bare(path) and all(type(item) is int for item in items):
            raise Unreadable("it is a list of numbers")
        elif are_two_columns(items, self.text):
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
        if (_is_bare(path) or names.names_a_slot(path[-1])) and are_tags(items):
            self._add_tags(items)
        elif _is_bare(path):
            for item in items:
                self._add_line(item, path)
        elif not self._is_the_utterance(" ".join(items), path[-1]):
            for item in items:
                self._add_entry(item, path)

    def _add_line(self, line: str, path: Path) -> None:
        """Read a string of a list, such as `Oslo (city)`."""
        contents = Prose(line) if path and is_in(line, self.text) else contents_of(line, self.text)
        if not isinstance(contents, Prose) or contents.is_the_text or contents.has_no_span:
            self.add(contents, path)
        elif path and not names.names_the_spans(path[-1]):
            self._add_entry(line, path)
        else:
            raise Unreadable("it lists words with no slots")

    def _is_the_utterance(self, words: str, key: str) -> bool:
        is_a_part = is_in(words, self.text) and not is_all_of(words, self.text)
        return names.names_the_utterance(key) and not is_a_part and repeats(words, self.text)

    def _add_tags(self, tags: Sequence[str]) -> None:
        text = self.text or ""
        cuts = [words for words in (text.split(), tokenise(text)) if len(words) == len(tags)]
        if not cuts:
            raise Unreadable(f"it has {len(tags)} tags for {len(text.split())} words")
        for word, tag in zip(cuts[0], tags, strict=True):
            self.mentions.append(Mention(Shape.OBJECT, {"token": word, "tag": tag}, is_listed=True))

    def _is_one_mention(self, item: Sequence[Any], path: Path) -> bool:
        if isinstance(item, Marked | Prose):
            return False
        are_words = all(isinstance(one, str) for one in item) and len(item) > 1
        if are_words and all(map(is_plainly_a_tag, item)):
            return False
        return are_words or _is_a_tuple(item) or (is_a_pair(item) and not _is_bare(path))

    def _add_tuple(self, item: Sequence[Any], path: Path) -> None:
        parts = [part for one in item for part in (one if is_a_pair(one) else [one])]
        words = ["null" if part is None else part for part in parts if isinstance(part, str | None)]
        numbers = [part for part in parts if type(part) is int]
        score = next((part for part in parts if isinstance(part, float)), None)
        offsets = (numbers[0], numbers[1]) if len(numbers) > 1 else None
        if len(words) == len(numbers) == 1:
            words = [words_of(part) for part in parts if not isinstance(part, float)]
        fields = {str(position): one for position, one in enumerate(words)}
        self.mentions.append(Mention(Shape.TUPLE, fields, path, offsets, score, is_listed=True))

    def _add_object(self, given: Mapping[str, Any], path: Path, is_listed: bool) -> None:
        if _is_bare(path) and (call := call_in(given) or (is_listed and call_by_key(given))):
            self.calls.append(call)
            return
        may_list_calls = is_listed and all(map(names.names_an_answer, path))
        if may_list_calls and (call := possible_call(given)):
            if self.has_tools_as_keys:
                self.calls.append(call)
                return
            self.possible_calls.append(call)
        if (not path or names.names_an_answer(path[-1])) and is_a_ranking(given, self.text):
            self.ranking |= given
            return
        if self._maps_words_to_slots(given, path):
            for key, value in given.items():
                self._add_entry(value, (*path, key))
            return
        if is_listed and (verdicts := list(filter(names.names_a_verdict, given))):
            self.has_structure = True
            if str(given[verdicts[0]]).lower() in ("false", "no", "0"):
                return
            given = {key: value for key, value in given.items() if key not in verdicts}
        if _is_bare(path) and not is_listed:
            given = self._without_the_text(given)
        rest = {key: value for key, value in given.items() if not self._took_intent(key, value)}
        if len(rest) < len(given):
            self._add_confidences(rest)
        columns = {} if offsets_in(given, self.keys) else columns_in(rest, self.text)
        may_be_a_span = len(rest) == len(given) and not columns
        if may_be_a_span and (mentions := of_object(given, path, is_listed, self.text, self.keys)):
            self.has_structure = True
            self.mentions += mentions
            return
        if self._is_an_error(rest):
            raise Unreadable(f"it reports an error ({rest['error']!s:.60})")
        for row in zip(*columns.values(), strict=True):
            self._add_object(dict(zip(columns, row, strict=True)), path, is_listed=True)
        # Beside the key that holds the spans, others such as `sentiment` are no slots.
        holders = [key for key, value in rest.items() if self._holds_the_spans(key, value)]
        for key in (key for key in holders or rest if key not in columns):
            if not self._is_a_remark(key, rest[key]):
                self.add(rest[key], (*path, key))

    def _maps_words_to_slots(self, given: Mapping[str, Any], path: Path) -> bool:
        """The words of a text, such as "data" or "error", may be spelt like a usual key."""
        return (
            (len(given) > 1 or bool(path and given))
            and all(
                isinstance(slot, str)
                and is_in(words, self.text)
                and not is_in(slot, self.text)
                and is_like_a_name(slot)
                and not names.names_an_intent(words)
                for words, slot in given.items()
            )
            and not any(map(names.names_a_slot, given))
        )

    def _without_the_text(self, given: Mapping[str, Any]) -> Mapping[str, Any]:
        """A map of slots may echo its text, which would make it look like one span."""
        rest = {
            key: value
            for key, value in given.items()
            if not (isinstance(value, str) and self._is_the_utterance(value, key))
        }
        if len(rest) == len(given) or any(map(names.names_a_part_of_a_span, rest)):
            return given
        self.has_structure |= not rest
        return given if offsets_in(given, self.keys) else rest

    def _is_a_remark(self, key: str, value: Any) -> bool:
        """A key such as `source` is a slot if it lists words of the text, as objects."""
        if not (names.names_a_remark(key) and _has_structure(value)):
            return False
        items = as_items(value)
        return not names.may_name_a_slot_too(key) or not any(
            (names.names_a_quote(inner) or inner == "value") and is_in(words_of(words), self.text)
            for item in items
            if isinstance(item, Mapping)
            for inner, words in item.items()
        )

    def _is_an_error(self, given: Mapping[str, Any]) -> bool:
        error = given.get("error")
        has_spans = any(value for key, value in given.items() if names.names_a_wrapper(key))
        return bool(error) and not has_spans and not is_in(words_of(error), self.text)

    def _holds_the_spans(self, key: str, value: Any) -> bool:
        if isinstance(value, str):
            return names.names_a_wrapper(key) and value.startswith(("[", "{", "```"))
        return names.names_the_spans(key) and isinstance(value, list | Mapping)

    def _add_confidences(self, given: Mapping[str, Any]) -> None:
        self.confidences += [
            value
            for key, value in given.items()
            if names.names_a_score(key.removeprefix("intent")) and type(value) in (int, float, str)
        ]

    def _took_intent(self, key: str, value: Any) -> bool:
        is_an_intent = names.names_an_intent(key)
        if (is_an_intent or names.names_a_ranking(key)) and (ranking := ranking_in(value)):
            self.ranking |= ranking
            return True
        if not is_an_intent:
            return False
        self.has_structure = True
        for one in as_items(value):
            if isinstance(one, Mapping):
                name = next((k for k in ("name", "intent", "label", "displayName") if k in one), "")
                self.add({k: one[k] for k in one if names.names_a_wrapper(k)})
                self._add_confidences(one)
                one = one.get(name)
            self.intents += filter(None, [words_of(one)])
        return True


def _is_bare(path: Path) -> bool:
    """Whether the last key, if there is one, could not be a slot."""
    return not path or names.names_a_wrapper(path[-1])


def _only_wraps(given: Mapping[str, Any]) -> bool:
    return len(given) == 1 and all(map(names.plainly_names_an_answer, given))


def _entry(value: Any, path: Path) -> Mention:
    return Mention(Shape.ENTRY, {"key": path[-1], "value": words_of(value)}, path[:-1])


def _has_structure(value: Any) -> bool:
    items = as_items(value)
    return any(isinstance(item, list | Mapping) for item in items)


def _is_a_tuple(items: Sequence[Any]) -> bool:
    """Words with offsets or a score, such as `[3, 7, "city"]`."""
    kinds = {type(item) for item in items if not is_a_pair(item)}
    is_mixed = len(kinds) > 1 or any(map(is_a_pair, items))
    return len(items) <= 6 and str in kinds and is_mixed and kinds <= {str, int, float, type(None)}
