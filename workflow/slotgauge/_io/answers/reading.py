"""Reading all of a file's answers. Each is walked alone, and what is in doubt is settled by all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Answer, Claim, Unreadable
from slotgauge._io.answers.mentions import Findings
from slotgauge._io.answers.objects import Mention, Shape
from slotgauge._io.answers.pieces import Piece, Tagging, with_name
from slotgauge._io.answers.roles import Roles, claim_of, entries_of, kind_of, roles_by_kind
from slotgauge._io.answers.wording import is_in, is_like_a_name

_TOOL_THAT_EXTRACTS = re.compile(
    r"extract|entit|annotat|classif|slot|structured|(?<![a-z])(?:ner|nlu|json)(?![a-z])", re.I
)


def read_answers(
    pairs: Sequence[tuple[Any, str | None]],
    keys: Mapping[str, str] | None = None,
    tag_names: Sequence[str] = (),
) -> list[Answer]:
    """Read each answer, given with its utterance's text if that is known.

    `keys` may name a span's `slot`, `quote`, `start` and `end`. `tag_names` name `LABEL_n`.
    """
    file = [Findings(text, keys or {}) for _, text in pairs]
    for findings, (given, _) in zip(file, pairs, strict=True):
        with _failing(findings):
            findings.add(given)
    has_calls = _read_calls(file)
    _drop_remarks(file)
    _read_prose(file, has_calls)
    roles = _settled_roles(file)
    pieces: list[list[Piece]] = [[] for _ in file]
    for findings, its_pieces in zip(file, pieces, strict=True):
        with _failing(findings):
            its_pieces += _pieces(findings, roles, tag_names)
    _turn_round_the_odd_ones(file, pieces)
    tagging = Tagging([piece for its_pieces in pieces for piece in its_pieces])
    return [
        _answer(findings, tagging.whole_spans(its_pieces, findings.text))
        for findings, its_pieces in zip(file, pieces, strict=True)
    ]


@contextmanager
def _failing(findings: Findings) -> Iterator[None]:
    try:
        yield
    except (Unreadable, RecursionError) as error:
        is_too_deep = isinstance(error, RecursionError)
        findings.failure = "it is nested too deeply" if is_too_deep else str(error)
        findings.mentions, findings.calls = [], []


def _read_calls(file: Sequence[Findings]) -> bool:
    """A call is an intent, unless the file's one tool is only a form for the answer."""
    calls = [call for findings in file for call in findings.calls]
    tools = {call.tool for call in calls}
    is_a_form = len(tools) == 1 and (
        bool(_TOOL_THAT_EXTRACTS.search(calls[0].tool)) or _wrap_answers(file)
    )
    are_intents = not is_a_form and 4 * len(calls) >= len(file)
    for findings in file:
        if are_intents and not (findings.calls or findings.intents):
            findings.mentions, findings.marked = [], []  # a reply to the user, such as a list
        with _failing(findings):
            for call in list(findings.calls):
                findings.intents += [] if is_a_form else [call.tool]
                findings.add_arguments(call.arguments, is_an_intent=not is_a_form)
    return bool(calls)


def _wrap_answers(file: Sequence[Findings]) -> bool:
    """Whether the arguments have an intent of their own, or spans that name their slots."""
    trial = [Findings(findings.text, findings.keys) for findings in file]
    for findings, its_trial in zip(file, trial, strict=True):
        for call in findings.calls:
            with _failing(its_trial):
                its_trial.add_arguments(call.arguments, is_an_intent=False)
    samples = [(mention, one.text) for one in trial for mention in one.mentions]
    roles = roles_by_kind(samples)

    def is_wrapped(mention: Mention) -> bool:
        its = roles[kind_of(mention)]
        if mention.shape is Shape.ENTRY or its is None:
            return any(map(_TOOL_THAT_EXTRACTS.search, mention.path))
        return bool(its.doubt or (its.slot and (its.quote or mention.offsets)))

    has_intents = any(one.intents for one in trial)
    return has_intents or 2 * sum(is_wrapped(mention) for mention, _ in samples) > len(samples)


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
    return bool(re.fullmatch(r"\d{1,9}", words)) or (is_like_a_name(words) and not is_a_sentence)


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
    _drop_remarks(file)
    _name_nested_slots(file)
    entries = [(m, one.text) for one in file for m in one.mentions if m.shape is Shape.ENTRY]
    roles |= roles_by_kind(entries)
    return lambda mention: roles[kind_of(mention)] or Roles()


def _is_a_label_alone(mention: Mention, roles: Roles | None, text: str | None) -> bool:
    """A classifier answers `{"label": "book", "score": 0.9}`."""
    has_words_above = bool(mention.path) and is_in(mention.path[-1], text)
    return bool(roles and roles.slot and not (roles.quote or mention.offsets or has_words_above))


def _drop_remarks(file: Sequence[Findings]) -> None:
    """A key such as `reason` is a slot only if a text somewhere has its value."""

    def may_be_a_remark(mention: Mention) -> bool:
        is_an_entry = mention.shape is Shape.ENTRY and not mention.is_an_argument
        key = mention.fields.get("key", "")
        return is_an_entry and (names.names_a_remark(key) or names.names_an_answer(key))

    slots = {
        mention.fields["key"]
        for one in file
        for mention in filter(may_be_a_remark, one.mentions)
        if is_in(mention.fields["value"], one.text)
        and not names.names_a_score(mention.fields["key"])
    }
    for one in file:
        one.mentions = [
            mention
            for mention in one.mentions
            if not may_be_a_remark(mention)
            or mention.fields["key"] in slots
            or (is_in(mention.fields["key"], one.text) and is_like_a_name(mention.fields["value"]))
        ]


def _name_nested_slots(file: Sequence[Findings]) -> None:
    """If one answer has a city under `origin` and under `goal`, the first is `origin.city`."""

    def parent(mention: Mention) -> str:
        is_nested = mention.shape is Shape.ENTRY and mention.path
        return mention.path[-1] if is_nested and not names.names_a_wrapper(mention.path[-1]) else ""

    shared = set()
    for one in file:
        parents = defaultdict(set)
        for mention in filter(parent, one.mentions):
            parents[mention.fields["key"]].add(parent(mention))
        shared |= {key for key, its in parents.items() if len(its) > 1}
    for one in file if shared else ():
        for number, mention in enumerate(one.mentions):
            if parent(mention) and mention.fields["key"] in shared:
                key = f"{parent(mention)}.{mention.fields['key']}"
                one.mentions[number] = mention._replace(fields={**mention.fields, "key": key})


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
    )
