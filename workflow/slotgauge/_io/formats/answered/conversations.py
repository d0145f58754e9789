"""A fine-tuning file of conversations: OpenAI's, Anthropic's, Gemini's or ShareGPT's.

Each message of the user is an utterance, which the reply labels. A call of a tool is an intent with
slots. In UniversalNER's layout, the first message is the text, and each later one asks for a type.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from slotgauge._io.answers.answer import Answer, Claim
from slotgauge._io.answers.logs import Reply, exchange_in
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedText
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.formats.answered.entries import Asked, answers_to, entries
from slotgauge._io.formats.answered.instructions import without_instructions
from slotgauge._io.source import Source

_KEYS_OF_TURNS = ("messages", "conversations", "conversation", "contents")
_USERS = ("user", "human")
_KEYS_OF_HALVES = ("prompt", "completion")
_QUESTION = re.compile(r"What describes (?P<slot>.+) in the text\?")


class _Pair(NamedTuple):
    prompt: str
    answer: Reply


def recognises(source: Source) -> bool:
    if source.options.is_prediction or source.keys.keys() & {"text", "labels"}:
        return False
    logged = exchange_in(first := source.first_record)
    return any(map(_is_of_the_user, _turns(first))) or bool(logged and logged.prompt)


def read(source: Source) -> Iterator[AnnotatedText]:
    conversations = [list(_pairs(record)) for record in source.records]
    for record, pairs in zip(source.records, conversations, strict=True):
        if not pairs:
            source.repair(record.line, "conversation with no reply, left out", "")
    if any(_QUESTION.fullmatch(pair.prompt.strip()) for one in conversations for pair in one[1:]):
        source.describe("the text from the first message, and a slot's values from each reply")
        return _by_question(source, conversations)
    source.describe("texts from the user's messages, and labels from the replies")
    return _by_message(source, _without_worked_examples(source, conversations))


def _keys_of_turns(record: Record) -> list[str]:
    """TRL keeps the last reply apart from the turns before it."""
    return record.keys_with(_KEYS_OF_TURNS, list)[:1] or record.keys_with(_KEYS_OF_HALVES, list)


def _turns(record: Record) -> list[Record]:
    turns = (turn for key in _keys_of_turns(record) for turn in record[key])
    return [turn for turn in turns if isinstance(turn, Record)]


def _is_of_the_user(turn: Record) -> bool:
    role = turn.get("role") or turn.get("from")
    return role in _USERS or (role is None and "parts" in turn)


def _pairs(record: Record) -> Iterator[_Pair]:
    """A log has its reply beside the turns. A reply of OpenAI's with the weight 0 is not learnt."""
    record.pass_over(*record)
    turns = _turns(record)
    if (not turns or _is_of_the_user(turns[-1])) and (logged := exchange_in(record)):
        if logged.prompt:
            yield _Pair(logged.prompt, logged.answer)
        return
    starts = [number for number, turn in enumerate(turns) if _is_of_the_user(turn)]
    for start, end in pairwise([*starts, len(turns)]):
        exchange = exchange_in({"messages": turns[start:end]})
        if exchange and exchange.prompt and turns[start + 1].get("weight") != 0:
            yield _Pair(exchange.prompt, exchange.answer)


def _without_worked_examples(source: Source, conversations: list[list[_Pair]]) -> list[list[_Pair]]:
    """An exchange that opens every conversation, word for word, is part of the instruction."""
    while len(conversations) > 1 and all(len(pairs) > 1 for pairs in conversations):
        opening = conversations[0][0]
        if any(pairs[0] != opening for pairs in conversations):
            break
        kind = "opening of every conversation, left out"
        source.repair(source.first_record.line, kind, opening.prompt[:60])
        conversations = [pairs[1:] for pairs in conversations]
    return conversations


def _by_message(
    source: Source, conversations: Sequence[Sequence[_Pair]]
) -> Iterator[AnnotatedText]:
    texts = iter(without_instructions([pair.prompt for one in conversations for pair in one]))
    asked = []
    for number, (record, pairs) in enumerate(zip(source.records, conversations, strict=True)):
        facts = facts_of(source, record)
        if len(pairs) > 1:
            facts = facts._replace(group=facts.group or f"{UNNAMED_GROUP}conversation {number}")
        asked += [Asked(record.line, next(texts), pair.answer, facts) for pair in pairs]
    return entries(source, asked, answers_to(source, asked))


def _by_question(
    source: Source, conversations: Sequence[Sequence[_Pair]]
) -> Iterator[AnnotatedText]:
    """Conversations that ask for other slots of one text are joined."""
    given = [(r, pairs) for r, pairs in zip(source.records, conversations, strict=True) if pairs]
    texts = without_instructions([pairs[0].prompt for _, pairs in given])
    asked: list[Asked] = []
    replies: list[dict[str, Reply]] = []
    latest: dict[str, dict[str, Reply]] = {}
    for (record, pairs), text in zip(given, texts, strict=True):
        by_slot = {_slot_asked(record, pair.prompt): pair.answer for pair in pairs[1:]}
        if text in latest and latest[text].keys().isdisjoint(by_slot):
            latest[text] |= by_slot
        else:
            asked.append(Asked(record.line, text, by_slot, facts_of(source, record)))
            replies.append(by_slot)
            latest[text] = by_slot
    return entries(source, asked, list(map(_answer_of, replies)))


def _slot_asked(record: Record, question: str) -> str:
    if not (match := _QUESTION.fullmatch(question.strip())):
        problem = f"the message {question!r:.60} asks for no slot, as the others do."
        raise record.error(f"{problem} Write it as: What describes SLOT in the text?")
    return match["slot"]


def _answer_of(replies: dict[str, Reply]) -> Answer:
    claims = []
    for slot, reply in replies.items():
        values = parsed_cell(reply.text.strip())
        if not isinstance(values, list) or any(isinstance(v, list | dict) for v in values):
            return Answer(failure=f"the reply for {slot} is no list of values")
        claims += [Claim(slot, str(value)) for value in values if value is not None]
    return Answer(tuple(claims))
