"""A model's answers in memory, alone and without the records that name their utterances."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import is_dataclass
from numbers import Integral
from typing import Any

from slotgauge._api.arguments import Data
from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.in_memory import paths_in
from slotgauge._model.corpus import Corpus, Utterance, unspaced
from slotgauge._model.normal_form import composed
from slotgauge._model.spans import Span
from slotgauge._model.tasks import tested


def answer_records(corpus: Corpus, data: Data, name: str) -> list[dict[str, Any]] | None:
    """Return each answer in a record that names its utterance, or None for any other data."""
    answers = _listed_answers(corpus.utterances, data)
    if answers is None:
        return _keyed_answers(corpus, data)
    if len(reference := covered(corpus, len(answers))) != len(answers):
        raise SlotgaugeError(
            f"{name}: {len(answers)} answers for {len(tested(corpus))} utterances. Give one for "
            "each, in order, or records that have each one's text or id."
        )
    return [{"text": u.text, "prediction": a} for u, a in zip(reference, answers, strict=True)]


def as_a_list(data: Data) -> Data:
    is_a_column = type(data).__name__ in ("Series", "ndarray", "Column")
    return list(data) if isinstance(data, Iterator) or is_a_column else data


def covered(corpus: Corpus, size: int) -> Sequence[Utterance]:
    """Return what an output of this size is about: the test split, or else the whole corpus."""
    return tested(corpus) if len(tested(corpus)) == size else corpus.utterances


def _listed_answers(utterances: Sequence[Utterance], data: Data) -> list[Any] | None:
    """Return the answers, if that is what the data lists. pandas writes a missing one as NaN."""
    if not (isinstance(data, list | tuple) and data) or are_paths(data):
        return None
    answers = [None if _is_missing(item) else _plain(item) for item in data]
    given = [answer for answer in answers if not _is_empty(answer)]
    if not all(map(_may_be_an_answer, given)) or _are_tagged_words(given):
        return None
    texts = {unspaced(utterance.text) for utterance in utterances}
    named = sum(isinstance(one, Mapping) and _names_its_utterance(one, texts) for one in given)
    return answers if 2 * named <= len(given) else None


def _keyed_answers(corpus: Corpus, data: Data) -> list[dict[str, Any]] | None:
    """Return records, if the data maps texts or ids to answers. Copies of a text share one."""
    if not isinstance(data, Mapping):
        return None
    for role in ("text", "id"):
        in_test, in_all = (
            Counter(unspaced(getattr(utterance, role) or "") for utterance in utterances)
            for utterances in (tested(corpus), corpus.utterances)
        )
        names = {key: unspaced(composed(str(key))) for key in data}
        known = [name for name in names.values() if name in in_all]
        if 2 * len(known) > len(data):
            copies = in_test if in_test.keys() >= set(known) else in_all
            return [
                {role: str(key), "prediction": answer}
                for key, answer in data.items()
                for _ in range(copies[names[key]] if role == "text" and copies[names[key]] else 1)
            ]
    return None


def are_paths(data: Data) -> bool:
    """A list of strings may also be a model's answers."""
    is_a_list = isinstance(data, list | tuple)
    return bool(paths_in(data)) and (not is_a_list or all(map(_may_be_a_path, map(str, data))))


def _may_be_a_path(text: str) -> bool:
    has_an_ending = re.fullmatch(r"[^\n{<\[]*[./\\]\w+/?", text)
    return bool(has_an_ending) or os.access(text, os.F_OK)


def _is_missing(item: object) -> bool:
    return (isinstance(item, float) and math.isnan(item)) or type(item).__name__ == "NAType"


def _is_empty(answer: object) -> bool:
    return answer is None or (isinstance(answer, str | list | Mapping) and not answer)


def _plain(item: Any) -> Any:
    if isinstance(item, Set):
        return sorted(item, key=str)
    if isinstance(item, tuple):
        return list(item)
    return item.tolist() if hasattr(item, "tolist") else item


def _may_be_an_answer(item: object) -> bool:
    if isinstance(item, list):
        is_an_intent = len(item) == 2 and isinstance(item[0], str) and isinstance(item[1], float)
        return is_an_intent or all(
            _has_fields(part) or _is_a_pair_or_a_triple(part) for part in item
        )
    return isinstance(item, str) or _has_fields(item)


def _has_fields(item: object) -> bool:
    is_an_object = is_dataclass(item) or hasattr(item, "model_dump")
    return isinstance(item, Mapping) or (is_an_object and not isinstance(item, Utterance))


def _is_a_pair_or_a_triple(part: object) -> bool:
    """A `Span` is none, since it counts words and not characters."""
    if not isinstance(part, list | tuple) or isinstance(part, Span):
        return False
    names = [item for item in part if isinstance(item, str)]
    offsets = [item for item in part if isinstance(item, Integral)]
    return len(names) == len(part) == 2 or (len(offsets) == 2 and bool(names))


def _are_tagged_words(items: Sequence[Any]) -> bool:
    """A few values such as "U-Bahn" look like tags by chance."""
    parts = (part for item in items if isinstance(item, list) for part in item)
    seconds = [str(part[1]) for part in parts if isinstance(part, list | tuple)]
    return "O" in seconds or 2 * sum(map(is_plainly_a_tag, seconds)) >= len(seconds) > 0


def _names_its_utterance(record: Mapping[Any, Any], texts: set[str]) -> bool:
    keys = list(map(str, record))
    has_an_id = any(key.lower().rpartition("_")[2] in ("id", "key") for key in keys)
    has_a_text = any(usual_roles(keys).get(role) for role in ("text", "words"))
    return has_an_id or has_a_text or not texts.isdisjoint(map(_as_text, record.values()))


def _as_text(value: object) -> str:
    return unspaced("".join(map(str, value)) if isinstance(value, list | tuple) else str(value))
