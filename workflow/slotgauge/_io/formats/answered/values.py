"""Records with a text, and labels that are values or a model's answer in any shape.

{"text": "to Boston", "entities": [["Boston", "city"]]}
{"instruction": "List the entities.", "input": "to Boston", "output": "{'city': ['Boston']}"}
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from slotgauge._io.answers.decisions import decision_in
from slotgauge._io.answers.names import names_a_slot
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.values import places_of
from slotgauge._io.fields.names import letters_of, names_a_prediction, usual_roles
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.statuses import annotated
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.formats import marked_text
from slotgauge._io.formats.answered.entries import Asked, answers_to, entries
from slotgauge._io.formats.answered.instructions import without_instructions
from slotgauge._io.formats.spans.in_words import key_of_words
from slotgauge._io.source import Source

_PROMPT_KEYS = ("input", "prompt", "instruction", "textinput", "inputtext", "inputs")
_ANSWER_KEYS = (
    *("output", "outputs", "outputtext", "completion", "response", "answer", "answers"),
    *("target", "targets", "toolcalls", "functioncall"),
)
_AS_DATA = ("{", "[", "```")
_RECORDS_SAMPLED = 50


def recognises(source: Source) -> bool:
    return not source.options.is_prediction and bool(_parallel_keys(source) or _label_keys(source))


def read(source: Source) -> Iterator[AnnotatedText]:
    parallel = _parallel_keys(source)
    key, *rivals = parallel[:1] or _label_keys(source) or [source.key or "entities"]
    if rivals:
        problem = f"{key!r} and {rivals[0]!r} both hold labels. Name one, as in"
        raise source.first_record.error(f"{problem} {source.options.with_key('labels', key)}.")
    source.describe(f"values from {source.takes_labels_from(key)!r}")
    records = list(annotated(source, [key]))
    for record in records:
        if not _text_keys(source, record) and not _words(source, record):
            raise record.error("this record has no text. Add it, or name it with --keys text=NAME.")
        record.mark_read(key, *_text_keys(source, record)[:1], key_of_words(source) or "")
        record.pass_over("instruction", "system", "tools")
    named = source.naming(labels=key)
    pairs = zip(_asked(source, records, key), records, strict=True)
    asked = [one._replace(facts=facts_of(named, record)) for one, record in pairs]
    if parallel:
        source.describe(f"their slots from {parallel[1]!r}")
        pairs = zip(asked, records, strict=True)
        asked = [one._replace(answer=_paired(record, *parallel)) for one, record in pairs]
    return entries(source, asked, answers_to(source, asked))


def _parallel_keys(source: Source) -> list[str]:
    """Return the keys of a list of values and of a list of their slots, if there are no others."""
    first = source.first_record
    intents = keys_for(source, "intent", first)
    lists = [key for key in first.keys_with(first, (list, dict)) if key not in intents]
    if source.key or len(lists) != 2 or key_of_words(source) or any(map(names_a_prediction, lists)):
        return []
    sample = list(islice((r for r in source.records if all(map(r.get, lists))), _RECORDS_SAMPLED))
    cells = [record[key] for record in sample for key in lists]
    if not all(isinstance(cell, list) and {*map(type, cell)} == {str} for cell in cells):
        return []
    if any("O" in cell or is_a_string_of_tags(" ".join(cell)) for cell in cells):
        return []
    texts = [record[keys[0]] if (keys := _text_keys(source, record)) else "" for record in sample]

    def are_values(key: str) -> bool:
        found = [bool(places_of(v, t)) for r, t in zip(sample, texts, strict=True) for v in r[key]]
        return 2 * sum(found) > len(found)

    words, slots = lists if are_values(lists[0]) else lists[::-1]
    are_as_long = 2 * sum(len(r[words]) == len(r[slots]) for r in sample) > len(sample)
    is_paired = are_as_long and names_a_slot(slots) and are_values(words) and not are_values(slots)
    return [words, slots] if is_paired else []


def _paired(record: Record, words_key: str, slots_key: str) -> list[dict[str, str]]:
    words, slots = record.optional(words_key, str), record.optional(slots_key, str)
    if len(words) != len(slots):
        problem = f"{words_key!r} and {slots_key!r} differ in length."
        raise record.error(f"{problem} Give each value one slot.")
    return [{"text": value, "label": slot} for value, slot in zip(words, slots, strict=True)]


def _label_keys(source: Source) -> list[str]:
    """Parsed labels are preferred to the raw answer that may stand beside them."""
    if source.key:
        return [source.key] if _holds_values(source, source.key) else []
    names = dict.fromkeys(chain.from_iterable(source.records[:_RECORDS_SAMPLED]))
    roles = usual_roles(names)
    usual = dict.fromkeys([*roles["spans"], *roles["spans of words"], *roles["tags"]])
    usual.pop(source.keys.get("intent", ""), None)
    if listed := [key for key in usual if isinstance(source.first_filled(key), list | dict)]:
        holding = [key for key in listed if _holds_values(source, key)]
        return holding if listed[0] in holding else []
    answers = [name for name in names if letters_of(name) in _ANSWER_KEYS]
    if any(key in names for key in keys_for(source, "intent", names)):
        answers = [key for key in answers if not _is_a_bots_reply(source.first_filled(key))]
    return [key for key in usual if _holds_values(source, key)] or [
        key for key in answers if _holds_values(source, key)
    ]


def _is_a_bots_reply(answer: object) -> bool:
    """Beside an intent, prose or a platform's response is what a bot made of the text."""
    return not str(answer).startswith(_AS_DATA) or decision_in(answer) is not None


def _holds_values(source: Source, key: str) -> bool:
    """Offsets and tags that a record lists as data have readers of their own."""
    sample = list(islice((r for r in source.records if r.get(key)), _RECORDS_SAMPLED))
    if not sample or any(_may_be_tags(source, record, key) for record in sample):
        return False
    if not (_text_keys(source, sample[0]) or _words(source, sample[0])):
        return False
    asked = _asked(source, sample, key)
    pairs = list(zip(asked, answers_to(source, asked), strict=True))
    claims = [(one.text, claim) for one, answer in pairs for claim in answer.claims]
    is_an_answer = letters_of(key) in _ANSWER_KEYS
    if any(claim.offsets for _, claim in claims):
        is_text = all(isinstance(one.answer, str) for one in asked)
        if any(claim.is_aligned for _, claim in claims):
            return is_text and is_an_answer and not marked_text.recognises(source)
        return is_text or (is_an_answer and not source.key)
    found = sum(bool(places_of(c.quote or "", text)) for text, c in claims)
    if any(answer.intent for _, answer in pairs):
        # A word or two may as well be a chatbot's reply, or the answer to a question.
        is_prompted = any(letters_of(k) in _PROMPT_KEYS for k in _text_keys(source, sample[0]))
        has_intents = any(name in sample[0] for name in keys_for(source, "intent", sample[0]))
        return bool(found) or (is_an_answer and is_prompted and not has_intents)
    return 2 * found > len(claims) or (key == source.key and bool(found))


def _may_be_tags(source: Source, record: Record, key: str) -> bool:
    """Tags may be numbers or bare names, so any flat list is taken for them, unless an answer's."""
    given = record[key]
    if not isinstance(given, list):
        return is_a_string_of_tags(given)
    if any(isinstance(item, list | dict) for item in given):
        return False
    return letters_of(key) not in _ANSWER_KEYS or bool(_words(source, record))


def _asked(source: Source, records: Sequence[Record], key: str) -> list[Asked]:
    text_keys = [next(iter(_text_keys(source, record)), "") for record in records]
    texts = [
        record[text_key] if text_key else " ".join(_words(source, record))
        for record, text_key in zip(records, text_keys, strict=True)
    ]
    for text_key in set(text_keys):
        if letters_of(text_key) in _PROMPT_KEYS:
            rows = [row for row, its_key in enumerate(text_keys) if its_key == text_key]
            bare = without_instructions([texts[row] for row in rows])
            for row, text in zip(rows, bare, strict=True):
                texts[row] = text
    return [
        Asked(r.line, text, r.get(key, []), words=() if own else _words(source, r))
        for r, text, own in zip(records, texts, text_keys, strict=True)
    ]


def _text_keys(source: Source, record: Record) -> list[str]:
    """Alpaca has the text under `instruction` where its `input` is empty."""
    keys = list(keys_for(source, "text", record))
    if "text" not in source.keys:
        keys += [key for name in _PROMPT_KEYS for key in record if letters_of(key) == name]
        # Such a `text` is the whole prompt and its answer, as they were put together for training.
        if record.get("instruction") and str(record["instruction"]) in str(record.get("text")):
            keys = [key for key in keys if key != "text"]
    keys = record.keys_with(keys, str)
    return [key for key in keys if record[key].strip()] or keys


def _words(source: Source, record: Record) -> list[str]:
    words = record.get(key_of_words(source) or "")
    return [word for word in map(str, words) if word.strip()] if isinstance(words, list) else []
