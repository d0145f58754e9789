"""Reading all of a file's answers. Each is walked alone, and what is in doubt is settled by all."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Answer, Claim
from slotgauge._io.answers.calls import has_tools_as_keys, read_calls
from slotgauge._io.answers.maps import drop_remarks, name_nested_slots
from slotgauge._io.answers.mentions import Findings
from slotgauge._io.answers.objects import Mention, Shape
from slotgauge._io.answers.pieces import Piece, Tagging, with_name
from slotgauge._io.answers.roles import Roles, claim_of, entries_of, kind_of, roles_by_kind
from slotgauge._io.answers.wording import is_in, is_like_a_name


def read_answers(
    pairs: Sequence[tuple[Any, str | None]],
    keys: Mapping[str, str] | None = None,
    tag_names: Sequence[str] = (),
) -> list[Answer]:
    """Read each answer, given with its utterance's text if that is known.

    `keys` may name a span's `slot`, `quote`, `start` and `end`. `tag_names` name `LABEL_n`.
    """
    file = _walked(pairs, keys or {}, has_tools_as_keys=False)
    if has_tools_as_keys(file):
        file = _walked(pairs, keys or {}, has_tools_as_keys=True)
    has_calls = read_calls(file)
    drop_remarks(file)
    _read_prose(file, has_calls)
    roles = _settled_roles(file)
    pieces: list[list[Piece]] = [[] for _ in file]
    for findings, its_pieces in zip(file, pieces, strict=True):
        with findings.may_fail():
            its_pieces += _pieces(findings, roles, tag_names)
    _turn_round_the_odd_ones(file, pieces)
    tagging = Tagging(pieces, [text for _, text in pairs])
    return [
        _answer(findings, tagging.whole_spans(its_pieces, findings.text))
        for findings, its_pieces in zip(file, pieces, strict=True)
    ]


def _walked(
    pairs: Sequence[tuple[Any, str | None]], keys: Mapping[str, str], has_tools_as_keys: bool
) -> list[Findings]:
    file = [Findings(text, keys, has_tools_as_keys) for _, text in pairs]
    for findings, (given, _) in zip(file, pairs, strict=True):
        with findings.may_fail():
            findings.add(given)
    return file


def _read_prose(file: Sequence[Findings], has_calls: bool) -> None:
    """Words alone are an intent if most answers are such. Among calls, they are no call."""
    plain = [
        (one, one.prose)
        for one in file
        if one.prose and not (one.has_structure or one.mentions or one.failure)
    ]
    labels = [prose.words.strip("\"'*. \n") for _, prose in plain]
    pairs = list(zip(plain, labels, strict=True))
    named = sum(_is_a_label(label) and not prose.has_no_span for (_, prose), label in pairs)
    are_intents = not has_calls and named > sum(one.has_structure for one in file)
    for (one, prose), label in pairs:
        if are_intents and _is_a_label(label):
            one.intents.append(label)
        elif are_intents or not (has_calls or prose.has_no_span):
            one.failure = "it is prose, with no spans and no intent"
        elif prose.is_the_text:
            one.repeated = prose.words


def _is_a_label(words: str) -> bool:
    is_a_sentence = re.match(r"(?:I|Sorry|Sure|The|There|This|Here)\b[ ']", words)
    is_one_word = re.fullmatch(r"\w\S{0,79}(?<![.:])", words)  # such as 7, 401k or refund?
    is_a_name = is_like_a_name(re.sub(r"^\d+[ -]?", "", words))
    return bool(is_one_word or is_a_name) and not is_a_sentence


def _settled_roles(file: Sequence[Findings]) -> Callable[[Mention], Roles]:
    """Objects come first, since those that are no spans add to the entries of maps."""
    roles = roles_by_kind([(mention, one.text) for one in file for mention in one.mentions])
    has_only_labels = all(
        _is_a_label_alone(mention, roles[kind_of(mention)], one.text)
        and any(map(names.names_a_class, mention.fields))
        for one in file
        for mention in one.mentions
    )
    for one in file:
        mentions, one.mentions = one.mentions, []
        for mention in mentions:
            its = roles[kind_of(mention)]
            is_a_label = _is_a_label_alone(mention, its, one.text)
            if its and is_a_label and (has_only_labels or mention.score is not None):
                label = mention.fields[str(its.slot)]
                one.ranking |= {} if mention.score is None else {label: mention.score}
                one.intents += [label] if mention.score is None and label else []
            elif its is None or (is_a_label and mention.shape is Shape.OBJECT):
                one.mentions += entries_of(mention)
            else:
                one.mentions.append(mention)
    drop_remarks(file)
    name_nested_slots(file)
    entries = [(m, one.text) for one in file for m in one.mentions if m.shape is Shape.ENTRY]
    roles |= roles_by_kind(entries)
    return lambda mention: roles[kind_of(mention)] or Roles()


def _is_a_label_alone(mention: Mention, roles: Roles | None, text: str | None) -> bool:
    """A classifier answers `{"label": "book", "score": 0.9}`."""
    has_words_above = bool(mention.path) and is_in(mention.path[-1], text)
    return bool(roles and roles.slot and not (roles.quote or mention.offsets or has_words_above))


def _pieces(
    findings: Findings, roles: Callable[[Mention], Roles], tag_names: Sequence[str]
) -> list[Piece]:
    claims = [(claim_of(m, roles(m), findings.text), m.number) for m in findings.mentions]
    return [Piece(with_name(claim, tag_names), index) for claim, index in claims if claim]


def _turn_round_the_odd_ones(file: Sequence[Findings], pieces: Sequence[list[Piece]]) -> None:
    """Now and then a model gives a pair the other way round, with one of its slots as the words."""
    absent, slots = [], set()
    for one, its_pieces in zip(file, pieces, strict=True):
        for number, (claim, _) in enumerate(its_pieces):
            if claim.offsets or is_in(claim.quote or "", one.text):
                slots.add(claim.slot)
            elif is_in(claim.slot, one.text):
                absent.append((its_pieces, number))
    for its_pieces, number in absent:
        claim = its_pieces[number].claim
        if claim.quote in slots and claim.slot not in slots:
            its_pieces[number] = Piece(claim._replace(slot=str(claim.quote), quote=claim.slot))


def _answer(findings: Findings, claims: Sequence[Claim]) -> Answer:
    if findings.failure:
        return Answer(failure=findings.failure)
    ranking = findings.ranking
    intents = findings.intents or ([max(ranking, key=ranking.__getitem__)] if ranking else [])
    are_probabilities = bool(ranking) and all(0 <= number <= 1 for number in ranking.values())
    return Answer(
        claims=(*findings.marked, *claims),
        intent="#".join(dict.fromkeys(intents)) or None,
        repeated=findings.repeated,
        intent_probabilities=ranking if are_probabilities else None,
        confidence=findings.confidences[0] if len(findings.confidences) == 1 else None,
    )
