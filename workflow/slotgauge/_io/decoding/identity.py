"""Ids and group names that stay the same when other rows of the file change."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from slotgauge._io.decoding.entries import UNNAMED_GROUP
from slotgauge._model.corpus import Utterance, unspaced

_MADE_GROUP = "doc-"


def identified(utterances: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """Give each utterance an id, and a name to each group that has none.

    Ids depend on the whole corpus, so they are set last. The utterances must be newly made, since
    they are changed in place: copying them would take a fifth of the time that reading takes.
    """
    group_names = _group_names(utterances)
    for utterance, id_ in zip(utterances, list(_ids(utterances)), strict=True):
        object.__setattr__(utterance, "id", id_)
        if utterance.group and (name := group_names.get(_group_key(utterance))):
            object.__setattr__(utterance, "group", name)
    return tuple(utterances)


def has_made_id(utterance: Utterance) -> bool:
    return (utterance.id or "").partition("~")[0] in ("", _digest(utterance.text))


def is_made_group_name(name: str, members: Sequence[Utterance]) -> bool:
    return name.partition("~")[0] == _made_group_name(members)


def _ids(utterances: Sequence[Utterance]) -> Iterator[str]:
    uses = Counter((utterance.split, utterance.id) for utterance in utterances if utterance.id)
    made = Counter[str]()
    for utterance in utterances:
        if utterance.id is None:
            yield _numbered(_digest(utterance.text), made)
        elif uses[utterance.split, utterance.id] > 1:  # as for the sentences of one long text
            yield _numbered(f"{utterance.id}~{_digest(utterance.text)}", made)
        else:
            yield utterance.id


def _group_names(utterances: Sequence[Utterance]) -> dict[tuple[str, str], str]:
    unnamed: dict[tuple[str, str], list[Utterance]] = defaultdict(list)
    for utterance in utterances:
        if utterance.group and utterance.group.startswith(UNNAMED_GROUP):
            unnamed[_group_key(utterance)].append(utterance)
    made = Counter[str]()
    return {key: _numbered(_made_group_name(members), made) for key, members in unnamed.items()}


def _group_key(utterance: Utterance) -> tuple[str, str]:
    return utterance.origin.file if utterance.origin else "", utterance.group or ""


def _made_group_name(members: Sequence[Utterance]) -> str:
    return _MADE_GROUP + _digest("".join(utterance.text for utterance in members))


def _digest(text: str) -> str:
    return hashlib.sha256(unspaced(text).encode(errors="replace")).hexdigest()[:12]


def _numbered(name: str, made: Counter[str]) -> str:
    number = made[name] = made.get(name, 0) + 1
    return name if number == 1 else f"{name}~{number}"
